package csv

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

// setup is a way to read some text.
type setup struct {
	ReadOptions
	chunk     int
	mostBytes int
	deliver   func(io.Reader) io.Reader
}

func (s setup) open(text string) (*Source, error) {
	var r io.Reader = strings.NewReader(text)
	if s.deliver != nil {
		r = s.deliver(r)
	}
	c := cutter{fixedSize: s.chunk, mostBytes: cmp.Or(s.mostBytes, MostRecordBytes)}
	return newSource(context.Background(), input.FromReader("in.csv", r), s.ReadOptions, c)
}

// reading is all that a source gave.
type reading struct {
	Names   []string
	Rows    [][]string
	Lines   []int64
	Rejects []string // line, text and message
	Skipped int
	Err     string
}

func (s setup) read(text string) (got reading) {
	source, err := s.open(text)
	if err != nil {
		return reading{Err: err.Error()}
	}
	return readAll(source)
}

func readAll(source *Source) (got reading) {
	got.Names = source.Schema().Names()
	var b record.Batch
	for r := source.NewReader(); ; {
		if _, err := r.Next(context.Background()); err != nil {
			if !input.IsEnd(err) {
				got.Err = err.Error()
			}
			return got
		}
		b.Reset()
		if err := r.Decode(&b, true); err != nil {
			return reading{Err: err.Error()}
		}
		for row := range b.Len {
			var cells []string
			for column := range b.Columns {
				cells = append(cells, strings.Clone(b.Value(row, column).Str()))
			}
			got.Rows, got.Lines = append(got.Rows, cells), append(got.Lines, b.Lines[row])
		}
		for _, bad := range b.Rejects {
			got.Rejects = append(got.Rejects, fmt.Sprintf("%d %s: %v", bad.Line, bad.Verbatim, bad.Err))
		}
		got.Skipped += b.Skipped
	}
}

// change is a step that is one function.
type change struct {
	schema record.Schema
	do     func(*record.Batch)
}

func (c change) Schema() record.Schema                            { return c.schema }
func (c change) Ordered() bool                                    { return false }
func (c change) NewWorker(context.Context) (engine.Worker, error) { return c, nil }
func (c change) Run(b *record.Batch, _ bool, _ engine.Emit) error { c.do(b); return nil }

// pipeline is a read, an optional step and a write.
type pipeline struct {
	setup
	write   WriteOptions
	step    *change
	collect bool
	workers int
}

func (p pipeline) run(text string) (out, rejects string, err error) {
	source, err := p.open(text)
	if err != nil {
		return "", "", err
	}
	var written, rejected strings.Builder
	target, err := NewTarget(output.ToWriter("out.csv", &written), p.write)
	if err != nil {
		return "", "", err
	}
	var g engine.Graph
	read := g.AddSource("read", source)
	last := read
	if p.step != nil {
		last = g.AddStep("step", p.step, read)
	}
	write := g.AddTarget("write", target, last)
	if p.collect {
		file, err := NewTarget(output.ToWriter("rejects.csv", &rejected), WriteOptions{})
		if err != nil {
			return "", "", err
		}
		read.RejectTo(file, engine.NoLimit)
		write.RejectTo(file, engine.NoLimit)
	}
	_, err = g.Run(context.Background(), engine.Options{Workers: p.workers})
	return written.String(), rejected.String(), err
}
