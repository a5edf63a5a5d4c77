package regex

// This file runs the steps of a plan that try the rest once for each of their own answers. They give up once they
// have read a few times the text's length, and leave that text to an engine.

const (
	// retryCost is what one more try of the rest counts as, in bytes read.
	retryCost = 4
	// mostRounds bounds the depth of Go's stack under a retrying repeat.
	mostRounds = 1000
)

// allowance returns how many bytes a plan that retries may read in a text.
func allowance(length int) int { return min(1<<14+32*length, maxRescan) }

// A deadEnd is a stretch of a text, up to the end of a run of a step's set, from no position of which the steps after it
// can match. It saves going over the same run for each answer of an earlier step. The zero deadEnd is empty.
type deadEnd struct{ from, end int32 }

// memo returns what is known of a step's runs. That of the steps which have no memory is always empty.
func (m *Matcher) memo(st *step) (from, end int) {
	d := m.deadEnds[st.memory]
	return int(d.from), int(d.end)
}

func (m *Matcher) remember(st *step, from, end int) {
	if st.memory != 0 {
		m.deadEnds[st.memory] = deadEnd{int32(from), int32(end)}
	}
}

// retryLongest tries the rest after each run of a set, from the longest down.
func (m *Matcher) retryLongest(st *step, rest []step, at int) int {
	s, shortest := m.input, at
	if st.min > 0 {
		var count int
		if shortest, count = st.span(s, at, st.min); count < st.min {
			return failed
		}
	}
	deadFrom, deadTo := m.memo(st)
	reach := s
	if shortest < deadTo {
		if shortest >= deadFrom {
			return failed
		}
		reach = s[:deadFrom]
	}
	longest, _ := st.span(reach, shortest, st.max-st.min)
	m.read += longest - at
	end := longest + 1
	if longest == deadFrom && shortest < deadTo {
		longest, end = longest-1, deadTo
	}
	for stop, next := longest, st.next; stop >= shortest; stop-- {
		if stop == len(s) || next[s[stop]] && st.sieve.admits(s, stop) {
			m.capture(st, at, stop)
			if end := m.try(st, rest, stop); end != failed {
				return end
			}
			if m.givesUp() {
				return failed
			}
		}
	}
	m.remember(st, shortest, end)
	return failed
}

// retryShortest tries the rest after each run of a set, from the shortest up.
func (m *Matcher) retryShortest(st *step, rest []step, at int) int {
	s := m.input
	shortest, count := st.span(s, at, st.min)
	if count < st.min {
		return failed
	}
	deadFrom, deadTo := m.memo(st)
	stop := shortest
	for ; count <= st.max; count++ {
		if stop >= deadFrom && stop < deadTo {
			stop = deadTo - 1
			break
		}
		if stop == len(s) || st.next[s[stop]] && st.sieve.admits(s, stop) {
			m.capture(st, at, stop)
			if end := m.try(st, rest, stop); end != failed {
				return end
			}
			if m.givesUp() {
				return failed
			}
		}
		m.read++
		if stop < len(s) && st.ascii[s[stop]] {
			stop++
			continue
		}
		var taken int
		if stop, taken = st.span(s, stop, 1); taken == 0 {
			break
		}
	}
	m.remember(st, shortest, stop+1)
	return failed
}

// retryChoice tries the rest after each option that matches.
func (m *Matcher) retryChoice(st *step, rest []step, at int) int {
	for i := range st.body {
		option := &st.body[i]
		if !option.mayStart(m.input, at) {
			continue
		}
		end := m.walk(option.body, at)
		if end != failed && !option.joins() {
			end = m.try(st, rest, end)
		}
		if end != failed || m.givesUp() {
			return end
		}
		m.unset(option.firstGroup, option.endGroup)
	}
	return failed
}

// round is the round of a retrying repeat that is under way. Such repeats don't nest.
type round struct {
	repeat       *step
	rest         []step
	start, count int
}

// retryRounds tries one more round of a repeat, which ends in endRound, and the rest.
func (m *Matcher) retryRounds(st *step, rest []step, at, count int) int {
	if count > mostRounds {
		m.allowed = 0
	}
	if m.givesUp() {
		return failed
	}
	if st.lazy && count >= st.min {
		if end := m.try(st, rest, at); end != failed {
			return end
		}
	}
	if count < st.max {
		outer := m.round
		m.round = round{st, rest, at, count}
		end := m.walk(st.body, at)
		if m.round = outer; end != failed {
			return end
		}
	}
	if st.lazy || count < st.min {
		return failed
	}
	return m.try(st, rest, at)
}

func (m *Matcher) endRound(at int) int {
	r := m.round
	group := m.bounds[2*r.repeat.group:]
	start, stop := group[0], group[1]
	m.capture(r.repeat, r.start, at)
	end := m.retryRounds(r.repeat, r.rest, at, r.count+1)
	if end == failed {
		group[0], group[1] = start, stop
	}
	return end
}

// givesUp counts a try, and reports whether the plan has used up its allowance. Its answer then means nothing.
func (m *Matcher) givesUp() bool {
	m.read += retryCost
	return m.read > m.allowed
}
