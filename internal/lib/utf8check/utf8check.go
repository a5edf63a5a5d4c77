// Package utf8check checks long texts with vector instructions, as package utf8 is quick only over ASCII.
package utf8check

import "unicode/utf8"

// Valid reports whether data is UTF-8.
func Valid(data []byte) bool {
	whole := len(data) &^ 31
	if !hasVectors || whole == 0 {
		return utf8.Valid(data)
	}
	// The vectors don't see whether their last character is complete, so the rest starts with it.
	rest := whole - 1
	for rest > whole-utf8.UTFMax && !utf8.RuneStart(data[rest]) {
		rest--
	}
	return validVectors(data[:whole]) && utf8.Valid(data[rest:])
}

// FirstFault returns where the first byte is that isn't UTF-8, or -1.
func FirstFault(s string) int {
	for at, r := range s {
		if _, size := utf8.DecodeRuneInString(s[at:]); r == utf8.RuneError && size == 1 {
			return at
		}
	}
	return -1
}
