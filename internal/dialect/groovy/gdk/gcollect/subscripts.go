package gcollect

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareSubscripts(d declarer) {
	d.method(lists, "getAt", "The element at a position, counted from the back if negative, or null past the end; or a list of those at a range or a list of positions.",
		fn2(listAt), fn2(func(e *rt.Env, l jcollect.Sequence, i value.Value) value.Value { return listAt(e, l, position(i)) }).takes(1, rt.Number),
		fn2(slice), fn2(pick)).example(`def l = [7, 8, 9]; [l[-1], l[5], l[0..1], l[2, 0]]`, "[9, null, [7, 8], [9, 7]]")
	const arrayDoc = "The element at a position, counted from the back if negative."
	d.method(arrays, "getAt", arrayDoc+" A range or a list of positions gives a list.", fn2(arrayAt), fn2(slice), fn2(pick)).example(`'a,b'.split(',')[-1]`, "b")
	for _, class := range []*rt.Class{
		jcollect.StringArrayClass, jcollect.IntArrayClass, jcollect.LongArrayClass, jcollect.DoubleArrayClass, jcollect.CharArrayClass, jcollect.ByteArrayClass,
	} {
		element, primitive := jcollect.ElementOf(class)
		d.method(owners{class}, "getAt", arrayDoc, form(quickArrayAt).returns(rt.Type{Class: element, Nullable: !primitive}))
	}
	d.method(owners{jcollect.IterableClass, jcollect.IteratorClass}, "getAt", "The element at a position, counted from the back if negative, or null.", fn2(nth)).
		example(`[a: 1, b: 2].keySet()[1]`, "b")

	d.method(lists, "putAt", "Sets the element at a position, padding with null; replaces those of a range; or sets those at a list of positions.",
		fn3(listPut), fn3(func(e *rt.Env, l jcollect.Sequence, i, v value.Value) value.Value {
			return listPut(e, l, position(i), v)
		}).takes(1, rt.Number),
		fn3(replaceSpan), fn3(putEach)).mutates().example(`def l = [1]; l[2] = 3; l[0..0] = [7, 8]; l`, "[7, 8, null, 3]")
	d.method(arrays, "putAt", "Sets the element at a position, counted from the back if negative.", quickArrayPut).mutates().
		example(`def a = new int[2]; a[-1] = 7; a`, "[0, 7]")

	growing := func(name, gaps string, eager bool) declared {
		return d.method(lists, name, "A view that grows when it is read past its end, with what a closure gives for the position. "+gaps,
			fn2(func(_ *rt.Env, l jcollect.Sequence, f *rt.Closure) *growingList {
				return &growingList{jcollect.ChangeableList(l), f, eager}
			})).
			mutates().mark((*rt.Func).Volatile, (*rt.Func).Keeps)
	}
	growing("withDefault", "Gaps are null until read.", false).example(`def l = [].withDefault { 0 }; l[2] += 5; l`, "[null, null, 5]")
	growing("withLazyDefault", "Gaps are null until read.", false)
	growing("withEagerDefault", "Gaps are filled too.", true).example(`def l = [].withEagerDefault { it }; l[2]; l`, "[0, 1, 2]")
	d.method(owners{growingListClass}, "get", "The element at a position, which is made if it is missing.",
		fn2(func(e *rt.Env, l *growingList, i int32) value.Value { return listAt(e, l, i) })).mutates()
}

// position returns any number as a position, stopping at the ends of an int so that a huge one stays out of bounds.
func position(n value.Value) int32 { return int32(min(max(n.AsLong(), math.MinInt32), math.MaxInt32)) }

// fromBack counts a negative position from the end.
func fromBack(i int32, size int) int {
	if i >= 0 {
		return int(i)
	}
	if int(i)+size < 0 {
		panic(rt.Errorf(rt.ArrayIndexOutOfBounds, "Negative array index [%d] too large for array size %d", i, size))
	}
	return int(i) + size
}

func listAt(e *rt.Env, s jcollect.Sequence, i int32) value.Value {
	switch l := s.(type) {
	case *jcollect.List:
		if items := l.Elements(e); uint(i) < uint(len(items)) {
			return items[i]
		}
	case *growingList:
		return l.reach(e, fromBack(i, l.Len()))
	}
	if at := fromBack(i, s.Len()); at < s.Len() {
		return s.At(e, at)
	}
	return value.Nil
}

func arrayAt(e *rt.Env, a *jcollect.Array, i int32) value.Value {
	if i < 0 {
		return a.At(e, fromBack(i, a.Len()))
	}
	return a.At(e, int(i))
}

// quickArrayAt is arrayAt with compiled code that reads an int[] itself, as loops over tables of numbers do.
func quickArrayAt(owner *rt.Class) *rt.Impl {
	m := rt.Fn2(arrayAt)
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		array, index := rt.As[value.Value](args[0]), rt.As[int32](args[1])
		if owner == jcollect.IntArrayClass {
			return rt.Computed(m.Result, func() int32 {
				a, i := array.Get().Object().(*jcollect.Array), index.Get()
				if items := a.Elements(e); uint(i) < uint(len(items)) {
					return items[i].Int()
				}
				e.Site = site
				return arrayAt(e, a, i).Int()
			})
		}
		return rt.Computed(m.Result, func() value.Value {
			a, i := array.Get().Object().(*jcollect.Array), index.Get()
			e.Site = site
			return arrayAt(e, a, i)
		})
	})
}

func quickArrayPut(*rt.Class) *rt.Impl {
	m := rt.Fn3(arrayPut)
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		array, index, element := rt.As[value.Value](args[0]), rt.As[int32](args[1]), rt.As[value.Value](args[2])
		return rt.Computed(m.Result, func() value.Value {
			a, i, v := array.Get().Object().(*jcollect.Array), index.Get(), element.Get()
			e.Site = site
			return arrayPut(e, a, i, v)
		})
	})
}

func nth(e *rt.Env, self value.Value, i int32) value.Value {
	if i < 0 {
		if items := ops.Elements(e, self); int(i)+len(items) >= 0 {
			return items[int(i)+len(items)]
		}
		return value.Nil
	}
	for v := range elements(e, self) {
		if i--; i < 0 {
			return v
		}
	}
	return value.Nil
}

func slice(e *rt.Env, s jcollect.Sequence, r *ranges.Range) jcollect.Sequence {
	from, to, reversed := r.Bounds(e, s.Len())
	if l, ok := s.(*growingList); ok {
		for i := max(from, 0); i < to; i++ {
			l.reach(e, i)
		}
	}
	if a, ok := s.(*jcollect.Array); ok && a.Primitive && to > a.Len() {
		panic(rt.NewException(rt.ArrayIndexOutOfBounds).Explain("position %d is outside an array of %d", to-1, a.Len()))
	}
	jcollect.CheckSpan(from, to, s.Len())
	part := jcollect.ListWithRoom(e, to-from)
	for i := from; i < to; i++ {
		part.Add(e, s.At(e, i))
	}
	if reversed {
		slices.Reverse(part.Items)
	}
	return jcollect.Similar(e, s, part).(jcollect.Sequence)
}

func pick(e *rt.Env, s jcollect.Sequence, positions jcollect.Collection) *jcollect.List {
	e.Enter()
	picked := jcollect.ListWithRoom(e, positions.Len())
	a, isArray := s.(*jcollect.Array)
	for _, v := range positions.Elements(e) {
		switch o := v.Object().(type) {
		case *ranges.Range:
			picked.AddAll(e, slice(e, s, o).Elements(e))
		case jcollect.Collection:
			picked.AddAll(e, pick(e, s, o).Items)
		default:
			if i := ops.CastTo(e, v, rt.Integer.Type()).Int(); isArray {
				picked.Add(e, arrayAt(e, a, i))
			} else {
				picked.Add(e, listAt(e, s, i))
			}
		}
	}
	e.Leave()
	return picked
}

// padTo adds nulls until a list has a size.
func padTo(e *rt.Env, l *jcollect.List, size int) {
	if missing := size - l.Len(); missing > 0 {
		rt.CheckItems(size)
		l.AddAll(e, make([]value.Value, missing))
	}
}

func listPut(e *rt.Env, s jcollect.Sequence, i int32, v value.Value) value.Value {
	l := jcollect.ChangeableList(s)
	if at := fromBack(i, l.Len()); at < l.Len() {
		l.Set(e, at, v)
	} else {
		padTo(e, l, at)
		l.Add(e, v)
	}
	return value.Nil
}

func replaceSpan(e *rt.Env, s jcollect.Sequence, r *ranges.Range, v value.Value) value.Value {
	l, items := jcollect.ChangeableList(s), []value.Value{v}
	if rt.ClassOf(v).Is(jcollect.CollectionClass) {
		items = slices.Clone(ops.Elements(e, v))
	}
	if r.Class() == ranges.EmptyClass {
		l.Insert(e, fromBack(position(r.From()), l.Len()), items...)
		return value.Nil
	}
	from, to, _ := r.Bounds(e, l.Len())
	padTo(e, l, to)
	jcollect.CheckSpan(from, to, l.Len())
	l.Splice(e, from, to, items)
	return value.Nil
}

func putEach(e *rt.Env, s, positions jcollect.Sequence, v value.Value) value.Value {
	places, several := slices.Clone(positions.Elements(e)), rt.ClassOf(v).Is(jcollect.CollectionClass)
	var items []value.Value
	if several {
		if items = slices.Clone(ops.Elements(e, v)); len(items) != len(places) {
			panic(rt.Errorf(rt.IllegalArgument, "Trying to replace %d elements with %d elements", len(places), len(items)))
		}
	}
	for i, place := range places {
		if several {
			v = items[i]
		}
		listPut(e, s, ops.CastTo(e, place, rt.Integer.Type()).Int(), v)
	}
	return value.Nil
}

func asElement(e *rt.Env, a *jcollect.Array, v value.Value) value.Value {
	if k := v.Kind(); k != value.Object && k == a.Element.Kind() {
		return v
	}
	return ops.CastTo(e, v, rt.Type{Class: a.Element, Nullable: !a.Primitive})
}

func arrayPut(e *rt.Env, a *jcollect.Array, i int32, v value.Value) value.Value {
	if uint(i) >= uint(a.Len()) {
		arrayAt(e, a, i)
		i += int32(a.Len())
	}
	a.Elements(e)[i] = asElement(e, a, v)
	return value.Nil
}

// growingList is what a list's withDefault gives.
type growingList struct {
	*jcollect.List
	missing *rt.Closure
	// eager fills a gap with values too, and leaves a null that is already there.
	eager bool
}

var growingListClass = rt.ClassFor[*growingList]("groovy.lang.ListWithDefault", jcollect.ListClass)

func (*growingList) Class() *rt.Class { return growingListClass }

func (l *growingList) reach(e *rt.Env, i int) value.Value {
	rt.CheckItems(i)
	for l.eager && l.Len() <= i {
		l.Add(e, l.missing.Call1(index(l.Len())))
	}
	if padTo(e, l.List, i+1); !l.eager && l.At(e, i).IsNull() {
		l.Set(e, i, l.missing.Call1(index(i)))
	}
	return l.At(e, i)
}
