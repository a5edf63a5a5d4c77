package dbms

import (
	"fmt"
	"math"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Column is a column of a table or of a result.
type Column struct {
	// Declared is the database's own name for the type.
	Name, Declared string
	// Type is Any where each value has its own.
	Type record.Type
	// Native is the driver's own number for the type.
	Native uint32
	// Loose says that the database doesn't hold values to what is declared.
	Loose bool

	// Length is the most characters, or bytes, or 0. Fixed says that shorter values are padded.
	Length int
	Fixed  bool
	// Rounds says that the column keeps only Scale digits after the point, of a number or of the seconds.
	Rounds        bool
	Digits, Scale int
	// Single marks a floating-point number of 32 bits, and Zoned a timestamp that is an instant.
	Single, Zoned bool
	// Item describes the items of a List.
	Item *Column

	// Required says that a new row needs a value, and Generated that it can't be given one.
	Required, Generated bool
	// RefusesNull says that the database would store something else for a null, and Hidden that SELECT * leaves it out.
	RefusesNull, Hidden bool

	// Parse, if set, reads the database's text for a value, and reports whether it is one of the type.
	Parse func(text string) (value.Value, bool)
	// Special, if set, reads text that the column takes although no file's type has it. The value is a String, such as
	// infinity, if that is the only way to hold it.
	Special func(text string) (value.Value, bool)
	// Adapt, if set, has the last word on a value that is about to be stored and isn't null.
	Adapt func(v value.Value) (value.Value, error)
}

// Verbatim returns a Special that passes on the texts that a test accepts.
func Verbatim(accepts func(text string) bool) func(string) (value.Value, bool) {
	return func(text string) (value.Value, bool) { return value.OfString(text), accepts(text) }
}

// Field returns the column as the steps see it.
func (c *Column) Field() record.Field {
	field := record.Field{Name: c.Name, Type: c.Type}
	if shape := c.shape(); shape != nil {
		field.Settle(*shape)
	}
	return field
}

func (c *Column) shape() *record.Shape {
	switch {
	case c.Loose:
	case c.Type == record.Decimal && c.Digits > 0 && c.Scale >= 0 && c.Scale <= c.Digits:
		return &record.Shape{Type: c.Type, Digits: c.Digits, Scale: c.Scale}
	case c.Type == record.Time || c.Type == record.Timestamp:
		return &record.Shape{Type: c.Type, Zoned: c.Zoned}
	}
	return nil
}

// Format returns the FOCUS format that says more of the column than its type does, or nothing.
func (c *Column) Format() string {
	const longestText, widestNumber = 32767, 44
	switch {
	case c.Type == record.String && c.Length > 0 && c.Length <= longestText && c.Fixed:
		return fmt.Sprintf("A%d", c.Length)
	case c.Type == record.String && c.Length > 0 && c.Length <= longestText:
		return fmt.Sprintf("A%dV", c.Length)
	case c.Type == record.Date:
		return "YYMD"
	case c.Type != record.Decimal || c.shape() == nil || c.Digits+2 > widestNumber:
		return ""
	case c.Scale == 0:
		return fmt.Sprintf("P%d", c.Digits+1) // the width counts the sign and the point
	}
	return fmt.Sprintf("P%d.%d", c.Digits+2, c.Scale)
}

// Read returns a cell of a chunk as a value of the column's type. What the type has no value for, such as a date of
// 0000-00-00, comes as a Cell: it can be copied, and is a bad row for whatever reads it.
func (c *Column) Read(cell value.Value, arena *value.Arena) value.Value {
	kind := cell.Kind()
	if kind == value.Null || c.Type == record.Any {
		return cell
	}
	var v value.Value
	var ok bool
	switch {
	case c.Parse != nil && (kind == value.String || kind == value.Bytes):
		v, ok = c.Parse(cell.Str())
	case kind == value.String:
		v, ok = c.readText(cell.Str())
	case kind == value.Bytes:
		v, ok = cell, c.Type == record.Bytes
	default:
		v, ok = c.readNumber(cell)
	}
	if ok {
		return v
	}
	text, _ := value.AppendText(arena.Buffer(), cell)
	if c.Type == record.String {
		return value.OfString(arena.String(text))
	}
	return value.OfCell(arena.String(text), 0)
}

func (c *Column) readText(text string) (value.Value, bool) {
	switch c.Type {
	case record.String:
		return value.OfString(text), true
	case record.Integer:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return value.OfLong(n), true
		}
	case record.Number:
		f, err := strconv.ParseFloat(text, 64)
		return value.OfDouble(f), err == nil
	case record.Bytes:
		return value.OfBytes(text), true
	case record.Date:
		if t, ok := date.ParseDateTime(text); ok {
			return value.OfDate(t.Date()), t.Time() == 0
		}
	}
	v, ok := c.Type.Parse(text)
	if c.Zoned && v.Kind() == value.DateTime {
		v = value.OfMoment(v.DateTime().AtOffset(0))
	}
	return v, ok
}

func (c *Column) readNumber(n value.Value) (value.Value, bool) {
	whole := n.Kind() == value.Long
	switch c.Type {
	case record.Integer:
		return n, whole
	case record.Number:
		return value.OfDouble(n.AsDouble()), true
	case record.Boolean:
		return value.OfBool(n.Long() != 0), whole && uint64(n.Long()) <= 1
	case record.Decimal:
		if whole {
			return value.OfDecimal(n.Decimal().Pad(int32(max(c.Scale, 0)))), true
		}
		if f := n.Double(); !math.IsInf(f, 0) && !math.IsNaN(f) {
			return value.OfDecimal(decimal.Shortest(f, 64).Pad(int32(max(c.Scale, 0)))), true
		}
	}
	return value.Nil, false
}
