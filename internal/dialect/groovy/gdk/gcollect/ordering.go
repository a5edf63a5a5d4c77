package gcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareOrdering(d declarer) {
	const by = ", by a key, a closure of two parameters or a comparator if one is given."
	d.method(shapes, "sort", "Sorts a list or an array in place, unless given false first, and anything else into a new list"+by,
		fn1(func(e *rt.Env, self value.Value) value.Value { return sort(e, self, true, value.Nil) }).alike(),
		fn2(func(e *rt.Env, self value.Value, inPlace bool) value.Value { return sort(e, self, inPlace, value.Nil) }).alike(),
		fn2(func(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
			_, isArray := self.Object().(*jcollect.Array) // which Groovy leaves as it is in this one form
			return sort(e, self, !isArray, value.OfObject(f))
		}).alike(),
		fn3(sort).takes(2, rt.Comparator).alike()).mutates().example(`['bb', 'c'].sort { it.size() }`, "[c, bb]")
	d.method(owners{jcollect.SetClass, rt.Array, jcollect.IteratorClass}, "sort", "Sorts by a comparator: an array in place, and anything else into a new list.",
		fn2(func(e *rt.Env, self, comparator value.Value) value.Value { return sort(e, self, true, comparator) }).takes(1, rt.Comparator)).mutates()
	d.method(shapes, "toSorted", "A sorted copy"+by,
		fn1(func(e *rt.Env, self value.Value) value.Value {
			if s, ok := self.Object().(*jcollect.Set); ok && s.IsSorted() {
				return value.OfObject(jcollect.SetOf(e, jcollect.LinkedHashSetClass, s.Elements(e)))
			}
			return sort(e, self, false, value.Nil)
		}).alike(),
		fn2(func(e *rt.Env, self, by value.Value) value.Value { return sort(e, self, false, by) }).takes(1, rt.Comparator).alike()).
		example(`[2, 3, 1].toSorted { a, b -> b <=> a }`, "[3, 2, 1]")

	d.method(collections.and(jcollect.IteratorClass), "unique", "Takes out repeats in place, or from a copy if given false first"+by,
		fn1(func(e *rt.Env, self value.Value) value.Value { return unique(e, self, true, value.Nil) }).alike(),
		fn2(func(e *rt.Env, self value.Value, inPlace bool) value.Value {
			return unique(e, self, inPlace, value.Nil)
		}).alike(),
		fn2(func(e *rt.Env, self, by value.Value) value.Value { return unique(e, self, true, by) }).takes(1, rt.Comparator).alike(),
		fn3(unique).takes(2, rt.Comparator).alike()).mutates().example(`[1, 2, 1.0].unique()`, "[1, 2]")
	d.method(shapes, "toUnique", "A copy without repeats"+by,
		fn1(func(e *rt.Env, self value.Value) value.Value { return similar(e, self, distinct(e, self, value.Nil)) }).alike(),
		fn2(func(e *rt.Env, self, by value.Value) value.Value { return similar(e, self, distinct(e, self, by)) }).takes(1, rt.Comparator).alike()).
		example(`['a', 'A', 'b'].toUnique { it.toLowerCase() }`, "[a, b]")

	d.method(sequences.and(jcollect.IteratorClass), "reverse", "A copy in the opposite order.", fn1(reversed).alike()).example(`[1, 2].reverse()`, "[2, 1]")
	d.method(sequences, "reverse", "Reverses in place if given true, and otherwise a copy.", fn2(func(e *rt.Env, self value.Value, inPlace bool) value.Value {
		if !inPlace {
			return reversed(e, self)
		}
		slices.Reverse(rearrangeable(e, self))
		return self
	}).alike()).mutates().example(`def l = [1, 2]; l.reverse(true); l`, "[2, 1]")
	d.method(sequences, "swap", "Exchanges the elements at two positions, and gives the receiver.", fn3(func(e *rt.Env, self value.Value, i, j int32) value.Value {
		jcollect.Swap(e, self.Object().(jcollect.Sequence), i, j)
		return self
	}).itself()).mutates().example(`[1, 2, 3].swap(0, 2)`, "[3, 2, 1]")

	shuffle := func(e *rt.Env, self, random value.Value) value.Value {
		jcollect.Shuffle(e, rearrangeable(e, self), random)
		return value.Nil
	}
	shuffled := func(e *rt.Env, self, random value.Value) value.Value {
		copied := reshaped(e, self, toList(e, self))
		shuffle(e, copied, random)
		return copied
	}
	unseeded := func(f func(*rt.Env, value.Value, value.Value) value.Value) form {
		return fn1(func(e *rt.Env, self value.Value) value.Value { return f(e, self, value.Nil) })
	}
	d.method(sequences, "shuffle", "Puts the elements in a random order, from a Random if one is given.", unseeded(shuffle), fn2(shuffle).takes(1, jnumber.RandomClass)).
		mutates().mark((*rt.Func).Volatile)
	d.method(sequences, "shuffled", "A copy in a random order, from a Random if one is given.", unseeded(shuffled).alike(), fn2(shuffled).takes(1, jnumber.RandomClass).alike()).
		mutates().mark((*rt.Func).Volatile).example(`[1, 2, 3].shuffled().sum()`, "6")
}

func rearrangeable(e *rt.Env, self value.Value) []value.Value {
	s := self.Object().(jcollect.Sequence)
	e.Work(s.Len())
	return jcollect.Rearrangeable(e, s)
}

// reshaped is similar for the methods that give an ArrayList for any collection.
func reshaped(e *rt.Env, self value.Value, l *jcollect.List) value.Value {
	switch self.Object().(type) {
	case *jcollect.Array, *jcollect.Iterator:
		return similar(e, self, l)
	}
	return value.OfObject(l)
}

func reversed(e *rt.Env, self value.Value) value.Value {
	return reshaped(e, self, jcollect.Reversed(e, ops.Elements(e, self)))
}

// keyClosure returns by if it is a closure of one parameter, which gives a key to compare and not a comparison.
func keyClosure(by value.Value) (*rt.Closure, bool) {
	f, ok := by.Object().(*rt.Closure)
	return f, ok && f.Arity == 1
}

// orderOf returns the order that null, a closure of either sort or a comparator stands for.
func orderOf(by value.Value) jcollect.Order {
	f, isClosure := by.Object().(*rt.Closure)
	switch {
	case by.IsNull():
		return sortOrder
	case !isClosure:
		return jcollect.OrderOf(by)
	case f.Arity == 1:
		return func(e *rt.Env, a, b value.Value) int { return sortOrder(e, f.Call1(a), f.Call1(b)) }
	}
	return func(e *rt.Env, a, b value.Value) int {
		result := f.Call2(a, b)
		if result.Kind() != value.Int {
			result = ops.CastTo(e, result, rt.Integer.Type())
		}
		return int(result.Int())
	}
}

// sortOrder is <=>, except that Groovy orders what that refuses, lists above all, by their hash codes.
func sortOrder(e *rt.Env, a, b value.Value) int {
	if a.Kind() == value.String && b.Kind() == value.String {
		return text.Compare(a.Str(), b.Str())
	}
	if order, ok := ops.TryCompare(e, a, b); ok {
		return order
	}
	if x, y := asTuple(a), asTuple(b); x != nil && y != nil {
		return compareTuples(e, x, y)
	}
	if !hasHash(a) || !hasHash(b) {
		return ops.Compare(e, a, b)
	}
	switch x, y := rt.Hash(e, a), rt.Hash(e, b); {
	case x > y:
		return 1
	case x == y && rt.Equal(e, a, b):
		return 0
	}
	return -1
}

func hasHash(v value.Value) bool {
	_, ok := v.Object().(rt.Equaler)
	return ok || v.Kind() != value.Object
}

func sort(e *rt.Env, self value.Value, inPlace bool, by value.Value) value.Value {
	switch o := self.Object().(type) {
	case *jcollect.Set:
		if inPlace && by.IsNull() && o.IsSorted() {
			return self
		}
	case *jcollect.Array:
		if inPlace {
			sortItems(e, o.Elements(e), by)
			return self
		}
	case jcollect.Sequence:
		if inPlace {
			jcollect.ChangeableList(o).Rearrange(e, func(items []value.Value) { sortItems(e, items, by) })
			return self
		}
	}
	l := toList(e, self)
	sortItems(e, l.Items, by)
	return reshaped(e, self, l)
}

// sortItems asks a closure for each element's key once.
func sortItems(e *rt.Env, items []value.Value, by value.Value) {
	if by.IsNull() && sortWords(e, items) {
		return
	}
	f, ok := keyClosure(by)
	if !ok || len(items) < 2 {
		jcollect.Sort(e, items, orderOf(by))
		return
	}
	pairs := keyedItems.Make(e, len(items))
	for i, v := range items {
		pairs[i] = keyed{f.Call1(v), v}
	}
	jcollect.Sort(e, pairs, func(e *rt.Env, a, b keyed) int { return sortOrder(e, a.key, b.key) })
	for i, pair := range pairs {
		items[i] = pair.item
	}
}

type keyed struct{ key, item value.Value }

var keyedItems = rt.NewSlab[keyed]()

func unique(e *rt.Env, self value.Value, inPlace bool, by value.Value) value.Value {
	c, ok := self.Object().(jcollect.Collection)
	switch {
	case !ok || !inPlace:
		return reshaped(e, self, distinct(e, self, by))
	case c.Len() > 1:
		target, kept := jcollect.Changeable(c), distinct(e, self, by)
		if l, isList := c.(*jcollect.List); isList {
			l.Splice(e, 0, len(l.Items), kept.Items)
			break
		}
		target.Clear(e)
		jcollect.AddAll(e, target, kept.Items)
	}
	return self
}

func distinct(e *rt.Env, self, by value.Value) *jcollect.List {
	if l, ok := self.Object().(*jcollect.List); ok && by.IsNull() && areStrings(l.Elements(e), rt.TextMarks) {
		return distinctStrings(e, l.Items)
	}
	seen := newBag(by)
	return filter(e, self, func(v value.Value) bool { return seen.addNew(e, v) })
}
