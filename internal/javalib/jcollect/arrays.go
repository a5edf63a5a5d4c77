package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ArraysClass is java.util.Arrays.
var ArraysClass = rt.NewClass("java.util.Arrays")

func declareArrays(lib *rt.Library) {
	c := lib.Class(rt.Array)
	c.Method("getLength", "The number of elements, as the property length.", rt.Fn1(func(_ *rt.Env, a *Array) int32 { return int32(a.Len()) })).
		Example(`new int[3].length`, "3")
	c.Method("clone", "A copy that shares the elements.", rt.Fn1(func(e *rt.Env, a *Array) *Array { return copyOfRange(e, a, 0, int32(a.Len())) })).
		Example(`([1, 2] as int[]).clone()`, "[1, 2]")

	system := lib.Lookup("java.lang.System")
	if system == nil {
		system = rt.NewClass("java.lang.System")
	}
	whole, number := rt.Array.Type(), rt.Integer.Type()
	lib.Class(system).Static("arraycopy", "Copies a number of elements from a position in one array to a position in another.",
		rt.FnN(func(e *rt.Env, args []value.Value) value.Value {
			arrayCopy(e, args[0].Object().(*Array), args[1].Int(), args[2].Object().(*Array), args[3].Int(), args[4].Int())
			return value.Nil
		}, whole, number, whole, number, number).Returns(rt.Null.Type())).Mutates().
		Example(`int[] a = [1, 2, 3]; System.arraycopy(a, 0, a, 1, 2); a`, "[1, 1, 2]")

	c = lib.Class(ArraysClass)
	array := rt.Array.OrNull()
	// An array is spread, and so copied, unless an overload names its very class.
	sharing := func(class *rt.Class) *rt.Impl {
		return rt.Pure1(func(a *Array) Sequence { return a.AsList() }).Takes(0, class.Type())
	}
	c.Static("asList", "A list of fixed size, of the arguments or sharing an array's elements.",
		sharing(rt.Array), sharing(StringArrayClass), sharing(ArrayClass(rt.Integer, false)),
		rt.Variadic(func(e *rt.Env, args []value.Value) Sequence {
			return NewArray(rt.Object, false, CopyList(e, args).Items).AsList()
		}, rt.Any)).
		Example(`Arrays.asList(1, 2)`, "[1, 2]")
	for _, name := range []string{"toString", "deepToString"} {
		c.Static(name, "The elements as text.", rt.Fn1(func(e *rt.Env, v value.Value) string {
			if v.IsNull() {
				return "null"
			}
			return e.String(AppendElements(e, e.Buffer(), v.Object().(*Array)))
		}).Takes(0, array)).Example(`Arrays.`+name+`('a,b'.split(','))`, "[a, b]")
	}
	c.Static("equals", "Whether two arrays have equal elements.", rt.Fn2(func(e *rt.Env, a, b value.Value) bool { return equalArrays(e, a, b, rt.Equal) }).
		Takes(0, array).Takes(1, array)).Example(`Arrays.equals([1] as int[], [1] as int[])`, "true")
	c.Static("deepEquals", "Whether two arrays have equal elements, arrays among them included.", rt.Fn2(deepEqual).Takes(0, array).Takes(1, array))
	c.Static("hashCode", "The hash of a list of the elements.", rt.Fn1(func(e *rt.Env, a *Array) int32 { return HashElements(e, a.all()) })).
		Example(`Arrays.hashCode([1] as int[])`, "32")
	sortBy := func(e *rt.Env, a *Array, comparator value.Value) { Sort(e, a.all(), OrderOf(comparator)) }
	c.Static("sort", "Sorts an array or a span of it, in the natural order or a comparator's.",
		rt.Proc1(func(e *rt.Env, a *Array) { sortBy(e, a, value.Nil) }),
		rt.Proc2(sortBy).Takes(1, rt.Comparator.OrNull()),
		rt.Proc3(func(e *rt.Env, a *Array, from, to int32) { sortBy(e, a.span(from, to), value.Nil) })).Mutates().
		Example(`int[] a = [2, 1]; Arrays.sort(a); a`, "[1, 2]")
	c.Static("fill", "Sets every element of an array, or of a span of it, to a value.", rt.Proc2(fillArray),
		rt.Fn4(func(e *rt.Env, a *Array, from, to int32, v value.Value) value.Value {
			fillArray(e, a.span(from, to), v)
			return value.Nil
		}).Returns(rt.Null.Type())).Mutates().Example(`def a = new int[2]; Arrays.fill(a, 7); a`, "[7, 7]")
	c.Static("setAll", "Sets each element to what a function gives for its position.", rt.Proc2(func(e *rt.Env, a *Array, f *rt.Closure) {
		e.Work(a.Len())
		for i := range a.all() {
			a.all()[i] = rt.Convert(e, f.Call1(value.OfInt(int32(i))), rt.Type{Class: a.Element, Nullable: !a.Primitive})
		}
	})).Mutates().Example(`def a = new int[3]; Arrays.setAll(a) { it * 2 }; a`, "[0, 2, 4]")
	c.Static("copyOf", "A copy that is cut or padded to a length.", rt.Fn2(func(e *rt.Env, a *Array, n int32) *Array {
		copied := MakeArray(e, a.Element, a.Primitive, int(n))
		copy(copied.all(), a.all())
		return copied
	})).Example(`Arrays.copyOf([1] as int[], 2)`, "[1, 0]")
	c.Static("copyOfRange", "A copy from one position up to another, padded if that is past the end.", rt.Fn3(copyOfRange)).
		Example(`Arrays.copyOfRange([1, 2, 3] as int[], 1, 3)`, "[2, 3]")
	c.Static("binarySearch", binarySearchDoc, binarySearches(rt.Array)...).Example(`Arrays.binarySearch([10, 20] as int[], 20)`, "1")
}

// span returns an array that shares a's elements from one position up to another.
func (a *Array) span(from, to int32) *Array {
	switch {
	case from > to:
		panic(rt.Errorf(rt.IllegalArgument, "fromIndex(%d) > toIndex(%d)", from, to))
	case from < 0:
		panic(rt.Errorf(rt.ArrayIndexOutOfBounds, "Array index out of range: %d", from))
	case int(to) > a.Len():
		panic(rt.Errorf(rt.ArrayIndexOutOfBounds, "Array index out of range: %d", to))
	}
	return a.Like(a.all()[from:to])
}

func fillArray(e *rt.Env, a *Array, v value.Value) {
	e.Work(a.Len())
	fill(a.all(), rt.Convert(e, v, rt.Type{Class: a.Element, Nullable: !a.Primitive}))
}

func copyOfRange(e *rt.Env, a *Array, from, to int32) *Array {
	if from > to {
		panic(rt.Errorf(rt.IllegalArgument, "%d > %d", from, to))
	}
	rest := a.span(min(from, int32(a.Len())), max(from, int32(a.Len())))
	copied := MakeArray(e, a.Element, a.Primitive, int(to-from))
	copy(copied.all(), rest.all())
	return copied
}

// equalArrays compares two arrays by their elements, and anything else by equals.
func equalArrays(e *rt.Env, a, b value.Value, equal func(*rt.Env, value.Value, value.Value) bool) bool {
	x, xOK := a.Object().(*Array)
	y, yOK := b.Object().(*Array)
	if !xOK || !yOK {
		return rt.Equal(e, a, b)
	}
	return equalElements(e, x.all(), y.all(), equal)
}

func deepEqual(e *rt.Env, a, b value.Value) bool { return equalArrays(e, a, b, deepEqual) }

// arrayCopy is System.arraycopy.
func arrayCopy(e *rt.Env, source *Array, from int32, target *Array, to, n int32) {
	if from < 0 || to < 0 || n < 0 || int(from)+int(n) > source.Len() || int(to)+int(n) > target.Len() {
		panic(rt.Errorf(rt.ArrayIndexOutOfBounds, "arraycopy: %d elements from index %d to index %d are out of bounds", n, from, to))
	}
	e.Work(int(n))
	if source.Class() == target.Class() {
		copy(target.all()[to:], source.all()[from:from+n])
		return
	}
	if source.Primitive || target.Primitive {
		panic(rt.Errorf(ArrayStore, "arraycopy: type mismatch"))
	}
	for i, v := range source.all()[from : from+n] {
		target.Store(e, int(to)+i, v)
	}
}
