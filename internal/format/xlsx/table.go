package xlsx

// This file settles where a sheet's table is, and what its columns are.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// sampleRows is how many rows show how a column's text spells numbers and dates.
const sampleRows = 1000

// findings is what is known of one of the sheet's columns.
type findings struct {
	name   string
	kinds  kinds
	cells  int
	survey *record.Survey
}

// surveyor looks over a sheet's rows.
type surveyor struct {
	*Sheet
	lookup lookup
	arena  value.Arena
	// found is by the sheet's column, from 1.
	found []findings
	// first and last are the table's rows, the header included, and count is how many below that aren't blank.
	first, last, count int
	// types has what each field's cells are.
	types []record.Type
}

func (s *Sheet) survey() error {
	v := &surveyor{Sheet: s, lookup: s.book.strings.newLookup()}
	for _, step := range []func() error{v.takeHeader, v.findEnd, v.findKinds, v.settleColumns, v.declare} {
		if err := step(); err != nil {
			return err
		}
	}
	area := s.book.area
	for _, m := range s.merges {
		if m.Last.Row >= v.first && m.First.Row <= v.last && m.Last.Column >= area.First.Column && m.First.Column <= area.Last.Column {
			s.notices = append(s.notices, fmt.Sprintf("%s: merged cells such as %s:%s have their value only in the first, and the rest are null", s.origin, m.First, m.Last))
			break
		}
	}
	return nil
}

func (v *surveyor) column(number int) *findings {
	if number >= len(v.found) {
		v.found = append(v.found, make([]findings, number+1-len(v.found))...)
	}
	return &v.found[number]
}

// textOf returns a cell as a text file would have it, in memory of its own.
func (v *surveyor) textOf(c *cell) (_ string, err error) {
	if v.arena.Reset(); c.kind == shared {
		c.text, err = v.lookup.text(c.n, &v.arena)
	}
	text, _ := value.AppendText(nil, c.value())
	return string(text), err
}

func (v *surveyor) takeHeader() error {
	options := &v.book.options
	var opening []outline
	err := v.rows.each(func(r row, at int64) bool {
		if o := outlineOf(r, at); o.filled > 0 || options.NoHeader {
			opening = append(opening, o)
		}
		return len(opening) < 2*mostTitleRows
	})
	if err != nil || len(opening) == 0 {
		return err
	}
	if v.first, v.previous = opening[0].number, opening[0].number-1; options.NoHeader {
		return nil
	}
	header := opening[0]
	if options.Skip == nil && options.Range.First.Row == 0 {
		header = opening[findHeader(opening)]
	}
	if header.number != opening[0].number {
		title, err := v.readTexts(opening[0])
		if err != nil {
			return err
		}
		v.notices = append(v.notices, fmt.Sprintf("%s: skipped the rows above the header on row %d, starting %s (--skip 0 keeps every row)",
			v.origin, header.number, diag.Quote(title[opening[0].first.column])))
	}
	v.rows.at, v.first, v.last, v.previous = header.end, header.number, header.number, header.number
	names, err := v.readTexts(header)
	for column, name := range names {
		v.column(column).name = name
	}
	return err
}

// readTexts returns the cells of a title or a header, by column.
func (v *surveyor) readTexts(o outline) (texts map[int]string, err error) {
	r := make(row, o.end-o.at)
	if err := v.rows.store.fill(r, o.at); err != nil {
		return nil, err
	}
	texts = map[int]string{}
	var c cell
	for cells := r.cells(); len(cells) > 0 && err == nil; {
		cells = c.take(cells)
		texts[c.column], err = v.textOf(&c)
	}
	return texts, err
}

// findEnd leaves out what follows a blank row, and a footer, if the options say so.
func (v *surveyor) findEnd() error {
	options := &v.book.options
	if options.Footer == 0 && !options.StopAtBlank {
		return nil
	}
	// latest holds the places of the last rows that aren't blank.
	var latest []int64
	previous := v.previous
	err := v.rows.each(func(r row, at int64) bool {
		if options.StopAtBlank && (r.number() > previous+1 || len(r) == rowHeader && options.KeepBlank) {
			v.rows.end = at
			return false
		}
		if previous = r.number(); len(r) > rowHeader {
			latest = append(latest[max(len(latest)-options.Footer, 0):], at)
		}
		return true
	})
	if options.Footer > 0 && len(latest) > 0 {
		v.rows.end = latest[max(len(latest)-options.Footer, 0)]
	}
	return err
}

func (v *surveyor) findKinds() (failure error) {
	var c cell
	err := v.rows.each(func(r row, _ int64) bool {
		v.count, v.last = v.count+1, r.number()
		for cells := r.cells(); len(cells) > 0; {
			cells = c.take(cells)
			column := v.column(c.column)
			if column.kinds, column.cells = column.kinds|1<<c.kind, column.cells+1; v.count <= sampleRows && failure == nil {
				failure = v.sample(column, &c)
			}
		}
		return v.book.ctx.Err() == nil
	})
	return cmp.Or(err, failure, v.book.ctx.Err())
}

func (v *surveyor) sample(column *findings, c *cell) error {
	if column.survey == nil {
		survey := record.NewSurvey(v.book.options.Style)
		column.survey = &survey
	}
	if c.kind == fraction || c.kind == wide || c.kind == double {
		c = &cell{kind: whole, n: 1} // its point says nothing of the marks in the column's text
	}
	text, err := v.textOf(c)
	column.survey.Add(text)
	return err
}

// typeOf returns the type of a column whose cells are of those kinds.
func typeOf(found kinds) record.Type {
	const texts, numbers = 1<<inline | 1<<shared, 1<<whole | 1<<unsure | 1<<fraction | 1<<wide
	only := func(allowed kinds) bool { return found&^(allowed|1<<blank|1<<uncached) == 0 }
	switch {
	case only(0) && found&(1<<blank) == 0:
		return record.Undeclared
	case only(texts):
		return record.String
	case only(texts | 1<<spelled):
		return record.Undeclared
	case only(1<<whole | 1<<unsure):
		return record.Integer
	case only(numbers):
		return record.Exact
	case only(1 << double):
		return record.Number
	case only(1 << boolean):
		return record.Boolean
	case only(1 << day):
		return record.Date
	case only(1 << clock):
		return record.Time
	case only(1<<day | 1<<timestamp), only(1 << moment):
		return record.Timestamp
	}
	return record.Any
}

// settleColumns makes the schema. With a header, a column that has neither a name nor a value is left out.
func (v *surveyor) settleColumns() error {
	options, first := &v.book.options, v.book.area.First.Column
	last := len(v.found) - 1
	if len(options.Columns) > 0 {
		last = first + len(options.Columns) - 1
	} else if options.NoHeader && options.Range.Last.Column > 0 {
		last = options.Range.Last.Column
	}
	v.column(max(last, 0))
	v.places = slices.Repeat([]int32{-1}, len(v.found))
	wary := slices.ContainsFunc(v.found, func(f findings) bool { return f.survey != nil && f.survey.HasDecimalCommas() })
	for number := first; number <= last; number++ {
		column := &v.found[number]
		switch {
		case len(options.Columns) > 0:
			column.name = options.Columns[number-first]
		case options.NoHeader:
			column.name = "column" + strconv.Itoa(number-first+1)
		case strings.TrimSpace(column.name) == "" && column.kinds&^(1<<blank) == 0:
			continue
		}
		field := record.Field{Name: column.name, Sample: record.Sample{Style: options.Style}}
		if column.survey != nil {
			field.Sample = column.survey.Sample(wary)
		}
		t := typeOf(column.kinds)
		// An empty cell is how a sheet holds empty text, so it must read as one of a text file does.
		gaps := column.cells < v.count && column.kinds&(1<<blank) == 0
		if t == record.String && (gaps || spellsValues(field.Sample)) {
			if t, field.Sample.Style.StoredAsText = record.Undeclared, true; field.Sample.Mixed() {
				field.Sample.Number = ""
			}
		}
		v.places[number], v.schema, v.types = int32(len(v.schema)), append(v.schema, field), append(v.types, t)
	}
	return nil
}

// spellsValues reports whether a column of text starts with numbers or dates, which Excel's own formulas would take for such.
func spellsValues(sample record.Sample) bool {
	_, isISO := record.Timestamp.Parse(sample.Text)
	return sample.Numeric() || sample.Style.Dates || sample.Textual() && isISO
}

// declare gives each field the type that the options say, or else that of its cells.
func (v *surveyor) declare() error {
	options := &v.book.options
	if len(v.schema) == 0 {
		return nil
	}
	if err := cmp.Or(v.schema.Declare(options.Types), v.schema.Spell(options.Patterns)); err != nil {
		return fmt.Errorf("can't give a type to a column of %s: %w", v.origin, err)
	}
	for i := range v.schema {
		field := &v.schema[i]
		declared := field.Type != record.Undeclared
		if v.declared = append(v.declared, declared); !declared {
			field.Type = v.types[i]
		}
		switch {
		case field.Type == record.Undeclared || field.Type == record.Any:
		case declared || field.Type == record.String:
			field.Sample = record.Sample{Style: field.Sample.Style}
		default:
			field.Sample = record.Sample{}
		}
		if field.Type == record.Time && !declared {
			field.Settle(record.Shape{Type: record.Time})
		}
	}
	return nil
}
