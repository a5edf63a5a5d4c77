package step

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/record"
)

// patternMaker compiles the patterns of one file.
type patternMaker struct {
	region  record.Region
	reading bool
}

// newPatternMaker takes the flow's zone and locale, which have been checked.
func newPatternMaker(f *flow.Flow, file flow.File) (m patternMaker, err error) {
	if m.region.Locale = locale.Default; f.Locale.Value != "" {
		m.region.Locale, _ = locale.Parse(f.Locale.Value)
	}
	if f.Timezone.Value != "" {
		m.region.Zone, _ = date.LoadZone(f.Timezone.Value)
	}
	m.region.Marks, err = marksOf(file.Decimal)
	return m, err
}

func (m patternMaker) compile(text flow.Text) (*record.Pattern, error) {
	p, err := record.NewPattern(text.Value, m.region)
	switch {
	case err != nil:
		return nil, diag.At(text.At, err)
	case m.reading && p.HasShortYear() && m.region.FirstYear == 0:
		return nil, diag.Errorf(text.At, "the year of %s could be in any century", diag.Quote(text.Value)).
			Hint("say where its hundred years start, as with --first-year 1950 (in a flow, the read step's first_year)")
	}
	return p, nil
}

// patterns returns those for the whole file, or nil, and those for single columns.
func (m patternMaker) patterns(file flow.File) (all *record.Patterns, columns []record.ColumnPattern, err error) {
	all = &record.Patterns{}
	for _, option := range []struct {
		text   flow.Text
		spells record.Type
		to     **record.Pattern
	}{
		{file.NumberPattern, record.Decimal, &all.Number}, {file.DatePattern, record.Date, &all.Date},
		{file.TimePattern, record.Time, &all.Time}, {file.TimestampPattern, record.Timestamp, &all.Timestamp},
	} {
		if option.text.Value == "" {
			continue
		}
		if *option.to, err = m.compile(option.text); err != nil {
			return nil, nil, err
		}
		if !(*option.to).Suits(option.spells) {
			return nil, nil, diag.Errorf(option.text.At, "%s is not the pattern of a %s", diag.Quote(option.text.Value), strings.Replace(option.spells.String(), "decimal", "number", 1))
		}
	}
	if *all == (record.Patterns{}) {
		all = nil
	}
	for _, pair := range file.Patterns {
		own, err := m.compile(pair.Value)
		if err != nil {
			return nil, nil, err
		}
		columns = append(columns, record.ColumnPattern{Name: pair.Key.Value, Patterns: &record.Patterns{Own: own}})
	}
	return all, columns, nil
}
