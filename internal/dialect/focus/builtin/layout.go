package builtin

import (
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareLayout(t *table) {
	t.define("CTRAN(length, text, from_code, to_code, output)", "Replaces every character of one code with that of another.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn3(translate), c.sized(1, 0), c.long(2), c.long(3)), c.known(0))
	}).Example(`CTRAN(6, 'a b c', 32, 95, 'A6')`, "a_b_c_")
	t.define("CTRFLD(text, length, output)", "Centres the text. An odd blank goes on the right.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn2(func(e *rt.Env, s string, n int64) string { return indented(e, s, n, 2) }), c.head(0, 1), c.long(1)), c.known(1))
	}).Example(`CTRFLD('ab', 7, 'A7') | '.'`, "  ab   .")
	t.define("LJUST(length, text, output)", "Moves leading blanks to the end.",
		reshaped(func(_ *rt.Env, s string) string { return chars.TrimStart(s) })).Example(`LJUST(5, '  ab', 'A5') | '.'`, "ab   .")
	t.define("RJUST(length, text, output)", "Moves trailing blanks to the front.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn2(func(e *rt.Env, s string, n int64) string { return indented(e, s, n, 1) }), c.head(1, 0), c.long(0)), c.known(0))
	}).Example(`RJUST(5, 'ab', 'A5')`, "   ab")
	t.define("OVRLAY(text, length, new, new_length, position, output)", "Writes over the text from a position. A position or a new length below 1 gives blanks.",
		func(c *call) operand.Operand {
			return c.textOut(c.apply(rt.Fn3(func(e *rt.Env, s, with string, at int64) string {
				if at < 1 || with == "" {
					return ""
				}
				return chars.Head(overlay(e, s, with, at, chars.Count(with)), chars.Count(s))
			}), c.sized(0, 1), c.sized(2, 3), c.long(4)), c.known(1))
		}).Example(`OVRLAY('4000123456', 10, '****', 4, 3, 'A10')`, "40****3456")
	t.define("PARAG(length, text, delimiter, most, output)", "Puts the delimiter in place of blanks, so that no piece is longer than most.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn3(paragraphs), c.sized(1, 0), c.text(2).X, c.long(3)), c.known(0))
	}).Example(`PARAG(17, 'one two three ten', '/', 9, 'A17')`, "one two/three ten")
	t.define("REVERSE(length, text, output)", "Reverses the characters, trailing blanks included.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn1(func(e *rt.Env, s string) string { return e.String(text.AppendReverse(e.Buffer(), s)) }), c.sized(1, 0)), c.known(0))
	}).Example(`REVERSE(4, 'abc', 'A4')`, " cba")
	t.define("SQUEEZ(length, text, output)", "Makes each run of blanks one blank.", reshaped(squeeze)).Example(`SQUEEZ(9, 'a   b  c', 'A9')`, "a b c")
	t.define("STRIP(length, text, character, output)", "Removes every occurrence of a character.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn2(func(e *rt.Env, s, unwanted string) string { return replace(e, s, chars.First(unwanted), "") }), c.head(1, 0), c.text(2).X), c.known(0))
	}).Example(`STRIP(8, '55-01-42', '-', 'A8')`, "550142")
	t.define("STRREP(length, text, find_length, find, new_length, new, output_length, output)", "Replaces every occurrence. A new length of 0 removes them.",
		func(c *call) operand.Operand {
			replaced := c.apply(rt.Fn3(replace), c.sized(1, 0), c.sized(3, 2), c.sized(5, 4))
			return c.textOut(c.apply(rt.Pure2(chars.Head), replaced, c.long(6)), c.known(6))
		}).Example(`STRREP(5, 'a,b,c', 1, ',', 2, '; ', 9, 'A9')`, "a; b; c")
	t.define("SUBSTR(length, text, start, end, result_length, output)", "The characters from start to end, or blanks if those are not within the length.",
		func(c *call) operand.Operand {
			return c.textOut(applyN(c, func(_ *rt.Env, a []value.Value) string {
				length, start, end := a[0].Long(), a[2].Long(), a[3].Long()
				if start < 1 || end < start || end > length {
					return ""
				}
				return chars.Head(chars.Skip(a[1].Str(), start-1), min(end-start+1, a[4].Long()))
			}, c.long(0), c.text(1).X, c.long(2), c.long(3), c.long(4)), c.known(4))
		}).Example(`SUBSTR(10, '78701-2210', 7, 10, 4, 'A4')`, "2210")
	t.define("TRIM(where, text, length, pattern, pattern_length, output)", "Removes repeats of a pattern from the start ('L'), the end ('T') or both ('B'). Padding shields the end.",
		func(c *call) operand.Operand {
			return c.textOut(c.apply(rt.Fn3(trim), choice(c, 0, ends), c.sized(1, 2), c.sized(3, 4)), c.known(2))
		}).Example(`TRIM('L', '000420', 6, '0', 1, 'A6')`, "420")
}

func translate(e *rt.Env, s string, from, to int64) string {
	if from != int64(rune(from)) || !utf8.ValidRune(rune(from)) || !strings.ContainsRune(s, rune(from)) {
		return s
	}
	return replace(e, s, character(e, from), character(e, to))
}

// indented returns s, without its outer blanks, after a share of the room that a width leaves.
func indented(e *rt.Env, s string, width, share int64) string {
	operand.CheckLength(width)
	s = chars.Trim(s)
	return e.String(append(chars.AppendBlanks(e.Buffer(), (max(width, 0)-chars.Count(s))/share), s...))
}

// overlay replaces n characters of s, from a position.
func overlay(e *rt.Env, s, with string, at, n int64) string {
	before := chars.Head(s, max(at, 1)-1)
	return e.String(append(append(append(e.Buffer(), before...), with...), chars.Skip(s[len(before):], n)...))
}

func paragraphs(e *rt.Env, s, delimiter string, most int64) string {
	b := e.Buffer()
	for most > 0 {
		piece := chars.Head(s, most)
		if len(piece) == len(s) {
			break
		}
		if blank := strings.LastIndexByte(piece, ' '); blank >= 0 {
			piece = piece[:blank]
		}
		b, s = append(append(b, piece...), chars.First(delimiter)...), chars.Skip(s[len(piece):], 1)
	}
	return e.String(append(b, s...))
}

func squeeze(e *rt.Env, s string) string {
	b := e.Buffer()
	for i := range len(s) {
		if s[i] != ' ' || i == 0 || s[i-1] != ' ' {
			b = append(b, s[i])
		}
	}
	return e.String(b)
}

func replace(e *rt.Env, s, old, with string) string {
	if old == "" || !strings.Contains(s, old) {
		return s
	}
	if len(with) > len(old) {
		rt.CheckText(len(s) + strings.Count(s, old)*(len(with)-len(old)))
	}
	return e.String(text.AppendReplace(e.Buffer(), s, old, with))
}

// The ends of a text, as bits.
const (
	leading  int64 = 1
	trailing int64 = 2
)

var ends = map[string]int64{"L": leading, "T": trailing, "B": leading | trailing}

func trim(_ *rt.Env, where int64, s, pattern string) string {
	for pattern != "" && where&leading != 0 && strings.HasPrefix(s, pattern) {
		s = s[len(pattern):]
	}
	for pattern != "" && where&trailing != 0 && strings.HasSuffix(s, pattern) {
		s = s[:len(s)-len(pattern)]
	}
	return s
}

// character returns the character of a code, and ends the row if there is none.
func character(e *rt.Env, code int64) string {
	if code != int64(rune(code)) || !utf8.ValidRune(rune(code)) {
		operand.Failf("%d is not the code of a character", code)
	}
	return e.String(utf8.AppendRune(e.Buffer(), rune(code)))
}
