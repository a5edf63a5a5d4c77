package quotes

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestQuotesAreDoubledAndHalvedWhereverTheyStand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`("{1,9}|[a\x00é#]{1,9}){0,8}`).Draw(t, "text")
		for size := range len(text) + 1 {
			plain := text[:size]
			doubled := strings.ReplaceAll(plain, `"`, `""`)
			if got := string(Double([]byte("x"), plain)); got != "x"+doubled {
				t.Fatalf("%q is doubled as %q", plain, got)
			}
			if got := string(Halve([]byte("x"), doubled)); got != "x"+plain {
				t.Fatalf("%q is halved as %q", doubled, got)
			}
		}
	})
}
