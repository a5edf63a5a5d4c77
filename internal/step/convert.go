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
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() {
	define((*Env).newConvert)
	define(func(e *Env, ctx context.Context, _ *flow.Pass, in Input) (Transform, error) {
		return e.newConvert(ctx, &flow.Convert{}, in)
	})
}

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
		converter, err := convert.New(rule, convert.World{Locale: e.Host.Locale, Zone: e.Host.Zone, Now: e.Host.Now()})
		if err != nil {
			return nil, diag.At(entry.Field.At, err)
		}
		columns, err := columnsToConvert(entry.Field.Value, in, listed)
		if err != nil {
			return nil, diag.At(entry.Field.At, err)
		}
		for _, column := range columns {
			listed[column], s.repeats = true, s.repeats || entry.Repeat.Value
			if held := in.Schema[column].Type; rule.To != convert.Unknown {
				s.schema[column] = record.Field{Name: in.Schema[column].Name, Type: rule.To.Column()}
			} else if held != record.String && held != record.Any && !entry.Repeat.Value {
				continue
			}
			c := convertedColumn{Converter: converter, column: column, repeat: entry.Repeat.Value}
			if from := &in.Schema[column]; from.Type > record.String && from.Type <= record.Bytes {
				c.declared = from
			}
			s.columns = append(s.columns, c)
		}
	}
	return s, nil
}

func columnsToConvert(name string, in Input, listed []bool) (columns []int, err error) {
	if name == flow.OtherFields {
		for column := range listed {
			if !listed[column] {
				columns = append(columns, column)
			}
		}
		return columns, nil
	}
	switch column, err := in.Schema.Find(name); {
	case err != nil || column < 0 && in.Unbound:
		return nil, err
	case column < 0:
		return nil, in.Schema.Unknown(name)
	case listed[column]:
		return nil, fmt.Errorf("the field %s is converted twice", diag.Quote(name))
	default:
		return []int{column}, nil
	}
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
	return &convertWorker{convertStep: s, results: make([][]value.Value, len(s.columns)), last: make([]value.Value, len(s.columns))}, nil
}

type convertWorker struct {
	*convertStep
	results [][]value.Value
	last    []value.Value
	kept    []int32
}

func (w *convertWorker) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	if len(w.columns) == 0 {
		return nil
	}
	for i := range w.results {
		w.results[i] = b.NewValues(b.Len)
	}
	w.kept = w.kept[:0]
	for row := range b.Len {
		if err := w.convert(b, row); err == nil {
			w.kept = append(w.kept, int32(row))
		} else if b.Reject(row, err); !keepGoing {
			break
		}
	}
	for i, c := range w.columns {
		b.Columns[c.column] = record.Column{Values: w.results[i]}
		if c.repeat {
			w.last[i] = w.last[i].Clone()
		}
	}
	if len(w.kept) < b.Len {
		b.Select(w.kept)
	}
	return nil
}

func (w *convertWorker) convert(b *record.Batch, row int) (err error) {
	for i := range w.columns {
		c := &w.columns[i]
		v := b.Value(row, c.column)
		if c.declared != nil && v.Kind() == value.Cell {
			if v, err = c.declared.Typed(v.Str()); err != nil {
				return err
			}
		}
		if v, err = c.Convert(v, &b.Arena); err != nil {
			return fmt.Errorf("field %s %w", diag.Quote(w.schema[c.column].Name), err)
		}
		if c.repeat {
			if v.IsNull() {
				v = w.last[i]
			}
			w.last[i] = v
		}
		w.results[i][row] = v
	}
	return nil
}
