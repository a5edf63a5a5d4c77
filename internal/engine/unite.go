package engine

import "github.com/rowsmith/rowsmith/internal/record"

// Unite returns the field of a column that has the values of both a and b, as after a merge.
func Unite(a, b record.Field) record.Field { return uniteFields(a, b) }
