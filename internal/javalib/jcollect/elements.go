package jcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// AppendElements appends Java's text for a collection.
func AppendElements(e *rt.Env, dst []byte, c Collection) []byte {
	e.Enter()
	items := c.Elements(e)
	e.Work(len(items))
	dst = append(dst, '[')
	for i, v := range items {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = appendUnless(e, dst, v, c, "(this Collection)")
	}
	e.Leave()
	return append(dst, ']')
}

// appendUnless appends v, or a stand-in if v is the very container that it is in.
func appendUnless(e *rt.Env, dst []byte, v value.Value, container any, standIn string) []byte {
	if v.Object() == container {
		return append(dst, standIn...)
	}
	rt.CheckText(len(dst))
	return rt.AppendText(e, dst, v)
}

// ExportElements returns a collection as a row's list.
func ExportElements(e *rt.Env, c Collection) value.Value {
	elements := c.Elements(e)
	list, items := e.List(len(elements))
	copy(items, elements)
	for i, v := range items {
		items[i] = rt.Export(e, v)
	}
	return list
}

// Import turns a row's lists, records and bytes into a script's objects, at any depth.
func Import(e *rt.Env, v value.Value) value.Value {
	switch v.Kind() {
	case value.Bytes:
		return value.OfObject(BytesOf(e, v.Str()))
	case value.List:
		e.Enter()
		l := CopyList(e, v.Items())
		for i, item := range l.Items {
			l.Items[i] = Import(e, item)
		}
		e.Leave()
		return value.OfObject(l)
	case value.Record:
		e.Enter()
		m := NewLinkedMap(e)
		for _, member := range v.Members() {
			m.Put(e, value.OfString(member.Name), Import(e, member.Value))
		}
		e.Leave()
		return value.OfObject(m)
	}
	return v
}

// AsList returns v if it is a java.util.List, which an array is not.
func AsList(v value.Value) (Sequence, bool) {
	switch o := v.Object().(type) {
	case *List:
		return o, true
	case Sequence:
		return o, o.Class().Is(ListClass)
	}
	return nil, false
}

// EqualLists is Java's equals for a list.
func EqualLists(e *rt.Env, l Sequence, other value.Value) bool {
	o, ok := AsList(other)
	return ok && l.Len() == o.Len() && equalElements(e, l.Elements(e), o.Elements(e), rt.Equal)
}

func equalElements(e *rt.Env, a, b []value.Value, equal func(*rt.Env, value.Value, value.Value) bool) bool {
	e.Enter()
	e.Work(min(len(a), len(b)))
	same := slices.EqualFunc(a, b, func(x, y value.Value) bool { return equal(e, x, y) })
	e.Leave()
	return same
}

// HashElements is Java's hashCode for a list.
func HashElements(e *rt.Env, items []value.Value) int32 {
	e.Enter()
	e.Work(len(items))
	hash := int32(1)
	for _, v := range items {
		hash = 31*hash + rt.Hash(e, v)
	}
	e.Leave()
	return hash
}

// same is rt.Equal, with the commonest case in line.
func same(e *rt.Env, a, b value.Value) bool {
	if b.Kind() == value.String && (a.Kind() == value.String || a.Kind() == value.Cell) {
		return a.Str() == b.Str()
	}
	return rt.Equal(e, a, b)
}

// IndexOf returns the position of the first item that equals v, or -1.
func IndexOf(e *rt.Env, items []value.Value, v value.Value) int {
	for i, item := range items {
		if same(e, v, item) {
			e.Work(i)
			return i
		}
	}
	e.Work(len(items))
	return -1
}

// Searchable is a Collection that finds an element without looking at them all.
type Searchable interface {
	Has(e *rt.Env, v value.Value) bool
}

// Contains is Java's contains.
func Contains(e *rt.Env, c Collection, v value.Value) bool {
	switch c := c.(type) {
	case *List:
		return IndexOf(e, c.Elements(e), v) >= 0
	case Searchable:
		return c.Has(e, v)
	}
	return IndexOf(e, c.Elements(e), v) >= 0
}
