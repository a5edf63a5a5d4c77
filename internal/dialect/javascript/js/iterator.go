package js

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// IteratorClass is the class of *Iterator.
var IteratorClass = rt.ClassFor[*Iterator]("Iterator").Consumable()

// Part says what an iterator gives of each entry.
type Part uint8

// The parts. An entry is [key, value], and the keys of an array are its indexes.
const (
	Keys Part = iota
	Values
	Entries
)

// Iterator goes over a Table or an Array, and sees the changes that are made to that meanwhile.
type Iterator struct {
	// Tag is what its text calls it.
	Tag string

	over  any // nil once it has ended
	gives Part
	place int
}

var iterators = rt.NewPool[Iterator]()

// Iterate returns an iterator over a *Table or an *Array.
func Iterate(e *rt.Env, over rt.Instance, gives Part) *Iterator {
	tag := "Array Iterator"
	switch over.Class() {
	case MapClass:
		tag = "Map Iterator"
	case SetClass:
		tag = "Set Iterator"
	}
	return iterators.Of(e, Iterator{Tag: tag, over: over, gives: gives})
}

// Class implements rt.Instance.
func (*Iterator) Class() *rt.Class { return IteratorClass }

// Next implements rt.Stepper.
func (it *Iterator) Next(e *rt.Env) (value.Value, bool) {
	var key, v value.Value
	more := false
	switch over := it.over.(type) {
	case *Table:
		key, v, it.place = over.After(e, it.place)
		more = it.place > 0
	case *Array:
		key, v, more = value.OfDouble(float64(it.place)), over.At(it.place), it.place < over.Len()
		it.place++
	}
	switch {
	case !more:
		it.over = nil
		return Undefined, false
	case it.gives == Keys:
		return key, true
	case it.gives == Values:
		return v, true
	}
	e.Grow(4 * rt.ItemBytes)
	pair := MakeArray(e, 2)
	pair.Items = append(pair.Items, key, v)
	return value.OfObject(pair), true
}

// AppendText implements rt.Texter.
func (it *Iterator) AppendText(_ *rt.Env, dst []byte) []byte { return appendTag(dst, it.Tag) }

// Export implements rt.Exporter, as Table's does.
func (*Iterator) Export(e *rt.Env) value.Value { return new(Object).Export(e) }
