// Package transform has the ready-made transforms. Those that compute values are lowered to the typed tree, and so run
// as scripts do; those that only move columns are an [Arrangement], and touch no value.
package transform

import (
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Input is the columns that enter a step.
type Input struct {
	Schema record.Schema
	// Unbound says that there is no data to look at, so that any name is taken for a column of unknown type.
	Unbound bool
}

// Column returns the place of the column that a name means.
func (in *Input) Column(name flow.Text) (int, error) {
	column, err := in.Schema.Find(name.Value)
	switch {
	case err != nil:
		return 0, diag.At(name.At, err)
	case column >= 0:
		return column, nil
	case !in.Unbound:
		return 0, diag.At(name.At, in.Schema.Unknown(name.Value))
	}
	in.Schema = append(slices.Clip(in.Schema), record.Field{Name: name.Value, Type: record.Any})
	return len(in.Schema) - 1, nil
}

// Place puts a field in a schema, which it changes: in the place of the one that name means, or else last.
func Place(schema *record.Schema, name flow.Text, field record.Field) (int, error) {
	column, err := schema.Find(name.Value)
	if err != nil {
		return 0, diag.At(name.At, err)
	}
	if column < 0 {
		column, *schema = len(*schema), append(*schema, record.Field{Name: name.Value})
	}
	field.Name, field.Usage.Name = (*schema)[column].Name, (*schema)[column].Usage.Name
	(*schema)[column] = field
	return column, nil
}

func setTwice(name flow.Text) error {
	return diag.Errorf(name.At, "this step sets the field %s twice", diag.Quote(name.Value))
}

// builder makes a program that sets some fields, each from the row as it came.
type builder struct {
	Input
	program tree.Program
	results []result
}

type result struct {
	name  flow.Text
	field record.Field
	x     tree.Expr
}

func newBuilder(in Input) *builder {
	return &builder{Input: in, program: tree.Program{Lib: rt.NewLibrary(nil), Sites: []diag.Span{{}}, Straight: true}}
}

// allCells reports whether a column holds nothing but the cells of a text file.
func allCells(field *record.Field) bool { return field.Spelled || field.Type == record.Undeclared }

// read returns a column's value, in which a cell stays a cell.
func (b *builder) read(column int, at diag.Span) tree.Expr {
	if allCells(&b.Schema[column]) {
		return &tree.Input{Column: column, As: record.Undeclared, T: rt.Cell.Type(), Site: b.program.AddSite(at)}
	}
	return &tree.Input{Column: column, As: record.Any, T: rt.Any, Site: b.program.AddSite(at)}
}

func (b *builder) apply(at diag.Span, m *rt.Impl, args ...tree.Expr) tree.Expr {
	rt.NewFunc("a transform", m)
	return &tree.Apply{Impl: m, Args: args, Site: b.program.AddSite(at)}
}

// change returns what f, which gives a value of a row, makes of a column's.
func (b *builder) change(column int, at diag.Span, f func(*rt.Env, value.Value) value.Value) tree.Expr {
	return b.apply(at, rt.Fn1(f), b.read(column, at))
}

func (b *builder) set(name flow.Text, field record.Field, x tree.Expr) {
	b.results = append(b.results, result{name, field, x})
}

func (b *builder) finish() (*tree.Program, error) {
	p := &b.program
	p.Input, p.Output = b.Schema, slices.Clone(b.Schema)
	p.Start = &tree.Func{Name: "start", Result: rt.Null.Type(), Last: infer.Null()}
	p.Row = &tree.Func{Name: "row", Result: rt.Null.Type(), Last: infer.Null()}
	for _, r := range b.results {
		column, err := Place(&p.Output, r.name, r.field)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(p.Writes, func(w tree.Write) bool { return w.Column == column }) {
			return nil, setTwice(r.name)
		}
		v := &tree.Var{Name: r.name.Value, Type: r.x.Type(), Storage: tree.Global}
		p.Row.Body = append(p.Row.Body, &tree.Do{X: &tree.Set{Var: v, X: r.x}})
		p.Writes = append(p.Writes, tree.Write{Column: column, Value: &tree.Get{Var: v, T: v.Type}, Site: p.AddSite(r.name.At)})
	}
	p.Analyse()
	return p, nil
}

// failure returns what to panic with to fail the row, or with a *record.Fatal the run.
func failure(err error) error {
	if _, fatal := err.(*record.Fatal); fatal { //nolint:errorlint // exec knows it only unwrapped
		return err
	}
	return &rt.Failure{Err: err}
}

func failf(format string, args ...any) error { return failure(fmt.Errorf(format, args...)) }

// Show returns a value of a row as an error shows it.
func Show(v value.Value) string {
	if v.IsNull() {
		return "null"
	}
	text, _ := value.AppendText(nil, v)
	return diag.Quote(string(text))
}

// Declared reads a cell as its field's type, if it has one. An empty cell is null.
func Declared(field *record.Field, v value.Value) (value.Value, error) {
	switch {
	case v.Kind() != value.Cell:
		return v, nil
	case v.Str() == "":
		return value.Nil, nil
	case field.Type == record.Undeclared || field.Type == record.Any:
		return v, nil
	}
	return field.Typed(v.Str())
}

func mustDeclared(field *record.Field, v value.Value) value.Value {
	v, err := Declared(field, v)
	if err != nil {
		panic(failure(err))
	}
	return v
}

// textOf returns a value of a row as a text file spells it.
func textOf(e *rt.Env, v value.Value) string {
	if v.Kind().IsText() || v.IsNull() {
		return v.Str()
	}
	text, err := value.AppendText(e.Buffer(), v)
	if err != nil {
		panic(failure(err))
	}
	return e.String(text)
}
