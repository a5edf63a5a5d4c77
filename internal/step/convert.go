package step

import (
	"context"
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() { define((*Env).newConvert) }

// convertStep converts columns where they stand.
type convertStep struct {
	schema  record.Schema
	columns []convertedColumn
	repeats bool
}

type convertedColumn struct {
	*convert.Converter
	column int
	repeat bool
	// subject starts the messages of its errors.
	subject string
	// declared is the field, if its cells must first be read as the type that it has.
	declared *record.Field
}

func (e *Env) newConvert(_ context.Context, spec *flow.Convert, in Input) (Transform, error) {
	s := &convertStep{schema: slices.Clone(in.Schema)}
	listed := make([]bool, len(in.Schema))
	entries := slices.Clone(*spec)
	if i := slices.IndexFunc(entries, func(c flow.ConvertedField) bool { return c.Field.Value == flow.OtherFields }); i >= 0 {
		entries = append(slices.Delete(entries, i, i+1), (*spec)[i])
	}
	for _, entry := range entries {
		rule, err := ruleOf(entry.ConvertRule)
		if err != nil {
			return nil, err
		}
		converter, err := e.newConverter(rule)
		if err != nil {
			return nil, diag.At(entry.Field.At, err)
		}
		columns, err := columnsToConvert(entry.Field, in, listed)
		if err != nil {
			return nil, err
		}
		for _, column := range columns {
			listed[column], s.repeats = true, s.repeats || entry.Repeat.Value
			if held := in.Schema[column].Type; rule.To != convert.Unknown {
				s.schema[column] = record.Field{Name: in.Schema[column].Name, Type: rule.To.Column()}
			} else if held != record.String && held != record.Any && !entry.Repeat.Value {
				continue
			}
			c := convertedColumn{Converter: converter, column: column, repeat: entry.Repeat.Value, subject: "field " + diag.Quote(in.Schema[column].Name) + " "}
			if from := &in.Schema[column]; from.Type > record.String && from.Type <= record.Bytes {
				c.declared = from
			}
			s.columns = append(s.columns, c)
		}
	}
	return s, nil
}

func (e *Env) newConverter(rule convert.Rule) (*convert.Converter, error) {
	return convert.New(rule, convert.World{Locale: e.Host.Locale, Zone: e.Host.Zone, Now: e.Host.Now()})
}

func columnsToConvert(name flow.Text, in Input, listed []bool) (columns []int, err error) {
	if name.Value == flow.OtherFields {
		for column := range listed {
			if !listed[column] {
				columns = append(columns, column)
			}
		}
		return columns, nil
	}
	if columns, err = keyColumns(flow.List{name}, in); err != nil || columns[0] < 0 {
		return nil, err
	} else if listed[columns[0]] {
		return nil, diag.Errorf(name.At, "the field %s is converted twice", diag.Quote(name.Value))
	}
	return columns, nil
}

func ruleOf(c flow.ConvertRule) (rule convert.Rule, err error) {
	const widest = 1 << 20
	if c.Width.Value > widest {
		return rule, diag.Errorf(c.Type.At, "width is at most %d", widest)
	}
	rule = convert.Rule{
		Mask: c.Mask.Value, Decimal: c.Decimal.Value, Group: c.Group.Value, Currency: c.Currency.Value, Trim: c.Trim.Value,
		NullIf: c.NullIf.Value, IfNull: c.IfNull.Value, BlankIsNull: c.BlankIsNull.Value, Lenient: c.Lenient.Value,
		LenientNumber: c.LenientNumber.Value, Locale: c.Locale.Value, Zone: c.Timezone.Value, Round: c.Round.Value,
		Width: int(c.Width.Value), LongBooleans: c.LongBooleans.Value, NullIfBad: c.NullIfBad.Value, Java: c.JavaText.Value,
		Cells: c.FromCells.Value, Strict: c.StrictTypes.Value,
	}
	if rule.To, err = convert.ParseType(c.Type.Value); err != nil {
		return rule, diag.At(c.Type.At, err)
	}
	if c.Was.Value != "" {
		if rule.Was, err = convert.ParseType(c.Was.Value); err != nil {
			return rule, diag.At(c.Was.At, err)
		}
	}
	return rule, nil
}

func (s *convertStep) Schema() record.Schema { return s.schema }
func (s *convertStep) Ordered() bool         { return s.repeats }

func (s *convertStep) WhyOrdered() string {
	if s.repeats {
		return "it repeats values from earlier rows"
	}
	return ""
}

func (s *convertStep) NewWorker(context.Context) (engine.Worker, error) {
	return &convertWorker{convertStep: s, results: make([]record.Column, len(s.columns)), last: make([]value.Value, len(s.columns))}, nil
}

type convertWorker struct {
	*convertStep
	results []record.Column
	last    []value.Value
	// failures holds the first of each row of the batch. It is empty while there are none.
	failures []error
	kept     []int32
}

// Run goes column by column, so that a converter settles how it works once for many values.
func (w *convertWorker) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	w.failures, w.kept = w.failures[:0], w.kept[:0]
	for i := range w.columns {
		if w.results[i] = w.convert(b, &w.columns[i]); w.columns[i].repeat {
			w.results[i] = record.Column{Values: w.results[i].Values}
			w.last[i] = w.repeat(w.results[i].Values, w.last[i])
		}
	}
	for row, err := range w.failures {
		if err == nil {
			w.kept = append(w.kept, int32(row))
		} else if b.Reject(row, err); !keepGoing {
			break
		}
	}
	for i, c := range w.columns {
		b.Columns[c.column] = w.results[i]
	}
	if len(w.failures) > 0 {
		b.Select(w.kept)
	}
	return nil
}

func (w *convertWorker) convert(b *record.Batch, c *convertedColumn) record.Column {
	declared := func(row int, cell string) value.Value {
		v, err := c.declared.Typed(cell)
		if err != nil {
			w.fail(b, row, err)
		}
		return v
	}
	if c.declared == nil {
		declared = nil
	}
	return c.Column(b, c.column, declared, func(row int, err error) { w.fail(b, row, errors.New(c.subject+err.Error())) })
}

func (w *convertWorker) fail(b *record.Batch, row int, err error) {
	if len(w.failures) == 0 {
		w.failures = append(w.failures, make([]error, b.Len)...)
	}
	if w.failures[row] == nil {
		w.failures[row] = err
	}
}

// repeat gives each null the value before it, and returns the last.
func (w *convertWorker) repeat(values []value.Value, last value.Value) value.Value {
	for row, v := range values {
		switch {
		case len(w.failures) > 0 && w.failures[row] != nil:
		case v.IsNull():
			values[row] = last
		default:
			last = v
		}
	}
	return last.Clone()
}
