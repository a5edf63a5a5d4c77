package csv

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// reader turns one chunk at a time into rows.
type reader struct {
	source *Source
	chunk  *chunk

	bounds, ends, strays []uint32
	spare                bitmap
	fitting              []int32

	// short holds the rows that are to be padded.
	short       []shortRow
	raggedCells int
	raggedError error
}

type shortRow struct{ row, cells int }

func (r *reader) Next(ctx context.Context) (int, error) {
	s := r.source
	if value.Poison {
		value.Spoil(r.chunk.data)
	}
	if len(s.sampled) > 0 {
		r.chunk, s.sampled[0], s.sampled = s.sampled[0], nil, s.sampled[1:]
		return r.chunk.taken, nil
	}
	if s.stopped == nil {
		s.stopped = s.cutter.cut(ctx, r.chunk)
	}
	return r.chunk.taken, s.stopped
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	r.tokenize(b, keepGoing)
	c := r.chunk
	r.strays = positions(r.strays[:0], c.strays, c.strays.count(0, len(c.data)))
	b.Text.Delimiter, b.Text.Strays = r.source.cutter.delimiter, r.strays
	if b.Text.NoQuotes = !c.quoted && len(c.faults) == 0; c.quoted && c.hasSpareQuotes() {
		r.spare = c.spareQuotes(r.spare)
		b.Text.Spare = r.spare
	}
	if s := r.source; len(s.checked) > 0 || len(s.schema) < s.cutter.width {
		r.checkTypes(b, keepGoing)
	}
	return nil
}

// tokenize fills b with the chunk's rows, less the blank and the malformed ones.
func (r *reader) tokenize(b *record.Batch, keepGoing bool) {
	c, s := r.chunk, &r.source.cutter.syntax
	data := c.data
	r.bounds = positions(append(r.bounds[:0], 0), c.breaks, c.breaks.count(0, len(data)))
	r.ends = positions(r.ends[:0], c.ends, c.records)

	var (
		bounds  = r.bounds
		rows    = slices.Grow(b.Text.Rows, c.records)[:c.records]
		lines   = slices.Grow(b.Lines, c.records)[:c.records]
		faults  = c.faults
		valid   = !c.nonASCII || utf8check.Valid(data)
		trusted = valid && len(faults) == 0

		line        = c.line
		n, first    int // the rows so far, and the record's place in bounds
		start       uint32
		width, mark = s.width, s.delimiter
	)
	b.Origin, b.Skipped, r.short = r.source.in.Name(), c.skipped, r.short[:0]
	for _, end := range r.ends {
		crlf := 0
		if end-start > 1 && data[end-2] == '\r' {
			crlf = 1
		}
		next := first + width + crlf
		whole := next < len(bounds) && bounds[next] == end
		if lead := data[start]; whole && trusted && lead > ' ' && lead != mark {
			rows[n], lines[n] = uint32(first), line
			n++
		} else {
			for next = first; bounds[next] != end; {
				next++
			}
			var err error
			text := data[start:end]
			switch {
			case len(faults) > 0 && faults[0].start == int(start):
				err, faults = faults[0].err, faults[1:]
			case !s.keepBlank && isBlank(text, mark):
				b.Skipped++
			case !valid && !utf8.Valid(text):
				err = encodingError(text, r.source.cutter.stream.encoding)
			case !whole && !s.tolerates(next-first-crlf) && !isBlank(text, mark):
				err = r.ragged(next - first - crlf)
			default:
				if cells := next - first - crlf; cells < width {
					r.short = append(r.short, shortRow{n, cells})
				}
				rows[n], lines[n] = uint32(first), line
				n++
			}
			if err != nil {
				b.Rejects = append(b.Rejects, r.reject(line, text, err))
				if !keepGoing {
					break
				}
			}
		}
		if line++; c.multiline {
			line += int64(c.marks.newlines.count(int(start), int(end)-1))
		}
		first, start = next, end
	}

	b.Len, b.Lines = n, lines[:n]
	b.Text = record.Text{Data: value.Borrow(data), Rows: rows[:n], Bounds: bounds}
	for cell := range r.source.schema {
		b.Columns = append(b.Columns, record.Column{Cell: cell})
	}
	if len(r.short) > 0 {
		padRows(b, r.short)
	}
	if null := r.source.options.Null; null != "" {
		emptyNulls(b, null)
	}
}

// padRows takes out of the Text each column that some row lacks.
func padRows(b *record.Batch, short []shortRow) {
	fewest := slices.MinFunc(short, func(a, b shortRow) int { return a.cells - b.cells }).cells
	for column := fewest; column < len(b.Columns); column++ {
		values, next := b.NewValues(b.Len), short
		for row := range values {
			lacks := false
			if len(next) > 0 && next[0].row == row {
				lacks, next = next[0].cells <= column, next[1:]
			}
			if values[row] = value.OfCell("", column); !lacks {
				values[row] = b.Value(row, column)
			}
		}
		b.Columns[column].Values = values
	}
}

// cellsOf returns how many cells of the chunk's width a row has.
func (r *reader) cellsOf(row int) int {
	if at, found := slices.BinarySearchFunc(r.short, row, func(s shortRow, row int) int { return s.row - row }); found {
		return r.short[at].cells
	}
	return r.source.cutter.width
}

// emptyNulls empties the cells that hold the null text. A column that has none stays as it was read.
func emptyNulls(b *record.Batch, null string) {
	for column := range b.Columns {
		first := 0
		for first < b.Len && b.Value(first, column).Str() != null {
			first++
		}
		if first == b.Len {
			continue
		}
		values := b.NewValues(b.Len)
		for row := range values {
			if values[row] = b.Value(row, column); values[row].Str() == null {
				values[row] = value.OfCell("", column)
			}
		}
		b.Columns[column].Values = values
	}
}

// ragged returns the error for a row of that many cells. Such rows seldom come alone.
func (r *reader) ragged(cells int) error {
	if cells != r.raggedCells {
		r.raggedCells, r.raggedError = cells, r.source.cutter.raggedError(cells)
	}
	return r.raggedError
}

// reject returns the reject for a malformed record. A wrong encoding is named before any other fault, as
// it may well be the cause.
func (r *reader) reject(line int64, text []byte, err error) record.Reject {
	bad := record.Reject{Line: line, Err: err}
	if !bad.IsFatal() && !utf8.Valid(text) {
		bad.Err = encodingError(text, r.source.cutter.stream.encoding)
	}
	bad.Verbatim = strings.TrimSuffix(strings.TrimSuffix(value.Borrow(text), "\n"), "\r")
	return bad
}

// checkTypes leaves out the rows that have a cell that doesn't fit its declared type, or that is in no column.
func (r *reader) checkTypes(b *record.Batch, keepGoing bool) {
	r.fitting = r.fitting[:0]
	for row := range b.Len {
		if err := r.checkRow(b, row); err == nil {
			r.fitting = append(r.fitting, int32(row))
		} else if b.Reject(row, err); !keepGoing {
			break
		}
	}
	if len(r.fitting) < b.Len {
		b.Select(r.fitting)
	}
}

func (r *reader) checkRow(b *record.Batch, row int) error {
	for _, column := range r.source.checked {
		field, cell := &r.source.schema[column], ""
		if values := b.Columns[column].Values; values != nil {
			cell = values[row].Str()
		} else if cell = b.Text.Raw(row, column); cell != "" && cell[0] == '"' {
			cell = record.Unquote(cell, &b.Arena)
		}
		if field.Type >= record.Integer && field.Type <= record.Decimal && field.Sample.Style.TakesPlainNumbers() && isPlainNumber(cell, field.Type != record.Integer) {
			continue
		}
		if _, fits, err := field.Parse(field.Type, cell); err != nil {
			return err
		} else if !fits {
			return errors.New(field.Misfit(field.Type, cell))
		}
	}
	for cell := len(r.source.schema); cell < r.source.cutter.width && !r.source.cutter.cutLong && cell < r.cellsOf(row); cell++ {
		if raw := b.Text.Raw(row, cell); raw != `""` && value.Trim(raw) != "" {
			// A reject would lose the cell.
			return &record.Fatal{Err: fmt.Errorf("cell %d is %s, but its column has no name and is empty in the opening rows; name it in the header", cell+1, diag.Quote(raw))}
		}
	}
	return nil
}

// isPlainNumber reports, faster than parsing, whether a cell is a few digits, with at most one point
// between them if that is allowed. Every numeric type holds such a cell.
func isPlainNumber(cell string, point bool) bool {
	for i := range len(cell) {
		if cell[i]-'0' > 9 {
			if !point || cell[i] != '.' || i == 0 || i == len(cell)-1 {
				return false
			}
			point = false
		}
	}
	return len(cell) <= 18
}
