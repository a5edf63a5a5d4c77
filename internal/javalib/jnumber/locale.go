package jnumber

import (
	"cmp"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Locale is a java.util.Locale: a language and a country. Scripts and variants are not supported.
type Locale struct{ locale.Locale }

// LocaleClass is java.util.Locale.
var LocaleClass = rt.ClassFor[*Locale]("java.util.Locale").Immutable()

// Class implements rt.Instance.
func (*Locale) Class() *rt.Class { return LocaleClass }

// AppendText implements rt.Texter.
func (l *Locale) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, l.String()...) }

// Equal implements rt.Equaler.
func (l *Locale) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Locale)
	return ok && *l == *o
}

// Hash implements rt.Equaler.
func (l *Locale) Hash(*rt.Env) int32 {
	return (text.Hash(l.Language)*31*31 + text.Hash(l.Country)) * 31
}

var (
	defaultLocale = &Locale{locale.Default}
	taggedLocales = rt.NewMemo(func(_ *rt.Env, tag string, _ int) *Locale {
		l, err := locale.Parse(tag)
		if err != nil {
			panic(rt.Unsupportedf("the locale %q, which is not just a language and a country,", tag))
		}
		return &Locale{l}
	})
)

// DefaultLocale returns the flow's locale, which is what Java's default means in a script.
func DefaultLocale(e *rt.Env) *Locale {
	if e.Host.Locale == "en-US" {
		return defaultLocale
	}
	return taggedLocales.Get(e, e.Host.Locale, 0)
}

// wellFormed cuts a tag before any part that has an underscore, which is where Java stops reading.
func wellFormed(tag string) string {
	if bad := strings.IndexByte(tag, '_'); bad >= 0 {
		return tag[:max(0, strings.LastIndexByte(tag[:bad], '-'))]
	}
	return tag
}

// TaggedLocale returns the locale of a tag such as "de" or "de-CH".
func TaggedLocale(e *rt.Env, tag string) *Locale { return taggedLocales.Get(e, tag, 0) }

func forLanguageTag(e *rt.Env, tag string) *Locale { return taggedLocales.Get(e, wellFormed(tag), 0) }

func checkTag(tag string) error {
	_, err := locale.Parse(wellFormed(tag))
	return err
}

func newLocale(_ *rt.Env, language, country string) *Locale {
	// The codes are cloned because formats remember their locale beyond the row.
	return &Locale{locale.New(strings.Clone(language), strings.Clone(country))}
}

func localeConstructors() []*rt.Impl {
	return []*rt.Impl{
		rt.Fn1(func(e *rt.Env, language string) *Locale { return newLocale(e, language, "") }),
		rt.Fn2(newLocale),
		rt.Fn3(func(e *rt.Env, language, country, variant string) *Locale {
			if variant != "" {
				panic(rt.Unsupportedf("the locale variant %q", variant))
			}
			return newLocale(e, language, country)
		}),
	}
}

// needEnglish refuses to give display names in any other language.
func needEnglish(in *Locale) {
	if in.Language != "en" || in.Country != "" && in.Country != "US" {
		panic(rt.Unsupportedf("giving names in the locale %s", in.Tag()))
	}
}

// displayName declares the overloads of a method that gives an English name.
func displayName[T any](name func(T) string) []*rt.Impl {
	in := func(_ *rt.Env, of T, l *Locale) string {
		needEnglish(l)
		return name(of)
	}
	return []*rt.Impl{rt.Fn1(func(e *rt.Env, of T) string { return in(e, of, DefaultLocale(e)) }), rt.Fn2(in)}
}

func (l *Locale) displayCountry() string {
	if country := locale.FindCountry(l.Country); country != nil {
		return country.Name
	}
	// Java has names for a few codes outside ISO 3166.
	if strings.Contains(" AC AN CP CQ DG EA EU EZ IC QO TA UN XA XB XK ZZ ", " "+l.Country+" ") || len(l.Country) == 3 && l.Country[0] <= '9' {
		panic(rt.Unsupportedf("the name of the region %s", l.Country))
	}
	return l.Country
}

func (l *Locale) displayLanguage() string {
	if language := locale.FindLanguage(l.Language); language != nil {
		return language.Name
	}
	if len(l.Language) == 3 {
		panic(rt.Unsupportedf("the name of the language %s", l.Language))
	}
	return l.Language
}

func (l *Locale) displayName() string {
	if l.Language == "" || l.Country == "" {
		return cmp.Or(l.displayLanguage(), l.displayCountry())
	}
	return l.displayLanguage() + " (" + l.displayCountry() + ")"
}

var missingResource = rt.NewClass("java.util.MissingResourceException", rt.RuntimeException)

func iso3Country(_ *rt.Env, l *Locale) string {
	if country := locale.FindCountry(l.Country); country != nil {
		return country.ISO3
	}
	if l.Country != "" {
		panic(rt.Errorf(missingResource, "Couldn't find 3-letter country code for %s", l.Country))
	}
	return ""
}

func iso3Language(_ *rt.Env, l *Locale) string {
	if language := locale.FindLanguage(l.Language); language != nil {
		return language.ISO3
	}
	if l.Language != "" && len(l.Language) != 3 {
		panic(rt.Errorf(missingResource, "Couldn't find 3-letter language code for %s", l.Language))
	}
	return l.Language
}

func codes(list func() []string) *rt.Impl {
	return rt.Fn0(func(e *rt.Env) *jcollect.Array { return jcollect.OfStrings(e, list()) }).Returns(jcollect.StringArrayClass.Type())
}

func declareLocale(lib *rt.Library) {
	lib.Class(missingResource)
	c := lib.Class(LocaleClass)
	for constant := range strings.FieldsSeq(`ROOT= ENGLISH=en US=en_US UK=en_GB CANADA=en_CA CANADA_FRENCH=fr_CA FRENCH=fr
		FRANCE=fr_FR GERMAN=de GERMANY=de_DE ITALIAN=it ITALY=it_IT JAPANESE=ja JAPAN=ja_JP KOREAN=ko KOREA=ko_KR CHINESE=zh
		CHINA=zh_CN PRC=zh_CN SIMPLIFIED_CHINESE=zh_CN TAIWAN=zh_TW TRADITIONAL_CHINESE=zh_TW`) {
		name, tag, _ := strings.Cut(constant, "=")
		language, country, _ := strings.Cut(tag, "_")
		l := &Locale{locale.New(language, country)}
		c.Constant(name, "The locale "+l.Tag()+".", value.OfObject(l))
	}
	c.New("The locale of a language and, optionally, a country.", localeConstructors()...).Example(`new Locale('DE', 'ch')`, "de_CH")
	c.Static("of", "The locale of a language and, optionally, a country.", localeConstructors()...).Example(`Locale.of('pt', 'BR')`, "pt_BR")
	c.Static("forLanguageTag", "The locale of a tag such as de-CH.", rt.Fn1(forLanguageTag).Check(0, checkTag)).
		Example(`Locale.forLanguageTag('fr-CA').country`, "CA")
	c.Static("getDefault", "The flow's locale, never the machine's.", rt.Fn0(DefaultLocale)).Example(`Locale.getDefault()`, "en_US")
	c.Static("getISOCountries", "The two-letter codes of all countries.", codes(locale.CountryCodes)).
		Example(`'CH' in Locale.getISOCountries()`, "true")
	c.Static("getISOLanguages", "The two-letter codes of all languages.", codes(locale.LanguageCodes)).
		Example(`Locale.getISOLanguages()[0]`, "aa")
	c.Method("getLanguage", "The language code, in lower case.", rt.Fn1(func(_ *rt.Env, l *Locale) string { return l.Language })).
		Example(`Locale.UK.language`, "en")
	c.Method("getCountry", "The country code, in upper case.", rt.Fn1(func(_ *rt.Env, l *Locale) string { return l.Country })).
		Example(`Locale.UK.country`, "GB")
	c.Method("toLanguageTag", "The BCP 47 tag.", rt.Fn1(func(_ *rt.Env, l *Locale) string { return l.Tag() })).
		Example(`Locale.GERMANY.toLanguageTag()`, "de-DE")
	c.Method("getISO3Country", "The three-letter country code.", rt.Fn1(iso3Country)).Example(`Locale.GERMANY.getISO3Country()`, "DEU")
	c.Method("getISO3Language", "The three-letter language code.", rt.Fn1(iso3Language)).Example(`Locale.FRANCE.getISO3Language()`, "fra")
	c.Method("getDisplayCountry", "The country's name; in English only.", displayName((*Locale).displayCountry)...).
		Example(`new Locale('', 'NL').displayCountry`, "Netherlands")
	c.Method("getDisplayLanguage", "The language's name; in English only.", displayName((*Locale).displayLanguage)...).
		Example(`Locale.JAPAN.getDisplayLanguage(Locale.ENGLISH)`, "Japanese")
	c.Method("getDisplayName", "The names of the language and the country; in English only.", displayName((*Locale).displayName)...).
		Example(`Locale.CANADA_FRENCH.displayName`, "French (Canada)")
}
