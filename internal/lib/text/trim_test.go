package text

import "testing"

func TestStripRemovesExactlyTheWhitespace(t *testing.T) {
	for r := range rune(0x11000) {
		c := string(AppendCodePoint(nil, r))
		want := c + "x" + c
		if IsWhitespace(r) {
			want = "x"
		}
		if got := Strip(" " + c + "x" + c + " "); got != want {
			t.Fatalf("around %U, %q is left", r, got)
		}
	}
}
