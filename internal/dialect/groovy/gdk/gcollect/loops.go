package gcollect

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareLoops(d declarer) {
	d.method(anything.and(jcollect.ListClass, jcollect.MapClass), "each", "Calls a closure with each element, and gives the receiver.", fn2(each).itself()).
		example(`def s = ''; [a: 1, b: 2].each { k, v -> s += k * v }; s`, "abb")
	d.method(anything, "eachWithIndex", "Calls a closure with each element and its position, and gives the receiver.", fn2(eachWithIndex).itself()).
		example(`def s = ''; ['a', 'b'].eachWithIndex { v, i -> s += v + i }; s`, "a0b1")
	d.method(sequences.and(jcollect.MapClass, jcollect.SortedSetClass), "reverseEach", "Calls a closure with each element, from the last.", fn2(reverseEach).itself()).
		example(`def s = ''; [1, 2].reverseEach { s += it }; s`, "21")
	d.method(anything, "iterator", "An iterator over what a loop would visit.", fn1(ops.Iterate)).example(`[a: 1].iterator().next()`, "a=1")
	d.method(anything, "inject", "Folds the elements with a closure, from a first value or from the first element.",
		fn2(func(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
			return fold(e, self, value.Nil, false, f)
		}),
		fn3(func(e *rt.Env, self, first value.Value, f *rt.Closure) value.Value {
			return fold(e, self, first, true, f)
		})).
		example(`[1, 2, 3].inject(10) { total, n -> total + n }`, "16")
}

func each(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	s := stepOver(e, self, f)
	for v := range elements(e, self) {
		s(v)
	}
	return self
}

func reverseEach(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	s := stepOver(e, self, f)
	items, ok := self.Object().(jcollect.Sequence)
	if !ok {
		items = toList(e, self)
	}
	size := items.Len()
	for i := size - 1; i >= 0; i-- {
		e.Work(1)
		if items.Len() != size {
			panic(rt.NewException(rt.ConcurrentModification))
		}
		s(items.At(e, i))
	}
	return self
}

func eachWithIndex(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	spread, i := spreads(self, f, 3), 0
	for v := range elements(e, self) {
		if spread {
			entry := v.Object().(*jcollect.Entry)
			call3(e, f, entry.Key, entry.Value, index(i))
		} else {
			f.Call2(v, index(i))
		}
		i++
	}
	return self
}

func fold(e *rt.Env, self, total value.Value, started bool, f *rt.Closure) value.Value {
	spread := spreads(self, f, 3)
	for v := range elements(e, self) {
		switch {
		case !started:
			total, started = v, true
		case spread:
			entry := v.Object().(*jcollect.Entry)
			total = call3(e, f, total, entry.Key, entry.Value)
		default:
			total = f.Call2(total, v)
		}
	}
	if !started {
		panic(rt.Errorf(rt.NoSuchElement, "Cannot call inject() on an empty collection without passing an initial value."))
	}
	return total
}
