package record

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestUnquoteUndoesQuoting(t *testing.T) {
	var arena value.Arena
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`("|""|#|!|é|abcdefghi){0,20}`).Draw(t, "text")
		if got := Unquote(`"`+strings.ReplaceAll(s, `"`, `""`)+`"`, &arena); got != s {
			t.Fatalf("got %q", got)
		}
	})
}
