package record_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestAColumnIsTextWhereANumberWouldLoseSomething(t *testing.T) {
	for want, columns := range map[record.Type][]string{
		record.Integer:   {"1|-2||0", "999999999999999"},
		record.Decimal:   {"1|2.50", "-0.5", "0.000123456789012345"},
		record.Boolean:   {"true||false"},
		record.Date:      {"2024-02-29||1999-12-31"},
		record.Time:      {"16:15:00|00:00:00.5"},
		record.Timestamp: {"2024-02-29|2024-02-29T16:15:00", "2024-02-29 16:15:00", "2024-02-29T16:15:00Z"},
		record.String: {
			"2023-02-29", "03/04/2024", "12:30", "2024-02-29T16:15:00+02:00", "2024-02-29T16:15:00Z|2024-02-29T16:15:00", "2024-02-29|1",
			"", "1|007", "1|x", "1234567890123456", "1.234567890123456", "+1", " 1", "1e5", "1.", ".5", "-", "-0", "1.2.3",
			"true|1", "TRUE",
		},
	} {
		for _, column := range columns {
			var fit record.Fit
			for cell := range strings.SplitSeq(column, "|") {
				fit.Add(value.OfCell(cell, 0), &record.Field{}, 0)
			}
			if got := fit.Shape(record.Undeclared).Type; got != want {
				t.Errorf("%q is %s, not %s", column, got, want)
			}
		}
	}
}

// settle returns an undeclared field of the cells as a typed target is given it.
func settle(style record.Style, cells []string) record.Field {
	survey := record.NewSurvey(style)
	for _, cell := range cells {
		survey.Add(cell)
	}
	field := record.Field{Name: "x", Sample: survey.Sample(false)}
	var fit record.Fit
	for _, cell := range cells {
		fit.Add(value.OfCell(cell, 0), &field, 0)
	}
	field.Settle(fit.Shape(record.Undeclared))
	return field
}

func TestOtherSpellingsAreTypedOnlyWhereTheyHaveOneReading(t *testing.T) {
	pattern := func(text string) *record.Pattern {
		p, err := record.NewPattern(text, record.Region{Locale: locale.Default})
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	patterned := record.Style{}.With(&record.Patterns{Date: pattern("ddMMyyyy"), Number: pattern("$#,##0.00")})
	for _, c := range []struct {
		column, want string
		style        record.Style
	}{
		{column: "31/12/2024|03/04/2024", want: "date 2024-12-31|2024-04-03"},
		{column: "12/31/2024||03/04/2024 4:15 PM", want: "timestamp 2024-12-31T00:00:00||2024-03-04T16:15:00"},
		{column: "5 March 2024|6-Mar-2024|2024-03-07", want: "date 2024-03-05|2024-03-06|2024-03-07"},
		{column: "03/04/2024|05/06/2024", want: "string 03/04/2024|05/06/2024"},
		{column: "31/12/2024|12/31/2024|03/04/2024", want: "string 31/12/2024|12/31/2024|03/04/2024"},
		{column: "31/12/2024|30/12/2024|soon", want: "string 31/12/2024|30/12/2024|soon"},
		{column: "31/12/24|1.2.10", want: "string 31/12/24|1.2.10"},
		{column: "03/04/2024", want: "date 2024-03-04", style: record.Style{Order: spelling.MonthFirst, OrderGiven: true}},
		{column: "1,5|2", want: "string 1,5|2"},
		{column: "1.234,5|2", want: "decimal 1234.5|2", style: record.Style{Marks: spelling.Comma, MarksGiven: true}},
		{column: "03042024", want: "date 2024-04-03", style: patterned},
		{column: "$1,234.50|3", want: "decimal 1234.50|3", style: patterned},
		{column: "007|3", want: "string 007|3", style: patterned},
	} {
		cells := strings.Split(c.column, "|")
		field := settle(c.style, cells)
		for i, cell := range cells {
			v, err := field.Conform(value.OfCell(cell, 0), field.Shape, &value.Arena{})
			if err != nil {
				t.Fatalf("%q: %v", c.column, err)
			}
			text, _ := value.AppendText(nil, v)
			cells[i] = string(text)
		}
		if got := field.Type.String() + " " + strings.Join(cells, "|"); got != c.want {
			t.Errorf("%q gives %q, not %q", c.column, got, c.want)
		}
	}
}

var anyCell = rapid.OneOf(
	rapid.StringMatching(`-?[0-9]{1,17}(\.[0-9]{1,6})?`), rapid.StringMatching(`[-+ ]?[0-9.,e]{0,5}`), rapid.SampledFrom([]string{"", "true", "false"}),
	rapid.StringMatching(`(19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]([T ][0-2][0-9]:[0-5][0-9](:[0-6][0-9](\.[0-9]{1,10})?)?(Z|\+0[01]:00)?)?`),
	rapid.StringMatching(`[0-3]?[0-9]/[01]?[0-9]/2024( [0-9]:15)?`), rapid.StringMatching(`[0-2][0-9]:[0-5][0-9]:[0-6][0-9]`),
)

func TestEveryCellFitsTheShapeAndNumbersKeepTheirSpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(anyCell, 1, 3).Draw(t, "cells")
		field := settle(record.Style{}, cells)
		for _, cell := range cells {
			v, err := field.Conform(value.OfCell(cell, 0), field.Shape, &value.Arena{})
			if err != nil {
				t.Fatal(err)
			}
			if text, _ := value.AppendText(nil, v); !v.Kind().IsTemporal() && string(text) != cell {
				t.Fatalf("%q became %q", cell, text)
			}
			if shape := field.Shape; v.Kind() == value.Decimal {
				if d := v.Decimal(); int(d.Scale()) > shape.Scale || d.Precision()-int(d.Scale()) > shape.Digits-shape.Scale {
					t.Fatalf("%q is outside %+v", cell, shape)
				}
			}
		}
	})
}

func TestTheCellsOfATextFitAsTheyWouldOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var whole, each record.Quantities
		b := &record.Batch{Columns: []record.Column{{}}}
		b.Text.Bounds = []uint32{0}
		for _, cell := range rapid.SliceOfN(anyCell, 1, 3).Draw(t, "cells") {
			if each.Fit.Add(value.OfCell(cell, 0), &record.Field{}, 0); rapid.Bool().Draw(t, "quoted") {
				cell = `"` + cell + `"`
			}
			b.Text.Data += cell + "\n"
			b.Text.Rows, b.Text.Bounds = append(b.Text.Rows, uint32(b.Len)), append(b.Text.Bounds, uint32(len(b.Text.Data)))
			b.Len, b.Lines = b.Len+1, append(b.Lines, 0)
		}
		b.Text.Data += rapid.SampledFrom([]string{"", "12345678", "1.2.3.4."}).Draw(t, "rest")
		whole.AddColumn(b, 0, &record.Field{}, false)
		if got, want := whole.Shape(record.Undeclared), each.Shape(record.Undeclared); !got.Equal(&want) {
			t.Fatalf("got %+v, and not %+v", got, want)
		}
	})
}

func TestTheShapeIsTheSameHoweverWorkersShareTheRows(t *testing.T) {
	scalar := rapid.OneOf(
		rapid.Map(anyCell, func(cell string) value.Value { return value.OfCell(cell, 0) }),
		rapid.Map(rapid.Int64(), value.OfLong), rapid.Map(rapid.Float64(), value.OfDouble), rapid.Just(value.Nil),
	)
	member := rapid.Custom(func(t *rapid.T) value.Member {
		return value.Member{Name: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name"), Value: scalar.Draw(t, "member")}
	})
	records := rapid.Map(rapid.SliceOfNDistinct(member, 0, 3, func(m value.Member) string { return m.Name }), value.OfRecord)
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]*rapid.Generator[value.Value]{scalar, records, rapid.Map(rapid.SliceOfN(records, 0, 2), value.OfList)}).Draw(t, "kind")
		var whole, joined record.Fit
		var shares [3]record.Fit
		for line, v := range rapid.SliceOfN(kind, 0, 6).Draw(t, "values") {
			whole.Add(v, &record.Field{}, int64(line))
			shares[rapid.IntRange(0, 2).Draw(t, "worker")].Add(v, &record.Field{}, int64(line))
		}
		for i := range shares {
			joined.Join(&shares[i])
		}
		if a, b := whole.Shape(record.Any), joined.Shape(record.Any); !a.Equal(&b) {
			t.Fatalf("%+v and %+v differ", a, b)
		}
	})
}
