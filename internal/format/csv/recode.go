package csv

// This file turns the rarer layouts into plain CSV, line for line, so that one tokenizer reads them all.

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/rowsmith/rowsmith/internal/input"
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
