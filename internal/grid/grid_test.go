package grid

import "testing"

func TestValuesThatWouldLookAlikeAreToldApart(t *testing.T) {
	for text, want := range map[string]string{
		"ada": "ada", "": "''", "null": "'null'", "''": `'\'\''`, " a": "' a'", "a\nb": `'a\nb'`, `a\nb`: `a\nb`,
		"\x1b[0m": `'\u001b[0m'`, "a\u00a0b": `'a\u00a0b'`, "\xff": `'\xff'`, "a…": "'a…'",
		"abcdefghijklmnop": "abcdefghijk…", "日本語日本語日本語": "日本語日本…",
	} {
		if got := Show(text, 12); got != want {
			t.Errorf("%q is shown as %s, want %s", text, got, want)
		}
	}
}

func TestColumnsThatDontFitGoInAnotherBlock(t *testing.T) {
	rows := [][]Cell{{{Text: "a"}, {Text: "b"}, {Text: "too wide"}, {Text: "c"}}}
	if got, want := Fold(rows, 6, false), " a   b\n\n too wide\n\n c\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWideCharactersLineUpAndColourTakesNoRoom(t *testing.T) {
	rows := [][]Cell{{{Text: "日本"}, {Text: "a"}}, {{Mark: '*', Text: "e\u0301", Style: Yellow}, {Text: "b"}}}
	if got, want := Format(rows, false), " 日本   a\n*e\u0301      b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := Format(rows, true), " 日本   a\n\x1b[33m*e\u0301\x1b[0m      b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
