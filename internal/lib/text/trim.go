package text

import "strings"

// Trim removes blanks and control characters, everything up to U+0020, from both ends.
func Trim(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// Strip removes [IsWhitespace] characters from both ends.
func Strip(s string) string { return StripTrailing(StripLeading(s)) }

// StripLeading removes [IsWhitespace] characters from the start.
func StripLeading(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	if s == "" || s[0] > ' ' && !mayStartWideSpace(s[0]) {
		return s
	}
	return strings.TrimLeftFunc(s, IsWhitespace)
}

// mayStartWideSpace covers the white space beyond ASCII, which lies from U+1680 to U+3000 and so has three bytes.
func mayStartWideSpace(c byte) bool { return c >= 0xE1 && c <= 0xE3 }

// StripTrailing removes [IsWhitespace] characters from the end.
func StripTrailing(s string) string {
	for s != "" && s[len(s)-1] == ' ' {
		s = s[:len(s)-1]
	}
	if n := len(s); n == 0 || s[n-1] > ' ' && (n < 3 || !mayStartWideSpace(s[n-3])) {
		return s
	}
	return strings.TrimRightFunc(s, IsWhitespace)
}

// IsBlank reports whether s holds nothing but [IsWhitespace] characters.
func IsBlank(s string) bool { return StripLeading(s) == "" }
