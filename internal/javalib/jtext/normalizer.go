package jtext

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

type formTag struct{}

var (
	normalizerClass = rt.NewClass("java.text.Normalizer")
	formClass       = rt.NewEnum[formTag]("java.text.Normalizer.Form", []string{"NFD", "NFC", "NFKD", "NFKC"})
	forms           = [...]norm.Form{norm.NFD, norm.NFC, norm.NFKD, norm.NFKC}
)

func normalize(e *rt.Env, s string, form *rt.Enum[formTag]) string {
	return Normalize(e, s, forms[form.Ordinal])
}

// Normalize returns s in one of Unicode's normal forms.
func Normalize(e *rt.Env, s string, form norm.Form) string {
	if text.IsASCII(s) {
		return s
	}
	if form == norm.NFD || form == norm.NFKD {
		if out, ok := decompose(e, s, form); ok {
			return out
		}
	}
	out := e.String(form.AppendString(e.Buffer(), s))
	// The norm package breaks up long runs of marks with a joiner, which Java doesn't.
	if strings.Count(out, norm.GraphemeJoiner) != strings.Count(s, norm.GraphemeJoiner) {
		panic(rt.Unsupportedf("normalizing more than 30 combining marks in a row"))
	}
	return out
}

// decompose takes the characters apart one by one, which is several times quicker than norm's own way. That is
// enough unless one starts with a mark, which may have to move, or is Hangul, for which norm has no table.
func decompose(e *rt.Env, s string, f norm.Form) (_ string, ok bool) {
	out, done := e.Buffer(), 0
	for i := 0; i < len(s); {
		if s[i] < utf8.RuneSelf {
			i++
			continue
		}
		p := f.PropertiesString(s[i:])
		if maybeHangul := s[i] >= 0xEA && s[i] <= 0xED; maybeHangul || p.LeadCCC() != 0 || p.Size() == 0 {
			return e.String(out[:0]), false
		}
		if parts := p.Decomposition(); parts != nil {
			out, done = append(append(out, s[done:i]...), parts...), i+p.Size()
		}
		i += p.Size()
	}
	return e.String(append(out, s[done:]...)), true
}

func declareNormalizer(lib *rt.Library) {
	lib.Class(formClass)
	c := lib.Class(normalizerClass)
	c.Static("normalize", "A text in one of Unicode's normal forms.", WithSequences(rt.Fn2(normalize))...).
		Example(`java.text.Normalizer.normalize('é', java.text.Normalizer.Form.NFD).length()`, "2")
	c.Static("isNormalized", "Whether a text is in one of Unicode's normal forms.",
		WithSequences(rt.Fn2(func(e *rt.Env, s string, form *rt.Enum[formTag]) bool { return normalize(e, s, form) == s }))...).
		Example(`java.text.Normalizer.isNormalized('é', java.text.Normalizer.Form.NFC)`, "true")
}
