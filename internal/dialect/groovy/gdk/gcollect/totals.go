package gcollect

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareTotals(d declarer) {
	d.method(iterables, "sum", "The elements, or what a closure gives for them, added with +, to a first value if one is given. It is null for none.",
		plain(sum), fn2(sum), fn3(sumFrom), fn2(func(e *rt.Env, self, first value.Value) value.Value { return sumFrom(e, self, first, nil) })).
		example(`[1, 2, 3].sum { it * it }`, "14")
	d.method(iterables, "average", "The mean of the elements, or of what a closure gives for them.", plain(average), fn2(average)).example(`[1, 2].average()`, "1.5")
	for _, end := range []struct {
		name, phrase, want string
		sign               int
	}{{"min", "least", "c", -1}, {"max", "greatest", "bb", 1}} {
		doc := "The " + end.phrase + " element, by a key, a closure of two parameters or a comparator if one is given. It is null for none."
		by := fn2(func(e *rt.Env, self, by value.Value) value.Value { return extremeBy(e, self, by, end.sign) })
		d.method(iterables, end.name, doc, fn1(func(e *rt.Env, self value.Value) value.Value { return extreme(e, self, end.sign) }), by.takes(1, rt.Comparator)).
			example(`['bb', 'c'].`+end.name+` { it.size() }`, end.want)
		d.method(maps, end.name, "The "+end.phrase+" entry, by a key or a closure that compares two entries.", by.takes(1, rt.ClosureClass))
	}
	d.method(iterables, "join", "The elements as text, with a separator between them if one is given.",
		fn2(join), fn1(func(e *rt.Env, self value.Value) string { return join(e, self, "") }),
		fn2(func(e *rt.Env, self, _ value.Value) string { return join(e, self, "") }).takes(1, rt.Null)).example(`[1, 2].join(', ')`, "1, 2")
	d.method(iterables, "size", "The number of elements.", fn1(size)).example(`'a,b'.split(',').size()`, "2")
	d.method(owners{jcollect.IterableClass}, "isEmpty", "Whether there are no elements.",
		fn1(func(e *rt.Env, self value.Value) bool { return !ops.Iterate(e, self).HasNext() }))
}

func size(e *rt.Env, self value.Value) int32 {
	if c, ok := self.Object().(jcollect.Collection); ok {
		return int32(c.Len())
	}
	return int32(len(ops.Elements(e, self)))
}

// primitiveArray returns self if it is an array such as an int[], which Groovy totals by rules of its own.
func primitiveArray(self value.Value) (*jcollect.Array, bool) {
	a, ok := self.Object().(*jcollect.Array)
	return a, ok && a.Primitive
}

func sum(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	if _, ok := primitiveArray(self); ok && f == nil {
		return sumFrom(e, self, value.OfInt(0), nil)
	}
	total, _ := addUp(e, self, value.Nil, false, stepOf(f))
	return total
}

func sumFrom(e *rt.Env, self, first value.Value, f *rt.Closure) value.Value {
	if a, ok := primitiveArray(self); ok && f == nil {
		for _, v := range a.Elements(e) {
			first = ops.Cast(e, ops.Plus(e, first, v), a.Element)
		}
		e.Work(a.Len())
		return ops.Cast(e, first, a.Element)
	}
	total, _ := addUp(e, self, first, true, stepOf(f))
	return total
}

func addUp(e *rt.Env, self, total value.Value, started bool, term func(value.Value) value.Value) (_ value.Value, n int64) {
	for v := range elements(e, self) {
		if v = term(v); started {
			v = ops.Plus(e, total, v)
		}
		total, started = v, true
		n++
	}
	return total, n
}

func average(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	s := stepOf(f)
	_, primitive := primitiveArray(self)
	total, n := addUp(e, self, value.OfLong(0), primitive, func(v value.Value) value.Value { return e.Read(s(v), record.Exact) })
	if n == 0 && !primitive {
		panic(rt.NewException(rt.NullPointer).Explain("there is nothing to take the average of"))
	}
	return ops.Divide(e, total, value.OfLong(n))
}

// extreme passes over nulls, as Groovy's min and max do when they are given nothing to compare by.
func extreme(e *rt.Env, self value.Value, sign int) (best value.Value) {
	if a, ok := primitiveArray(self); ok && a.Len() == 0 {
		panic(rt.Errorf(rt.UnsupportedOperation, "Can't call %s() on empty %s", [...]string{"min", "", "max"}[sign+1], a.Class().Name))
	}
	for v := range elements(e, self) {
		if !isNull(e, v) && (best.IsNull() || sign*ops.Compare(e, v, best) > 0) {
			best = v
		}
	}
	return best
}

func extremeBy(e *rt.Env, self, by value.Value, sign int) (best value.Value) {
	f, ok := keyClosure(by)
	if !ok {
		best, _ = orderOf(by).Extreme(e, toList(e, self).Items, sign)
		return best
	}
	var bestKey value.Value
	started := false
	for v := range elements(e, self) {
		if key := f.Call1(v); !started || sign*ops.Compare(e, bestKey, key) < 0 {
			best, bestKey, started = v, key, true
		}
	}
	return best
}

func join(e *rt.Env, self value.Value, separator string) string {
	b, between := e.Buffer(), ""
	for v := range elements(e, self) {
		b, between = appendElement(e, text.Append(b, between), v), separator
		rt.CheckText(len(b))
	}
	return e.String(b)
}

// appendElement appends what an element's toString gives in Groovy.
func appendElement(e *rt.Env, dst []byte, v value.Value) []byte {
	if v.Kind().IsText() {
		return text.Append(dst, v.Str())
	}
	if r, ok := v.Object().(*ranges.Range); ok {
		return r.AppendText(e, dst)
	}
	return ops.AppendText(e, dst, v)
}
