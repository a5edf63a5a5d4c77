package record_test

import (
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/record"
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
