package builtin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareSearch(t *table) {
	t.define("ARGLEN(length, text, output)", "The length without trailing blanks.", func(c *call) operand.Operand {
		return c.wholeOut(c.apply(rt.Pure1(func(s string) int64 { return chars.Count(chars.TrimEnd(s)) }), c.head(1, 0)))
	}).Example(`ARGLEN(8, 'rope  ', 'I2')`, "4")
	t.define("ASIS(value)", "The value itself. In a -SET, blanks and zero are told apart without it.",
		func(c *call) operand.Operand { return c.value(0) }).Example(`ASIS(' ') EQ '0'`, "0")
	t.define("BYTVAL(text, output)", "The Unicode code of the first character.", func(c *call) operand.Operand {
		return c.wholeOut(c.apply(rt.Pure1(firstCode), c.text(0).X))
	}).Example(`BYTVAL('az', 'I3')`, "97")
	t.define("CHKFMT(length, text, mask, output)", "0 if the text fits the mask, or else the first position that doesn't. A is a letter, 9 a digit, X either, $ anything.",
		func(c *call) operand.Operand {
			return c.wholeOut(c.apply(rt.Pure2(checkFormat), c.sized(1, 0), c.text(2).X))
		}).
		Example(`CHKFMT(5, 'AB-1x', 'AA-99', 'I2')`, "5")
	t.define("CHKNUM(length, text, output)", "1 if the text is a number, or else 0.", func(c *call) operand.Operand {
		return c.wholeOut(c.apply(rt.Pure1(func(s string) int64 {
			_, ok := value.ParseNumber(s)
			return truth(ok)
		}), c.head(1, 0)))
	}).Example(`CHKNUM(6, '-12.5', 'I1')`, "1")
	t.define("GETTOK(text, length, n, delimiter, result_length, output)", "Token n, counted from the right if n is negative. A run of blanks is one delimiter.",
		func(c *call) operand.Operand {
			found := c.apply(rt.Fn3(getToken), c.head(0, 1), c.long(2), c.text(3).X)
			return c.textOut(c.apply(rt.Pure2(chars.Head), found, c.long(4)), c.known(4))
		}).Example(`GETTOK('a/b/c', 5, -2, '/', 3, 'A3')`, "b").Example(`GETTOK(' a  b', 9, 2, ' ', 3, 'A3')`, "b")
	t.define("PATTERN(length, text, output)", "The text's shape: A for a capital, a for a small letter, 9 for a digit, X for a control character.",
		reshaped(shape)).Example(`PATTERN(7, 'Ab-12 c', 'A7')`, "Aa-99 a")
	t.define("POSIT(text, length, find, find_length, output)", "The first position of a text in another, or 0.", func(c *call) operand.Operand {
		return c.wholeOut(c.apply(rt.Pure2(position), c.sized(0, 1), c.sized(2, 3)))
	}).Example(`POSIT('78701-2210', 10, '-', 1, 'I2')`, "6")
	t.define("SOUNDEX(length, text, output)", "A letter and three digits that stand for how a name sounds. The length may be in quotes.",
		func(c *call) operand.Operand { return c.textOut(c.apply(rt.Fn1(soundex), c.head(1, 0)), 4) }).Example(`SOUNDEX('08', 'Tymczak', 'A4')`, "T522")
}

func firstCode(s string) int64 {
	r, _ := utf8.DecodeRuneInString(chars.First(s))
	return int64(r)
}

func checkFormat(s, mask string) (at int64) {
	for _, r := range s {
		want, size := utf8.DecodeRuneInString(mask)
		mask, at = mask[size:], at+1
		fits := r == want
		switch want {
		case 'A':
			fits = unicode.IsLetter(r)
		case '9':
			fits = unicode.IsDigit(r)
		case 'X':
			fits = unicode.IsLetter(r) || unicode.IsDigit(r)
		case '$':
			fits = true
		}
		if !fits || size == 0 {
			return at
		}
	}
	return 0
}

func getToken(e *rt.Env, s string, n int64, delimiter string) string {
	s, delimiter = chars.Trim(s), chars.First(delimiter)
	if delimiter == " " {
		s = squeeze(e, s)
	}
	return token(s, delimiter, n)
}

// token returns piece n of s, from 1, or from the end if n is negative.
func token(s, delimiter string, n int64) string {
	if n < 0 {
		n += int64(strings.Count(s, delimiter)) + 2
	}
	for piece := range strings.SplitSeq(s, delimiter) {
		if n--; n == 0 {
			return piece
		}
	}
	return ""
}

func shape(e *rt.Env, s string) string {
	b := e.Buffer()
	for _, r := range s {
		switch {
		case unicode.IsLower(r):
			r = 'a'
		case unicode.IsLetter(r):
			r = 'A'
		case unicode.IsDigit(r):
			r = '9'
		case unicode.IsControl(r):
			r = 'X'
		}
		b = utf8.AppendRune(b, r)
	}
	return e.String(b)
}

func position(s, sought string) int64 {
	at := strings.Index(s, sought)
	if at < 0 || sought == "" {
		return 0
	}
	return chars.Count(s[:at]) + 1
}

func soundex(e *rt.Env, s string) string {
	// A vowel, 0, parts two equal sounds. H and W, which are blanks here, don't.
	const sounds = "0123012 02245501262301 202"
	b, before := e.Buffer(), byte(0)
	for i := 0; i < len(s) && len(b) < 4; i++ {
		letter := s[i] &^ 0x20
		if letter < 'A' || letter > 'Z' {
			continue
		}
		sound := sounds[letter-'A']
		if len(b) == 0 {
			b = append(b, letter)
		} else if sound > '0' && sound != before {
			b = append(b, sound)
		}
		if sound != ' ' {
			before = sound
		}
	}
	if len(b) > 0 {
		b = append(b, "000"[len(b)-1:]...)
	}
	return e.String(b)
}
