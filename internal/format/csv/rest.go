package csv

import (
	"context"
	"sync"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

// This file lets the many files of a series wait their turn, and share buffers.

// idleChunks holds those that were only sampled.
var idleChunks = sync.Pool{New: func() any { return new(chunk) }}

// idlePending holds the memory in which headers were read.
var idlePending = sync.Pool{New: func() any { return new([]byte) }}

// sampler is the memory that sampling takes.
type sampler struct {
	reader reader
	batch  record.Batch
}

var idleSamplers = sync.Pool{New: func() any { return new(sampler) }}

// Rest implements [engine.Resting].
func (s *Source) Rest() bool {
	if len(s.sampled) == 0 || !s.in.CanReopen() || s.stopped != nil && !input.IsEnd(s.stopped) {
		return false
	}
	s.in.Close()
	for _, c := range s.sampled {
		idleChunks.Put(c)
	}
	idlePending.Put(new(s.cutter.pending[:0]))
	s.cutter, s.sampled, s.stopped = s.atRows, nil, nil
	return true
}

// Wake implements [engine.Resting]. It passes over what comes before the rows.
func (s *Source) Wake(ctx context.Context) bool {
	in := s.in.Reopen(ctx)
	if in == nil {
		return false
	}
	c, head := &s.cutter, s.atRows.passed
	stream, err := openStream(ctx, in, s.options.Encoding)
	if s.in = in; err != nil {
		return false
	}
	(&cutter{syntax: syntax{delimiter: s.options.Delimiter}, stream: stream, name: c.name}).recode(s.options)
	for c.stream = stream; head > 0; head -= int64(c.next) {
		data, _, err := c.peek(ctx, int(min(head, opening)))
		if c.next = len(data); err != nil || len(data) == 0 {
			return false
		}
	}
	return true
}

// Rebind implements [engine.Rebinding].
func (r *reader) Rebind(source engine.Source) bool {
	s, ok := source.(*Source)
	if ok {
		r.source, r.raggedCells = s, 0
	}
	return ok
}
