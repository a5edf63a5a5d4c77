package gjson

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The control characters that have a letter to escape them, and those letters.
const (
	controls       = "\b\f\n\r\t"
	controlLetters = "bfnrt"
)

// stringBody returns the start of s up to the first quote that is not escaped, and whether that has any escape.
func stringBody(s string) (body string, escaped bool) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i := 0; i < len(s); i++ {
		for ; i+8 < len(s); i += 8 {
			word := binary.LittleEndian.Uint64(value.View(s[i:]))
			quotes, slashes := word^'"'*ones, word^'\\'*ones
			if found := ((quotes-ones)&^quotes | (slashes-ones)&^slashes) & highs; found != 0 {
				i += bits.TrailingZeros64(found) / 8
				break
			}
		}
		switch s[i] {
		case '"':
			return s[:i], escaped
		case '\\':
			escaped = true
			i++
		}
	}
	return s, escaped
}

// unitOf reads the four hexadecimal digits at the start of s. Like Java's parseInt, it allows a sign.
func unitOf(s string) (uint16, bool) {
	n, err := strconv.ParseInt(s[:4], 16, 32)
	return uint16(n), err == nil
}

// appendDecoded appends the body of a JSON string with its escapes undone, as JsonSlurper does.
func appendDecoded(dst []byte, s string) ([]byte, *rt.Exception) {
	for {
		plain, rest, found := strings.Cut(s, `\`)
		dst = text.Append(dst, plain)
		switch {
		case !found:
			return dst, nil
		case rest == "":
			return dst, rt.Errorf(rt.ArrayIndexOutOfBounds, "the text ends with a backslash")
		}
		letter := rest[0]
		s = rest[1:]
		switch i := strings.IndexByte(controlLetters, letter); {
		case i >= 0:
			dst = append(dst, controls[i])
		case letter == '"' || letter == '\\' || letter == '/':
			dst = append(dst, letter)
		case letter != 'u':
			return dst, rt.Errorf(jsonException, "Unable to decode string")
		case len(s) >= 4: // with fewer characters left, Groovy drops the \u
			unit, ok := unitOf(s)
			if !ok {
				return dst, rt.Errorf(rt.NumberFormat, "For input string: \"%.4s\" under radix 16", s)
			}
			dst, s = text.AppendChar(dst, unit), s[4:]
		}
	}
}

// An escaping says how text is written inside quotes.
type escaping struct {
	digits      string // the sixteen hexadecimal ones
	quoted      string // the characters that get a backslash
	keepUnicode bool
}

var (
	jsonEscaping       = escaping{digits: "0123456789abcdef", quoted: `"\`}
	javaEscaping       = escaping{digits: "0123456789ABCDEF", quoted: `"\`}
	javaScriptEscaping = escaping{digits: "0123456789ABCDEF", quoted: `"\'/`}
)

func (how *escaping) append(dst []byte, s string) []byte {
	done := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if (c >= '0' && c != '\\' || c > '\'' && c < '/' || c == ' ') && (c < 0x7F || how.keepUnicode) {
			continue
		}
		backslashed := strings.IndexByte(how.quoted, c) >= 0
		if c >= ' ' && c < '0' && !backslashed {
			continue
		}
		dst = append(dst, s[done:i]...)
		r, size := rune(c), 1
		if c >= utf8.RuneSelf {
			r, size = text.Decode(s[i:])
		}
		if control := strings.IndexByte(controls, c); control >= 0 {
			dst = append(dst, '\\', controlLetters[control])
		} else if backslashed {
			dst = append(dst, '\\', c)
		} else {
			dst = how.appendUnits(dst, r)
		}
		i += size - 1
		done = i + 1
	}
	return append(dst, s[done:]...)
}

func (how *escaping) appendUnits(dst []byte, r rune) []byte {
	first, second := text.Halves(r)
	d := how.digits
	dst = append(dst, '\\', 'u', d[first>>12], d[first>>8&15], d[first>>4&15], d[first&15])
	if second != 0 {
		return how.appendUnits(dst, rune(second))
	}
	return dst
}

func (how *escaping) appendQuoted(dst []byte, s string) []byte {
	// Most texts are short and need no escape, so they are copied as they are looked at.
	at := len(dst) + 1
	dst = slices.Grow(dst, len(s)+2)[:at+len(s)+1]
	copied := dst[at:][:len(s)]
	for i := range copied {
		c := s[i]
		if c < '0' && c != ' ' && c != '-' && c != '.' || c == '\\' || c >= 0x7F {
			dst[at-1] = '"'
			return append(how.append(dst[:at+i], s[i:]), '"')
		}
		copied[i] = c
	}
	dst[at-1], dst[at+len(s)] = '"', '"'
	return dst
}

var escapeUtilsClass = rt.NewClass("groovy.json.StringEscapeUtils")

func declareEscapes(lib *rt.Library) {
	rewriter := func(rewrite func(dst []byte, s string) []byte) *rt.Impl {
		return rt.Fn1(func(e *rt.Env, s value.Value) value.Value {
			if s.IsNull() {
				return s
			}
			return value.OfString(e.String(rewrite(e.Buffer(), s.Str())))
		}).Takes(0, rt.String.OrNull()).Returns(rt.String.OrNull())
	}
	c := lib.Class(escapeUtilsClass)
	c.Static("escapeJava", "A text as it is written inside a Java string, in ASCII.", rewriter(javaEscaping.append)).
		Example(`groovy.json.StringEscapeUtils.escapeJava('"Zoë"')`, `\"Zo\u00EB\"`)
	c.Static("escapeJavaScript", "Like escapeJava, and also escapes ' and /.", rewriter(javaScriptEscaping.append)).
		Example(`groovy.json.StringEscapeUtils.escapeJavaScript("o'brien")`, `o\'brien`)
	c.Static("unescapeJava", "A text with its backslash escapes undone.", rewriter(appendUnescaped)).
		Example(`groovy.json.StringEscapeUtils.unescapeJava('Zo\\' + 'u00eb')`, "Zoë")
	c.Static("unescapeJavaScript", "The same as unescapeJava.", rewriter(appendUnescaped))
}

// appendUnescaped is unescapeJava, which drops the backslash of an escape that it doesn't know.
func appendUnescaped(dst []byte, s string) []byte {
	for {
		plain, rest, _ := strings.Cut(s, `\`)
		if rest == "" {
			return text.Append(dst, s)
		}
		dst, s = text.Append(dst, plain), rest[1:]
		switch i := strings.IndexByte(controlLetters, rest[0]); {
		case i >= 0:
			dst = append(dst, controls[i])
		case rest[0] == '\\':
			dst = append(dst, '\\')
		case rest[0] != 'u':
			s = rest
		case len(s) < 4:
			return dst
		default:
			unit, ok := unitOf(s)
			if !ok {
				panic(rt.Errorf(rt.RuntimeException, "Unable to parse unicode value: %.4s", s))
			}
			dst, s = text.AppendChar(dst, unit), s[4:]
		}
	}
}
