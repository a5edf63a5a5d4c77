package ops

import (
	"cmp"
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Compare is a <=> b: -1, 0 or 1. Null is less than everything.
func Compare(e *rt.Env, a, b value.Value) int {
	if a.Kind() == value.Cell || b.Kind() == value.Cell {
		a, b = e.PairToOrder(a, b)
	}
	if order, ok := compareScalars(a, b); ok {
		return order
	}
	a, b = asDateBeside(e, a, b), asDateBeside(e, b, a)
	if related(a, b) || comparesWith(e, a, b) {
		return cmp.Compare(rt.Compare(e, a, b), 0)
	}
	panic(rt.Errorf(rt.IllegalArgument, "Cannot compare %s with value '%s' and %s with value '%s'",
		rt.ClassOf(a).Name, shown(e, a), rt.ClassOf(b).Name, shown(e, b)))
}

// comparesWith reports whether a is Comparable by a method of the script's that takes b.
func comparesWith(e *rt.Env, a, b value.Value) bool {
	class := rt.ClassOf(a)
	m := rt.Pick(e.Methods(class, "compareTo"), []*rt.Class{class, rt.ClassOf(b)})
	return class.Is(rt.Comparable) && m != nil && m.Source != nil
}

// asDateBeside converts a field's date or timestamp to the class of other, if that takes one, as java.util.Date does.
func asDateBeside(e *rt.Env, v, other value.Value) value.Value {
	if v.Kind().IsTemporal() && other.Kind() == value.Object {
		for _, class := range rt.ClassOf(other).Ancestors() {
			if from := rt.ClassOf(v); !from.Is(class) && rt.Cost(from, class.Type()) != rt.Impossible {
				return rt.Convert(e, v, class.Type())
			}
		}
	}
	return v
}

// compareScalars orders nulls, numbers, characters and text. Beside a number, text of one character is its code.
func compareScalars(a, b value.Value) (order int, ok bool) {
	ka, kb := a.Kind(), b.Kind()
	switch {
	case ka.IsInteger() && kb.IsInteger():
		return cmp.Compare(a.Long(), b.Long()), true
	case ka.IsDecimal() && (kb.IsDecimal() || kb.IsInteger()):
		return a.Decimal().Cmp(b.Decimal()), true
	case ka.IsText() && kb.IsText():
		return cmp.Compare(text.Compare(a.Str(), b.Str()), 0), true
	case ka == value.Null || kb == value.Null:
		return cmp.Compare(min(ka, 1), min(kb, 1)), true
	case ka == value.Char && kb.IsText():
		return compareScalars(value.OfString(text.Char(a.Char())), b)
	case kb == value.Char && ka.IsText():
		return compareScalars(a, value.OfString(text.Char(b.Char())))
	}
	x, xOK := asNumeric(a)
	y, yOK := asNumeric(b)
	switch {
	case !xOK || !yOK:
		return 0, false
	case arith.Promote(x.Kind(), y.Kind()) == value.Double:
		return rt.CompareDoubles(x.AsDouble(), y.AsDouble()), true
	}
	return x.Decimal().Cmp(y.Decimal()), true
}

// asNumeric returns a number or a character as it is, and text of one character as that character.
func asNumeric(v value.Value) (value.Value, bool) {
	if k := v.Kind(); !k.IsText() {
		return v, k.IsNumber() || k == value.Char
	}
	if s := v.Str(); len(s) <= 3 && text.Len(s) == 1 {
		c, _ := text.Decode(s)
		return value.OfChar(uint16(c)), true
	}
	return v, false
}

// related reports whether a is Comparable and b is of its family.
func related(a, b value.Value) bool {
	ca, cb := rt.ClassOf(a), rt.ClassOf(b)
	if !ca.Is(rt.Comparable) {
		return false
	}
	return ca == cb || slices.ContainsFunc(ca.Ancestors(), func(c *rt.Class) bool {
		return c != rt.Comparable && c != rt.EnumClass && c.Is(rt.Comparable) && cb.Is(c)
	})
}

// Equal is a == b as collections apply it: an undeclared cell that isn't of the other's type is just unequal.
func Equal(e *rt.Env, a, b value.Value) bool {
	ka, kb := a.Kind(), b.Kind()
	switch {
	case ka == value.Cell || kb == value.Cell:
		if ka == value.Char || kb == value.Char {
			break
		}
		return e.EqualCell(a, b)
	case ka.IsText() && kb.IsText():
		return a.Str() == b.Str()
	case a == b:
		return true
	}
	if order, ok := compareScalars(a, b); ok {
		return order == 0
	}
	if related(a, b) {
		return rt.Compare(e, a, b) == 0
	}
	e.Enter()
	equal := equalObjects(e, a, b)
	e.Leave()
	return equal
}

// EqualOperands is the operator ==, for which an undeclared cell must be of the other's type.
func EqualOperands(e *rt.Env, a, b value.Value) bool {
	if a.Kind().IsText() && b.Kind() == value.String {
		return a.Str() == b.Str()
	}
	if (a.Kind() == value.Cell) != (b.Kind() == value.Cell) {
		a, b = e.Pair(a, b)
	}
	if a.Kind().IsTemporal() != b.Kind().IsTemporal() {
		a, b = asDateBeside(e, a, b), asDateBeside(e, b, a)
	}
	return Equal(e, a, b)
}

func equalObjects(e *rt.Env, a, b value.Value) bool {
	same := func(x, y value.Value) bool { e.Work(1); return Equal(e, x, y) }
	switch x := a.Object().(type) {
	case *jcollect.Set:
		y, ok := b.Object().(*jcollect.Set)
		return ok && x.Len() == y.Len() && !slices.ContainsFunc(x.Elements(e), func(v value.Value) bool {
			return !y.Has(e, v) && !slices.ContainsFunc(y.Elements(e), func(w value.Value) bool { return same(v, w) })
		})
	case jcollect.Sequence:
		y, ok := b.Object().(jcollect.Sequence)
		return ok && x.Len() == y.Len() && slices.EqualFunc(x.Elements(e), y.Elements(e), same)
	case *jcollect.Map:
		y, ok := b.Object().(*jcollect.Map)
		return ok && x.Len() == y.Len() && equalMaps(e, x, y)
	case *jcollect.Entry:
		y, ok := b.Object().(*jcollect.Entry)
		return ok && same(x.Key, y.Key) && same(x.Value, y.Value)
	}
	return rt.Equal(e, a, b)
}

func equalMaps(e *rt.Env, x, y *jcollect.Map) bool {
	for key, v := range x.All(e) {
		if e.Work(1); !y.Has(e, key) {
			return false
		}
		if w, _ := y.Get(e, key); !Equal(e, v, w) {
			return false
		}
	}
	return true
}

// Identical is a === b. Numbers, text and dates are values here, so equal ones are identical.
func Identical(e *rt.Env, a, b value.Value) bool {
	if a.Kind() == value.Object {
		return a == b
	}
	return rt.Equal(e, a, b)
}

// IsCase is `v in label`, and the test of a switch.
func IsCase(e *rt.Env, label, v value.Value) bool {
	switch k := label.Kind(); {
	case k == value.Cell || v.Kind() == value.Cell && k != value.Object:
		return Equal(e, label, v)
	case k == value.Null || v.IsNull() && k != value.Object:
		return k == v.Kind()
	case k.IsText():
		return label.Str() == Text(e, v)
	case k.IsNumber() && v.Kind().IsNumber():
		return Equal(e, label, v)
	case k != value.Object:
		return rt.Equal(e, label, v)
	}
	switch o := label.Object().(type) {
	case *rt.Class:
		if c, ok := v.Object().(*rt.Class); ok {
			return c.Is(o)
		}
		return InstanceOf(e, v, o)
	case *rt.Closure:
		return Truth(e, o.Call1(v))
	case *ranges.Range:
		return o.Contains(e, v)
	case *jcollect.List:
		return jcollect.Contains(e, o, v)
	case *jcollect.Set:
		return o.Has(e, v)
	}
	return Truth(e, e.Invoke(label, "isCase", v))
}

// InstanceOf is v instanceof class. An undeclared cell is what its column's opening rows are.
func InstanceOf(e *rt.Env, v value.Value, class *rt.Class) bool {
	if v.Kind() == value.Cell && (rt.String.Is(class) || class.Is(rt.Number)) && class != rt.Object {
		v = e.Settle(v)
	}
	switch own := rt.ClassOf(v); {
	case own == rt.Null, own == rt.GString && class == rt.String:
		return false
	case own == rt.Exact && class == rt.Long:
		return v.IsIntegral()
	default:
		return own.Is(class)
	}
}

// NewRange is from..to, with either end left out.
func NewRange(e *rt.Env, from, to value.Value, openLeft, openRight bool) *ranges.Range {
	from, to = e.Pair(from, to)
	from, to = smallInt(from), smallInt(to)
	if from.Kind() == value.Int && to.Kind() == value.Int {
		return ranges.Ints(e, from.Int(), to.Int(), openLeft, openRight)
	}
	return ranges.New(e, from, to, openLeft, openRight, ranges.Order{Compare: Compare, Next: Next, Previous: Previous})
}

// smallInt turns an undeclared whole number into an int, if one holds it.
func smallInt(v value.Value) value.Value {
	if v.Kind() == value.Exact && v.IsIntegral() {
		if n, ok := v.Decimal().Int64(); ok && n == int64(int32(n)) {
			return value.OfInt(int32(n))
		}
	}
	return v
}

// TryCompare is Compare, but reports whether the values can be compared instead of throwing.
func TryCompare(e *rt.Env, a, b value.Value) (order int, ok bool) {
	if a.Kind() == value.Cell || b.Kind() == value.Cell {
		a, b = e.PairToOrder(a, b)
	}
	if order, ok = compareScalars(a, b); !ok && related(a, b) {
		return rt.Compare(e, a, b), true
	}
	return order, ok
}
