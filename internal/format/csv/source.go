package csv

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

// The samples come from the first sampleRows rows, as far as they start within sampleBytes.
const (
	sampleRows  = 1000
	sampleBytes = 8 << 20
)

// Source is an open file of delimited text, and an [engine.Source].
type Source struct {
	in      *input.File
	options ReadOptions
	// atRows is the cutter as it stood before the first row, with nothing read.
	cutter, atRows cutter
	schema         record.Schema
	// checked lists the columns whose declared type a cell can fail to fit.
	checked []int

	// sampled holds the chunks that were read for the samples, and stopped the error that followed them.
	sampled []*chunk
	stopped error
}

// NewSource reads the header and the opening rows of in. It owns in from then on, and closes it if it fails.
func NewSource(ctx context.Context, in *input.File, options ReadOptions) (*Source, error) {
	return newSource(ctx, in, options, cutter{mostBytes: MostRecordBytes})
}

func newSource(ctx context.Context, in *input.File, options ReadOptions, c cutter) (*Source, error) {
	c.syntax = syntax{delimiter: options.Delimiter, noHeader: options.NoHeader, padShort: options.PadShort, cutLong: options.CutLong, keepBlank: options.KeepBlank}
	c.name, c.line, c.last, c.size = in.Name(), 1, '\n', 2*smallestChunk
	c.pending = *idlePending.Get().(*[]byte)
	s := &Source{in: in, cutter: c, options: options}
	if err := s.open(ctx, options); err != nil {
		in.Close()
		return nil, err
	}
	return s, nil
}

func (s *Source) open(ctx context.Context, options ReadOptions) (err error) {
	if err := checkDelimiter(options.Delimiter); err != nil {
		return err
	}
	if s.cutter.stream, err = openStream(ctx, s.in, options.Encoding); err != nil {
		return err
	}
	names, blank, err := s.cutter.readHeader(ctx, s.cutter.recode(options), options.Columns)
	if err != nil || len(names) == 0 {
		s.stopped = io.EOF
		return err
	}
	for _, name := range names {
		s.schema = append(s.schema, record.Field{Name: name, Spelled: true})
	}
	if options.Describe != nil {
		if err := options.Describe(s.schema); err != nil {
			return err
		}
	}
	if err := s.declare(options); err != nil {
		return fmt.Errorf("can't give a type to a column of %s: %w", s.in.Name(), err)
	}
	c := &s.cutter
	c.blank = blank
	s.atRows = cutter{
		syntax: c.syntax, name: c.name, line: c.line, passed: c.passed + int64(c.next), last: '\n', notice: c.notice, blank: blank,
		size: c.size, fixedSize: c.fixedSize, mostBytes: c.mostBytes,
	}
	s.sample(ctx, options.Style)
	return context.Cause(ctx)
}

func (s *Source) declare(options ReadOptions) error {
	if err := cmp.Or(s.schema.Declare(options.Types), s.schema.Spell(options.Patterns)); err != nil {
		return err
	}
	for column, field := range s.schema {
		if field.Type != record.Undeclared && field.Type != record.String {
			s.checked = append(s.checked, column)
		}
	}
	return nil
}

// sample reads the opening rows. A bad row is left for the run to meet, and so is an error.
func (s *Source) sample(ctx context.Context, given record.Style) {
	surveys := slices.Repeat([]record.Survey{record.NewSurvey(given)}, len(s.schema))
	for i := range surveys {
		if own := s.schema[i].Sample.Style.Patterns; own != nil {
			surveys[i] = record.NewSurvey(given.With(own))
		}
	}
	s.survey(ctx, surveys)
	wary := s.cutter.delimiter == ';'
	for i := range surveys {
		wary = wary || surveys[i].HasDecimalCommas()
	}
	for i := range surveys {
		field := &s.schema[i]
		if field.Sample = surveys[i].Sample(wary); field.Type != record.Undeclared {
			field.Sample = record.Sample{Style: field.Sample.Style}
		}
	}
	// Empty columns with no name are left off the end.
	for names := named(s.schema.Names()); names > 0 && len(s.schema) > names; {
		last := &s.schema[len(s.schema)-1]
		if last.Type != record.Undeclared || !last.Sample.Blank() {
			break
		}
		s.schema = s.schema[:len(s.schema)-1]
	}
}

func (s *Source) survey(ctx context.Context, surveys []record.Survey) {
	sampler := idleSamplers.Get().(*sampler)
	defer idleSamplers.Put(sampler)
	r, b := &sampler.reader, &sampler.batch
	r.Rebind(s)
	for rows, offset := 0, 0; rows < sampleRows && offset < sampleBytes; offset += len(r.chunk.data) {
		r.chunk = idleChunks.Get().(*chunk)
		if s.stopped = s.cutter.cut(ctx, r.chunk); s.stopped != nil {
			idleChunks.Put(r.chunk)
			return
		}
		s.sampled = append(s.sampled, r.chunk)
		b.Reset()
		r.tokenize(b, true)
		for row := 0; row < b.Len && rows < sampleRows && offset+int(b.Text.Bounds[b.Text.Rows[row]]) < sampleBytes; row++ {
			rows++
			for column := range s.schema {
				surveys[column].Add(b.Value(row, column).Str())
			}
		}
	}
}

// Schema returns the columns. An empty input has none.
func (s *Source) Schema() record.Schema { return s.schema }

// Notice says what was skipped above the header without being asked for, or is empty.
func (s *Source) Notice() string { return s.cutter.notice }

// Size returns the bytes of the input, or -1 for a pipe.
func (s *Source) Size() int64 { return s.in.Size() }

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader { return &reader{source: s, chunk: &chunk{}} }

// Close closes the input.
func (s *Source) Close() error { return s.in.Close() }
