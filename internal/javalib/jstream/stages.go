package jstream

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// declareStages declares the operations that give another stream. Each uses up its receiver, and so Mutates.
func declareStages(lib *rt.Library) {
	c := lib.Class(BaseClass)
	stage := func(name, doc string, impls ...*rt.Impl) *rt.Func {
		return c.Method(name, doc, impls...).Mutates().Keeps()
	}
	stage("filter", "The elements that pass a test.", rt.Fn2(passing)).Example(`[1, 2, 3].stream().filter { it > 1 }.toList()`, "[2, 3]")
	stage("map", "What a function gives for each element.", rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream { return s.mapTo(e, s.kind, f) })).
		Example(`[1, 2].stream().map { it * 2 }.toList()`, "[2, 4]")
	stage("mapToObj", "A Stream of what a function gives for each element.", mapping(value.Object)).
		Example(`java.util.stream.IntStream.range(0, 2).mapToObj { "n$it" }.toList()`, "[n0, n1]")
	stage("flatMap", "The elements of the streams that a function gives.", rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream { return s.flatMap(e, s.kind, f) })).
		Example(`[[1], [2, 3]].stream().flatMap { it.stream() }.toList()`, "[1, 2, 3]")
	for _, to := range jcollect.PrimitiveKinds() {
		stream := classOf(to.Kind).Type()
		stage("mapTo"+to.Name, "A primitive stream of what a function gives for each element.", mapping(to.Kind)).
			Example(`['a', 'bb'].stream().mapTo`+to.Name+` { it.size() as `+strings.ToLower(to.Name)+` }.sum() == 3`, "true")
		stage("flatMapTo"+to.Name, "The elements of the primitive streams that a function gives.",
			rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream { return s.flatMap(e, to.Kind, f) }).Returns(stream))
		if to.Kind != value.Int {
			stage("as"+to.Name+"Stream", "The same numbers, widened.", converting(to.Kind))
		}
	}
	stage("boxed", "A Stream of the same numbers.", converting(value.Object)).Example(`java.util.stream.IntStream.of(1).boxed().toList()`, "[1]")
	stage("peek", "The same elements, each shown to a function as it passes.", rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream {
		return s.filter(e, func(v value.Value) bool { f.Call1(v); return true })
	})).Example(`def n = 0; [1, 2].stream().peek { n += it }.toList(); n`, "3")
	stage("distinct", "The elements without repeats.", rt.Fn1(func(e *rt.Env, s *Stream) *Stream {
		seen := jcollect.MakeSet(e, jcollect.LinkedHashSetClass)
		return s.filter(e, func(v value.Value) bool { return seen.Add(e, v) })
	})).Example(`[1, 2, 1].stream().distinct().toList()`, "[1, 2]")
	stage("sorted", "The elements in their natural order or a comparator's.",
		rt.Fn1(func(e *rt.Env, s *Stream) *Stream { return sorted(e, s, value.Nil) }), rt.Fn2(sorted).Takes(1, rt.Comparator.Type())).
		Example(`[2, 1].stream().sorted().toList()`, "[1, 2]")
	stage("limit", "At most a number of the first elements.", rt.Fn2(func(e *rt.Env, s *Stream, n int64) *Stream {
		next := s.take(e)
		checkCount(n)
		return &Stream{kind: s.kind, next: func() (value.Value, bool) {
			if n == 0 {
				return value.Nil, false
			}
			n--
			return next()
		}}
	})).Example(`[1, 2, 3].stream().limit(2).toList()`, "[1, 2]")
	stage("skip", "All but a number of the first elements.", rt.Fn2(func(e *rt.Env, s *Stream, n int64) *Stream {
		checkCount(n)
		return s.filter(e, func(value.Value) bool { n--; return n < 0 })
	})).Example(`[1, 2, 3].stream().skip(2).toList()`, "[3]")
	stage("takeWhile", "The elements before the first that fails a test.", rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream {
		next, going := s.take(e), true
		return &Stream{kind: s.kind, next: func() (v value.Value, ok bool) {
			if going {
				v, ok = next()
				going = ok && jcollect.Holds(e, f.Call1(v))
			}
			return v, going
		}}
	})).Example(`[1, 5, 2].stream().takeWhile { it < 3 }.toList()`, "[1]")
	stage("dropWhile", "The elements from the first that fails a test.", rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream {
		started := false
		return s.filter(e, func(v value.Value) bool { started = started || !jcollect.Holds(e, f.Call1(v)); return started })
	})).Example(`[1, 5, 2].stream().dropWhile { it < 3 }.toList()`, "[5, 2]")
	for _, name := range []string{"sequential", "parallel", "unordered"} {
		c.Method(name, "The same stream: every one runs in order.", rt.Pure1(func(s *Stream) *Stream { return s }))
	}
}

func checkCount(n int64) {
	if n < 0 {
		panic(rt.Errorf(rt.IllegalArgument, "%d", n))
	}
}

func mapping(kind value.Kind) *rt.Impl {
	return rt.Fn2(func(e *rt.Env, s *Stream, f *rt.Closure) *Stream { return s.mapTo(e, kind, f) }).Returns(classOf(kind).Type())
}

func converting(kind value.Kind) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, s *Stream) *Stream {
		return s.mapTo(e, kind, &rt.Closure{Call1: func(v value.Value) value.Value {
			if kind == value.Object {
				return v
			}
			return rt.CastNumber(v, kind)
		}})
	}).Returns(classOf(kind).Type())
}

func (s *Stream) filter(e *rt.Env, keep func(value.Value) bool) *Stream {
	next := s.take(e)
	return &Stream{kind: s.kind, next: func() (value.Value, bool) {
		for {
			if v, ok := next(); !ok || keep(v) {
				return v, ok
			}
		}
	}}
}

func (s *Stream) flatMap(e *rt.Env, kind value.Kind, f *rt.Closure) *Stream {
	outer, inner := s.take(e), sliced(nil)
	return &Stream{kind: kind, next: func() (value.Value, bool) {
		for {
			if v, ok := inner(); ok {
				return v, true
			}
			v, ok := outer()
			if !ok {
				return v, false
			}
			if v = f.Call1(v); v.IsNull() {
				continue
			}
			part, ok := v.Object().(*Stream)
			if !ok || part.kind != kind {
				panic(rt.Errorf(rt.ClassCast, "class %s cannot be cast to class %s", rt.ClassOf(v).Name, classOf(kind).Name))
			}
			inner = part.take(e)
		}
	}}
}
