package text

import (
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestMasksOfRunsFitAsAnyMaskDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mask := rapid.StringMatching(`[aé%%]{0,6}`).Draw(t, "mask")
		for _, s := range rapid.SliceOfN(rapid.StringMatching(`[aé%]{0,6}`), 20, 20).Draw(t, "texts") {
			if got := fitsRuns(s, mask); got != fitsAny(s, mask, "") {
				t.Fatalf("%q LIKE %q is not %t", s, mask, got)
			}
		}
	})
}
