package json

// This file reads a record that differs from an earlier one only in its values, with vector instructions if there are any.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
)

const (
	// overrun is how far past a record's end its reading may look.
	overrun = 40
	// lessonRows is how many records pass, at least, before another is taken for the usual one.
	lessonRows = 64
	groupRows  = 32
	// longestUsual keeps the records of a group together below the limit on the parts of one.
	longestUsual = limit.Items / groupRows
	allRows      = 1<<groupRows - 1
)

// template is all of a record but its values.
type template struct {
	steps []step
	tail  string
	// wait counts the records until another may be learnt. isNew says that no group has had this one yet.
	wait  int
	isNew bool
	// misses counts the groups in a row of which few records were usual.
	misses int
}

// step is what stands before a value. bytes has as much of that as a vector holds.
type step struct {
	bytes [32]byte
	lead  string
	key   *key
}

// learnUsual takes the record that has just been parsed for the usual one.
func (p *parser) learnUsual(s string) {
	t := &p.usual
	if t.wait > 0 {
		return
	}
	t.steps, t.wait, t.isNew = t.steps[:0], lessonRows<<min(t.misses, 6), true
	at := uint32(0)
	for _, m := range p.members {
		next := step{lead: strings.Clone(s[at:m.start]), key: m.key}
		copy(next.bytes[:], next.lead)
		t.steps, at = append(t.steps, next), m.end
	}
	t.tail = strings.Clone(s[at:])
}

// group is some neighbouring records, as far as they are usual ones and have no fault.
type group struct {
	// first and end are where each starts and ends in the chunk. at is how far it has been read, or -1 if it isn't usual.
	first, at, end [groupRows]int
	// members has width of them for each record.
	members []member
	width   int
}

// parseUsual reads the records that have those ends, from start on. It takes one member of them all and then the
// next, so that the processor needn't wait for a value's end before it starts on another.
func (p *parser) parseUsual(data string, start int, ends []uint32) {
	g, t := &p.group, &p.usual
	p.parts = 0
	if t.wait -= len(ends); t.isNew {
		g.members, g.width, t.isNew = slices.Grow(g.members[:0], groupRows*len(t.steps)), len(t.steps), false
		for range groupRows {
			for i := range t.steps {
				g.members = append(g.members, member{key: t.steps[i].key})
			}
		}
	}
	for i := range g.at {
		if g.at[i] = -1; i < len(ends) {
			end := int(ends[i])
			if g.first[i], g.end[i], start = skipBlanks(data[:end], start), end, end+1; g.width > 0 && end+overrun <= len(data) && end-g.first[i] < longestUsual {
				g.at[i] = g.first[i]
			}
		}
	}
	for i := range t.steps {
		g.take(&p.checker, data, &t.steps[i], g.members[i:])
	}
	usual := 0
	for i, at := range g.at {
		if at >= 0 && (at > g.end[i] || strings.TrimSuffix(data[at:g.end[i]], "\r") != t.tail) {
			g.at[i] = -1
		} else if at >= 0 {
			usual++
		}
	}
	// Where records seldom have one shape, trying it only wastes time.
	if 4*usual >= len(ends) {
		t.misses = 0
	} else if g.width > 0 {
		t.steps, t.isNew, t.misses = t.steps[:0], true, t.misses+1
	}
}

// take reads one more member of each record.
func (g *group) take(c *checker, data string, st *step, members []member) {
	for left := g.takeQuickly(data, st, members); left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left)
		at := g.at[i]
		if g.at[i] = -1; at < 0 || at > g.end[i] || !strings.HasPrefix(data[at:g.end[i]], st.lead) {
			continue
		}
		start := at + len(st.lead)
		if end, k, err := c.value(data[:g.end[i]], start, 1); err == nil {
			m := &members[i*g.width]
			g.at[i], m.start, m.end, m.kind = end, uint32(start-g.first[i]), uint32(end-g.first[i]), k
		}
	}
}
