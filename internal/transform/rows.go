package transform

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// batchValues is about how many values a batch of made rows has, so that it stays in a core's cache.
const batchValues = 8192

// made is a source whose rows are computed from their numbers, which count from 0.
type made struct {
	schema      record.Schema
	count, next int64
	// fill gives b, which has its length, the rows from first on.
	fill func(b *record.Batch, first int64)
}

func (m *made) Schema() record.Schema    { return m.schema }
func (m *made) Size() int64              { return -1 }
func (m *made) Close() error             { return nil }
func (m *made) NewReader() engine.Reader { return &madeReader{made: m} }

type madeReader struct {
	*made
	first, rows int64
}

func (r *madeReader) Next(context.Context) (int, error) {
	if r.next == r.count {
		return 0, io.EOF
	}
	r.first, r.rows = r.next, min(r.count-r.next, int64(batchValues/(len(r.schema)+1)+1))
	r.next += r.rows
	return 0, nil
}

func (r *madeReader) Decode(b *record.Batch, _ bool) error {
	b.Len = int(r.rows)
	r.fill(b, r.first)
	return nil
}

// Inline is a source of the rows that are written in a flow or a test.
type Inline struct {
	made
	// Values holds the rows. A key that a row lacks is value.Absent.
	Values [][]value.Value
}

// InlineRows returns the source of some rows.
func InlineRows(rows *flow.Rows) (*Inline, error) {
	names, columns, err := literalColumns(rows)
	if err != nil {
		return nil, err
	}
	in, types := Input{Schema: names}, make([]flow.Text, len(names))
	for _, pair := range rows.Types {
		column, err := in.Column(pair.Key)
		if err != nil {
			return nil, err
		}
		types[column] = pair.Value
	}
	s := &Inline{made{schema: names, count: int64(len(rows.Values))}, make([][]value.Value, len(rows.Values))}
	for column, literals := range columns {
		if names[column], err = literalField(names[column].Name, types[column], literals); err != nil {
			return nil, err
		}
		for row, l := range literals {
			v := value.Absent
			if l != nil {
				if v, err = LiteralIn(&names[column], l); err != nil {
					return nil, err
				}
			}
			s.Values[row] = append(s.Values[row], v)
		}
	}
	origin, lines := linesOf(rows)
	s.fill = func(b *record.Batch, first int64) {
		b.Origin, b.Lines = origin, append(b.Lines, lines[first:][:b.Len]...)
		for column := range s.schema {
			values := b.NewValues(b.Len)
			for row := range values {
				values[row] = s.Values[int(first)+row][column]
			}
			b.Columns = append(b.Columns, record.Column{Values: values})
		}
	}
	return s, nil
}

// mostInline bounds the values of inline rows, those that they lack included.
const mostInline = 1_000_000

// literalColumns returns the names of the columns, and for each the literal of every row, which is nil if it lacks one.
func literalColumns(rows *flow.Rows) (names record.Schema, columns [][]*flow.Literal, _ error) {
	places := map[string]int{}
	add := func(name string) {
		places[name], names, columns = len(names), append(names, record.Field{Name: name}), append(columns, make([]*flow.Literal, len(rows.Values)))
	}
	tooMany := func() bool { return len(names)*len(rows.Values) > mostInline }
	for _, name := range rows.Fields {
		if _, taken := places[name.Value]; taken {
			return nil, nil, twoFields(name)
		}
		if !tooMany() {
			add(name.Value)
		}
	}
	for r, row := range rows.Values {
		if row.Form == flow.ListForm && len(row.Items) != len(rows.Fields) {
			return nil, nil, diag.Errorf(row.At, "this row has %d values, for %d fields", len(row.Items), len(rows.Fields)).
				Hint("a row that is a list has one value for each name under fields")
		}
		for i := range row.Items {
			if tooMany() {
				return nil, nil, diag.Errorf(rows.At, "these rows have more than %d values", mostInline).Hint("read them from a file")
			}
			column, known := i, true
			if row.Form == flow.RecordForm {
				column, known = places[row.Names[i].Value]
			}
			if !known && rows.Fields != nil {
				return nil, nil, diag.At(row.Names[i].At, names.Unknown(row.Names[i].Value))
			} else if !known {
				column = len(names)
				add(row.Names[i].Value)
			}
			columns[column][r] = &row.Items[i]
		}
	}
	if rows.Fields == nil && len(rows.Values) == 0 {
		for _, pair := range rows.Types {
			add(pair.Key.Value)
		}
	}
	return names, columns, nil
}

// linesOf returns the file that has some rows, and their lines, which never descend, even where an alias gives a row.
func linesOf(rows *flow.Rows) (origin string, lines []int64) {
	src := rows.At.Source
	if src == nil {
		return "rows", make([]int64, len(rows.Values))
	}
	line, counted := int64(src.LinesAbove+1), 0
	for _, row := range rows.Values {
		if row.At.Start > counted {
			line, counted = line+int64(strings.Count(src.Text[counted:row.At.Start], "\n")), row.At.Start
		}
		lines = append(lines, line)
	}
	return src.Name, lines
}

// Generated is a source of rows that differ only in a sequence.
type Generated struct{ made }

// Generate returns the source of a number of rows.
func Generate(g *flow.Generate) (*Generated, error) {
	var in Input
	var start, step int64
	if s := g.Sequence; s != nil {
		var err error
		if start, step, err = sequenceOf(s, g.Count.Value); err != nil {
			return nil, err
		}
		in.Schema = record.Schema{{Name: s.Name.Value, Type: record.Integer}}
	}
	for _, c := range g.Fields {
		if column, _ := in.Schema.Find(c.Field.Value); column >= 0 {
			return nil, twoFields(c.Field)
		}
	}
	constants, err := Constants(&g.Fields, in)
	if err != nil {
		return nil, err
	}
	return &Generated{made{schema: constants.schema, count: g.Count.Value, fill: func(b *record.Batch, first int64) {
		b.Origin = "generated"
		for row := range int64(b.Len) {
			b.Lines = append(b.Lines, first+row+1)
		}
		if g.Sequence != nil {
			values := b.NewValues(b.Len)
			for row := range values {
				values[row] = value.OfLong(start + (first+int64(row))*step)
			}
			b.Columns = append(b.Columns, record.Column{Values: values})
		}
		constants.arrange(b)
	}}}, nil
}

func sequenceOf(s *flow.Numbering, count int64) (start, step int64, _ error) {
	var numbers [2]int64
	for i, t := range []flow.Text{s.Start, s.Step} {
		var err error
		if numbers[i], err = strconv.ParseInt(cmp.Or(t.Value, "1"), 10, 64); err != nil {
			return 0, 0, diag.Errorf(t.At, "a sequence counts in whole numbers of at most 64 bits, not %s", diag.Quote(t.Value))
		}
	}
	start, step = numbers[0], numbers[1]
	last := big.NewInt(max(count-1, 0))
	if last.Add(last.Mul(last, big.NewInt(step)), big.NewInt(start)); !last.IsInt64() {
		return 0, 0, diag.Errorf(s.Name.At, "this sequence would end at %s, which has more than 64 bits", last)
	}
	return start, step, nil
}
