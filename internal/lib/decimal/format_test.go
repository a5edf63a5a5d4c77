package decimal

import (
	"math/big"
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
