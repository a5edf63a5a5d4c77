package builtin

import (
	"unicode"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

func declareCase(t *table) {
	t.define("LCWORD(length, text, output)", "Capitalises each word. A word starts after anything but a letter or a digit.",
		reshaped(titled(afterAnyMark))).Example(`LCWORD(20, 'D''ARCY-LEE''S 3RD', 'A20')`, "D'Arcy-Lee'S 3rd")
	t.define("LCWORD2(length, text, output)", "Capitalises after a blank, a double quote, or an apostrophe that isn't before a word's last letter.",
		reshaped(titled(afterBlank))).Example(`LCWORD2(20, 'D''ARCY-LEE''S', 'A20')`, "D'Arcy-lee's")
	t.define("LCWORD3(length, text, output)", "As LCWORD, but a word's last letter stays small after an apostrophe.",
		reshaped(titled(afterMark))).Example(`LCWORD3(20, 'D''ARCY-LEE''S', 'A20')`, "D'Arcy-Lee's")
	t.define("LOCASE(length, text, output)", "Makes every letter small.", reshaped(lower)).Example(`LOCASE(5, 'ÉCOLE', 'A5')`, "école")
	t.define("UPCASE(length, text, output)", "Makes every letter a capital.", reshaped(upper)).Example(`UPCASE(3, 'kites', 'A5')`, "KIT")
}

// reshaped lowers F(length, text, output) for a function that makes no text longer, and ignores trailing blanks.
func reshaped(f func(*rt.Env, string) string) func(*call) operand.Operand {
	return func(c *call) operand.Operand { return c.textOut(c.apply(rt.Fn1(f), c.head(1, 0)), c.known(0)) }
}

func upper(e *rt.Env, s string) string { return e.Recase(s, text.UpperEach) }
func lower(e *rt.Env, s string) string { return e.Recase(s, text.LowerEach) }

// titled returns a function that capitalises words. starts says whether one starts after a character that is
// neither a letter nor a digit, given the text after that.
func titled(starts func(mark rune, rest string) bool) func(*rt.Env, string) string {
	return func(e *rt.Env, s string) string {
		// The ASCII letters that the text starts with, which are often all of it, are changed in place.
		b, n := append(e.Buffer(), s...), 0
		for ; n < len(b) && (b[n]|0x20)-'a' < 26; n++ {
			b[n] |= 0x20
		}
		if n > 0 {
			b[0] &^= 0x20
		}
		b, s, capital := b[:n], s[n:], n == 0
		for i, r := range s {
			switch small := r | 0x20; {
			case small >= 'a' && small <= 'z':
				if capital {
					small -= 0x20
				}
				b, capital = append(b, byte(small)), false
			case !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r):
				b, capital = utf8.AppendRune(b, r), starts(r, s[min(i+utf8.RuneLen(r), len(s)):])
			case capital:
				b, capital = utf8.AppendRune(b, unicode.ToTitle(r)), false
			default:
				b = utf8.AppendRune(b, text.ToLower(r))
			}
		}
		return e.String(b)
	}
}

func afterAnyMark(rune, string) bool { return true }

func afterMark(mark rune, rest string) bool {
	_, size := utf8.DecodeRuneInString(rest)
	return mark != '\'' || len(rest) > size && rest[size] != ' '
}

func afterBlank(mark rune, rest string) bool {
	return mark == ' ' || mark == '"' || mark == '\'' && afterMark(mark, rest)
}
