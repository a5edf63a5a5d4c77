package xlsx

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Joining says what a sheet is written into, and how it is locked.
type Joining struct {
	// Bases lists workbooks, of which the first that exists lends its other sheets. Needed says that one must.
	Bases  []string
	Needed bool
	// Protect locks the sheet's cells, with a password if there is one. That deters edits, and hides nothing.
	Protect  bool
	Password string
}

// Joined is a Target whose sheet takes its place among those of another workbook.
type Joined struct {
	*Target
	out     *output.File
	joining Joining
	// draft holds the workbook of the one new sheet.
	draft scratch.Tape
}

// NewJoined touches nothing.
func NewJoined(out *output.File, options WriteOptions, joining Joining) *Joined {
	j := &Joined{out: out, joining: joining}
	j.Target = NewTarget(output.ToWriter(out.Name(), &j.draft), options)
	return j
}

// Open starts the file.
func (j *Joined) Open(ctx context.Context, schema record.Schema) (err error) {
	if err := j.out.Open(ctx); err != nil {
		return err
	}
	if err = j.Target.Open(ctx, schema); err != nil {
		j.out.Close()
	}
	return err
}

type toFile struct{ *output.File }

func (f toFile) Write(p []byte) (int, error) { return len(p), f.File.Write(p) }

// Prepare puts the whole workbook safely on the disk.
func (j *Joined) Prepare() error {
	if err := j.Target.Prepare(); err != nil {
		return err
	}
	if err := j.join(); err != nil {
		return fmt.Errorf("can't write %s: %w", j.out.Name(), err)
	}
	return j.out.Prepare()
}

// Commit replaces the file.
func (j *Joined) Commit() error {
	if j.skipped() {
		return nil
	}
	return j.out.Commit()
}

// Close discards whatever wasn't committed.
func (j *Joined) Close() {
	j.Target.Close()
	j.out.Close()
	j.draft.Close()
}

func (j *Joined) join() error {
	fresh, err := zip.NewReader(j.draft.Replay(), j.draft.Size())
	if err != nil {
		return err
	}
	base, from := fresh, ""
	for _, path := range j.joining.Bases {
		old, err := zip.OpenReader(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return fmt.Errorf("%s isn't a workbook whose sheets can be kept: %w", path, err)
		}
		defer old.Close()
		base, from = &old.Reader, path
		break
	}
	if from == "" && j.joining.Needed {
		return fmt.Errorf("the template %s doesn't exist", j.joining.Bases[len(j.joining.Bases)-1])
	}
	edit, err := planEdit(base, fresh, cmp.Or(j.options.Sheet, "Sheet1"))
	if err != nil {
		return fmt.Errorf("the sheets of %s can't be kept: %w", from, err)
	}
	buffered := bufio.NewWriter(toFile{j.out})
	archive := zip.NewWriter(buffered)
	if err := edit.copyRest(base, archive); err != nil {
		return err
	}
	if err := j.copySheet(fresh, archive, edit); err != nil {
		return err
	}
	return cmp.Or(archive.Close(), buffered.Flush())
}

// copySheet gives each cell the number that its style has in the joined workbook.
func (j *Joined) copySheet(fresh *zip.Reader, archive *zip.Writer, edit *edit) error {
	from, err := fresh.Open(sheetPart)
	if err != nil {
		return err
	}
	defer from.Close()
	part, err := archive.Create(edit.sheet)
	if err != nil {
		return err
	}
	styled := regexp.MustCompile(`^<c r="\w+" s="(\d+)"`)
	in, out := bufio.NewReader(from), bufio.NewWriter(part)
	for {
		tag, err := in.ReadString('>')
		if at := styled.FindStringSubmatchIndex(tag); at != nil {
			style, _ := strconv.Atoi(tag[at[2]:at[3]])
			tag = tag[:at[2]] + strconv.Itoa(edit.styles[style]) + tag[at[3]:]
		} else if tag == "</sheetData>" && j.joining.Protect {
			tag += protection(j.joining.Password)
		}
		if _, _ = out.WriteString(tag); errors.Is(err, io.EOF) {
			return out.Flush()
		} else if err != nil {
			return err
		}
	}
}

// protection returns the element that locks a sheet. Excel keeps a hash of 15 bits in place of the password.
func protection(password string) string {
	const locked = `<sheetProtection sheet="1" objects="1" scenarios="1"`
	if password == "" {
		return locked + "/>"
	}
	hash, characters := 0, []rune(password)
	for i := len(characters) - 1; i >= -1; i-- {
		if hash = hash>>14&1 | hash<<1&0x7FFF; i >= 0 {
			hash ^= int(cmp.Or(characters[i]&0xFF, characters[i]>>8&0xFF))
		}
	}
	return fmt.Sprintf(locked+` password="%04X"/>`, hash^len(characters)^0xCE4B)
}
