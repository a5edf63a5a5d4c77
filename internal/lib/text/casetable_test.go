package text

import (
	"testing"
	"unicode/utf16"
)

func TestCaseTablesAgreeWithTheGeneralMapping(t *testing.T) {
	for r := rune(0x80); r <= 0xFFFF; r++ {
		s := "Ab" + string(AppendCodePoint(nil, r)) + "@AZ[`az{ yZ" + string(r)
		if got, _ := Upper([]byte("é"), s); string(got) != string(appendUpper([]byte("é"), s, false)) {
			t.Fatalf("the upper case of %q is not %q", s, got)
		}
		if got, _ := Lower([]byte("É"), s); string(got) != string(appendLower([]byte("É"), s, false)) {
			t.Fatalf("the lower case of %q is not %q", s, got)
		}
	}
}

func TestALoopOverUnitsSeesThoseOfEachString(t *testing.T) {
	var c Cursor
	for _, s := range []string{"añb😀 заказ 東京 and a tail that is long enough", "añb😀 заказ 東京 and a tail that is LONG enough", "ñ😀ñ😀ñ😀ñ😀ñ😀"} {
		want := utf16.Encode([]rune(s))
		for i := range len(want) + 1 {
			if unit, ok := c.CharAt(s, i); ok != (i < len(want)) || ok && unit != want[i] || c.Len(s) != len(want) {
				t.Fatalf("unit %d of the %d in %q is %x, %t", i, c.Len(s), s, unit, ok)
			}
		}
	}
}
