package text

import "reflect"

const (
	// shortLimit is the size up to which scanning a string again costs less than remembering it.
	shortLimit = 32
	// mediumLimit keeps the strings that a loop makes in passing from evicting the one it walks.
	mediumLimit = 256
	// spellingLimit bounds the memory that is kept for a string's units.
	spellingLimit = 8 << 20
)

// A Cursor finds positions in strings. It remembers the last few long ones, so that a loop over
// the units of a string takes linear time in any order. The zero value is ready for use.
type Cursor struct {
	medium [2]layout
	long   [4]layout
	clock  uint64
	ascii  string // the last string recalled that is ASCII
	// units holds those of a string that a loop seems to walk, which isn't ASCII: walked if it is long, and otherwise
	// the one that spelled is a copy of.
	walked  string
	spelled []byte
	units   []uint16
	misses  int // how often in a row CharAt was asked of another such string
}

// Reset forgets every string. Call it whenever memory that strings point into is reused.
func (c *Cursor) Reset() {
	if c.clock != 0 {
		c.forget()
	}
}

func (c *Cursor) forget() {
	c.clock, c.ascii, c.walked = 0, "", ""
	for i := range c.medium {
		c.medium[i].s, c.medium[i].used = "", 0
	}
	for i := range c.long {
		c.long[i].s, c.long[i].used = "", 0
	}
}

func IsShortASCII(s string) bool { return len(s) <= shortLimit && IsASCII(s) }

func (c *Cursor) isKnownASCII(s string) bool { return len(s) == len(c.ascii) && same(s, c.ascii) }

func (c *Cursor) isSpelled(s string) bool {
	if len(s) > mediumLimit {
		return len(s) == len(c.walked) && same(s, c.walked)
	}
	return s == string(c.spelled)
}

func (c *Cursor) spell(s string) {
	if c.misses = 0; len(s) > spellingLimit || IsASCII(s) {
		return
	}
	if c.spelled, c.walked, c.units = c.spelled[:0], "", AppendUnits(c.units[:0], s); len(s) > mediumLimit {
		c.walked = c.recall(s).s // so that Reset has something to forget
	} else {
		c.spelled = append(c.spelled, s...)
	}
}

// Len returns the number of units in s.
func (c *Cursor) Len(s string) int {
	switch {
	case IsShortASCII(s) || c.isKnownASCII(s):
		return len(s)
	case c.isSpelled(s):
		return len(c.units)
	case len(s) > shortLimit:
		return c.recall(s).units
	}
	return Len(s)
}

// CharAt returns unit i of s, and false if there is none.
func (c *Cursor) CharAt(s string, i int) (uint16, bool) {
	if uint(i) >= uint(len(s)) {
		return 0, false
	}
	// The commonest sizes are tested here, which saves the call.
	if n := len(s); n >= 8 && n <= 16 && (load8(s)|load8(s[n-8:]))&highBits == 0 {
		return uint16(s[i]), true
	}
	if IsShortASCII(s) || c.isKnownASCII(s) {
		return uint16(s[i]), true
	}
	if c.isSpelled(s) {
		if c.misses = 0; i >= len(c.units) {
			return 0, false
		}
		return c.units[i], true
	}
	if c.misses++; c.misses > 4+len(s)/32 && i > 2 {
		c.spell(s)
	}
	p := c.seek(s, i)
	if p.offset == len(s) {
		return 0, false
	}
	if b := s[p.offset]; b < 0x80 {
		return uint16(b), true
	}
	r, _ := Decode(s[p.offset:])
	first, second := Halves(r)
	if p.unit < i {
		return second, true
	}
	return first, true
}

// Slice returns the units of s from from up to to, and false if they are not all there.
// It allocates only when it cuts a character in two.
func (c *Cursor) Slice(s string, from, to int) (string, bool) {
	if from < 0 || to < from || to > len(s) {
		return "", false
	}
	if IsShortASCII(s) || c.isKnownASCII(s) {
		return s[from:to], true
	}
	start, end := c.seek(s, from), c.seek(s, to)
	switch {
	case end.unit < to && end.offset == len(s):
		return "", false
	case from == to:
		return "", true
	case start.unit == from && end.unit == to:
		return s[start.offset:end.offset], true
	}
	return cut(s, start.offset, end.offset, start.unit < from, end.unit < to), true
}

// cut returns s[from:to], less the first half of the character at from if lowFirst, and plus the
// first half of the character at to if highLast.
func cut(s string, from, to int, lowFirst, highLast bool) string {
	out := make([]byte, 0, to-from+3)
	if lowFirst {
		r, size := Decode(s[from:])
		_, low := Halves(r)
		out = AppendChar(out, low)
		from = min(from+size, to)
	}
	out = append(out, s[from:to]...)
	if highLast {
		r, _ := Decode(s[to:])
		high, _ := Halves(r)
		out = AppendChar(out, high)
	}
	return string(out)
}

// Units returns the number of units in s[:offset].
func (c *Cursor) Units(s string, offset int) int {
	if offset > shortLimit {
		return c.recall(s).unitsBefore(offset)
	}
	if IsASCII(s[:offset]) {
		return offset
	}
	return Len(s[:offset])
}

// Offset returns where the character that holds the given unit starts: 0 for a negative unit,
// and len(s) for one past the end.
func (c *Cursor) Offset(s string, unit int) int {
	if unit <= 0 {
		return 0
	}
	if IsShortASCII(s) || c.isKnownASCII(s) {
		return min(unit, len(s))
	}
	return c.seek(s, unit).offset
}

// seek returns the start of the character that holds the unit, or the end of s.
func (c *Cursor) seek(s string, unit int) position {
	if len(s) <= shortLimit {
		return forward(s, position{}, unit)
	}
	return c.recall(s).seek(unit)
}

func (c *Cursor) recall(s string) *layout {
	known := c.medium[:]
	if len(s) > mediumLimit {
		known = c.long[:]
	}
	oldest := &known[0]
	for i := range known {
		l := &known[i]
		if len(l.s) == len(s) && same(l.s, s) {
			return c.touch(l)
		}
		if l.used < oldest.used {
			oldest = l
		}
	}
	*oldest = layout{s: s, units: c.count(s), marks: oldest.marks[:0]}
	return c.touch(oldest)
}

// count is Len for a string that is not known. A long one that starts or ends where a known one does is counted by the
// difference, so that a loop which grows or consumes a string takes linear time.
func (c *Cursor) count(s string) int {
	if len(s) <= mediumLimit {
		return Len(s)
	}
	units, sign, rest := 0, 1, s
	for i := range c.long {
		l := &c.long[i]
		shorter, longer, grown := l.s, s, 1
		if len(l.s) > len(s) {
			shorter, longer, grown = s, l.s, -1
		}
		switch extra := len(longer) - len(shorter); {
		case extra >= len(rest):
		case same(longer[:len(shorter)], shorter):
			units, sign, rest = l.units, grown, longer[len(shorter):]
		case same(longer[extra:], shorter):
			units, sign, rest = l.units, grown, longer[:extra]
		}
	}
	return units + sign*Len(rest)
}

func (c *Cursor) touch(l *layout) *layout {
	c.clock++
	if l.used = c.clock; l.isASCII() {
		c.ascii = l.s
	}
	return l
}

// same compares long strings by address: == would read both to their first difference, on each
// turn of a loop that walks two alike strings together.
func same(a, b string) bool {
	if len(a) <= mediumLimit {
		return a == b
	}
	return reflect.ValueOf(a).UnsafePointer() == reflect.ValueOf(b).UnsafePointer()
}
