package funcs

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareArrays(lib *rt.Library) {
	lib.Global("getElement", "The element at a position, from 1, or null if there is none.", rt.Fn2(ops.Element)).
		Naming("array", "position").Example(`getElement(["oak", "elm", "ash"], 2)`, "elm")
	lib.Global("setElement", "Replaces the element at a position, which must exist, and gives the array.", rt.Fn3(setElement)).Mutates().
		Naming("array", "position", "value").Example(`setElement(["oak", "elm"], 2, "yew")`, `["oak","yew"]`)
	lib.Global("removeElement", "Takes out the element at a position, which must exist, and gives the array.", rt.Fn2(removeElement)).Mutates().Own().
		Naming("array", "position").Example(`removeElement(["oak", "elm"], 1)`, `["elm"]`)
	lib.Global("countElements", "How many elements or records there are: 0 for null, and 1 for a single value.",
		rt.Pure1(func(a *ops.Array) int64 { return int64(len(a.Items)) })).
		Naming("array").Example(`countElements([10..19])`, "10")
	lib.Global("listContains", "The position of a value in an array, or 0. The array may come first or second.", rt.Fn2(listContains)).
		Naming("array", "value").Example(`listContains(["oak", "elm"], "elm")`, "2")
	lib.Global("listToString", "The elements as one text, with a separator or else a comma between them.",
		rt.Fn1(func(e *rt.Env, a *ops.Array) string { return join(e, a, ",") }), rt.Fn2(join)).
		Naming("array", "separator").Example(`listToString([1, "b", 2.5], " / ")`, "1 / b / 2.5")
	lib.Global("split", "The parts of a text between a literal separator, without blanks around them. Null and empty text have none.", rt.Fn2(ops.Split)).
		Naming("text", "separator").Example(`split("oak, elm,,ash", ",")`, `["oak","elm","","ash"]`)
	lib.Global("included", "The elements of the first array that are in the second, in order and with repeats.",
		rt.Fn2(func(e *rt.Env, a, b *ops.Array) *ops.Array { return sift(e, a, b, true) })).
		Naming("array", "others").Example(`included([3, 1, 3, 2], [2, 3])`, "[3,3,2]")
	lib.Global("excluded", "The elements of the first array that are not in the second, in order and with repeats.",
		rt.Fn2(func(e *rt.Env, a, b *ops.Array) *ops.Array { return sift(e, a, b, false) })).
		Naming("array", "others").Example(`excluded([3, 1, 3, 2], [2])`, "[3,1,3]")
	lib.Global("subset", "Whether every element of the first array is in the second.",
		rt.Fn2(func(e *rt.Env, a, b *ops.Array) bool { return len(sift(e, a, b, false).Items) == 0 })).
		Naming("array", "others").Example(`subset([2, 3], [1..5])`, "1")
	lib.Global("distinct", "The elements without their repeats.", rt.Fn1(distinct)).Own().
		Naming("array").Example(`distinct([3, 1, 3, 2])`, "[3,1,2]")
	lib.Global("sort", "A new array of the elements in ascending order, nulls first.", rt.Fn1(sorted)).Own().
		Naming("array").Example(`sort([10, 9, 2.5])`, "[2.5,9,10]")
}

// place returns the index of a position that must exist.
func place(e *rt.Env, a *ops.Array, position value.Value) int {
	n := ops.Whole(e, position)
	if n < 1 || n > int64(len(a.Items)) {
		panic(ops.Failf("there is no position %d in an array of %d", n, len(a.Items)))
	}
	return int(n - 1)
}

func setElement(e *rt.Env, list, position, v value.Value) *ops.Array {
	a := ops.Changeable(e, list)
	a.Items[place(e, a, position)] = v
	return a
}

func removeElement(e *rt.Env, list, position value.Value) *ops.Array {
	a := ops.Changeable(e, list)
	i := place(e, a, position)
	e.Work((len(a.Items) - i) / 8)
	a.Items = slices.Delete(a.Items, i, i+1)
	return a
}

func listContains(e *rt.Env, list, v value.Value) int64 {
	if ops.List(ops.One(list)) == nil && ops.List(ops.One(v)) != nil {
		list, v = v, list
	}
	items := ops.Elements(e, list).Items
	return int64(slices.IndexFunc(items, func(item value.Value) bool { e.Work(1); return ops.Equal(e, item, v) }) + 1)
}

func join(e *rt.Env, a *ops.Array, separator string) string {
	e.Work(len(a.Items))
	b := e.Buffer()
	for i, item := range a.Items {
		if i > 0 {
			b = text.Append(b, separator)
		}
		if item.Kind().IsText() {
			b = text.Append(b, item.Str())
		} else {
			b = ops.AppendText(e, b, item)
		}
		rt.CheckText(len(b))
	}
	return e.String(b)
}

// sift returns the items of a that are among others, or those that aren't.
func sift(e *rt.Env, a, others *ops.Array, among bool) *ops.Array {
	e.Work(len(a.Items))
	kept, set := ops.NewArray(e, 0), ops.SetOf(others)
	for _, item := range a.Items {
		if set.Has(e, item) == among {
			kept.Add(e, item)
		}
	}
	return kept
}

func distinct(e *rt.Env, a *ops.Array) *ops.Array {
	kept := ops.NewArray(e, 0)
	var set ops.Set
	for _, item := range a.Items {
		if !set.Has(e, item) {
			kept.Add(e, item)
			set.Grew(kept)
		}
	}
	return kept
}

func sorted(e *rt.Env, a *ops.Array) *ops.Array {
	a = ops.ArrayOf(e, a.Items)
	for i, item := range a.Items {
		a.Items[i] = ops.One(item)
	}
	slices.SortStableFunc(a.Items, func(x, y value.Value) int {
		e.Work(1)
		switch order, ok := ops.Compare(e, x, y); {
		case ok || x.IsNull() == y.IsNull():
			return order
		case x.IsNull():
			return -1
		}
		return 1
	})
	return a
}
