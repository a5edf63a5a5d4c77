package temporal

import (
	"fmt"
	"math"

	"github.com/rowsmith/rowsmith/internal/lib/checked"
)

// Cause sorts errors by what a caller might do about them.
type Cause uint8

// The causes of an Error.
const (
	Invalid     Cause = iota // a value is out of range, or cannot be had
	Unsupported              // the kind of value has no such field or unit
	Overflow                 // a result does not fit its integer
)

// Error is why an operation failed.
type Error struct {
	Cause   Cause
	Message string
}

func (e *Error) Error() string { return e.Message }

// Invalidf returns an Error whose cause is Invalid.
func Invalidf(format string, args ...any) error { return &Error{Invalid, fmt.Sprintf(format, args...)} }

func unsupportedField(f Field) error { return &Error{Unsupported, "Unsupported field: " + f.String()} }
func unsupportedUnit(u Unit) error   { return &Error{Unsupported, "Unsupported unit: " + u.String()} }

var (
	errLongOverflow = &Error{Overflow, "long overflow"}
	errIntOverflow  = &Error{Overflow, "integer overflow"}
)

// exact is 64-bit arithmetic that remembers its first overflow.
type exact struct{ err error }

func (e *exact) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *exact) add(a, b int64) int64 {
	sum, fits := checked.Add(a, b)
	if !fits {
		e.fail(errLongOverflow)
	}
	return sum
}

func (e *exact) mul(a, b int64) int64 {
	product, fits := checked.Mul(a, b)
	if !fits {
		e.fail(errLongOverflow)
	}
	return product
}

func (e *exact) narrow(n int64) int32 {
	if n < math.MinInt32 || n > math.MaxInt32 {
		e.fail(errIntOverflow)
	}
	return int32(n)
}
