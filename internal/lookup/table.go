package lookup

import (
	"fmt"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// table is the rows of the other step, less the columns that aren't wanted. The index holds each as a byte that is 1 if
// its key came again, and then its values for an [engine.Decoder], as a text.
type table struct {
	// name is the step that gives the rows.
	name       string
	key        key
	columns    []int
	duplicates string
	limit      int

	index  keyed.Index
	clocks []clocks

	// respelled holds the keys that aren't spelled as their numbers or dates usually are, by that usual spelling. It
	// is built at the first miss.
	respelled keyed.Index
	respell   sync.Once

	probes       probes
	values, held []byte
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
func (p *probes) gather(k *key, b *record.Batch, first int, seen []clocks, index *keyed.Index) (err error) {
	p.keys, p.hashes, p.usable = p.keys[:0], p.hashes[:0], p.usable[:0]
	for row := first; row < min(first+probeRun, b.Len); row++ {
		text, usable, bad := k.of(b, row, seen)
		if err = bad; err != nil {
			break
		}
		p.keys, p.hashes, p.usable = append(p.keys, text), append(p.hashes, keyed.Hash(text)), append(p.usable, usable)
	}
	p.warmth = index.Warm(p.hashes)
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
			if err := t.put(p.hashes[i], key, b, first+i); err != nil {
				return err
			}
		}
	}
	if t.index.Bytes() > t.limit {
		return diag.WithHint(limit.Exceededf("its rows take more than %d MB as the table of a lookup", t.limit>>20),
			"list only the fields that are needed, raise the lookup's limit_mb, or join in an sql step, which spills to disk")
	}
	return nil
}

func (t *table) put(hash uint32, key string, b *record.Batch, row int) (err error) {
	old := t.index.Get(hash, key)
	if old != nil && t.duplicates != "last" {
		if t.duplicates != "first" {
			old[0] = 1
		}
		return nil
	}
	t.values = t.values[:0]
	for _, column := range t.columns {
		if t.values, err = engine.AppendValue(t.values, b.Value(row, column)); err != nil {
			return err
		}
	}
	// A row that replaces another takes its room if it can, so that memory grows with the keys and not with the rows.
	if old != nil {
		if room := valuesOf(old); len(t.values) <= len(room) {
			copy(room, t.values)
			return nil
		}
	}
	t.held = keyed.AppendText(append(t.held[:0], 0), value.Borrow(t.values))
	t.index.Put(hash, key, t.held)
	return nil
}

// valuesOf returns the packed values of what the index holds for a key.
func valuesOf(held []byte) []byte {
	values, rest := keyed.CutText(held[1:])
	return held[len(held)-len(rest)-len(values):][:len(values)]
}

// otherSpelling returns a key of the table that has the same reading as one that it lacks.
func (t *table) otherSpelling(lacked, reading string) (string, bool) {
	t.respell.Do(func() {
		var usual, held []byte
		for key := range t.index.Keys {
			if usual = t.key.appendReading(usual[:0], key); string(usual) == key {
				continue
			}
			// The least spelling is kept, so that the error doesn't depend on the order of the slots.
			hash := keyed.Hash(value.Borrow(usual))
			if old := t.respelled.Get(hash, value.Borrow(usual)); old != nil {
				if other, _ := keyed.CutText(old); other < key {
					continue
				}
			}
			held = keyed.AppendText(held[:0], key)
			t.respelled.Put(hash, value.Borrow(usual), held)
		}
	})
	hash := keyed.Hash(reading)
	if reading != lacked && t.index.Get(hash, reading) != nil {
		return reading, true
	}
	if held := t.respelled.Get(hash, reading); held != nil {
		other, _ := keyed.CutText(held)
		return other, true
	}
	return "", false
}
