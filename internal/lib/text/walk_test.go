package text

import (
	"strings"
	"testing"
	"unicode/utf16"
)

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

func TestPartsOfAKnownStringAreCountedAsAnyOthers(t *testing.T) {
	var c Cursor
	whole := strings.Repeat("añ😀 ", 100)
	for at := range whole {
		for _, s := range []string{whole[at:], whole[:at], whole[at:min(len(whole), at/8*8+320)], strings.Clone(whole[at:])} {
			if got := c.Len(s); got != Len(s) {
				t.Fatalf("%d bytes at %d have %d units, not %d", len(s), at, got, Len(s))
			}
		}
	}
}
