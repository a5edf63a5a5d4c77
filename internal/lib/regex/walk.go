package regex

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// This file runs plans.

// failed is the position that a step which doesn't match ends at, and the bounds of a group that is not set.
const failed = -1

// maxRescan is how many bytes the searches through one text may read, on top of a few times its length.
const maxRescan = 1 << 28

// searchPlan finds the first match that starts at or after at.
func (m *Matcher) searchPlan(p *plan, at int) bool {
	s := m.input
	if p.anchored {
		return at == 0 && m.attempt(p, 0)
	}
	for {
		if p.opening != "" {
			skip := strings.Index(s[at:], p.opening)
			if skip < 0 {
				return false
			}
			at += skip
		} else {
			if p.sieve != nil {
				at = p.sieve.skip(s, at)
			}
			starts := p.starts
			for at < len(s) && !starts[s[at]] {
				at++
			}
			if at == len(s) {
				return p.atEnd && m.attempt(p, at)
			}
		}
		if p.alone {
			if end, _ := p.steps[0].span(s, at, p.steps[0].max); end > at {
				m.bounds[0], m.bounds[1] = at, end
				return true
			}
		} else if m.attempt(p, at) {
			return true
		} else if p.run != nil {
			if at, _ = p.run.span(s, at, unbounded); at == len(s) {
				return false
			}
		}
		if m.overreads() {
			return false
		}
		for at++; at < len(s) && !utf8.RuneStart(s[at]); {
			at++
		}
	}
}

// overreads reports whether the plan has read too much. One that doesn't retry has no engine that would do better.
func (m *Matcher) overreads() bool {
	if m.read > maxRescan+8*len(m.input) && m.allowed == math.MaxInt {
		m.re.runaway()
	}
	return m.read > m.allowed
}

// attempt matches the plan at one position.
func (m *Matcher) attempt(p *plan, at int) bool {
	m.unset(1, len(m.bounds)/2)
	end := m.walk(p.steps, at)
	m.bounds[0], m.bounds[1] = at, end
	return end != failed
}

func (m *Matcher) unset(firstGroup, endGroup int) {
	for i := 2 * firstGroup; i < 2*endGroup; i++ {
		m.bounds[i] = failed
	}
}

func (m *Matcher) capture(st *step, start, end int) {
	if st.group != 0 {
		m.bounds[2*st.group], m.bounds[2*st.group+1] = start, end
	}
}

// walk takes the steps from a position, and returns where they end.
func (m *Matcher) walk(steps []step, at int) int {
	s := m.input
	for i := range steps {
		switch st := &steps[i]; st.kind {
		case stepText:
			if at == len(s) || s[at] != st.text[0] || len(st.text) > 1 && !strings.HasPrefix(s[at:], st.text) {
				return failed
			}
			at += len(st.text)
		case stepSet:
			end, count := st.span(s, at, st.max)
			m.read += count
			if count < st.min {
				return failed
			}
			m.capture(st, at, end)
			at = end
		case stepAnchor:
			if !m.holds(st.node, at) {
				return failed
			}
		case stepMark:
			m.bounds[st.group] = at
		case retryLongest:
			return m.retryLongest(st, steps[i+1:], at)
		case retryShortest:
			return m.retryShortest(st, steps[i+1:], at)
		case retryChoice:
			return m.retryChoice(st, steps[i+1:], at)
		case retryRounds:
			return m.retryRounds(st, steps[i+1:], at, 0)
		case stepJoin:
			return m.try(st, st.after, at)
		case stepRound:
			return m.endRound(at)
		default:
			if at = m.compound(st, at); at == failed {
				return failed
			}
		}
	}
	return at
}

// span returns the end and the length of the longest run of the step's set, up to most characters.
func (st *step) span(s string, at, most int) (end, count int) {
	ascii := st.ascii
	stop := len(s)
	if most < stop-at {
		stop = at + most
	}
	if end = at; st.visible {
		end += text.Visible(s[at:stop])
	}
	for end < stop && ascii[s[end]] {
		end++
	}
	if end == stop || !st.wide || s[end] < utf8.RuneSelf {
		return end, end - at
	}
	for count = end - at; count < most && end < len(s); count++ {
		if ascii[s[end]] {
			end++
		} else if r, size := text.Decode(s[end:]); r >= utf8.RuneSelf && st.set.has(r) {
			end += size
		} else {
			break
		}
	}
	return end, count
}

// compound takes a step that holds other steps, or looks around.
func (m *Matcher) compound(st *step, at int) int {
	switch st.kind {
	case stepGroup:
		end := m.walk(st.body, at)
		if end != failed {
			m.capture(st, at, end)
		}
		return end
	case stepRepeat:
		for count := 0; count < st.max; count++ {
			end := m.walk(st.body, at)
			if end == failed {
				if count == 0 {
					m.unset(st.firstGroup, st.endGroup)
				}
				if count < st.min {
					return failed
				}
				break
			}
			if m.read += end - at; m.overreads() {
				return failed
			}
			at = end
		}
		return at
	case stepChoice:
		for i := range st.body {
			if option := &st.body[i]; option.mayStart(m.input, at) {
				if end := m.try(option, option.body, at); end != failed {
					return end
				}
			}
		}
	case stepRefer:
		return m.refer(st, at)
	case stepAhead:
		if (m.try(st, st.body, at) != failed) != st.negated {
			return at
		}
	case stepBehind:
		if r, size := text.DecodeLast(m.input[:at]); (size > 0 && st.set.has(r)) != st.negated {
			return at
		}
	}
	return failed
}

func (m *Matcher) refer(st *step, at int) int {
	earlier, count := m.input[m.bounds[2*st.node.group]:m.bounds[2*st.node.group+1]], 0
	if earlier == "" {
		return at
	}
	for ; count < st.max && startsWith(m.input[at:], earlier, st.node.flags&CaseInsensitive != 0); count++ {
		at += len(earlier)
	}
	if m.read += (count + 1) * len(earlier); count < st.min {
		return failed
	}
	return at
}

// startsWith is strings.HasPrefix, where folds lets ASCII letters differ in case.
func startsWith(s, prefix string, folds bool) bool {
	if !folds || len(s) < len(prefix) {
		return strings.HasPrefix(s, prefix)
	}
	for i := range len(prefix) {
		if a, b := s[i], prefix[i]; a != b && (a^b != 0x20 || !isLetter(rune(a))) {
			return false
		}
	}
	return true
}

// try walks steps, and unsets the groups of st if that fails.
func (m *Matcher) try(st *step, steps []step, at int) int {
	end := m.walk(steps, at)
	if end == failed {
		m.unset(st.firstGroup, st.endGroup)
	}
	return end
}

// mayStart reports whether an option of a choice is worth trying at a position.
func (st *step) mayStart(s string, at int) bool { return at == len(s) || !st.ascii[s[at]] }
