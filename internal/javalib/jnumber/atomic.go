package jnumber

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// atomic is an AtomicInteger, AtomicLong or AtomicBoolean. It needs no lock, as a script that changes one runs on one
// worker. The numeric ones don't inherit from Number, whose instances are all scalars here.
type atomic[T word | bool] struct {
	class *rt.Class
	held  T
}

var (
	atomicIntegerClass = rt.ClassFor[*atomic[int32]]("java.util.concurrent.atomic.AtomicInteger")
	atomicLongClass    = rt.ClassFor[*atomic[int64]]("java.util.concurrent.atomic.AtomicLong")
	atomicBooleanClass = rt.ClassFor[*atomic[bool]]("java.util.concurrent.atomic.AtomicBoolean")
)

func (a *atomic[T]) Class() *rt.Class { return a.class }

func (a *atomic[T]) AppendText(_ *rt.Env, dst []byte) []byte { return fmt.Append(dst, a.held) }

// Counter is an atomic variable, of which Groovy's truth asks whether it is the number 0.
type Counter interface{ IsZeroCount() bool }

// IsZeroCount implements Counter.
func (a *atomic[T]) IsZeroCount() bool {
	var zero T
	return a.held == zero && a.class != atomicBooleanClass
}

func (a *atomic[T]) swap(v T) (old T) {
	old, a.held = a.held, v
	return old
}

func declareAtomics(lib *rt.Library) {
	declareAtomic[bool](lib, atomicBooleanClass, "true")
	declareCounter(declareAtomic[int32](lib, atomicIntegerClass, "5"), atomicIntegerClass, value.OfInt)
	declareCounter(declareAtomic[int64](lib, atomicLongClass, "5"), atomicLongClass, value.OfLong)
}

func declareAtomic[T word | bool](lib *rt.Library, class *rt.Class, sample string) rt.Decl {
	c, made := lib.Class(class), "new "+class.Name+"("+sample+")"
	c.New("A holder of the value given, or of zero or false.",
		rt.Fn0(func(*rt.Env) *atomic[T] { return &atomic[T]{class: class} }), rt.Pure1(func(v T) *atomic[T] { return &atomic[T]{class, v} })).
		Example(made, sample)
	c.Method("get", "The value.", rt.Pure1(func(a *atomic[T]) T { return a.held })).Example(made+".get()", sample)
	for _, name := range []string{"set", "lazySet"} {
		c.Method(name, "Replaces the value.", rt.Proc2(func(_ *rt.Env, a *atomic[T], v T) { a.held = v })).Mutates()
	}
	c.Method("getAndSet", "Replaces the value, and gives the old one.", rt.Pure2((*atomic[T]).swap)).Mutates().
		Example("new "+class.Name+"("+sample+").getAndSet("+sample+")", sample)
	c.Method("compareAndSet", "Replaces the value if it is the one expected, and says whether it was.",
		rt.Fn3(func(_ *rt.Env, a *atomic[T], expected, v T) bool { return a.held == expected && a.swap(v) == expected })).Mutates().
		Example(made+".compareAndSet("+sample+", "+sample+")", "true")
	return c
}

func declareCounter[T word](c rt.Decl, class *rt.Class, box func(T) value.Value) {
	made := "new " + class.Name + "(5)."
	unbox := func(v value.Value) T {
		if !v.Kind().IsNumber() {
			panic(rt.Errorf(rt.GroovyCast, "Cannot cast a %s to a number", rt.ClassOf(v).Type()))
		}
		return T(v.AsLong())
	}
	for _, givesOld := range []bool{true, false} {
		store := func(a *atomic[T], v T) T {
			if old := a.swap(v); givesOld {
				return old
			}
			return v
		}
		method := func(verb, doc, args, result string, m *rt.Impl) {
			name, gives := strings.ToLower(verb)+"AndGet", "new"
			if givesOld {
				name, gives, result = "getAnd"+verb, "old", "5"
			}
			c.Method(name, doc+", and gives the "+gives+" value.", m).Mutates().Example(made+name+"("+args+")", result)
		}
		method("Increment", "Adds 1", "", "6", rt.Pure1(func(a *atomic[T]) T { return store(a, a.held+1) }))
		method("Decrement", "Takes away 1", "", "4", rt.Pure1(func(a *atomic[T]) T { return store(a, a.held-1) }))
		method("Add", "Adds a number", "2", "7", rt.Pure2(func(a *atomic[T], n T) T { return store(a, a.held+n) }))
		method("Update", "Stores what a closure makes of the value", "{ it * 2 }", "10",
			rt.Pure2(func(a *atomic[T], f *rt.Closure) T { return store(a, unbox(f.Call1(box(a.held)))) }))
		method("Accumulate", "Stores what a closure makes of the value and a number", "9, { a, b -> Math.max(a, b) }", "9",
			rt.Fn3(func(_ *rt.Env, a *atomic[T], n T, f *rt.Closure) T {
				return store(a, unbox(f.Call2(box(a.held), box(n))))
			}))
	}
	c.Method("intValue", "The value as an int.", rt.Pure1(func(a *atomic[T]) int32 { return int32(a.held) })).Example(made+"intValue()", "5")
	c.Method("longValue", "The value as a long.", rt.Pure1(func(a *atomic[T]) int64 { return int64(a.held) })).Example(made+"longValue()", "5")
	c.Method("doubleValue", "The value as a double.", rt.Pure1(func(a *atomic[T]) float64 { return float64(a.held) })).
		Example(made+"doubleValue()", "5.0")
}
