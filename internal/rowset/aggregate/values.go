package aggregate

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/value"
)

// count counts rows, values or distinct values.
type count int64

func (c *count) reset() int { *c = 0; return 0 }

func (c *count) add(a *Aggregate, _ value.Value, group, row int) error {
	if a.encodes {
		a.scratch = append(binary.LittleEndian.AppendUint32(a.scratch[:0], uint32(cmp.Or(group, a.resumed))), a.from.key(row)...)
		key := value.Borrow(a.scratch)
		hash := keyed.Hash(key)
		if a.resumed > 0 && a.seen[1].Find(hash, key) >= 0 {
			return nil
		}
		if _, added := a.seen[min(group, 1)].Number(hash, key); !added {
			return nil
		}
	}
	*c++
	return nil
}

func (c *count) result(*Aggregate, int, *value.Arena) (value.Value, error) {
	return value.OfLong(int64(*c)), nil
}

// ordinal is a group's place among the groups.
type ordinal int64

func (o *ordinal) reset() int { *o = 0; return 0 }

func (o *ordinal) add(a *Aggregate, _ value.Value, _, _ int) error {
	if *o == 0 {
		a.numbered++
		*o = ordinal(a.numbered)
	}
	return nil
}

func (o *ordinal) result(*Aggregate, int, *value.Arena) (value.Value, error) {
	return value.OfLong(int64(*o)), nil
}

// chosen is one of a group's values, as it was spelled. Its bytes are the key that it won with, if any, and then its
// encoding, if it has text.
type chosen struct {
	// value is the value if it has no text, and otherwise the number that it won as, if any.
	value        value.Value
	keySize      uint32
	set, encoded bool
	// long says that the Aggregate keeps the bytes.
	long  bool
	short [25]byte
}

func (c *chosen) reset() int { *c = chosen{}; return 0 }

// bytes may return more after them.
func (c *chosen) bytes(a *Aggregate, group int) []byte {
	if c.long {
		return a.kept.At(group)
	}
	return c.short[:]
}

func (c *chosen) add(a *Aggregate, v value.Value, group, row int) (err error) {
	var key []byte
	if a.encodes {
		key = a.from.key(row)
	}
	switch {
	case !c.set:
	case a.keepsFirst, len(key) > 0 && bytes.Compare(key, c.bytes(a, group)[:c.keySize]) != a.wins:
		return nil
	case a.encodes && len(key) == 0 && compareNumbers(v, c.value) != a.wins:
		return nil
	}
	raw := a.raw(v, row)
	c.value, c.keySize, c.set, c.encoded = raw, uint32(len(key)), true, raw.Kind().IsText() || raw.Kind() >= value.Bytes
	if a.scratch = append(a.scratch[:0], key...); c.encoded {
		if c.value = value.Nil; v.Kind().IsNumber() {
			c.value = v
		}
		a.scratch, err = engine.AppendValue(a.scratch, raw)
	}
	if c.long = copy(c.short[:], a.scratch) < len(a.scratch); c.long {
		a.kept.Set(group, a.scratch)
	}
	return err
}

// compareNumbers gives the order of their keys, for two numbers of a column whose types don't mix.
func compareNumbers(a, b value.Value) int {
	if a.Kind().IsFloat() || b.Kind().IsFloat() {
		// Turned round, so that NaN is the largest.
		return cmp.Compare(-b.AsDouble(), -a.AsDouble())
	}
	return a.Decimal().Cmp(b.Decimal())
}

func (c *chosen) result(a *Aggregate, group int, _ *value.Arena) (value.Value, error) {
	if !c.encoded {
		return c.value, nil
	}
	d := engine.NewDecoder(c.bytes(a, group)[c.keySize:])
	return d.Value(0), nil
}

// joined is the text of a group's values: each after a separator or, if they are to be distinct, by its key.
type joined struct {
	text     []byte
	distinct map[string]string
	size     int
}

func (a *Aggregate) separator() string {
	if a.spec.Separator == nil {
		return ","
	}
	return a.spec.Separator.Value
}

func (j *joined) reset() int {
	freed := j.size
	*j = joined{text: j.text[:0]}
	return freed
}

func (j *joined) add(a *Aggregate, v value.Value, _, row int) (err error) {
	var key []byte
	if a.encodes {
		key = a.from.key(row)
	}
	isEmpty := v.Kind() == value.String && v.Str() == ""
	if _, seen := j.distinct[string(key)]; seen || isEmpty && j.size == 0 && a.spec.SkipLeadingEmpty.Value {
		return nil
	}
	if a.scratch, err = value.AppendText(append(a.scratch[:0], a.separator()...), a.raw(v, row)); err != nil {
		return err
	}
	if !a.encodes {
		j.text = append(j.text, a.scratch...)
	} else if j.distinct == nil {
		j.distinct = map[string]string{string(key): string(a.scratch)}
	} else {
		j.distinct[string(key)] = string(a.scratch)
	}
	// Even an empty text counts, so that it differs from none.
	grown := max(len(a.scratch), 1)
	if j.size, a.held = j.size+grown, a.held+grown; j.size > limit.Text {
		return limit.Exceededf("the values of field %s in one group make a text of more than %d MB", diag.Quote(a.of.Field.Name), limit.Text>>20)
	}
	return nil
}

func (j *joined) result(a *Aggregate, _ int, arena *value.Arena) (value.Value, error) {
	if j.size == 0 {
		return value.Nil, nil
	}
	text := value.Borrow(j.text)
	if a.encodes {
		sorted := arena.Buffer()
		for _, k := range slices.Sorted(maps.Keys(j.distinct)) {
			sorted = append(sorted, j.distinct[k]...)
		}
		text = arena.String(sorted)
	}
	return value.OfString(text[len(a.separator()):]), nil
}
