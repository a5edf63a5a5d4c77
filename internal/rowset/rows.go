// Package rowset has the steps whose rows depend on other rows, or that make several of one: sort, unique, group, join,
// split, unpivot and sequence. They compare rows through package key, and keep them in package store.
package rowset

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	megabyte = 1 << 20
	// heldBudget is the memory for rows that only wait their turn.
	heldBudget = 8 * megabyte
	// A batch that a step makes has about this many values and bytes at most.
	batchValues = 16 << 10
	batchBytes  = 256 << 10
)

func batchRows(width int) int { return max(batchValues/max(width, 8), 1) }

// megabytes returns a number of them in bytes.
func megabytes(count flow.Count, otherwise int64) int {
	if count.Set {
		otherwise = min(count.Value, 1<<30)
	}
	return int(otherwise) * megabyte
}

// memoryLimit is what a step may hold in memory.
type memoryLimit int

func limitOf(count flow.Count) memoryLimit { return memoryLimit(megabytes(count, 4096)) }

func (l memoryLimit) check(size int, what, cure string) error {
	if size <= int(l) {
		return nil
	}
	return diag.WithHint(fmt.Errorf("%s take more than %d MB of memory", what, l/megabyte), "raise limit_mb, or %s", cure)
}

// addField returns schema with a new column, whose name must be free.
func addField(schema record.Schema, name flow.Text, field record.Field) (record.Schema, error) {
	if field.Name = name.Value; slices.ContainsFunc(schema, func(f record.Field) bool { return f.Name == field.Name }) {
		return nil, diag.Errorf(name.At, "there is already a field %s", diag.Quote(name.Value)).Hint("choose another name for one of them")
	}
	return append(slices.Clip(schema), field), nil
}

func allColumns(schema record.Schema) []int {
	columns := make([]int, len(schema))
	for i := range columns {
		columns[i] = i
	}
	return columns
}

// appendColumns appends some values of a row.
func appendColumns(dst []byte, b *record.Batch, row int, columns []int) (_ []byte, err error) {
	for _, column := range columns {
		if dst, err = engine.AppendAt(dst, b, row, column); err != nil {
			break
		}
	}
	return dst, err
}

// appendRow appends where a row is from, and then some of its values.
func appendRow(dst []byte, origin int, b *record.Batch, row int, columns []int) ([]byte, error) {
	return appendColumns(binary.AppendVarint(binary.AppendVarint(dst, int64(origin)), b.Lines[row]), b, row, columns)
}

// origins numbers the inputs that a step's rows are from.
type origins struct {
	mu      sync.Mutex
	names   []string
	numbers map[string]int
}

func (o *origins) number(name string) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	number, known := o.numbers[name]
	if !known {
		if o.numbers == nil {
			o.numbers = map[string]int{}
		}
		number, o.numbers[name], o.names = len(o.names), len(o.names), append(o.names, name)
	}
	return number
}

// builder fills a batch row by row.
type builder struct {
	batch   *record.Batch
	origins *origins
	origin  int64
	room    int
}

// start readies an empty batch for up to that many rows.
func (w *builder) start(b *record.Batch, width, rows int) {
	w.batch, w.room = b, rows
	for range width {
		b.Columns = append(b.Columns, record.Column{Values: b.NewValues(rows)})
	}
}

// addRow starts a row from what appendRow wrote first.
func (w *builder) addRow(d *engine.Decoder) {
	b := w.batch
	switch origin := d.Int(); {
	case b.Len == 0:
		w.origin, b.Origin = origin, w.origins.names[origin]
	case origin != w.origin:
		b.Origin = SeveralOrigins
	}
	b.Lines = append(b.Lines, d.Int())
	b.Len++
}

// fill reads the columns from first up to end of the latest row.
func (w *builder) fill(d *engine.Decoder, first, end int) {
	columns, row := w.batch.Columns[:end], w.batch.Len-1
	for c := first; c < end; c++ {
		columns[c].Values[row] = d.Value(c)
	}
}

func (w *builder) set(column int, v value.Value) { w.batch.Columns[column].Values[w.batch.Len-1] = v }

func (w *builder) fillNull(first, end int) {
	for c := first; c < end; c++ {
		w.set(c, value.Nil)
	}
}

func (w *builder) finish() { w.batch.Truncate(w.batch.Len) }

// emitter builds batches of its own, and hands each on when it is full.
type emitter struct {
	builder
	own   record.Batch
	width int
	// text holds the bytes that the batch's values borrow.
	text []byte
}

// next makes room for a row. It returns a decoder of a copy of the parts, which lasts as long as the batch.
func (e *emitter) next(emit engine.Emit, parts ...[]byte) (engine.Decoder, error) {
	if e.own.Len >= e.room || len(e.text) > batchBytes {
		if err := e.flush(emit); err != nil {
			return engine.Decoder{}, err
		}
	}
	if e.own.Len == 0 {
		e.start(&e.own, e.width, batchRows(e.width))
	}
	start := len(e.text)
	for _, part := range parts {
		e.text = append(e.text, part...)
	}
	d := engine.NewDecoder(e.text[start:])
	e.addRow(&d)
	return d, nil
}

func (e *emitter) flush(emit engine.Emit) error {
	if e.own.Len == 0 {
		return nil
	}
	e.finish()
	if err := emit(&e.own); err != nil {
		return err
	}
	if e.own.Reset(); value.Poison {
		value.Spoil(e.text)
	}
	e.text = e.text[:0]
	return nil
}

// eachRow calls do for each row. do returns why the row is bad, or else an error that fails the run.
func eachRow(b *record.Batch, keepGoing bool, do func(row int) (bad, err error)) error {
	for row := range b.Len {
		if bad, err := do(row); err != nil {
			return err
		} else if bad != nil {
			if b.Reject(row, bad); !keepGoing || b.Doomed() {
				break
			}
		}
	}
	return nil
}
