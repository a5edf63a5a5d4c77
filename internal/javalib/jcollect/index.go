package jcollect

import (
	"math/bits"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// hashIndex finds a table's entries by open addressing.
//
// An undeclared cell may equal a number, a date or null as well as a text. From the time that such a pair could
// meet here, every text that spells one of those hashes as what it spells.
type hashIndex struct {
	slots []*Entry
	// held and asked are the kinds of key that have been stored and looked for.
	held, asked kinds
	// spelled is the kinds that texts are hashed as, usually none.
	spelled kinds
}

type kinds uint32

const (
	textKinds  kinds = 1<<value.String | 1<<value.GString | 1<<value.Cell
	floatKinds kinds = 1<<value.Float | 1<<value.Double
	cellKind   kinds = 1 << value.Cell
	allKinds         = ^kinds(0)
)

var spellings = [...]struct {
	kinds kinds
	as    record.Type
}{
	{allKinds, record.Exact},
	{1 << value.Date, record.Date},
	{1<<value.DateTime | 1<<value.Moment, record.Timestamp},
	{1 << value.Time, record.Time},
	{1 << value.Bool, record.Boolean},
}

var indexes = rt.NewSlab[hashIndex]()

func newHashIndex(e *rt.Env, t *table) *hashIndex {
	x := &extension(e, t, indexes, 1)[0]
	for entry := t.first; entry != nil; entry = entry.next {
		x.held |= 1 << entry.Key.Kind()
	}
	x.spelled = x.needed()
	x.rehash(e, t)
	return x
}

func (x *hashIndex) needed() kinds {
	switch {
	case x.held&cellKind != 0:
		return (x.held|x.asked)&^textKinds | cellKind
	case x.asked&cellKind != 0:
		return x.held &^ textKinds
	}
	return 0
}

// adapt hashes every key again if the kinds seen so far call for it, and reports whether it did.
func (x *hashIndex) adapt(e *rt.Env, t *table) bool {
	needed := x.needed()
	if needed == x.spelled {
		return false
	}
	x.spelled = needed
	x.rehash(e, t)
	return true
}

func (x *hashIndex) hash(e *rt.Env, key value.Value) uint32 {
	if key.Kind() == value.Object {
		return uint32(compositeHash(e, key))
	}
	if x.spelled != 0 {
		key = x.spelled.respell(e, key)
	}
	return uint32(rt.KeyHash(e, key))
}

// compositeHash hashes a key that is a list by what its elements spell, as any of them may be a cell or meet one.
func compositeHash(e *rt.Env, key value.Value) (hash uint64) {
	l, ok := AsList(key)
	if !ok {
		return rt.KeyHash(e, allKinds.respell(e, key))
	}
	e.Enter()
	e.Work(l.Len())
	for _, v := range l.Elements(e) {
		hash = bits.RotateLeft64(hash, 5)*3 + compositeHash(e, v)
	}
	e.Leave()
	return hash
}

// respell returns what a text spells among the kinds k, and any number as a double if k has floats.
func (k kinds) respell(e *rt.Env, key value.Value) value.Value {
	for i := 0; i < len(spellings) && key.Kind().IsText(); i++ {
		if k&spellings[i].kinds == 0 {
			continue
		}
		field := &record.Field{}
		if key.Kind() == value.Cell && key.Column() < len(e.Fields) {
			field = &e.Fields[key.Column()]
		}
		if read, ok, _ := field.Parse(spellings[i].as, key.Str()); ok {
			key = read
		}
	}
	if k&floatKinds != 0 && key.Kind().IsNumber() {
		return value.OfDouble(key.AsDouble())
	}
	return key
}

func (x *hashIndex) rehash(e *rt.Env, t *table) {
	for entry := t.first; entry != nil; entry = entry.next {
		entry.hash = x.hash(e, entry.Key)
	}
	x.resize(e, t)
}

func (x *hashIndex) resize(e *rt.Env, t *table) {
	const fewestSlots = 64
	x.slots = extension(e, t, indexSlots, max(fewestSlots, 2<<bits.Len(uint(t.size))))
	for entry := t.first; entry != nil; entry = entry.next {
		x.slots[x.probe(entry.hash, nil)] = entry
	}
}

// probe returns the first slot for a hash that holds want, which is nil to find a free one.
func (x *hashIndex) probe(hash uint32, want *Entry) uint32 {
	mask := uint32(len(x.slots) - 1)
	i := hash & mask
	for x.slots[i] != want {
		i = (i + 1) & mask
	}
	return i
}

func (x *hashIndex) find(e *rt.Env, t *table, key value.Value) *Entry {
	if kind := kinds(1) << key.Kind(); x.asked&kind == 0 {
		x.asked |= kind
		x.adapt(e, t)
	}
	hash, slots := x.hash(e, key), x.slots
	mask := uint32(len(slots) - 1)
	for i := hash & mask; slots[i] != nil; i = (i + 1) & mask {
		if entry := slots[i]; entry.hash == hash {
			if same(e, key, entry.Key) {
				return entry
			}
			e.Work(1)
		}
	}
	return nil
}

// add indexes an entry that t has just linked.
func (x *hashIndex) add(e *rt.Env, t *table, entry *Entry) {
	x.held |= 1 << entry.Key.Kind()
	if x.adapt(e, t) {
		return
	}
	entry.hash = x.hash(e, entry.Key)
	if 2*t.size > len(x.slots) {
		x.resize(e, t)
		return
	}
	x.slots[x.probe(entry.hash, nil)] = entry
}

// remove closes the gap by moving back each later entry of the run that may stand there.
func (x *hashIndex) remove(entry *Entry) {
	mask := uint32(len(x.slots) - 1)
	gap := x.probe(entry.hash, entry)
	for i := (gap + 1) & mask; x.slots[i] != nil; i = (i + 1) & mask {
		if (i-x.slots[i].hash)&mask >= (i-gap)&mask {
			x.slots[gap], gap = x.slots[i], i
		}
	}
	x.slots[gap] = nil
}
