package checked

import (
	"math"
	"math/big"
	"testing"
)

func TestResultsFitExactlyWhenTheirValuesDo(t *testing.T) {
	edges := []int64{0, 1, -1, 2, -2, 1 << 31, -1 << 32, 3037000499, 3037000500, 1 << 62, math.MaxInt64, math.MinInt64, math.MinInt64 + 1}
	for name, op := range map[string]struct {
		checked func(a, b int64) (int64, bool)
		exact   func(z, a, b *big.Int) *big.Int
	}{"+": {Add, (*big.Int).Add}, "-": {Sub, (*big.Int).Sub}, "*": {Mul, (*big.Int).Mul}} {
		for _, a := range edges {
			for _, b := range edges {
				want := op.exact(new(big.Int), big.NewInt(a), big.NewInt(b))
				if got, fits := op.checked(a, b); fits != want.IsInt64() || fits && got != want.Int64() {
					t.Errorf("%d %s %d is %d, %v", a, name, b, got, fits)
				}
			}
		}
	}
}
