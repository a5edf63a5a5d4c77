package csv

// This file spells values by the patterns that the output is given.

import (
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Unsettled reports whether the options treat a column by its type, and only all its cells can show that.
func (t *Target) Unsettled(field *record.Field, _ bool) bool {
	return field.Type == record.Undeclared && (t.options.Patterns != nil || t.options.Policy == QuoteText)
}

// Settle takes the types of the undeclared columns.
func (t *Target) Settle(schema record.Schema) { t.schema = schema }

// choosePatterns settles those of each column.
func (t *Target) choosePatterns() error {
	t.patterns = slices.Repeat([]*record.Patterns{t.options.Patterns}, len(t.schema))
	for _, p := range t.options.Columns {
		column, err := t.schema.Need(p.Name)
		if err != nil {
			return fmt.Errorf("a pattern has no column: %w", err)
		}
		t.patterns[column] = p.Patterns
	}
	for column, p := range t.patterns {
		if field := &t.schema[column]; p != nil && p.Own == nil && field.Type == record.String && !field.Sample.Style.Dates {
			t.patterns[column] = nil // the file's own are not for text
		}
	}
	return nil
}

// respell puts in scratch the text of a value that has a pattern, and reports whether it has one.
func (e *encoder) respell(v value.Value, field *record.Field, patterns *record.Patterns) (_ bool, err error) {
	if kind := v.Kind(); kind == value.Cell || kind == value.String && patterns.Own != nil {
		if v, err = readForPattern(v.Str(), field, patterns); err != nil || v.IsNull() {
			return false, err
		}
	}
	pattern := patterns.Of(v)
	if pattern == nil {
		return false, nil
	}
	e.scratch, err = pattern.Append(e.scratch[:0], v)
	return true, err
}

// readForPattern returns the value of a cell, or null if the cell is to stay as it is.
func readForPattern(cell string, field *record.Field, patterns *record.Patterns) (value.Value, error) {
	as := field.Type
	switch own := patterns.Own; {
	case own != nil && own.Suits(as):
	case own != nil && own.Type == record.Date:
		as = record.Timestamp
	case own != nil:
		as = own.Type
	case as == record.String && field.Shape != nil && field.Sample.Style.Dates && patterns.Date != nil:
		// Dates that could be read in two ways are settled as text, and mustn't pass for ones in the pattern.
		_, _, err := field.Parse(record.Date, cell)
		return value.Nil, err
	case patterns.For(as) == nil:
		return value.Nil, nil
	}
	v, fits, err := field.Parse(as, cell)
	if err == nil && !fits && as == record.Time {
		v, fits, err = field.Parse(record.Timestamp, cell)
	}
	if err == nil && !fits {
		err = patterns.For(as).Misfit(cell)
	}
	return v, err
}
