// Package ops is PhixScript's values and its operators on them.
//
// A value is null, a number (Long, Exact, Decimal or Double), a String, an undeclared cell that isn't empty, a date
// or a time, or one of this package's objects. There are no booleans: true is 1 and false is 0.
package ops

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Array is a list that a script can change.
type Array struct{ Items []value.Value }

// Column is what an attribute of a record set gives: a value for each record. Where one value is needed, the
// column of one record stands for its value, and that of none for null.
type Column Array

// keyColumn is the Column of an attribute that the records are grouped by. It always stands for one value.
type keyColumn Array

// Records is a record set. It never changes.
type Records Array

// The classes of the objects.
var (
	ArrayClass   = rt.ClassFor[*Array]("Array")
	ColumnClass  = rt.NewClass("Column")
	RecordsClass = rt.NewClass("Records")
	RecordClass  = rt.ClassFor[*Record]("Record")
	ObjectClass  = rt.ClassFor[*Object]("JSON")
	CacheClass   = rt.ClassFor[*Cache]("Cache")
)

// Each of these implements rt.Instance.

func (*Array) Class() *rt.Class     { return ArrayClass }
func (*Column) Class() *rt.Class    { return ColumnClass }
func (*keyColumn) Class() *rt.Class { return ColumnClass }
func (*Records) Class() *rt.Class   { return RecordsClass }

// Failf returns the row's error, to panic with.
func Failf(format string, args ...any) *rt.Failure {
	return &rt.Failure{Err: fmt.Errorf(format, args...)}
}

var arrays = rt.NewPool[Array]()

// NewArray returns an empty array with room for n items. It is recycled with the row.
func NewArray(e *rt.Env, n int) *Array {
	a := arrays.New(e)
	a.Items = room(e, n)
	return a
}

func room(e *rt.Env, n int) []value.Value {
	rt.CheckItems(n)
	e.Grow(n * rt.ItemBytes)
	return e.Values(n)
}

// ArrayOf returns a new array of some items.
func ArrayOf(e *rt.Env, items []value.Value) *Array {
	e.Work(len(items))
	a := NewArray(e, len(items))
	a.Items = append(a.Items, items...)
	return a
}

// Add appends an item.
func (a *Array) Add(e *rt.Env, v value.Value) {
	if len(a.Items) == cap(a.Items) {
		a.enlarge(e)
	}
	a.Items = append(a.Items, v)
}

func (a *Array) enlarge(e *rt.Env) {
	n := len(a.Items)
	a.Items = append(room(e, max(min(2*n, limit.Items), n+1, 2)), a.Items...)
}

// Spread implements rt.Spreader.
func (a *Array) Spread() []value.Value { return a.Items }

// Value returns a as a value.
func (a *Array) Value() value.Value { return value.OfObject(a) }

// List returns the memory of an array, a column or a record set, or nil for any other value.
func List(v value.Value) *Array {
	switch o := v.Object().(type) {
	case *Array:
		return o
	case *Column:
		return (*Array)(o)
	case *keyColumn:
		return (*Array)(o)
	case *Records:
		return (*Array)(o)
	}
	return nil
}

// Elements returns any value as an array that is only to be read: null has no elements, and a single value has one.
func Elements(e *rt.Env, v value.Value) *Array {
	if list := List(v); list != nil {
		return list
	}
	a := NewArray(e, 0)
	if !v.IsNull() {
		a.Add(e, v)
	}
	return a
}

// Changeable returns v if it is an array, and otherwise a new array of its elements.
func Changeable(e *rt.Env, v value.Value) *Array {
	if a, ok := v.Object().(*Array); ok {
		return a
	}
	return ArrayOf(e, Elements(e, One(v)).Items)
}

// One returns v, or the single value that a column stands for.
func One(v value.Value) value.Value {
	if v.Kind() != value.Object {
		return v
	}
	return one(v)
}

func one(v value.Value) value.Value {
	var items []value.Value
	switch o := v.Object().(type) {
	case *keyColumn:
		items = o.Items
	case *Column:
		if items = o.Items; len(items) > 1 {
			return v
		}
	default:
		return v
	}
	if len(items) == 0 {
		return value.Nil
	}
	return items[0]
}

// At returns the element at a position, from 1, or null if there is none.
func At(v value.Value, position int64) value.Value {
	if list := List(v); list != nil {
		if i := uint64(position - 1); i < uint64(len(list.Items)) {
			return list.Items[i]
		}
	} else if position == 1 {
		return v
	}
	return value.Nil
}

// Element is v[position]. Text is the name of an attribute or a key, unless v is a list of other values.
func Element(e *rt.Env, v, position value.Value) value.Value {
	switch position = One(position); {
	case position.Kind() == value.Long:
		return At(v, position.Long())
	case position.IsNull():
		return value.Nil
	case position.Kind() == value.String, position.Kind() == value.Cell && hasNames(v):
		return Attribute(e, v, position.Str())
	}
	return At(v, Whole(e, position))
}

// RangeSize returns how many whole numbers there are from first to last.
func RangeSize(first, last int64) int {
	if last < first {
		return 0
	}
	n := int(min(uint64(last-first), 1<<30)) + 1
	rt.CheckItems(n)
	return n
}

// Range returns the array of the whole numbers from first to last.
func Range(e *rt.Env, first, last int64) *Array {
	a := NewArray(e, RangeSize(first, last))
	e.Work(cap(a.Items))
	for i := range int64(RangeSize(first, last)) {
		a.Items = append(a.Items, value.OfLong(first+i))
	}
	return a
}

// Spread returns the values by which an element of a multiplier fills n fields.
func Spread(e *rt.Env, v value.Value, n int) *Array {
	var a *Array
	switch o := v.Object().(type) {
	case *Array:
		a = o
	case *Record:
		a = ArrayOf(e, o.Object(e).values)
	case *Object:
		a = ArrayOf(e, o.values)
	default:
		a = Elements(e, One(v))
	}
	if len(a.Items) > n {
		panic(Failf("the element %s has %d values, which is more than the fields that are named (%d)", Describe(e, v), len(a.Items), n))
	}
	return a
}
