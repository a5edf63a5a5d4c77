package text

import "unicode/utf8"

// Separators is a set of characters that part tokens.
type Separators struct {
	ascii [2]uint64
	wide  string // the whole set, if any of it is not ASCII
}

// Blanks returns the separators of Java's StringTokenizer: blank, tab, LF, CR and form feed.
func Blanks() Separators {
	return Separators{ascii: [2]uint64{1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\r' | 1<<'\f'}}
}

// SeparatorsOf returns the set of the code points of chars.
func SeparatorsOf(chars string) Separators {
	var set Separators
	for i := range len(chars) {
		if b := chars[i]; b < utf8.RuneSelf {
			set.ascii[b>>6] |= 1 << (b & 63)
		} else {
			set.wide = chars
		}
	}
	return set
}

// Leading returns the size in bytes of the separator that s starts with, or 0.
func (set *Separators) Leading(s string) int {
	switch {
	case s == "":
		return 0
	case s[0] < utf8.RuneSelf:
		return int(set.ascii[s[0]>>6] >> (s[0] & 63) & 1)
	case set.wide == "" || !utf8.RuneStart(s[0]):
		return 0
	}
	r, size := Decode(s)
	for _, separator := range CodePoints(set.wide) {
		if r == separator {
			return size
		}
	}
	return 0
}

// Token skips separators, and returns the run of other characters after them and what follows it.
// The token is empty only when there is none.
func (set *Separators) Token(s string) (token, rest string) {
	if set.wide == "" {
		start, ascii := 0, set.ascii
		has := func(b byte) bool { return b < utf8.RuneSelf && ascii[b>>6&1]>>(b&63)&1 != 0 }
		for start < len(s) && has(s[start]) {
			start++
		}
		end := start
		for end < len(s) && !has(s[end]) {
			end++
		}
		return s[start:end], s[end:]
	}
	for n := set.Leading(s); n > 0; n = set.Leading(s) {
		s = s[n:]
	}
	for i := range len(s) {
		if b := s[i]; b < utf8.RuneSelf && set.ascii[b>>6]>>(b&63)&1 != 0 || b >= 0xC0 && set.Leading(s[i:]) > 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}
