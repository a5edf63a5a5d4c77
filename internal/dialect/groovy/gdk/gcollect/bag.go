package gcollect

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// bag answers whether it holds something that matches a value: by ==, by == on keys, or by a comparator.
// Under ==, which makes 1 and 1.0 the same, a large bag is indexed by a hash that such values share.
type bag struct {
	key   *rt.Closure
	equal func(e *rt.Env, a, b value.Value) bool
	// byComparator marks a bag whose equality no hash can follow.
	byComparator bool

	held  []value.Value
	index map[uint64][]value.Value
	kinds uint32
	// marks has a bit for each String held, which most other strings don't share.
	marks uint64
}

const mostScanned = 24

// newBag returns a bag for what orderOf takes.
func newBag(by value.Value) bag {
	if f, isKey := keyClosure(by); isKey || by.IsNull() {
		return bag{key: f, equal: ops.Equal}
	}
	order := orderOf(by)
	return bag{byComparator: true, equal: func(e *rt.Env, a, b value.Value) bool { return order(e, a, b) == 0 }}
}

func bagOf(e *rt.Env, items []value.Value, by value.Value) bag {
	b := newBag(by)
	if by.IsNull() && len(items) <= mostScanned {
		b.held = slices.Clip(items)
		return b
	}
	for _, v := range items {
		if b.byComparator {
			b.add(e, v)
		} else {
			b.addNew(e, v)
		}
	}
	return b
}

func (b *bag) has(e *rt.Env, v value.Value) bool { return b.hasKey(e, stepOf(b.key)(v)) }

// addNew adds v unless something matches it, and reports whether it did.
func (b *bag) addNew(e *rt.Env, v value.Value) bool {
	key := stepOf(b.key)(v)
	mark := markOf(key)
	surelyNew := b.kinds == 1<<value.String && mark != 0 && b.marks&mark == 0 && !b.byComparator
	if !surelyNew && b.hasKey(e, key) {
		return false
	}
	b.marks |= mark
	b.add(e, key)
	return true
}

// markOf returns a bit that equal Strings share, or 0 for any other value.
func markOf(v value.Value) uint64 {
	if v.Kind() != value.String {
		return 0
	}
	return 1 << rt.TextMark(v.Str())
}

func (b *bag) hasKey(e *rt.Env, key value.Value) bool {
	// The hash doesn't read an undeclared cell as a date or a boolean, as == does beside one.
	const spelled = 1<<value.Bool | 1<<value.Date | 1<<value.Time | 1<<value.DateTime | 1<<value.Moment
	candidates := b.held
	if kinds := b.kinds | 1<<key.Kind(); b.index != nil && (kinds&(1<<value.Cell) == 0 || kinds&spelled == 0) {
		candidates = b.index[looseHash(e, key)]
	}
	e.Work(1 + len(candidates))
	for _, held := range candidates {
		if key.Kind() == value.String && held.Kind() == value.String && !b.byComparator {
			if key.Str() == held.Str() {
				return true
			}
		} else if b.equal(e, key, held) {
			return true
		}
	}
	return false
}

func (b *bag) add(e *rt.Env, key value.Value) {
	if n := len(b.held); n == cap(b.held) && n <= mostScanned {
		b.held = append(e.Values(max(roomForSome, 4*n)), b.held...)
	}
	b.held, b.kinds = append(b.held, key), b.kinds|1<<key.Kind()
	fresh := b.held[len(b.held)-1:]
	if b.index == nil {
		if b.byComparator || len(b.held) <= mostScanned {
			return
		}
		b.index, fresh = map[uint64][]value.Value{}, b.held
	}
	for _, v := range fresh {
		hash := looseHash(e, v)
		b.index[hash] = append(b.index[hash], v)
	}
}

// looseHash is the same for values that == finds equal.
func looseHash(e *rt.Env, v value.Value) (hash uint64) {
	switch k := v.Kind(); {
	case k.IsText():
		s := v.Str()
		if n, ok := e.StyledNumber(v); ok {
			return numberHash(n.AsDouble())
		}
		if d, ok := value.ParseNumber(s); ok {
			return numberHash(d.Float64())
		}
		if c, size := text.Decode(s); s != "" && size == len(s) {
			return numberHash(float64(c))
		}
		if s == "" {
			return 0
		}
	case k == value.Null:
		return 0
	case k.IsNumber() || k == value.Char:
		return numberHash(v.AsDouble())
	case k == value.Object:
		e.Enter()
		hash = objectHash(e, v)
		e.Leave()
		return hash
	}
	return rt.KeyHash(e, v)
}

// numberHash gives a digit's code the hash of the digit, since the text '5' equals 53 and the cell 5 equals both.
func numberHash(f float64) uint64 {
	switch {
	case f == 0 || math.IsNaN(f):
		return 0
	case f >= '0' && f <= '9':
		f -= '0'
	}
	return math.Float64bits(f)
}

func objectHash(e *rt.Env, v value.Value) (hash uint64) {
	const spread = 0x9E3779B97F4A7C15
	switch o := v.Object().(type) {
	case *jcollect.Entry:
		return bits.RotateLeft64(looseHash(e, o.Key), 29)*spread + looseHash(e, o.Value)
	case jcollect.Sequence:
		for item := range elements(e, v) {
			hash = bits.RotateLeft64(hash+looseHash(e, item), 29) * spread
		}
		return hash
	case *jcollect.Set, *jcollect.Map:
		for item := range elements(e, v) {
			hash += bits.RotateLeft64(looseHash(e, item), 29) * spread
		}
		return hash
	case rt.Comparer:
		// == goes by compareTo, which in a script's class need not agree with hashCode.
		if !strings.HasPrefix(rt.ClassOf(v).Name, "java.util.") {
			return 0
		}
	}
	return rt.KeyHash(e, v)
}
