package jstream

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// link is a stream of one of the commonest sorts. It holds what a Go closure would, in memory that rows use again.
type link struct {
	Stream
	e    *rt.Env
	step func(*link) (value.Value, bool)
	// pull calls step, within the limits. It is made once, however often the link is used.
	pull source

	from  source
	f     *rt.Closure
	items []value.Value
	it    *jcollect.Iterator
	// operand is a collection to run over, or a comparator.
	operand value.Value
}

var links = rt.NewPool[link]()

func newLink(e *rt.Env, kind value.Kind, from source, step func(*link) (value.Value, bool)) *link {
	l := links.New(e)
	pull := l.pull
	if pull == nil {
		pull = func() (value.Value, bool) {
			e := l.e
			e.Work(1)
			e.Enter()
			v, ok := l.step(l)
			e.Leave()
			return v, ok
		}
	}
	*l = link{Stream: Stream{kind: kind, next: pull, counted: true}, e: e, step: step, pull: pull, from: from}
	return l
}

// take uses up the stream, and returns its source.
func (s *Stream) take(e *rt.Env) source {
	next := s.next
	if next == nil {
		panic(rt.Errorf(rt.IllegalState, "stream has already been operated upon or closed"))
	}
	if s.next = nil; s.counted {
		return next
	}
	return newLink(e, s.kind, next, func(l *link) (value.Value, bool) { return l.from() }).pull
}

// Over returns a Stream of the elements that an Iterable has when the first is asked for.
func Over(e *rt.Env, c jcollect.Iterable) *Stream {
	l := newLink(e, value.Object, nil, func(l *link) (value.Value, bool) {
		if l.it == nil {
			l.it = l.operand.Object().(jcollect.Iterable).Iterate(l.e)
		}
		return l.it.Next(l.e)
	})
	l.operand = value.OfObject(c)
	return &l.Stream
}

func passing(e *rt.Env, s *Stream, test *rt.Closure) *Stream {
	l := newLink(e, s.kind, s.take(e), func(l *link) (value.Value, bool) {
		for {
			if v, ok := l.from(); !ok || jcollect.Holds(l.e, l.f.Call1(v)) {
				return v, ok
			}
		}
	})
	l.f = test
	return &l.Stream
}

func (s *Stream) mapTo(e *rt.Env, kind value.Kind, f *rt.Closure) *Stream {
	l := newLink(e, kind, s.take(e), func(l *link) (value.Value, bool) {
		v, ok := l.from()
		if ok {
			v = fit(l.e, l.f.Call1(v), l.kind)
		}
		return v, ok
	})
	l.f = f
	return &l.Stream
}

func sorted(e *rt.Env, s *Stream, comparator value.Value) *Stream {
	l := newLink(e, s.kind, s.take(e), func(l *link) (v value.Value, ok bool) {
		if l.from != nil {
			l.items, l.from = drain(l.e, l.from), nil
			jcollect.Sort(l.e, l.items, jcollect.OrderOf(l.operand))
		}
		if ok = len(l.items) > 0; ok {
			v, l.items = l.items[0], l.items[1:]
		}
		return v, ok
	})
	l.operand = comparator
	return &l.Stream
}

func drain(e *rt.Env, next source) []value.Value {
	all := jcollect.ListWithRoom(e, 0)
	for v, ok := next(); ok; v, ok = next() {
		all.Add(e, v)
	}
	return all.Items
}
