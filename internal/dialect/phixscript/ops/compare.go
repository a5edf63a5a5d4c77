package ops

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Truth reports whether a value is neither null nor 0. An undeclared cell may also spell false.
func Truth(v value.Value) bool {
	switch v = One(v); {
	case v.Kind().IsNumber():
		return !isZero(v)
	case v.Kind() == value.Cell:
		if n, ok := value.ParseNumber(v.Str()); ok {
			return !n.IsZero()
		}
		if s := value.Trim(v.Str()); spelling.MarksOf(s) == spelling.Comma {
			return strings.Trim(s, "+-0,") != ""
		}
		truth, ok := spelledTruth(v)
		return !ok || truth.Long() != 0
	}
	return !v.IsNull()
}

// spelledTruth returns 1 for text that spells true, and 0 for text that spells false.
func spelledTruth(v value.Value) (_ value.Value, ok bool) {
	if !v.Kind().IsText() {
		return v, false
	}
	if s := value.Trim(v.Str()); len(s) < len("true") || len(s) > len("false") || s[len(s)-1]|0x20 != 'e' {
		return v, false
	}
	truth, ok := record.Boolean.Parse(v.Str())
	return value.OfLong(truth.Long()), ok
}

// Equal is ==. Null equals only null, and text never equals a number. An undeclared cell equals the number or the truth
// that it spells.
func Equal(e *rt.Env, a, b value.Value) bool {
	if a.Kind() == value.String && b.Kind().IsText() || a.Kind().IsText() && b.Kind() == value.String {
		return a.Str() == b.Str()
	}
	a, b = One(a), One(b)
	if isDate(b.Kind()) || b.Kind() == value.Cell && a.Kind().IsNumber() {
		a, b = b, a
	}
	switch ka, kb := a.Kind(), b.Kind(); {
	case ka == value.Null || kb == value.Null:
		return ka == kb
	case ka.IsText() && kb.IsText():
		return a.Str() == b.Str() || ka == value.Cell && kb == value.Cell && e.EqualCell(a, b)
	case ka.IsNumber() && kb.IsNumber():
		return compareNumbers(a, b) == 0
	case ka == value.Cell && kb.IsNumber():
		if n, ok := Settled(e, a); ok {
			return compareNumbers(n, b) == 0
		}
		if truth, ok := spelledTruth(a); ok {
			return compareNumbers(truth, b) == 0
		}
	case isDate(ka):
		if kb.IsText() {
			b, _ = readDate(e, b, b.Str())
		}
		return isDate(b.Kind()) && Local(e, a) == Local(e, b)
	case ka == value.Object && kb == value.Object:
		return equalObjects(e, a, b)
	case ka == value.Bytes && kb == value.Bytes:
		return a.Str() == b.Str()
	}
	return rt.Equal(e, a, b)
}

func equalObjects(e *rt.Env, a, b value.Value) bool {
	e.Enter()
	defer e.Leave()
	same := func(x, y value.Value) bool { e.Work(1); return Equal(e, x, y) }
	if x, y := List(a), List(b); x != nil && y != nil {
		return slices.EqualFunc(x.Items, y.Items, same)
	}
	x, y := AsObject(e, a), AsObject(e, b)
	if x == nil || y == nil || len(x.keys) != len(y.keys) {
		return false
	}
	for i, key := range x.keys {
		if at := y.place(key); at < 0 || !same(x.values[i], y.values[at]) {
			return false
		}
	}
	return true
}

// Compare orders two numbers, texts, dates or times. It reports false if either is null.
func Compare(e *rt.Env, a, b value.Value) (order int, ok bool) {
	if isExact(a) && isExact(b) {
		return a.Decimal().Cmp(b.Decimal()), true
	}
	a, b = One(a), One(b)
	if a.Kind() == value.String && b.Kind() == value.String {
		return text.Compare(a.Str(), b.Str()), true
	}
	switch x, y, areNumbers := settledPair(e, a, b); {
	case areNumbers:
		return compareNumbers(x, y), true
	case a.IsNull() || b.IsNull():
		return 0, false
	case isDate(a.Kind()) || isDate(b.Kind()):
		return Local(e, Date(e, a)).Compare(Local(e, Date(e, b))), true
	case a.Kind() == value.Cell || b.Kind() == value.Cell:
		a, b = e.PairToOrder(a, b)
		return Compare(e, a, b)
	case a.Kind() == value.Time && b.Kind() == value.Time:
		return a.Time().Compare(b.Time()), true
	}
	panic(Failf("%s can't be compared with %s", Describe(e, a), Describe(e, b)))
}

func compareNumbers(a, b value.Value) int {
	switch {
	case a.Kind() == value.Long && b.Kind() == value.Long:
		return cmp.Compare(a.Long(), b.Long())
	case a.Kind() == value.Double || b.Kind() == value.Double:
		return cmp.Compare(a.AsDouble(), b.AsDouble())
	}
	return a.Decimal().Cmp(b.Decimal())
}
