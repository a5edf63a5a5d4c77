package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Iterator is Java's Iterator or ListIterator.
type Iterator struct{ cursor cursor }

type cursor interface {
	more() bool
	// next is called only after more has said yes.
	next() value.Value
	remove(e *rt.Env)
}

// iteration is an Iterator beside its cursor, so that the two are one object.
type iteration[C any] struct {
	it Iterator
	c  C
}

var (
	listIterations  = rt.NewPool[iteration[listCursor]]()
	arrayIterations = rt.NewPool[iteration[arrayCursor]]()
	tableIterations = rt.NewPool[iteration[tableCursor]]()
)

// iterate returns the iterator that moves a cursor, in recycled memory if it can.
func iterate[C any, P interface {
	*C
	cursor
}](e *rt.Env, pool rt.Pool[iteration[C]], c C) *Iterator {
	both := pool.New(e)
	both.c, both.it.cursor = c, P(&both.c)
	return &both.it
}

// NewIterator returns an iterator over what next gives. It isn't called again once it has reported the end.
func NewIterator(next func() (value.Value, bool)) *Iterator {
	both := &iteration[funcCursor]{c: funcCursor{pull: next}}
	both.it.cursor = &both.c
	return &both.it
}

// IteratorOf returns an iterator over a slice, which it keeps.
func IteratorOf(items []value.Value) *Iterator {
	return &Iterator{cursor: &listCursor{list: FrozenList(items), last: -1}}
}

// Class implements rt.Instance.
func (it *Iterator) Class() *rt.Class {
	if c, ok := it.cursor.(*listCursor); ok && c.twoWay {
		return ListIteratorClass
	}
	return IteratorClass
}

// Iterate returns it, so that Go code can treat an iterator as an Iterable.
func (it *Iterator) Iterate(*rt.Env) *Iterator { return it }

// HasNext reports whether Next will give an element.
func (it *Iterator) HasNext() bool { return it.cursor.more() }

// Next returns the next element, or false at the end. It charges one step.
func (it *Iterator) Next(e *rt.Env) (value.Value, bool) {
	switch e.Work(1); c := it.cursor.(type) { // the commonest are spared two calls through the interface
	case *listCursor:
		if c.more() {
			return c.next(), true
		}
	case *tableCursor:
		if entry, m := c.at, c.m; entry != nil && m.window == nil && m.t.mods == c.mods && (!m.frozen || entry.prev == entry) {
			c.last, c.at = entry, entry.next
			return c.part.of(entry), true
		}
		if c.more() {
			return c.next(), true
		}
	default:
		if c.more() {
			return c.next(), true
		}
	}
	return value.Nil, false
}

// Rest returns the elements that are left, in a new slice.
func (it *Iterator) Rest(e *rt.Env) []value.Value {
	var rest List
	for v, ok := it.Next(e); ok; v, ok = it.Next(e) {
		rest.Add(e, v)
	}
	return rest.Items
}

type funcCursor struct {
	pull  func() (value.Value, bool)
	ahead value.Value
	ready bool
}

func (c *funcCursor) more() bool {
	if !c.ready && c.pull != nil {
		if c.ahead, c.ready = c.pull(); !c.ready {
			c.pull = nil
		}
	}
	return c.ready
}

func (c *funcCursor) next() value.Value {
	c.ready = false
	return c.ahead
}

func (*funcCursor) remove(*rt.Env) { panic(readOnly()) }

// listCursor notices a change only when it moves, so a loop that removes the last element but one just ends.
type listCursor struct {
	list   *List
	at     int
	last   int // the position of the element given last, or -1
	mods   uint32
	twoWay bool
}

func (c *listCursor) more() bool { return c.at != len(c.list.Items) }

func (c *listCursor) next() value.Value {
	c.check()
	c.last = c.at
	c.at++
	return c.list.Items[c.last]
}

func (c *listCursor) check() {
	if c.list.mods != c.mods {
		panic(changedMeanwhile())
	}
}

func (c *listCursor) current() int {
	if c.list.access == frozen {
		panic(readOnly())
	}
	if c.last < 0 {
		panic(rt.NewException(rt.IllegalState))
	}
	c.check()
	return c.last
}

func (c *listCursor) remove(e *rt.Env) {
	c.list.RemoveAt(e, c.current())
	c.at, c.last, c.mods = c.last, -1, c.list.mods
}

// part is what a view of a table shows of each entry.
type part uint8

const (
	keys part = iota
	values
	entries
)

func (p part) of(entry *Entry) value.Value {
	switch p {
	case keys:
		return entry.Key
	case values:
		return entry.Value
	}
	return value.OfObject(entry)
}

type tableCursor struct {
	env      *rt.Env
	m        *Map
	at, last *Entry
	mods     uint32
	part     part
}

func (c *tableCursor) more() bool { return c.at != nil }

func (c *tableCursor) next() value.Value {
	c.last, c.at = c.at, c.m.step(c.at, c.mods)
	return c.m.show(c.env, c.last, c.part)
}

func (c *tableCursor) remove(e *rt.Env) {
	c.m.ready()
	switch {
	case c.last == nil:
		panic(rt.NewException(rt.IllegalState))
	case c.mods != c.m.t.mods:
		panic(changedMeanwhile())
	}
	c.m.t.remove(e, c.last)
	c.last, c.mods = nil, c.m.t.mods
}
