package jcodec

import (
	"encoding/base64"
	"slices"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

var (
	base64Class        = rt.NewClass("java.util.Base64")
	base64EncoderClass = rt.ClassFor[*base64Encoder]("java.util.Base64.Encoder").Immutable()
	base64DecoderClass = rt.ClassFor[*base64Decoder]("java.util.Base64.Decoder").Immutable()
)

// InBase64 reports whether b is one of the 64 digits, in the alphabet for URLs or the basic one.
func InBase64(b byte, url bool) bool {
	if isLetterOrDigit(b) {
		return true
	}
	if url {
		return b == '-' || b == '_'
	}
	return b == '+' || b == '/'
}

func isLetter(b byte) bool        { return b|0x20-'a' < 26 }
func isLetterOrDigit(b byte) bool { return isLetter(b) || b-'0' < 10 }

// Base64Of returns one of the four encodings.
func Base64Of(url, padded bool) *base64.Encoding {
	switch {
	case url && padded:
		return base64.URLEncoding
	case url:
		return base64.RawURLEncoding
	case padded:
		return base64.StdEncoding
	}
	return base64.RawStdEncoding
}

// DecodeBase64Digits decodes digits that all pass InBase64. One that is left over is dropped.
func DecodeBase64Digits(e *rt.Env, digits []byte, url bool) *jcollect.Array {
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	bytes, _ := Base64Of(url, false).AppendDecode(nil, digits)
	return NewBytes(e, bytes)
}

type base64Encoder struct {
	url, bare bool
	lineSize  int // in digits; 0 for no line ends
	lineEnd   []byte
}

func (*base64Encoder) Class() *rt.Class { return base64EncoderClass }

func (c *base64Encoder) append(dst, bytes []byte) []byte {
	encoding := Base64Of(c.url, !c.bare)
	for line := c.lineSize / 4 * 3; line > 0 && len(bytes) > line; bytes = bytes[line:] {
		dst = append(encoding.AppendEncode(dst, bytes[:line]), c.lineEnd...)
		rt.CheckText(len(dst))
	}
	return encoding.AppendEncode(dst, bytes)
}

func mimeEncoder(_ *rt.Env, lineSize int32, lineEnd *jcollect.Array) *base64Encoder {
	c := &base64Encoder{lineSize: int(lineSize), lineEnd: lineEnd.Bytes()}
	if i := slices.IndexFunc(c.lineEnd, func(b byte) bool { return b == '=' || InBase64(b, false) }); i >= 0 {
		panic(rt.Errorf(rt.IllegalArgument, "Illegal base64 line separator character 0x%x", c.lineEnd[i]))
	}
	return c
}

type base64Decoder struct{ url, mime bool }

func (*base64Decoder) Class() *rt.Class { return base64DecoderClass }

// decode takes padding or none, but not part of it. A MIME decoder skips whatever is not a digit.
func (c *base64Decoder) decode(e *rt.Env, input []byte) *jcollect.Array {
	fail := func(format string, args ...any) { panic(rt.Errorf(rt.IllegalArgument, format, args...)) }
	if len(input) == 1 && !c.mime {
		fail("Input byte[] should at least have 2 bytes for base64 bytes")
	}
	digits, at := make([]byte, 0, len(input)), 0
	for ; at < len(input) && input[at] != '='; at++ {
		if InBase64(input[at], c.url) {
			digits = append(digits, input[at])
		} else if !c.mime {
			fail("Illegal base64 character %x", int8(input[at]))
		}
	}
	extra := len(digits) % 4
	if at < len(input) {
		if extra == 0 || extra == 2 && (at+1 == len(input) || input[at+1] != '=') {
			fail("Input byte array has wrong 4-byte ending unit")
		}
		at += 4 - extra
	}
	if extra == 1 {
		fail("Last unit does not have enough valid bits")
	}
	for ; at < len(input); at++ {
		if !c.mime || InBase64(input[at], false) {
			fail("Input byte array has incorrect ending byte at %d", at)
		}
	}
	return DecodeBase64Digits(e, digits, c.url)
}

func always[T any](v T) *rt.Impl { return rt.Fn0(func(*rt.Env) T { return v }) }

func declareBase64(lib *rt.Library) {
	c := lib.Class(base64Class)
	c.Static("getEncoder", "The basic encoder.", always(&base64Encoder{})).Example(`Base64.getEncoder().encodeToString('a?>>'.getBytes())`, "YT8+Pg==")
	c.Static("getUrlEncoder", "The encoder that writes - and _ for + and /.", always(&base64Encoder{url: true})).
		Example(`Base64.getUrlEncoder().encodeToString('a?>>'.getBytes())`, "YT8-Pg==")
	c.Static("getMimeEncoder", "The encoder that ends lines after 76 digits with CRLF, or as given.",
		always(&base64Encoder{lineSize: 76, lineEnd: []byte("\r\n")}), OfByteArrays(rt.Fn2(mimeEncoder)))
	c.Static("getDecoder", "The basic decoder.", always(&base64Decoder{})).Example(`new String(Base64.getDecoder().decode('YWI='))`, "ab")
	c.Static("getUrlDecoder", "The decoder that reads - and _ for + and /.", always(&base64Decoder{url: true}))
	c.Static("getMimeDecoder", "The decoder that skips line ends and other stray characters.", always(&base64Decoder{mime: true}))

	encoder := lib.Class(base64EncoderClass)
	encoder.Method("encodeToString", "Bytes in Base64, as text.", OfByteArrays(rt.Fn2(func(e *rt.Env, c *base64Encoder, a *jcollect.Array) string {
		if len(c.lineEnd) > 0 {
			return e.String(latin1.Decode(e.Buffer(), c.append(nil, a.Bytes())))
		}
		return e.String(c.append(e.Buffer(), a.Bytes()))
	})))
	encoder.Method("encode", "Bytes in Base64, as bytes.", OfByteArrays(rt.Fn2(func(e *rt.Env, c *base64Encoder, a *jcollect.Array) *jcollect.Array {
		return NewBytes(e, c.append(nil, a.Bytes()))
	})))
	encoder.Method("withoutPadding", "The same encoder, but one that writes no =.", rt.Pure1(func(c *base64Encoder) *base64Encoder {
		bare := *c
		bare.bare = true
		return &bare
	})).Example(`Base64.getEncoder().withoutPadding().encodeToString('a'.getBytes())`, "YQ")
	lib.Class(base64DecoderClass).Method("decode", "The bytes that Base64 text or bytes stand for.",
		OfByteArrays(rt.Fn2(func(e *rt.Env, c *base64Decoder, s string) *jcollect.Array { return c.decode(e, latin1.Encode(nil, s)) })),
		OfByteArrays(rt.Fn2(func(e *rt.Env, c *base64Decoder, a *jcollect.Array) *jcollect.Array { return c.decode(e, a.Bytes()) })))
}
