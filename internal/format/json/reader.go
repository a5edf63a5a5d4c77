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
	rows   spellings
}

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader {
	r := &reader{}
	r.Rebind(s)
	return r
}

// Rebind implements [engine.Rebinding]. Each key is left with the kinds of value that wouldn't change its column's type.
func (r *reader) Rebind(source engine.Source) bool {
	s, ok := source.(*Source)
	if !ok {
		return false
	}
	if r.source = s; r.keys == nil || !r.knowsAllOf(s) {
		r.parser = parser{keys: map[string]*key{}}
	}
	for column, field := range s.found {
		k := r.keys[field.Name]
		if k == nil {
			k = &key{name: field.Name}
			r.keys[k.name] = k
		}
		k.column, k.kinds = column, null
		for one := boolean; one <= object && (s.blank == nil || !s.blank[column]); one <<= 1 {
			if typeOf(one) == field.Type || field.Type == record.Any || field.Type == record.Exact && (one == whole || one == fraction) {
				k.kinds |= one
			}
		}
	}
	return true
}

// knowsAllOf reports whether a source has the keys that the reader has met, and no others, in any order.
func (r *reader) knowsAllOf(s *Source) bool {
	return len(s.found) == len(r.keys) && !slices.ContainsFunc(s.found, func(f record.Field) bool { return r.keys[f.Name] == nil })
}

func (r *reader) Next(ctx context.Context) (int, error) {
	if value.Poison {
		value.Spoil(r.chunk.data)
	}
	s := r.source
	if s.cutter.in == nil {
		var err error
		if s.cutter.in, err = s.reopen(ctx); err != nil {
			return 0, err
		}
	}
	err := s.cutter.cut(ctx, &r.chunk)
	return len(r.chunk.data), err
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	s, most := r.source, len(r.chunk.ends)
	b.Origin, r.arena, r.loose = s.name, &b.Arena, false
	for column := range s.schema {
		c := record.Column{Cell: 2 * column, JSON: !s.declared[column], Deferred: !s.declared[column]}
		if !c.Deferred {
			c.Values = b.NewValues(most)
		}
		b.Columns = append(b.Columns, c)
	}
	width := 2 * len(s.schema)
	r.rows = spellings{
		data: value.Borrow(r.chunk.data), columns: s.found, builder: r.rows.builder,
		bounds: slices.Grow(r.rows.bounds[:0], most*width)[:most*width], kinds: slices.Grow(r.rows.kinds[:0], most*width/2)[:most*width/2],
	}
	b.Text.Data, b.Text.Bounds = r.rows.data, r.rows.bounds
	b.Skipped = r.walk(&r.chunk, s.cutter.layout, func(e *entry) bool {
		if e.err == nil {
			e.err = r.fill(b, e)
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
	r.rows.count, b.Text.Compact = b.Len, !r.loose
	if b.Redefer(&r.rows, nil); !b.AllowsDeferred() {
		return b.LoadAll()
	}
	return nil
}

var errChanged = &record.Fatal{Err: errors.New("the file changed while it was being read")}

// fill notes where the members that have been parsed are, as the batch's next row.
func (r *reader) fill(b *record.Batch, e *entry) error {
	width := len(b.Columns)
	bounds, kinds := r.rows.bounds[2*b.Len*width:][:2*width], r.rows.kinds[b.Len*width:][:width]
	if len(r.members) < width {
		clear(bounds)
		clear(kinds)
	}
	for i := range r.members {
		m := &r.members[i]
		if m.kind&m.key.kinds == 0 {
			return errChanged
		}
		column := m.key.column
		bounds[2*column], bounds[2*column+1], kinds[column] = e.start+m.start, e.start+m.end+1, m.kind
	}
	if len(r.source.eager) == 0 {
		return nil
	}
	return r.fillEager(b)
}

// fillEager gives their values to the columns that can't wait, as their declared type may make the row a bad one.
func (r *reader) fillEager(b *record.Batch) (err error) {
	s := r.source
	for _, column := range s.eager {
		at, v := b.Len*len(b.Columns)+column, &b.Columns[column].Values[b.Len]
		if *v = r.rows.valueAt(at, s.found[column].Type, r.arena); v.IsNull() {
			continue
		}
		field, spelled := &s.schema[column], r.rows.spelled(at)
		if v.Kind() == value.String {
			spelled = v.Str()
		} else if !field.Sample.Style.PlainNumbers() {
			field = &record.Field{Name: field.Name, Type: field.Type} // a number's pattern is for strings
		}
		if *v, err = field.AsDeclared(spelled); err != nil {
			return err
		}
	}
	return nil
}

// spellings is the rows of a chunk as the input spells them, and a [record.Undecoded].
type spellings struct {
	data    string
	columns record.Schema
	count   int
	// For each column of each row, bounds has where its value starts and one past its end, and kinds has its kind.
	// All three are 0 if the row lacks the key.
	bounds []uint32
	kinds  []kind

	builder builder
}

func (s *spellings) Len() int { return s.count }

func (s *spellings) spelled(at int) string { return s.data[s.bounds[2*at] : s.bounds[2*at+1]-1] }

// Decode is given a column's place in the bounds of a row.
func (s *spellings) Decode(cell int, into []value.Value, arena *value.Arena) error {
	at, width, t := cell/2, len(s.columns), s.columns[cell/2].Type
	for row := range into {
		switch k, start, end := s.kinds[at], s.bounds[2*at], s.bounds[2*at+1]-1; {
		case k == plain:
			into[row] = value.OfString(s.data[start+1 : end-1])
		case k == whole && t != record.Exact && end-start <= 8 && int(start)+8 <= len(s.data) && s.data[start] != '-':
			into[row] = value.OfLong(shortWholeOf(load8(s.data[start:]), end-start))
		default:
			into[row] = s.valueAt(at, t, arena)
		}
		at += width
	}
	return nil
}

func (s *spellings) valueAt(at int, t record.Type, arena *value.Arena) value.Value {
	if s.kinds[at] == 0 {
		return value.Absent
	} else if s.kinds[at] >= list {
		v, _ := s.builder.value(s.spelled(at), 0, arena)
		return v
	}
	v := scalar(s.spelled(at), s.kinds[at], arena)
	if t == record.Exact && !v.IsNull() {
		return value.OfExact(v.Decimal())
	}
	return v
}
