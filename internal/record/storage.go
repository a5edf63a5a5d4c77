package record

import "slices"

// Storage is how a columnar file held a type, so that an unchanged column can be written in the same way.
// The zero Storage is the usual way.
type Storage struct {
	Form   Form
	Layout Layout
	// Bits is the width of an Integer or a Number, or in Arrow of a Decimal or a Date.
	Bits int
	// Size is the length that all Bytes or Lists have, or in Parquet the bytes of a Decimal.
	Size int
	// Unit is how many ticks of a Time or a Timestamp make a second.
	Unit int64
	// Zone is the name or offset of the zone in which a Timestamp is shown.
	Zone string
	// Required says that a part of a List or a Record, or a column as a file describes it, is never null.
	Required bool
	// IndexBits, unless it is 0, says that Arrow has the values in a dictionary, and how wide its indexes are.
	IndexBits     int
	UnsignedIndex bool
}

// Form narrows a type.
type Form uint8

// The comments name the type that each form narrows.
const (
	Unsigned  Form = iota + 1 // Integer, or for 64 bits Decimal
	UUID                      // String
	JSON                      // String
	Enum                      // String
	AllNull                   // String
	BSON                      // Bytes
	Int96                     // Timestamp
	UTCTime                   // Time
	KeyValues                 // a map: Record, or List if the keys are nested; Item has the key and the value as Members
)

// Layout is one of Arrow's ways to lay out values whose length varies.
type Layout uint8

// The layouts are bits: a list may have both.
const (
	Large Layout = 1 << iota
	View
)

// Contains reports whether test holds for the shape or for any part of it.
func (s *Shape) Contains(test func(*Shape) bool) bool {
	return test(s) || s.Item != nil && s.Item.Contains(test) ||
		slices.ContainsFunc(s.Members, func(m Member) bool { return m.Contains(test) })
}

func (s *Shape) isMap() bool { return s.Stored.Form == KeyValues }
