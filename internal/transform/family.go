package transform

import "github.com/rowsmith/rowsmith/internal/record"

// Family is a set of types whose values can be compared with each other.
type Family uint8

// The families. Open is that of an undeclared column, and of one whose type may differ by row.
const (
	Open Family = iota
	Texts
	Numbers
	Booleans
	Dates
	Times
	Binary
	Nested
)

// FamilyOf returns the family of a type.
func FamilyOf(t record.Type) Family {
	switch t {
	case record.String:
		return Texts
	case record.Integer, record.Number, record.Decimal, record.Exact:
		return Numbers
	case record.Boolean:
		return Booleans
	case record.Date, record.Timestamp:
		return Dates
	case record.Time:
		return Times
	case record.Bytes:
		return Binary
	case record.List, record.Record:
		return Nested
	}
	return Open
}
