// Package key turns the values that rows are compared by into bytes that compare the same way, so that sorting,
// grouping and joining need know nothing of types. No key is the start of a different one.
package key

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Use is what a key is for.
type Use bool

// An undeclared cell equals another if they are spelled alike. To order them, the opening rows must settle their type.
const (
	Equality Use = false
	Order    Use = true
)

// Column reads and encodes one column of a key. Several goroutines may use it at once.
type Column struct {
	At    int
	Field *record.Field
	// as is the type that was asked for, and cells the type that a cell is read as. Undeclared leaves either open.
	as, cells record.Type
	use       Use

	ignoreCase, emptyAsNull, descending, nullIsLargest bool
	// doubles says that every value is one, so that it needn't be encoded as digits.
	// longs says likewise that every value is an integer.
	doubles, longs bool
	// plain holds the kinds of value that Read gives back as they are, but for null.
	plain [value.Kinds]bool
	// family is that of the values so far, in a column that is ordered and could mix them.
	family *atomic.Uint32
}

var readings = map[string]record.Type{"text": record.String, "number": record.Exact, "date": record.Timestamp}

// Find returns the place of the column that a flow names.
func Find(schema record.Schema, name flow.Text) (int, error) {
	at, err := schema.Need(name.Value)
	if err != nil {
		return 0, diag.At(name.At, err)
	}
	return at, nil
}

// New returns the column of that name.
func New(schema record.Schema, name flow.Text, how flow.Comparison, use Use) (*Column, error) {
	at, err := Find(schema, name)
	if err != nil && use == Order && (strings.HasPrefix(name.Value, "-") || strings.HasSuffix(strings.ToLower(name.Value), " desc")) {
		return nil, diag.WithHint(err, "to put the largest first, write {field: NAME, descending: true}")
	} else if err != nil {
		return nil, err
	}
	c := At(schema, at, how, use)
	if err := c.check(); err != nil {
		return nil, diag.At(name.At, err)
	}
	return c, nil
}

// At returns a column without asking whether its type suits.
func At(schema record.Schema, at int, how flow.Comparison, use Use) *Column {
	field := &schema[at]
	c := &Column{
		At: at, Field: field, as: readings[how.As.Value], use: use,
		ignoreCase: how.IgnoreCase.Value, emptyAsNull: how.EmptyAsNull.Value, descending: how.Descending.Value,
		nullIsLargest: how.Nulls.Value != "" && (how.Nulls.Value == "last") != how.Descending.Value,
	}
	switch declared := !isOpen(field.Type); {
	case declared:
		c.cells = field.Type
	case c.as != record.Undeclared:
		c.cells = c.as
	case field.Type == record.Any && field.Sample.Numeric() && !c.ignoreCase:
		// Its cells stand beside typed values, as after a merge.
	case use == Equality || c.ignoreCase:
		c.cells = record.String
	case field.Sample.Style.Dates:
		c.cells = record.Timestamp
	}
	c.doubles, c.longs = field.Type == record.Number && c.as != record.String, field.Type == record.Integer && c.as != record.String
	for kind := range value.Kinds {
		c.plain[kind] = kind > value.Null && kind != value.Cell && (kind != value.String || !c.emptyAsNull) &&
			(c.as == record.Undeclared || c.as == record.Exact && kind.IsNumber())
	}
	if use == Order && (field.Type == record.Any || field.Type == record.Timestamp || c.as == record.Timestamp || c.cells == record.Timestamp) {
		c.family = &atomic.Uint32{}
	}
	return c
}

func isOpen(t record.Type) bool {
	return t == record.Undeclared || t == record.Any || t == record.List || t == record.Record
}

// kindOf returns what values of a type can be compared with.
func kindOf(t record.Type) record.Type {
	switch t {
	case record.Integer, record.Number, record.Decimal:
		return record.Exact
	case record.Date:
		return record.Timestamp
	}
	return t
}

func (c *Column) check() error {
	name, t := diag.Quote(c.Field.Name), c.Field.Type
	switch {
	case t == record.Undeclared && c.cells == record.Undeclared && c.Field.Sample.Mixed():
		return c.mixed()
	case c.as == record.String:
	case c.use == Order && (t == record.List || t == record.Record):
		return diag.WithHint(fmt.Errorf("field %s is a %s, which has no order", name, t), "to order it by its JSON, add as: text")
	case c.as != record.Undeclared && !isOpen(t) && t != record.String && kindOf(t) != c.as:
		return fmt.Errorf("field %s has the type %s, and can't be read as a %s", name, t, map[bool]string{true: "number", false: "date"}[c.as == record.Exact])
	}
	return nil
}

// Pair makes the keys of two columns comparable. An undeclared one is read as the type of the other.
func Pair(a, b *Column) error {
	ours, theirs := a.Field.Type, b.Field.Type
	switch {
	case a.as != record.Undeclared:
	case isOpen(ours) && !isOpen(theirs):
		a.cells = kindOf(theirs)
	case isOpen(theirs) && !isOpen(ours):
		b.cells = kindOf(ours)
	case ours == record.Undeclared && theirs == record.Any:
		return a.checkBesideAny(b)
	case theirs == record.Undeclared && ours == record.Any:
		return b.checkBesideAny(a)
	case ours == record.Undeclared && theirs == record.Undeclared && a.use == Order && a.cells == record.Undeclared &&
		a.Field.Sample.Merge(b.Field.Sample).Mixed():
		return a.unsettled(fmt.Sprintf("has numbers in the opening rows of one input and text in those of the other (%s)", diag.Quote(b.Field.Name)))
	case ours == record.Undeclared && theirs == record.Undeclared && a.use == Equality && !a.ignoreCase &&
		a.Field.Sample.Numeric() && b.Field.Sample.Numeric():
		// Two files seldom spell their numbers alike. A script's == goes the same way.
		a.cells, b.cells = record.Undeclared, record.Undeclared
	case !isOpen(ours) && !isOpen(theirs) && kindOf(ours) != kindOf(theirs):
		err := fmt.Errorf("field %s has the type %s and field %s the type %s, so they are never equal", diag.Quote(a.Field.Name), ours, diag.Quote(b.Field.Name), theirs)
		return diag.WithHint(err, "say how to compare them with as: text, as: number or as: date")
	}
	a.doubles, a.longs = a.doubles && b.doubles, a.longs && b.longs
	b.doubles, b.longs = a.doubles, a.longs
	if a.family != nil || b.family != nil {
		a.family = cmp.Or(a.family, b.family)
		b.family = a.family
	}
	return errors.Join(a.check(), b.check())
}

// checkBesideAny refuses cells that might be numbers beside a column that might hold either numbers or text.
func (c *Column) checkBesideAny(other *Column) error {
	if c.Field.Sample.Textual() {
		return nil
	}
	return c.unsettled(fmt.Sprintf("has no declared type, and neither has %s", diag.Quote(other.Field.Name)))
}

// isSpelling reports whether the key of a cell that isn't empty is simply that of its text.
func (c *Column) isSpelling() bool {
	return (c.as == record.String || c.as == record.Undeclared && c.cells == record.String) && !c.descending && c.family == nil
}

// EquatesLike reports whether two columns of one schema take the same values for equal, whatever they are used for.
func (c *Column) EquatesLike(other *Column) bool {
	// Cells that are ordered as the text of their opening rows fail the run if they are anything else.
	cells := func(c *Column) record.Type {
		if c.cells == record.Undeclared && c.Field.Type == record.Undeclared && c.Field.Sample.Textual() {
			return record.String
		}
		return c.cells
	}
	return c.At == other.At && c.as == other.as && c.ignoreCase == other.ignoreCase && c.emptyAsNull == other.emptyAsNull && cells(c) == cells(other)
}

// OrdersLike reports whether they also give the same order, even once one is paired with a third.
func (c *Column) OrdersLike(other *Column) bool {
	return c.EquatesLike(other) && c.descending == other.descending && c.nullIsLargest == other.nullIsLargest &&
		(!isOpen(c.Field.Type) || c.as != record.Undeclared)
}

// MayMix reports whether Append may refuse a value for its type.
func (c *Column) MayMix() bool { return c.family != nil }

// Plain returns a row's value, and reports whether it needs no Read.
func (c *Column) Plain(b *record.Batch, row int) (value.Value, bool) {
	if values := b.Columns[c.At].Values; values != nil {
		return values[row], c.plain[values[row].Kind()]
	}
	return value.Nil, false
}

// Read returns the value that v is compared as.
func (c *Column) Read(v value.Value) (_ value.Value, err error) {
	if v.Kind() == value.Cell {
		switch cell := v.Str(); {
		case cell == "":
			return value.Nil, nil
		case c.cells == record.String || c.as == record.String:
			v = value.OfString(cell)
		default:
			return c.readCell(cell)
		}
	}
	switch kind := v.Kind(); {
	case kind == value.Null || kind == value.String && c.emptyAsNull && v.Str() == "":
		return value.Nil, nil
	case c.as == record.Undeclared, c.as == record.Exact && kind.IsNumber(), c.as == record.Timestamp && kind.IsTemporal() && kind != value.Time:
		return v, nil
	case kind == value.String:
		return c.parse(c.as, v.Str())
	}
	text, err := value.AppendText(nil, v)
	if err == nil && c.as != record.String {
		err = errors.New(c.as.Misfit(c.Field.Name, string(text)))
	}
	return value.OfString(value.Borrow(text)), err
}

func (c *Column) readCell(cell string) (value.Value, error) {
	sample := &c.Field.Sample
	if (c.cells == record.Exact || c.cells == record.Undeclared && sample.Number != "" && sample.Text == "" && !record.IsCode(cell)) &&
		sample.Style.Marks == 0 && sample.Style.Patterns == nil {
		if d, ok := decimal.Parse(cell); ok {
			return value.OfExact(d), nil
		}
	}
	if c.cells == record.Undeclared {
		return c.settle(cell)
	}
	return c.parse(c.cells, cell)
}

func (c *Column) parse(as record.Type, cell string) (value.Value, error) {
	v, fits, err := c.Field.Parse(as, cell)
	if err == nil && !fits {
		err = errors.New(as.Misfit(c.Field.Name, cell))
	}
	return v, err
}

// settle reads a cell as the opening rows of its column are. One that contradicts them fails the run.
func (c *Column) settle(cell string) (value.Value, error) {
	sample, opening := &c.Field.Sample, "text"
	switch {
	case sample.Mixed():
		return value.Nil, &record.Fatal{Err: c.mixed()}
	case sample.Numeric():
		if v, fits, err := c.Field.Parse(record.Exact, cell); err != nil || fits && !record.IsCode(cell) {
			return v, err
		}
		if opening = "numbers"; c.use == Equality && !record.IsCode(cell) {
			return value.OfString(cell), nil
		}
	case !sample.Style.LooksNumeric(cell):
		return value.OfString(cell), nil
	case sample.Blank():
		opening = "blanks"
	}
	return value.Nil, &record.Fatal{Err: c.unsettled(fmt.Sprintf("is %s here but has only %s in the opening rows", diag.Quote(cell), opening))}
}

func (c *Column) mixed() error {
	sample := c.Field.Sample
	return c.unsettled(fmt.Sprintf("holds both numbers (%s) and text or codes (%s)", diag.Quote(sample.Number), diag.Quote(sample.Text)))
}

func (c *Column) unsettled(why string) error {
	return diag.Errorf(diag.Span{}, "field %s %s, and nothing says whether to compare it as a number or as text", diag.Quote(c.Field.Name), why).
		Hint("add as: number or as: text beside the field, or declare its type under the read step's types")
}

// Columns is a whole key.
type Columns []*Column

// Of returns the columns that a flow names.
func Of(schema record.Schema, keys flow.RowKeys, use Use) (columns Columns, _ error) {
	for _, k := range keys {
		c, err := New(schema, k.Field, k.Comparison, use)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	return columns, nil
}

// Append appends the key of a row, and reports whether any part of it is null.
func (k Columns) Append(dst []byte, b *record.Batch, row int) (_ []byte, hasNull bool, _ error) {
	for _, c := range k {
		// The usual text is worth sparing the calls.
		if from := &b.Columns[c.At]; from.Values == nil && !from.Deferred && c.isSpelling() {
			if raw := b.Text.Raw(row, from.Cell); raw != "" && raw[0] != '"' {
				dst = c.appendString(dst, raw)
				continue
			}
		}
		var err error
		v, plain := c.Plain(b, row)
		if !plain {
			v, err = c.Read(b.Value(row, c.At))
		}
		if err == nil {
			dst, err = c.Append(dst, v)
		}
		if err != nil {
			return dst, false, err
		}
		hasNull = hasNull || v.IsNull()
	}
	return dst, hasNull, nil
}
