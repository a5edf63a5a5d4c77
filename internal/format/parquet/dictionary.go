package parquet

import (
	"bytes"
	"hash/maphash"
)

// plain is values in the PLAIN encoding.
type plain struct {
	data []byte
	// width is the bytes of each, or 0 if that varies. ends then holds where each one ends.
	width int
	ends  []uint32
}

func (p *plain) len() int {
	if p.width == 0 {
		return len(p.ends)
	}
	return len(p.data) / p.width
}

// at returns a value, with its length before it if that varies.
func (p *plain) at(i int) []byte {
	switch {
	case p.width != 0:
		return p.data[i*p.width:][:p.width]
	case i == 0:
		return p.data[:p.ends[0]]
	}
	return p.data[p.ends[i-1]:p.ends[i]]
}

// dictionary numbers distinct values in the order that they come.
type dictionary struct {
	plain
	// keys holds each value's key. slots is a hash table of their numbers plus 1, and at most a quarter full.
	keys  []uint64
	slots []uint32
	seed  maphash.Seed
}

func (d *dictionary) reset(width int) {
	if d.slots == nil {
		d.slots, d.seed = make([]uint32, 1024), maphash.MakeSeed()
	}
	clear(d.slots)
	d.data, d.width, d.ends, d.keys = d.data[:0], width, d.ends[:0], d.keys[:0]
}

// key returns a hash of a value. If it is exact, no other value whose key is exact has the same.
func (d *dictionary) key(v []byte) (key uint64, exact bool) {
	switch n := len(v); {
	case d.width == 8:
		return le.Uint64(v), true
	case d.width == 4:
		return uint64(le.Uint32(v)), true
	case d.width == 0 && n < 12:
		// Up to seven bytes fit beside their length, with the top bit clear.
		var word [8]byte
		if n >= 8 {
			return uint64(n)<<56 | uint64(le.Uint32(v[4:])) | uint64(le.Uint32(v[n-4:]))<<(8*(n-8)), true
		}
		copy(word[:], v[4:])
		return uint64(n)<<56 | le.Uint64(word[:]), true
	}
	return maphash.Bytes(d.seed, v) | 1<<63, false
}

func (d *dictionary) slotOf(key uint64) int {
	const golden = 0x9E3779B97F4A7C15
	return int((key^key>>32)*golden>>32) & (len(d.slots) - 1)
}

// number returns the number of a value, which is added if it is new.
func (d *dictionary) number(v []byte) int32 {
	key, exact := d.key(v)
	slot := d.slotOf(key)
	for ; d.slots[slot] != 0; slot = (slot + 1) & (len(d.slots) - 1) {
		if n := int(d.slots[slot] - 1); d.keys[n] == key && (exact || bytes.Equal(d.at(n), v)) {
			return int32(n)
		}
	}
	if d.data, d.keys = append(d.data, v...), append(d.keys, key); d.width == 0 {
		d.ends = append(d.ends, uint32(len(d.data)))
	}
	if d.slots[slot] = uint32(len(d.keys)); 4*len(d.keys) > len(d.slots) {
		d.grow()
	}
	return int32(len(d.keys) - 1)
}

func (d *dictionary) grow() {
	d.slots = make([]uint32, 2*len(d.slots))
	for n, key := range d.keys {
		slot := d.slotOf(key)
		for d.slots[slot] != 0 {
			slot = (slot + 1) & (len(d.slots) - 1)
		}
		d.slots[slot] = uint32(n + 1)
	}
}
