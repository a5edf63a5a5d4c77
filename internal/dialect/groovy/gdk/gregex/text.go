package gregex

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jregex"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareText(lib *rt.Library) {
	c := lib.Class(rt.CharSequence)
	maybeText := rt.String.OrNull()
	c.Method("find", "The first match of a pattern, or the text of what a closure makes of it; null if there is none.",
		forPatterns(
			func() *rt.Impl { return rt.Fn2(find).Returns(maybeText) },
			func() *rt.Impl { return rt.Fn3(findWith).Returns(maybeText) })...).
		Example(`'total 12.50 EUR'.find(/\d+\.\d+/)`, "12.50").Example(`'k=v'.find(/(\w)=(\w)/) { all, k, v -> v + k }`, "vk")
	c.Method("findAll", "Every match of a pattern, or what a closure makes of each.",
		forPatterns(func() *rt.Impl { return rt.Fn2(findAll) }, func() *rt.Impl { return rt.Fn3(findAllWith) })...).
		Example(`'a1b22'.findAll(/\d+/)`, "[1, 22]").Example(`'a=1 b=2'.findAll(/(\w)=(\d)/) { it[2] as int }.sum()`, "3")
	c.Method("eachMatch", "Calls a closure with each match of a pattern, and gives the text back.",
		forPatterns(func() *rt.Impl { return rt.Fn3(eachMatch).Returns(rt.CharSequence.Type()) })...).
		Example(`def keys = []; 'a=1 b=2'.eachMatch(/(\w)=\d/) { all, key -> keys << key }; keys`, "[a, b]")
	c.Method("replaceAll", "Replaces each match of a pattern, by a replacement or by what a closure makes of it.", replacers(true)...).
		Example(`'ada marsh'.replaceAll(/\b(\w)(\w*)/) { all, first, rest -> first.toUpperCase() + rest }`, "Ada Marsh")
	c.Method("replaceFirst", "Replaces the first match of a pattern, by a replacement or by what a closure makes of it.", replacers(false)...).
		Example(`'a1b2'.replaceFirst(~/\d/) { it.toInteger() + 1 }`, "a2b2")
	c.Method("matches", "Whether a Pattern matches the whole text.",
		rt.Fn2(func(e *rt.Env, s value.Value, p *jregex.Pattern) bool { return jregex.Matches(e, rt.Text(e, s), p) })).
		Example(`'12'.matches(~/\d+/)`, "true")
	c.Method("minus", "The text without the first match of a Pattern.",
		rt.Fn2(func(e *rt.Env, s value.Value, p *jregex.Pattern) string {
			return jregex.ReplaceFirst(e, rt.Text(e, s), p, "")
		})).
		Example(`'a1b2' - ~/\d/`, "ab2")
	c.Method("splitEachLine", "Calls a closure with the parts of each line around a pattern, and gives its last result.",
		forPatterns(func() *rt.Impl { return rt.Fn3(splitEachLine) })...).
		Example(`def all = [:]; 'a=1\nb=2'.splitEachLine('=') { k, v -> all[k] = v }; all`, "[a:1, b:2]")
}

// forPatterns declares each overload twice: with its first argument as a Pattern, and as the text of one.
func forPatterns(overloads ...func() *rt.Impl) (impls []*rt.Impl) {
	for _, overload := range overloads {
		impls = append(impls,
			overload().Takes(1, rt.CharSequence.Type()).Check(1, jregex.Supported),
			overload().Takes(1, jregex.PatternClass.Type()))
	}
	return impls
}

// call passes the current match to a closure.
func call(e *rt.Env, f *rt.Closure, m *regex.Matcher) value.Value {
	groups := m.Regexp().GroupCount() + 1
	if takesArray := f.Takes != nil && f.Takes.Is(rt.Array); !takesArray && (f.Arity < 2 || f.TakesOne || f.Arity != groups) {
		return f.Call1(item(e, m))
	}
	// The closure would spread the list of groups over its parameters, so none is made.
	base := e.Push()
	for group := range groups {
		e.Push(jregex.Group(m, group))
	}
	result := f.Call(e.Pushed(base))
	e.Pop(base)
	return result
}

func find(e *rt.Env, s, pattern value.Value) (found value.Value) {
	search := open(e, pattern, rt.Text(e, s))
	if search.Find() {
		found = jregex.Group(&search.Matcher, 0)
	}
	search.Close()
	return found
}

func findWith(e *rt.Env, s, pattern value.Value, f *rt.Closure) (found value.Value) {
	search := open(e, pattern, rt.Text(e, s))
	if search.Find() {
		found = value.OfString(ops.Text(e, call(e, f, &search.Matcher)))
	}
	search.Close()
	return found
}

func findAll(e *rt.Env, s, pattern value.Value) *jcollect.List {
	search := open(e, pattern, rt.Text(e, s))
	// The matches wait on the stack, so that the list is made once and at its final size.
	base := e.Push()
	for n := 1; search.Find(); n++ {
		rt.CheckItems(n)
		e.Push(jregex.Group(&search.Matcher, 0))
	}
	search.Close()
	all := jcollect.CopyList(e, e.Pushed(base))
	e.Pop(base)
	return all
}

func findAllWith(e *rt.Env, s, pattern value.Value, f *rt.Closure) *jcollect.List {
	search := open(e, pattern, rt.Text(e, s))
	all := jcollect.ListWithRoom(e, 0)
	for search.Find() {
		all.Add(e, call(e, f, &search.Matcher))
	}
	search.Close()
	return all
}

func eachMatch(e *rt.Env, s, pattern value.Value, f *rt.Closure) value.Value {
	search := open(e, pattern, rt.Text(e, s))
	for search.Find() {
		call(e, f, &search.Matcher)
	}
	search.Close()
	return s
}

func replacers(all bool) []*rt.Impl {
	replace := jregex.ReplaceFirst[*jregex.Pattern]
	if all {
		replace = jregex.ReplaceAll[*jregex.Pattern]
	}
	withText := func(e *rt.Env, s, pattern, replacement value.Value) string {
		return replace(e, rt.Text(e, s), patternOf(e, pattern), rt.Text(e, replacement))
	}
	withClosure := func(e *rt.Env, s, pattern value.Value, f *rt.Closure) string {
		search := open(e, pattern, rt.Text(e, s))
		replaced := jregex.ReplaceEach(e, &search.Matcher, all, func(dst []byte) []byte {
			return ops.AppendText(e, dst, call(e, f, &search.Matcher))
		})
		search.Close()
		return replaced
	}
	return forPatterns(
		func() *rt.Impl { return rt.Fn3(withText).Takes(2, rt.CharSequence.Type()) },
		func() *rt.Impl { return rt.Fn3(withClosure) })
}

func splitEachLine(e *rt.Env, s, pattern value.Value, f *rt.Closure) (result value.Value) {
	p := patternOf(e, pattern)
	for line := range text.Lines(rt.Text(e, s)) {
		result = f.Call1(value.OfObject(jregex.Split(e, line, p).AsList()))
	}
	return result
}
