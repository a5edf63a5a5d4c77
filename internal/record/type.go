package record

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Type is the type of a column. A column of any type may also hold null, and value.Cell for a cell that
// is still as its file spelled it, which Type.Parse reads.
type Type uint8

// The comments name the kinds of value that each type holds.
const (
	Undeclared Type = iota // only Cell: read as the script uses it
	String                 // String
	Integer                // Long
	Number                 // Double
	Decimal                // Decimal
	Boolean                // Bool
	Date                   // Date
	Time                   // Time
	Timestamp              // DateTime or Moment
	Bytes                  // Bytes
	List                   // List
	Record                 // Record
	Exact                  // Exact: computed from undeclared numbers
	Any                    // any of these, row by row
)

var typeNames = []string{
	"undeclared", "string", "integer", "number", "decimal", "boolean", "date", "time", "timestamp", "bytes",
	"list", "record", "decimal", "any",
}

func (t Type) String() string { return typeNames[t] }

// Declarable lists the types that a column of a text file can be given.
func Declarable() []string { return typeNames[String : Bytes+1] }

// ParseType returns the declarable type of that name.
func ParseType(name string) (Type, error) {
	for t := String; t <= Bytes; t++ {
		if strings.EqualFold(name, t.String()) {
			return t, nil
		}
	}
	return 0, fmt.Errorf("unknown type %q: the types are %s", name, strings.Join(Declarable(), ", "))
}

// Parse reads a cell as a value of type t. A blank cell is null, except as a string. It reports whether
// the cell fits; Misfit words the error.
func (t Type) Parse(cell string) (value.Value, bool) {
	if t == String {
		return value.OfString(cell), true
	}
	if cell = value.Trim(cell); cell == "" {
		return value.Nil, true
	}
	if t != Boolean && t != Bytes && t != Number && value.StartsWithLetter(cell) {
		return value.Nil, false
	}
	switch t {
	case Integer:
		d, ok := value.ParseNumber(cell)
		n, whole := d.Int64()
		return value.OfLong(n), ok && whole
	case Number:
		return parseDouble(cell)
	case Decimal:
		d, ok := value.ParseNumber(cell)
		return value.OfDecimal(d), ok
	case Exact:
		d, ok := value.ParseNumber(cell)
		return value.OfExact(d), ok
	case Boolean:
		b := strings.EqualFold(cell, "true")
		return value.OfBool(b), b || strings.EqualFold(cell, "false")
	case Date:
		d, ok := date.ParseDate(cell)
		return value.OfDate(d), ok
	case Time:
		t, ok := date.ParseTime(cell)
		return value.OfTime(t), ok
	case Timestamp:
		return parseTimestamp(cell)
	case Bytes:
		b, err := base64.StdEncoding.DecodeString(cell)
		return value.OfBytes(value.Borrow(b)), err == nil
	}
	return value.Nil, false
}

func parseDouble(cell string) (value.Value, bool) {
	if d, ok := value.ParseNumber(cell); ok {
		f := d.Float64()
		if cell[0] == '-' {
			f = math.Copysign(f, -1)
		}
		return value.OfDouble(f), !math.IsInf(f, 0)
	}
	if cell != "NaN" && cell != "Infinity" && cell != "-Infinity" {
		return value.Nil, false
	}
	f, err := strconv.ParseFloat(cell, 64)
	return value.OfDouble(f), err == nil
}

func parseTimestamp(cell string) (value.Value, bool) {
	if t, ok := date.ParseDateTime(cell); ok {
		return value.OfDateTime(t), true
	}
	if m, ok := date.ParseMoment(cell); ok {
		return value.OfMoment(m), true
	}
	d, ok := date.ParseDate(cell)
	return value.OfDateTime(date.DateTime{Seconds: int64(d) * 86400}), ok
}

var wanted = [Any + 1]string{
	Integer: "a whole number of at most 64 bits", Number: "a number", Decimal: "a number", Exact: "a number",
	Boolean: "true or false", Date: "a date such as 2024-12-31", Time: "a time such as 16:15:00",
	Timestamp: "a timestamp such as 2024-12-31T16:15:00", Bytes: "Base64",
}

// Misfit says that a field's cell is not of type t.
func (t Type) Misfit(field, cell string) string {
	return "field " + diag.Quote(field) + " is " + diag.Quote(cell) + ", which is not " + wanted[t]
}
