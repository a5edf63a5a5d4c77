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
	if s == "" || isGraphicASCII(s[0]) {
		return s
	}
	return strings.TrimLeftFunc(s, IsWhitespace)
}

func isGraphicASCII(c byte) bool { return c-'!' <= '~'-'!' }

// StripTrailing removes [IsWhitespace] characters from the end.
func StripTrailing(s string) string {
	if s == "" || isGraphicASCII(s[len(s)-1]) {
		return s
	}
	return strings.TrimRightFunc(s, IsWhitespace)
}

// IsBlank reports whether s holds nothing but [IsWhitespace] characters.
func IsBlank(s string) bool { return StripLeading(s) == "" }
