package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCodePointsAreCountedCutAndRecasedOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runes := rapid.SliceOfN(rapid.SampledFrom([]rune("aZ 9éßİΣяǆ山😀")), 0, 40).Draw(t, "runes")
		s, n := string(runes), rapid.IntRange(0, 41).Draw(t, "n")
		if got := CountCodePoints(s); got != len(runes) {
			t.Errorf("%q has %d code points", s, got)
		}
		if got := Head(s, n); got != string(runes[:min(n, len(runes))]) {
			t.Errorf("the first %d of %q are %q", n, s, got)
		}
		if got, changed := UpperEach(nil, s); changed && string(got) != strings.ToUpper(s) || !changed && s != strings.ToUpper(s) {
			t.Errorf("%q in upper case is %q", s, got)
		}
		if got, changed := LowerEach(nil, s); changed && string(got) != strings.ToLower(s) || !changed && s != strings.ToLower(s) {
			t.Errorf("%q in lower case is %q", s, got)
		}
	})
}
