package record

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Shape is a type in the detail that a typed file or a table needs. It is never changed once built.
type Shape struct {
	// Type is never Undeclared, Exact or Any.
	Type Type
	// Digits is how many a Decimal has in all, or 0 if there is no bound, and Scale how many follow the point.
	Digits, Scale int
	// Zoned says that a Timestamp holds instants, and not wall-clock times.
	Zoned bool
	// Nanos says that a Time or a Timestamp may be finer than a microsecond.
	Nanos bool
	// Item is the shape of a List's items, and Members those of a Record's.
	Item    *Shape
	Members []Member
	Stored  Storage
	// NeverNull says that the column had no nulls in its source. Steps may have added some, so Equal ignores it.
	NeverNull bool
}

// Member is a named part of a Record's shape.
type Member struct {
	Name string
	Shape
}

// Settled returns the shape of the field's values, and false if only a look at all of them can tell. That is so of
// a map, whose keys are the names of a Record's members.
func (f *Field) Settled() (Shape, bool) {
	if f.Shape != nil && f.Shape.Type == f.Type && !f.Shape.Contains((*Shape).isMap) {
		return *f.Shape, true
	}
	switch f.Type {
	case String, Integer, Number, Boolean, Date, Bytes:
		return Shape{Type: f.Type}, true
	}
	return Shape{Type: String}, false
}

// Settle gives the field a shape, and its type.
func (f *Field) Settle(shape Shape) { f.Type, f.Shape = shape.Type, &shape }

// Typed reads a cell of a text file as its field's type. An empty one is null.
func (f *Field) Typed(cell string) (value.Value, error) {
	switch {
	case cell == "":
		return value.Nil, nil
	case f.Type == Undeclared || f.Type == String || f.Type == Any:
		return value.OfString(cell), nil
	}
	return f.AsDeclared(cell)
}

// AsDeclared is Parse for the field's own type, with an error for a cell that doesn't fit.
func (f *Field) AsDeclared(cell string) (value.Value, error) {
	v, fits, err := f.Parse(f.Type, cell)
	if err == nil && !fits {
		err = errors.New(f.Type.Misfit(f.Name, cell))
	}
	return v, err
}

// Conform returns a value of the field as null or as the kind that shape's type holds. A decimal keeps its own scale,
// and the parts of a list or a record are left for further calls. It never loses anything: that is an error.
func (f *Field) Conform(v value.Value, shape *Shape, arena *value.Arena) (_ value.Value, err error) {
	if v.Kind() == value.Cell {
		own := f
		if f.Type != shape.Type && (f.Type == Undeclared || f.Type == Any || f.Type == List || f.Type == Record) {
			own = &Field{Name: f.Name, Type: shape.Type, Sample: f.Sample}
		}
		if v, err = own.Typed(v.Str()); err != nil {
			return value.Nil, err
		}
	}
	switch kind, t := v.Kind(), shape.Type; {
	case kind == value.Null:
		return value.Nil, nil
	case t == String && kind != value.String:
		text, err := value.AppendText(arena.Buffer(), v)
		return value.OfString(arena.String(text)), err
	case t == Timestamp && kind == value.Date && !shape.Zoned:
		return value.OfDateTime(date.DateTime{Seconds: int64(v.Date()) * 86400}), nil
	case t == Timestamp && (kind == value.Moment) != shape.Zoned:
	case t == Decimal && (kind.IsInteger() || kind.IsDecimal()):
		return value.OfDecimal(v.Decimal()), nil
	case t == Number && kind.IsNumber():
		return value.OfDouble(v.AsDouble()), nil
	case t == Integer && kind.IsDecimal():
		if n, whole := v.Decimal().Int64(); whole {
			return value.OfLong(n), nil
		}
	case t == typeOfKind(kind):
		return v, nil
	}
	text, _ := value.AppendText(nil, v)
	return value.Nil, fmt.Errorf("field %s is %s, which is not %s", diag.Quote(f.Name), diag.Quote(string(text)), shape.wanted())
}

func (s *Shape) wanted() string {
	switch {
	case s.Type == Timestamp && s.Zoned:
		return "a timestamp with an offset"
	case s.Type == Timestamp:
		return "a timestamp without an offset"
	case s.Type == List || s.Type == Record:
		return "a " + s.Type.String()
	}
	return wanted[s.Type]
}

// Equal reports whether two shapes, which may be nil, are the same.
func (s *Shape) Equal(o *Shape) bool {
	if s == nil || o == nil {
		return s == o
	}
	return s.Type == o.Type && s.Digits == o.Digits && s.Scale == o.Scale && s.Zoned == o.Zoned && s.Nanos == o.Nanos &&
		s.Stored == o.Stored && s.Item.Equal(o.Item) && slices.EqualFunc(s.Members, o.Members, func(a, b Member) bool { return a.Name == b.Name && a.Equal(&b.Shape) })
}

func typeOfKind(kind value.Kind) Type {
	switch kind {
	case value.Bool:
		return Boolean
	case value.Date:
		return Date
	case value.Time:
		return Time
	case value.DateTime, value.Moment:
		return Timestamp
	case value.Bytes:
		return Bytes
	case value.List:
		return List
	case value.Record:
		return Record
	}
	switch {
	case kind.IsInteger():
		return Integer
	case kind.IsDecimal():
		return Decimal
	case kind.IsFloat():
		return Number
	}
	return String
}
