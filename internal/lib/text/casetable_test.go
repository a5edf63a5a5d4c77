package text

import (
	"testing"
)

func TestCaseTablesAgreeWithTheGeneralMapping(t *testing.T) {
	for r := rune(0x80); r <= 0xFFFF; r++ {
		s := "Ab" + string(AppendCodePoint(nil, r)) + "@AZ[`az{ yZ" + string(r)
		if got, _ := Upper([]byte("é"), s); string(got) != string(appendUpper([]byte("é"), s, false)) {
			t.Fatalf("the upper case of %q is not %q", s, got)
		}
		if got, _ := Lower([]byte("É"), s); string(got) != string(appendLower([]byte("É"), s, false)) {
			t.Fatalf("the lower case of %q is not %q", s, got)
		}
	}
}
