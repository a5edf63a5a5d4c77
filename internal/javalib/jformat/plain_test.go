package jformat

import (
	"context"
	"math"
	"testing"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestPlainIntegersAreShownAsAnyOthers(t *testing.T) {
	e := rt.NewEnv(context.Background(), sandbox.New(), nil, nil)
	l := jnumber.DefaultLocale(e)
	for _, format := range []string{"%d", "%1d", "%5d", "%08d", "%020d", "%x", "%02x", "%02X", "%9X", "%020x"} {
		s := &templates.Get(e, format, 0).specs[0]
		for _, n := range []int64{0, 9, 10, 15, 16, 171, -1, -128, 123456789, math.MaxInt64, math.MinInt64} {
			for _, v := range []value.Value{value.OfByte(int8(n)), value.OfShort(int16(n)), value.OfInt(int32(n)), value.OfLong(n)} {
				want := s.justify(s.appendWhole(nil, l, v), 0)
				if s.upper {
					want = upperFrom(want, 0, l)
				}
				if got := Format(e, format, []value.Value{v}); got != string(want) {
					t.Errorf("%s of %d gives %q, not %q", format, v.Long(), got, want)
				}
			}
		}
	}
}
