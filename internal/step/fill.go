package step

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() { define((*Env).newFill) }

type fillStep struct {
	schema   record.Schema
	fillings []filling
}

type filling struct {
	column int
	always bool
	with   value.Value
	// misfit says why the value isn't of the column's type. As in Kettle, that matters only once a row needs it.
	misfit error
}

var kettleTypes = map[record.Type]convert.Type{
	record.Integer: convert.Integer, record.Number: convert.Number, record.Decimal: convert.BigNumber, record.Exact: convert.BigNumber,
	record.Date: convert.Date, record.Time: convert.Date, record.Timestamp: convert.Date, record.Boolean: convert.Boolean, record.Bytes: convert.Binary,
}

func (e *Env) newFill(_ context.Context, spec *flow.Fill, in Input) (Transform, error) {
	s := &fillStep{schema: slices.Clone(in.Schema)}
	for i := range *spec {
		entry := &(*spec)[i]
		columns, err := columnsToFill(entry, in)
		if err != nil {
			return nil, err
		}
		for _, column := range columns {
			field := &s.schema[column]
			f := filling{column: column, always: entry.Always.Value}
			f.with, f.misfit = e.fillValue(entry, field)
			field.Spelled, field.Shape, s.fillings = false, nil, append(s.fillings, f)
		}
	}
	return s, nil
}

func columnsToFill(entry *flow.Filling, in Input) (columns []int, err error) {
	var wanted convert.Type
	if entry.Type.Value != "" {
		if wanted, err = convert.ParseType(entry.Type.Value); err != nil {
			return nil, diag.At(entry.Type.At, err)
		}
	}
	if entry.Field.Value != "" && !in.Unbound {
		column, err := key.Find(in.Schema, entry.Field)
		return []int{column}, err
	}
	for column, field := range in.Schema {
		if wanted == convert.Unknown || max(kettleTypes[field.Type], convert.String).Column() == wanted.Column() {
			columns = append(columns, column)
		}
	}
	return columns, nil
}

// fillValue may widen the field's type to hold the value.
func (e *Env) fillValue(entry *flow.Filling, field *record.Field) (value.Value, error) {
	rule := convert.Rule{To: kettleTypes[field.Type], Was: convert.String, Mask: entry.Mask.Value}
	switch {
	case entry.Value == nil:
		return value.Nil, nil
	case field.Type == record.Undeclared:
		field.Sample.Add(entry.Value.Value)
		return value.OfCell(entry.Value.Value, 0), nil
	case rule.To == convert.Unknown:
		if field.Type != record.String {
			field.Type = record.Any
		}
		return value.OfString(entry.Value.Value), nil
	case rule.To == convert.Date && entry.DateMask.Value != "":
		rule.Mask = entry.DateMask.Value
	}
	var v value.Value
	var err error
	// A timestamp column may be one of Kettle's Timestamps or of its Dates.
	types := []convert.Type{rule.To}
	if field.Type == record.Timestamp {
		types = []convert.Type{convert.Timestamp, convert.Date}
	}
	for _, rule.To = range types {
		var converter *convert.Converter
		if converter, err = e.newConverter(rule); err == nil {
			v, err = converter.Convert(value.OfString(entry.Value.Value), new(value.Arena))
		}
		if err == nil {
			break
		}
	}
	switch {
	case err != nil:
		return v, fmt.Errorf("the value to fill field %s with %w", diag.Quote(field.Name), err)
	case v.IsNull():
	case field.Type == record.Date:
		v = value.OfDate(v.DateTime().Date())
	case field.Type == record.Time:
		v = value.OfTime(v.DateTime().Time())
	case field.Type == record.Exact:
		v = value.OfExact(v.Decimal())
	}
	return v, nil
}

func (s *fillStep) Schema() record.Schema                            { return s.schema }
func (s *fillStep) Ordered() bool                                    { return false }
func (s *fillStep) WhyOrdered() string                               { return "" }
func (s *fillStep) NewWorker(context.Context) (engine.Worker, error) { return s, nil }

func (f *filling) applies(v value.Value) bool {
	return f.always || v.IsNull() || v.Kind().IsText() && v.Str() == ""
}

func (s *fillStep) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	if slices.ContainsFunc(s.fillings, func(f filling) bool { return f.misfit != nil }) {
		s.rejectMisfits(b, keepGoing)
	}
	for _, f := range s.fillings {
		values := b.NewValues(b.Len)
		for row := range values {
			if values[row] = b.Value(row, f.column); f.applies(values[row]) {
				values[row] = f.with
			}
		}
		b.Columns[f.column] = record.Column{Values: values}
	}
	return nil
}

func (s *fillStep) rejectMisfits(b *record.Batch, keepGoing bool) {
	var kept []int32
	for row := range b.Len {
		i := slices.IndexFunc(s.fillings, func(f filling) bool { return f.misfit != nil && f.applies(b.Value(row, f.column)) })
		if i < 0 {
			kept = append(kept, int32(row))
		} else if b.Reject(row, s.fillings[i].misfit); !keepGoing {
			break
		}
	}
	b.Select(kept)
}
