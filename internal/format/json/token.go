package json

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// kind is what a value is spelled as. Kinds are bits, so that those of a column can be joined.
type kind uint16

const (
	null kind = 1 << iota
	boolean
	whole    // fits in 64 bits
	wide     // a whole number that doesn't
	fraction // has a point or an exponent
	plain    // a string with no escape
	escaped
	list
	object
)

// syntaxError is a place where a record is not JSON.
type syntaxError struct{ wanted, found string }

func (e *syntaxError) Error() string {
	return fmt.Sprintf("this is not valid JSON: expected %s, but found %s", e.wanted, e.found)
}

const theEnd = "the end of the record"

func expected(wanted, s string, at int) error { return &syntaxError{wanted, found(s[at:])} }

// found describes the start of what is left of a record.
func found(rest string) string {
	const shown = 20
	if rest == "" {
		return theEnd
	}
	if r, size := utf8.DecodeRuneInString(rest); r == utf8.RuneError && size == 1 {
		return fmt.Sprintf("the byte 0x%02X", rest[0])
	}
	return diag.Quote(strings.ToValidUTF8(rest[:min(len(rest), shown)], ""))
}

// byteAt returns s[at], or 0 past the end.
func byteAt(s string, at int) byte {
	if uint(at) < uint(len(s)) {
		return s[at]
	}
	return 0
}

func isBlank(b byte) bool { return b <= ' ' && (1<<' '|1<<'\n'|1<<'\t'|1<<'\r')>>b&uint64(1) != 0 }

func skipBlanks(s string, at int) int {
	for uint(at) < uint(len(s)) && isBlank(s[at]) {
		at++
	}
	return at
}

// scanString checks the string whose quote is at that position, and returns its end.
func scanString(s string, at int) (int, kind, error) {
	k := plain
	for at = skipPlain(s, at+1); byteAt(s, at) == '\\'; k = escaped {
		if shortEscapes[byteAt(s, at+1)] != 0 {
			at = skipPlain(s, at+2)
		} else if _, size, err := readUnicode(s, at); err == nil {
			at = skipPlain(s, at+size)
		} else {
			return 0, 0, err
		}
	}
	if byteAt(s, at) != '"' {
		return 0, 0, expected("a closing quote", s, at)
	}
	return at + 1, k, nil
}

// shortEscapes holds what each byte stands for after a backslash.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// readUnicode reads any other escape at that position, or the two that make a surrogate pair.
func readUnicode(s string, at int) (r rune, size int, err error) {
	const length = len(`\u0000`)
	if r, err = readUnit(s, at); err != nil || !utf16.IsSurrogate(r) {
		return r, length, err
	}
	var low rune
	if rest := s[at+length:]; strings.HasPrefix(rest, `\u`) || strings.HasPrefix(`\u`, rest) { // the text may be cut short
		if low, err = readUnit(s, at+length); err != nil {
			return 0, 0, err
		}
	}
	if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
		return 0, 0, fmt.Errorf("%s is half a surrogate pair, and so no character", s[at:at+length])
	}
	return r, 2 * length, nil
}

func readUnit(s string, at int) (rune, error) {
	const wanted = `an escape such as \n or \u00e9`
	if byteAt(s, at+1) != 'u' {
		return 0, expected(wanted, s, min(at+1, len(s)))
	}
	if at+6 > len(s) {
		return 0, expected(wanted, s, len(s))
	}
	// Letters and digits come in no order, so there is no jump on which each is.
	var unit rune
	var faults uint64
	for _, c := range []byte(s[at+2 : at+6]) {
		const hexDigits = 0x3FF | 0x3F<<('A'-'0') | 0x3F<<('a'-'0')
		unit, faults = unit<<4|rune(c&0xF+9*(c>>6)), faults|^(uint64(hexDigits)>>(c-'0'))
	}
	if faults&1 != 0 {
		return 0, expected(wanted, s, at)
	}
	return unit, nil
}

// content returns the text of a string that scanString has passed.
func content(spelled string, k kind, arena *value.Arena) string {
	s := spelled[1 : len(spelled)-1]
	if k == plain {
		return s
	}
	// Eight bytes are copied at a time, and those from a backslash on are taken back. No escape is shorter than its text.
	b, kept := slices.Grow(arena.Buffer(), len(s))[:len(s)], 0
	for at := 0; at < len(s); {
		if at+8 <= len(s) {
			word := load8(s[at:])
			binary.LittleEndian.PutUint64(b[kept:], word)
			marks := marksOf(word, '\\')
			if marks == 0 {
				at, kept = at+8, kept+8
				continue
			}
			size := bits.TrailingZeros64(marks) / 8
			at, kept = at+size, kept+size
		}
		if s[at] != '\\' {
			b[kept], at, kept = s[at], at+1, kept+1
		} else if short := shortEscapes[s[at+1]]; short != 0 {
			b[kept], at, kept = short, at+2, kept+1
		} else {
			r, size, _ := readUnicode(s, at)
			at, kept = at+size, kept+utf8.EncodeRune(b[kept:], r)
		}
	}
	return arena.String(b[:kept])
}

// safeDigits is how many digits always fit in 64 bits.
const safeDigits = 18

var errHugeNumber = errors.New("a number may have at most " + strconv.Itoa(MostDigits) + " digits, and an exponent of at most that")

// scanNumber checks the number that starts at that position, and returns its end.
func scanNumber(s string, start int) (int, kind, error) {
	first, k := start, whole
	if byteAt(s, first) == '-' {
		first++
	}
	at := text.SkipDigits(s, first)
	if at == first {
		return 0, 0, expected("a value", s, first)
	}
	if s[first] == '0' && at > first+1 {
		return 0, 0, expected("a number with no leading zero", s, start)
	}
	if byteAt(s, at) == '.' {
		first, k = at+1, fraction
		if at = text.SkipDigits(s, first); at == first {
			return 0, 0, expected("a digit", s, at)
		}
	}
	if byteAt(s, at)|0x20 == 'e' {
		if first, k = at+1, fraction; byteAt(s, first) == '-' || byteAt(s, first) == '+' {
			first++
		}
		if at = text.SkipDigits(s, first); at == first {
			return 0, 0, expected("a digit", s, at)
		}
		if exponent, err := strconv.Atoi(s[first:at]); err != nil || exponent > MostDigits {
			return 0, 0, errHugeNumber
		}
	}
	if at-start > MostDigits {
		return 0, 0, errHugeNumber
	}
	if k == whole && at-start > safeDigits {
		if _, err := strconv.ParseInt(s[start:at], 10, 64); err != nil {
			k = wide
		}
	}
	return at, k, nil
}

// scanScalar checks the value that starts at that position, which is no list or object, and returns its end.
func scanScalar(s string, at int) (int, kind, error) {
	word, k := "", boolean
	switch byteAt(s, at) {
	case '"':
		return scanString(s, at)
	case 't':
		word = "true"
	case 'f':
		word = "false"
	case 'n':
		word, k = "null", null
	default:
		return scanNumber(s, at)
	}
	if strings.HasPrefix(s[at:], word) {
		return at + len(word), k, nil
	}
	if strings.HasPrefix(word, s[at:]) {
		at = len(s)
	}
	return 0, 0, expected("a value", s, at)
}

// scalar returns the value of what scanScalar has passed.
func scalar(spelled string, k kind, arena *value.Arena) value.Value {
	switch k {
	case plain, escaped:
		return value.OfString(content(spelled, k, arena))
	case whole:
		return value.OfLong(wholeOf(spelled))
	case wide, fraction:
		d, _ := decimal.Parse(spelled)
		return value.OfDecimal(d)
	case boolean:
		return value.OfBool(spelled == "true")
	}
	return value.Nil
}

// shortWholeOf is wholeOf for the first of eight bytes, which are that many digits. It joins them in pairs, in every
// lane at once, since a loop's length would be guessed wrongly for numbers of mixed sizes.
func shortWholeOf(word uint64, digits uint32) int64 {
	word = word & (0x0F * ones) << ((64 - 8*digits) & 63)
	word = word * (10<<8 + 1) >> 8 & 0x00FF_00FF_00FF_00FF
	word = word * (100<<16 + 1) >> 16 & 0x0000_FFFF_0000_FFFF
	return int64(word * (10_000<<32 + 1) >> 32)
}

// wholeOf returns a whole number that is known to fit. The least one overflows, and is its own negation.
func wholeOf(spelled string) (n int64) {
	if spelled[0] == '-' {
		return -wholeOf(spelled[1:])
	}
	for i := range len(spelled) {
		n = n*10 + int64(spelled[i]-'0')
	}
	return n
}
