package js

import (
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ArrayClass is the class of *Array.
var ArrayClass = rt.ClassFor[*Array]("Array")

// Array is an array.
type Array struct {
	// Items holds the elements, with Hole where there is none. After Put, it has them all only once Dense is called.
	Items []value.Value
	// Named holds any other properties, such as a match's index. It may be nil.
	Named *Object

	// front is the unused room before Items, if it still ends where they start.
	front   []value.Value
	far     *farItems
	joining bool
}

// NewArray returns an array that owns items.
func NewArray(items []value.Value) *Array { return &Array{Items: items} }

var arrays = rt.NewPool[Array]()

// MakeArray returns an empty array, with room for n elements, that lasts as long as the row's other objects.
func MakeArray(e *rt.Env, n int) *Array {
	a := arrays.New(e)
	*a = Array{Items: room(e, n)}
	return a
}

// Class implements rt.Instance.
func (*Array) Class() *rt.Class { return ArrayClass }

// At is a[i].
func (a *Array) At(i int) value.Value {
	v, _ := a.Own(i)
	return v
}

// fewItems is the least room that an array grows by.
const fewItems = 8

// Push adds an element at the end.
func (a *Array) Push(e *rt.Env, v value.Value) {
	rt.CheckItems(len(a.Items) + 1)
	e.Grow(rt.ItemBytes)
	if len(a.Items) == cap(a.Items) {
		a.grow(e)
	}
	a.Items = append(a.Items, v)
}

func (a *Array) grow(e *rt.Env) {
	a.Items = append(room(e, min(2*len(a.Items)+fewItems, limit.Items)), a.Items...)
}

// Prepend adds elements at the start. It leaves room there, so that a loop of them takes linear time.
func (a *Array) Prepend(e *rt.Env, items []value.Value) {
	n, free := len(a.Items), len(a.front)
	rt.CheckItems(n + len(items))
	e.Grow(rt.ItemBytes * len(items))
	if adjoins := n > 0 && cap(a.front) > free && &a.front[:free+1][free] == &a.Items[0]; !adjoins || free < len(items) {
		e.Work(n / 16)
		free = n/2 + len(items) + fewItems
		a.front = room(e, free+n+n/2)[:free]
		a.Items = append(a.front, a.Items...)[free:]
	}
	free -= len(items)
	a.front, a.Items = a.front[:free], a.front[free:free+len(items)+n]
	copy(a.Items, items)
}

// Resize is SetLength for an array that is Dense.
func (a *Array) Resize(e *rt.Env, n int) {
	rt.CheckItems(n)
	for len(a.Items) < n {
		a.Push(e, Hole)
	}
	clear(a.Items[n:])
	a.Items = a.Items[:n]
}

// AppendJoined appends a.join(separator). An array inside itself gives nothing.
func (a *Array) AppendJoined(e *rt.Env, dst []byte, separator string) []byte {
	if a.joining {
		return dst
	}
	e.Enter()
	e.Work(len(a.Dense(e).Items))
	for i := range len(a.Items) {
		if i > 0 {
			dst = text.Append(dst, separator)
		}
		switch item := a.At(i); {
		case IsObject(item):
			dst = a.appendNested(e, dst, item)
		case !IsNullish(item):
			dst = AppendString(e, dst, item)
		}
		rt.CheckText(len(dst))
	}
	e.Leave()
	return dst
}

func (a *Array) appendNested(e *rt.Env, dst []byte, item value.Value) []byte {
	a.joining = true
	defer func() { a.joining = false }()
	return AppendString(e, dst, item)
}

// AppendText implements rt.Texter.
func (a *Array) AppendText(e *rt.Env, dst []byte) []byte { return a.AppendJoined(e, dst, ",") }

// Export implements rt.Exporter.
func (a *Array) Export(e *rt.Env) value.Value {
	list, items := e.List(len(a.Dense(e).Items))
	for i := range items {
		items[i] = rt.Export(e, a.At(i))
	}
	return list
}
