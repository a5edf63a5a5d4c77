package rt

// The objects that a row builds die with it, unless the program keeps some, so they come from memory that the next
// row uses again. That holds exactly while strings borrow a batch's arena; otherwise, and once a row has used up its
// share, they come from the heap.

import (
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	recycledValues   = 1 << 15
	recycledObjects  = 1 << 11
	recycledElements = 1 << 13
)

// Recycles reports whether what is built now dies with the row.
func (e *Env) Recycles() bool { return e.arena != &e.heap }

// List returns a list for a row, whose n items the caller must set. It lasts as long as the strings do.
func (e *Env) List(n int) (value.Value, []value.Value) {
	e.Grow(ListBytes + n*ItemBytes)
	return e.arena.List(n)
}

// Record is List for a record.
func (e *Env) Record(n int) (value.Value, []value.Member) {
	e.Grow(ListBytes + 2*n*ItemBytes)
	return e.arena.Record(n)
}

// Scratch returns n bytes that are good until the next call.
func (e *Env) Scratch(n int) []byte {
	if n > len(e.scratch) {
		return make([]byte, n)
	}
	return e.scratch[:n]
}

// Values returns an empty slice with room for n values.
func (e *Env) Values(n int) []value.Value {
	if !e.Recycles() || n > recycledValues-e.valuesUsed {
		return make([]value.Value, 0, n)
	}
	if e.valuesUsed += n; e.valuesUsed > len(e.values) {
		e.values = make([]value.Value, min(2*e.valuesUsed+256, recycledValues))
	}
	return e.values[e.valuesUsed-n : e.valuesUsed-n : e.valuesUsed]
}

func (e *Env) spoilValues() {
	for i := range e.values[:e.valuesUsed] {
		e.values[i] = value.OfString("\xDB\xDB\xDB")
	}
}

// Pool makes the objects of one type, for a package variable.
type Pool[T any] struct{ id int }

var poolCount atomic.Int32

// NewPool returns a Pool.
func NewPool[T any]() Pool[T] { return Pool[T]{int(poolCount.Add(1)) - 1} }

type shelf[T any] struct {
	row     int64
	used    int
	objects []T
}

// New returns an object for the caller to assign whole. What it holds is an earlier row's, or zero.
func (p Pool[T]) New(e *Env) *T {
	if !e.Recycles() {
		return new(T)
	}
	s := shelved[shelf[T]](e, p.id)
	if s.row != e.row {
		s.row, s.used = e.row, 0
	}
	if s.used == len(s.objects) {
		if s.used >= recycledObjects {
			return new(T)
		}
		s.objects = make([]T, 2*s.used+16) // those that are in use stay where they are
	}
	s.used++
	return &s.objects[s.used-1]
}

// Of returns an object that holds v.
func (p Pool[T]) Of(e *Env, v T) *T {
	object := p.New(e)
	*object = v
	return object
}

func shelved[S any](e *Env, id int) *S {
	if id < len(e.shelves) {
		if s, ok := e.shelves[id].(*S); ok {
			return s
		}
	}
	for id >= len(e.shelves) {
		e.shelves = append(e.shelves, nil)
	}
	s := new(S)
	e.shelves[id] = s
	return s
}

// Slab makes the slices of one type, for a package variable.
type Slab[T any] struct{ id int }

// NewSlab returns a Slab.
func NewSlab[T any]() Slab[T] { return Slab[T]{int(poolCount.Add(1)) - 1} }

type stock[T any] struct {
	row  int64
	used int
	room []T
}

// Make returns n zeros, which last as long as the row's other objects.
func (p Slab[T]) Make(e *Env, n int) []T {
	if !e.Recycles() {
		return make([]T, n)
	}
	s := shelved[stock[T]](e, p.id)
	if s.row != e.row {
		s.row, s.used = e.row, 0
	}
	if n > recycledElements-s.used {
		return make([]T, n)
	}
	if s.used += n; s.used > len(s.room) {
		s.room = make([]T, min(2*s.used, recycledElements))
	}
	made := s.room[s.used-n : s.used : s.used]
	clear(made)
	return made
}
