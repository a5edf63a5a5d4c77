package csv

// This file reads a file in portions, each of which may go to another process.

import (
	"context"
	"io"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
)

// Opening says where a file's rows start.
type Opening struct {
	// Head is how many bytes NewSource needs. Start and Line are the place of the first row.
	Head, Start, Line int64
}

// Opening describes a source that has given no rows yet. It reports false if the file can only be read whole, as its
// bytes are not those that are parsed, or if there is no more to it than has been read.
func (s *Source) Opening() (Opening, bool) {
	c := &s.cutter
	if c.stream.decoded != nil || c.stream.recoding != nil || c.loneCR || c.beyond != moreToCome || s.stopped != nil {
		return Opening{}, false
	}
	uncut := len(c.stream.head) + len(c.pending) - c.next
	o := Opening{Head: c.stream.taken, Start: c.stream.taken - int64(uncut), Line: s.sampled[0].line}
	for _, sampled := range s.sampled {
		o.Start -= int64(len(sampled.data))
	}
	return o, true
}

// Portion is some of a file's rows, and an [engine.Source].
type Portion struct {
	*Source
	// taken counts the bytes of the records so far.
	size, taken int64
}

// Portion turns a source that has an Opening, and has given no rows, into one for the records that start within size
// bytes of in. in starts with a record, on that line. It must go on as far as it takes to settle the last of them.
func (s *Source) Portion(in *input.File, line, size int64) *Portion {
	p, c := &Portion{Source: s, size: size}, &s.cutter
	if line == s.sampled[0].line {
		c.blank = s.sampled[0].skipped
	}
	s.in, s.sampled = in, nil
	c.stream, c.line, c.pending, c.next, c.last, c.reported = &stream{in: in}, line, nil, 0, '\n', 0
	return p
}

func (p *Portion) cut(ctx context.Context, into *chunk) error {
	c := &p.cutter
	if p.taken >= p.size {
		return io.EOF
	}
	c.fixedSize = int(min(int64(c.size), p.size-p.taken))
	if err := c.cut(ctx, into); err != nil {
		return err
	}
	p.taken += int64(len(into.data))

	return nil
}

// Measure passes over the rows, and returns the bytes and the lines that they take.
func (p *Portion) Measure(ctx context.Context) (size, lines int64, err error) {
	first, c := p.cutter.line, &chunk{}
	for err == nil {
		err = p.cut(ctx, c)
	}
	if input.IsEnd(err) {
		err = nil
	}
	return p.taken, p.cutter.line - first, err
}

// NewReader returns one worker's reader.
func (p *Portion) NewReader() engine.Reader {
	return &portionReader{reader{source: p.Source, chunk: &chunk{}}, p}
}

type portionReader struct {
	reader
	portion *Portion
}

func (r *portionReader) Next(ctx context.Context) (int, error) {
	err := r.portion.cut(ctx, r.chunk)
	return r.chunk.taken, err
}
