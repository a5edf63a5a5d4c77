package csv

// This file turns the rarer layouts into plain CSV, line for line, so that one tokenizer reads them all.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A recoder appends the CSV for the next bytes of a file, which ends with a line break.
type recoder interface {
	recode(dst, src []byte) ([]byte, error)
	// finish checks that the file may end here, and appends what was held back.
	finish(dst []byte) ([]byte, error)
}

// recoding is a stream's text as its recoder gives it.
type recoding struct {
	recoder
	from func(context.Context, []byte) (int, error)
	// skip is the lines that are still to be passed over.
	skip    int64
	in, out []byte
	next    int
	last    byte
	err     error
}

// recode has the cutter read a layout that isn't plain CSV, and returns the lines that it must still skip.
func (c *cutter) recode(options ReadOptions) (skip *int64) {
	if options.Footer > 0 {
		c.stream.pass(&recoding{recoder: &footerRecoder{lines: options.Footer}})
	}
	r := &recoding{}
	if options.Skip != nil {
		r.skip = *options.Skip
	}
	switch {
	case options.Lines:
		r.recoder, r.out = &lineRecoder{}, []byte(LineColumn+"\n")
	case len(options.Widths) > 0:
		r.recoder, c.fixed = &fixedRecoder{widths: options.Widths}, true
		for _, w := range options.Widths {
			r.out = append(appendQuoted(r.out, w.Name), ',')
		}
		r.out[len(r.out)-1] = '\n'
	case options.Quoting != (Quoting{}) || options.Separator != "":
		c.delimiter, c.separator = cmp.Or(c.delimiter, ','), options.Separator
		separator := []byte(cmp.Or(options.Separator, string(rune(c.delimiter))))
		q := &quoteRecoder{Quoting: options.Quoting, delimiter: c.delimiter, separator: separator, name: c.name, line: r.skip + 1}
		for _, b := range []byte{q.Quote, q.Escape, q.delimiter, separator[0], '"', '\t', '\r', '\n'} {
			q.special[b] = true
		}
		r.recoder = q
	default:
		return options.Skip
	}
	c.stream.pass(r)
	if c.line = r.skip + 1; len(r.out) > 0 { // a header that the file doesn't have
		c.delimiter, c.noHeader, c.line = ',', false, r.skip
	} else if options.Skip == nil {
		return nil
	}
	return new(int64)
}

// pass has the text, as it now is, go through r.
func (s *stream) pass(r *recoding) {
	if r.from, r.in, r.last = s.fillText, make([]byte, smallestChunk), '\n'; s.recoding != nil {
		r.from = s.recoding.fill
	}
	s.recoding = r
}

func (r *recoding) fill(ctx context.Context, p []byte) (n int, _ error) {
	for {
		copied := copy(p[n:], r.out[r.next:])
		if n, r.next = n+copied, r.next+copied; n == len(p) {
			return n, nil
		}
		if r.err != nil {
			return n, r.err
		}
		r.more(ctx)
	}
}

func (r *recoding) more(ctx context.Context) {
	r.out, r.next = r.out[:0], 0
	n, err := r.from(ctx, r.in[:len(r.in)-1])
	if r.err = err; err != nil && !input.IsEnd(err) {
		return
	}
	text := r.in[:n]
	if n > 0 {
		r.last = text[n-1]
	}
	if r.err != nil && r.last != '\n' {
		text = append(text, '\n')
	}
	for ; r.skip > 0; r.skip-- {
		var whole bool
		if _, text, whole = bytes.Cut(text, []byte("\n")); !whole {
			break
		}
	}
	if r.out, err = r.recode(r.out, text); err != nil {
		r.err = err
	} else if r.err != nil {
		r.out, err = r.finish(r.out)
		r.err = cmp.Or(err, io.EOF)
	}
}

// appendByte appends a byte of a quoted cell.
func appendByte(dst []byte, c byte) []byte {
	if c == '"' {
		dst = append(dst, c)
	}
	return append(dst, c)
}

// lineRecoder makes each line one cell.
type lineRecoder struct{ open, heldCR bool }

func (*lineRecoder) finish(dst []byte) ([]byte, error) { return dst, nil }

func (r *lineRecoder) recode(dst, src []byte) ([]byte, error) {
	for line := range bytes.Lines(src) {
		line, whole := bytes.CutSuffix(line, []byte("\n"))
		if !r.open {
			dst = append(dst, '"')
		} else if r.heldCR && len(line) > 0 {
			dst = append(dst, '\r')
		}
		line, r.heldCR = bytes.CutSuffix(line, []byte("\r"))
		if dst, r.open = appendDoubled(dst, value.Borrow(line)), !whole; whole {
			dst = append(dst, '"', '\n')
		}
	}
	return dst, nil
}

// fixedRecoder cuts each line into cells. Text past the last column becomes one more, so the row is ragged.
type fixedRecoder struct {
	widths []Width
	// cell holds that many characters of the column.
	column, characters int
	cell               []byte
	surplus            bool
}

func (*fixedRecoder) finish(dst []byte) ([]byte, error) { return dst, nil }

func (r *fixedRecoder) recode(dst, src []byte) ([]byte, error) {
	for line := range bytes.Lines(src) {
		line, whole := bytes.CutSuffix(line, []byte("\n"))
		for ascii := text.IsASCII(value.Borrow(line)); r.column < len(r.widths); dst = r.endCell(dst) {
			size := r.take(line, ascii)
			if r.cell, line = append(r.cell, line[:size]...), line[size:]; len(r.cell) > MostRecordBytes {
				return dst, errTooLong
			} else if len(line) == 0 {
				break
			}
		}
		for _, c := range line {
			if !r.surplus && c != ' ' && c != '\r' {
				dst, r.surplus = append(dst, ',', '"'), true
			}
			if r.surplus && c != '\r' {
				dst = appendByte(dst, c)
			}
		}
		if whole {
			dst = r.endLine(dst)
		}
	}
	return dst, nil
}

// take counts the characters of a line that the open cell has room for, and returns their size.
func (r *fixedRecoder) take(line []byte, ascii bool) int {
	width := r.widths[r.column].Characters
	if ascii {
		size := min(width-r.characters, len(line))
		r.characters += size
		return size
	}
	for size, c := range line {
		if utf8.RuneStart(c) {
			if r.characters == width {
				return size
			}
			r.characters++
		}
	}
	return len(line)
}

func (r *fixedRecoder) endCell(dst []byte) []byte {
	if r.column > 0 {
		dst = append(dst, ',')
	}
	cell, needsQuotes := r.cell, false
	for len(cell) > 0 && (cell[len(cell)-1] == ' ' || cell[len(cell)-1] == '\r') {
		cell = cell[:len(cell)-1]
	}
	for len(cell) > 0 && (cell[0] == ' ' || cell[0] == '\r') {
		cell = cell[1:]
	}
	for _, c := range cell {
		needsQuotes = needsQuotes || c == ',' || c == '"' || c == '\r'
	}
	if needsQuotes {
		dst = appendQuoted(dst, value.Borrow(cell))
	} else {
		dst = append(dst, cell...)
	}
	r.column, r.characters, r.cell = r.column+1, 0, r.cell[:0]
	return dst
}

func (r *fixedRecoder) endLine(dst []byte) []byte {
	for r.column < len(r.widths) {
		dst = r.endCell(dst)
	}
	if r.surplus {
		dst = append(dst, '"')
	}
	r.column, r.characters, r.surplus = 0, 0, false
	return append(dst, '\n')
}

var errPastWidths = errors.New("the line has text past its last column; check the widths")

// quoteRecoder reads another quote, or none, an escape, and a delimiter of any length.
type quoteRecoder struct {
	Quoting
	// separator is the file's delimiter, which becomes delimiter. held is what may be the start of one.
	delimiter       byte
	separator, held []byte
	name            string
	// opened is the line of the last opening quote.
	line, opened int64

	state   cellState
	escaped bool
	// blanks holds those that start a cell, so that a blank line stays one.
	blanks []byte
	// special holds the bytes that may be more than data.
	special [256]bool
}

type cellState uint8

const (
	atStart cellState = iota
	inBare
	inQuotes
	pastQuote
)

func (r *quoteRecoder) finish(dst []byte) ([]byte, error) {
	if r.state != atStart {
		return dst, fmt.Errorf("%s line %d: the input ends inside a quote or after an escape; get the whole file, or close the quote", r.name, r.opened)
	}
	return dst, nil
}

func (r *quoteRecoder) recode(dst, src []byte) ([]byte, error) {
	quote, quoting := r.quote()
	if len(r.held) > 0 {
		src, r.held = append(r.held, src...), nil
	}
	for at := 0; at < len(src); at++ {
		if dst, at = r.appendOrdinary(dst, src, at); at == len(src) {
			break
		}
		c, escaped := src[at], r.escaped
		isQuote, ends := quoting && c == quote, c == '\n' || c == '\r'
		switch rest := src[at:]; {
		case c != r.separator[0]:
		case escaped:
			ends = true
		case r.state == inQuotes:
		case bytes.HasPrefix(rest, r.separator):
			c, ends, at = r.delimiter, true, at+len(r.separator)-1
		case bytes.HasPrefix(r.separator, rest):
			r.held = bytes.Clone(rest)
			return dst, nil
		}
		if r.escaped = false; escaped && !isQuote && !ends && c != r.Escape {
			dst = appendByte(dst, r.Escape)
		}
		switch {
		case escaped:
			dst = appendByte(dst, c)
		case r.state == pastQuote && isQuote:
			dst, r.state = appendByte(dst, c), inQuotes
		case r.state == pastQuote && !ends:
			return dst, fmt.Errorf("%s line %d: there is text after the close of the quote that opens on line %d", r.name, r.line, r.opened)
		case r.state == inQuotes && isQuote:
			r.state = pastQuote
		case r.state != inQuotes && ends:
			if r.state != atStart {
				dst = append(dst, '"')
			}
			dst, r.blanks, r.state = append(append(dst, r.blanks...), c), r.blanks[:0], atStart
		case r.state == atStart && isQuote && len(r.blanks) == 0:
			dst, r.state, r.opened = append(dst, '"'), inQuotes, r.line
		case r.state == atStart && c == ' ' && len(r.blanks) < smallestChunk:
			r.blanks = append(r.blanks, c)
		default:
			if r.state == atStart {
				dst, r.blanks, r.state, r.opened = append(append(dst, '"'), r.blanks...), r.blanks[:0], inBare, r.line
			}
			if r.escaped = r.Escape != 0 && c == r.Escape; !r.escaped {
				dst = appendByte(dst, c)
			}
		}
		if c == '\n' {
			r.line++
		}
	}
	return dst, nil
}

// appendOrdinary takes the bytes from one on that leave the state as it is: the text of an open cell, or whole cells
// that need no quotes. It returns where they end.
func (r *quoteRecoder) appendOrdinary(dst, src []byte, at int) ([]byte, int) {
	for !r.escaped && r.state != pastQuote && len(r.blanks) == 0 {
		end := at
		for end < len(src) && !r.special[src[end]] {
			end++
		}
		switch rest := src[end:]; {
		case r.state != atStart:
			return append(dst, src[at:end]...), end
		case len(rest) == 0 || src[at] == ' ':
			return dst, at
		case rest[0] == '\n' || rest[0] == '\r':
			return append(dst, src[at:end]...), end
		case !bytes.HasPrefix(rest, r.separator):
			return dst, at
		}
		dst, at = append(append(dst, src[at:end]...), r.delimiter), end+len(r.separator)
	}
	return dst, at
}
