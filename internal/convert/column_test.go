package convert

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestAColumnIsConvertedAsEachOfItsValuesIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(label string, texts ...string) string { return rapid.SampledFrom(texts).Draw(t, label) }
		rule := Rule{
			To: Type(rapid.IntRange(0, int(Binary)).Draw(t, "to")), Mask: pick("mask", "", "#", "0.00", "yyyy"), Trim: pick("trim", "", "both"),
			NullIf: pick("null if", "", "", "1"), IfNull: pick("if null", "", "7"), BlankIsNull: rapid.Bool().Draw(t, "blank"),
			NullIfBad: rapid.Bool().Draw(t, "null if bad"), Width: rapid.SampledFrom([]int{0, 0, 2}).Draw(t, "width"),
		}
		c, err := New(rule, World{})
		if err != nil {
			t.Skip()
		}
		values := []value.Value{value.Nil, value.OfLong(rapid.Int64().Draw(t, "integer"))}
		for _, text := range rapid.SliceOf(rapid.StringMatching("[-01.Yé \u2003]{0,4}")).Draw(t, "texts") {
			values = append(values, value.OfCell(text, 0), value.OfString(text))
		}
		spell := func(v value.Value, err error) string {
			text, _ := value.AppendText(nil, v)
			return fmt.Sprint(v.Kind(), string(text), err)
		}
		for _, v := range values {
			column := []value.Value{v}
			_, err := c.Column(column, new(value.Arena))
			if got, want := spell(column[0], err), spell(c.Convert(v, new(value.Arena))); got != want {
				t.Fatalf("%s gives %s, not %s", spell(v, nil), got, want)
			}
		}
	})
}
