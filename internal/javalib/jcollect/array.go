package jcollect

import (
	"sync"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Array is an array of any class. It is a Sequence to Go code, but not a Collection to scripts.
type Array struct {
	items []value.Value
	// packed is the content of a byte[], in place of items, until something needs those.
	packed  string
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
	switch class {
	case rt.Array:
		return rt.Object, false
	case IntArrayClass:
		return rt.Integer, true
	}
	found, _ := arrayShapes.Load(class)
	shape, _ := found.(arrayShape)
	return shape.element, shape.primitive
}

// NewArray returns an array that takes over items, which must be of the element class.
func NewArray(element *rt.Class, primitive bool, items []value.Value) *Array {
	return &Array{items: items, Element: element, Primitive: primitive}
}

// MakeArray returns an array of n nulls, zeros or falses.
func MakeArray(e *rt.Env, element *rt.Class, primitive bool, n int) *Array {
	if n < 0 {
		panic(rt.Errorf(rt.NegativeArraySize, "%d", n))
	}
	Reserve(e, 0, n)
	a := ArrayOf(e, element, primitive, e.Values(n)[:n])
	if primitive {
		fill(a.items, zeroOf(element.Kind()))
	} else {
		clear(a.items)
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

var arrays = rt.NewPool[Array]()

// ArrayOf is NewArray in recycled memory, if it can.
func ArrayOf(e *rt.Env, element *rt.Class, primitive bool, items []value.Value) *Array {
	return arrays.Of(e, Array{items: items, Element: element, Primitive: primitive})
}

// OfStrings returns a String[].
func OfStrings(e *rt.Env, strings []string) *Array {
	Reserve(e, 0, len(strings))
	items := e.Values(len(strings))[:len(strings)]
	for i, s := range strings {
		items[i] = value.OfString(s)
	}
	return ArrayOf(e, rt.String, false, items)
}

// OfBytes returns a byte[] with a copy of bytes.
func OfBytes(bytes []byte) *Array {
	rt.CheckText(len(bytes))
	return &Array{packed: string(bytes), Element: rt.Byte, Primitive: true}
}

// BytesOf returns a byte[] of the bytes of s, in recycled memory if it can.
func BytesOf(e *rt.Env, s string) *Array {
	return arrays.Of(e, Array{packed: s, Element: rt.Byte, Primitive: true})
}

// Bytes returns the content of a byte[], which must not be changed. It lasts as long as the row's strings.
func (a *Array) Bytes() []byte {
	if a.items == nil {
		return value.View(a.packed)
	}
	bytes := make([]byte, len(a.items))
	for i, v := range a.items {
		bytes[i] = byte(v.Long())
	}
	return bytes
}

// Span is Bytes from one valid position up to another.
func (a *Array) Span(from, to int32) []byte {
	if a.items == nil {
		return a.Bytes()[from:to:to]
	}
	return a.Like(a.items[from:to]).Bytes()
}

// all returns the elements, to read or to change.
func (a *Array) all() []value.Value {
	if a.packed != "" {
		a.unpack()
	}
	return a.items
}

func (a *Array) unpack() {
	rt.CheckItems(len(a.packed))
	a.items = make([]value.Value, len(a.packed))
	for i := range a.items {
		a.items[i] = value.OfByte(int8(a.packed[i]))
	}
	a.packed = ""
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
func (a *Array) Len() int { return len(a.items) + len(a.packed) }

// Elements implements Collection. Unlike a list's, they may be replaced by others of the element class.
func (a *Array) Elements(*rt.Env) []value.Value { return a.all() }

// Spread implements rt.Spreader.
func (a *Array) Spread() []value.Value { return a.all() }

// At implements Sequence.
func (a *Array) At(_ *rt.Env, i int) value.Value {
	if uint(i) < uint(len(a.items)) {
		return a.items[i]
	}
	if uint(i) >= uint(len(a.packed)) {
		panic(outOfBounds(rt.ArrayIndexOutOfBounds, i, a.Len()))
	}
	return value.OfByte(int8(a.packed[i]))
}

// Looped returns the array that a loop over a reads: a itself, unless it is primitive, which Groovy copies first.
func (a *Array) Looped(e *rt.Env) *Array {
	if !a.Primitive {
		return a
	}
	copied := arrays.Of(e, *a)
	if a.items != nil {
		e.Work(len(a.items) / movesPerStep)
		copied.items = append(e.Values(len(a.items)), a.items...)
	}
	return copied
}

// Iterate implements Iterable.
func (a *Array) Iterate(e *rt.Env) *Iterator {
	return iterate(e, arrayIterations, arrayCursor{array: a.Looped(e)})
}

type arrayCursor struct {
	array *Array
	at    int
}

func (c *arrayCursor) more() bool { return c.at < c.array.Len() }

func (c *arrayCursor) next() value.Value {
	c.at++
	return c.array.At(nil, c.at-1)
}

func (*arrayCursor) remove(*rt.Env) { panic(readOnly()) }

// AsList returns a list of fixed size that shares a's elements.
func (a *Array) AsList() *List {
	return &List{Items: a.all(), class: arrayAsListClass, access: fixedSize}
}

// AppendText implements rt.Texter. Java would give an address: a char[] gives its text, and others their elements.
func (a *Array) AppendText(e *rt.Env, dst []byte) []byte {
	if a.Class() != CharArrayClass {
		return AppendElements(e, dst, a)
	}
	for _, c := range a.all() {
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
