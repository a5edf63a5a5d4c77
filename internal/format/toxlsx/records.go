package toxlsx

import (
	"encoding/binary"
	"errors"
	"math"
	"unicode/utf16"
)

// The kinds of record that matter here, by their names in Microsoft's specification, MS-XLS.
const (
	formula    = 0x06
	eof        = 0x0A
	date1904   = 0x22
	filePass   = 0x2F
	continued  = 0x3C
	boundSheet = 0x85
	mulRK      = 0xBD
	rString    = 0xD6
	xf         = 0xE0
	sst        = 0xFC
	labelSST   = 0xFD
	number     = 0x203
	label      = 0x204
	boolErr    = 0x205
	textResult = 0x207
	rk         = 0x27E
	format     = 0x41E
	bof        = 0x809
)

var errShort = errors.New("a record is cut short")

// record is one record and those that continue it. Reading past its end gives zeros and sets short.
type record struct {
	kind  int
	data  []byte
	more  [][]byte
	short bool
}

// next returns the record at the start of a stream, and the rest of the stream.
func next(stream []byte) (r *record, rest []byte, err error) {
	for r == nil || len(stream) >= 2 && binary.LittleEndian.Uint16(stream) == continued {
		if len(stream) < 4 || len(stream)-4 < int(binary.LittleEndian.Uint16(stream[2:])) {
			return nil, nil, errShort
		}
		end := 4 + int(binary.LittleEndian.Uint16(stream[2:]))
		if r == nil {
			r = &record{kind: int(binary.LittleEndian.Uint16(stream)), data: stream[4:end]}
		} else {
			r.more = append(r.more, stream[4:end])
		}
		stream = stream[end:]
	}
	return r, stream, nil
}

// advance moves on to the next part if this one is used up, and reports whether it did.
func (r *record) advance() (moved bool) {
	for len(r.data) == 0 && len(r.more) > 0 {
		r.data, r.more, moved = r.more[0], r.more[1:], true
	}
	r.short = r.short || len(r.data) == 0
	return moved
}

// take reads an unsigned number of some bytes, the least first.
func (r *record) take(bytes int) (n uint64) {
	for i := range bytes {
		if r.advance(); r.short {
			return 0
		}
		n, r.data = n|uint64(r.data[0])<<(8*i), r.data[1:]
	}
	return n
}

func (r *record) word() int { return int(r.take(2)) }

// text reads a string of some characters. Each part of the record says anew whether they take one byte or two.
func (r *record) text(length int) string {
	const wide, phonetic, rich = 1, 4, 8
	flags, after := r.take(1), uint64(0)
	if flags&rich != 0 {
		after = 4 * r.take(2)
	}
	if flags&phonetic != 0 {
		after += r.take(4)
	}
	var units []uint16
	for len(units) < length && !r.short {
		if r.advance() {
			flags = r.take(1)
		}
		units = append(units, uint16(r.take(1+int(flags&wide))))
	}
	for ; after > 0 && !r.short; after-- {
		r.take(1)
	}
	return string(utf16.Decode(units))
}

// packed reads a number of 30 bits: an integer or the top of a double, which may count hundredths.
func (r *record) packed() float64 {
	bits := r.take(4)
	n := math.Float64frombits(bits &^ 3 << 32)
	if bits&2 != 0 {
		n = float64(int32(bits) >> 2)
	}
	if bits&1 != 0 {
		n /= 100
	}
	return n
}
