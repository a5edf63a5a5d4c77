package value

// This file is the only one in the project that uses unsafe. It packs a string, a wide decimal or an
// interface into a Value's pointer and bits, and views bytes as a string without copying.

import (
	"math/big"
	"unsafe"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
)

// Value is any value. The zero Value is null. Its three words travel in registers.
//
// An accessor is only for the kinds that it names; check Kind first. == on Values is identity.
type Value struct {
	ptr  unsafe.Pointer
	bits uint64
	meta uint64 // the kind in the low byte; above it a scale, a column, or nanoseconds and an offset
}

// Absent is the null in a column whose key the row lacked. It occurs only in a batch's Values, where a format that
// has keys can tell it from Nil.
var Absent = Value{ptr: unsafe.Pointer(new(byte))}

func ofText(s string, meta uint64) Value {
	return Value{unsafe.Pointer(unsafe.StringData(s)), uint64(len(s)), meta}
}

// Str returns the text of a String, GString or Cell, the content of Bytes, or "" for null.
func (v Value) Str() string { return *(*string)(unsafe.Pointer(&v)) }

// StrAt returns a view of *v that reads as v.Str() does, whatever text is stored there later.
func StrAt(v *Value) *string { return (*string)(unsafe.Pointer(v)) }

// OfDecimalKind returns d as a Decimal, an Exact or a BigInt.
func OfDecimalKind(kind Kind, d decimal.Decimal) Value {
	wide, coef, scale := d.Parts()
	return Value{unsafe.Pointer(wide), uint64(coef), uint64(kind) | uint64(uint32(scale))<<32}
}

// Decimal returns a Decimal, an Exact, a BigInt or any integer.
func (v Value) Decimal() decimal.Decimal {
	return decimal.FromParts((*big.Int)(v.ptr), int64(v.bits), int32(v.meta>>32))
}

// words is the layout of an empty interface. Type descriptors are never collected or moved, so a Value
// can keep one as plain bits.
type words struct {
	typ  uintptr
	data unsafe.Pointer
}

// OfObject returns an Object. o is normally a pointer, so that nothing is allocated.
func OfObject(o any) Value { return ofInterface(Object, o) }

func ofInterface(kind Kind, o any) Value {
	w := (*words)(unsafe.Pointer(&o))
	return Value{w.data, uint64(w.typ), uint64(kind)}
}

// Object returns what OfObject was given, or nil if v is of another kind.
func (v Value) Object() any {
	if v.Kind() != Object {
		return nil
	}
	return v.held()
}

func (v Value) held() any {
	w := words{uintptr(v.bits), v.ptr}
	return *(*any)(unsafe.Pointer(&w))
}

// View views s as bytes, which must not be changed.
func View(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Borrow views b as a string. The string is good only while b is unchanged.
func Borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
