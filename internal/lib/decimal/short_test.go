package decimal

import (
	"testing"

	"pgregory.net/rapid"
)

func TestShortNumbersAreReadAndWrittenAsAnyOthers(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		for range 50 {
			s := rapid.StringMatching(`[0-9]{0,9}(\.[0-9]{0,7})?|[0-9./:\-+e\x00é]{1,8}`).Draw(r, "text")
			got, ok := Parse(s)
			if want, fits := parseAny(s); ok != fits || ok && !got.Equal(want) {
				r.Fatalf("%q is read as %v, not %v", s, got, want)
			}
			d := New(rapid.OneOf(rapid.Int64Range(-2e8, 2e8), rapid.Int64Range(0, 11_000)).Draw(r, "digits"), rapid.Int32Range(0, 9).Draw(r, "scale"))
			if got, want := d.AppendPlain(append(make([]byte, 0, 64), 'x')), d.appendLong([]byte("x")); string(got) != string(want) {
				r.Fatalf("%s is written as %s", want, got)
			}
		}
	})
}
