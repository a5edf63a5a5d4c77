package ops

import (
	"context"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var seed = maphash.MakeSeed()

// hash is the same for values that are Equal. Text may equal a number, a truth or a date, so it hashes as what it spells.
func hash(e *rt.Env, v value.Value) uint64 {
	e.Work(1)
	v = One(v)
	if truth, ok := spelledTruth(v); ok {
		v = truth
	} else if v.Kind().IsText() && mayBeMoreThanText(e, v) {
		if n, ok := e.StyledNumber(v); ok {
			v = n
		} else if d, ok := value.ParseNumber(v.Str()); ok {
			v = value.OfExact(d)
		} else if parsed, ok := readDate(e, v, v.Str()); ok {
			v = parsed
		} else if parsed, ok := record.Time.Parse(v.Str()); ok {
			v = parsed
		}
	}
	switch k := v.Kind(); {
	case k.IsText() || k == value.Bytes:
		return maphash.String(seed, v.Str())
	case k.IsNumber():
		return scramble(math.Float64bits(v.AsDouble() + 0))
	case isDate(k):
		// Its standard form spells a number too.
		day, clock := standardDigits(Local(e, v))
		return scramble(math.Float64bits(decimal.New(day*1e6+clock, 6).Float64()))
	case k != value.Object:
		return scramble(uint64(v.Long()))
	}
	e.Enter()
	defer e.Leave()
	if list := List(v); list != nil {
		return hashAll(e, list.Items)
	}
	var sum uint64
	for _, item := range AsObject(e, v).values {
		sum += hash(e, item)
	}
	return sum
}

// mayBeMoreThanText reports whether a text might spell a number, a date or a time, as none does without a digit.
func mayBeMoreThanText(e *rt.Env, v value.Value) bool {
	s := v.Str()
	for i := range len(s) {
		if s[i]-'0' <= 9 || s[i] >= utf8.RuneSelf && !value.StartsWithLetter(s) {
			return true
		}
	}
	return v.Kind() == value.Cell && e.StyleOf(v).Patterns != nil
}

func scramble(n uint64) uint64 {
	high, low := bits.Mul64(n^n>>32, 0x9E3779B97F4A7C15)
	return high ^ low
}

func hashAll(e *rt.Env, items []value.Value) (sum uint64) {
	for _, item := range items {
		sum = 31*sum + hash(e, item)
	}
	return sum
}

// Set finds values among others. The zero Set is empty.
type Set struct {
	items []value.Value
	// byHash is made once there are too many items to search.
	byHash map[uint64][]value.Value
	hashed int
}

// SetOf returns the set of an array's items.
func SetOf(a *Array) Set { return Set{items: a.Items} }

// Grew tells s that its items are now those of a, which starts with the ones that it had.
func (s *Set) Grew(a *Array) { s.items = a.Items }

// Has reports whether an item equals v.
func (s *Set) Has(e *rt.Env, v value.Value) bool {
	candidates := s.items
	if len(s.items) > fewKeys {
		if s.byHash == nil {
			s.byHash = map[uint64][]value.Value{}
		}
		for _, item := range s.items[s.hashed:] {
			h := hash(e, item)
			s.byHash[h] = append(s.byHash[h], item)
		}
		s.hashed, candidates = len(s.items), s.byHash[hash(e, v)]
	}
	return slices.ContainsFunc(candidates, func(item value.Value) bool { e.Work(1); return Equal(e, item, v) })
}

// Table is all the records of a pipe. It is filled before any script runs, and workers then share it.
type Table struct {
	Shape
	all Records
}

// Take copies the rows of a batch.
func (t *Table) Take(b *record.Batch) {
	width := len(t.Schema)
	taken, values := make([]Record, b.Len), make([]value.Value, b.Len*width)
	for row := range taken {
		taken[row] = Record{&t.Shape, values[row*width:][:width]}
		for column := range width {
			taken[row].Row[column] = b.Value(row, column).Clone()
		}
		t.all.Items = append(t.all.Items, value.OfObject(&taken[row]))
	}
}

// All returns the set of all the records.
func (t *Table) All() value.Value { return value.OfObject(&t.all) }

// Lookup finds the records of a table by some of their attributes.
type Lookup struct {
	Table   *Table
	Columns []int

	once sync.Once
	// A slot is 0, or has the place of a set in the bits of mask, and part of its hash in the others. So a key that is
	// absent costs one read of memory. The set at 0 is empty.
	slots   []uint32
	mask    uint32
	sets    []Records
	failure any
}

func (l *Lookup) build(e *rt.Env) {
	// The row that happens to come first is neither charged for the work nor the only one to fail by it.
	own := rt.NewEnv(context.Background(), e.Host, e.Lib, e.Fields)
	defer func() {
		l.failure = recover()
		if err, ok := l.failure.(*rt.Exception); ok {
			l.failure = &record.Fatal{Err: Failf("in the pipe %s, %w", l.Table.Pipe, err)}
		}
	}()
	all, keys := l.Table.all.Items, make([]value.Value, len(l.Columns))
	l.slots = make([]uint32, 2<<bits.Len(uint(len(all)+64)))
	l.mask, l.sets = uint32(len(l.slots)-1), make([]Records, 1, len(all)+1)
	for row, item := range all {
		own.StartRow()
		r := item.Object().(*Record)
		for i, column := range l.Columns {
			keys[i] = r.Get(own, column)
		}
		slot, tag := l.search(hashAll(own, keys))
		if set := &l.sets[*slot&l.mask]; *slot != 0 {
			set.Items = append(set.Items, item)
			continue
		}
		*slot = tag | uint32(len(l.sets))
		l.sets = append(l.sets, Records{all[row : row+1 : row+1]})
	}
}

// search returns the slot of the set that has every record with a hash, and perhaps others, or else an empty slot.
func (l *Lookup) search(hash uint64) (slot *uint32, tag uint32) {
	tag = uint32(hash>>32) &^ l.mask
	for at := uint32(hash); ; at++ {
		if slot = &l.slots[at&l.mask]; *slot == 0 || *slot&^l.mask == tag {
			return slot, tag
		}
	}
}

// Find returns the set of the records whose attributes equal the keys, in the pipe's order.
func (l *Lookup) Find(e *rt.Env, keys []value.Value) value.Value {
	if l.once.Do(func() { l.build(e) }); l.failure != nil {
		panic(l.failure)
	}
	for _, key := range keys {
		if key.Kind() == value.Object && List(One(key)) != nil {
			panic(needed(e, "a single value to look up", key))
		}
	}
	slot, _ := l.search(hashAll(e, keys))
	candidates := &l.sets[*slot&l.mask]
	e.Work(len(candidates.Items))
	differs := func(item value.Value) bool {
		for i, column := range l.Columns {
			if !Equal(e, item.Object().(*Record).Get(e, column), keys[i]) {
				return true
			}
		}
		return false
	}
	if !slices.ContainsFunc(candidates.Items, differs) {
		return value.OfObject(candidates)
	}
	found := ArrayOf(e, candidates.Items)
	found.Items = slices.DeleteFunc(found.Items, differs)
	return value.OfObject((*Records)(found))
}
