// Package json reads and writes rows as JSON objects: one to a line, or all in one array.
//
// A key may first appear in the last row, and a schema is fixed before the run, so a source reads its input twice:
// once for the keys and the types of their values, which a tentative run cuts short, and once for the rows. Both times
// the cutter only finds where records end, and workers parse them side by side. A batch keeps the spelling of each
// member beside its value, so that a JSON target copies those that no step has replaced.
package json

import "github.com/rowsmith/rowsmith/internal/record"

// The stated limits.
const (
	MostRecordBytes = 64 << 20
	// MostKeys bounds the different keys of all the rows together, each of which is a column.
	MostKeys = 10_000
	// MostDepth bounds the lists and records that are inside one another.
	MostDepth = 500
	// MostDigits bounds both the length of a number and the size of its exponent.
	MostDigits = 1000
)

// Layout is how the objects stand in a file.
type Layout uint8

// The layouts.
const (
	Lines Layout = iota + 1
	Array
)

// ReadOptions say how to read a file.
type ReadOptions struct {
	Layout Layout
	// Types holds the declared types, by key.
	Types map[string]record.Type
	// Dates says how the strings that are declared as dates are spelled. Its Marks must be 0.
	Dates record.Style
	// Patterns holds those of the keys that have their own.
	Patterns []record.ColumnPattern
	// Tentative takes the columns from the opening rows. A later row that would change them then fails the run.
	Tentative bool
}
