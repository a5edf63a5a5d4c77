package xlsx

// This file opens the ZIP archive that a workbook is, and its parts.

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/input"
)

const (
	scanBytes = 256 << 10
	// aheadBlocks is how many blocks of a large part are unpacked while the one before them is parsed.
	aheadBlocks = 4
)

type archive struct {
	ctx  context.Context
	name string
	// parts is by name in lower case. most is how many bytes they may give in all, of which unpacked have been.
	parts          map[string]*zip.File
	most, unpacked uint64
	// copied holds the bytes of a pipe.
	copied store
}

func (a *archive) open(in *input.File) error {
	whole := in.At()
	if whole == nil {
		if err := a.copy(in); err != nil {
			return err
		}
		whole = io.NewSectionReader(&a.copied, 0, a.copied.size)
	}
	start := make([]byte, 16)
	n, _ := whole.ReadAt(start, 0)
	files, err := zip.NewReader(whole, whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) || !strings.HasPrefix(string(start), "PK") {
		return a.notAWorkbook(string(start[:n]))
	}
	files.RegisterDecompressor(zip.Deflate, flate.NewReader)
	for _, f := range files.File {
		a.parts[partKey(f.Name)] = f
	}
	a.most = freeBytes + mostGrowth*uint64(whole.Size())
	return nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a *archive) copy(in *input.File) error {
	for block := make([]byte, storeBlock); ; {
		n, err := in.Fill(a.ctx, block)
		if err != nil && !input.IsEnd(err) {
			return err
		}
		if failure := a.copied.add(block[:n]); failure != nil {
			return failure
		}
		if err != nil {
			return a.copied.flush()
		}
	}
}

func (a *archive) notAWorkbook(start string) error {
	switch {
	case start == "":
		return fmt.Errorf("%s is empty, and so is not an Excel workbook", a.name)
	case strings.HasPrefix(start, "PK"):
		return fmt.Errorf("%s is cut short or damaged: the list of its parts, which ends a workbook, can't be read", a.name)
	case strings.HasPrefix(start, "\xD0\xCF\x11\xE0"):
		return diag.WithHint(fmt.Errorf("%s is a workbook with a password, or one in the old .xls format", a.name), "save it with no password; an old workbook needs the format xls")
	}
	err := fmt.Errorf("%s is not an Excel workbook: it starts with %s", a.name, diag.Quote(start))
	if kind := input.Binary([]byte(start)); kind != "" {
		err = fmt.Errorf("%s is %s, and not an Excel workbook", a.name, kind)
	}
	return diag.WithHint(err, "name its true format, as with --from csv")
}

// damaged returns the error for a fault in some place of the workbook.
func (a *archive) damaged(where string, err error) error {
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt ||
		errors.Is(err, zip.ErrChecksum) || errors.Is(err, zip.ErrFormat) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("its packed bytes are damaged")
	}
	if err == nil || a.ctx.Err() != nil {
		return context.Cause(a.ctx)
	}
	return fmt.Errorf("can't read %s: %s: %w", a.name, where, err)
}

var errBomb = fmt.Errorf("the workbook unpacks to more than %d times its size, the most that one may", mostGrowth)

// scan gives read a scanner of a part, and returns the scanner's error.
func (a *archive) scan(name string, read func(*scanner)) error {
	const encrypted = 1
	part := a.parts[partKey(name)]
	switch {
	case part == nil:
		return fmt.Errorf("the part %s is missing", diag.Quote(name))
	case part.Flags&encrypted != 0:
		return errors.New("it is encrypted; save the workbook with no password")
	case part.UncompressedSize64 > a.most-a.unpacked: // package zip gives no more than this says
		return errBomb
	}
	a.unpacked += part.UncompressedSize64
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	x := &scanner{in: content, buffer: make([]byte, min(part.UncompressedSize64+1, scanBytes))}
	if part.UncompressedSize64 > scanBytes {
		ahead := readAhead(a.ctx, content)
		defer ahead.stop()
		x.in = ahead
	}
	read(x)
	return x.err
}

// ahead reads on in a goroutine of its own.
type ahead struct {
	ctx        context.Context
	cancel     context.CancelFunc
	full, free chan []byte
	// err is set before full is closed.
	err         error
	block, rest []byte
}

func readAhead(ctx context.Context, from io.Reader) *ahead {
	a := &ahead{full: make(chan []byte, aheadBlocks), free: make(chan []byte, aheadBlocks)}
	a.ctx, a.cancel = context.WithCancel(ctx)
	for range aheadBlocks {
		a.free <- make([]byte, scanBytes)
	}
	go func() {
		defer close(a.full)
		for a.err == nil {
			select {
			case block := <-a.free:
				size := 0
				for n := 0; size < len(block) && a.err == nil; size += n {
					n, a.err = from.Read(block[size:])
				}
				a.full <- block[:size]
			case <-a.ctx.Done():
				a.err = context.Cause(a.ctx)
			}
		}
	}()
	return a
}

func (a *ahead) Read(p []byte) (int, error) {
	if len(a.rest) == 0 {
		if a.block != nil {
			a.free <- a.block[:scanBytes]
		}
		if a.block = <-a.full; a.block == nil {
			return 0, a.err
		}
		a.rest = a.block
	}
	n := copy(p, a.rest)
	a.rest = a.rest[n:]
	return n, nil
}

// stop returns once the goroutine has ended.
func (a *ahead) stop() {
	a.cancel()
	for range a.full {
		continue
	}
}
