package regex

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// A Matcher finds the matches of a pattern in a text, one after another. The zero value is ready for
// [Matcher.Reset], and keeps its buffers from one text to the next.
//
// A match that runs away panics with a limit error, and one that can't be faithful with an *UnsupportedError.
type Matcher struct {
	re    *Regexp
	input string

	bounds  []int // the start and end of each group
	matched bool
	origin  int  // where the last match ended
	empty   bool // the last match was empty, so the next can't start at origin
	read    int  // bytes that plans have gone over
	allowed int  // how many they may, before an engine takes over
	ordinal int  // how many matches Find has found since the start of the text, or less than 0 if anything else was done

	// owed, if not nil, is the plan that found the last match without its groups.
	owed *plan

	deadEnds [1 + memories]deadEnd
	round    round

	classified bool
	alphabet   alphabet
	loneHalves bool

	decoded  bool
	elements []rune // the text, for regexp2
	offsets  []int  // of each element and of the end; unused for ASCII

	small [16]int // bounds, if they fit
}

// memories is how many of a plan's steps can remember a dead end.
const memories = 7

// Reset starts over with a pattern and a text.
func (m *Matcher) Reset(re *Regexp, s string) {
	m.input, m.classified = s, false
	m.Use(re)
	m.Seek(0)
}

// Use changes the pattern, and forgets the last match but not where it ended.
func (m *Matcher) Use(re *Regexp) {
	m.re, m.matched, m.decoded, m.read, m.allowed, m.ordinal = re, false, false, 0, 0, math.MinInt
	if n := 2 * len(re.names); n <= cap(m.bounds) {
		m.bounds = m.bounds[:n]
	} else if n <= len(m.small) {
		m.bounds = m.small[:n]
	} else {
		m.bounds = make([]int, n)
	}
}

// Seek forgets the last match, and makes the next search start at an offset.
func (m *Matcher) Seek(offset int) {
	m.matched, m.origin, m.empty, m.read, m.allowed = false, offset, false, 0, 0
	if m.ordinal = 0; offset > 0 {
		m.ordinal = math.MinInt
	}
}

// Ordinal returns which match of the text the last one is, from 1, or 0 if that isn't known.
func (m *Matcher) Ordinal() int { return max(m.ordinal, 0) }

// Regexp returns the pattern.
func (m *Matcher) Regexp() *Regexp { return m.re }

// Input returns the text.
func (m *Matcher) Input() string { return m.input }

// Matched reports whether the last attempt found a match, and so whether the groups can be read.
func (m *Matcher) Matched() bool { return m.matched }

// Find finds the next match.
func (m *Matcher) Find() bool {
	how, at := search, m.origin
	if m.empty {
		if at == len(m.input) {
			m.matched, m.ordinal = false, math.MinInt
			return false
		}
		how = searchAfter
	}
	if p := m.re.openPlan; m.prepare(p) {
		from := at
		if m.empty {
			_, size := text.Decode(m.input[at:])
			from += size
		}
		if found := m.searchPlan(p, from); m.read <= m.allowed {
			return m.settlePlan(p, found)
		}
	}
	return m.settle(m.runEngine(how, at))
}

// LookingAt matches the pattern at the start of the text.
func (m *Matcher) LookingAt() bool { return m.matchStart(m.re.openPlan, prefix) }

// Matches matches the pattern against the whole text.
func (m *Matcher) Matches() bool { return m.matchStart(m.re.wholePlan, whole) }

func (m *Matcher) matchStart(p *plan, how mode) bool {
	m.Seek(0)
	if m.ordinal = math.MinInt; m.prepare(p) {
		if found := m.attempt(p, 0); m.read <= m.allowed {
			return m.settlePlan(p, found)
		}
	}
	return m.settle(m.runEngine(how, 0))
}

func (m *Matcher) settlePlan(p *plan, found bool) bool {
	if m.settle(found) && p.groupless {
		m.owed = p
	}
	return found
}

// findGroups makes the last match again on an engine, if its groups are owed.
func (m *Matcher) findGroups() {
	p := m.owed
	if m.owed = nil; p == nil || !m.matched {
		return
	}
	how := search
	if p == m.re.wholePlan {
		how = whole
	}
	m.runEngine(how, m.bounds[0])
}

func (m *Matcher) settle(found bool) bool {
	m.matched, m.owed = found, nil
	m.empty = found && m.bounds[0] == m.bounds[1]
	if found {
		m.origin, m.ordinal = m.bounds[1], m.ordinal+1
	} else {
		m.ordinal = math.MinInt
	}
	return found
}

// prepare makes ready to run a plan. It reports whether there is one that hasn't given up on this text, and whose
// matching by code points gives what Java's UTF-16 does.
func (m *Matcher) prepare(p *plan) bool {
	if p == nil || m.read > m.allowed {
		return false
	}
	if m.allowed = math.MaxInt; p.retries {
		m.allowed, m.deadEnds = allowance(len(m.input)), [1 + memories]deadEnd{}
	}
	if m.re.seesHalves {
		return m.classify() != pairedText
	}
	return !Halfway(m.input, m.origin)
}

// classify finds the alphabet of the text, once.
func (m *Matcher) classify() alphabet {
	if !m.classified {
		m.classified, m.alphabet, m.loneHalves = true, asciiText, false
		if !text.IsASCII(m.input) {
			m.alphabet, m.loneHalves = bmpText, text.HasLoneSurrogate(m.input)
			if slices.ContainsFunc([]byte(m.input), startsPair) {
				m.alphabet = pairedText
			}
		}
	}
	return m.alphabet
}

func startsPair(b byte) bool { return b >= 0xF0 }

// Bounds returns the offsets of a group in the last match, or -1 twice if it took no part.
func (m *Matcher) Bounds(group int) (start, end int) {
	if m.re.doubts != nil && m.re.doubts[group] != "" {
		m.re.refuse(m.re.doubts[group])
	}
	if m.owed != nil && group > 0 {
		m.findGroups()
	}
	return m.bounds[2*group], m.bounds[2*group+1]
}

// Group returns the text of a group in the last match, and false if it took no part.
func (m *Matcher) Group(group int) (string, bool) {
	start, end := m.Bounds(group)
	if start == failed {
		return "", false
	}
	return Slice(m.input, start, end), true
}

// Snapshot returns a matcher in the same state that shares no buffers with m.
func (m *Matcher) Snapshot() *Matcher {
	return &Matcher{
		re: m.re, input: m.input, bounds: slices.Clone(m.bounds),
		matched: m.matched, origin: m.origin, empty: m.empty, owed: m.owed,
	}
}

// Halfway reports whether an offset stands between the halves of a four-byte character.
func Halfway(s string, offset int) bool {
	return offset < len(s) && !utf8.RuneStart(s[offset]) && offset >= 2 && startsPair(s[offset-2])
}

// Slice returns the text between two offsets. It allocates only if one of them is halfway.
func Slice(s string, from, to int) string {
	if Halfway(s, from) || Halfway(s, to) {
		return string(AppendSlice(nil, s, from, to))
	}
	return s[from:to]
}

// AppendSlice appends the text between two offsets to dst.
func AppendSlice(dst []byte, s string, from, to int) []byte {
	if from == to {
		return dst
	}
	if Halfway(s, from) {
		_, second := halvesAround(s, from)
		dst = text.AppendChar(dst, second)
		from += 2
	}
	if !Halfway(s, to) {
		return text.Append(dst, s[from:to])
	}
	first, _ := halvesAround(s, to)
	return text.AppendChar(text.Append(dst, s[from:to-2]), first)
}

func halvesAround(s string, halfway int) (first, second uint16) {
	r, _ := text.Decode(s[halfway-2:])
	return text.Halves(r)
}
