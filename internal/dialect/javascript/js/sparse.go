package js

// This file lets an array stand for a table of large ids, as in seen[id] = true.

import (
	"maps"
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// farItems is the elements that lie past an array's Items, and its length.
type farItems struct {
	items  map[int]value.Value
	length int
}

// widestGap is how many holes an assignment may leave in Items.
const widestGap = 1 << 10

// Len is a.length.
func (a *Array) Len() int {
	if a.far != nil {
		return a.far.length
	}
	return len(a.Items)
}

// Own returns an element, or undefined and false if there is none.
func (a *Array) Own(i int) (value.Value, bool) {
	if uint(i) < uint(len(a.Items)) && a.Items[i] != Hole {
		return a.Items[i], true
	}
	if a.far != nil {
		if v, ok := a.far.items[i]; ok {
			return v, true
		}
	}
	return Undefined, false
}

// Put is a[i] = v, for an i that isn't negative.
func (a *Array) Put(e *rt.Env, i int, v value.Value) {
	switch n := len(a.Items); {
	case i < n:
		a.Items[i] = v
	case a.far == nil && i-n < widestGap && i < limit.Items:
		a.Resize(e, i)
		a.Push(e, v)
	default:
		a.putFar(e, i, v)
	}
}

func (a *Array) putFar(e *rt.Env, i int, v value.Value) {
	if a.far == nil {
		a.far = &farItems{items: map[int]value.Value{}}
	}
	far := a.far
	e.Grow(2 * rt.ItemBytes)
	far.items[i], far.length = v, max(far.length, i+1)
	if rt.CheckItems(len(far.items)); 4*len(far.items) > far.length-len(a.Items) && far.length <= limit.Items {
		a.Dense(e)
	}
}

// SetLength is a.length = n.
func (a *Array) SetLength(e *rt.Env, n int) {
	if a.far != nil && n > len(a.Items) {
		e.Work(len(a.far.items))
		maps.DeleteFunc(a.far.items, func(i int, _ value.Value) bool { return i >= n })
		a.far.length = n
		return
	}
	a.far = nil
	a.Resize(e, n)
}

// Delete is delete a[i].
func (a *Array) Delete(i int) {
	if i < len(a.Items) {
		a.Items[i] = Hole
	} else if a.far != nil {
		delete(a.far.items, i)
	}
}

// FarIndexes lists, in order, those of the elements that aren't in Items.
func (a *Array) FarIndexes() []int {
	if a.far == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(a.far.items))
}

// Dense puts all the elements in Items, and returns a.
func (a *Array) Dense(e *rt.Env) *Array {
	if a.far != nil {
		a.gather(e)
	}
	return a
}

func (a *Array) gather(e *rt.Env) {
	missing := a.far.length - len(a.Items)
	rt.CheckItems(a.far.length)
	e.Grow(rt.ItemBytes * missing)
	// The memory isn't the row's, since merely reading an array of the start script may get here.
	a.Items = slices.Grow(slices.Clip(a.Items), missing)
	for range missing {
		a.Items = append(a.Items, Hole)
	}
	for i, v := range a.far.items {
		a.Items[i] = v
	}
	a.far = nil
}
