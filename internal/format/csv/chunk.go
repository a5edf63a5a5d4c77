package csv

import (
	"math/bits"
	"slices"
)

// mostFaults is how many faulty records end a chunk early. Each one costs a new look at the rest of it.
const mostFaults = 64

// mostPadded bounds a chunk's rows times its columns, where even a short line gets a cell in each.
const mostPadded = 256 << 10

// chunk is a run of whole records, with the bits that say where their cells end.
type chunk struct {
	// data has room for slack bytes past its end, which vector instructions may read.
	data []byte
	// line is the line that data starts on, and taken is the bytes of the input that it stands for.
	line    int64
	taken   int
	records int
	// skipped is the blank lines above the header, in the first chunk.
	skipped int

	marks marks
	// breaks has the delimiters and line breaks outside quotes, both bytes of a CRLF among them.
	// ends has the last byte of each record, and strays the quotes and CRs in unquoted cells.
	breaks, ends, strays bitmap
	faults               []fault

	// Each of these may be true when it needn't be.
	nonASCII  bool
	quoted    bool
	multiline bool // a quoted cell holds a line break
}

// marks are the special bytes of a chunk, inside quotes or not.
type marks struct {
	quotes, delimiters, newlines, returns bitmap
}

// fault is a record that judge turned down. It has no breaks but its end.
type fault struct {
	start int
	err   error
}

// scan finds the whole records at the start of data, and makes them the chunk.
func (c *chunk) scan(s *syntax, data []byte, beyond horizon) {
	size := len(data)
	if beyond == moreToCome && size > 0 && data[size-1] == '\r' {
		size-- // an LF may follow
	}
	c.mark(s, data[:size])
	end := 0
	for len(c.faults) < mostFaults {
		from := end
		stop := c.resolve(from, size)
		end = c.ends.after(stop)
		if c.multiline {
			end = c.firstRagged(s, data, from, end)
		}
		if end == size || stop == size && beyond == moreToCome && end == c.ends.after(stop) {
			break
		}
		v := s.judge(data[end:], beyond, nil)
		if v.size == 0 {
			break
		}
		c.addFault(end, v)
		end += v.size
	}
	if most := mostPadded/max(s.width, 1) + 1; (s.padShort || s.keepBlank) && c.ends.count(0, end) > most {
		for end = 0; most > 0; most-- {
			end = c.ends.next(end) + 1
		}
		c.faults = slices.DeleteFunc(c.faults, func(f fault) bool { return f.start >= end })
	}
	c.cut(data[:end])
}

// scanFault makes a chunk of one record that has already been judged.
func (c *chunk) scanFault(s *syntax, data []byte, v verdict) {
	c.mark(s, data[:v.size])
	c.addFault(0, v)
	c.cut(data[:v.size])
}

func (c *chunk) addFault(start int, v verdict) {
	c.faults = append(c.faults, fault{start, v.fault})
	c.multiline = c.multiline || c.marks.newlines.count(start, start+v.size) > 1
	c.strays.clear(start, start+v.size)
	for _, m := range []bitmap{c.breaks, c.ends} {
		m.clear(start, start+v.size)
		m.set(start + v.size - 1)
	}
}

func (c *chunk) cut(data []byte) {
	c.data = data
	for _, m := range []*bitmap{&c.breaks, &c.ends, &c.strays, &c.marks.quotes} {
		*m = (*m)[:len(data)>>6+2]
		m.clear(len(data), len(*m)<<6-1)
		(*m)[len(*m)-1] = 0
	}
	c.records = c.ends.count(0, len(data))
}

// lines returns how many lines the chunk has.
func (c *chunk) lines() int {
	if c.multiline {
		return c.marks.newlines.count(0, len(c.data))
	}
	return c.records
}

// mark starts the chunk afresh with the marks of data. Each bitmap ends with a word that is 0.
func (c *chunk) mark(s *syntax, data []byte) {
	words, m := len(data)>>6+1, &c.marks
	c.breaks, c.ends, c.strays = c.breaks.sized(words+1), c.ends.sized(words+1), c.strays.sized(words+1)
	all := []*bitmap{&m.quotes, &m.delimiters, &m.newlines, &m.returns}
	for _, each := range all {
		*each = each.sized(words + 1)
	}
	c.nonASCII = classify(data[:words<<6], s.delimiter, m)
	for _, each := range all {
		(*each)[words-1] &= below(len(data))
		(*each)[words] = 0
	}
	if s.loneCR {
		for w := range words {
			lone := m.returns[w] &^ (m.newlines[w]>>1 | m.newlines[w+1]<<63)
			m.newlines[w] |= lone
			m.returns[w] &^= lone
		}
	}
	c.faults, c.quoted, c.multiline = c.faults[:0], false, false
}

// resolve sets breaks and ends from the start of a record on, 64 bytes at a time. It returns size, or the
// position of the first text after a closing quote, beyond which the bits mean nothing.
func (c *chunk) resolve(from, size int) int {
	var (
		words      = size>>6 + 1
		newlines   = c.marks.newlines[:words+1]
		quotes     = c.marks.quotes[:words]
		delimiters = c.marks.delimiters[:words]
		returns    = c.marks.returns[:words]
		breaks     = c.breaks[:words]
		ends       = c.ends[:words]
		strays     = c.strays[:words]

		done      = below(from) // the bits of the first word that belong to earlier records
		cellStart = done + 1    // a cell starts here, though no separator in this word says so
		inside    uint64        // all ones if the word starts inside quotes
		closed    uint64        // 1 if the previous word ends with a closing quote
	)
	oldBreaks, oldEnds, oldStrays := breaks[from>>6]&done, ends[from>>6]&done, strays[from>>6]&done
	stop := size
	for w := from >> 6; w < words; w++ {
		quote, newline, cr := quotes[w]&^done, newlines[w]&^done, returns[w]&^done
		separator := delimiters[w]&^done | newline
		crlf := cr & (newline>>1 | newlines[w+1]<<63)
		done = 0
		if quote|inside|closed == 0 {
			breaks[w], ends[w], strays[w], cellStart = separator|crlf, newline, cr&^crlf, separator>>63
			continue
		}

		// A running count of quotes, modulo 2, tells inside from outside, once any quote that would open
		// in the middle of a cell has been struck out as data.
		var in, afterClose, struck uint64
		for {
			in = runningParity(quote) ^ inside
			afterClose = (quote&^in)<<1 | closed
			stray := quote & in &^ (separator<<1 | cellStart | afterClose)
			if stray == 0 {
				break
			}
			struck |= stray & -stray
			quote &^= struck
		}
		breaks[w], ends[w], strays[w] = (separator|crlf)&^in, newline&^in, struck|cr&^crlf&^in
		c.quoted = true
		if newline&in != 0 {
			c.multiline = true
		}
		if bad := afterClose &^ (separator | crlf | quote); bad != 0 {
			stop = w<<6 + bits.TrailingZeros64(bad)
			break
		}
		cellStart, inside, closed = separator>>63, uint64(int64(in)>>63), (quote&^in)>>63
	}
	breaks[from>>6] |= oldBreaks
	ends[from>>6] |= oldEnds
	strays[from>>6] |= oldStrays
	return stop
}

// runningParity gives each bit the parity of the bits of x up to and including it.
func runningParity(x uint64) uint64 {
	x ^= x << 1
	x ^= x << 2
	x ^= x << 4
	x ^= x << 8
	x ^= x << 16
	return x ^ x<<32
}

// firstRagged returns the start of the first record of several lines that has the wrong number of cells,
// or else to. Only for these records does the count decide where the next one starts.
func (c *chunk) firstRagged(s *syntax, data []byte, from, to int) int {
	for at := from; at < to; {
		w := at >> 6
		inner := c.marks.newlines[w] &^ c.ends[w] &^ below(at)
		if inner == 0 {
			at = (w + 1) << 6
			continue
		}
		if at = w<<6 + bits.TrailingZeros64(inner); at >= to {
			break
		}
		start, last := c.ends.after(at), c.ends.next(at)
		crlf := c.marks.returns.count(last-1, last)
		if cells := c.breaks.count(start, last) - crlf + 1; cells != s.width && (!s.tolerates(cells) || s.judge(data[start:], moreToCome, nil).fault != nil) {
			return start
		}
		at = last + 1
	}
	return to
}
