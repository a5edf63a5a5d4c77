package xlsx

// This file is the compact form in which rows wait for the run.

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/value"
)

// kind is what a cell holds.
type kind uint8

// The kinds up to uncached have a text.
const (
	inline   kind = iota
	blank         // a text of nothing but blanks
	spelled       // an error, or a number that only its format's spelling does justice to
	wide          // a number of more digits than 64 bits hold
	uncached      // a formula with no result
	shared
	whole
	fraction
	double
	unsure // a formula whose result of 0 may be a placeholder
	boolean
	day
	clock
	timestamp
	moment
)

// kinds is a set of them.
type kinds uint16

func (k kind) isText() bool { return k <= spelled || k == shared }

const (
	rowHeader      = 8
	cellHeader     = 12
	dayMillis      = date.SecondsPerDay * 1000
	quarterSeconds = 15 * 60
)

type cell struct {
	// column counts from 1.
	column int
	kind   kind
	// n is a string's number, a number's digits or bits, days, or milliseconds. scale is a fraction's, or a moment's
	// offset in quarters of an hour.
	scale int8
	n     int64
	text  string
}

func (c *cell) appendTo(row []byte) []byte {
	n := c.n
	if c.kind <= uncached {
		n = int64(len(c.text))
	}
	row = append(row, byte(c.column), byte(c.column>>8), byte(c.kind), byte(c.scale))
	return append(binary.LittleEndian.AppendUint64(row, uint64(n)), c.text...)
}

// take reads the first of a row's cells, and returns the rest.
func (c *cell) take(cells []byte) []byte {
	c.n = int64(binary.LittleEndian.Uint64(cells[4:cellHeader]))
	c.column, c.kind, c.scale, c.text = int(cells[0])|int(cells[1])<<8, kind(cells[2]), int8(cells[3]), ""
	if cells = cells[cellHeader:]; c.kind <= uncached {
		c.text, cells = value.Borrow(cells[:c.n]), cells[c.n:]
	}
	return cells
}

// value returns what the cell holds, once a shared string has been put in its text.
func (c *cell) value() value.Value {
	switch c.kind {
	case whole, unsure:
		return value.OfLong(c.n)
	case fraction:
		return value.OfExact(decimal.New(c.n, int32(c.scale)))
	case wide:
		d, _ := decimal.Parse(c.text)
		return value.OfExact(d)
	case double:
		return value.OfDouble(math.Float64frombits(uint64(c.n)))
	case boolean:
		return value.OfBool(c.n != 0)
	case day:
		return value.OfDate(date.Date(c.n))
	case clock:
		return value.OfTime(date.Time(c.n) * date.Millisecond)
	case timestamp:
		return value.OfDateTime(date.FromMillis(c.n).UTC())
	case moment:
		return value.OfMoment(date.FromMillis(c.n).UTC().AtOffset(int32(c.scale) * quarterSeconds))
	}
	return value.OfString(c.text)
}

// row is a row's size in bytes and its number, and then its cells.
type row []byte

func (r row) number() int   { return int(binary.LittleEndian.Uint32(r[4:])) }
func (r row) cells() []byte { return r[rowHeader:] }

func (r row) seal(number int) {
	binary.LittleEndian.PutUint32(r, uint32(len(r)))
	binary.LittleEndian.PutUint32(r[4:], uint32(number))
}

func firstRow(rows []byte) (_ row, rest []byte) {
	size := binary.LittleEndian.Uint32(rows)
	return rows[:size], rows[size:]
}

// stretch is the rows between two places of a store.
type stretch struct {
	store   *store
	at, end int64
}

// cut moves past some rows, up to a number of them, and returns them in the memory of buffer. At the end it returns io.EOF.
func (s *stretch) cut(buffer []byte, most int) (rows []byte, count int, _ error) {
	const chunkBytes = 256 << 10
	if s.at == s.end {
		return buffer[:0], 0, io.EOF
	}
	for size := int(min(chunkBytes, s.end-s.at)); ; size = int(binary.LittleEndian.Uint32(buffer)) {
		buffer = slices.Grow(buffer[:0], size)[:size]
		if err := s.store.fill(buffer, s.at); err != nil {
			return nil, 0, err
		}
		used := 0
		for ; count < most && used+rowHeader <= size && used+int(binary.LittleEndian.Uint32(buffer[used:])) <= size; count++ {
			used += int(binary.LittleEndian.Uint32(buffer[used:]))
		}
		if count > 0 {
			s.at += int64(used)
			return buffer[:used], count, nil
		}
	}
}

// each shows visit the rows, with the place of each, until it says to stop.
func (s stretch) each(visit func(r row, at int64) bool) (err error) {
	for buffer := []byte(nil); s.at < s.end; {
		at := s.at
		if buffer, _, err = s.cut(buffer, math.MaxInt); err != nil {
			return err
		}
		for r, rest := row(nil), buffer; len(rest) > 0; at += int64(len(r)) {
			if r, rest = firstRow(rest); !visit(r, at) {
				return nil
			}
		}
	}
	return nil
}
