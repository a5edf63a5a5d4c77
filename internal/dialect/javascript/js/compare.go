package js

import (
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// StrictEqual is a === b.
func StrictEqual(a, b value.Value) bool {
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka.IsText() && kb.IsText():
		return a.Str() == b.Str()
	case ka.IsNumber() && kb.IsNumber():
		return a.AsDouble() == b.AsDouble()
	case ka == value.Object && kb == value.Object && a != b:
		host, ok := a.Object().(Host)
		return ok && host.Same(b.Object())
	}
	return a == b
}

// Equal is a == b.
func Equal(e *rt.Env, a, b value.Value) bool {
	switch {
	case a.Kind().IsText() && b.Kind().IsText():
		return a.Str() == b.Str()
	case IsNullish(a) || IsNullish(b):
		return IsNullish(a) && IsNullish(b)
	case IsObject(a) && IsObject(b):
		return StrictEqual(a, b)
	case IsObject(a) || IsObject(b):
		return Equal(e, ToPrimitive(e, a, NoHint), ToPrimitive(e, b, NoHint))
	}
	return ToNumber(e, a) == ToNumber(e, b)
}

// Compare orders a and b as < and its kin do. They are all false if ordered is, as it is for NaN.
func Compare(e *rt.Env, a, b value.Value) (sign int, ordered bool) {
	a, b = ToPrimitive(e, a, NumberHint), ToPrimitive(e, b, NumberHint)
	if a.Kind().IsText() && b.Kind().IsText() {
		return text.Compare(a.Str(), b.Str()), true
	}
	x, y := ToNumber(e, a), ToNumber(e, b)
	switch {
	case x < y:
		return -1, true
	case x > y:
		return 1, true
	}
	return 0, x == y
}
