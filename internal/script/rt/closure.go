package rt

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/value"
)

// Comparator is the interface; every closure implements it.
var Comparator = NewClass("java.util.Comparator")

// Functional lists the interfaces that every closure implements.
var Functional = []*Class{
	Comparator, NewClass("java.lang.Runnable"), NewClass("java.util.concurrent.Callable"),
	NewClass("java.util.function.Function"), NewClass("java.util.function.BiFunction"),
	NewClass("java.util.function.UnaryOperator"), NewClass("java.util.function.BinaryOperator"),
	NewClass("java.util.function.Predicate"), NewClass("java.util.function.BiPredicate"),
	NewClass("java.util.function.Consumer"), NewClass("java.util.function.BiConsumer"),
	NewClass("java.util.function.Supplier"),
}

// ClosureClass is the class of function values.
var ClosureClass = ClassFor[*Closure]("groovy.lang.Closure", Functional...).Immutable()

// Closure is a function value: a closure, a lambda, a method reference or a comparator.
// It belongs to the Env that made it.
type Closure struct {
	// Arity is the number of parameters; 1 for a closure that declares none and uses `it`.
	Arity int
	// TakesOne says that one argument is enough, as the other parameters have defaults.
	TakesOne bool
	// Takes is the class that its only parameter is declared with, or nil.
	Takes *Class
	// Call takes any arguments, and doesn't keep the slice. Given one list, a closure of several
	// parameters spreads it over them, unless it TakesOne. A wrong count is an exception.
	Call func(args []value.Value) value.Value
	// Call1 and Call2 do the same without a slice.
	Call1 func(a value.Value) value.Value
	Call2 func(a, b value.Value) value.Value
}

// NewClosure returns a closure that library code implements.
func NewClosure(e *Env, arity int, call func(args []value.Value) value.Value) *Closure {
	onStack := func(args ...value.Value) value.Value {
		base := e.Push(args...)
		result := call(e.Pushed(base))
		e.Pop(base)
		return result
	}
	return &Closure{
		Arity: arity, Call: call,
		Call1: func(a value.Value) value.Value { return onStack(a) },
		Call2: func(a, b value.Value) value.Value { return onStack(a, b) },
	}
}

// Class implements Instance.
func (*Closure) Class() *Class { return ClosureClass }

// Push puts arguments on the Env's stack, where they need no allocation, and returns where they start.
func (e *Env) Push(args ...value.Value) (base int) {
	base = len(e.stack)
	e.stack = append(e.stack, args...)
	return base
}

// Reserve is Push for n arguments that the caller must all set.
func (e *Env) Reserve(n int) (base int) {
	base = len(e.stack)
	e.stack = slices.Grow(e.stack, n)[:base+n]
	return base
}

// Pushed returns the arguments from base on.
func (e *Env) Pushed(base int) []value.Value { return e.stack[base:len(e.stack):len(e.stack)] }

// Pop drops the arguments from base on. It needs no defer.
func (e *Env) Pop(base int) { e.stack = e.stack[:base] }
