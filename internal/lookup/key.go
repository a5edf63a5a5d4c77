package lookup

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/transform"
	"github.com/rowsmith/rowsmith/internal/value"
)

// part is a column of a key, on one side. Its values become texts that are the same if the values are equal.
type part struct {
	column int
	field  record.Field
	// as is what the values are compared as. If it is Open, neither side has a type, and they match by their spelling.
	as transform.Family
	// forced says that the step chose that, so a value of another kind is converted.
	forced bool
}

// key is how the rows of one side give their keys: the texts of the parts, each but the last after its length.
type key struct {
	parts      []part
	matchNulls bool
}

// nullText stands for null in a key. It is in no text, being no UTF-8.
const nullText = "\xff"

// clocks is a set of the kinds of timestamp.
type clocks uint8

const (
	wallClocks clocks = 1 << iota
	instants
)

// of returns a row's key, which borrows the batch, unless it has a null that matches nothing. It adds to seen, which
// has an entry for each part.
func (k *key) of(b *record.Batch, row int, seen []clocks) (_ string, usable bool, _ error) {
	var joined []byte
	for i := range k.parts {
		p := &k.parts[i]
		text, err := p.text(b.Value(row, p.column), &b.Arena, &seen[i])
		switch {
		case err != nil || text == nullText && !k.matchNulls:
			return "", false, err
		case len(k.parts) == 1:
			return text, true, nil
		case i == 0:
			joined = b.Arena.Buffer()
		}
		joined = k.join(joined, i, text)
	}
	return b.Arena.String(joined), true, nil
}

func (k *key) join(dst []byte, i int, text string) []byte {
	if i == len(k.parts)-1 {
		return append(dst, text...)
	}
	return keyed.AppendText(dst, text)
}

// cut returns the text of the part that the rest of a key starts with, and what follows it.
func (k *key) cut(rest string, i int) (text, after string) {
	if i == len(k.parts)-1 {
		return rest, ""
	}
	size, n := 0, 0
	for more := true; more; n++ {
		size, more = size|int(rest[n]&0x7f)<<(7*n), rest[n] >= 0x80
	}
	return rest[n : n+size], rest[n+size:]
}

// describe names the fields of a key, and the values that one has.
func (k *key) describe(rest string) string {
	pairs := make([]string, len(k.parts))
	for i := range k.parts {
		var text string
		if text, rest = k.cut(rest, i); text == nullText {
			pairs[i] = k.parts[i].field.Name + " = null"
		} else {
			pairs[i] = k.parts[i].field.Name + " = " + diag.Quote(text)
		}
	}
	return strings.Join(pairs, ", ")
}

var readings = [...]record.Type{
	transform.Numbers: record.Exact, transform.Booleans: record.Boolean, transform.Dates: record.Timestamp,
	transform.Times: record.Time, transform.Binary: record.Bytes,
}

func (p *part) text(given value.Value, arena *value.Arena, seen *clocks) (string, error) {
	if given.Kind() == value.Cell && given.Str() != "" {
		switch own := transform.FamilyOf(p.field.Type); {
		case p.as <= transform.Texts && own <= transform.Texts:
			return given.Str(), nil
		case p.as == transform.Numbers && own <= transform.Numbers && p.isPlainWhole(given.Str()):
			return given.Str(), nil
		}
	}
	v, err := transform.Declared(&p.field, given)
	if err == nil && p.as > transform.Texts && (v.Kind() == value.Cell || v.Kind() == value.String && p.forced) {
		var fits bool
		if v, fits, err = p.field.Parse(readings[p.as], v.Str()); err == nil && !fits {
			err = errors.New(p.field.Misfit(readings[p.as], given.Str()))
		}
	}
	switch k := v.Kind(); {
	case err != nil:
		return "", err
	case k == value.Null:
		return nullText, nil
	case k.IsText() && p.as <= transform.Texts:
		return v.Str(), nil
	case k == value.List || k == value.Record:
	case p.as == transform.Open || p.as == transform.Texts && p.forced:
		text, err := value.AppendText(arena.Buffer(), v)
		return arena.String(text), err
	case familyOf(k) == p.as:
		if k == value.Moment {
			*seen |= instants
		} else if p.as == transform.Dates {
			*seen |= wallClocks
		}
		return arena.String(appendCanonical(arena.Buffer(), v)), nil
	}
	return "", diag.WithHint(fmt.Errorf("field %s is %s, which is not of the type of the key that it is matched with", diag.Quote(p.field.Name), transform.Show(v)), compareHint)
}

const compareHint = "say how keys match with compare: text, number or date, or give both fields one type"

// isPlainWhole reports whether a cell is digits that no other spelling of its number is preferred to.
func (p *part) isPlainWhole(cell string) bool {
	for i := range len(cell) {
		if cell[i]-'0' > 9 {
			return false
		}
	}
	return p.field.Sample.Style.Patterns == nil && len(cell) <= 18 && (cell[0] != '0' || len(cell) == 1)
}

func familyOf(k value.Kind) transform.Family {
	switch {
	case k.IsNumber():
		return transform.Numbers
	case k == value.Bool:
		return transform.Booleans
	case k == value.Time:
		return transform.Times
	case k.IsTemporal():
		return transform.Dates
	case k == value.Bytes:
		return transform.Binary
	}
	return transform.Texts
}

// appendCanonical appends the one text that all equal values have. A timestamp at midnight equals its date.
func appendCanonical(dst []byte, v value.Value) []byte {
	switch k := v.Kind(); {
	case k == value.Long:
		return strconv.AppendInt(dst, v.Long(), 10)
	case k == value.Moment:
		v = value.OfMoment(v.Moment().UTC().AtOffset(0))
	case k == value.DateTime && v.DateTime().Time() == 0:
		v = value.OfDate(v.DateTime().Date())
	case k.IsNumber():
		if d, finite := transform.ExactOf(v); finite {
			return appendNumber(dst, d)
		}
	}
	dst, _ = value.AppendText(dst, v)
	return dst
}

func appendNumber(dst []byte, d decimal.Decimal) []byte {
	const mostZeros = 40
	if d = d.StripZeros(); d.Scale() < -mostZeros || d.Scale() > mostZeros {
		return d.Append(dst)
	}
	return d.AppendPlain(dst)
}

// appendReading appends a key with each part that matches by its spelling replaced by the number or the date that it
// spells, if it spells one.
func (k *key) appendReading(dst []byte, rest string) []byte {
	var room [64]byte
	for i := range k.parts {
		var text string
		text, rest = k.cut(rest, i)
		if p := &k.parts[i]; p.as == transform.Open {
			if v := p.reading(text); !v.IsNull() {
				text = value.Borrow(appendCanonical(room[:0], v))
			}
		}
		dst = k.join(dst, i, text)
	}
	return dst
}

func (p *part) reading(text string) value.Value {
	if text == "" || p.isPlainWhole(text) || !strings.ContainsAny(text, "0123456789") {
		return value.Nil
	}
	for _, t := range [...]record.Type{record.Exact, record.Timestamp} {
		if v, fits, _ := p.field.Parse(t, text); fits {
			return v
		}
	}
	return value.Nil
}
