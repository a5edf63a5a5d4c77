package record

import (
	"errors"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/quotes"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Batch is a run of rows. One goroutine has it at a time, and steps change it in place.
// Its strings borrow Text and Arena, so they are good only until the batch is recycled.
type Batch struct {
	Len     int
	Columns []Column
	Text    Text
	// Origin names the input, and Lines holds the line of it on which each row starts.
	Origin string
	Lines  []int64
	Arena  value.Arena

	// Rejects, Logs and Skipped are what the current step has to report. The engine takes them.
	Rejects []Reject
	Logs    []string
	Skipped int
	// Tallies counts what the run's closing counts tell of, by the words that follow each number.
	Tallies map[string]int64
	// Stopped says that the step has ended the input after these rows, on the line StoppedAt.
	Stopped   bool
	StoppedAt int64

	slabs  [][]value.Value
	lent   int
	bounds []uint32
	// rejected holds the values of the Rejects.
	rejected []value.Value
	// Select gathers into these, and keeps what they replace for the next time.
	otherRows  []uint32
	otherLines []int64
	deferred   deferral
}

// Column is where a column's values are: in Values, or else in the batch's Text at position Cell.
type Column struct {
	Values []value.Value
	Cell   int
	// JSON says that the Values are as a JSON input gave them, and that Text has their spelling at Cell.
	JSON bool
	// Verbatim says that Text has, at Cell, the text of each of the Values.
	Verbatim bool
	// ReadBy, unless it is nil, is what read the Values from Text at Cell. Whatever would write them in the same way
	// may take those cells instead.
	ReadBy any
	// Deferred says that the column is still column Cell of the batch's Undecoded rows, and has Values only after Load.
	// Only a step or a target that asks for such columns is given them.
	Deferred bool
}

// Text is a chunk of a delimited file whose cells have been found but not read.
type Text struct {
	Data string
	// Rows holds an index into Bounds for each row. With i = Rows[row]+cell, the cell is
	// Data[Bounds[i] : Bounds[i+1]-1], with its quotes if it starts with one.
	Rows   []uint32
	Bounds []uint32

	// NoQuotes says that Data has no quote, so every raw cell is its own content.
	NoQuotes bool
	// Compact says that Data is JSON with no blanks between the parts of its lists and objects.
	Compact bool
	// Delimiter, unless it is 0, stands between the cells, and each cell that holds it, a quote or a line
	// break is quoted. Neighbouring cells can then be written in one piece, less their spare quotes.
	Delimiter byte
	// Spare has a bit for each byte of Data, set on the quotes of cells that need none, and a word more.
	// It is empty if there are no such quotes.
	Spare []uint64
	// Strays holds, in order, the position after each quote or CR that is data in an unquoted cell. What
	// Delimiter and Spare say doesn't hold for the rows that have one.
	Strays []uint32
}

// Raw returns a cell as the file spells it.
func (t *Text) Raw(row, cell int) string {
	i := int(t.Rows[row]) + cell
	return t.Data[t.Bounds[i] : t.Bounds[i+1]-1]
}

// Unquote returns the content of a raw cell that starts with a quote.
func Unquote(raw string, arena *value.Arena) string {
	s := raw[1 : len(raw)-1]
	if strings.IndexByte(s, '"') < 0 {
		return s
	}
	return arena.String(quotes.Halve(arena.Buffer(), s))
}

// Value returns one value. A cell of Text comes as a value.Cell.
func (b *Batch) Value(row, column int) value.Value {
	c := &b.Columns[column]
	if c.Deferred {
		b.Load(column)
	}
	if c.Values != nil {
		v := c.Values[row]
		if v.Kind() == value.Cell {
			return value.OfCell(v.Str(), column)
		} else if v.IsNull() {
			return value.Nil
		}
		return v
	}
	cell := b.Text.Raw(row, c.Cell)
	if cell != "" && cell[0] == '"' {
		cell = Unquote(cell, &b.Arena)
	}
	return value.OfCell(cell, column)
}

// Lacks reports whether a value is null because its row had no such key.
func (b *Batch) Lacks(row, column int) bool {
	values := b.Columns[column].Values
	return values != nil && values[row] == value.Absent
}

// NewValues returns room for a column of n values, recycled with the batch. It is not cleared.
func (b *Batch) NewValues(n int) []value.Value {
	if b.lent == len(b.slabs) {
		b.slabs = append(b.slabs, nil)
	}
	slab := &b.slabs[b.lent]
	if b.lent++; *slab == nil || cap(*slab) < n {
		*slab = make([]value.Value, n, n+n/8)
	}
	// What a longer use left behind would keep its text alive, which may be a whole page of a file.
	clear((*slab)[min(n, len(*slab)):])
	*slab = (*slab)[:n]
	return *slab
}

// NewBounds returns room for the Bounds of the batch's Text, recycled with the batch.
func (b *Batch) NewBounds(n int) []uint32 {
	b.bounds = slices.Grow(b.bounds[:0], n)[:n]
	return b.bounds
}

// Reject is a row that a step failed on. Like any row, it is good only until its batch is recycled.
type Reject struct {
	Line int64
	// Row is the row as it entered the step.
	Row []value.Value
	// Verbatim is the text of a line that couldn't be parsed, and so has no Row.
	Verbatim string
	Err      error
}

// MostRunaways is the number of rows past a stated limit that fails a run even where rejects are collected.
// Each such row is slow, so a script that runs away on all of them would otherwise never seem to end.
const MostRunaways = 10

// IsFatal reports whether the row fails the run even where rejects are collected.
func (r *Reject) IsFatal() bool {
	_, ok := errors.AsType[*Fatal](r.Err)
	return ok
}

// IsRunaway reports whether the row passed a stated limit.
func (r *Reject) IsRunaway() bool {
	_, ok := errors.AsType[*limit.Exceeded](r.Err)
	return ok
}

// Doomed reports whether the latest reject is bound to fail the run, so that a step that was told to keep
// going should stop as if it hadn't been.
func (b *Batch) Doomed() bool {
	if len(b.Rejects) == 0 {
		return false
	}
	if last := &b.Rejects[len(b.Rejects)-1]; last.IsFatal() || !last.IsRunaway() {
		return last.IsFatal()
	}
	runaways := 0
	for i := range b.Rejects {
		if b.Rejects[i].IsRunaway() {
			runaways++
		}
	}
	return runaways >= MostRunaways
}

// Reject notes that a row failed. Call it before changing Columns, and leave the row out with Select.
func (b *Batch) Reject(row int, err error) {
	start := len(b.rejected)
	for c := range b.Columns {
		b.rejected = append(b.rejected, b.Value(row, c))
	}
	b.Rejects = append(b.Rejects, Reject{Line: b.Lines[row], Row: slices.Clip(b.rejected[start:]), Err: err})
}

// Select replaces the rows by those at the given positions, which ascend and may repeat.
func (b *Batch) Select(rows []int32) {
	for i := range b.Columns {
		if c := &b.Columns[i]; c.Values != nil {
			c.Values = gather(b.NewValues(len(rows)), c.Values, rows)
		}
	}
	if len(b.Text.Rows) > 0 {
		b.Text.Rows, b.otherRows = gather(b.otherRows, b.Text.Rows, rows), b.Text.Rows
	}
	b.Lines, b.otherLines = gather(b.otherLines, b.Lines, rows), b.Lines
	b.deferred.choose(rows)
	b.Len = len(rows)
}

func gather[T any](dst, src []T, rows []int32) []T {
	dst = slices.Grow(dst[:0], len(rows))[:len(rows)]
	for i, row := range rows {
		dst[i] = src[row]
	}
	return dst
}

// Truncate keeps only the first n rows.
func (b *Batch) Truncate(n int) {
	for i := range b.Columns {
		if c := &b.Columns[i]; c.Values != nil {
			c.Values = c.Values[:n]
		}
	}
	b.Text.Rows = b.Text.Rows[:min(n, len(b.Text.Rows))]
	b.Len, b.Lines = n, b.Lines[:n]
}

// Fork resets b and gives it the rows of from. Either can then be changed without the other, but b still
// borrows the text of from, so it is good only until that is reset.
func (b *Batch) Fork(from *Batch) {
	b.Reset()
	rows := append(b.Text.Rows, from.Text.Rows...)
	b.Len, b.Origin, b.Text = from.Len, from.Origin, from.Text
	b.Text.Rows, b.Lines = rows, append(b.Lines, from.Lines...)
	b.deferred.copy(&from.deferred)
	for _, c := range from.Columns {
		if c.Values != nil {
			c.Values = append(b.NewValues(len(c.Values))[:0], c.Values...)
		}
		b.Columns = append(b.Columns, c)
	}
}

// Reset empties the batch for reuse. Of Text it keeps only the room in Rows: the rest is the reader's.
func (b *Batch) Reset() {
	b.Arena.Reset()
	b.deferred.reset()
	if value.Poison {
		spoiled := value.OfString("\xDB\xDB\xDB")
		for _, slab := range b.slabs[:b.lent] {
			for i := range slab[:cap(slab)] {
				slab[:cap(slab)][i] = spoiled
			}
		}
	}
	b.Text, b.Tallies, b.Stopped = Text{Rows: b.Text.Rows[:0]}, nil, false
	b.Len, b.Origin, b.Columns, b.Lines, b.lent = 0, "", b.Columns[:0], b.Lines[:0], 0
	b.Rejects, b.rejected, b.Logs, b.Skipped = b.Rejects[:0], b.rejected[:0], nil, 0
}
