package xlsx

import (
	"bytes"
	"context"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// numbered returns a table of the values, each beside a number so that no row is blank.
func numbered(values ...value.Value) table {
	t := table{schema: record.Schema{{Name: "n", Type: record.Integer}, {Name: "v", Type: record.Any}}}
	for i, v := range values {
		t.rows = append(t.rows, []value.Value{value.OfLong(int64(i)), v})
	}
	return t
}

func anyValue(t *rapid.T) value.Value {
	day := date.Date(rapid.Int64Range(firstDay-100, lastDay+100).Draw(t, "day"))
	unit := rapid.SampledFrom([]date.Time{1, date.Millisecond, date.Second}).Draw(t, "unit")
	clock := date.Time(rapid.Int64Range(0, int64(date.Day/unit)-1).Draw(t, "clock")) * unit
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"_x000D_", "_x0041", "_", "\r\n", "\x01", "=", " ", "]]>", "\uFFFF"}))
	return rapid.SampledFrom([]value.Value{
		value.OfString(strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "text"), "")),
		value.OfLong(rapid.Int64().Draw(t, "whole")),
		value.OfDecimal(decimal.New(rapid.Int64().Draw(t, "digits"), rapid.Int32Range(0, 14).Draw(t, "scale"))),
		value.OfBool(rapid.Bool().Draw(t, "truth")),
		value.OfDate(day), value.OfTime(clock), value.OfDateTime(day.At(clock)),
		value.OfMoment(day.At(clock).AtOffset(300 * rapid.Int32Range(-216, 216).Draw(t, "offset"))),
		value.Nil,
	}).Draw(t, "value")
}

func TestEveryValueComesBackAsItWasWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The first two keep the column one of mixed types, where no value is changed to fit the others.
		written := numbered(append([]value.Value{value.OfString("x"), value.OfBool(true)}, rapid.SliceOfN(rapid.Custom(anyValue), 1, 40).Draw(t, "values")...)...)
		workbook, faults, err := writeTable(written, WriteOptions{})
		if err != nil || faults != nil {
			t.Fatal(faults, err)
		}
		got, err := readTable(workbook, ReadOptions{})
		if err != nil || got.String() != written.String() {
			t.Fatalf("%q came back as %q, %v", written, got, err)
		}
	})
}

func TestWhatExcelsNumbersWouldChangeIsText(t *testing.T) {
	at := func(s string) value.Value {
		v, _ := record.Timestamp.Parse(s)
		return v
	}
	for v, isText := range map[value.Value]bool{
		value.OfLong(999_999_999_999_999): false, value.OfLong(1_000_000_000_000_001): true,
		value.OfDecimal(decimal.New(1_500_000_000_000_000, 15)): false, value.OfDecimal(decimal.New(1_500_000_000_000_001, 15)): true,
		value.OfDouble(0.1 + 0.2): false, value.OfDouble(5e-324): true,
		value.OfDate(date.Of(1900, 1, 1)): false, value.OfDate(date.Of(1899, 12, 31)): true, value.OfDate(date.Of(10000, 1, 1)): true,
		at("2024-02-29T16:15:00.123"): false, at("2024-02-29T16:15:00.1234"): true,
		at("2024-02-29T16:15:00+05:45"): false, at("2024-02-29T16:15:00+00:01"): true,
	} {
		workbook, _, _ := writeTable(numbered(v), WriteOptions{})
		if got, err := readTable(workbook, ReadOptions{}); err != nil || got.rows[0][1].Kind().IsText() != isText {
			t.Errorf("%s came back as a %s, %v", textOf(v), got.schema[1].Type, err)
		}
	}
}

func TestWhatNoCellHoldsIsItsRowsError(t *testing.T) {
	longest := strings.Repeat("é", MostCharacters)
	workbook, faults, err := writeTable(numbered(
		value.OfString(longest[2:]+"😀"), value.OfDouble(math.NaN()), value.OfString(longest), value.OfDouble(math.Inf(-1)), value.OfString("\xED\xA0\xBD"),
	), WriteOptions{})
	if err != nil || len(faults) != 4 {
		t.Fatal(faults, err)
	}
	for i, want := range []string{"32,767 characters", "can't hold NaN", "can't hold -Infinity", "half of a surrogate pair"} {
		if !strings.Contains(faults[i], `field "v" can't be written`) || !strings.Contains(faults[i], want) {
			t.Errorf("wanted %q, but got %q", want, faults[i])
		}
	}
	if got, err := readTable(workbook, ReadOptions{}); err != nil || got.String() != "n|v/2|"+longest || got.skipped != 0 {
		t.Errorf("the good row didn't come back alone: %v", err)
	}
}

func TestASheetEndsAtExcelsLimits(t *testing.T) {
	rows := numbered(value.Nil, value.Nil)
	for start, want := range map[Place]string{
		{MostColumns - 1, MostRows - 2}: "", {1, MostRows - 1}: "more rows than the 1,048,576", {MostColumns, 1}: "16385 columns",
	} {
		workbook, _, err := writeTable(rows, WriteOptions{Start: start})
		if want != "" {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("from %s: wanted %q, but got %v", start, want, err)
			}
		} else if got, err := readTable(workbook, ReadOptions{Range: Range{First: start}}); err != nil || got.String() != rows.String() {
			t.Errorf("from %s: %q, %v", start, got, err)
		}
	}
}

func TestAFailedRunLeavesNoWorkbookThatOpens(t *testing.T) {
	var out bytes.Buffer
	target := NewTarget(output.ToWriter("out", &out), WriteOptions{})
	if err := target.Open(context.Background(), numbered().schema); err != nil {
		t.Fatal(err)
	}
	if err := target.Write(bytes.Repeat([]byte(rowOpening+rowClosing), 200_000)); err != nil {
		t.Fatal(err)
	}
	target.Close()
	if _, err := readTable(out.Bytes(), ReadOptions{}); err == nil {
		t.Error("half a workbook was read")
	}
}
