package aggregate

import (
	"bytes"
	"maps"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/value"
)

// count counts rows, values or distinct values.
type count struct {
	count int64
	seen  *keyed.Index
}

func (c *count) reset() (freed int) {
	if c.count = 0; c.seen != nil {
		freed = c.seen.Bytes()
		c.seen.Reset()
		freed -= c.seen.Bytes()
	}
	return freed
}

func (c *count) add(a *Aggregate) error {
	if !a.encodes {
		c.count++
		return nil
	}
	if c.seen == nil {
		c.seen = &keyed.Index{}
	}
	before := c.seen.Bytes()
	c.seen.Number(keyed.Hash(value.Borrow(a.key)), value.Borrow(a.key))
	c.count, a.held = int64(c.seen.Len()), a.held+c.seen.Bytes()-before
	return nil
}

func (c *count) result(*Aggregate) (value.Value, error) { return value.OfLong(c.count), nil }

// ordinal is a group's place among the groups.
type ordinal int64

func (o *ordinal) reset() int { *o = 0; return 0 }

func (o *ordinal) add(a *Aggregate) error {
	if *o == 0 {
		a.numbered++
		*o = ordinal(a.numbered)
	}
	return nil
}

func (o *ordinal) result(*Aggregate) (value.Value, error) { return value.OfLong(int64(*o)), nil }

// chosen is one of a group's values, as it was spelled: the key that it won with, if any, and then its encoding.
type chosen struct {
	kept    []byte
	keySize int
	// number is the value, if it is one that is compared without a key.
	number value.Value
}

func (c *chosen) reset() int {
	freed := len(c.kept)
	c.kept, c.number = c.kept[:0], value.Nil
	return freed
}

func (c *chosen) add(a *Aggregate) (err error) {
	if a.keyless {
		if !c.number.IsNull() && a.read.Decimal().Cmp(c.number.Decimal()) != a.wins {
			return nil
		}
		a.key, _ = a.of.Append(a.key[:0], a.read) // nothing is wrong with such a number
	}
	if len(c.kept) > 0 && (a.spec.Function == "first" || a.wins != 0 && bytes.Compare(a.key, c.kept[:c.keySize]) != a.wins) {
		return nil
	}
	if a.held -= c.reset(); a.encodes {
		c.kept, c.keySize = append(c.kept, a.key...), len(a.key)
	}
	if a.keyless {
		c.number = a.read
	}
	c.kept, err = engine.AppendValue(c.kept, a.raw())
	a.held += len(c.kept)
	return err
}

func (c *chosen) result(*Aggregate) (value.Value, error) {
	if len(c.kept) == 0 {
		return value.Nil, nil
	}
	d := engine.NewDecoder(c.kept[c.keySize:])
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

func (j *joined) add(a *Aggregate) (err error) {
	isEmpty := a.read.Kind() == value.String && a.read.Str() == ""
	if _, seen := j.distinct[string(a.key)]; seen || isEmpty && j.size == 0 && a.spec.SkipLeadingEmpty.Value {
		return nil
	}
	if a.scratch, err = value.AppendText(append(a.scratch[:0], a.separator()...), a.raw()); err != nil {
		return err
	}
	if !a.encodes {
		j.text = append(j.text, a.scratch...)
	} else if j.distinct == nil {
		j.distinct = map[string]string{string(a.key): string(a.scratch)}
	} else {
		j.distinct[string(a.key)] = string(a.scratch)
	}
	// Even an empty text counts, so that it differs from none.
	grown := max(len(a.scratch), 1)
	if j.size, a.held = j.size+grown, a.held+grown; j.size > limit.Text {
		return limit.Exceededf("the values of field %s in one group make a text of more than %d MB", diag.Quote(a.of.Field.Name), limit.Text>>20)
	}
	return nil
}

func (j *joined) result(a *Aggregate) (value.Value, error) {
	if j.size == 0 {
		return value.Nil, nil
	}
	text := j.text
	if a.encodes {
		a.scratch = a.scratch[:0]
		for _, k := range slices.Sorted(maps.Keys(j.distinct)) {
			a.scratch = append(a.scratch, j.distinct[k]...)
		}
		text = a.scratch
	}
	return value.OfString(value.Borrow(text[len(a.separator()):])), nil
}
