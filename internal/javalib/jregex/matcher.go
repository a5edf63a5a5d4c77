package jregex

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/javalib/jstream"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// MatcherClass is the class of a Matcher.
var MatcherClass = rt.ClassFor[*Matcher]("java.util.regex.Matcher", MatchResultClass).Consumable()

// Matcher is Java's Matcher. It keeps the text that it was given, even if that was a builder's and changes.
type Matcher struct {
	// Region runs over the region alone, which gives the opaque, anchoring bounds that Java has by default.
	Region regex.Matcher

	pattern  *Pattern
	text     string
	base     int32 // the position of the region
	appended int32 // the position up to which appendReplacement has copied
}

// Matcher returns a matcher over s.
func (p *Pattern) Matcher(e *rt.Env, s string) *Matcher {
	m := matchers.New(e)
	m.pattern, m.text, m.base, m.appended = p, s, 0, 0
	return m.Reset(e)
}

// Rewind is Reset, for going on to the nth match. If m is at that match or an earlier one it stays there, and returns
// how many it has found, so that reading the matches in turn takes linear time.
func (m *Matcher) Rewind(e *rt.Env, n int64) (found int64) {
	if found = int64(m.Region.Ordinal()); found == 0 || found > n || len(m.Region.Input()) != len(m.text) {
		m.Reset(e)
		return 0
	}
	m.appended = 0
	return found
}

var matchers = rt.NewPool[Matcher]()

// Class implements rt.Instance.
func (*Matcher) Class() *rt.Class { return MatcherClass }

func (m *Matcher) state() match { return match{&m.Region, m.base} }

// AppendText implements rt.Texter.
func (m *Matcher) AppendText(e *rt.Env, dst []byte) []byte {
	last := ""
	if m.Region.Matched() {
		last, _ = m.Region.Group(0)
	}
	return fmt.Appendf(dst, "%s[pattern=%s region=%d,%d lastmatch=%s]", MatcherClass.Name, m.pattern.re, m.base, regionEnd(e, m), last)
}

// Pattern returns what m matches.
func (m *Matcher) Pattern() *Pattern { return m.pattern }

// Reset forgets the matches and the region, and returns m.
func (m *Matcher) Reset(e *rt.Env) *Matcher {
	charge(e, m.text)
	m.Region.Reset(m.pattern.re, m.text)
	m.base, m.appended = 0, 0
	return m
}

func declareMatcher(lib *rt.Library) {
	c := lib.Class(MatcherClass)
	attempt := func(try func(*regex.Matcher) bool) *rt.Impl {
		return rt.Pure1(func(m *Matcher) bool { return try(&m.Region) })
	}
	c.Method("find", "Finds the next match, or the first from a position on.", attempt((*regex.Matcher).Find), rt.Fn2(findFrom)).Mutates().
		Example(`def m = 'a1b22' =~ /\d+/; def all = []; while (m.find()) all << m.group(); all`, "[1, 22]")
	c.Method("matches", "Matches the pattern against the whole text.", attempt((*regex.Matcher).Matches)).Mutates().
		Example(`('12a' =~ /\d+/).matches()`, "false")
	c.Method("lookingAt", "Matches the pattern at the start of the text.", attempt((*regex.Matcher).LookingAt)).Mutates().
		Example(`('12a' =~ /\d+/).lookingAt()`, "true")
	c.Method("reset", "Starts over, with another text if given.",
		rt.Fn1(func(e *rt.Env, m *Matcher) *Matcher { return m.Reset(e) }),
		rt.Fn2(func(e *rt.Env, m *Matcher, s value.Value) *Matcher {
			m.text = rt.Text(e, s)
			return m.Reset(e)
		}).Takes(1, rt.CharSequence.Type())).Mutates().
		Example(`('a' =~ /\d/).reset('1').matches()`, "true")
	c.Method("pattern", "The pattern.", rt.Pure1((*Matcher).Pattern)).
		Example(`('' =~ /a+/).pattern()`, "a+")
	c.Method("usePattern", "Goes on from the same place with another pattern.", rt.Pure2(usePattern)).Mutates().
		Example(`def m = 'a1b' =~ /\d/; m.find(); m.usePattern(~/[a-z]/).find(); m.group()`, "b")
	c.Method("region", "Starts over, and looks only from one position up to another.", rt.Fn3(region)).Mutates().
		Example(`('a12b' =~ /\d+/).region(1, 3).matches()`, "true")
	c.Method("regionStart", "Where the region starts.", rt.Pure1(func(m *Matcher) int32 { return m.base }))
	c.Method("regionEnd", "The position after the region.", rt.Fn1(regionEnd)).Example(`('abc' =~ /x/).regionEnd()`, "3")
	c.Method("results", "The matches that are left, as a stream.", rt.Pure1(results)).Mutates().
		Example(`('a1b2' =~ /\d/).results().map { it.group() }.toList()`, "[1, 2]")
	c.Method("toMatchResult", "The last match, unaffected by what the matcher does next.", rt.Pure1(toMatchResult)).
		Example(`def m = 'ab' =~ /./; m.find(); def r = m.toMatchResult(); m.find(); r.group()`, "a")
}

func findFrom(e *rt.Env, m *Matcher, from int32) bool {
	if from < 0 || int(from) > e.Text.Len(m.text) {
		panic(rt.Errorf(rt.IndexOutOfBounds, "Illegal start index"))
	}
	if len(m.Region.Input()) != len(m.text) {
		m.Reset(e)
	}
	m.appended = 0
	m.Region.Seek(offsetOf(e, m.text, from))
	return m.Region.Find()
}

func usePattern(m *Matcher, p *Pattern) *Matcher {
	m.pattern = p
	m.Region.Use(p.re)
	return m
}

func region(e *rt.Env, m *Matcher, from, to int32) *Matcher {
	switch length := int32(e.Text.Len(m.text)); {
	case from < 0 || from > length:
		panic(rt.Errorf(rt.IndexOutOfBounds, "start"))
	case to < 0 || to > length:
		panic(rt.Errorf(rt.IndexOutOfBounds, "end"))
	case from > to:
		panic(rt.Errorf(rt.IndexOutOfBounds, "start > end"))
	}
	part, _ := e.Text.Slice(m.text, int(from), int(to))
	m.Region.Reset(m.pattern.re, part)
	m.base, m.appended = from, 0
	return m
}

func regionEnd(e *rt.Env, m *Matcher) int32 { return m.base + int32(e.Text.Len(m.Region.Input())) }

func results(m *Matcher) *jstream.Stream {
	return jstream.New(func() (value.Value, bool) {
		if !m.Region.Find() {
			return value.Nil, false
		}
		return value.OfObject(toMatchResult(m)), true
	})
}

func toMatchResult(m *Matcher) MatchResult { return &snapshot{match{m.Region.Snapshot(), m.base}} }
