package jtext

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// ToUpperCase is String.toUpperCase.
func ToUpperCase(e *rt.Env, s string) string { return upperIn(e, s, jnumber.DefaultLocale(e)) }

// ToLowerCase is String.toLowerCase.
func ToLowerCase(e *rt.Env, s string) string { return lowerIn(e, s, jnumber.DefaultLocale(e)) }

func upperIn(e *rt.Env, s string, l *jnumber.Locale) string {
	if l.Language != "en" && dotsLikeTurkish(l, s) {
		return e.String(text.AppendUpperTurkish(e.Buffer(), s))
	}
	return e.Recase(s, text.Upper)
}

func lowerIn(e *rt.Env, s string, l *jnumber.Locale) string {
	if l.Language != "en" && dotsLikeTurkish(l, s) {
		return e.String(text.AppendLowerTurkish(e.Buffer(), s))
	}
	return e.Recase(s, text.Lower)
}

// dotsLikeTurkish also refuses the one other language that has rules of its own.
func dotsLikeTurkish(l *jnumber.Locale, s string) bool {
	if l.Language == "lt" && !text.IsASCII(s) {
		panic(rt.Unsupportedf("changing the case of accented text in Lithuanian"))
	}
	return l.Language == "tr" || l.Language == "az"
}

func declareCase(lib *rt.Library) {
	c := lib.Class(rt.String)
	c.Method("toUpperCase", "The text in upper case, by the flow's locale or a given one.", rt.Fn1(ToUpperCase), rt.Fn2(upperIn)).
		Example(`'Weiß'.toUpperCase()`, "WEISS")
	c.Method("toLowerCase", "The text in lower case, by the flow's locale or a given one.", rt.Fn1(ToLowerCase), rt.Fn2(lowerIn)).
		Example(`'ÉCOLE'.toLowerCase()`, "école")
}
