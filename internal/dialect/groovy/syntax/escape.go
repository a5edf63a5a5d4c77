package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Each letter after a backslash stands for the byte at the same place in escapeValues.
const (
	escapeLetters = `btnfrs"'\$`
	escapeValues  = "\b\t\n\f\r \"'\\$"
)

func isOctalDigit(c byte) bool { return c >= '0' && c <= '7' }

func decodeQuoted(raw string) string {
	return replaceEscapes(decodeCommon(raw), func(out []byte, s string) ([]byte, int) {
		if i := strings.IndexByte(escapeLetters, s[1]); i >= 0 {
			return append(out, escapeValues[i]), 2
		}
		code, n := rune(0), 1
		for ; n < min(len(s), 4) && isOctalDigit(s[n]) && code < 0o40; n++ {
			code = code*8 + rune(s[n]-'0')
		}
		if n == 1 {
			return out, 0
		}
		return utf8.AppendRune(out, code), n
	})
}

func decodeSlashy(raw string) string { return strings.ReplaceAll(decodeCommon(raw), `\/`, "/") }

func decodeDollarSlashy(raw string) string {
	return strings.NewReplacer("$$", "$", "$/", "/").Replace(decodeCommon(raw))
}

// decodeCommon does what Groovy does first to every kind of string: line ends become
// \n, a backslash joins two lines, and \uXXXX becomes a character.
func decodeCommon(raw string) string {
	return replaceEscapes(strings.ReplaceAll(raw, "\r\n", "\n"), func(out []byte, s string) ([]byte, int) {
		if n := lineEndLength(s[1:]); n > 0 {
			return out, 1 + n
		}
		r, ok := unicodeEscape(s)
		if !ok {
			return out, 0
		}
		if !utf16.IsSurrogate(r) {
			return utf8.AppendRune(out, r), 6
		}
		low, _ := unicodeEscape(s[6:])
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return utf8.AppendRune(out, pair), 12
		}
		return append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F), 6
	})
}

// replaceEscapes calls resolve with the text from each backslash on, which has at least
// two bytes. resolve appends the value and says how much it read, or 0 to keep both bytes.
func replaceEscapes(s string, resolve func(out []byte, s string) ([]byte, int)) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []byte
	for {
		i := strings.IndexByte(s, '\\')
		if i < 0 || i == len(s)-1 {
			return string(append(out, s...))
		}
		var n int
		if out, n = resolve(append(out, s[:i]...), s[i:]); n == 0 {
			out, n = append(out, s[i:i+2]...), 2
		}
		s = s[i+n:]
	}
}

// unicodeEscape reads \uXXXX at the start of s.
func unicodeEscape(s string) (rune, bool) {
	if len(s) < 6 || !strings.HasPrefix(s, `\u`) {
		return 0, false
	}
	code, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(code), err == nil
}

// Unescape returns the value of what stands between the quotes of a string.
func Unescape(raw string) string { return decodeQuoted(raw) }

// StartsWithEscape reports whether s starts with a backslash that a quoted string may have.
func StartsWithEscape(s string) bool {
	_, isUnicode := unicodeEscape(s)
	return isUnicode || len(s) > 1 && s[0] == '\\' && (strings.IndexByte(escapeLetters+"\n", s[1]) >= 0 || isOctalDigit(s[1]))
}
