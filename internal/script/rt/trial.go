package rt

import "github.com/rowsmith/rowsmith/internal/value"

// Trial is a form of a function for callers that would catch its usual exception, and not look at it.
type Trial struct {
	Throws *Class
	// Call does what the function's does, but may give false where that would throw exactly Throws.
	Call func(e *Env, args []value.Value) (result value.Value, ok bool)
}

// Tried1 gives a function of one parameter its Trial, and returns it.
func Tried1[A, R any](m *Impl, throws *Class, try func(*Env, A) (R, bool)) *Impl {
	a := codecOf[A]()
	return TriedN(m, throws, func(e *Env, v []value.Value) (R, bool) { return try(e, a.unbox(v[0])) })
}

// Tried2 is Tried1 for two parameters.
func Tried2[A, B, R any](m *Impl, throws *Class, try func(*Env, A, B) (R, bool)) *Impl {
	a, b := codecOf[A](), codecOf[B]()
	return TriedN(m, throws, func(e *Env, v []value.Value) (R, bool) { return try(e, a.unbox(v[0]), b.unbox(v[1])) })
}

// TriedN is Tried1 for any parameters.
func TriedN[R any](m *Impl, throws *Class, try func(*Env, []value.Value) (R, bool)) *Impl {
	r := codecOf[R]()
	m.Trial = &Trial{throws, func(e *Env, v []value.Value) (value.Value, bool) {
		if result, ok := try(e, v); ok {
			return r.box(result, m.Result.Kind()), true
		}
		return value.Nil, false
	}}
	return m
}
