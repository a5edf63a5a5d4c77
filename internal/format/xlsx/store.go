package xlsx

import (
	"fmt"
	"io"

	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

const storeBlock = 256 << 10

// store keeps bytes: the first in memory, and any past its room in a temporary file. All are added before any is read.
type store struct {
	room          int
	head, pending []byte
	tape          scratch.Tape
	tail          *io.SectionReader
	size          int64
}

func (s *store) add(p []byte) error {
	if s.size += int64(len(p)); s.size <= int64(s.room) {
		s.head = append(s.head, p...)
		return nil
	}
	if s.pending = append(s.pending, p...); len(s.pending) < storeBlock {
		return nil
	}
	return s.flush()
}

// flush makes all that was added ready to be read.
func (s *store) flush() error {
	if len(s.pending) == 0 {
		return nil
	}
	err := s.tape.Record(s.pending)
	s.pending, s.tail = s.pending[:0], s.tape.Replay()
	return err
}

// ReadAt may be called by several goroutines at once.
func (s *store) ReadAt(p []byte, at int64) (n int, _ error) {
	if at < int64(len(s.head)) {
		n = copy(p, s.head[at:])
	}
	if n == len(p) {
		return n, nil
	}
	if s.tail == nil {
		return n, io.EOF
	}
	more, err := s.tail.ReadAt(p[n:], at+int64(n-len(s.head)))
	return n + more, err
}

// fill reads bytes that the store is known to have.
func (s *store) fill(p []byte, at int64) error {
	if n, err := s.ReadAt(p, at); n < len(p) {
		return fmt.Errorf("can't read back a temporary file: %w", err)
	}
	return nil
}

// Each page runs on for shortBytes, so that a short item is whole in the page where it starts.
const (
	pageBytes  = 2 << 10
	shortBytes = 512
	viewPages  = 1 << 10
)

// view is one goroutine's way to read items from all over a store.
type view struct {
	store *store
	pages []page
}

type page struct {
	start int64
	bytes []byte
}

// read returns an item. Unless it is lasting, it is good only until the next call.
func (v *view) read(at int64, size int) (item []byte, lasting bool, _ error) {
	s := v.store
	if end := at + int64(size); end <= int64(len(s.head)) {
		return s.head[at:end], true, nil
	}
	if size > shortBytes {
		item = make([]byte, size)
		return item, true, s.fill(item, at)
	}
	if v.pages == nil {
		v.pages = make([]page, viewPages)
	}
	start := at / pageBytes * pageBytes
	p := &v.pages[at/pageBytes%viewPages]
	if p.bytes == nil || p.start != start {
		if p.bytes == nil {
			p.bytes = make([]byte, pageBytes+shortBytes)
		}
		if err := s.fill(p.bytes[:min(int64(len(p.bytes)), s.size-start)], start); err != nil {
			p.bytes = nil
			return nil, false, err
		}
		p.start = start
	}
	return p.bytes[at-start:][:size], false, nil
}
