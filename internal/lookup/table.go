package lookup

import (
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// table is the rows of the other step, less the columns that aren't wanted. A row is a byte that is 1 if its key came
// again, and then its values, each after its kind.
type table struct {
	// name is the step that gives the rows.
	name       string
	key        key
	columns    []int
	duplicates string
	limit      int

	index Index
	// others holds the values that aren't worth packing, which take otherBytes.
	others     []value.Value
	otherBytes int
	clocks     []clocks

	// respelled holds the keys that aren't spelled as their numbers or dates usually are, by that usual spelling. It
	// is built at the first miss.
	respelled Index
	respell   sync.Once

	probes probes
	row    []byte
}

// probes is the keys of some rows of a batch.
type probes struct {
	keys   []string
	hashes []uint32
	usable []bool
	warmth uint64
}

// probeRun is how many rows are looked up together: enough to keep memory busy, and few enough for the nearest cache.
const probeRun = 128

// gather takes the keys of the rows from first on, up to a run of them or until one fails.
func (p *probes) gather(k *key, b *record.Batch, first int, seen []clocks, index *Index) (err error) {
	p.keys, p.hashes, p.usable = p.keys[:0], p.hashes[:0], p.usable[:0]
	for row := first; row < min(first+probeRun, b.Len); row++ {
		text, usable, bad := k.of(b, row, seen)
		if err = bad; err != nil {
			break
		}
		p.keys, p.hashes, p.usable = append(p.keys, text), append(p.hashes, Hash(text)), append(p.usable, usable)
	}
	p.warmth = index.warm(p.hashes)
	return err
}

func (t *table) take(b *record.Batch) error {
	t.index.Reserve(b.Len)
	for first, p := 0, &t.probes; first < b.Len; first += probeRun {
		if err := p.gather(&t.key, b, first, t.clocks, &t.index); err != nil {
			return fmt.Errorf("%s line %d can't be looked up: %w", b.Origin, b.Lines[first+len(p.keys)], err)
		}
		for i, key := range p.keys {
			if !p.usable[i] {
				continue
			}
			switch old := t.index.Get(p.hashes[i], key); {
			case old == nil || t.duplicates == "last":
				t.index.Put(p.hashes[i], key, t.pack(b, first+i))
			case t.duplicates != "first":
				old[0] = 1
			}
		}
	}
	if t.index.Bytes()+t.otherBytes > t.limit {
		return diag.WithHint(limit.Exceededf("its rows take more than %d MB as the table of a lookup", t.limit>>20),
			"list only the fields that are needed, raise the lookup's limit_mb, or join in an sql step, which spills to disk")
	}
	return nil
}

// valueBytes is the size of a value.Value.
const valueBytes = 24

// pack returns a row as the index holds it, in bytes that are good until the next call.
func (t *table) pack(b *record.Batch, row int) []byte {
	packed := append(t.row[:0], 0)
	for _, column := range t.columns {
		v := b.Value(row, column)
		k := v.Kind()
		var wide bool
		if k.IsDecimal() {
			big, _, _ := v.Decimal().Parts()
			wide = big != nil
		}
		switch {
		case k == value.Null:
			packed = append(packed, byte(k))
		case k == value.Cell || k == value.String || k == value.Bytes:
			packed = appendText(append(packed, byte(k)), v.Str())
		case k == value.Long:
			packed = binary.AppendVarint(append(packed, byte(k)), v.Long())
		case k.IsDecimal() && !wide:
			_, digits, scale := v.Decimal().Parts()
			packed = binary.AppendVarint(binary.AppendVarint(append(packed, byte(k)), digits), int64(scale))
		default:
			packed = binary.AppendVarint(append(packed, byte(value.Object)), int64(len(t.others)))
			t.others, t.otherBytes = append(t.others, v.Clone()), t.otherBytes+weigh(v)
		}
	}
	t.row = packed
	return packed
}

func weigh(v value.Value) int {
	size := valueBytes
	switch k := v.Kind(); {
	case k.IsText() || k == value.Bytes:
		size += len(v.Str())
	case k == value.List:
		for _, item := range v.Items() {
			size += weigh(item)
		}
	case k == value.Record:
		for _, m := range v.Members() {
			size += valueBytes + len(m.Name) + weigh(m.Value)
		}
	}
	return size
}

// unpack returns the value that packed starts with, and what follows it. Text borrows the table, which never changes.
func (t *table) unpack(packed []byte) (value.Value, []byte) {
	var text string
	k, packed := value.Kind(packed[0]), packed[1:]
	switch k {
	case value.Null:
		return value.Nil, packed
	case value.Cell:
		text, packed = cutText(packed)
		return value.OfCell(text, 0), packed
	case value.String:
		text, packed = cutText(packed)
		return value.OfString(text), packed
	case value.Bytes:
		text, packed = cutText(packed)
		return value.OfBytes(text), packed
	}
	n, size := binary.Varint(packed)
	switch packed = packed[size:]; k {
	case value.Long:
		return value.OfLong(n), packed
	case value.Object:
		return t.others[n], packed
	}
	scale, size := binary.Varint(packed)
	return value.OfDecimalKind(k, decimal.New(n, int32(scale))), packed[size:]
}

// otherSpelling returns a key of the table that has the same reading as one that it lacks.
func (t *table) otherSpelling(lacked, reading string) (string, bool) {
	t.respell.Do(func() {
		var usual, held []byte
		for key := range t.index.keys {
			if usual = t.key.appendReading(usual[:0], key); string(usual) == key {
				continue
			}
			// The least spelling is kept, so that the error doesn't depend on the order of the slots.
			hash := Hash(value.Borrow(usual))
			if old := t.respelled.Get(hash, value.Borrow(usual)); old != nil {
				if other, _ := cutText(old); other < key {
					continue
				}
			}
			held = appendText(held[:0], key)
			t.respelled.Put(hash, value.Borrow(usual), held)
		}
	})
	hash := Hash(reading)
	if reading != lacked && t.index.Get(hash, reading) != nil {
		return reading, true
	}
	if held := t.respelled.Get(hash, reading); held != nil {
		other, _ := cutText(held)
		return other, true
	}
	return "", false
}
