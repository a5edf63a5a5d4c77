package column

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/record"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestAWordIsTheBytesThatTheLongWayGives(t *testing.T) {
	scalars := []Scalar{
		{Shape: Whole(64, true), Width: 8}, {Shape: Whole(8, true), Width: 4}, {Shape: Whole(16, true), Width: 2},
		{Shape: record.Shape{Type: record.Decimal, Digits: 4, Scale: 2}, Width: 4}, {Shape: record.Shape{Type: record.Decimal, Digits: 18, Scale: 9}, Width: 8},
		{Shape: record.Shape{Type: record.Date}, Width: 4}, {Shape: record.Shape{Type: record.Date}, Width: 8},
		{Shape: record.Shape{Type: record.Boolean}, Width: 1}, {Shape: record.Shape{Type: record.Number}, Width: 8},
	}
	cells := rapid.StringMatching(`-?[0-9]{1,3}(\.[0-9]{0,3})?(e-?[0-9])?|[0-9]{9,19}|true|false|2024-0[0-3]-[23][09]`)
	rapid.Check(t, func(t *rapid.T) {
		cell := cells.Draw(t, "cell")
		for _, s := range scalars {
			field := &record.Field{Type: s.Type}
			check := func(given value.Value, word int64, quick bool) {
				var want []byte
				v, err := field.Conform(given, &s.Shape, &value.Arena{})
				if err == nil {
					want, err = s.Append(nil, v)
				}
				if got := le.AppendUint64(nil, uint64(word))[:s.Width]; quick && (err != nil || !bytes.Equal(got, want)) {
					t.Fatalf("%s as %v is % x, not % x, %v", cell, s.Shape, got, want, err)
				}
			}
			word, quick := s.wordOfCell(cell)
			check(value.OfCell(cell, 0), word, quick)
			for _, as := range []record.Type{record.Integer, record.Exact, record.Number, record.Date, record.Boolean} {
				if v, fits := as.Parse(cell); fits {
					word, quick = s.wordOf(&v)
					check(v, word, quick)
				}
			}
		}
	})
}
