package database

import (
	"encoding/binary"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
)

// A segment's bytes double from the least to the most. A keyed load may search the whole table for each segment.
const (
	leastSegment     = 256 << 10
	mostSegment      = 2 << 20
	mostKeyedSegment = 8 << 20
)

// segment is rows that are stored together. They are kept until that is done, so that a refused one can be found.
type segment struct {
	dbms.Rows
	lines   []int64
	origins []string
}

// segments lets the workers fill one segment while the database takes the other.
type segments struct {
	filling, storing segment
	size             int
	// stored gives the outcome of storing, unless it is nil.
	stored chan error
}

func (s *segments) wait() error {
	if s.stored == nil {
		return nil
	}
	defer func() { s.stored = nil }()
	return <-s.stored
}

// add takes the rows of the first frame, and returns the other frames.
func (s *segment) add(frames []byte) []byte {
	length, base := binary.LittleEndian.Uint64(frames), len(s.Data)
	s.Data, frames = append(s.Data, frames[8:][:length]...), frames[8+length:]
	next := func() int {
		n, size := binary.Uvarint(frames)
		frames = frames[size:]
		return int(n)
	}
	size := next()
	origin := string(frames[:size])
	if frames = frames[size:]; len(s.Bounds) == 0 {
		s.Bounds = append(s.Bounds, 0)
	}
	for range next() {
		s.Bounds, s.lines, s.origins = append(s.Bounds, base+next()), append(s.lines, int64(next())), append(s.origins, origin)
	}
	return frames
}

// Write takes frames from the encoders.
func (t *Target) Write(frames []byte) error {
	s := &t.segments
	for len(frames) > 0 {
		frames = s.filling.add(frames)
	}
	if len(s.filling.Data) < max(s.size, leastSegment) {
		return nil
	}
	if s.size = min(2*max(s.size, leastSegment), mostKeyedSegment); !t.Mode.IsKeyed() {
		s.size = min(s.size, mostSegment)
	}
	return t.flush()
}

// flush starts storing the rows so far, once the earlier ones are in.
func (t *Target) flush() error {
	s := &t.segments
	if err := s.wait(); err != nil || s.filling.Len() == 0 {
		return err
	}
	spent := s.storing
	s.storing, s.filling = s.filling, segment{dbms.Rows{Data: spent.Data[:0], Bounds: spent.Bounds[:0]}, spent.lines[:0], spent.origins[:0]}
	stored := make(chan error, 1)
	s.stored, t.rows = stored, t.rows+int64(s.storing.Len())
	go func() { stored <- t.storeSegment(&s.storing) }()
	return nil
}

func (t *Target) storeSegment(s *segment) (err error) {
	t.db.mu.Lock()
	defer t.db.mu.Unlock()
	defer func() {
		if caught := recover(); caught != nil {
			err = diag.NewBug(caught)
		}
	}()
	stored, err := t.loader.Store(t.db.ctx, s.Rows)
	if refusal := dbms.AsRefusal(err); refusal != nil {
		return refusedRow{&engine.RowError{Origin: s.origins[stored], Line: s.lines[stored], Err: explain(refusal), Rejectable: true}}
	}
	return err
}

// refusedRow is a RowError whose step the engine has yet to name.
type refusedRow struct{ row *engine.RowError }

func (r refusedRow) Unwrap() error { return r.row }

func (r refusedRow) Error() string {
	if r.row.Line == 0 {
		return r.row.Err.Error()
	}
	return fmt.Sprintf("%s line %d: %v", r.row.Origin, r.row.Line, r.row.Err)
}
