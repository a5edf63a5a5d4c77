package jcodec

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/charmap"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	charsetClass          = rt.ClassFor[*Charset]("java.nio.charset.Charset").Immutable()
	encoderClass          = rt.ClassFor[*charsetEncoder]("java.nio.charset.CharsetEncoder").Immutable()
	standardCharsetsClass = rt.NewClass("java.nio.charset.StandardCharsets")

	// Scripts catch these, though they are never thrown: an unknown charset may be one that Java has.
	charsetExceptions = []*rt.Class{
		rt.NewClass("java.io.UnsupportedEncodingException", rt.IOException),
		rt.NewClass("java.nio.charset.UnsupportedCharsetException", rt.IllegalArgument),
		rt.NewClass("java.nio.charset.IllegalCharsetNameException", rt.IllegalArgument),
	}
)

// Charset is a java.nio.charset.Charset.
type Charset struct {
	name    string
	aliases string // in lower case, with blanks between
	transcoder
}

// Class implements rt.Instance.
func (*Charset) Class() *rt.Class { return charsetClass }

// AppendText implements rt.Texter.
func (c *Charset) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, c.name...) }

type charsetEncoder struct{ *Charset }

func (*charsetEncoder) Class() *rt.Class { return encoderClass }

var (
	// UTF8 is the default charset.
	UTF8   = &Charset{"UTF-8", "utf8", utf8Transcoder{}}
	latin1 = &Charset{"ISO-8859-1", "latin1 l1 iso8859_1 iso8859-1 iso_8859_1 iso_8859-1 8859_1 cp819 ibm819", lowCodePoints(0x100)}

	standardCharsets = []*Charset{
		UTF8, latin1,
		{"US-ASCII", "ascii us iso646-us", lowCodePoints(0x80)},
		{"UTF-16", "utf16 utf_16 unicode unicodebig", utf16Transcoder{marked: true}},
		{"UTF-16BE", "utf_16be unicodebigunmarked", utf16Transcoder{}},
		{"UTF-16LE", "utf_16le unicodelittleunmarked", utf16Transcoder{little: true}},
	}

	allCharsets = sync.OnceValue(func() []*Charset {
		all := slices.Clone(standardCharsets)
		family := func(name, aliases string, pages map[string]*charmap.Charmap) {
			for n, page := range pages {
				all = append(all, &Charset{name + n, strings.ReplaceAll(aliases, "#", n), codePage{page}})
			}
		}
		family("windows-", "cp#", map[string]*charmap.Charmap{
			"1250": charmap.Windows1250, "1251": charmap.Windows1251, "1252": charmap.Windows1252, "1253": charmap.Windows1253,
			"1254": charmap.Windows1254, "1256": charmap.Windows1256, "1257": charmap.Windows1257, "1258": charmap.Windows1258,
		})
		family("ISO-8859-", "iso8859_# iso8859-# iso_8859-# 8859_#", map[string]*charmap.Charmap{
			"2": charmap.ISO8859_2, "4": charmap.ISO8859_4, "5": charmap.ISO8859_5, "7": charmap.ISO8859_7, "9": charmap.ISO8859_9,
			"13": charmap.ISO8859_13, "15": charmap.ISO8859_15,
		})
		family("IBM", "cp# ibm-#", map[string]*charmap.Charmap{
			"437": charmap.CodePage437, "850": charmap.CodePage850, "852": charmap.CodePage852, "866": charmap.CodePage866,
		})
		return append(all, &Charset{"KOI8-R", "koi8_r koi8", codePage{charmap.KOI8R}})
	})
)

func findCharset(name string) (*Charset, error) {
	for _, c := range allCharsets() {
		if strings.EqualFold(c.name, name) || slices.Contains(strings.Fields(c.aliases), strings.ToLower(name)) {
			return c, nil
		}
	}
	return nil, rt.Unsupportedf("the charset %q", name)
}

// CheckCharset is the check for the constant name of a charset.
func CheckCharset(name string) error {
	_, err := findCharset(name)
	return err
}

var namedCharsets = rt.NewMemo(func(_ *rt.Env, name string, _ int) *Charset {
	c, err := findCharset(name)
	if err != nil {
		panic(err)
	}
	return c
})

// CharsetNamed returns the charset of a name, or refuses it.
func CharsetNamed(e *rt.Env, name string) *Charset { return namedCharsets.Get(e, name, 0) }

// withCharset returns the overloads of f that take a Charset, the name of one, and nothing, for UTF-8.
func withCharset[A, R any](f func(*rt.Env, A, *Charset) R) []*rt.Impl {
	return []*rt.Impl{
		OfByteArrays(rt.Fn1(func(e *rt.Env, a A) R { return f(e, a, UTF8) })),
		OfByteArrays(rt.Fn2(func(e *rt.Env, a A, name string) R { return f(e, a, CharsetNamed(e, name)) })).Check(1, CheckCharset),
		OfByteArrays(rt.Fn2(f)),
	}
}

// GetBytes is String.getBytes.
func GetBytes(e *rt.Env, s string, c *Charset) *jcollect.Array {
	if c != UTF8 || text.HasLoneSurrogate(s) {
		s = e.String(c.Encode(e.Buffer(), s))
	}
	return jcollect.BytesOf(e, s)
}

func decodeSpan(e *rt.Env, array *jcollect.Array, offset, count int32, c *Charset) string {
	return e.String(c.Decode(e.Buffer(), span(rt.StringIndexOutOfBounds, array, offset, count)))
}

func canEncode(encoder *charsetEncoder, s string) bool {
	return !text.HasLoneSurrogate(s) && string(encoder.Decode(nil, encoder.Encode(nil, s))) == s
}

func declareCharset(lib *rt.Library) {
	for _, class := range charsetExceptions {
		lib.Class(class)
	}
	for _, c := range standardCharsets {
		lib.Class(standardCharsetsClass).Constant(strings.ReplaceAll(c.name, "-", "_"), "The charset "+c.name+".", value.OfObject(c))
	}
	c := lib.Class(charsetClass)
	c.Static("forName", "The charset of a name: UTF-8, UTF-16, ASCII, or a common ISO 8859, Windows or DOS code page.",
		rt.Fn1(CharsetNamed).Check(0, CheckCharset)).Example(`java.nio.charset.Charset.forName('latin1')`, "ISO-8859-1")
	c.Static("defaultCharset", "UTF-8, whatever the machine's is.", rt.Fn0(func(*rt.Env) *Charset { return UTF8 }))
	for _, name := range []string{"name", "displayName"} {
		c.Method(name, "The charset's standard name.", rt.Pure1(func(c *Charset) string { return c.name }))
	}
	c.Method("newEncoder", "An encoder, for canEncode.", rt.Pure1(func(c *Charset) *charsetEncoder { return &charsetEncoder{c} }))
	lib.Class(encoderClass).Method("canEncode", "Whether the charset has every character of a text.", append(jtext.WithSequences(rt.Pure2(canEncode)),
		rt.Pure2(func(encoder *charsetEncoder, c uint16) bool { return canEncode(encoder, text.Char(c)) }))...).
		Example(`java.nio.charset.StandardCharsets.US_ASCII.newEncoder().canEncode('é')`, "false")

	s := lib.Class(rt.String)
	s.Method("getBytes", "The bytes of the text in a charset, or in UTF-8. A character that the charset lacks becomes ?.",
		withCharset(GetBytes)...).Example(`'é'.getBytes('UTF-8')`, "[-61, -87]")
	s.New("The text that bytes spell in a charset, or in UTF-8. A bad byte becomes U+FFFD.",
		withCharset(func(e *rt.Env, array *jcollect.Array, c *Charset) string {
			return decodeSpan(e, array, 0, int32(array.Len()), c)
		})...).
		Example(`new String([-23] as byte[], 'ISO-8859-1')`, "é")
	s.New("The text that a span of bytes spells in a charset, or in UTF-8.", OfByteArrays(rt.Fn4(decodeSpan)),
		OfByteArrays(rt.Fn3(func(e *rt.Env, array *jcollect.Array, offset, count int32) string {
			return decodeSpan(e, array, offset, count, UTF8)
		})),
		OfByteArrays(rt.Fn4(func(e *rt.Env, array *jcollect.Array, offset, count int32, name string) string {
			return decodeSpan(e, array, offset, count, CharsetNamed(e, name))
		})).Check(3, CheckCharset)).Example(`new String('abcd'.getBytes(), 1, 2)`, "bc")
}
