package parquet

import (
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

var extensions = []string{".parquet", ".arrow", ".arrows"}

func drawShape(t *rapid.T, depth int) record.Shape {
	switch kind := rapid.IntRange(0, 7).Draw(t, "kind"); {
	case kind == 0 && depth > 0:
		return record.Shape{Type: record.List, Item: new(drawShape(t, depth-1))}
	case kind == 1 && depth > 0:
		return column.MapOf(record.Shape{Type: record.String}, drawShape(t, depth-1))
	case kind == 2 && depth > 0:
		return record.Shape{Type: record.Record, Members: []record.Member{{Name: "a", Shape: drawShape(t, depth-1)}, {Name: "b", Shape: drawShape(t, depth-1)}}}
	case kind == 3:
		digits := rapid.IntRange(1, column.MostDigits).Draw(t, "digits")
		return record.Shape{Type: record.Decimal, Digits: digits, Scale: rapid.IntRange(0, digits).Draw(t, "scale")}
	}
	return rapid.SampledFrom([]record.Shape{
		{Type: record.String}, {Type: record.Bytes}, {Type: record.Boolean}, {Type: record.Number}, {Type: record.Date},
		column.Whole(64, true), column.Whole(8, true), column.Ticking(record.Time, 1e9), column.Ticking(record.Timestamp, 1e3),
	}).Draw(t, "scalar")
}

func drawValue(t *rapid.T, s *record.Shape) value.Value {
	if rapid.IntRange(0, 4).Draw(t, "null") == 0 {
		return value.Nil
	}
	n := rapid.Int64().Draw(t, "n")
	switch s.Type {
	case record.String:
		return value.OfString(rapid.StringN(0, 9, -1).Draw(t, "text"))
	case record.Bytes:
		return value.OfBytes(string(rapid.SliceOfN(rapid.Byte(), 0, 14).Draw(t, "bytes")))
	case record.Boolean:
		return value.OfBool(n%2 == 0)
	case record.Integer:
		return value.OfLong(n >> (64 - column.Bits(s)))
	case record.Number:
		return value.OfDouble(math.Float64frombits(uint64(n) &^ (1 << 62)))
	case record.Decimal:
		digits := new(big.Int).Exp(big.NewInt(n), big.NewInt(5), nil)
		return value.OfDecimal(decimal.FromBig(digits.Rem(digits, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(s.Digits)), nil)), int32(s.Scale)))
	case record.Date:
		return value.OfDate(date.Date(int32(n)))
	case record.Time:
		return value.OfTime(date.Time(date.FloorMod(n, int64(date.Day))))
	case record.Timestamp:
		return value.OfDateTime(date.DateTime{Seconds: n / 4000, Nanos: int32(date.FloorMod(n, 1000) * 1e6)})
	}
	var items []value.Value
	var members []value.Member
	for _, m := range s.Members {
		members = append(members, value.Member{Name: m.Name, Value: drawValue(t, &m.Shape)})
	}
	for i := 0; s.Item != nil && i < int(n&3); i++ {
		if s.Type == record.List {
			items = append(items, drawValue(t, s.Item))
		} else {
			members = append(members, value.Member{Name: fmt.Sprint("k", i), Value: drawValue(t, &s.Item.Members[1].Shape)})
		}
	}
	if s.Type == record.List {
		return value.OfList(items)
	}
	return value.OfRecord(members)
}

func TestWhatIsWrittenIsReadBackWithItsShape(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		source := &table{step: rapid.IntRange(1, 20).Draw(r, "step"), schema: record.Schema{{Name: "x"}, {Name: "y"}}}
		for i := range source.schema {
			source.schema[i].Settle(drawShape(r, 3))
		}
		for range rapid.IntRange(0, 30).Draw(r, "rows") {
			source.rows = append(source.rows, []value.Value{drawValue(r, source.schema[0].Shape), drawValue(r, source.schema[1].Shape)})
		}
		path := filepath.Join(dir, "rows"+rapid.SampledFrom(extensions).Draw(r, "format"))
		must(r, drain(source, leaveAlone, newTarget(t, path, ""), 1))
		got, err := readRows(path)
		if want := source.spelled(); err != nil || !slices.Equal(got, want) {
			r.Fatalf("read %q, %v; want %q", got, err, want)
		}
		opened, err := openSource(path, false)
		must(r, err)
		defer opened.Close()
		for i, field := range opened.Schema() {
			if got, want := outline(field.Shape), outline(source.schema[i].Shape); got != want {
				r.Fatalf("the shape is %s, not %s", got, want)
			}
		}
	})
}

func outline(s *record.Shape) (text string) {
	s.Contains(func(s *record.Shape) bool {
		text += fmt.Sprintln(s.Type, s.Digits, s.Scale, column.Unit(s), s.Stored.Form, s.Type == record.Integer && s.Stored.Bits == 8)
		return false
	})
	return text
}

func TestAValueThatItsColumnCannotHoldIsABadRow(t *testing.T) {
	price, fine := record.Shape{Type: record.Decimal, Digits: 4, Scale: 2}, column.Ticking(record.Timestamp, 1e9)
	for _, c := range []struct {
		shape record.Shape
		bad   value.Value
		want  string
	}{
		{column.Whole(8, true), value.OfLong(128), "doesn't fit the column's 8 bits"},
		{column.Whole(32, false), value.OfLong(-1), "doesn't fit the column's 32 bits"},
		{column.Whole(64, false), value.OfLong(-1), "doesn't fit the column's 64 bits"},
		{record.Shape{Type: record.Number, Stored: record.Storage{Bits: 32}}, value.OfDouble(math.Pi), "doesn't fit the column's 32 bits"},
		{price, value.OfDecimal(decimal.New(1234, 3)), `is "1.234", which doesn't fit decimal(4,2)`},
		{price, value.OfLong(100), "doesn't fit decimal(4,2)"},
		{fine, value.OfDateTime(date.Of(2262, 4, 12).At(0)), "outside the years 1677 to 2262"},
		{fine, value.OfDateTime(date.Of(1677, 9, 21).At(0)), "outside the years 1677 to 2262"},
		{fine, value.OfDateTime(date.Of(9999, 12, 31).At(0)), "outside the years 1677 to 2262"},
		{column.Ticking(record.Time, 1e3), value.OfTime(1), "finer than the column's unit"},
		{record.Shape{Type: record.Date}, value.OfDate(date.MaxDate), "5 million years"},
		{record.Shape{Type: record.String}, value.OfString("\xED\xA0\x80"), "half a surrogate pair"},
		{record.Shape{Type: record.List, Item: &price}, value.OfList([]value.Value{value.OfBool(true)}), "not a number"},
	} {
		for _, extension := range extensions[:2] {
			source := &table{step: 3, schema: record.Schema{{Name: "x"}}, rows: [][]value.Value{{value.Nil}, {c.bad}, {value.Nil}}}
			source.schema[0].Settle(c.shape)
			err := drain(source, leaveAlone, newTarget(t, filepath.Join(t.TempDir(), "out"+extension), ""), 1)
			if err == nil || !strings.Contains(err.Error(), "line 2: field \"x\"") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s in %s: got %v, want %s", spell(c.bad), extension, err, c.want)
			}
		}
	}
}
