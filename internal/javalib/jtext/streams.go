package jtext

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jstream"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// LinesOf returns the lines of s, without their ends.
func LinesOf(e *rt.Env, s string) *jcollect.List {
	lines := jcollect.NewList(nil)
	for line := range text.Lines(s) {
		lines.Add(e, value.OfString(line))
	}
	return lines
}

// unitStream returns the stream of what read gives, which is one unit or, for a code point, maybe two.
func unitStream(read func(*rt.Env, value.Value, int32) rune) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, v value.Value) *jstream.Stream {
		var at int32
		return jstream.NewNumbers(value.Int, func() (value.Value, bool) {
			if at >= Length(e, v) {
				return value.Nil, false
			}
			r := read(e, v, at)
			at += charCount(r)
			return value.OfInt(r), true
		})
	}).Returns(jstream.IntClass.Type())
}

func declareStreams(lib *rt.Library) {
	c := lib.Class(rt.CharSequence)
	c.Method("chars", "A stream of the UTF-16 units.",
		unitStream(func(e *rt.Env, v value.Value, i int32) rune { return rune(sequenceCharAt(e, v, i)) })).Example(`'abc'.chars().sum()`, "294")
	c.Method("codePoints", "A stream of the code points.", unitStream(codePointAt)).Example(`'a😀'.codePoints().count()`, "2")
	lib.Class(rt.String).Method("lines", "A stream of the lines, without their ends.",
		rt.Fn1(func(e *rt.Env, s string) *jstream.Stream { return jstream.Of(LinesOf(e, s).Items) }).Returns(jstream.Class.Type())).
		Example(`'a\nb\n'.lines().count()`, "2")
}
