package pattern

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// translator reads JavaScript's syntax and writes Java's.
type translator struct {
	*Pattern
	units           []uint16
	at              int
	out             strings.Builder
	declined        bool
	groups, depth   int
	spellBoundaries bool
	// sure lists the groups that have matched on every way to here. Where one hasn't, Java's reference to it fails
	// and JavaScript's matches nothing.
	sure []sureGroup
}

type sureGroup struct {
	number     int
	mayBeEmpty bool
}

const (
	end        = -1
	maxNesting = 100

	notLineEnd = `[^\n\r\u2028\u2029]`
	spaces     = `\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`
)

func (t *translator) decline() { t.declined, t.at = true, len(t.units) }

func (t *translator) has(flag Flags) bool { return t.Flags&flag != 0 }

func (t *translator) more() bool { return t.at < len(t.units) }

func (t *translator) peek(ahead int) rune {
	if t.at+ahead >= len(t.units) {
		return end
	}
	return rune(t.units[t.at+ahead])
}

func (t *translator) take() rune {
	r := t.peek(0)
	t.at = min(t.at+1, len(t.units))
	return r
}

func (t *translator) accept(s string) bool {
	for i, r := range s {
		if t.peek(i) != r {
			return false
		}
	}
	t.at += len(s)
	return true
}

// next returns up to n of the units that come next.
func (t *translator) next(n int) string {
	return string(utf16.Decode(t.units[t.at:min(t.at+n, len(t.units))]))
}

// choice translates alternatives, and like the functions below reports whether they may match nothing.
func (t *translator) choice() (mayBeEmpty bool) {
	for sure, several := len(t.sure), false; ; several = true {
		allEmpty := true
		for t.more() && t.peek(0) != '|' && t.peek(0) != ')' {
			allEmpty = t.term() && allEmpty
		}
		if several || t.peek(0) == '|' {
			t.sure = t.sure[:sure]
		}
		if mayBeEmpty = mayBeEmpty || allEmpty; !t.accept("|") {
			return mayBeEmpty
		}
		t.out.WriteByte('|')
	}
}

func (t *translator) term() (mayBeEmpty bool) {
	if _, dangling := t.quantifier(); dangling != "" {
		t.decline()
	}
	inner, sure := t.groups, len(t.sure)
	if t.peek(0) == '(' && t.peek(1) != '?' {
		inner++
	}
	mayBeEmpty = t.atom()
	optional, quantifier := t.quantifier()
	if quantifier == "" {
		return mayBeEmpty
	}
	if mayBeEmpty { // the languages end such a repeat differently
		t.decline()
	}
	if optional {
		t.sure = t.sure[:sure]
	}
	// JavaScript forgets the groups inside a repeat at each round, and Java doesn't.
	t.onlyWhole = t.onlyWhole || quantifier != "?" && t.groups > inner
	if t.out.WriteString(quantifier); t.accept("?") {
		t.out.WriteByte('?')
	}
	return optional
}

func (t *translator) quantifier() (optional bool, quantifier string) {
	switch t.peek(0) {
	case '*', '?':
		return true, string(t.take())
	case '+':
		return false, string(t.take())
	case '{':
		const longest = 64
		counts, _, closed := strings.Cut(t.next(longest)[1:], "}")
		if least, most, _ := strings.Cut(counts, ","); closed && least != "" && strings.Trim(least+most, "0123456789") == "" {
			t.at += len(counts) + 2
			return strings.Trim(least, "0") == "", "{" + counts + "}"
		}
	}
	return false, ""
}

func (t *translator) atom() (mayBeEmpty bool) {
	switch r := t.take(); {
	case r == '(':
		return t.group()
	case r == '[':
		t.class()
	case r == '.' && t.has(DotAll):
		t.out.WriteString(`[\s\S]`)
	case r == '.':
		t.out.WriteString(notLineEnd)
	case r == '^':
		return t.anchor(t.has(Multiline), `(?<!`+notLineEnd+`)`, `\A`)
	case r == '$':
		return t.anchor(t.has(Multiline), `(?!`+notLineEnd+`)`, `\z`)
	case r == '\\' && t.accept("b"):
		return t.anchor(t.spellBoundaries, `(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))`, `\b`)
	case r == '\\' && t.accept("B"):
		return t.anchor(t.spellBoundaries, `(?:(?<=\w)(?=\w)|(?<!\w)(?!\w))`, `\B`)
	case r == '\\' && t.peek(0) >= '1' && t.peek(0) <= '9':
		return t.reference()
	case r == '\\':
		if r = t.escape(); r != end {
			t.literal(r)
		}
	case r != end:
		t.literal(r)
	}
	return false
}

func (t *translator) reference() (mayBeEmpty bool) {
	number := int(t.take() - '0')
	i := slices.IndexFunc(t.sure, func(g sureGroup) bool { return g.number == number })
	if i < 0 || unicode.IsDigit(t.peek(0)) {
		t.decline()
		return true
	}
	t.refers = true
	fmt.Fprintf(&t.out, `\%d`, number)
	return t.sure[i].mayBeEmpty
}

func (t *translator) anchor(spell bool, spelled, plain string) (mayBeEmpty bool) {
	if spell {
		plain = spelled
	}
	t.out.WriteString(plain)
	return true
}

func (t *translator) literal(r rune) {
	if !t.has(IgnoreCase) || r <= unicode.MaxASCII {
		t.span(r, r)
		return
	}
	t.out.WriteByte('[')
	t.span(r, r)
	t.out.WriteByte(']')
}

func (t *translator) group() (mayBeEmpty bool) {
	opening, before := "("+t.next(2), t.groups
	looks := t.accept("?=") || t.accept("?!")
	behind := "(" + t.next(3)
	switch {
	case looks || t.accept("?:"):
	case t.accept("?<=") || t.accept("?<!"):
		opening, looks = behind, true
	case t.peek(0) == '?':
		t.decline()
	default:
		opening = "("
		t.groups++
	}
	if t.depth++; t.depth > maxNesting {
		t.decline()
	}
	t.out.WriteString(opening)
	mayBeEmpty = t.choice()
	// JavaScript matches backward behind, which shows in groups and references.
	if t.depth--; !t.accept(")") || opening == behind && (t.groups > before || t.refers) {
		t.decline()
	}
	if t.out.WriteByte(')'); opening == "(" {
		t.sure = append(t.sure, sureGroup{before + 1, mayBeEmpty})
	}
	t.onlyWhole = t.onlyWhole || looks && t.groups > before
	return mayBeEmpty || looks
}

func (t *translator) class() {
	switch {
	case t.accept("]"):
		t.out.WriteString(`[^\s\S]`)
		return
	case t.accept("^]"):
		t.out.WriteString(`[\s\S]`)
		return
	}
	if t.out.WriteByte('['); t.accept("^") {
		t.out.WriteByte('^')
	}
	for t.more() && t.peek(0) != ']' {
		lo := t.member()
		if t.peek(0) != '-' || t.peek(1) == ']' {
			t.span(lo, lo)
			continue
		}
		t.at++
		if hi := t.member(); lo != end && hi != end {
			t.span(lo, hi)
		} else { // beside a set such as \d, a dash is itself
			t.span(lo, lo)
			t.span('-', '-')
			t.span(hi, hi)
		}
	}
	if t.out.WriteByte(']'); !t.accept("]") {
		t.decline()
	}
}

// member reads a character of a class, or writes a set and returns end.
func (t *translator) member() rune {
	switch r := t.take(); {
	case r != '\\':
		return r
	case t.accept("b"):
		return '\b'
	}
	return t.escape()
}

// escape reads what follows a backslash. It returns a character, or writes a set and returns end.
func (t *translator) escape() rune {
	r := t.take()
	switch control := strings.IndexRune("tnvfr", r); {
	case control >= 0:
		return '\t' + rune(control)
	case strings.ContainsRune("dDwW", r):
		t.out.WriteString(`\` + string(r))
	case r == 's':
		t.out.WriteString("[" + spaces + "]")
	case r == 'S':
		t.out.WriteString("[^" + spaces + "]")
	case r == 'x':
		return t.hexadecimal(2)
	case r == 'u':
		return t.hexadecimal(4)
	case r == '0' && !unicode.IsDigit(t.peek(0)):
		return 0
	case r >= '0' && r <= '9':
		t.decline()
	case r == end || r <= unicode.MaxASCII && unicode.IsLetter(r):
		t.decline()
	default:
		return r
	}
	return end
}

func (t *translator) hexadecimal(digits int) rune {
	code, err := strconv.ParseUint(t.next(digits), 16, 16)
	if err != nil || len(t.next(digits)) < digits {
		t.decline()
		return end
	}
	t.at += digits
	return rune(code)
}

// span writes a range of characters, and with the flag i their other cases beyond ASCII.
func (t *translator) span(lo, hi rune) {
	const firstHalf, lastHalf = 0xD800, 0xDFFF
	touches := lo <= standIn && hi >= standIn || lo <= lastHalf && hi >= firstHalf
	switch {
	case lo == end:
		return
	case hi < lo:
		t.decline()
	case touches && (lo > standIn || hi < lastHalf):
		t.decline()
	}
	if fmt.Fprintf(&t.out, `\x{%x}`, lo); hi > lo {
		fmt.Fprintf(&t.out, `-\x{%x}`, hi)
	}
	for r := max(lo, unicode.MaxASCII+1); t.has(IgnoreCase) && r <= hi; r++ {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if other > unicode.MaxASCII && (other < lo || other > hi) && unicode.ToUpper(other) == unicode.ToUpper(r) {
				fmt.Fprintf(&t.out, `\x{%x}`, other)
			}
		}
	}
}
