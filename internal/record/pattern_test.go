package record_test

import (
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestAPatternReadsWhatItWrites(t *testing.T) {
	paris, err := date.LoadZone("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		pattern, cell, want string
		marks               spelling.Marks
	}{
		{pattern: "#,##0.00", cell: "-1,234,567.50", want: "-1234567.50"},
		{pattern: "#,##0.00 'kg'", cell: "1.234,50 kg", want: "1234.50", marks: spelling.Comma},
		{pattern: "0.0%", cell: "12.5%", want: "0.125"},
		{pattern: "0.00E0", cell: "1.25E3", want: "1250"},
		{pattern: "yyyy-dd-MM", cell: "2024-03-04", want: "2024-04-03"},
		{pattern: "d MMM yy", cell: "1 Feb 49", want: "2049-02-01"},
		{pattern: "d MMM yy", cell: "1 Feb 50", want: "1950-02-01"},
		{pattern: "dd/MM/yyyy", cell: "01/01/0001", want: "0001-01-01"},
		{pattern: "h:mm a", cell: "12:05 AM", want: "00:05:00"},
		{pattern: "yyyy/MM/dd HH:mm:ss.SSS", cell: "2024/03/31 02:30:00.250", want: "2024-03-31T02:30:00.250"},
		{pattern: "yyyy-MM-dd'T'HH:mmXXX", cell: "2024-07-01T12:00+02:00", want: "2024-07-01T12:00:00+02:00"},
		{pattern: "#,##0.00", cell: "1,23"},
		{pattern: "0.00", cell: "1E999999999"},
		{pattern: "0.00", cell: "NaN"},
		{pattern: "dd/MM/yyyy", cell: "29/02/1500"},
		{pattern: "HH:mm", cell: "24:01"},
	} {
		p, err := record.NewPattern(c.pattern, record.Region{Locale: locale.Default, Zone: paris, Marks: c.marks, FirstYear: 1950})
		if err != nil {
			t.Fatal(err)
		}
		v, fits := p.Parse(p.Type, c.cell)
		if got, _ := value.AppendText(nil, v); fits != (c.want != "") || fits && string(got) != c.want {
			t.Errorf("%s reads %q as %q, %t, not %q", c.pattern, c.cell, got, fits, c.want)
		} else if back, err := p.Append(nil, v); fits && (err != nil || string(back) != c.cell) {
			t.Errorf("%s writes %q as %q, %v", c.pattern, c.want, back, err)
		}
	}
}

func TestAPatternThatWouldGiveWrongValuesIsRefused(t *testing.T) {
	for pattern, want := range map[string]string{
		"dd/mm/yyyy": "the month is M", "YYYY-MM-dd": "the year of a week", "yyyy-MM-DD": "the day of the year",
		"yyyy-MM-ddTHH": "Illegal pattern character 'T'", "0.0.0": "decimal separators", "'x'": "neither",
	} {
		if _, err := record.NewPattern(pattern, record.Region{Locale: locale.Default}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: wanted %q, but got %v", pattern, want, err)
		}
	}
}
