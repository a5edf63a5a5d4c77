package jcollect

import (
	"sync"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Array is an array of any class. It is a Sequence to Go code, but not a Collection to scripts.
type Array struct {
	Items   []value.Value
	Element *rt.Class
	// Primitive tells an int[] from an Integer[].
	Primitive bool
}

// The common classes of array. Every array inherits from ObjectArrayClass.
var (
	ObjectArrayClass = rt.Represent[*Array](rt.Array)
	StringArrayClass = ArrayClass(rt.String, false)
	ByteArrayClass   = ArrayClass(rt.Byte, true)
	CharArrayClass   = ArrayClass(rt.Character, true)
	IntArrayClass    = ArrayClass(rt.Integer, true)
	LongArrayClass   = ArrayClass(rt.Long, true)
	DoubleArrayClass = ArrayClass(rt.Double, true)
)

type arrayShape struct {
	element   *rt.Class
	primitive bool
}

// arrayClasses maps each arrayShape to its class, and arrayShapes maps back.
var arrayClasses, arrayShapes sync.Map

var primitiveNames = [value.Kinds]string{
	value.Bool: "boolean", value.Byte: "byte", value.Short: "short", value.Int: "int", value.Long: "long",
	value.Float: "float", value.Double: "double", value.Char: "char",
}

// ArrayClass returns the one class of the arrays of an element class, or of its primitive type.
func ArrayClass(element *rt.Class, primitive bool) *rt.Class {
	if element == rt.Object {
		return rt.Array
	}
	shape := arrayShape{element, primitive}
	class, ok := arrayClasses.Load(shape)
	if !ok {
		name := element.Name
		if primitive {
			name = primitiveNames[element.Kind()]
		}
		made := rt.NewClass(name+"[]", rt.Array)
		arrayShapes.Store(made, shape)
		class, _ = arrayClasses.LoadOrStore(shape, made)
	}
	return class.(*rt.Class)
}

// ElementOf undoes ArrayClass. element is nil if class isn't that of an array.
func ElementOf(class *rt.Class) (element *rt.Class, primitive bool) {
	if class == rt.Array {
		return rt.Object, false
	}
	found, _ := arrayShapes.Load(class)
	shape, _ := found.(arrayShape)
	return shape.element, shape.primitive
}

// NewArray returns an array that takes over items, which must be of the element class.
func NewArray(element *rt.Class, primitive bool, items []value.Value) *Array {
	return &Array{Items: items, Element: element, Primitive: primitive}
}

// MakeArray returns an array of n nulls, zeros or falses.
func MakeArray(e *rt.Env, element *rt.Class, primitive bool, n int) *Array {
	if n < 0 {
		panic(rt.Errorf(rt.NegativeArraySize, "%d", n))
	}
	Reserve(e, 0, n)
	a := arrays.Of(e, Array{e.Values(n)[:n], element, primitive})
	if clear(a.Items); primitive {
		fill(a.Items, zeroOf(element.Kind()))
	}
	return a
}

func zeroOf(kind value.Kind) value.Value {
	switch kind {
	case value.Bool:
		return value.OfBool(false)
	case value.Char:
		return value.OfChar(0)
	}
	return rt.CastNumber(value.OfInt(0), kind)
}

func fill(items []value.Value, v value.Value) {
	for i := range items {
		items[i] = v
	}
}

// OfStrings returns a String[].
func OfStrings(e *rt.Env, strings []string) *Array {
	a := ArrayWithRoom(e, rt.String, false, len(strings))
	for _, s := range strings {
		a.Items = append(a.Items, value.OfString(s))
	}
	return a
}

var arrays = rt.NewPool[Array]()

// ArrayWithRoom returns an array to append n items to, in recycled memory if it can.
func ArrayWithRoom(e *rt.Env, element *rt.Class, primitive bool, n int) *Array {
	Reserve(e, 0, n)
	a := arrays.New(e)
	*a = Array{Items: e.Values(n), Element: element, Primitive: primitive}
	return a
}

// OfBytes returns a byte[].
func OfBytes(bytes []byte) *Array {
	rt.CheckItems(len(bytes))
	return NewArray(rt.Byte, true, make([]value.Value, len(bytes))).holding(bytes)
}

// MakeBytes is OfBytes in recycled memory, if it can. It charges the row.
func MakeBytes(e *rt.Env, bytes []byte) *Array {
	return ArrayWithRoom(e, rt.Byte, true, len(bytes)).holding(bytes)
}

func (a *Array) holding(bytes []byte) *Array {
	items := a.Items[:len(bytes)]
	for i, b := range bytes {
		items[i] = value.OfByte(int8(b))
	}
	a.Items = items
	return a
}

// Bytes returns a copy of a byte[].
func (a *Array) Bytes() []byte { return a.copyTo(make([]byte, len(a.Items))) }

// Scratch is Bytes in the Env's scratch space.
func (a *Array) Scratch(e *rt.Env) []byte { return a.copyTo(e.Scratch(len(a.Items))) }

func (a *Array) copyTo(bytes []byte) []byte {
	for i, v := range a.Items {
		bytes[i] = byte(v.Long())
	}
	return bytes
}

// Like returns an array of a's class that takes over items.
func (a *Array) Like(items []value.Value) *Array { return NewArray(a.Element, a.Primitive, items) }

// Class implements rt.Instance.
func (a *Array) Class() *rt.Class {
	switch {
	case a.Element == rt.String:
		return StringArrayClass
	case !a.Primitive:
	case a.Element == rt.Integer:
		return IntArrayClass
	case a.Element == rt.Character:
		return CharArrayClass
	case a.Element == rt.Byte:
		return ByteArrayClass
	}
	return ArrayClass(a.Element, a.Primitive)
}

// Len implements Collection.
func (a *Array) Len() int { return len(a.Items) }

// Elements implements Collection.
func (a *Array) Elements(*rt.Env) []value.Value { return a.Items }

// Spread implements rt.Spreader.
func (a *Array) Spread() []value.Value { return a.Items }

// At implements Sequence.
func (a *Array) At(_ *rt.Env, i int) value.Value {
	if uint(i) >= uint(len(a.Items)) {
		panic(outOfBounds(rt.ArrayIndexOutOfBounds, i, len(a.Items)))
	}
	return a.Items[i]
}

// Iterate implements Iterable.
func (a *Array) Iterate(e *rt.Env) *Iterator {
	return RecycledFrozenList(e, readOnlyListClass, a.Items).Iterate(e)
}

// AsList returns a list of fixed size that shares a's elements.
func (a *Array) AsList() *List {
	return &List{Items: a.Items, class: arrayAsListClass, access: fixedSize}
}

// AppendText implements rt.Texter. Java would give an address: a char[] gives its text, and others their elements.
func (a *Array) AppendText(e *rt.Env, dst []byte) []byte {
	if a.Class() != CharArrayClass {
		return AppendElements(e, dst, a)
	}
	for _, c := range a.Items {
		dst = text.AppendChar(dst, c.Char())
	}
	return dst
}

// Export implements rt.Exporter.
func (a *Array) Export(e *rt.Env) value.Value {
	if a.Class() == ByteArrayClass {
		return value.OfBytes(value.Borrow(a.Bytes()))
	}
	return ExportElements(e, a)
}
