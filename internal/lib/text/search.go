package text

import (
	"bytes"
	"strings"
)

// canMatchHalf reports whether sub could match half of a four-byte character, which a search by
// bytes would miss. It is true too for some Hangul, which only costs time.
func canMatchHalf(sub string) bool {
	return len(sub) >= 3 && (sub[0] == 0xED || sub[len(sub)-3] == 0xED)
}

// unpair writes each half of a four-byte character apart, so that every unit has bytes of its own.
func unpair(s string) string {
	at := strings.IndexFunc(s, func(r rune) bool { return r > 0xFFFF })
	if at < 0 {
		return s
	}
	out := []byte(s[:at])
	for c := range Chars(s[at:]) {
		out = append(out, Char(c)...)
	}
	return string(out)
}

// Contains reports whether the units of sub occur in s.
func Contains(s, sub string) bool {
	return strings.Contains(s, sub) || canMatchHalf(sub) && strings.Contains(unpair(s), unpair(sub))
}

// HasPrefix reports whether s starts with the units of prefix.
func HasPrefix(s, prefix string) bool {
	return strings.HasPrefix(s, prefix) || canMatchHalf(prefix) && strings.HasPrefix(unpair(s), unpair(prefix))
}

// HasSuffix reports whether s ends with the units of suffix.
func HasSuffix(s, suffix string) bool {
	return strings.HasSuffix(s, suffix) || canMatchHalf(suffix) && strings.HasSuffix(unpair(s), unpair(suffix))
}

// Index returns the first unit at which sub occurs in s, or -1.
func (c *Cursor) Index(s, sub string) int {
	if len(sub) == 1 {
		// One loop finds a byte near the start and shows that only ASCII stands before it.
		for i := 0; i < shortLimit; i++ {
			if i >= len(s) {
				return -1
			}
			if s[i] == sub[0] {
				return i
			}
			if s[i] >= 0x80 {
				break
			}
		}
	}
	return c.IndexFrom(s, sub, 0)
}

// IndexFrom returns the first unit, from the given one on, at which sub occurs in s, or -1.
func (c *Cursor) IndexFrom(s, sub string, from int) int {
	if sub == "" {
		return min(max(from, 0), c.Len(s))
	}
	if canMatchHalf(sub) && HasLoneSurrogate(sub) {
		s, sub = unpair(s), unpair(sub)
	}
	start := 0
	if from > 0 {
		p := c.seek(s, from)
		if start = p.offset; p.unit < from {
			start = min(start+4, len(s))
		}
	}
	at := strings.Index(s[start:], sub)
	if at < 0 {
		return -1
	}
	return c.Units(s, start+at)
}

// LastIndexFrom returns the last unit, up to the given one, at which sub occurs in s, or -1.
func (c *Cursor) LastIndexFrom(s, sub string, from int) int {
	switch {
	case from < 0:
		return -1
	case sub == "":
		return min(from, c.Len(s))
	case canMatchHalf(sub) && HasLoneSurrogate(sub):
		s, sub = unpair(s), unpair(sub)
	}
	end := len(s)
	if from < end {
		end = min(c.Offset(s, from)+len(sub), end)
	}
	at := strings.LastIndex(s[:end], sub)
	if at < 0 {
		return -1
	}
	return c.Units(s, at)
}

// Count returns the number of replacements that [AppendReplace] would make.
func Count(s, sub string) int {
	switch {
	case sub == "":
		return Len(s) + 1
	case canMatchHalf(sub):
		s, sub = unpair(s), unpair(sub)
	}
	return strings.Count(s, sub)
}

// AppendReplace appends s with each old replaced by with. An empty old matches around every unit.
func AppendReplace(dst []byte, s, old, with string) []byte {
	if old == "" {
		for c := range Chars(s) {
			dst = AppendChar(Append(dst, with), c)
		}
		return Append(dst, with)
	}
	if len(old) == 1 && len(with) == 1 {
		start := len(dst)
		dst = Append(dst, s)
		for rest := dst[start:]; ; {
			at := bytes.IndexByte(rest, old[0])
			if at < 0 {
				return dst
			}
			rest[at], rest = with[0], rest[at+1:]
		}
	}
	add := Append
	if canMatchHalf(old) {
		s, old, add = unpair(s), unpair(old), appendPairing
	}
	for {
		at := strings.Index(s, old)
		if at < 0 {
			return add(dst, s)
		}
		dst = Append(add(dst, s[:at]), with)
		s = s[at+len(old):]
	}
}

// appendPairing undoes unpair.
func appendPairing(dst []byte, s string) []byte {
	for _, r := range CodePoints(s) {
		dst = AppendCodePoint(dst, r)
	}
	return dst
}
