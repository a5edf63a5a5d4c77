package jtext

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var charArray = jcollect.CharArrayClass.Type()

// ToCharArray is String.toCharArray.
func ToCharArray(e *rt.Env, s string) *jcollect.Array {
	n := e.Text.Len(s)
	jcollect.Reserve(e, 0, n)
	chars := e.Values(n)
	for c := range text.Chars(s) {
		chars = append(chars, value.OfChar(c))
	}
	return jcollect.ArrayOf(e, rt.Character, true, chars)
}

func charsSpan(e *rt.Env, array value.Value, offset, count int32) string {
	chars := array.Object().(*jcollect.Array).Elements(e)
	CheckSpan(rt.StringIndexOutOfBounds, offset, count, len(chars))
	out := e.Buffer()
	for _, c := range chars[offset : offset+count] {
		out = text.AppendChar(out, c.Char())
	}
	return e.String(out)
}

func ofCodePoints(e *rt.Env, array *jcollect.Array, offset, count int32) string {
	CheckSpan(rt.StringIndexOutOfBounds, offset, count, array.Len())
	out := e.Buffer()
	for _, r := range array.Elements(nil)[offset : offset+count] {
		if !isCodePoint(r.Int()) {
			panic(rt.Errorf(rt.IllegalArgument, "%d", r.Int()))
		}
		out = text.AppendCodePoint(out, r.Int())
	}
	return e.String(out)
}

// getChars takes a text, a range of it, an array and an index in that.
func getChars(e *rt.Env, args []value.Value) value.Value {
	from, to, array, at := args[1].Int(), args[2].Int(), args[3].Object().(*jcollect.Array), args[4].Int()
	s := SubSequence(e, args[0], from, to)
	CheckSpan(rt.StringIndexOutOfBounds, at, to-from, array.Len())
	for c := range text.Chars(s) {
		array.Elements(nil)[at] = value.OfChar(c)
		at++
	}
	return value.Nil
}

func declareChars(lib *rt.Library) {
	c, number := lib.Class(rt.String), rt.Integer.Type()
	ofChars := func() []*rt.Impl {
		return []*rt.Impl{rt.Fn1(rt.Text).Takes(0, charArray), rt.Fn3(charsSpan).Takes(0, charArray)}
	}
	const doc = "The text of an array of characters, or of a span of one."
	c.New(doc, ofChars()...).Example(`new String('abcd'.toCharArray(), 1, 2)`, "bc")
	c.Static("valueOf", doc, ofChars()...)
	c.Static("copyValueOf", doc, ofChars()...)
	c.New("The text of a span of an array of code points.", rt.Fn3(ofCodePoints).Takes(0, jcollect.IntArrayClass.Type())).
		Example(`new String([72, 105] as int[], 0, 2)`, "Hi")
	c.Method("toCharArray", "The characters, in a new array.", rt.Fn1(ToCharArray).Returns(charArray)).Example(`'abc'.toCharArray()[1]`, "b")
	lib.Class(rt.CharSequence).Method("getChars", "Copies a range of the characters into an array, at an index.",
		rt.FnN(getChars, rt.Any, number, number, charArray, number).Returns(rt.Null.Type())).
		Mutates().Example(`def a = new char[2]; 'abcd'.getChars(1, 3, a, 0); a`, "bc")
	lib.Class(rt.Character).Static("toChars", "The one or two characters of a code point.",
		rt.Fn1(func(e *rt.Env, r rune) *jcollect.Array { return ToCharArray(e, codePointText(e, r)) }).Returns(charArray)).
		Example(`Character.toChars(0x1F600).length`, "2")
}
