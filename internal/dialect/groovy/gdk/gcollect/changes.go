package gcollect

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareChanges(d declarer) {
	collection := owners{jcollect.CollectionClass}
	d.method(collections, "leftShift", "Adds an element, and gives the collection: the operator <<.", fn2(func(e *rt.Env, self, v value.Value) value.Value {
		jcollect.Changeable(self.Object().(jcollect.Collection)).Add(e, v)
		return self
	}).itself()).mutates().example(`[1] << 2 << 3`, "[1, 2, 3]")
	addAll := func(e *rt.Env, self value.Value, items []value.Value) bool {
		return jcollect.AddAll(e, self.Object().(jcollect.Collection), items)
	}
	addRest := fn2(func(e *rt.Env, self, other value.Value) bool { return addAll(e, self, ops.Elements(e, other)) })
	d.method(collection, "addAll", "Adds the arguments, or the elements of an array or an iterator.",
		variadic(addAll, rt.Any), addRest.takes(1, jcollect.IteratorClass), addRest.takes(1, jcollect.IterableClass)).mutates().
		example(`def l = []; l.addAll('a,b'.split(',')); l`, "[a, b]")
	d.method(lists, "addAll", "Inserts the other arguments, or an array's elements, at a position.", func(*rt.Class) *rt.Impl {
		return rt.Variadic(func(e *rt.Env, args []value.Value) bool {
			jcollect.ChangeableList(args[0].Object().(jcollect.Sequence)).Insert(e, int(args[1].Int()), args[2:]...)
			return len(args) > 2
		}, rt.Any, rt.Integer.Type(), rt.Any)
	}).mutates().example(`def l = ['a']; l.addAll(0, 'b', 'c'); l`, "[b, c, a]")

	for _, sieve := range []struct {
		name, phrase, want string
		removes            bool
	}{{"removeAll", "Takes out", "[1]", true}, {"retainAll", "Keeps only", "[2, 3]", false}} {
		byTest := fn2(func(e *rt.Env, self value.Value, f *rt.Closure) bool {
			s := stepOver(e, self, f)
			return removeWhere(e, self, func(v value.Value) bool { return holds(e, s(v)) == sieve.removes })
		})
		byValue := variadic(func(e *rt.Env, self value.Value, items []value.Value) bool {
			b := bagOf(e, items, value.Nil)
			return removeWhere(e, self, func(v value.Value) bool { return b.has(e, v) == sieve.removes })
		}, rt.Any)
		d.method(collection, sieve.name, sieve.phrase+" the elements that pass a test, or that are among the arguments.", byTest, byValue).mutates().
			example(`def l = [1, 2, 3]; l.`+sieve.name+` { it > 1 }; l`, sieve.want)
		d.method(maps, sieve.name, sieve.phrase+" the entries that pass a test.", byTest).mutates()
	}
	d.method(collection, "removeElement", "Takes out the first element that equals a value, even an Integer.",
		fn2(func(e *rt.Env, c jcollect.Collection, v value.Value) bool { return jcollect.Changeable(c).Remove(e, v) })).mutates().
		example(`def l = [5, 0]; l.removeElement(0); l`, "[5]")
	d.method(lists, "removeAt", "Takes out the element at a position, and gives it.",
		fn2(func(e *rt.Env, l jcollect.Sequence, i int32) value.Value {
			return jcollect.ChangeableList(l).RemoveAt(e, int(i))
		})).mutates().
		example(`[7, 8].removeAt(1)`, "8")
	d.method(lists, "push", "Adds an element at the front.", fn2(func(e *rt.Env, l jcollect.Sequence, v value.Value) bool {
		jcollect.ChangeableList(l).Insert(e, 0, v)
		return true
	})).mutates().example(`def l = [8]; l.push(7); l`, "[7, 8]")
	d.method(lists, "pop", "Takes the first element.", fn1(func(e *rt.Env, l jcollect.Sequence) value.Value {
		if l.Len() == 0 {
			panic(rt.Errorf(rt.NoSuchElement, "Cannot pop() an empty List"))
		}
		return jcollect.ChangeableList(l).RemoveAt(e, 0)
	})).mutates().example(`[7, 8].pop()`, "7")
}

func removeWhere(e *rt.Env, self value.Value, test func(value.Value) bool) bool {
	if m, ok := self.Object().(*jcollect.Map); ok {
		return m.EntrySet().RemoveIf(e, test)
	}
	return jcollect.Changeable(self.Object().(jcollect.Collection)).RemoveIf(e, test)
}
