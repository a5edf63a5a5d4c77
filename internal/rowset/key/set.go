package key

import (
	"bytes"
	"hash/maphash"
)

// Set numbers keys from 0, in the order in which they are added. Unlike a map of strings, it allocates nothing for a
// key and gives the garbage collector nothing to trace. The zero Set is empty.
type Set struct {
	seed maphash.Seed
	// A slot is 0, or 32 bits of a key's hash above its number plus 1.
	slots []uint64
	keys  []byte
	ends  []int
}

// Len returns the number of keys.
func (s *Set) Len() int { return len(s.ends) }

// Size returns the bytes that the set takes.
func (s *Set) Size() int { return 8*len(s.slots) + len(s.keys) + 8*len(s.ends) }

// Key returns the key that has a number.
func (s *Set) Key(number int) []byte {
	if number == 0 {
		return s.keys[:s.ends[0]]
	}
	return s.keys[s.ends[number-1]:s.ends[number]]
}

// Find returns a key's number, or -1. Several goroutines may call it at once.
func (s *Set) Find(key []byte) int {
	if s.slots == nil {
		return -1
	}
	slot, _ := s.probe(key)
	return int(uint32(*slot)) - 1
}

// Add returns a key's number, and whether it is new.
func (s *Set) Add(key []byte) (number int, added bool) {
	if 2*len(s.ends) >= len(s.slots) {
		s.grow()
	}
	slot, hash := s.probe(key)
	if added = *slot == 0; added {
		s.keys = append(s.keys, key...)
		s.ends = append(s.ends, len(s.keys))
		*slot = hash<<32 | uint64(len(s.ends))
	}
	return int(uint32(*slot)) - 1, added
}

// Warm reads the slots that a batch's keys will be looked for in. No read waits for the one before, which makes the
// searches that follow several times as fast in a set that is larger than the processor's cache.
func (s *Set) Warm(k *Batch) {
	const cached, together = 1 << 15, 64
	for first := 0; len(s.slots) > cached && first < len(k.rows); first += together {
		var places [together]uint64
		for i, r := range k.rows[first:min(first+together, len(k.rows))] {
			places[i] = s.hash(k.data[r.start:r.end]) & uint64(len(s.slots)-1)
		}
		for _, at := range &places {
			k.warmth += s.slots[at]
		}
	}
}

func (s *Set) hash(key []byte) uint64 { return maphash.Bytes(s.seed, key) >> 32 }

// Reset empties the set. It keeps its room only if that is small, as clearing it takes time.
func (s *Set) Reset() {
	if s.keys, s.ends = s.keys[:0], s.ends[:0]; len(s.slots) > 256 {
		s.slots = nil
	}
	clear(s.slots)
}

func (s *Set) probe(key []byte) (slot *uint64, hash uint64) {
	hash = s.hash(key)
	for at, mask := hash, uint64(len(s.slots)-1); ; at++ {
		slot = &s.slots[at&mask]
		if *slot == 0 || *slot>>32 == hash && bytes.Equal(s.Key(int(uint32(*slot))-1), key) {
			return slot, hash
		}
	}
}

func (s *Set) grow() {
	old := s.slots
	if old == nil {
		s.seed = maphash.MakeSeed()
	}
	s.slots = make([]uint64, max(16, 2*len(old)))
	mask := uint64(len(s.slots) - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		at := slot >> 32
		for s.slots[at&mask] != 0 {
			at++
		}
		s.slots[at&mask] = slot
	}
}
