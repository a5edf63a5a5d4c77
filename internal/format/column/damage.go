package column

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/input"
)

// placed is an error that already names its file.
type placed struct{ error }

func (p placed) Unwrap() error { return p.error }

// Refusal is the error for a sound file that has something which isn't supported.
type Refusal struct{ What string }

func (r *Refusal) Error() string { return r.What }

// Refusef returns a Refusal.
func Refusef(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

// RefuseType returns the Refusal of a column's type.
func RefuseType(column, name string) error {
	return diag.WithHint(Refusef("column %s has the type %s, which is not supported", diag.Quote(column), name),
		"cast it to another type, or leave it out, in the program that writes the file")
}

// Locate puts a file and a place in it before an error, which may be nil.
func Locate(err error, file, place string, args ...any) error {
	if _, done := errors.AsType[placed](err); done || err == nil {
		return err
	}
	if _, sound := errors.AsType[*Refusal](err); sound {
		return placed{fmt.Errorf("can't read %s: %w", file, err)}
	}
	fault := "damaged"
	if _, large := errors.AsType[excess](err); large {
		fault = "damaged or too large"
	}
	return placed{fmt.Errorf("%s is %s %s: %w", file, fault, fmt.Sprintf(place, args...), err)}
}

type excess struct{ error }

// Excessf returns the error for a part of a file that passes a stated limit.
func Excessf(format string, args ...any) error { return excess{fmt.Errorf(format, args...)} }

// CutShort is the error for a file that ends too soon.
func CutShort(file string, size int64) error {
	return placed{diag.WithHint(fmt.Errorf("%s is cut short at byte %d", file, size), "write it or copy it again")}
}

// ErrGarbled is the error for metadata that makes no sense.
var ErrGarbled = errors.New("its description is garbled")

// Garbled, when deferred, turns into ErrGarbled the panic of a library that follows an offset out of its bytes.
func Garbled(err *error) {
	if caught := recover(); caught != nil {
		if _, ok := caught.(runtime.Error); !ok {
			panic(caught)
		}
		*err = ErrGarbled
	}
}

// Mismatch is the error for a file that starts with head, and so isn't of the format that was expected.
func Mismatch(file, format string, head []byte) error {
	if len(head) == 0 {
		return placed{fmt.Errorf("%s is empty, so it is not %s", file, format)}
	}
	if bytes.HasPrefix(head, []byte("FEA1")) {
		return placed{diag.WithHint(fmt.Errorf("%s is Feather version 1, which is not supported", file), "write it as version 2")}
	}
	found := "has no mark of that format"
	if utf8.Valid(head) && !bytes.ContainsRune(head, 0) {
		found = "looks like text"
	}
	if kind := input.Binary(head); kind != "" {
		found = "looks like " + kind
	}
	return placed{diag.WithHint(fmt.Errorf("%s is not %s: at byte 0 it %s", file, format, found),
		"say what it is with --from (in a flow, format)")}
}

// Placed marks an error, which may be nil, as one that Locate leaves alone.
func Placed(err error) error {
	if err == nil {
		return nil
	}
	return placed{err}
}
