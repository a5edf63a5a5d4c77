// Package chars measures, cuts, pads and compares text as FOCUS does: by characters, with blanks as padding.
package chars

import (
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Count returns the number of characters in s.
func Count(s string) int64 { return int64(text.CountCodePoints(s)) }

// Head returns the first n characters of s, or all of it.
func Head(s string, n int64) string {
	switch {
	case n <= 0:
		return ""
	case int64(len(s)) <= n:
		return s
	case n == 1 && s[0] < utf8.RuneSelf || text.IsASCII(s[:n]):
		return s[:n]
	}
	return text.Head(s, int(n))
}

// Skip returns s without its first n characters.
func Skip(s string, n int64) string { return s[len(Head(s, n)):] }

// First returns the first character of s, which is a blank if s is empty.
func First(s string) string {
	if s == "" {
		return " "
	}
	return Head(s, 1)
}

// TrimEnd returns s without its trailing blanks.
func TrimEnd(s string) string {
	for s != "" && s[len(s)-1] == ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// TrimStart returns s without its leading blanks.
func TrimStart(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	return s
}

// Trim returns s without its outer blanks.
func Trim(s string) string { return TrimStart(TrimEnd(s)) }

// AppendBlanks appends n blanks, or none if n is negative.
func AppendBlanks(dst []byte, n int64) []byte {
	const blanks = "                                "
	for ; n > 0; n -= int64(len(blanks)) {
		dst = append(dst, blanks[:min(n, int64(len(blanks)))]...)
	}
	return dst
}

// Compare orders two texts as if the shorter were padded with blanks.
func Compare(a, b string) int {
	n := min(len(a), len(b))
	if order := strings.Compare(a[:n], b[:n]); order != 0 {
		return order
	}
	sign, rest := 1, TrimStart(a[n:])
	if len(b) > n {
		sign, rest = -1, TrimStart(b[n:])
	}
	switch {
	case rest == "":
		return 0
	case rest[0] < ' ':
		return -sign
	}
	return sign
}
