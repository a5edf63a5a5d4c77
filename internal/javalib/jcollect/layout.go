package jcollect

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// javaLayout follows the size of the table that the JVM's HashMap would have, which sets its order of iteration:
// by bucket, and within a bucket as the keys came. The entries are put in that order only when it is looked at.
type javaLayout struct {
	// buckets is 0 for a table that keeps any other order.
	buckets uint32
	// sized says that a capacity was given, and used that a key has come.
	sized, used bool
	stale       bool
	// relieved counts the times that a crowded bucket made the table grow.
	relieved uint8
	// concurrent marks a ConcurrentHashMap, whose order is not followed and so is refused.
	concurrent bool
}

const defaultBuckets = 16

func (l *javaLayout) threshold() int { return int(uint64(l.buckets) * 3 / 4) }

// added notes a put that brought the table to size.
func (l *javaLayout) added(size int) {
	l.stale = l.buckets != 0
	l.catchUp(size)
}

// catchUp grows a table that is too full for its size.
func (l *javaLayout) catchUp(size int) {
	if l.used = true; l.buckets != 0 && size > l.threshold() {
		l.buckets, l.stale = 2*l.buckets, true
	}
}

// setCapacity is what a constructor does with its capacity.
func (l *javaLayout) setCapacity(n int) {
	if l.buckets != 0 {
		l.buckets, l.sized = 1<<min(bits.Len(uint(max(n, 1)-1)), 30), true
	}
}

// expect is what putAll does before it adds n entries.
func (l *javaLayout) expect(n int) {
	switch {
	case l.buckets == 0 || n == 0:
	case l.used:
		for n > l.threshold() {
			l.buckets, l.stale = 2*l.buckets, true
		}
	case !l.sized || capacityFor(n) > int(l.buckets):
		l.setCapacity(capacityFor(n))
	}
}

// capacityFor returns the least capacity that holds n entries without growing.
func capacityFor(n int) int { return (4*n + 2) / 3 }

// arrange links the entries in the order of iteration.
func (t *table) arrange(e *rt.Env) {
	if t.layout.stale {
		t.sortByBucket(e)
	}
}

func (t *table) sortByBucket(e *rt.Env) {
	if t.layout.concurrent && t.size > 1 {
		panic(rt.Unsupportedf("going through a ConcurrentHashMap in its order"))
	}
	e.Work(t.size)
	all := make([]*Entry, 0, defaultBuckets)
	for entry := t.first; entry != nil; entry = entry.next {
		if entry.javaHash == 0 {
			entry.javaHash = rt.Hash(e, entry.Key)
		}
		all = append(all, entry)
	}
	t.layout.relieve(all)
	slices.SortStableFunc(all, func(a, b *Entry) int { return cmp.Compare(t.layout.bucket(a), t.layout.bucket(b)) })
	t.first, t.last, t.layout.stale = nil, nil, false
	for _, entry := range all {
		t.link(entry, nil)
	}
}

func (l *javaLayout) bucket(entry *Entry) uint32 {
	hash := uint32(entry.javaHash)
	return (hash ^ hash>>16) & (l.buckets - 1)
}

// relieve doubles a small table for each key that comes to a crowded bucket. In a larger table Java makes such
// a bucket a tree, whose order is not followed here.
func (l *javaLayout) relieve(all []*Entry) {
	const smallTable, crowded = 64, 8
	for ; l.buckets < smallTable && len(all) > crowded; l.relieved++ {
		var counts [smallTable]int
		for _, entry := range all {
			counts[l.bucket(entry)]++
		}
		if slices.Max(counts[:]) <= crowded+int(l.relieved) {
			return
		}
		l.buckets *= 2
	}
}
