package gtext

import (
	"encoding/hex"

	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

var writableClass = rt.ClassFor[*writable]("groovy.lang.Writable").Immutable()

// writable is encoded bytes. It has a text but is not a string, and so equals none.
type writable struct{ text string }

var writables = rt.NewPool[writable]()

func written(e *rt.Env, b []byte) *writable { return writables.Of(e, writable{e.String(b)}) }

func (*writable) Class() *rt.Class { return writableClass }

func (w *writable) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, w.text...) }

func encodeBase64(e *rt.Env, a *jcollect.Array, inLines bool) *writable {
	const lineSize = 76
	digits := e.String(jcodec.Base64Of(false, true).AppendEncode(e.Buffer(), a.Bytes()))
	if !inLines {
		return writables.Of(e, writable{digits})
	}
	out := e.Buffer()
	for ; len(digits) >= lineSize; digits = digits[lineSize:] {
		out = append(append(out, digits[:lineSize]...), "\r\n"...)
	}
	return written(e, append(out, digits...))
}

func encodeBase64URL(e *rt.Env, a *jcollect.Array, padded bool) *writable {
	return written(e, jcodec.Base64Of(true, padded).AppendEncode(e.Buffer(), a.Bytes()))
}

// withFlag returns the overloads of an encoder with and without its flag, which is false by default.
func withFlag(encode func(*rt.Env, *jcollect.Array, bool) *writable) []*rt.Impl {
	return []*rt.Impl{rt.Fn1(func(e *rt.Env, a *jcollect.Array) *writable { return encode(e, a, false) }), rt.Fn2(encode)}
}

// base64Decoder is more lenient than Java's: it skips white space, and takes any amount of padding.
func base64Decoder(url bool) *rt.Impl {
	return jcodec.OfByteArrays(rt.Fn1(func(e *rt.Env, s string) *jcollect.Array {
		digits, ended := make([]byte, 0, len(s)), false
		for _, b := range []byte(s) {
			switch {
			case b == ' ' || b == '\t' || b == '\r' || b == '\n':
			case b == '=':
				ended = true
			case !jcodec.InBase64(b, url):
				panic(rt.Errorf(rt.RuntimeException, "bad character in base64 value"))
			case ended:
				panic(rt.Errorf(rt.RuntimeException, "= character not at end of base64 value"))
			default:
				digits = append(digits, b)
			}
		}
		return jcodec.DecodeBase64Digits(e, digits, url)
	}))
}

func decodeHex(e *rt.Env, s string) *jcollect.Array {
	length := int32(e.Text.Len(s))
	if length%2 != 0 {
		panic(rt.Errorf(rt.NumberFormat, "odd number of characters in hex string"))
	}
	bytes := make([]byte, 0, length/2)
	for at := int32(0); at < length; at += 2 {
		bytes = append(bytes, byte(jnumber.ParseWhole(jtext.Substring(e, s, at, at+2), 16, 32)))
	}
	return jcodec.NewBytes(e, bytes)
}

func digestOfText(e *rt.Env, s, algorithm string) string {
	return digestOfBytes(e, jcodec.GetBytes(e, s, jcodec.UTF8), algorithm)
}

func digestOfBytes(e *rt.Env, a *jcollect.Array, algorithm string) string {
	return e.String(hex.AppendEncode(e.Buffer(), jcodec.AppendDigest(e, e.Scratch(0), algorithm, a.Bytes())))
}

func declareEncodings(lib *rt.Library) {
	lib.Class(writableClass).Method("toString", "The text.", rt.Pure1(func(w *writable) string { return w.text }))
	bytes, s := lib.Class(jcollect.ByteArrayClass), lib.Class(rt.String)
	bytes.Method("encodeBase64", "The bytes in Base64; with true, in lines of 76.", withFlag(encodeBase64)...).
		Example(`'a?>>'.bytes.encodeBase64().toString()`, "YT8+Pg==")
	bytes.Method("encodeBase64Url", "The bytes in Base64 for URLs; with true, padded.", withFlag(encodeBase64URL)...).
		Example(`'a?>>'.bytes.encodeBase64Url().toString()`, "YT8-Pg")
	bytes.Method("encodeHex", "The bytes in lower-case hexadecimal.",
		rt.Fn1(func(e *rt.Env, a *jcollect.Array) *writable {
			return written(e, hex.AppendEncode(e.Buffer(), a.Bytes()))
		})).
		Example(`'é'.bytes.encodeHex().toString()`, "c3a9")
	s.Method("decodeBase64", "The bytes that Base64 stands for.", base64Decoder(false)).Example(`new String('YWI='.decodeBase64())`, "ab")
	s.Method("decodeBase64Url", "The bytes that Base64 for URLs stands for.", base64Decoder(true)).Example(`new String('YT8-Pg'.decodeBase64Url())`, "a?>>")
	s.Method("decodeHex", "The bytes that hexadecimal stands for.", jcodec.OfByteArrays(rt.Fn1(decodeHex))).Example(`'0aFF'.decodeHex()`, "[10, -1]")

	method(lib, "digest", "The digest of the text in UTF-8, by the algorithm of a name, in hexadecimal.",
		rt.Fn2(digestOfText).Check(1, jcodec.CheckAlgorithm)).Example(`'abc'.digest('SHA-1').take(8)`, "a9993e36")
	bytes.Method("digest", "The digest by the algorithm of a name, in hexadecimal.", rt.Fn2(digestOfBytes).Check(1, jcodec.CheckAlgorithm))
	for _, d := range []struct{ name, algorithm, ofABC string }{{"md5", "MD5", "90015098"}, {"sha256", "SHA-256", "ba7816bf"}} {
		method(lib, d.name, "The "+d.algorithm+" digest of the text in UTF-8, in hexadecimal.",
			rt.Fn1(func(e *rt.Env, s string) string { return digestOfText(e, s, d.algorithm) })).Example("'abc'."+d.name+"().take(8)", d.ofABC)
		bytes.Method(d.name, "The "+d.algorithm+" digest, in hexadecimal.",
			rt.Fn1(func(e *rt.Env, a *jcollect.Array) string { return digestOfBytes(e, a, d.algorithm) }))
	}
}
