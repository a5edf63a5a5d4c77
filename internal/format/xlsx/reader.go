package xlsx

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// chunkValues bounds a chunk's rows times its columns, as a sparse row still has a value in each.
const chunkValues = 32 << 10

type reader struct {
	*Sheet
	lookup lookup
	// chunk holds count rows, which follow the row numbered before.
	chunk         []byte
	count, before int
	good          []int32
}

// NewReader returns one worker's reader.
func (s *Sheet) NewReader() engine.Reader {
	return &reader{Sheet: s, lookup: s.book.strings.newLookup()}
}

func (r *reader) Next(context.Context) (_ int, err error) {
	if value.Poison {
		value.Spoil(r.chunk)
	}
	if r.chunk, r.count, err = r.rows.cut(r.chunk, 1+chunkValues/(len(r.schema)+1)); err != nil {
		return 0, err
	}
	var last row
	for rest := r.chunk; len(rest) > 0; {
		last, rest = firstRow(rest)
	}
	r.before, r.previous = r.previous, last.number()
	r.book.users.Add(1)
	return len(r.chunk), nil
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	defer r.book.release()
	b.Origin, r.good = r.origin, r.good[:0]
	for range r.schema {
		values := b.NewValues(r.count)
		clear(values)
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	for next, rest := row(nil), r.chunk; len(rest) > 0; {
		next, rest = firstRow(rest)
		b.Skipped, r.before = b.Skipped+next.number()-r.before-1, next.number()
		b.Len, b.Lines = b.Len+1, append(b.Lines, int64(next.number()))
		bad, err := r.fill(b, next)
		if err != nil {
			return err
		}
		if bad == nil {
			r.good = append(r.good, int32(b.Len-1))
		} else if b.Reject(b.Len-1, bad); !keepGoing || b.Doomed() {
			break
		}
	}
	if b.Truncate(b.Len); len(r.good) < b.Len {
		b.Select(r.good)
	}
	return nil
}

// fill puts the cells in the batch's last row. bad is the first fault of the row's own.
func (r *reader) fill(b *record.Batch, from row) (bad, err error) {
	var c cell
	for cells := from.cells(); len(cells) > 0; {
		if cells = c.take(cells); c.kind == shared {
			if c.text, err = r.lookup.text(c.n, &b.Arena); err != nil {
				return nil, err
			}
		}
		var fault error
		if at := int(r.places[c.column]); at >= 0 {
			b.Columns[at].Values[b.Len-1], fault = r.valueOf(&c, at, &b.Arena)
		} else if c.kind != blank {
			// A reject would lose the cell.
			fault = &record.Fatal{Err: errPastColumns}
		}
		if fault != nil && bad == nil {
			bad = fmt.Errorf("cell %s: %w", Place{c.column, from.number()}, fault)
		}
	}
	return bad, nil
}

var errPastColumns = errors.New("it is past the last of the columns; name its column too, or drop such cells with --cut-long")

func (r *reader) valueOf(c *cell, column int, arena *value.Arena) (value.Value, error) {
	v, field := c.value(), &r.schema[column]
	switch {
	case c.kind == uncached || c.kind == unsure && !r.book.calculated:
		err := errors.New("its formula has never been calculated")
		return value.OfString(c.text), diag.WithHint(err, "open the workbook in a spreadsheet program and save it, which stores the results")
	case r.declared[column]:
		return asDeclared(v, field, arena)
	}
	switch field.Type {
	case record.String:
		return v, nil
	case record.Undeclared, record.Any:
		if v.Kind() == value.String && c.text != "" {
			return value.OfCell(c.text, column), nil
		}
		if field.Type == record.Any {
			return v, nil
		}
	case record.Exact:
		if v.Kind() == value.Long {
			return value.OfExact(v.Decimal()), nil
		}
	case record.Timestamp:
		if c.kind == day {
			return value.OfDateTime(v.Date().At(0)), nil
		}
	}
	if c.kind == blank {
		return value.Nil, nil
	}
	return v, nil
}

// asDeclared reads a value as its field's type, by way of its text. If it doesn't fit, it is returned as it is.
func asDeclared(v value.Value, field *record.Field, arena *value.Arena) (value.Value, error) {
	own := v
	if v.Kind() == value.DateTime && v.DateTime().Time() == date.Time(0) && field.Type == record.Date {
		v = value.OfDate(v.DateTime().Date())
	}
	if v.Kind() != value.String {
		// How the column spells its text has no bearing on its other cells, unless a date's pattern reads digits.
		if !v.Kind().IsNumber() || field.Type != record.Date && field.Type != record.Timestamp {
			field = &record.Field{Name: field.Name, Type: field.Type}
		}
		text, _ := value.AppendText(arena.Buffer(), v)
		v = value.OfString(arena.String(text))
	}
	if field.Type == record.String {
		return v, nil
	}
	v, err := field.AsDeclared(v.Str())
	if err != nil {
		return own, err
	}
	return v, nil
}
