package jcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// List is any of Java's lists, or a view of one.
type List struct {
	// Items may be read freely. Change it only through the methods, once a script can see the list.
	Items []value.Value

	class  *rt.Class
	links  *listLinks
	mods   uint32 // counts changes of size, which end iterators and sublists
	access access
}

type access uint8

const (
	open access = iota
	fixedSize
	frozen
)

// listLinks holds what few lists need.
type listLinks struct {
	// parent is the list that this one is a part of, from offset on, while the parent's count stays parentMods.
	parent     *List
	offset     int
	parentMods uint32
	// mirror is the unmodifiable view of this list, which every change updates.
	mirror *List
	// room is the free space before Items, in the same array, for adding at the front.
	room []value.Value
}

// NewList returns an ArrayList that takes over items.
func NewList(items []value.Value) *List { return &List{Items: items, class: ArrayListClass} }

// NewListOf is NewList for another class of list.
func NewListOf(class *rt.Class, items []value.Value) *List { return &List{Items: items, class: class} }

// FrozenList returns a list of items that can't be changed.
func FrozenList(items []value.Value) *List { return FrozenListOf(readOnlyListClass, items) }

// FrozenListOf is FrozenList for another class of list.
func FrozenListOf(class *rt.Class, items []value.Value) *List {
	return &List{Items: items, class: class, access: frozen}
}

var lists = rt.NewPool[List]()

// ListWithRoom returns an empty ArrayList with space for n elements, in recycled memory if it can.
func ListWithRoom(e *rt.Env, n int) *List {
	rt.CheckItems(n)
	e.Grow(rt.ListBytes)
	l := lists.New(e)
	*l = List{Items: e.Values(max(n, 0)), class: ArrayListClass}
	return l
}

// RecycledFrozenList is FrozenListOf in recycled memory, if it can.
func RecycledFrozenList(e *rt.Env, class *rt.Class, items []value.Value) *List {
	l := lists.New(e)
	*l = List{Items: items, class: class, access: frozen}
	return l
}

// CopyList returns an ArrayList with a copy of items.
func CopyList(e *rt.Env, items []value.Value) *List {
	l := ListWithRoom(e, len(items))
	Reserve(e, 0, len(items))
	l.Items = append(l.Items, items...)
	return l
}

// ListOf returns the code that makes an ArrayList of the values of some code.
func ListOf(e *rt.Env, site int32, items []rt.Code) rt.Code {
	args := make([]rt.Arg[value.Value], len(items))
	for i, item := range items {
		args[i] = rt.As[value.Value](item)
	}
	return rt.Computed(ArrayListClass.Type(), func() value.Value {
		values := e.Values(len(args))[:len(args)]
		for i := range args {
			values[i] = args[i].Get()
		}
		e.Site = site
		e.Grow(rt.ListBytes + len(args)*rt.ItemBytes)
		l := lists.New(e)
		*l = List{Items: values, class: ArrayListClass}
		return value.OfObject(l)
	})
}

// Class implements rt.Instance.
func (l *List) Class() *rt.Class { return l.class }

// Len implements Collection.
func (l *List) Len() int { return len(l.Elements(nil)) }

// Elements implements Collection.
func (l *List) Elements(*rt.Env) []value.Value {
	if l.links != nil {
		l.checkParent()
	}
	return l.Items
}

func (l *List) checkParent() {
	for ; l.links != nil && l.links.parent != nil; l = l.links.parent {
		if l.links.parent.mods != l.links.parentMods {
			panic(changedMeanwhile())
		}
	}
}

// At implements Sequence.
func (l *List) At(e *rt.Env, i int) value.Value {
	items := l.Elements(e)
	if uint(i) >= uint(len(items)) {
		panic(l.outOfBounds(i))
	}
	return items[i]
}

func (l *List) outOfBounds(i int) *rt.Exception {
	switch {
	case l.class == LinkedListClass:
		return badPosition(i, len(l.Items))
	case l.class == arrayAsListClass:
		return outOfBounds(rt.ArrayIndexOutOfBounds, i, len(l.Items))
	case l.class.Is(VectorClass):
		return rt.Errorf(rt.ArrayIndexOutOfBounds, "Array index out of range: %d", i)
	}
	return outOfBounds(rt.IndexOutOfBounds, i, len(l.Items))
}

func outOfBounds(class *rt.Class, i, length int) *rt.Exception {
	return rt.Errorf(class, "Index %d out of bounds for length %d", i, length)
}

func badPosition(i, size int) *rt.Exception {
	return rt.Errorf(rt.IndexOutOfBounds, "Index: %d, Size: %d", i, size)
}

// Iterate implements Iterable.
func (l *List) Iterate(e *rt.Env) *Iterator {
	l.Elements(e)
	return iterate(e, listIterations, listCursor{list: l, last: -1, mods: l.mods})
}

// Version returns a number that differs after each change of size.
func (l *List) Version() uint32 { return l.mods }

// CheckVersion throws ConcurrentModificationException if the size has changed since Version gave version.
func (l *List) CheckVersion(version uint32) {
	if l.mods != version {
		panic(changedMeanwhile())
	}
}

// Writable returns the elements, to be replaced or rearranged in place.
func (l *List) Writable(e *rt.Env) []value.Value {
	if l.access == frozen {
		panic(readOnly())
	}
	return l.Elements(e)
}

// Set replaces the element at i, and returns the old one.
func (l *List) Set(e *rt.Env, i int, v value.Value) value.Value {
	items := l.Writable(e)
	old := l.At(e, i)
	items[i] = v
	return old
}

// Add implements Mutable.
func (l *List) Add(e *rt.Env, v value.Value) bool {
	if l.links != nil || l.access != open {
		l.Insert(e, l.Len(), v)
		return true
	}
	if e.Grow(rt.ItemBytes); len(l.Items) == cap(l.Items) || len(l.Items) >= limit.Items {
		l.makeRoom(e, 1)
	}
	l.Items = append(l.Items, v)
	l.mods++
	return true
}

// makeRoom is called before n elements are added. It moves a short list that they don't fit to recycled memory.
func (l *List) makeRoom(e *rt.Env, n int) {
	const short = 1024
	size := len(l.Items) + n
	if rt.CheckItems(size); size > cap(l.Items) && size < short {
		l.Items = append(e.Values(max(8, 2*size)), l.Items...)
	}
}

// AddAll appends items, which may be the list's own.
func (l *List) AddAll(e *rt.Env, items []value.Value) { l.Splice(e, len(l.Items), len(l.Items), items) }

// Insert puts items before position i.
func (l *List) Insert(e *rt.Env, i int, items ...value.Value) {
	l.checkOpen()
	if uint(i) > uint(l.Len()) {
		panic(badPosition(i, len(l.Items)))
	}
	l.Splice(e, i, i, items)
}

// RemoveAt takes out the element at i, and returns it.
func (l *List) RemoveAt(e *rt.Env, i int) value.Value {
	l.checkOpen()
	old := l.At(e, i)
	l.Splice(e, i, i+1, nil)
	return old
}

// Remove implements Mutable.
func (l *List) Remove(e *rt.Env, v value.Value) bool {
	i := IndexOf(e, l.Writable(e), v)
	if i >= 0 {
		l.RemoveAt(e, i)
	}
	return i >= 0
}

// RemoveIf implements Mutable.
func (l *List) RemoveIf(e *rt.Env, test func(value.Value) bool) bool {
	items, version := l.Writable(e), l.mods
	e.Work(len(items))
	kept := e.Values(len(items))
	for _, v := range items {
		if !test(v) {
			kept = append(kept, v)
		}
		l.CheckVersion(version)
	}
	if len(kept) == len(items) {
		return false
	}
	l.Splice(e, 0, len(items), kept)
	return true
}

// Clear implements Mutable.
func (l *List) Clear(e *rt.Env) { l.Splice(e, 0, len(l.Items), nil) }

func (l *List) checkOpen() {
	if l.access != open {
		panic(readOnly())
	}
}

// movesPerStep is how many elements a block move shifts in the time of one step.
const movesPerStep = 32

// Splice replaces the elements from one valid position up to another with items.
func (l *List) Splice(e *rt.Env, from, to int, items []value.Value) {
	l.checkOpen()
	size := l.Len()
	growth := len(items) - (to - from)
	switch {
	case l.links != nil && l.links.parent != nil:
		parent, offset := l.links.parent, l.links.offset
		parent.Splice(e, offset+from, offset+to, items)
		l.Items, l.links.parentMods = slices.Clip(parent.Items[offset:offset+size+growth]), parent.mods
	case from == 0 && len(items) == 0 && to < size:
		clear(l.Items[:to])
		l.Items = l.Items[to:]
	case to == 0 && len(items) == 1 && size >= movesPerStep:
		Reserve(e, size, 1)
		l.prepend(items[0])
	default:
		e.Grow(max(growth, 0) * rt.ItemBytes)
		e.Work((size - to + len(items)) / movesPerStep)
		if l.makeRoom(e, growth); to == size {
			l.Items = append(l.Items[:from], items...)
		} else {
			l.Items = slices.Replace(l.Items, from, to, items...)
		}
	}
	l.mods++
	if l.links != nil && l.links.mirror != nil {
		l.links.mirror.Items, l.links.mirror.mods = l.Items, l.mods
	}
}

// prepend adds at the front in constant time on average, which deques depend on.
func (l *List) prepend(v value.Value) {
	size, room := len(l.Items), l.linked().room
	// Taking elements from the front leaves Items further along the same array.
	free := cap(room) - cap(l.Items)
	if free <= 0 || &room[:free+1][free] != &l.Items[0] {
		free, room = size, make([]value.Value, 2*size, 3*size)
		copy(room[free:], l.Items)
		l.links.room = room
	}
	l.Items = room[free-1 : free+size]
	l.Items[0] = v
}

func (l *List) linked() *listLinks {
	if l.links == nil {
		l.links = new(listLinks)
	}
	return l.links
}

// SubList returns a live view of the elements from one position up to another.
func (l *List) SubList(from, to int) *List {
	CheckSpan(from, to, l.Len())
	links := &listLinks{parent: l, offset: from, parentMods: l.mods}
	return &List{Items: l.Items[from:to:to], class: subListClass, links: links, access: l.access}
}

// CheckSpan throws as subList does unless from and to mark a part of a list.
func CheckSpan(from, to, size int) {
	switch {
	case from < 0:
		panic(rt.Errorf(rt.IndexOutOfBounds, "fromIndex = %d", from))
	case to > size:
		panic(rt.Errorf(rt.IndexOutOfBounds, "toIndex = %d", to))
	case from > to:
		panic(rt.Errorf(rt.IllegalArgument, "fromIndex(%d) > toIndex(%d)", from, to))
	}
}

// Unmodifiable returns a live view that allows no change.
func (l *List) Unmodifiable() *List {
	if l.access == frozen {
		return l
	}
	if links := l.linked(); links.mirror == nil {
		links.mirror = FrozenList(l.Items)
		links.mirror.mods = l.mods
	}
	return l.links.mirror
}

// AppendText implements rt.Texter.
func (l *List) AppendText(e *rt.Env, dst []byte) []byte { return AppendElements(e, dst, l) }

// Export implements rt.Exporter.
func (l *List) Export(e *rt.Env) value.Value { return ExportElements(e, l) }

// Equal implements rt.Equaler.
func (l *List) Equal(e *rt.Env, other value.Value) bool { return EqualLists(e, l, other) }

// Hash implements rt.Equaler.
func (l *List) Hash(e *rt.Env) int32 { return HashElements(e, l.Elements(e)) }
