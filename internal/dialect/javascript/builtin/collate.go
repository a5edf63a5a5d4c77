package builtin

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// The order of Java's collator for English, which Rhino uses.
const (
	letterOrder = "_¯,;:!¡?¿/.´`^¨~·¸'\"«»()[]{}§¶©®@¤฿¢₡₢$₫€₣₤₥₦₧£₨₪₩¥*\\&#%+±÷×<=>¬|¦°µ0123456789¼½¾abcdðefghijklmnopqrstuvwxyz"
	// markOrder lists what counts only between texts whose letters are the same: blanks, accents and dashes.
	markOrder = " \u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u3000\r\t\n\f\v" +
		"\u0301\u0300\u0306\u0302\u030c\u030a\u030d\u0308\u030b\u0303\u0307\u0304\u0337\u0327\u0328\u0323\u0332\u0305\u0309" +
		"\u030f\u0311\u031b\u0324\u0325\u0326\u032d\u032e\u0330\u0331-\u00ad\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
)

var ligatures = map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th"}

// weight is the rank of a character at each level. One that is only a mark has no letter.
type weight struct{ letter, mark, form int }

// asciiWeights holds the weight of each ASCII character, or a zero for one that has none.
var asciiWeights = sync.OnceValue(func() (table *[utf8.RuneSelf]weight) {
	table = new([utf8.RuneSelf]weight)
	for c := range table {
		copy(table[c:], appendWeights(nil, string(rune(c))))
	}
	return table
})

// weights appends those of a text, and returns the text decomposed.
func weights(all []weight, s string) ([]weight, string) {
	if !text.IsASCII(s) {
		s = norm.NFD.String(s)
		return appendWeights(all, s), s
	}
	table := asciiWeights()
	for i := range len(s) {
		if w := table[s[i]]; w != (weight{}) {
			all = append(all, w)
		}
	}
	return all, s
}

func appendWeights(all []weight, s string) []weight {
	for _, r := range text.CodePoints(s) {
		lower, capital := r, 0
		if r >= 'A' && r <= 'Z' || strings.ContainsRune("ÐÆŒÞ", r) {
			lower, capital = unicode.ToLower(r), 1
		}
		rank := func(r rune) int { return strings.IndexRune(letterOrder, r) + 1 }
		switch pair, mark := ligatures[lower], strings.IndexRune(markOrder, r)+1; {
		case pair != "":
			all = append(all, weight{letter: rank(rune(pair[0])), form: 2 + capital}, weight{letter: rank(rune(pair[1])), form: 1})
		case mark > 0:
			all = append(all, weight{mark: mark})
		case rank(lower) > 0:
			all = append(all, weight{letter: rank(lower), form: capital})
		case !unicode.IsControl(r) && (r < '\u200b' || r > '\u200f'):
			all = append(all, weight{letter: len(letterOrder) + int(r)})
		}
	}
	return all
}

// localeCompare goes by letters, then by the first mark that differs, then by case, and last by code.
func localeCompare(e *rt.Env, a, b string) float64 {
	e.Work(len(a) + len(b))
	var room [2][48]weight
	x, a := weights(room[0][:0], a)
	y, b := weights(room[1][:0], b)
	var byMark, byForm int
	for len(x) > 0 || len(y) > 0 {
		var p, q weight
		if len(x) > 0 {
			p = x[0]
		}
		if len(y) > 0 {
			q = y[0]
		}
		byMark = cmp.Or(byMark, cmp.Compare(p.mark, q.mark))
		switch {
		case p.mark > 0 && q.mark == 0:
			x = x[1:]
		case q.mark > 0 && p.mark == 0:
			y = y[1:]
		case p.letter != q.letter:
			return float64(cmp.Compare(p.letter, q.letter))
		default:
			byForm, x, y = cmp.Or(byForm, cmp.Compare(p.form, q.form)), x[1:], y[1:]
		}
	}
	return float64(cmp.Or(byMark, byForm, cmp.Compare(text.Compare(a, b), 0)))
}
