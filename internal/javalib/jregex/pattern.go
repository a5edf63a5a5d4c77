package jregex

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jstream"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// PatternClass is the class of a Pattern.
var PatternClass = rt.ClassFor[*Pattern]("java.util.regex.Pattern").Immutable()

// Pattern is a compiled regular expression. Workers may share one.
type Pattern struct {
	re    *regex.Regexp
	flags int // as given, before the pattern changed any
}

// Compile is Pattern.compile with no flags.
func Compile(e *rt.Env, source string) *Pattern { return compileWith(e, source, 0) }

func compileWith(e *rt.Env, source string, flags int32) *Pattern {
	return &prepared(e, source, int(flags)).pattern
}

// Class implements rt.Instance.
func (*Pattern) Class() *rt.Class { return PatternClass }

// AppendText implements rt.Texter.
func (p *Pattern) AppendText(_ *rt.Env, dst []byte) []byte { return text.Append(dst, p.re.String()) }

func declarePattern(lib *rt.Library) {
	c := lib.Class(PatternClass)
	sequence := rt.CharSequence.Type()
	for _, flag := range []struct {
		name, doc string
		value     regex.Flags
	}{
		{"UNIX_LINES", "Only a line feed ends a line.", regex.UnixLines},
		{"CASE_INSENSITIVE", "ASCII letters match in either case.", regex.CaseInsensitive},
		{"COMMENTS", "Blanks and # comments in the pattern are ignored.", regex.Comments},
		{"MULTILINE", "^ and $ match at each line.", regex.Multiline},
		{"LITERAL", "The pattern is plain text.", regex.Literal},
		{"DOTALL", "The dot also matches line terminators.", regex.DotAll},
		{"UNICODE_CASE", "CASE_INSENSITIVE covers all letters.", regex.UnicodeCase},
		{"UNICODE_CHARACTER_CLASS", `\w, \d, \s, \b and the POSIX classes cover all of Unicode.`, regex.UnicodeCharacterClass},
	} {
		c.Constant(flag.name, flag.doc, value.OfInt(int32(flag.value)))
	}
	c.Static("compile", "The pattern for a regular expression, with flags if given.",
		rt.Fn1(Compile).Check(0, Supported), rt.Fn2(compileWith)).
		Example(`java.util.regex.Pattern.compile('ab', java.util.regex.Pattern.CASE_INSENSITIVE).matcher('AB').matches()`, "true")
	c.Static("matches", "Whether a regular expression matches the whole of a text.",
		rt.Fn2(func(e *rt.Env, source string, s value.Value) bool { return Matches(e, rt.Text(e, s), source) }).
			Takes(1, sequence).Check(0, Supported)).
		Example(`java.util.regex.Pattern.matches(/\d+/, '12a')`, "false")
	c.Static("quote", "A regular expression that matches exactly a text.", rt.Pure1(regex.Quote)).
		Example(`'a.b'.split(java.util.regex.Pattern.quote('.')).size()`, "2")
	c.Method("pattern", "The regular expression.", rt.Pure1(func(p *Pattern) string { return p.re.String() })).
		Example(`(~/a+/).pattern()`, "a+")
	c.Method("flags", "The flags.", rt.Pure1(func(p *Pattern) int32 { return int32(p.re.Flags()) })).
		Example(`(~/(?i)a/).flags()`, "2")
	c.Method("matcher", "A matcher over a text.",
		rt.Fn2(func(e *rt.Env, p *Pattern, s value.Value) *Matcher { return p.Matcher(e, rt.Text(e, s)) }).Takes(1, sequence)).
		Example(`(~/b/).matcher('abc').find()`, "true")
	splitter := func(delimiters bool) *rt.Impl {
		return rt.Fn3(func(e *rt.Env, p *Pattern, s value.Value, limit int32) *jcollect.Array {
			return split(e, rt.Text(e, s), p, limit, delimiters)
		}).Takes(1, sequence).Returns(stringArray())
	}
	c.Method("split", "The parts of a text around the matches, as String.split gives them.", splitter(false),
		rt.Fn2(func(e *rt.Env, p *Pattern, s value.Value) *jcollect.Array { return Split(e, rt.Text(e, s), p) }).
			Takes(1, sequence).Returns(stringArray())).
		Example(`(~/\s*,\s*/).split('a , b,c').join('|')`, "a|b|c")
	c.Method("splitWithDelimiters", "The parts of a text around the matches, and the matches between them.", splitter(true)).
		Example(`(~/\d/).splitWithDelimiters('a1b', 0).join('|')`, "a|1|b")
	c.Method("splitAsStream", "The parts that split gives, as a stream.", rt.Fn2(func(e *rt.Env, p *Pattern, s value.Value) *jstream.Stream {
		return jstream.Of(Split(e, rt.Text(e, s), p).Elements(e))
	}).Takes(1, sequence)).
		Example(`(~/,/).splitAsStream('a,b').count()`, "2")
	c.Method("asPredicate", "A test of whether the pattern is found in a text.", predicate((*regex.Matcher).Find)).
		Example(`(~/\d/).asPredicate().test('a1')`, "true")
	c.Method("asMatchPredicate", "A test of whether the pattern matches the whole of a text.", predicate((*regex.Matcher).Matches)).
		Example(`(~/\d/).asMatchPredicate().test('a1')`, "false")
	c.Method("namedGroups", "The number of each group that has a name.",
		rt.Fn1(func(e *rt.Env, p *Pattern) *jcollect.Map { return namedGroups(e, p.re) })).
		Example(`(~/(a)(?<last>b)/).namedGroups().last`, "2")
}

func predicate(test func(*regex.Matcher) bool) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, p *Pattern) *rt.Closure {
		return rt.NewClosure(e, 1, func(args []value.Value) value.Value {
			if len(args) != 1 {
				panic(rt.NoSuchMethod("test", args, false))
			}
			search := Open(e, p, rt.Convert(e, args[0], rt.String.Type()).Str())
			passed := test(&search.Matcher)
			search.Close()
			return value.OfBool(passed)
		})
	})
}

func namedGroups(e *rt.Env, re *regex.Regexp) *jcollect.Map {
	names := jcollect.NewMap(jcollect.HashMapClass)
	for group := 1; group <= re.GroupCount(); group++ {
		if name := re.GroupName(group); name != "" {
			names.Put(e, value.OfString(name), value.OfInt(int32(group)))
		}
	}
	return names.Unmodifiable()
}
