package column

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestEveryFloatOf16BitsComesBack(t *testing.T) {
	for h := range 1 << 16 {
		if f := fromHalf(uint16(h)); !math.IsNaN(f) && toHalf(f) != uint16(h) {
			t.Fatalf("%#x is %v, which became %#x", h, f, toHalf(f))
		}
	}
	for h, want := range map[uint16]float64{0x3C00: 1, 0xC100: -2.5, 0x7BFF: 65504, 1: 1.0 / (1 << 24), 0xFC00: math.Inf(-1)} {
		if got := fromHalf(h); got != want {
			t.Errorf("%#x is %v, not %v", h, got, want)
		}
	}
}

func TestAFloatOf32BitsHasItsOwnDigitsAndComesBack(t *testing.T) {
	if got := fromSingle(0.1); got != 0.1 {
		t.Errorf("0.1 became %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		if f := rapid.Float32().Draw(t, "f"); float32(fromSingle(f)) != f {
			t.Fatalf("it became %v", fromSingle(f))
		}
	})
}

func TestADecimalTakesTheFewestBytes(t *testing.T) {
	for digits, want := range map[int]int{1: 1, 2: 1, 3: 2, 9: 4, 10: 5, 18: 8, 19: 9, 38: 16, 39: 17, 76: 32} {
		if got := DecimalBytes(digits); got != want {
			t.Errorf("%d digits take %d bytes, not %d", digits, got, want)
		}
	}
}
