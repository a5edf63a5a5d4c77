package gregex

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jregex"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareMatcher(lib *rt.Library) {
	c := lib.Class(jregex.MatcherClass)
	c.Method("asBoolean", "Starts over and finds the first match: the truth of a matcher.", rt.Fn1(asBoolean)).Mutates().
		Example(`'a1' =~ /\d/ ? 'yes' : 'no'`, "yes")
	c.Method("getCount", "The number of matches.", rt.Fn1(count)).Mutates().Example(`('a1b2' =~ /\d/).count`, "2")
	c.Method("size", "The number of matches.", rt.Fn1(func(e *rt.Env, m *jregex.Matcher) int64 { return int64(count(e, m)) })).Mutates().
		Example(`('a1b2' =~ /\d/).size()`, "2")
	c.Method("getAt", "The match at a position, or those at several: its text, or a list of that and its groups if it has any.",
		rt.Fn2(matchAt), rt.Fn2(matchesAt)).Mutates().
		Example(`('k=v' =~ /(\w)=(\w)/)[0][2]`, "v").Example(`('a1b2c3' =~ /\d/)[1..-1]`, "[2, 3]")
	c.Method("setIndex", "Starts over and passes a number of matches, so that find gives the one at that position.", rt.Proc2(setIndex)).Mutates().
		Example(`def m = 'abc' =~ /./; m.setIndex(1); m.find(); m.group()`, "b")
	c.Method("iterator", "Starts over and runs through the matches, as getAt gives them.", rt.Fn1(iterator)).Mutates().
		Example(`('a=1 b=2' =~ /(\w)=(\d)/).collect { all, k, v -> v + k }`, "[1a, 2b]")
	c.Method("hasGroup", "Whether the pattern has any group.", rt.Pure1(func(m *jregex.Matcher) bool { return hasGroup(&m.Region) })).
		Example(`('a' =~ /(a)/).hasGroup()`, "true")
	c.Method("matchesPartially", "Whether the text matches, or could if more were added.",
		rt.Pure1(func(m *jregex.Matcher) bool { return m.Region.Matches() || m.Region.CouldMatch() })).Mutates().
		Example(`('12-' =~ /\d\d-\d\d/).matchesPartially()`, "true")
}

func hasGroup(m *regex.Matcher) bool { return m.Regexp().GroupCount() > 0 }

// item returns the current match as Groovy hands it to a script.
func item(e *rt.Env, m *regex.Matcher) value.Value {
	if !hasGroup(m) {
		return jregex.Group(m, 0)
	}
	n := m.Regexp().GroupCount() + 1
	groups := jcollect.ListWithRoom(e, n)
	for group := range n {
		groups.Add(e, jregex.Group(m, group))
	}
	return value.OfObject(groups)
}

func asBoolean(e *rt.Env, m *jregex.Matcher) bool {
	found := m.Reset(e).Region.Find()
	remember(e, m.Pattern(), m.Region.Input(), byFinding)
	return found
}

func count(e *rt.Env, m *jregex.Matcher) (n int32) {
	for m.Reset(e); m.Region.Find(); {
		n++
	}
	return n
}

// skip starts over and finds n matches, and reports whether there are that many.
func skip(e *rt.Env, m *jregex.Matcher, n int64) bool {
	for n -= m.Rewind(e, n); n > 0 && m.Region.Find(); {
		n--
	}
	return n == 0
}

// fromStart turns a position that may count from the end into one that counts from the start.
func fromStart(index, total int32) int32 {
	if index < -total || index >= total {
		panic(rt.Errorf(rt.IndexOutOfBounds, "index is out of range %d..%d (index = %d)", -total, total-1, index).
			Explain("there is no match at position %d: the pattern matches this text %d times", index, total))
	}
	return (index + total) % total
}

func matchAt(e *rt.Env, m *jregex.Matcher, index int32) value.Value {
	if index < 0 || !skip(e, m, int64(index)+1) {
		skip(e, m, int64(fromStart(index, count(e, m)))+1)
	}
	return item(e, &m.Region)
}

func setIndex(e *rt.Env, m *jregex.Matcher, index int32) {
	// Given a negative position, Groovy checks it but leaves the matcher past its last match.
	if fromStart(index, count(e, m)); index >= 0 {
		skip(e, m, int64(index))
	}
}

func matchesAt(e *rt.Env, m *jregex.Matcher, indexes jcollect.Collection) *jcollect.List {
	picked := jcollect.ListWithRoom(e, 0)
	if r, ok := indexes.(*ranges.Range); ok {
		pickRange(e, m, r, picked)
		return picked
	}
	for _, index := range indexes.Elements(e) {
		if r, ok := index.Object().(*ranges.Range); ok {
			pickRange(e, m, r, picked)
		} else {
			picked.Add(e, matchAt(e, m, ops.Cast(e, index, rt.Integer).Int()))
		}
	}
	return picked
}

// pickRange adds the matches between the ends of a range, which Groovy gives in the text's order even if
// the range counts down.
func pickRange(e *rt.Env, m *jregex.Matcher, r *ranges.Range, picked *jcollect.List) {
	if _, _, _, openRight := r.Ends(); openRight {
		panic(rt.Unsupportedf("a range with ..< as the subscript of a Matcher, from which Groovy drops a match too many,"))
	}
	total := count(e, m)
	from := fromStart(ops.Cast(e, r.From(), rt.Integer).Int(), total)
	to := fromStart(ops.Cast(e, r.To(), rt.Integer).Int(), total)
	skip(e, m, int64(min(from, to)))
	for i := min(from, to); i <= max(from, to) && m.Region.Find(); i++ {
		picked.Add(e, item(e, &m.Region))
	}
}

func iterator(e *rt.Env, m *jregex.Matcher) *jcollect.Iterator {
	m.Reset(e)
	return jcollect.NewIterator(func() (value.Value, bool) {
		if !m.Region.Find() {
			return value.Nil, false
		}
		return item(e, &m.Region), true
	})
}
