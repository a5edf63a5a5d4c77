package json

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostSurveyors is about as many workers as one cutter can keep busy.
const mostSurveyors = 8

// openingChunks is how many a tentative run takes its columns from.
const openingChunks = 8

// The many files of a series share chunks, and the small ones share parsers too, with the keys that those have learnt.
var (
	idleChunks  = sync.Pool{New: func() any { return new(chunk) }}
	idleParsers = sync.Pool{New: func() any { return newSurveyor() }}
)

// A small file has too few keys to pass MostKeys even with the mostLent that an idle parser has.
const (
	mostLent   = MostKeys / 10
	smallBytes = int64((MostKeys - mostLent) * len(`"k":0`))
)

func newSurveyor() *parser {
	return &parser{keys: map[string]*key{}, checker: checker{arena: &value.Arena{}}}
}

// survey is the first reading of an input, which finds its columns.
type survey struct {
	running sync.WaitGroup

	mu     sync.Mutex // guards the rest
	cutter *cutter
	// left, if it is above 0, is how many more chunks are to be looked at.
	left   int
	hired  int
	done   bool
	keys   map[string]*key
	hasRow bool
	// fatal is the first fault that no run could get past, and bad the first record that is no row.
	fatal, bad fault
}

// fault is the error of the earliest record, of those that it has been told of.
type fault struct {
	number int64
	err    error
}

func (f *fault) note(other fault) {
	if other.err != nil && (f.err == nil || other.number < f.number) {
		*f = other
	}
}

// findKeys reads all that the cutter gives, or only the opening of it, and returns the keys in order. Bad rows are left
// for the run to meet, unless there are no others.
func findKeys(ctx context.Context, c *cutter, onlyOpening bool) ([]*key, error) {
	s := &survey{cutter: c, hired: 1, keys: map[string]*key{}}
	if onlyOpening {
		s.left = openingChunks
	}
	s.work(ctx)
	s.running.Wait()
	switch {
	case s.fatal.err != nil:
		return nil, s.fatal.err
	case s.bad.err != nil && !s.hasRow:
		return nil, s.bad.err
	case len(s.keys) > MostKeys:
		return nil, fmt.Errorf("%s: %w", c.in.Name(), errTooManyKeys)
	}
	return slices.SortedFunc(maps.Values(s.keys), byAppearance), nil
}

func byAppearance(a, b *key) int { return cmp.Or(cmp.Compare(a.first, b.first), a.place-b.place) }

func typeOf(kinds kind) record.Type {
	switch kinds &^= null; {
	case kinds == 0:
	case kinds == boolean:
		return record.Boolean
	case kinds == whole:
		return record.Integer
	case kinds == fraction:
		return record.Decimal
	case kinds&^(whole|wide|fraction) == 0:
		return record.Exact
	case kinds&^(plain|escaped) == 0:
		return record.String
	case kinds == list:
		return record.List
	case kinds == object:
		return record.Record
	}
	return record.Any
}

func (s *survey) work(ctx context.Context) {
	var (
		c          = idleChunks.Get().(*chunk)
		fatal, bad fault
		hasRow     bool
	)
	var p *parser
	small := s.cutter.in.Size() >= 0 && s.cutter.in.Size() <= smallBytes
	if small {
		p = idleParsers.Get().(*parser)
	} else {
		p = newSurveyor()
	}
	defer func() {
		if caught := recover(); caught != nil {
			fatal.err = diag.NewBug(caught)
		}
		if s.report(p, hasRow, fatal, bad); small && fatal.err == nil && len(p.keys) <= mostLent {
			idleParsers.Put(p)
		}
	}()
	visit := func(e *entry) bool {
		if e.err == nil {
			hasRow = true
			p.noteKinds(e.number)
		} else if _, isFatal := errors.AsType[*record.Fatal](e.err); isFatal {
			fatal = fault{e.number, s.cutter.errorAt(e.line, e.err)}
		} else if bad.err == nil {
			bad = fault{e.number, s.cutter.errorAt(e.line, e.err)}
		}
		return fatal.err == nil
	}
	for fatal.err == nil && s.claim(ctx, c) {
		p.arena.Reset()
		p.walk(c, s.cutter.layout, visit)
	}
	if s.cutter.in.Size() >= 0 { // a read from a pipe may be cut short, and go on writing
		idleChunks.Put(c)
	}
}

// claim cuts the next chunk, if there is one. Workers are hired only as chunks turn up for them.
func (s *survey) claim(ctx context.Context, c *chunk) bool {
	s.lockSoon()
	defer s.mu.Unlock()
	if s.done {
		return false
	}
	err := context.Cause(ctx)
	if err == nil {
		err = s.cutter.cut(ctx, c)
	}
	if s.done = err != nil; s.done && !input.IsEnd(err) {
		s.fatal.note(fault{s.cutter.records + 1, err})
	}
	s.left--
	if s.done = s.done || s.left == 0; !s.done && !s.cutter.ended && s.hired < min(runtime.GOMAXPROCS(0), mostSurveyors) {
		s.hired++
		s.running.Go(func() { s.work(ctx) })
	}
	return err == nil
}

// lockSoon spins for about as long as a cut takes, which is less than it takes to wake a thread.
func (s *survey) lockSoon() {
	const patience = 100 * time.Microsecond
	for began := time.Now(); !s.mu.TryLock(); {
		if time.Since(began) > patience {
			s.mu.Lock()
			return
		}
	}
}

func (p *parser) noteKinds(number int64) {
	for place := range p.members {
		m := &p.members[place]
		if m.key.kinds&m.kind != 0 {
			continue
		}
		if m.key.kinds == 0 {
			m.key.first, m.key.place = number, place
		}
		m.key.kinds |= m.kind
	}
}

// report takes from a parser what it found.
func (s *survey) report(p *parser, hasRow bool, fatal, bad fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done, s.hasRow = true, s.hasRow || hasRow
	s.fatal.note(fatal)
	s.bad.note(bad)
	for name, k := range p.keys {
		if k.kinds == 0 {
			continue // only bad rows had it
		}
		if known := s.keys[name]; known == nil {
			s.keys[name] = &key{name: name, kinds: k.kinds, first: k.first, place: k.place}
		} else if known.kinds |= k.kinds; byAppearance(k, known) < 0 {
			known.first, known.place = k.first, k.place
		}
		k.kinds = 0
	}
}
