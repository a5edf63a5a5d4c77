package parquet

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

// openSource opens a file of either format, as a pipe would give it if piped is set.
func openSource(path string, piped bool) (engine.OpenSource, error) {
	in, err := input.Open(context.Background(), path)
	if err != nil {
		return nil, err
	}
	options := column.ReadOptions{Path: path}
	if piped {
		options.Path = ""
	}
	if filepath.Ext(path) == ".parquet" {
		return NewSource(context.Background(), in, options)
	}
	return arrow.NewSource(context.Background(), in, options)
}

// newTarget returns the target that a path's extension asks for.
func newTarget(t testing.TB, path, compression string) engine.Target {
	if filepath.Ext(path) == ".parquet" {
		c, err := ParseCompression(compression)
		if err != nil {
			t.Fatal(err)
		}
		return NewTarget(output.ToPath(path), c)
	}
	c, err := arrow.ParseCompression(compression)
	if err != nil {
		t.Fatal(err)
	}
	return arrow.NewTarget(output.ToPath(path), map[string]arrow.Kind{".arrow": arrow.File, ".arrows": arrow.Stream}[filepath.Ext(path)], c)
}

// change is a step that is given columns undecoded.
type change struct {
	schema record.Schema
	run    func(*record.Batch) error
}

func (c change) TakesDeferred()                                   {}
func (c change) Schema() record.Schema                            { return c.schema }
func (c change) Ordered() bool                                    { return false }
func (c change) NewWorker(context.Context) (engine.Worker, error) { return c, nil }
func (c change) Run(b *record.Batch, _ bool, _ engine.Emit) error { return c.run(b) }

func leaveAlone(*record.Batch) error { return nil }

func transfer(from string, piped bool, run func(*record.Batch) error, to engine.Target, workers int) error {
	source, err := openSource(from, piped)
	if err != nil {
		return err
	}
	defer source.Close()
	return drain(source, run, to, workers)
}

func drain(source engine.Source, run func(*record.Batch) error, to engine.Target, workers int) error {
	var g engine.Graph
	last := g.AddStep("change", change{source.Schema(), run}, g.AddSource("read", source))
	if to != nil {
		g.AddTarget("write", to, last)
	}
	_, err := g.Run(context.Background(), engine.Options{Workers: workers})
	return err
}

// readRows returns each row of a file as its values in text.
func readRows(path string) (rows []string, _ error) {
	err := transfer(path, false, func(b *record.Batch) error {
		for row := range b.Len {
			var cells []string
			for at := range b.Columns {
				cells = append(cells, spell(b.Value(row, at)))
			}
			rows = append(rows, strings.Join(cells, "|"))
		}
		return nil
	}, nil, 1)
	return rows, err
}

func spell(v value.Value) string {
	if v.IsNull() {
		return "NULL"
	}
	text, _ := value.AppendText(nil, v)
	return string(text)
}

// table is a source of rows that are in memory.
type table struct {
	schema record.Schema
	rows   [][]value.Value
	step   int
}

func (t *table) Schema() record.Schema    { return t.schema }
func (t *table) Size() int64              { return -1 }
func (t *table) NewReader() engine.Reader { return &tableReader{table: t} }

// tableReader must be the only one.
type tableReader struct {
	*table
	first, past int
}

func (r *tableReader) Next(context.Context) (int, error) {
	if r.first, r.past = r.past, min(r.past+r.step, len(r.rows)); r.first == r.past {
		return 0, io.EOF
	}
	return 0, nil
}

func (r *tableReader) Decode(b *record.Batch, _ bool) error {
	b.Len = r.past - r.first
	for at := range r.schema {
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = r.rows[r.first+row][at]
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	for row := range b.Len {
		b.Lines = append(b.Lines, int64(r.first+row+1))
	}
	return nil
}

func (t *table) spelled() (rows []string) {
	for _, row := range t.rows {
		var cells []string
		for _, v := range row {
			cells = append(cells, spell(v))
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
