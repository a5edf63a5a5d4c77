package verify

// This file says when a value is the wanted one. docs/testing.md has the same rules as a table.

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// column is a column that both sides have.
type column struct {
	gotAt, wantAt int
	got, want     *record.Field
	// inline says that wanted text was quoted in the test file, and so is a spelling, and not a type.
	inline bool
	// ownNull says that the wanted file has a text for null, so an empty cell isn't one.
	ownNull   bool
	tolerance *tolerance

	differences int64
	text        []byte
}

// tolerance is an amount, or a fraction of the wanted number. named says that it was given for this very column.
type tolerance struct {
	amount          decimal.Decimal
	relative, named bool
}

func isEmptyCell(v value.Value) bool { return v.Kind() == value.Cell && v.Str() == "" }

func (c *column) equal(got, want value.Value) bool {
	switch {
	case got.IsNull():
		return want.IsNull() || isEmptyCell(want) && !c.ownNull
	case want.IsNull():
		return isEmptyCell(got)
	}
	if want.Kind() == value.Cell && want.Str() != "" && c.want.Type > record.String && c.want.Type <= record.Bytes {
		if typed, err := c.want.Typed(want.Str()); err == nil {
			want = typed
		}
	}
	switch {
	case want.Kind() == value.Cell:
		return c.spells(got, want.Str()) || c.reads(got, want.Str()) || c.near(got, want)
	case want.Kind() != value.String:
		return c.sameTyped(got, want) || c.near(got, want)
	case got.Kind().IsText() || c.inline || got.Kind() == value.Bytes || c.got.Type == record.Any:
		return c.spells(got, want.Str()) || c.near(got, want)
	}
	// JSON has no other way to hold a date.
	return got.Kind().IsTemporal() && c.reads(got, want.Str())
}

func (c *column) spells(got value.Value, want string) bool {
	if got.Kind().IsText() {
		return got.Str() == want
	}
	var err error
	c.text, err = value.AppendText(c.text[:0], got)
	return err == nil && string(c.text) == want
}

// reads reports whether text is another spelling of a typed value.
func (c *column) reads(got value.Value, text string) bool {
	switch kind := got.Kind(); {
	case kind.IsNumber():
		a, isFinite := numberOf(got, c.got)
		b, isNumber := numberOf(value.OfCell(text, 0), c.want)
		return isFinite && isNumber && a.Cmp(b) == 0 && (!kind.IsDecimal() || max(a.Scale(), 0) == max(b.Scale(), 0))
	case kind == value.List || kind == value.Record:
		var compact bytes.Buffer
		return json.Compact(&compact, []byte(text)) == nil && c.spells(got, compact.String())
	case kind == value.Bool || kind.IsTemporal():
		want, fits := readAs(kind, text, c.want)
		return fits && want == got
	}
	return false
}

// readAs reads a cell as a kind that is no number. A date alone isn't a timestamp.
func readAs(kind value.Kind, cell string, field *record.Field) (value.Value, bool) {
	t := record.Timestamp
	switch kind {
	case value.Bool:
		t = record.Boolean
	case value.Date:
		t = record.Date
	case value.Time:
		t = record.Time
	case value.Bytes:
		t = record.Bytes
	}
	v, fits, err := field.Parse(t, cell)
	mayHaveTime := field.Type == t || field.Sample.Style.Patterns.For(t) != nil || strings.Contains(cell, ":")
	return v, fits && err == nil && (t != record.Timestamp || mayHaveTime)
}

func (c *column) sameTyped(got, want value.Value) bool {
	kind := want.Kind()
	switch {
	case kind.IsNumber():
		a, isNumber := numberOf(got, c.got)
		b, isFinite := numberOf(want, c.want)
		if !isFinite {
			text, _ := value.AppendText(nil, want)
			return got.Kind() != value.String && c.spells(got, string(text))
		}
		return isNumber && got.Kind() != value.String && a.Cmp(b) == 0
	case got.Kind() == value.Cell && kind != value.List && kind != value.Record:
		var fits bool
		if got, fits = readAs(kind, got.Str(), c.got); !fits {
			return false
		}
	}
	if got.Kind() != kind {
		return false
	}
	switch kind {
	case value.Bytes:
		return got.Str() == want.Str()
	case value.Moment:
		// A typed file keeps the instant, and not the offset.
		a, b := got.Moment(), want.Moment()
		return a.Seconds == b.Seconds && a.Nanos == b.Nanos
	case value.List, value.Record:
		return c.sameParts(got, want)
	}
	return got == want
}

func (c *column) sameParts(got, want value.Value) bool {
	part := column{got: &record.Field{}, want: &record.Field{}, inline: c.inline, tolerance: c.tolerance}
	if got.Kind() == value.List {
		return slices.EqualFunc(got.Items(), want.Items(), part.equal)
	}
	have, wanted := got.Members(), want.Members()
	if len(have) != len(wanted) {
		return false
	}
	for at, m := range wanted {
		if have[at].Name != m.Name {
			at = slices.IndexFunc(have, func(own value.Member) bool { return own.Name == m.Name })
		}
		if at < 0 || !part.equal(have[at].Value, m.Value) {
			return false
		}
	}
	return true
}

// numberOf returns a finite number, or the one that text spells. A code such as 007 is none, unless its column is numeric.
func numberOf(v value.Value, field *record.Field) (decimal.Decimal, bool) {
	switch kind := v.Kind(); {
	case kind.IsInteger():
		return decimal.New(v.Long(), 0), true
	case kind.IsDecimal():
		return v.Decimal(), true
	case kind.IsFloat() && !math.IsNaN(v.Double()) && !math.IsInf(v.Double(), 0):
		return decimal.Shortest(v.Double(), 64), true
	case kind.IsText() && (isNumeric(field.Type) || !record.IsCode(v.Str()) || field.Sample.Style.Patterns.For(record.Decimal) != nil):
		if n, fits, err := field.Parse(record.Decimal, v.Str()); fits && err == nil && !n.IsNull() {
			return n.Decimal(), true
		}
	}
	return decimal.Decimal{}, false
}

func isNumeric(t record.Type) bool {
	return t == record.Exact || t >= record.Integer && t <= record.Decimal
}

func (c *column) near(got, want value.Value) bool {
	t := c.tolerance
	if t == nil || !t.named && (got.Kind() == value.String || want.Kind() == value.String || c.got.Type == record.String) {
		return false
	}
	a, isNumber := numberOf(got, c.got)
	b, wantsNumber := numberOf(want, c.want)
	most := t.amount
	if t.relative {
		most = most.Mul(b.Abs())
	}
	return isNumber && wantsNumber && a.Sub(b).Abs().Cmp(most) <= 0
}

// appendKey appends a text that is the same for any two values that may be equal.
func (c *column) appendKey(dst []byte, v value.Value, field *record.Field) []byte {
	for _, t := range [2]record.Type{c.got.Type, c.want.Type} {
		switch {
		case isNumeric(t):
			if n, ok := numberOf(v, field); ok {
				return n.StripZeros().Append(dst)
			}
		case t >= record.Boolean && t <= record.Timestamp && v.Kind().IsText():
			if typed, fits, err := field.Parse(t, v.Str()); fits && err == nil {
				v = typed
			}
		}
	}
	if v.Kind() == value.Moment {
		instant := v.Moment()
		instant.Offset = 0
		v = value.OfMoment(instant)
	}
	dst, _ = value.AppendText(dst, v) // what has no text is compared, and found to differ, once its row is paired
	return dst
}
