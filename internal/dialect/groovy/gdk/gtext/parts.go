package gtext

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func tokens(e *rt.Env, s string, separators text.Separators) *jcollect.List {
	list := jcollect.ListWithRoom(e, 8)
	for token, rest := separators.Token(s); token != ""; token, rest = separators.Token(rest) {
		list.Add(e, value.OfString(token))
	}
	return list
}

func words(e *rt.Env, s string) *jcollect.List { return tokens(e, s, text.Blanks()) }

func tokenize(e *rt.Env, s, separators string) *jcollect.List {
	return tokens(e, s, text.SeparatorsOf(separators))
}

func toList(e *rt.Env, s string) *jcollect.List {
	n := e.Text.Len(s)
	jcollect.Reserve(e, 0, n)
	list := jcollect.ListWithRoom(e, n)
	if n == len(s) {
		for i := range n {
			list.Items = append(list.Items, value.OfString(s[i:i+1]))
		}
		return list
	}
	for letter := range jtext.Letters(e, s) {
		list.Items = append(list.Items, value.OfString(letter))
	}
	return list
}

func declareParts(lib *rt.Library) {
	method(lib, "tokenize", "The parts between white space, or between any of the given characters. None is empty.",
		rt.Fn1(words), rt.Fn2(tokenize),
		rt.Fn2(func(e *rt.Env, s string, c uint16) *jcollect.List { return tokenize(e, s, jtext.Letter(e, c)) })).
		Example(`'a,,b;c'.tokenize(',;')`, "[a, b, c]")
	method(lib, "split", "The parts between white space, as an array.",
		rt.Fn1(func(e *rt.Env, s string) *jcollect.Array {
			return jcollect.ArrayOf(e, rt.String, false, words(e, s).Items)
		}).
			Returns(jcollect.StringArrayClass.Type())).Example(`' a  b'.split()`, "[a, b]")
	method(lib, "toList", "The characters, as a list of strings.", rt.Fn1(toList)).Example(`'aba'.toList()`, "[a, b, a]")
	method(lib, "toSet", "The different characters, as a set of strings.",
		rt.Fn1(func(e *rt.Env, s string) *jcollect.Set {
			return jcollect.SetOf(e, jcollect.HashSetClass, toList(e, s).Items)
		})).
		Example(`'aba'.toSet()`, "[a, b]")
	method(lib, "getChars", "The characters, as an array.", rt.Fn1(jtext.ToCharArray).Returns(jcollect.CharArrayClass.Type())).
		Example(`'abc'.chars.length`, "3")
	lib.Class(jtext.StringTokenizer).Method("toList", "The tokens that are left.",
		rt.Fn1(func(e *rt.Env, v value.Value) *jcollect.List { return jcollect.NewList(ops.Iterate(e, v).Rest(e)) })).
		Mutates().Example(`new StringTokenizer('a b').toList()`, "[a, b]")
}
