package diag

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func TestRenderPointsAtTheSpan(t *testing.T) {
	src := &Source{Name: "s.groovy", Text: "a = 1\r\n\t林.substring(0)\n"}
	start := strings.Index(src.Text, "substring")
	err := Errorf(Span{src, start, start + 9}, "too \x1b[31mshort").Hint("first")
	got := Render(WithHint(fmt.Errorf("step %q: %w", "s", err), "second"))
	want := `error: step "s": too �[31mshort
  --> s.groovy:2:4
   |
 2 |     林.substring(0)
   |        ^^^^^^^^^
   = first
   = second
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestInlineScriptsArePlacedInTheirFile(t *testing.T) {
	src := &Source{Name: "f.yaml", Text: "a\nbc", LinesAbove: 4, Indent: 8}
	if got := (Span{src, 3, 4}).String(); got != "f.yaml:6:10" {
		t.Errorf("got %s", got)
	}
}

func TestNearFindsSlipsOnly(t *testing.T) {
	known := []string{"FirstName", "LastName", "path", "casing", "x"}
	for typed, want := range map[string]string{
		"FristName": "FirstName", "pth": "path", "casign": "casing", "PATH": "path", "Amount": "", "y": "",
	} {
		if got := Near(typed, known); got != want {
			t.Errorf("Near(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestASpanThatIsNowhereHasNoText(t *testing.T) {
	if got := (Span{}).Text() + (Span{}).String(); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyOneIsSingular(t *testing.T) {
	if got := Count(0, "row") + ", " + Count(1, "row") + ", " + Count(int64(2), "row"); got != "0 rows, 1 row, 2 rows" {
		t.Errorf("got %q", got)
	}
}

func TestQuoteEscapesAsGoDoes(t *testing.T) {
	for c := range 256 {
		text := "a" + string([]byte{byte(c)})
		if got := Quote(text); got != strconv.Quote(text) {
			t.Errorf("Quote(%q) = %s", text, got)
		}
	}
}
