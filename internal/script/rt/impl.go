package rt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/value"
)

// Impl is one overload of a function: a signature and Go code.
type Impl struct {
	// Func is the function that this is an overload of.
	Func *Func
	// Params includes a method's receiver. If Variadic, the last one stands for any number of arguments.
	Params   []Type
	Variadic bool
	// Names, if not nil, is what the reference shows for Params, in place of their types.
	Names []string
	// TakesArray says that Call wants an array of the variadic arguments as it is, not spread.
	TakesArray bool
	Result     Type
	// Checks holds, by parameter, the tests that a constant argument must pass before the run.
	Checks map[int]func(constant string) error
	// Total says that it never throws and is cheap, so that it may be called before it is known to be needed.
	Total bool
	// Bespoke says that BindWith has given it compiled code of its own.
	Bespoke bool
	// Copy, if not nil, copies a result more quickly than Call makes one. The original is never changed.
	Copy func(e *Env, result value.Value) value.Value
	// Throws, if not nil, gives what Call always panics with.
	Throws func(e *Env, args []value.Value) any
	// Trial, if not nil, spares a try the exception.
	Trial *Trial
	// Source is the script's own function that Call runs, or nil for a library's.
	Source any

	// Call runs the code on converted arguments.
	Call func(e *Env, args []value.Value) value.Value
	// bind, if not nil, does the same with no boxing.
	bind func(e *Env, site int32, args []Code) Code
}

// Naming gives the parameters of f's overloads names for the reference, and returns f.
func (f *Func) Naming(params ...string) *Func {
	for _, m := range f.Impls {
		m.Names = append([]string{}, params[:len(m.Params)]...)
	}
	return f
}

// Takes narrows parameter i, from 0 and counting a receiver, and returns m.
func (m *Impl) Takes(i int, t Type) *Impl {
	m.Params[i] = t
	return m
}

// Returns narrows the result, and returns m.
func (m *Impl) Returns(t Type) *Impl {
	m.Result = t
	return m
}

// Check refuses a script before the run if argument i is a constant string that check fails. Use it for what
// rowsmith doesn't support; what Java itself would throw on is left to the run. It returns m.
func (m *Impl) Check(i int, check func(constant string) error) *Impl {
	if m.Checks == nil {
		m.Checks = map[int]func(string) error{}
	}
	m.Checks[i] = check
	return m
}

// BindWith replaces the code that Bind gives by a faster form of the same, and returns m.
func (m *Impl) BindWith(bind func(e *Env, site int32, args []Code) Code) *Impl {
	m.bind, m.Bespoke = bind, bind != nil
	return m
}

// Param returns the type of argument i.
func (m *Impl) Param(i int) Type { return m.Params[min(i, len(m.Params)-1)] }

// ParamList returns the types of the parameters that a caller writes, with commas between.
func (m *Impl) ParamList() string {
	var names []string
	for i, t := range m.Params {
		if i > 0 || m.Func.Role != Method {
			names = append(names, t.String())
		}
	}
	if m.Variadic {
		return strings.Join(names, ", ") + "..."
	}
	return strings.Join(names, ", ")
}

// Bind returns the code that calls m, from a site of the script, on arguments of its parameters' types.
func (m *Impl) Bind(e *Env, site int32, args []Code) Code {
	if m.bind != nil {
		return m.bind(e, site, args)
	}
	boxed := boxAll(args)
	return Computed(m.Result, func() value.Value {
		base := len(e.stack)
		for i := range boxed {
			v := boxed[i].Get()
			e.stack = append(e.stack, v)
		}
		e.Site = site
		result := m.Call(e, e.Pushed(base))
		e.Pop(base)
		return result
	})
}

func boxAll(args []Code) []Arg[value.Value] {
	boxed := make([]Arg[value.Value], len(args))
	for i, arg := range args {
		boxed[i] = box(arg)
	}
	return boxed
}

// Pusher returns a function that pushes the values of args and returns where they start.
func Pusher(e *Env, args []Code) func() (base int) {
	boxed := boxAll(args)
	switch len(boxed) {
	case 1:
		first := boxed[0]
		return func() int {
			a := first.Get()
			e.stack = append(e.stack, a)
			return len(e.stack) - 1
		}
	case 2:
		first, second := boxed[0], boxed[1]
		return func() int {
			a, b := first.Get(), second.Get()
			e.stack = append(e.stack, a, b)
			return len(e.stack) - 2
		}
	}
	return func() int {
		base := len(e.stack)
		for _, arg := range boxed {
			v := arg.Get()
			e.stack = append(e.stack, v)
		}
		return base
	}
}

// Fn0 declares a function of no parameters.
func Fn0[R any](f func(*Env) R) *Impl {
	r := codecOf[R]()
	m := &Impl{Result: r.typ()}
	m.Call = func(e *Env, _ []value.Value) value.Value { return r.box(f(e), m.Result.Kind()) }
	return m
}

// Fn1 declares a function of one parameter.
func Fn1[A, R any](f func(*Env, A) R) *Impl {
	a, r := codecOf[A](), codecOf[R]()
	m := &Impl{Params: []Type{a.typ()}, Result: r.typ()}
	m.Call = func(e *Env, v []value.Value) value.Value { return r.box(f(e, a.unbox(v[0])), m.Result.Kind()) }
	m.bind = func(e *Env, site int32, args []Code) Code {
		first := As[A](args[0])
		return Computed(m.Result, func() R {
			x := first.Get()
			e.Site = site
			return f(e, x)
		})
	}
	return m
}

// Fn2 declares a function of two parameters.
func Fn2[A, B, R any](f func(*Env, A, B) R) *Impl {
	a, b, r := codecOf[A](), codecOf[B](), codecOf[R]()
	m := &Impl{Params: []Type{a.typ(), b.typ()}, Result: r.typ()}
	m.Call = func(e *Env, v []value.Value) value.Value {
		return r.box(f(e, a.unbox(v[0]), b.unbox(v[1])), m.Result.Kind())
	}
	m.bind = func(e *Env, site int32, args []Code) Code {
		first, second := As[A](args[0]), As[B](args[1])
		return Computed(m.Result, func() R {
			x, y := first.Get(), second.Get()
			e.Site = site
			return f(e, x, y)
		})
	}
	return m
}

// Fn3 declares a function of three parameters.
func Fn3[A, B, C, R any](f func(*Env, A, B, C) R) *Impl {
	a, b, c, r := codecOf[A](), codecOf[B](), codecOf[C](), codecOf[R]()
	m := &Impl{Params: []Type{a.typ(), b.typ(), c.typ()}, Result: r.typ()}
	m.Call = func(e *Env, v []value.Value) value.Value {
		return r.box(f(e, a.unbox(v[0]), b.unbox(v[1]), c.unbox(v[2])), m.Result.Kind())
	}
	m.bind = func(e *Env, site int32, args []Code) Code {
		first, second, third := As[A](args[0]), As[B](args[1]), As[C](args[2])
		return Computed(m.Result, func() R {
			x, y, z := first.Get(), second.Get(), third.Get()
			e.Site = site
			return f(e, x, y, z)
		})
	}
	return m
}

// Fn4 declares a function of four parameters.
func Fn4[A, B, C, D, R any](f func(*Env, A, B, C, D) R) *Impl {
	a, b, c, d := codecOf[A](), codecOf[B](), codecOf[C](), codecOf[D]()
	return FnN(func(e *Env, v []value.Value) R {
		return f(e, a.unbox(v[0]), b.unbox(v[1]), c.unbox(v[2]), d.unbox(v[3]))
	}, a.typ(), b.typ(), c.typ(), d.typ())
}

// FnN declares a function that gets its converted arguments as a slice, which it must not keep.
func FnN[R any](f func(*Env, []value.Value) R, params ...Type) *Impl {
	r := codecOf[R]()
	m := &Impl{Params: append([]Type(nil), params...), Result: r.typ()}
	m.Call = func(e *Env, v []value.Value) value.Value { return r.box(f(e, v), m.Result.Kind()) }
	return m
}

// Variadic is FnN for a function whose last parameter stands for any number of arguments, or for one array.
func Variadic[R any](f func(*Env, []value.Value) R, params ...Type) *Impl {
	m := FnN(f, params...)
	m.Variadic = true
	return m
}

// Pure1 is Fn1 for a function that needs no Env.
func Pure1[A, R any](f func(A) R) *Impl { return Fn1(func(_ *Env, a A) R { return f(a) }) }

// Pure2 is Fn2 for a function that needs no Env.
func Pure2[A, B, R any](f func(A, B) R) *Impl {
	return Fn2(func(_ *Env, a A, b B) R { return f(a, b) })
}

// Proc1 is Fn1 for a void function, which gives null.
func Proc1[A any](f func(*Env, A)) *Impl {
	return Fn1(func(e *Env, a A) value.Value { f(e, a); return value.Nil }).Returns(Null.Type())
}

// Proc2 is Fn2 for a void function.
func Proc2[A, B any](f func(*Env, A, B)) *Impl {
	return Fn2(func(e *Env, a A, b B) value.Value { f(e, a, b); return value.Nil }).Returns(Null.Type())
}

// Proc3 is Fn3 for a void function.
func Proc3[A, B, C any](f func(*Env, A, B, C)) *Impl {
	return Fn3(func(e *Env, a A, b B, c C) value.Value { f(e, a, b, c); return value.Nil }).Returns(Null.Type())
}
