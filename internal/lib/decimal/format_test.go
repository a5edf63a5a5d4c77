package decimal

import (
	"math/big"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestPlainDigitsAreRightAtEverySizeAndScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for coef := rapid.Int64().Draw(t, "digits"); coef != 0; coef /= 7 {
			for scale := range int32(22) {
				want := new(big.Rat).SetFrac(big.NewInt(coef), bigPow10(int64(scale))).FloatString(int(scale))
				if got := New(coef, scale).AppendPlain([]byte("=")); string(got) != "="+want {
					t.Fatalf("%d at the scale %d is %s", coef, scale, got)
				}
			}
		}
	})
}

func TestAWidenedFloatPrintsWithItsOwnDigits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.Float32().Draw(t, "float")
		if want, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'e', -1, 32), 64); Widen(f) != want {
			t.Fatalf("%v becomes %v", f, Widen(f))
		}
	})
}
