package engine

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// unite returns the columns of all the schemas, and for each schema where it has each of them, or -1.
func unite(schemas []record.Schema) (united record.Schema, places [][]int) {
	for _, schema := range schemas {
		place := match(united, schema)
		matched := make([]bool, len(schema))
		for c, at := range place {
			if at >= 0 {
				united[c], matched[at] = Unite(united[c], schema[at]), true
			}
		}
		for at, field := range schema {
			if !matched[at] {
				united, place = append(united, field), append(place, at)
			}
		}
		places = append(places, place)
	}
	for i := range places {
		for len(places[i]) < len(united) {
			places[i] = append(places[i], -1)
		}
		for c, at := range places[i] {
			united[c].Spelled = united[c].Spelled && at >= 0
		}
	}
	return united, places
}

// Unite returns the field of a column that has the values of both a and b, as after a merge.
func Unite(a, b record.Field) record.Field {
	if a.Type != b.Type {
		a.Type = record.Any
	}
	if !a.Shape.Equal(b.Shape) {
		a.Shape = nil
	}
	if a.Usage != b.Usage {
		a.Usage = record.Usage{}
	}
	a.Spelled = a.Spelled && b.Spelled
	style := a.Sample.Style.Merge(b.Sample.Style)
	a.Sample = a.Sample.Merge(b.Sample)
	a.Sample.Style = style
	return a
}

// match returns where have has each column of want, or -1. Names match exactly first, then ignoring case
// and outer blanks. Columns of one name pair up in order.
func match(want, have record.Schema) []int {
	place := slices.Repeat([]int{-1}, len(want))
	taken := make([]bool, len(have))
	exact := func(name string) string { return name }
	loose := func(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
	for _, key := range []func(string) string{exact, loose} {
		free := map[string][]int{}
		for at, field := range have {
			if k := key(field.Name); !taken[at] {
				free[k] = append(free[k], at)
			}
		}
		for c, field := range want {
			if k := key(field.Name); place[c] < 0 && len(free[k]) > 0 {
				place[c], free[k] = free[k][0], free[k][1:]
				taken[place[c]] = true
			}
		}
	}
	return place
}

// arrange gives a batch from one of a merge's inputs the merge's columns.
func (n *Node) arrange(b *record.Batch, input int) {
	arrange(b, n.from[input].schema, n.schema, n.places[input], value.Nil)
}

func arrange(b *record.Batch, from, to record.Schema, places []int, missing value.Value) {
	had := len(b.Columns)
	for c, at := range places {
		var column record.Column
		switch {
		case at < 0:
			column.Values = b.NewValues(b.Len)
			for row := range column.Values {
				column.Values[row] = missing
			}
		case to[c].Type == record.Any && from[at].Type == record.String && !b.Columns[at].JSON:
			column.Values = asStrings(b, at)
		default:
			column = b.Columns[at]
		}
		b.Columns = append(b.Columns, column)
	}
	b.Columns = slices.Delete(b.Columns, 0, had)
}

// asStrings keeps cells that were declared as text from being read as numbers once their column has no type.
func asStrings(b *record.Batch, column int) []value.Value {
	values := b.NewValues(b.Len)
	for row := range values {
		if values[row] = b.Value(row, column); values[row].Kind() == value.Cell {
			values[row] = value.OfString(values[row].Str())
		}
	}
	return values
}
