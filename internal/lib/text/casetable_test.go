package text

import (
	"strings"
	"testing"
)

func TestCaseTablesAgreeWithTheRules(t *testing.T) {
	byRule := func(s string, rule caseRule) string {
		dst := []byte("é")
		for at, size := 0, 0; at < len(s); at += size {
			dst, size = rule(dst, s, at)
		}
		return string(dst)
	}
	for r := rune(0x80); r <= 0x1FFFF; r++ {
		// The character falls on every side of the end of a block.
		s := strings.Repeat("xY", 30)[:56+r%5] + "Ab@Z" + string(AppendCodePoint(nil, r)) + "@AZ[`az{ yZ" + string(r)
		if got, _ := Upper([]byte("é"), s); string(got) != byRule(s, upperAt) {
			t.Fatalf("the upper case of %q is not %q", s, got)
		}
		if got, _ := Lower([]byte("é"), s); string(got) != byRule(s, lowerAt) {
			t.Fatalf("the lower case of %q is not %q", s, got)
		}
	}
}
