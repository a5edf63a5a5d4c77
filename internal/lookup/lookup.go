// Package lookup is the step that adds fields from the rows of another step by key.
package lookup

import (
	"cmp"
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/transform"
	"github.com/rowsmith/rowsmith/internal/value"
)

const usualLimitMB = 4096

// Step is a lookup. It must be given all the table's rows before it runs.
type Step struct {
	table  table
	key    key
	schema record.Schema
	// places holds where each of the table's columns goes, and defaults what a row that is kept with no match gets.
	places   []int
	defaults []value.Value
	missing  string
}

// New returns the step that looks the rows of in up in those of other.
func New(spec *flow.Lookup, in, other transform.Input) (*Step, error) {
	s := &Step{missing: cmp.Or(spec.Missing.Value, "error")}
	s.table.name, s.table.duplicates, s.table.limit = spec.From.Value, spec.Duplicates.Value, usualLimitMB<<20
	if spec.Defaults != nil {
		s.missing = "keep"
	}
	if spec.LimitMB.Set {
		if spec.LimitMB.Value > keyed.MostBytes>>20 {
			return nil, diag.Errorf(spec.From.At, "limit_mb is at most %d", keyed.MostBytes>>20).Hint("for a larger table, join in an sql step")
		}
		s.table.limit = int(spec.LimitMB.Value << 20)
	}
	if err := s.matchKeys(spec, &in, &other); err != nil {
		return nil, err
	}
	added, err := s.chooseFields(spec, &other)
	if err != nil {
		return nil, err
	}
	return s, s.place(spec, in, added)
}

var comparisons = map[string]transform.Family{"text": transform.Texts, "number": transform.Numbers, "date": transform.Dates}

func (s *Step) matchKeys(spec *flow.Lookup, in, other *transform.Input) error {
	s.key.matchNulls, s.table.key.matchNulls, s.table.clocks = spec.MatchNulls.Value, spec.MatchNulls.Value, make([]clocks, len(spec.Key))
	forced := comparisons[spec.Compare.Value]
	for _, pair := range spec.Key {
		own, err := partOf(in, pair.Key)
		if err != nil {
			return err
		}
		their, err := partOf(other, pair.Value)
		if err != nil {
			return inTable(spec, err)
		}
		as := cmp.Or(forced, own.as, their.as)
		for _, p := range []*part{&own, &their} {
			if p.as != transform.Open && p.as != as && (forced == transform.Open || p.as != transform.Texts && forced != transform.Texts) {
				return diag.Errorf(pair.Key.At, "the key %s is of type %s here and of type %s in %s, which can't be compared%s", diag.Quote(own.field.Name),
					own.field.Type, their.field.Type, diag.Quote(spec.From.Value), asForced(spec)).Hint(compareHint)
			}
			p.as, p.forced = as, forced != transform.Open
		}
		s.key.parts, s.table.key.parts = append(s.key.parts, own), append(s.table.key.parts, their)
	}
	return nil
}

func asForced(spec *flow.Lookup) string {
	if spec.Compare.Value == "" {
		return ""
	}
	return " as " + spec.Compare.Value + "s"
}

func inTable(spec *flow.Lookup, err error) error {
	return diag.WithHint(err, "this name is looked for in the rows of %s", diag.Quote(spec.From.Value))
}

func partOf(in *transform.Input, name flow.Text) (part, error) {
	column, err := in.Column(name)
	if err != nil {
		return part{}, err
	}
	p := part{column: column, field: in.Schema[column], as: transform.FamilyOf(in.Schema[column].Type)}
	if p.as == transform.Nested {
		return p, diag.Errorf(name.At, "field %s is a %s, which can't be a key", diag.Quote(p.field.Name), p.field.Type)
	}
	return p, nil
}

// chooseFields returns the table's columns that are added, under their new names, with their defaults settled.
func (s *Step) chooseFields(spec *flow.Lookup, other *transform.Input) (added record.Schema, err error) {
	if s.table.columns, added, err = other.Aliased(spec.Fields); err != nil {
		return nil, inTable(spec, err)
	}
	for column, field := range other.Schema {
		if spec.Fields == nil && !slices.ContainsFunc(s.table.key.parts, func(p part) bool { return p.column == column }) {
			s.table.columns, added = append(s.table.columns, column), append(added, field)
		}
	}
	in := transform.Input{Schema: added, Unbound: other.Unbound && spec.Fields == nil}
	given := map[int]*flow.Literal{}
	for i, d := range spec.Defaults {
		column, err := in.Column(d.Field)
		if err != nil {
			return nil, diag.WithHint(err, "defaults are for the fields that the lookup adds, by their new names")
		}
		if d.Type.Value != "" {
			return nil, diag.Errorf(d.Type.At, "a default has the type of its field")
		}
		given[column] = &spec.Defaults[i].Value
	}
	added, s.defaults = in.Schema, make([]value.Value, len(in.Schema))
	for i := range added {
		if s.defaults[i], err = transform.LiteralIn(&added[i], cmp.Or(given[i], &flow.Literal{})); err != nil {
			return nil, err
		}
		if s.defaults[i].Kind() == value.Cell && transform.FamilyOf(added[i].Type) == transform.Open {
			added[i].Sample.Add(s.defaults[i].Str())
		}
		if given[i] != nil {
			added[i].Shape = nil // the default may be wider than the table's own values
		}
	}
	return added, nil
}

// place puts the added columns after the row's own, or in the place of those that they replace.
func (s *Step) place(spec *flow.Lookup, in transform.Input, added record.Schema) error {
	s.schema = slices.Clone(in.Schema)
	for i, field := range added {
		name := flow.Text{Value: field.Name, At: spec.From.At}
		if spec.Fields != nil {
			name.At = spec.Fields[i].Value.At
		}
		column, err := in.Schema.Find(field.Name)
		switch {
		case err != nil:
			return diag.At(name.At, err)
		case column < 0:
			column, s.schema = len(s.schema), append(s.schema, field)
		case !spec.Replace.Value || slices.Contains(s.places, column):
			return diag.Errorf(name.At, "the rows already have a field %s", diag.Quote(in.Schema[column].Name)).
				Hint("give the table's another name, as in fields: [{%s: %s_2}], leave it out of fields, or say replace: true", field.Name, field.Name)
		default:
			field.Name = in.Schema[column].Name
			s.schema[column] = field
		}
		s.places = append(s.places, column)
	}
	return nil
}

// TakesDeferred implements engine.Deferring: only the columns of the key are read.
func (s *Step) TakesDeferred() {}

// Take adds rows to the table.
func (s *Step) Take(b *record.Batch) error { return s.table.take(b) }

// Schema implements engine.Step.
func (s *Step) Schema() record.Schema { return s.schema }

// Ordered implements engine.Step.
func (s *Step) Ordered() bool { return false }

// WhyOrdered is empty.
func (s *Step) WhyOrdered() string { return "" }

// NewWorker implements engine.Step.
func (s *Step) NewWorker(context.Context) (engine.Worker, error) {
	return &worker{
		Step: s, values: make([][]value.Value, len(s.places)), seen: make([]clocks, len(s.key.parts)),
		bySpelling: slices.ContainsFunc(s.key.parts, func(p part) bool { return p.as == transform.Open }),
	}, nil
}
