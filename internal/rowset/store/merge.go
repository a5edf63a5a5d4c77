package store

import (
	"bytes"
	"fmt"
	"io"
)

const (
	smallestBuffer = 4 << 10
	largestBuffer  = 256 << 10
)

// merge is a heap of the runs that have records left.
type merge []*run

type run struct {
	number int
	file   *io.SectionReader
	buffer []byte
	// unread starts with the run's current record, whose key is key.
	unread Record
	key    []byte
}

func (s *Store) startMerge() error {
	if len(s.entries) > 0 {
		if err := s.spill(); err != nil {
			return err
		}
	}
	s.blocks, s.entries, s.spare = nil, nil, nil
	size := min(max(s.Budget/len(s.runs), smallestBuffer), largestBuffer)
	var start int64
	for number, end := range s.runs {
		r := &run{number: number, file: io.NewSectionReader(s.tape.Replay(), start, end-start), buffer: make([]byte, size)}
		if _, err := r.load(); err != nil {
			return err
		}
		s.merge, start = append(s.merge, r), end
	}
	for i := len(s.merge) / 2; i >= 0; i-- {
		s.merge.sink(i)
	}
	return nil
}

// load makes sure that a whole record is in the buffer, and reports false if there are no more.
func (r *run) load() (bool, error) {
	for len(r.unread) < header || len(r.unread) < r.unread.Size() {
		if len(r.unread) >= header && r.unread.Size() > len(r.buffer) {
			r.buffer = make([]byte, r.unread.Size())
		}
		kept := copy(r.buffer, r.unread)
		read, err := r.file.Read(r.buffer[kept:])
		if r.unread = r.buffer[:kept+read]; read > 0 {
			continue
		}
		if err == io.EOF && kept == 0 {
			return false, nil
		}
		return false, fmt.Errorf("can't read rows back from a temporary file: %w", err)
	}
	r.key = r.unread.Key()
	return true, nil
}

func (m *merge) take(dst []byte) ([]byte, error) {
	for len(*m) > 0 && len(dst) < portionSize {
		first := (*m)[0]
		dst, first.unread = append(dst, first.unread[:first.unread.Size()]...), first.unread.Rest()
		if more, err := first.load(); err != nil {
			return dst, err
		} else if last := len(*m) - 1; !more {
			(*m)[0], *m = (*m)[last], (*m)[:last]
		}
		m.sink(0)
	}
	return dst, nil
}

func (r *run) precedes(other *run) bool {
	order := bytes.Compare(r.key, other.key)
	return order < 0 || order == 0 && r.number < other.number
}

func (m merge) sink(at int) {
	for child := 2*at + 1; child < len(m); at, child = child, 2*child+1 {
		if child+1 < len(m) && m[child+1].precedes(m[child]) {
			child++
		}
		if !m[child].precedes(m[at]) {
			return
		}
		m[at], m[child] = m[child], m[at]
	}
}
