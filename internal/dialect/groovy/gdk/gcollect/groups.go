package gcollect

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareGroups(d declarer) {
	d.method(stored.and(jcollect.MapClass), "groupBy", "A map from each key that a closure gives to its elements. More closures group each group again.",
		fn2(groupBy), variadic(groupByAll, rt.ClosureClass.Type()),
		fn2(func(e *rt.Env, self value.Value, keys jcollect.Sequence) *jcollect.Map {
			return groupByAll(e, self, keys.Elements(e))
		})).
		example(`[1, 2, 3].groupBy { it % 2 }`, "[1:[1, 3], 0:[2]]")
	d.method(maps, "groupEntriesBy", "A map from each key that a closure gives to a list of entries.", fn2(group)).
		example(`[a: 1, b: 1].groupEntriesBy { it.value }`, "[1:[a=1, b=1]]")
	d.method(iterables.and(jcollect.MapClass), "countBy", "A map from each key that a closure gives to the number of its elements.", fn2(countBy)).
		example(`['a', 'b', 'a'].countBy { it }`, "[a:2, b:1]")
	d.method(stored, "collate", "The elements in lists of a size, starting at every step if one is given. False drops lists that come short.",
		fn2(func(e *rt.Env, self value.Value, n int32) *jcollect.List { return collate(e, self, n, n, true) }),
		fn3(func(e *rt.Env, self value.Value, n, stride int32) *jcollect.List {
			return collate(e, self, n, stride, true)
		}),
		fn3(func(e *rt.Env, self value.Value, n int32, keepShort bool) *jcollect.List {
			return collate(e, self, n, n, keepShort)
		}),
		fn4(collate)).example(`[1, 2, 3].collate(2)`, "[[1, 2], [3]]")
	d.method(iterables, "chop", "The elements in lists of the sizes given, where -1 takes the rest.", variadic(chop, rt.Integer.Type())).
		example(`[1, 2, 3, 4].chop(1, -1)`, "[[1], [2, 3, 4]]")
}

func group(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.Map {
	s, groups := stepOver(e, self, f), jcollect.NewLinkedMap(e)
	for v := range elements(e, self) {
		entry, added := groups.Claim(e, s(v))
		if added {
			entry.Value = value.OfObject(jcollect.ListWithRoom(e, 1))
		}
		entry.Value.Object().(*jcollect.List).Add(e, v)
	}
	return groups
}

func groupBy(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.Map {
	groups := group(e, self, f)
	if _, isMap := self.Object().(*jcollect.Map); isMap {
		for entry := range groups.Entries(e) {
			entry.Value = similar(e, self, entry.Value.Object().(*jcollect.List))
		}
	}
	return groups
}

func groupByAll(e *rt.Env, self value.Value, keys []value.Value) *jcollect.Map {
	if len(keys) == 0 {
		return groupBy(e, self, nil)
	}
	e.Enter()
	groups := groupBy(e, self, cast[*rt.Closure](keys[0], rt.ClosureClass))
	if len(keys) > 1 {
		for entry := range groups.Entries(e) {
			entry.Value = value.OfObject(groupByAll(e, entry.Value, keys[1:]))
		}
	}
	e.Leave()
	return groups
}

func countBy(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.Map {
	s, counts := stepOver(e, self, f), jcollect.NewLinkedMap(e)
	for v := range elements(e, self) {
		entry, _ := counts.Claim(e, s(v))
		entry.Value = value.OfInt(entry.Value.Int() + 1)
	}
	return counts
}

func collate(e *rt.Env, self value.Value, n, stride int32, keepShort bool) *jcollect.List {
	items, parts := ops.Elements(e, self), jcollect.ListWithRoom(e, 0)
	switch {
	case n <= 0:
		parts.Add(e, value.OfObject(jcollect.CopyList(e, items)))
		return parts
	case stride == 0:
		panic(rt.Errorf(rt.IllegalArgument, "step cannot be zero"))
	}
	for from := 0; from >= 0 && from < len(items) && (keepShort || from+int(n) <= len(items)); from += int(stride) {
		parts.Add(e, value.OfObject(jcollect.CopyList(e, items[from:min(from+int(n), len(items))])))
	}
	return parts
}

func chop(e *rt.Env, self value.Value, sizes []value.Value) *jcollect.List {
	it, parts := value.OfObject(ops.Iterate(e, self)), jcollect.ListWithRoom(e, 0)
	for _, size := range sizes {
		n := ops.Cast(e, size, rt.Integer).Int()
		if n < 0 {
			n = math.MaxInt32
		}
		parts.Add(e, value.OfObject(leading(e, it, n)))
	}
	return parts
}
