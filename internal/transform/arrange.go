package transform

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Arrangement is a step each of whose columns is one of its input's, or a constant. It is its own worker.
type Arrangement struct {
	schema  record.Schema
	origins []origin
}

// origin is a column of the input or, if that is negative, a constant.
type origin struct {
	column   int
	constant value.Value
}

// Schema implements engine.Step.
func (a *Arrangement) Schema() record.Schema { return a.schema }

// Ordered implements engine.Step.
func (a *Arrangement) Ordered() bool { return false }

// WhyOrdered is empty.
func (a *Arrangement) WhyOrdered() string { return "" }

// TakesDeferred implements engine.Deferring.
func (a *Arrangement) TakesDeferred() {}

// NewWorker implements engine.Step.
func (a *Arrangement) NewWorker(context.Context) (engine.Worker, error) { return a, nil }

// Run implements engine.Worker.
func (a *Arrangement) Run(b *record.Batch, _ bool, _ engine.Emit) error {
	a.arrange(b)
	return nil
}

func (a *Arrangement) arrange(b *record.Batch) {
	had := len(b.Columns)
	for _, o := range a.origins {
		if o.column >= 0 {
			b.Columns = append(b.Columns, b.Columns[o.column])
			continue
		}
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = o.constant
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	b.Columns = slices.Delete(b.Columns, 0, had)
}

// Unchanged leaves the columns as they are.
func Unchanged(schema record.Schema) *Arrangement {
	a := &Arrangement{slices.Clone(schema), make([]origin, len(schema))}
	for column := range schema {
		a.origins[column].column = column
	}
	return a
}

func (a *Arrangement) set(name flow.Text, field record.Field, from origin) (int, error) {
	column, err := Place(&a.schema, name, field)
	if err == nil {
		a.origins = append(a.origins, make([]origin, len(a.schema)-len(a.origins))...)
		a.origins[column] = from
	}
	return column, err
}

// Aliased returns the columns that some aliases name, and their fields under the other names.
func (in *Input) Aliased(aliases flow.Aliases) (columns []int, fields record.Schema, _ error) {
	taken := map[string]bool{}
	for _, alias := range aliases {
		column, err := in.Column(alias.Key)
		if err != nil {
			return nil, nil, err
		}
		field := in.Schema[column]
		if alias.Value != alias.Key {
			field.Name, field.Usage.Name = alias.Value.Value, ""
		}
		if taken[field.Name] {
			return nil, nil, twoFields(alias.Value)
		}
		taken[field.Name] = true
		columns, fields = append(columns, column), append(fields, field)
	}
	return columns, fields, nil
}

func twoFields(name flow.Text) *diag.Error {
	return diag.Errorf(name.At, "two fields would be called %s", diag.Quote(name.Value))
}

// Select keeps some columns.
func Select(s *flow.Select, in Input) (*Arrangement, error) {
	listed, star := s.Aliases, slices.IndexFunc(s.Aliases, func(p flow.Pair) bool { return p.Key.Value == rest })
	if star >= 0 && slices.Contains(in.Schema.Names(), rest) {
		star = -1
	} else if star >= 0 {
		listed = slices.Delete(slices.Clone(listed), star, star+1)
	}
	columns, fields, err := in.Aliased(listed)
	if err != nil {
		return nil, err
	}
	if star >= 0 {
		others, err := in.unlisted(s.Aliases[star], columns, fields)
		if err != nil {
			return nil, err
		}
		more := make(record.Schema, len(others))
		for i, column := range others {
			more[i] = in.Schema[column]
		}
		columns, fields = slices.Insert(columns, star, others...), slices.Insert(fields, star, more...)
	}
	a := &Arrangement{schema: fields}
	for _, column := range columns {
		a.origins = append(a.origins, origin{column: column})
	}
	return a, nil
}

// rest stands in a selection for the columns that it doesn't list, unless one is called so.
const rest = "*"

// unlisted returns the columns that the item rest stands for, beside those that are listed as some fields.
func (in *Input) unlisted(item flow.Pair, listed []int, fields record.Schema) (columns []int, _ error) {
	for column, field := range in.Schema {
		if slices.Contains(listed, column) {
			continue
		}
		if slices.ContainsFunc(fields, func(f record.Field) bool { return f.Name == field.Name }) {
			return nil, twoFields(flow.Text{Value: field.Name, At: item.Key.At})
		}
		columns = append(columns, column)
	}
	switch item.Value.Value {
	case rest:
	case "sorted":
		slices.SortStableFunc(columns, func(a, b int) int { return text.Compare(in.Schema[a].Name, in.Schema[b].Name) })
	default:
		return nil, diag.Errorf(item.Value.At, "the other fields can't be renamed").Hint(`write "*" for them in their order, or {"*": sorted}`)
	}
	return columns, nil
}

// Only keeps the columns that some names mean, once each and in their own order.
func Only(names flow.List, in Input) (*Arrangement, error) {
	return in.keep(names, true)
}

// keep keeps either the columns that some names mean, or the others.
func (in *Input) keep(names flow.List, named bool) (*Arrangement, error) {
	listed := map[int]bool{}
	for _, name := range names {
		column, err := in.Column(name)
		if err != nil {
			return nil, err
		}
		listed[column] = true
	}
	a := &Arrangement{}
	for column, field := range in.Schema {
		if listed[column] == named {
			a.schema, a.origins = append(a.schema, field), append(a.origins, origin{column: column})
		}
	}
	return a, nil
}

// Drop leaves some columns out.
func Drop(d *flow.Drop, in Input) (*Arrangement, error) {
	a, err := in.keep(d.Fields, false)
	if err == nil && a.schema == nil && !in.Unbound {
		return nil, diag.Errorf(d.Fields[0].At, "this would leave the rows with no field")
	}
	return a, err
}

// Rename gives columns new names, all at once.
func Rename(r *flow.Rename, in Input) (*Arrangement, error) {
	columns, fields, err := in.Aliased(r.Names)
	if err != nil {
		return nil, err
	}
	a := Unchanged(in.Schema)
	for i, column := range columns {
		if slices.Contains(columns[:i], column) {
			return nil, diag.Errorf(r.Names[i].Key.At, "the field %s is renamed twice", diag.Quote(in.Schema[column].Name))
		}
		a.schema[column] = fields[i]
	}
	count := map[string]int{}
	for _, field := range a.schema {
		count[field.Name]++
	}
	for i, field := range fields {
		if count[field.Name] > 1 {
			return nil, twoFields(r.Names[i].Value).Hint("drop the other one first, or use copy to replace its values")
		}
	}
	return a, nil
}

// Copy gives a column the values of another.
func Copy(c *flow.Copy, in Input) (*Arrangement, error) {
	column, err := in.Column(c.Field)
	if err != nil {
		return nil, err
	}
	a := Unchanged(in.Schema)
	_, err = a.set(c.To, in.Schema[column], origin{column: column})
	return a, err
}

// Constants gives columns the same values in every row.
func Constants(constants *flow.Constants, in Input) (*Arrangement, error) {
	a := Unchanged(in.Schema)
	var set []int
	for _, c := range *constants {
		field, v, err := constantOf(c.Field.Value, c.Constant)
		if err != nil {
			return nil, err
		}
		column, err := a.set(c.Field, field, origin{-1, v})
		if err != nil {
			return nil, err
		}
		if slices.Contains(set, column) {
			return nil, setTwice(c.Field)
		}
		set = append(set, column)
	}
	return a, nil
}

// Status sets Status as Spectrum's stages do: to F for a failure, and to null for a success. A failure also sets its
// code and description, and a success clears any that the row has.
func Status(s *flow.Status, in Input) (*Arrangement, error) {
	failed, mark := s.Result.Value == "fail", ""
	if failed {
		mark = "F"
	}
	a := Unchanged(in.Schema)
	for i, pair := range [][2]string{{"Status", mark}, {"Status.Code", s.Code.Value}, {"Status.Description", s.Description.Value}} {
		name, v := flow.Text{Value: pair[0], At: s.Result.At}, value.Nil
		if pair[1] != "" {
			v = value.OfString(pair[1])
		}
		if column, _ := in.Schema.Find(name.Value); i > 0 && column < 0 && !failed {
			continue
		}
		if _, err := a.set(name, record.Field{Type: record.String}, origin{-1, v}); err != nil {
			return nil, err
		}
	}
	return a, nil
}
