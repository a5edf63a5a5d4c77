package text

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// AppendRepeat appends s count times. The caller bounds the size.
func AppendRepeat(dst []byte, s string, count int) []byte {
	if s == "" {
		return dst
	}
	for range count {
		dst = Append(dst, s)
	}
	return dst
}

// AppendPadding appends the given number of units, taken from pad over and over.
// The caller bounds the size, and pad is not empty.
func AppendPadding(dst []byte, pad string, units int) []byte {
	if len(pad) == 1 {
		for range units {
			dst = append(dst, pad[0])
		}
		return dst
	}
	for size := Len(pad); units >= size; units -= size {
		dst = Append(dst, pad)
	}
	for c := range Chars(pad) {
		if units--; units < 0 {
			break
		}
		dst = AppendChar(dst, c)
	}
	return dst
}

// AppendReverse appends the code points of s, last first.
func AppendReverse(dst []byte, s string) []byte {
	for n := len(s); n > 0; {
		if b := s[n-1]; b < utf8.RuneSelf {
			dst = append(dst, b)
			n--
			continue
		}
		if n >= 2 && utf8.RuneStart(s[n-2]) {
			dst = append(dst, s[n-2], s[n-1])
			n -= 2
			continue
		}
		_, size := DecodeLast(s[:n])
		dst = Append(dst, s[n-size:n])
		n -= size
	}
	return dst
}

// Lines yields the lines of s without their ends, which are LF, CR or CRLF.
// Nothing follows a final line end.
func Lines(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := s; rest != ""; {
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				yield(rest)
				return
			}
			if !yield(rest[:end]) {
				return
			}
			if strings.HasPrefix(rest[end:], "\r\n") {
				end++
			}
			rest = rest[end+1:]
		}
	}
}
