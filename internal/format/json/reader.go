package json

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

type reader struct {
	parser
	source *Source
	chunk  chunk
	// bounds has two positions for each column of each row: where its value is spelled, and one past the end of that.
	bounds []uint32
}

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader {
	r := &reader{source: s, parser: parser{keys: map[string]*key{}, builds: true}}
	for column, field := range s.found {
		k := &key{name: field.Name, column: column}
		for one := null; one <= object; one <<= 1 {
			if t := typeOf(one); one == null || t == field.Type || field.Type == record.Any ||
				field.Type == record.Exact && (one == whole || one == fraction) {
				k.kinds |= one
			}
		}
		r.keys[k.name] = k
	}
	return r
}

func (r *reader) Next(ctx context.Context) (int, error) {
	if value.Poison {
		value.Spoil(r.chunk.data)
	}
	err := r.source.cutter.cut(ctx, &r.chunk)
	return len(r.chunk.data), err
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	s, most := r.source, len(r.chunk.ends)
	b.Origin, r.arena = s.cutter.in.Name(), &b.Arena
	for column := range s.schema {
		b.Columns = append(b.Columns, record.Column{Values: b.NewValues(most), Cell: 2 * column, JSON: !s.declared[column]})
	}
	width := 2 * len(s.schema)
	r.bounds = slices.Grow(r.bounds[:0], most*width)[:most*width]
	b.Text.Data, b.Text.Bounds = value.Borrow(r.chunk.data), r.bounds
	b.Skipped = r.walk(&r.chunk, s.cutter.layout, func(e *entry) bool {
		if e.err == nil {
			e.err = r.fill(b, e, r.bounds[b.Len*width:][:width])
		}
		if e.err != nil {
			b.Rejects = append(b.Rejects, record.Reject{Line: e.line, Verbatim: strings.TrimSuffix(e.text, "\r"), Err: e.err})
			return keepGoing && !b.Doomed()
		}
		b.Text.Rows, b.Lines = append(b.Text.Rows, uint32(b.Len*width)), append(b.Lines, e.line)
		b.Len++
		return true
	})
	b.Truncate(b.Len)
	return nil
}

var errChanged = &record.Fatal{Err: errors.New("the file changed while it was being read")}

// fill puts the members that have been parsed into the batch's next row.
func (r *reader) fill(b *record.Batch, e *entry, bounds []uint32) error {
	s, row, nested := r.source, b.Len, r.nested
	if len(r.members) < len(b.Columns) {
		for column := range b.Columns {
			b.Columns[column].Values[row] = value.Absent
			bounds[2*column], bounds[2*column+1] = 0, 1
		}
	}
	for i := range r.members {
		m := &r.members[i]
		if m.kind&m.key.kinds == 0 {
			return errChanged
		}
		column, spelled := m.key.column, e.text[m.start:m.end]
		bounds[2*column], bounds[2*column+1] = e.start+m.start, e.start+m.end+1
		c := &b.Columns[column]
		var v value.Value
		switch m.kind {
		case plain:
			v = value.OfString(spelled[1 : len(spelled)-1])
		case list, object:
			v, nested = nested[0], nested[1:]
		case whole, wide, fraction:
			if v = scalar(spelled, m.kind, r.arena); s.found[column].Type == record.Exact {
				v = value.OfExact(v.Decimal())
			}
		default:
			v = scalar(spelled, m.kind, r.arena)
		}
		if !c.JSON && !v.IsNull() {
			field := &s.schema[column]
			if v.Kind() == value.String {
				spelled = v.Str()
			} else if !field.Sample.Style.PlainNumbers() {
				field = &record.Field{Name: field.Name, Type: field.Type} // a number's pattern is for strings
			}
			var err error
			if v, err = field.AsDeclared(spelled); err != nil {
				return err
			}
		}
		c.Values[row] = v
	}
	return nil
}
