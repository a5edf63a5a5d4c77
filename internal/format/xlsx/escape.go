package xlsx

// A workbook's text is escaped twice: as XML, and under that with _xHHHH_ for the UTF-16 units that XML can't hold.

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

const unitBytes = len("_x000D_")

// special marks the bytes that may stand for, or have to be written as, something else.
var special = [256]bool{
	true, true, true, true, true, true, true, true, true, false, false, true, true, true, true, true,
	true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true,
	'"': true, '&': true, '<': true, '>': true, '_': true,
}

// isPlain reports whether a text is ASCII that is the same escaped or not.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; special[c] || c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// appendText appends what escaped text stands for.
func appendText(dst []byte, s string) ([]byte, error) {
	if isPlain(s) {
		return append(dst, s...), nil
	}
	start := len(dst)
	dst, err := appendEntities(dst, s)
	return decodeUnits(dst, start), err
}

// appendEntities appends text as XML reads it, which makes LF of any line break.
func appendEntities(dst []byte, s string) ([]byte, error) {
	if !utf8.ValidString(s) {
		return dst, errNotXML
	}
	for at := strings.IndexAny(s, "&\r"); at >= 0; at = strings.IndexAny(s, "&\r") {
		if dst = append(dst, s[:at]...); s[at] == '\r' {
			dst, s = append(dst, '\n'), strings.TrimPrefix(s[at+1:], "\n")
			continue
		}
		name, rest, ended := strings.Cut(s[at+1:], ";")
		r, ok := entity(name)
		if !ok || !ended {
			return dst, fmt.Errorf("its XML has the unknown entity %s", diag.Quote("&"+name))
		}
		dst, s = utf8.AppendRune(dst, r), rest
	}
	return append(dst, s...), nil
}

func entity(name string) (rune, bool) {
	for i, known := range [...]string{"amp", "lt", "gt", "quot", "apos"} {
		if name == known {
			return rune(`&<>"'`[i]), true
		}
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 21)
	return rune(n), numeric && err == nil && utf8.ValidRune(rune(n))
}

// unitAt reads the _xHHHH_ that starts s.
func unitAt(s string) (rune, bool) {
	if len(s) < unitBytes || s[0] != '_' || s[1] != 'x' || s[unitBytes-1] != '_' {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:unitBytes-1], 16, 16)
	return rune(n), err == nil
}

// decodeUnits replaces, in place and from start on, each _xHHHH_ that is a character or half of a whole pair.
func decodeUnits(text []byte, start int) []byte {
	first := bytes.Index(text[start:], []byte("_x"))
	if first < 0 {
		return text
	}
	done := text[:start+first]
	for rest := value.Borrow(text[start+first:]); rest != ""; {
		r, ok := unitAt(rest)
		size := unitBytes
		if ok && utf16.IsSurrogate(r) {
			low, _ := unitAt(rest[unitBytes:])
			r, size = utf16.DecodeRune(r, low), 2*unitBytes
			ok = r != utf8.RuneError
		}
		if ok {
			done, rest = utf8.AppendRune(done, r), rest[size:]
		} else {
			done, rest = append(done, rest[0]), rest[1:]
		}
	}
	return done
}

var errNotText = errors.New("its text holds half of a surrogate pair, or bytes that aren't UTF-8")

// appendEscaped appends text as an element or an attribute holds it.
func appendEscaped(dst []byte, s string) ([]byte, error) {
	if isPlain(s) {
		return append(dst, s...), nil
	}
	if !utf8.ValidString(s) {
		return dst, errNotText
	}
	for at, r := range s {
		switch {
		case r == '&':
			dst = append(dst, "&amp;"...)
		case r == '<':
			dst = append(dst, "&lt;"...)
		case r == '>':
			dst = append(dst, "&gt;"...)
		case r == '"':
			dst = append(dst, "&quot;"...)
		case r == '\r':
			dst = append(dst, "&#13;"...)
		case r == '_' && mayOpenUnit(s[at:]), r < ' ' && special[r], r == 0xFFFE, r == 0xFFFF:
			dst = fmt.Appendf(dst, "_x%04X_", r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst, nil
}

// mayOpenUnit reports whether s would start with an _xHHHH_, once an escape after its digits had closed that.
func mayOpenUnit(s string) bool {
	if len(s) < unitBytes || s[1] != 'x' {
		return false
	}
	_, ok := unitAt(s[:unitBytes-1] + "_")
	last := s[unitBytes-1]
	return ok && (last == '_' || last < ' ' || last == 0xEF)
}
