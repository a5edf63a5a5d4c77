package jcollect

import (
	"math/rand/v2"
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var collectionsClass = rt.NewClass("java.util.Collections")

func declareCollections(lib *rt.Library) {
	c, comparator := lib.Class(collectionsClass), rt.Comparator.OrNull()
	c.Static("sort", "Sorts a list, in the natural order or a comparator's.",
		rt.Proc1(func(e *rt.Env, l Sequence) { sortList(e, l, value.Nil) }), rt.Proc2(sortList).Takes(1, comparator)).Mutates().
		Example(`def l = [2, 1]; Collections.sort(l); l`, "[1, 2]")
	c.Static("reverse", "Reverses a list.", rt.Proc1(func(e *rt.Env, l Sequence) { slices.Reverse(writable(e, l)) })).Mutates().
		Example(`def l = [1, 2]; Collections.reverse(l); l`, "[2, 1]")
	c.Static("shuffle", "Puts a list in a random order.", rt.Proc1(func(e *rt.Env, l Sequence) { Shuffle(e, writable(e, l), value.Nil) })).Mutates().Volatile()
	// Random's class can't be named here, and the compiler doesn't expect a change to what is taken as any object.
	c.Static("shuffle", "Puts a list in the order that a Random gives.",
		rt.Proc2(func(e *rt.Env, l Sequence, random value.Value) { Shuffle(e, writable(e, l), NotNull(random)) })).Reaches()
	c.Static("swap", "Exchanges the elements at two positions.", rt.Proc3(Swap)).Mutates().
		Example(`def l = [1, 2, 3]; Collections.swap(l, 0, 2); l`, "[3, 2, 1]")
	c.Static("rotate", "Moves each element a distance toward the back, and round to the front.", rt.Proc2(rotate)).Mutates().
		Example(`def l = [1, 2, 3]; Collections.rotate(l, 1); l`, "[3, 1, 2]")
	c.Static("fill", "Sets every element to a value.", rt.Proc2(func(e *rt.Env, l Sequence, v value.Value) { fill(writable(e, l), v) })).Mutates().
		Example(`def l = [1, 2]; Collections.fill(l, 0); l`, "[0, 0]")
	c.Static("replaceAll", "Replaces each element that equals one value with another.", rt.Fn3(func(e *rt.Env, l Sequence, old, v value.Value) (found bool) {
		items := writable(e, l)
		for i := range items {
			if same(e, old, items[i]) {
				items[i], found = v, true
			}
		}
		return found
	})).Mutates().Example(`def l = [1, 2, 1]; Collections.replaceAll(l, 1, 0); l`, "[0, 2, 0]")
	c.Static("addAll", "Adds the other arguments to a collection.", rt.Variadic(func(e *rt.Env, args []value.Value) bool {
		return AddAll(e, args[0].Object().(Collection), args[1:])
	}, CollectionClass.Type(), rt.Any)).Mutates().Example(`def l = []; Collections.addAll(l, 1, 2); l`, "[1, 2]")
	c.Static("min", "The least element, in the natural order or a comparator's.", extremes(-1)...).Example(`Collections.min([2, 1])`, "1")
	c.Static("max", "The greatest element, in the natural order or a comparator's.", extremes(1)...).Example(`Collections.max([2, 1])`, "2")
	c.Static("frequency", "How many elements equal a value.", rt.Fn2(func(e *rt.Env, c Collection, v value.Value) (n int32) {
		e.Work(c.Len())
		for _, item := range c.Elements(e) {
			if same(e, v, item) {
				n++
			}
		}
		return n
	})).Example(`Collections.frequency([1, 2, 1], 1)`, "2")
	c.Static("disjoint", "Whether two collections share no element.", rt.Fn2(func(e *rt.Env, a, b Collection) bool {
		if _, isSet := a.(*Set); isSet {
			a, b = b, a
		}
		return !slices.ContainsFunc(a.Elements(e), Membership(e, b, a.Len()))
	})).Example(`Collections.disjoint([1], [2])`, "true")
	c.Static("indexOfSubList", "Where one list first occurs in another, or -1.", rt.Fn2(func(e *rt.Env, l, part Sequence) int32 {
		items, wanted := l.Elements(e), part.Elements(e)
		for i := 0; i+len(wanted) <= len(items); i++ {
			if equalElements(e, items[i:i+len(wanted)], wanted, same) {
				return int32(i)
			}
		}
		return -1
	})).Example(`Collections.indexOfSubList([1, 2, 3], [2, 3])`, "1")
	c.Static("binarySearch", binarySearchDoc, binarySearches(ListClass)...).Example(`Collections.binarySearch([10, 20], 15)`, "-2")
	c.Static("reverseOrder", "The opposite of the natural order, or of a comparator's.", rt.Fn0(reverseOrder), rt.Fn1(reversedComparator).Takes(0, comparator)).
		Keeps().Example(`[1, 2].toSorted(Collections.reverseOrder())`, "[2, 1]")
	declareFixedCollections(c)
}

func declareFixedCollections(c rt.Decl) {
	c.Static("emptyList", "A list that stays empty.", rt.Fn0(func(*rt.Env) Sequence { return FrozenList(nil) })).Example(`Collections.emptyList()`, "[]")
	c.Static("emptySet", "A set that stays empty.", rt.Fn0(func(e *rt.Env) *Set { return setOfDistinct(e, nil) })).Example(`Collections.emptySet()`, "[]")
	c.Static("emptyMap", "A map that stays empty.", rt.Fn0(func(e *rt.Env) *Map { return mapOf(e, nil) })).Example(`Collections.emptyMap()`, "[:]")
	c.Constant("EMPTY_LIST", "A list that stays empty.", value.OfObject(FrozenList(nil)))
	c.Constant("EMPTY_SET", "A set that stays empty.", value.OfObject(setOfDistinct(nil, nil)))
	c.Constant("EMPTY_MAP", "A map that stays empty.", value.OfObject(mapOf(nil, nil)))
	c.Static("singletonList", "A list of one value that can't be changed.", rt.Pure1(func(v value.Value) Sequence { return FrozenList([]value.Value{v}) })).
		Example(`Collections.singletonList(1)`, "[1]")
	c.Static("singleton", "A set of one value that can't be changed.",
		rt.Fn1(func(e *rt.Env, v value.Value) *Set {
			return SetOf(e, LinkedHashSetClass, []value.Value{v}).Unmodifiable()
		})).
		Example(`Collections.singleton(1)`, "[1]")
	c.Static("singletonMap", "A map of one entry that can't be changed.", rt.Fn2(func(e *rt.Env, key, v value.Value) *Map {
		m := NewMap(LinkedHashMapClass)
		m.Put(e, key, v)
		return m.Unmodifiable()
	})).Example(`Collections.singletonMap('a', 1)`, "[a:1]")
	c.Static("nCopies", "A list of one value repeated, which can't be changed.", rt.Fn2(func(e *rt.Env, n int32, v value.Value) Sequence {
		items := MakeArray(e, rt.Object, false, nonNegative(n, "List length = %d")).all()
		fill(items, v)
		return FrozenList(items)
	})).Example(`Collections.nCopies(2, 'a')`, "[a, a]")
	for _, class := range []*rt.Class{CollectionClass, ListClass, SetClass, SortedSetClass, MapClass, SortedMapClass} {
		c.Static("unmodifiable"+class.Simple(), "A live view that allows no change.", rt.Fn1(Unmodifiable).Takes(0, class.Type()).Returns(class.Type()))
		c.Static("synchronized"+class.Simple(), "The argument itself, as a script has one thread.",
			rt.Pure1(func(v value.Value) value.Value { return v }).Takes(0, class.Type()).Returns(class.Type()))
	}
}

// Unmodifiable returns a live view of a map or a collection that allows no change.
func Unmodifiable(_ *rt.Env, v value.Value) value.Value {
	switch o := v.Object().(type) {
	case backed:
		return value.OfObject(o.backing().Unmodifiable())
	case *Set:
		return value.OfObject(o.Unmodifiable())
	case *Map:
		return value.OfObject(o.Unmodifiable())
	case *valueView:
		return value.OfObject(o.m.Unmodifiable().Values())
	case *queue:
		return value.OfObject(o.list.Unmodifiable())
	}
	return v
}

// writable returns a list's elements for one pass that changes them in place.
func writable(e *rt.Env, l Sequence) []value.Value {
	e.Work(l.Len())
	return ChangeableList(l).Writable(e)
}

// Shuffle reorders items as Java does with a Random, or unpredictably if that is null.
func Shuffle(e *rt.Env, items []value.Value, random value.Value) {
	for n := len(items); n > 1; n-- {
		var i int
		if random.IsNull() {
			i = rand.IntN(n)
		} else {
			i = int(e.Invoke(random, "nextInt", value.OfInt(int32(n))).Int())
		}
		items[i], items[n-1] = items[n-1], items[i]
	}
}

// Swap exchanges two elements of a list or an array.
func Swap(e *rt.Env, s Sequence, i, j int32) {
	first, second := s.At(e, int(i)), s.At(e, int(j))
	items := Rearrangeable(e, s)
	items[i], items[j] = second, first
}

// Rearrangeable returns the elements of a list or an array, to be reordered in place.
func Rearrangeable(e *rt.Env, s Sequence) []value.Value {
	if a, ok := s.(*Array); ok {
		return a.all()
	}
	return ChangeableList(s).Writable(e)
}

func rotate(e *rt.Env, l Sequence, distance int32) {
	items := writable(e, l)
	if n := len(items); n > 0 {
		split := (int(distance)%n + n) % n
		slices.Reverse(items)
		slices.Reverse(items[:split])
		slices.Reverse(items[split:])
	}
}

func extremes(sign int) []*rt.Impl {
	by := func(e *rt.Env, c Collection, comparator value.Value) value.Value {
		best, ok := OrderOf(comparator).Extreme(e, c.Elements(e), sign)
		if !ok {
			panic(noSuchElement())
		}
		return best
	}
	return []*rt.Impl{
		rt.Fn1(func(e *rt.Env, c Collection) value.Value { return by(e, c, value.Nil) }),
		rt.Fn2(by).Takes(1, rt.Comparator.OrNull()),
	}
}

const binarySearchDoc = "The position of a value among sorted elements, or -1 minus the position where it would go."

func binarySearches(of *rt.Class) []*rt.Impl {
	search := func(e *rt.Env, s Sequence, key, comparator value.Value) int32 {
		if a, ok := s.(*Array); ok && a.Primitive {
			key = rt.Convert(e, key, a.Element.Type())
		}
		order, low := OrderOf(comparator), 0
		for high := s.Len() - 1; low <= high; {
			middle := (low + high) / 2
			switch c := order(e, s.At(e, middle), key); {
			case c == 0:
				return int32(middle)
			case c < 0:
				low = middle + 1
			default:
				high = middle - 1
			}
		}
		return int32(-1 - low)
	}
	return []*rt.Impl{
		rt.Fn2(func(e *rt.Env, s Sequence, key value.Value) int32 { return search(e, s, key, value.Nil) }).Takes(0, of.Type()),
		rt.Fn3(search).Takes(0, of.Type()).Takes(2, rt.Comparator.OrNull()),
	}
}
