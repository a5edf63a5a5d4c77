package jtime

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Family declares one function on the classes of several kinds.
type Family struct {
	lib   *rt.Library
	kinds []temporal.Kind
}

// On returns the family of some kinds.
func On(lib *rt.Library, kinds ...temporal.Kind) Family { return Family{lib, kinds} }

// Dated returns the family of all dates and times but the enums and ZoneOffset.
func Dated(lib *rt.Library) Family {
	return On(lib, temporal.LocalDate, temporal.LocalTime, temporal.LocalDateTime, temporal.OffsetDateTime, temporal.ZonedDateTime,
		temporal.Instant, temporal.OffsetTime, temporal.YearMonth, temporal.MonthDay, temporal.YearOnly)
}

// Accessors returns the family of every kind.
func Accessors(lib *rt.Library) Family {
	return On(lib, append(Dated(lib).kinds, temporal.MonthOnly, temporal.WeekdayOnly, temporal.OffsetOnly)...)
}

func (f Family) where(keep func(temporal.Kind) bool) Family {
	return Family{f.lib, slices.DeleteFunc(slices.Clone(f.kinds), func(k temporal.Kind) bool { return !keep(k) })}
}

// Having keeps the kinds that have a field.
func (f Family) Having(field temporal.Field) Family {
	return f.where(func(k temporal.Kind) bool { return k.Has(field) })
}

// But leaves out some kinds.
func (f Family) But(kinds ...temporal.Kind) Family {
	return f.where(func(k temporal.Kind) bool { return !slices.Contains(kinds, k) })
}

// Overload makes an overload for the class of a kind.
type Overload func(temporal.Kind) *rt.Impl

// Method declares a method. It returns the first kind's function, to take an example.
func (f Family) Method(name, doc string, overloads ...Overload) *rt.Func {
	return f.declare(rt.Decl.Method, name, doc, overloads)[0]
}

// Static is Method for a static method.
func (f Family) Static(name, doc string, overloads ...Overload) *rt.Func {
	return f.declare(rt.Decl.Static, name, doc, overloads)[0]
}

func (f Family) declare(as func(rt.Decl, string, string, ...*rt.Impl) *rt.Func, name, doc string, overloads []Overload) (funcs []*rt.Func) {
	for _, kind := range f.kinds {
		impls := make([]*rt.Impl, len(overloads))
		for i, overload := range overloads {
			impls[i] = overload(kind)
		}
		funcs = append(funcs, as(f.lib.Class(Classes[kind]), name, doc, impls...))
	}
	return funcs
}

// Takes narrows the last value.Value parameters of m to classes, and returns m.
func Takes(m *rt.Impl, classes ...*rt.Class) *rt.Impl {
	for i := len(m.Params) - 1; len(classes) > 0; i-- {
		if last := len(classes) - 1; m.Params[i] == rt.Any {
			m.Params[i], classes = classes[last].Type(), classes[:last]
		}
	}
	return m
}

// Gives is Takes that also narrows the result to the class of a kind.
func Gives(kind temporal.Kind, m *rt.Impl, classes ...*rt.Class) *rt.Impl {
	return Takes(m, classes...).Returns(Classes[kind].Type())
}

// Reads is the overload that takes nothing but the receiver.
func Reads[R any](f func(t temporal.Value) R) Overload {
	return func(temporal.Kind) *rt.Impl {
		return rt.Fn1(func(_ *rt.Env, v value.Value) R { return f(Read(v)) })
	}
}

// Becomes is Reads for a result of some kind.
func Becomes(result temporal.Kind, f func(t temporal.Value) temporal.Value) Overload {
	return func(temporal.Kind) *rt.Impl {
		return Gives(result, rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return BoxIn(e, f(Read(v))) }))
	}
}

// Changes is the overload that takes one argument, of a class if it is a value.Value, and gives the
// receiver's own kind.
func Changes[A any](f func(t temporal.Value, a A) (temporal.Value, error), class ...*rt.Class) Overload {
	return func(kind temporal.Kind) *rt.Impl {
		return Gives(kind, rt.Fn2(func(e *rt.Env, v value.Value, a A) value.Value { return BoxIn(e, Must(f(Read(v), a))) }), class...)
	}
}

// Joins is Changes for a result of another kind.
func Joins[A any](result temporal.Kind, f func(t temporal.Value, a A) (temporal.Value, error), class ...*rt.Class) Overload {
	return func(temporal.Kind) *rt.Impl { return Changes(f, class...)(result) }
}

// Ints returns the parameters of n ints.
func Ints(n int) []rt.Type { return slices.Repeat([]rt.Type{rt.Integer.Type()}, n) }

func declareClasses(lib *rt.Library) {
	declareExceptions(lib)
	for _, class := range append([]*rt.Class{rt.Temporal, AccessorClass, adjusterClass, AmountClass}, Classes[:]...) {
		lib.Class(class)
	}
}
