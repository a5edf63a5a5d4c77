package transform

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// maskPlace is a place of a mask, whose letters are those of Java's MaskFormatter: a literal, or else room for a character.
type maskPlace struct {
	literal string
	letter  rune
}

func parseMask(pattern string) (places []maskPlace, closed bool) {
	escaped := false
	for _, r := range pattern {
		switch {
		case !escaped && r == '\'':
			escaped = true
		case !escaped && strings.ContainsRune("#ULA?*H", r):
			places = append(places, maskPlace{letter: r})
		default:
			places, escaped = append(places, maskPlace{literal: string(r)}), false
		}
	}
	return places, !escaped
}

// take returns a character as a place holds it, if it can.
func (p maskPlace) take(r rune) (rune, bool) {
	switch p.letter {
	case '#':
		return r, text.IsDigit(r)
	case 'U':
		return text.ToUpper(r), text.IsLetter(r)
	case 'L':
		return text.ToLower(r), text.IsLetter(r)
	case 'A':
		return r, text.IsLetterOrDigit(r)
	case '?':
		return r, text.IsLetter(r)
	case 'H':
		return text.ToUpper(r), r < utf8.RuneSelf && text.Digit(r, 16) >= 0
	}
	return r, true
}

// appendMasked reports whether all of s fits the places. has says that s holds the literals, and wants that dst is to.
func appendMasked(dst []byte, s string, places []maskPlace, has, wants bool) (_ []byte, fits bool) {
	for _, p := range places {
		if p.literal == "" {
			r, size := text.Decode(s)
			if r, fits = p.take(r); !fits || size == 0 {
				return dst, false
			}
			dst, s = text.AppendCodePoint(dst, r), s[size:]
			continue
		}
		if has {
			if s, fits = strings.CutPrefix(s, p.literal); !fits {
				return dst, false
			}
		}
		if wants {
			dst = append(dst, p.literal...)
		}
	}
	return dst, s == ""
}

// Mask adds the literals of a mask to text, or takes them out. Text that already has the wanted form passes, and so does
// empty text; any other that doesn't fit is a bad row.
func Mask(m *flow.Mask, in Input) (*tree.Program, error) {
	pattern, applies := cmp.Or(m.Apply, m.Remove), m.Apply.Value != ""
	places, closed := parseMask(pattern.Value)
	if !closed {
		return nil, diag.Errorf(pattern.At, "this mask ends with ', which needs a character after it").Hint("for a plain ', write two")
	}
	return changeText(m.TextChange, in, func(e *rt.Env, s, name string) string {
		out, fits := appendMasked(e.Buffer(), s, places, !applies, applies)
		if !fits {
			out, fits = appendMasked(out[:0], s, places, applies, applies)
		}
		if !fits && s != "" {
			panic(failf("field %s is %s, which doesn't fit the mask %s", diag.Quote(name), diag.Quote(s), pattern.Value))
		} else if !fits {
			out = out[:0]
		}
		return e.String(out)
	})
}
