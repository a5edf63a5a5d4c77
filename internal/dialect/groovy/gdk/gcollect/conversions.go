package gcollect

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareConversions(d declarer) {
	d.method(iterables, "toList", "The elements in a new ArrayList.", fn1(toList)).example(`(1..3).toList()`, "[1, 2, 3]")
	d.method(iterables, "toSet", "The elements in a new HashSet.", fn1(toSet)).example(`[2, 1, 2].toSet()`, "[1, 2]")
	iterable := owners{jcollect.IterableClass}
	d.method(iterable, "asList", "The receiver if it is a list, or else a list of its elements.", already(jcollect.ListClass)).example(`([1] as Set).asList()`, "[1]")
	d.method(iterable, "asCollection", "The receiver if it is a collection, or else a list of its elements.", already(jcollect.CollectionClass))

	containers := owners{jcollect.ListClass, jcollect.SetClass, jcollect.CollectionClass, jcollect.MapClass}
	d.method(containers, "asImmutable", "A copy that can't be changed.", fn1(asImmutable).itself()).example(`[1, 2].asImmutable()`, "[1, 2]")
	d.method(containers, "asUnmodifiable", "A live view that allows no change.", fn1(jcollect.Unmodifiable).itself()).
		example(`def l = [1]; def view = l.asUnmodifiable(); l << 2; view`, "[1, 2]")
	d.method(containers, "asSynchronized", "The receiver itself, as a script has one thread.",
		fn1(func(_ *rt.Env, self value.Value) value.Value { return self }).itself())

	const abridged = " Given a length, it ends with ... once it is longer."
	whole := fn1(func(e *rt.Env, self value.Value) string { return abridge(e, self, -1) })
	d.method(owners{jcollect.CollectionClass}, "toListString", "The elements as text, in brackets."+abridged, whole, fn2(abridge)).
		example(`[1, 2, 3].toListString(4)`, "[1, 2, ...]")
	d.method(maps, "toMapString", "The entries as text, in brackets."+abridged, whole, fn2(abridge)).example(`[a: 1].toMapString()`, "[a:1]")
	d.method(arrays, "toArrayString", "The elements as text, in brackets.", whole).example(`'a,b'.split(',').toArrayString()`, "[a, b]")

	d.method(owners{jcollect.CollectionClass, jcollect.MapClass, rt.Array}, "asBoolean", "Whether there are any elements.", fn1(ops.Truth)).example(`[].asBoolean()`, "false")
	d.method(owners{jcollect.IteratorClass}, "asBoolean", "Whether an element is left.", fn1(func(_ *rt.Env, it *jcollect.Iterator) bool { return it.HasNext() }))
}

func toSet(e *rt.Env, self value.Value) *jcollect.Set {
	var s *jcollect.Set
	if c, ok := self.Object().(jcollect.Collection); ok {
		s = jcollect.MakeHashSet(e, c.Len())
	} else {
		s = jcollect.MakeSet(e, jcollect.HashSetClass)
	}
	s.AddAll(e, ops.Elements(e, self))
	return s
}

func already(class *rt.Class) form {
	return fn1(func(e *rt.Env, self value.Value) value.Value {
		if rt.ClassOf(self).Is(class) {
			return self
		}
		return value.OfObject(toList(e, self))
	}).returns(class.Type())
}

func asImmutable(e *rt.Env, self value.Value) value.Value {
	switch self.Object().(type) {
	case *jcollect.Map, *jcollect.Set:
		return jcollect.Unmodifiable(e, similar(e, self, toList(e, self)))
	}
	return value.OfObject(jcollect.FrozenList(toList(e, self).Items))
}

func abridge(e *rt.Env, self value.Value, most int32) string {
	_, isMap := self.Object().(*jcollect.Map)
	if most < 0 || !ops.Truth(e, self) {
		return ops.Interpolated(e, self)
	}
	b, separator, length := append(e.Buffer(), '['), "", 1
	for v := range elements(e, self) {
		start := len(b)
		if b = append(b, separator...); length+len(separator) > int(most) {
			b = append(b, "..."...)
			break
		}
		if isMap {
			entry := v.Object().(*jcollect.Entry)
			b, v = append(appendElement(e, b, entry.Key), ':'), entry.Value
		}
		b, separator = appendElement(e, b, v), ", "
		length += text.Len(value.Borrow(b[start:]))
		rt.CheckText(len(b))
	}
	return e.String(append(b, ']'))
}
