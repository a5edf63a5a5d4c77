package key

import (
	"bytes"
	"cmp"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func checkOrder[T any](t *testing.T, of record.Type, ignoreCase bool, values *rapid.Generator[T], box func(T) value.Value, compare func(a, b T) int) {
	rapid.Check(t, func(t *rapid.T) {
		how := flow.Comparison{IgnoreCase: flow.Switch{Value: ignoreCase}, Descending: flow.Switch{Value: rapid.Bool().Draw(t, "descending")}}
		column := At(record.Schema{{Type: of}}, 0, how, Order)
		some := rapid.SliceOfN(values, 8, 8).Draw(t, "values")
		for _, a := range some {
			for _, b := range some {
				x, _ := column.Append(nil, box(a))
				y, _ := column.Append(nil, box(b))
				want := cmp.Compare(compare(a, b), 0)
				if how.Descending.Value {
					want = -want
				}
				if got := bytes.Compare(x, y); got != want || got != 0 && bytes.HasPrefix(x, y) {
					t.Fatalf("%v is %x and %v is %x; want the order %d, and neither the start of the other", a, x, b, y, want)
				}
			}
		}
	})
}

func TestKeysAreInTheOrderOfTheirValues(t *testing.T) {
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("\x00\x01\x02aAbZ_éÉßıİ\uE000\uFFFD😀𐐀𐐨")), 0, 3, -1)
	checkOrder(t, record.String, false, texts, value.OfString, text.Compare)
	checkOrder(t, record.String, true, texts, value.OfString, text.CompareFold)
	checkOrder(t, record.Integer, false, rapid.Int64(), value.OfLong, cmp.Compare)
	checkOrder(t, record.Number, false, rapid.Float64(), value.OfDouble, cmp.Compare)
	checkOrder(t, record.Any, false, rapid.Float64(), value.OfDouble, cmp.Compare)
	checkOrder(t, record.Timestamp, false, rapid.Int64(), func(s int64) value.Value { return value.OfDateTime(date.DateTime{Seconds: s}) }, cmp.Compare)
	checkOrder(t, record.Decimal, false, rapid.Custom(func(t *rapid.T) decimal.Decimal {
		digits := big.NewInt(rapid.Int64().Draw(t, "digits"))
		return decimal.FromBig(digits.Mul(digits, big.NewInt(rapid.SampledFrom([]int64{1, 10, 1e17}).Draw(t, "factor"))), rapid.Int32Range(-400, 400).Draw(t, "scale"))
	}), value.OfDecimal, decimal.Decimal.Cmp)
}
