package jtext

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// CharAt is String.charAt.
func CharAt(e *rt.Env, s string, i int32) uint16 {
	c, ok := e.Text.CharAt(s, int(i))
	if !ok {
		panic(badIndex(i, e.Text.Len(s)).Explain("index %d is outside %s", i, diag.Quote(s)))
	}
	return c
}

// Substring is String.substring.
func Substring(e *rt.Env, s string, from, to int32) string {
	part, ok := e.Text.Slice(s, int(from), int(to))
	if !ok {
		panic(badRange(rt.StringIndexOutOfBounds, from, to, e.Text.Len(s)).Explain("substring(%d, %d) is outside %s", from, to, diag.Quote(s)))
	}
	return part
}

func substringFrom(e *rt.Env, s string, from int32) string {
	length := e.Text.Len(s)
	switch {
	case from < 0 || int(from) > length:
		panic(badRange(rt.StringIndexOutOfBounds, from, int32(length), length).Explain("substring(%d) is outside %s", from, diag.Quote(s)))
	case length == len(s):
		return s[from:]
	}
	return Substring(e, s, from, int32(length))
}

// Repeat is String.repeat.
func Repeat(e *rt.Env, s string, count int32) string {
	if count < 0 {
		panic(rt.Errorf(rt.IllegalArgument, "count is negative: %d", count))
	}
	rt.CheckText(len(s) * int(count))
	return e.String(text.AppendRepeat(e.Buffer(), s, int(count)))
}

// Replace is String.replace.
func Replace(e *rt.Env, s, old, with string) string {
	if !contains(e, s, old) {
		return s
	}
	const surelySmall = 1 << 20
	if growth := len(with) - len(old); growth*len(s) > surelySmall {
		rt.CheckText(len(s) + growth*text.Count(s, old))
	}
	return e.String(text.AppendReplace(e.Buffer(), s, old, with))
}

func declareString(lib *rt.Library) {
	c := lib.Class(rt.String)
	c.New("A string with the text of another, or an empty one.",
		rt.Fn0(func(*rt.Env) string { return "" }),
		rt.Fn1(func(_ *rt.Env, s string) string { return s }),
		rt.Fn1(func(e *rt.Env, b *Builder) string { return b.Text(e) })).Example(`new String('abc')`, "abc")
	c.Static("valueOf", "The text of any value.", rt.Fn1(rt.Text)).Example(`String.valueOf(1.50)`, "1.50")

	c.Method("length", "The number of UTF-16 units.", StringLength()).
		Example(`'Núñez'.length()`, "5")
	c.Method("isEmpty", "Whether the length is 0.", total(rt.Fn1(func(_ *rt.Env, s string) bool { return s == "" }))).Example(`' '.isEmpty()`, "false")
	c.Method("isBlank", "Whether there is nothing but white space.", rt.Pure1(text.IsBlank)).Example(`' '.isBlank()`, "true")
	c.Method("charAt", "The character at an index.", stringCharAt()).Example(`'abc'.charAt(1)`, "b")
	c.Method("substring", "The text from an index, to the end or up to another.", rt.Fn2(substringFrom), rt.Fn3(Substring)).
		Example(`'02134-1001'.substring(0, 5)`, "02134")
	for _, name := range []string{"toString", "intern"} {
		c.Method(name, "The same text.", rt.Fn1(func(_ *rt.Env, s string) string { return s }))
	}

	c.Method("concat", "The text followed by another.", rt.Fn2((*rt.Env).Concat)).Example(`'ab'.concat('c')`, "abc")
	c.Method("repeat", "The text a number of times.", rt.Fn2(Repeat)).Example(`'ab'.repeat(2)`, "abab")
	c.Method("replace", "Replaces every occurrence of a text or a character.", append(WithSequences(rt.Fn3(Replace)),
		rt.Fn3(func(e *rt.Env, s string, old, with uint16) string {
			return Replace(e, s, Letter(e, old), Letter(e, with))
		}))...).
		Example(`'1.2.3'.replace('.', '-')`, "1-2-3")
	c.Method("trim", "Removes blanks and control characters from both ends.", rt.Fn1(func(_ *rt.Env, s string) string { return text.Trim(s) })).
		Example(`' a b '.trim()`, "a b")
	c.Method("strip", "Removes Unicode white space from both ends.", rt.Pure1(text.Strip)).Example(`' a b '.strip()`, "a b")
	c.Method("stripLeading", "Removes Unicode white space from the start.", rt.Pure1(text.StripLeading)).Example(`' a '.stripLeading() + '|'`, "a |")
	c.Method("stripTrailing", "Removes Unicode white space from the end.", rt.Pure1(text.StripTrailing)).Example(`'|' + ' a '.stripTrailing()`, "| a")
	c.Method("transform", "What a function gives for the text.",
		rt.Fn2(func(_ *rt.Env, s string, f *rt.Closure) value.Value { return f.Call1(value.OfString(s)) })).
		Example(`'abc'.transform { it.length() }`, "3")
}
