package jstream

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareSources(lib *rt.Library) {
	lib.Class(BaseClass)
	for _, name := range []string{"stream", "parallelStream"} {
		lib.Class(jcollect.CollectionClass).Method(name, "A stream of the elements, in order.", rt.Fn1(Over).Returns(Class.Type())).
			Example(`[1, 2].`+name+`().count()`, "2")
	}
	lib.Class(jcollect.OptionalClass).Method("stream", "A stream of the value, if there is one.",
		rt.Pure1(func(o *jcollect.Optional) *Stream { return ofNullable(o.Value) }).Returns(Class.Type())).Example(`Optional.of(1).stream().toList()`, "[1]")
	lib.Class(jcollect.ArraysClass).Static("stream", "A stream of an array's elements, primitive if they are.", rt.Fn1(func(e *rt.Env, a *jcollect.Array) *Stream {
		if kind := a.Element.Kind(); a.Primitive && classOf(kind) != Class {
			return &Stream{kind: kind, next: sliced(a.Elements(e))}
		}
		return Over(e, a)
	})).Example(`Arrays.stream([1, 2] as int[]).sum()`, "3")
	lib.Class(Class).Static("ofNullable", "A stream of a value, empty for null.", rt.Pure1(ofNullable).Returns(Class.Type()))

	for _, kind := range []value.Kind{value.Object, value.Int, value.Long, value.Double} {
		declareFactories(lib.Class(classOf(kind)), kind)
	}
}

func ofNullable(v value.Value) *Stream {
	if v.IsNull() {
		return Of(nil)
	}
	return Of([]value.Value{v})
}

func declareFactories(c rt.Decl, kind value.Kind) {
	stream, element := classOf(kind).Type(), rt.Any
	if kind != value.Object {
		element = rt.KindClass(kind).Type()
	}
	name := stream.Class.Name
	c.Static("of", "A stream of the arguments.", rt.Variadic(func(e *rt.Env, args []value.Value) *Stream {
		return &Stream{kind: kind, next: sliced(jcollect.CopyList(e, args).Items)}
	}, element).Returns(stream)).Example(name+`.of(1, 2).count()`, "2")
	c.Static("empty", "A stream of nothing.", rt.Fn0(func(*rt.Env) *Stream { return &Stream{kind: kind, next: sliced(nil)} }).Returns(stream)).
		Example(name+`.empty().count()`, "0")
	c.Static("concat", "One stream and then another.", rt.Fn2(Concat).Takes(0, stream).Takes(1, stream).Returns(stream)).Mutates()
	c.Static("generate", "An endless stream of what a function gives.", rt.Fn1(func(e *rt.Env, f *rt.Closure) *Stream {
		return &Stream{kind: kind, next: func() (value.Value, bool) { return fit(e, f.Call(nil), kind), true }}
	}).Returns(stream)).Keeps().Example(name+`.generate { 1 as `+element.Class.Simple()+` }.limit(2).count()`, "2")
	iterate := func(e *rt.Env, v value.Value, while, step *rt.Closure) *Stream {
		started, ended := false, false
		return &Stream{kind: kind, next: func() (value.Value, bool) {
			if started && !ended {
				v = fit(e, step.Call1(v), kind)
			}
			started, ended = true, ended || while != nil && !jcollect.Holds(e, while.Call1(v))
			return v, !ended
		}}
	}
	c.Static("iterate", "A seed and what a function makes of each element in turn, endlessly or while a test holds.",
		rt.Fn2(func(e *rt.Env, seed value.Value, step *rt.Closure) *Stream { return iterate(e, seed, nil, step) }).Takes(0, element).Returns(stream),
		rt.Fn3(iterate).Takes(0, element).Returns(stream)).Keeps().Example(name+`.iterate(1, { it < 9 }, { it * 2 }).count()`, "4")
	if !kind.IsInteger() {
		return
	}
	counting := func(closed bool) *rt.Impl {
		return rt.Pure2(func(from, to value.Value) *Stream {
			n, last := from.Long(), to.Long()
			more := n < last || closed && n == last
			return &Stream{kind: kind, next: func() (value.Value, bool) {
				v, ok := rt.CastNumber(value.OfLong(n), kind), more
				more = more && n < last && (closed || n+1 < last)
				n++
				return v, ok
			}}
		}).Takes(0, element).Takes(1, element).Returns(stream)
	}
	c.Static("range", "The integers from one up to another.", counting(false)).Example(name+`.range(1, 4).sum()`, "6")
	c.Static("rangeClosed", "The integers from one to another, both included.", counting(true)).Example(name+`.rangeClosed(1, 4).sum()`, "10")
}

// Concat returns one stream followed by another of its class.
func Concat(e *rt.Env, a, b *Stream) *Stream {
	first, second := a.take(e), b.take(e)
	return &Stream{kind: a.kind, next: func() (value.Value, bool) {
		if v, ok := first(); ok {
			return v, true
		}
		return second()
	}}
}
