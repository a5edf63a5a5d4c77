package store

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
	"slices"
	"sync"
)

const (
	fewEntries = 32
	// worthSharing is the size of a bucket that pays for a goroutine.
	worthSharing = 4096
)

// word returns the eight bytes of a key from depth on, filled up with zeros.
func word(key []byte, depth int) uint64 {
	if len(key) >= depth+8 {
		return binary.BigEndian.Uint64(key[depth:])
	}
	var padded [8]byte
	copy(padded[:], key[min(depth, len(key)):])
	return binary.BigEndian.Uint64(padded[:])
}

// radix is a stable sort from the most significant byte. It looks at a record only when the prefixes of a whole bucket
// are equal, and relies on no key being the start of another.
type radix struct {
	*Store
	idle    chan struct{}
	running sync.WaitGroup
}

func (s *Store) sort() {
	if !s.Sorts {
		return
	}
	r := radix{Store: s, idle: make(chan struct{}, runtime.GOMAXPROCS(0))}
	s.spare = slices.Grow(s.spare[:0], len(s.entries))[:len(s.entries)]
	r.sort(s.entries, s.spare, 0)
	r.running.Wait()
}

// sort orders entries whose keys agree before depth, and whose prefixes start there.
func (r *radix) sort(entries, spare []entry, depth int) {
	for len(entries) > fewEntries {
		var differing uint64
		for i := range entries {
			differing |= entries[i].prefix ^ entries[0].prefix
		}
		if differing != 0 {
			r.distribute(entries, spare, depth, max(bits.Len64(differing)-8, 0))
			return
		}
		if depth += 8; len(r.record(entries[0]).Key()) <= depth {
			return
		}
		for i := range entries {
			entries[i].prefix = word(r.record(entries[i]).Key(), depth)
		}
	}
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0 && (e.prefix < entries[at-1].prefix || e.prefix == entries[at-1].prefix && r.less(e, entries[at-1])); at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
}

func (r *radix) less(a, b entry) bool { return bytes.Compare(r.record(a).Key(), r.record(b).Key()) < 0 }

func (r *radix) distribute(entries, spare []entry, depth, shift int) {
	var ends [256]int
	for i := range entries {
		ends[byte(entries[i].prefix>>shift)]++
	}
	start := 0
	for digit, count := range &ends {
		ends[digit], start = start, start+count
	}
	for _, e := range entries {
		digit := byte(e.prefix >> shift)
		spare[ends[digit]] = e
		ends[digit]++
	}
	copy(entries, spare)
	start = 0
	for _, end := range &ends {
		if end-start > 1 && (end-start < worthSharing || !r.share(entries[start:end], spare[start:end], depth)) {
			r.sort(entries[start:end], spare[start:end], depth)
		}
		start = end
	}
}

func (r *radix) share(entries, spare []entry, depth int) bool {
	select {
	case r.idle <- struct{}{}:
		r.running.Go(func() {
			r.sort(entries, spare, depth)
			<-r.idle
		})
		return true
	default:
		return false
	}
}
