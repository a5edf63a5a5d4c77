package rt

import (
	"fmt"
	"reflect"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Code is a compiled expression: an Arg of bool, int32, int64, uint16, float64, decimal.Decimal, string or
// value.Value. Any of these may carry a type, and As moves between them.
type Code struct {
	Type Type
	Arg  any
	// Boxed, if not nil, is the same constant as a Value.
	Boxed *value.Value
}

// Arg gives the value of an expression: a variable or constant is read through Ptr, which saves a call,
// and anything else by calling Eval.
type Arg[T any] struct {
	Ptr  *T
	Eval func() T
}

// Get returns the value.
func (a Arg[T]) Get() T {
	if a.Eval == nil {
		return *a.Ptr
	}
	return a.Eval()
}

// Func returns a function that gives the value.
func (a Arg[T]) Func() func() T {
	if p := a.Ptr; a.Eval == nil {
		return func() T { return *p }
	}
	return a.Eval
}

// Computed returns the code that calls eval.
func Computed[T any](t Type, eval func() T) Code {
	if c := codecOf[T](); c.object {
		return Computed(t, func() value.Value { return value.OfObject(eval()) })
	} else if !c.native {
		kind := t.Kind()
		return Computed(t, func() value.Value { return c.box(eval(), kind) })
	}
	return Code{Type: t, Arg: Arg[T]{Eval: eval}}
}

// As returns code as the Go type T, which must be able to hold values of the code's type.
func As[T any](c Code) Arg[T] {
	if arg, ok := c.Arg.(Arg[T]); ok {
		return arg
	}
	boxed := box(c)
	if arg, ok := unboxNative(boxed, (*T)(nil)).(Arg[T]); ok {
		return arg
	}
	if codecOf[T]().object {
		if c.Boxed != nil {
			if constant, ok := c.Boxed.Object().(T); ok {
				return Arg[T]{Ptr: &constant}
			}
		}
		return Arg[T]{Eval: func() T { return boxed.Get().Object().(T) }}
	}
	unbox := codecOf[T]().unbox
	return Arg[T]{Eval: func() T { return unbox(boxed.Get()) }}
}

func box(c Code) Arg[value.Value] {
	if c.Boxed != nil {
		return Arg[value.Value]{Ptr: c.Boxed}
	}
	var eval func() value.Value
	kind := c.Type.Kind()
	switch a := c.Arg.(type) {
	case Arg[value.Value]:
		return a
	case Arg[bool]:
		eval = func() value.Value { return value.OfBool(a.Get()) }
	case Arg[int32]:
		eval = func() value.Value { return value.OfInt(a.Get()) }
	case Arg[int64]:
		eval = func() value.Value { return value.OfLong(a.Get()) }
	case Arg[uint16]:
		eval = func() value.Value { return value.OfChar(a.Get()) }
	case Arg[float64]:
		eval = func() value.Value { return value.OfDouble(a.Get()) }
	case Arg[decimal.Decimal]:
		eval = func() value.Value { return boxDecimal(a.Get(), kind) }
	case Arg[string]:
		eval = func() value.Value { return boxString(a.Get(), kind) }
	}
	return Arg[value.Value]{Eval: eval}
}

// unboxNative spares the commonest types a call through a codec.
func unboxNative(a Arg[value.Value], want any) any {
	switch want.(type) {
	case *value.Value:
		return a
	case *bool:
		return Arg[bool]{Eval: func() bool { return a.Get().Bool() }}
	case *int32:
		return Arg[int32]{Eval: func() int32 { return a.Get().Int() }}
	case *int64:
		return Arg[int64]{Eval: func() int64 { return a.Get().Long() }}
	case *uint16:
		return Arg[uint16]{Eval: func() uint16 { return a.Get().Char() }}
	case *float64:
		return Arg[float64]{Eval: func() float64 { return a.Get().Double() }}
	case *decimal.Decimal:
		return Arg[decimal.Decimal]{Eval: func() decimal.Decimal { return a.Get().Decimal() }}
	case *string:
		if a.Eval == nil {
			return Arg[string]{Ptr: value.StrAt(a.Ptr)}
		}
		return Arg[string]{Eval: func() string { return a.Eval().Str() }}
	}
	return nil
}

// codec moves a Go type in and out of a Value. box is told the kind, since several share one Go type.
type codec[T any] struct {
	class *Class
	box   func(T, value.Kind) value.Value
	unbox func(value.Value) T
	// native says that Code can hold the type, and object that it was given to ClassFor.
	native, object bool
}

func boxDecimal(d decimal.Decimal, kind value.Kind) value.Value {
	if !kind.IsDecimal() {
		kind = value.Decimal
	}
	return value.OfDecimalKind(kind, d)
}

func boxString(s string, kind value.Kind) value.Value {
	if kind == value.GString {
		return value.OfGString(s)
	}
	return value.OfString(s)
}

func plain[T any](class *Class, box func(T) value.Value, unbox func(value.Value) T, native bool) *codec[T] {
	return &codec[T]{class, func(x T, _ value.Kind) value.Value { return box(x) }, unbox, native, false}
}

var codecs = map[reflect.Type]any{
	reflect.TypeFor[value.Value]():     &codec[value.Value]{Object, func(v value.Value, _ value.Kind) value.Value { return v }, func(v value.Value) value.Value { return v }, true, false},
	reflect.TypeFor[string]():          &codec[string]{String, boxString, value.Value.Str, true, false},
	reflect.TypeFor[decimal.Decimal](): &codec[decimal.Decimal]{BigDecimal, boxDecimal, value.Value.Decimal, true, false},
	reflect.TypeFor[bool]():            plain(Boolean, value.OfBool, value.Value.Bool, true),
	reflect.TypeFor[int32]():           plain(Integer, value.OfInt, value.Value.Int, true),
	reflect.TypeFor[int64]():           plain(Long, value.OfLong, value.Value.Long, true),
	reflect.TypeFor[uint16]():          plain(Character, value.OfChar, value.Value.Char, true),
	reflect.TypeFor[float64]():         plain(Double, value.OfDouble, value.Value.Double, true),
	reflect.TypeFor[int8]():            plain(Byte, value.OfByte, func(v value.Value) int8 { return int8(v.Long()) }, false),
	reflect.TypeFor[int16]():           plain(Short, value.OfShort, func(v value.Value) int16 { return int16(v.Long()) }, false),
	reflect.TypeFor[float32]():         plain(Float, value.OfFloat, func(v value.Value) float32 { return float32(v.Double()) }, false),
	reflect.TypeFor[date.Date]():       plain(LocalDate, value.OfDate, value.Value.Date, false),
	reflect.TypeFor[date.Time]():       plain(LocalTime, value.OfTime, value.Value.Time, false),
	reflect.TypeFor[date.DateTime]():   plain(LocalDateTime, value.OfDateTime, value.Value.DateTime, false),
	reflect.TypeFor[date.Moment]():     plain(OffsetDateTime, value.OfMoment, value.Value.Moment, false),
}

func codecOf[T any]() *codec[T] {
	if c, ok := codecs[reflect.TypeFor[T]()]; ok {
		return c.(*codec[T])
	}
	class, ok := goClasses[reflect.TypeFor[T]()]
	if !ok {
		panic(fmt.Sprintf("rt: the Go type %v stands for no class", reflect.TypeFor[T]()))
	}
	return &codec[T]{
		class: class, object: true,
		box:   func(x T, _ value.Kind) value.Value { return value.OfObject(x) },
		unbox: func(v value.Value) T { return v.Object().(T) },
	}
}

func (c *codec[T]) typ() Type { return Type{Class: c.class, Nullable: c.class == Object} }

// Unboxer returns the function that takes a T out of a value that holds one.
func Unboxer[T any]() func(value.Value) T { return codecOf[T]().unbox }
