package js

import (
	"math"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Hint says which primitive a conversion prefers.
type Hint uint8

// The hints. + and == have none.
const (
	NoHint Hint = iota
	NumberHint
	StringHint
)

// ToPrimitive returns v if it is no object, and otherwise what its valueOf or toString gives.
func ToPrimitive(e *rt.Env, v value.Value, hint Hint) value.Value {
	if !IsObject(v) {
		return v
	}
	switch o := v.Object().(type) {
	case *Date:
		if hint == NumberHint {
			return value.OfDouble(o.Millis)
		}
	case *Object:
		return o.primitive(e, hint)
	case *rt.Closure:
		if hint == NumberHint {
			return value.OfDouble(math.NaN())
		}
	case *Wrapper:
		return o.held
	case Host:
		return o.Primitive(e, hint)
	}
	return value.OfString(rt.Text(e, v))
}

// ToBoolean is the truth of v.
func ToBoolean(v value.Value) bool {
	switch k := v.Kind(); {
	case k == value.Bool:
		return v.Bool()
	case k.IsText():
		return v.Str() != ""
	case k.IsNumber():
		return Truth(v.AsDouble())
	}
	return !IsNullish(v)
}

// Truth is the truth of a number.
func Truth(f float64) bool { return f < 0 || f > 0 }

// ToNumber is Number(v).
func ToNumber(e *rt.Env, v value.Value) float64 {
	if v.Kind() == value.Double {
		return v.Double()
	}
	return otherNumber(e, v)
}

func otherNumber(e *rt.Env, v value.Value) float64 {
	switch k := v.Kind(); {
	case k == value.Null:
		return 0
	case k.IsText():
		return ParseNumber(v.Str())
	case k == value.Bool || k == value.Char || k.IsNumber():
		return v.AsDouble()
	case !IsObject(v):
		return math.NaN()
	}
	return ToNumber(e, ToPrimitive(e, v, NumberHint))
}

// ToInteger drops the fraction of f, and makes NaN 0.
func ToInteger(f float64) float64 {
	if !Truth(f) {
		return 0
	}
	return math.Trunc(f) + 0
}

// ToInt32 is f | 0.
func ToInt32(f float64) int32 {
	if f > -1<<62 && f < 1<<62 {
		return int32(int64(f))
	}
	return hugeToInt32(f)
}

func hugeToInt32(f float64) int32 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return int32(int64(math.Mod(f, 1<<32)))
}

// ToString is String(v).
func ToString(e *rt.Env, v value.Value) string {
	if v = ToPrimitive(e, v, StringHint); v.Kind().IsText() {
		return v.Str()
	}
	return e.String(AppendString(e, e.Buffer(), v))
}

// AppendString appends String(v).
func AppendString(e *rt.Env, dst []byte, v value.Value) []byte {
	switch k := v.Kind(); {
	case k.IsText():
		return text.Append(dst, v.Str())
	case k.IsNumber():
		return AppendNumber(dst, v.AsDouble())
	case k == value.Bool:
		return strconv.AppendBool(dst, v.Bool())
	case v == Undefined:
		return append(dst, "undefined"...)
	}
	return rt.AppendText(e, dst, v)
}

// Add is a + b.
func Add(e *rt.Env, a, b value.Value) value.Value {
	if a.Kind() == value.Double && b.Kind() == value.Double {
		return value.OfDouble(a.Double() + b.Double())
	}
	a, b = ToPrimitive(e, a, NoHint), ToPrimitive(e, b, NoHint)
	if a.Kind().IsText() || b.Kind().IsText() {
		return value.OfString(e.Concat(ToString(e, a), ToString(e, b)))
	}
	return value.OfDouble(ToNumber(e, a) + ToNumber(e, b))
}
