// Package record is what flows between steps: types, schemas and batches of rows.
package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Field is a column of a schema.
type Field struct {
	Name string
	Type Type
	// Spelled says that every value is a cell of a text file, so an empty one is '' when read as text.
	Spelled bool
	// Sample is what the opening rows say of the column's undeclared cells.
	Sample Sample
	// Shape is the type in detail, if a typed source gave it or a survey found it. Read it with Settled.
	Shape *Shape
	// Usage is its FOCUS format, if it has one.
	Usage Usage
}

// Schema is the columns of a stream of rows, in order. It is never changed once built.
type Schema []Field

// Names returns the names of the columns.
func (s Schema) Names() []string {
	names := make([]string, len(s))
	for i, f := range s {
		names[i] = f.Name
	}
	return names
}

// Titled returns a header's texts: the given ones, which go by position, or if there are none the names.
func (s Schema) Titled(titles []string) ([]string, error) {
	if len(titles) == 0 {
		return s.Names(), nil
	}
	if len(titles) != len(s) {
		return nil, fmt.Errorf("there are %d titles for %d columns", len(titles), len(s))
	}
	return titles, nil
}

// Find returns the position of the column called name, or -1. Names match exactly first, then ignoring
// case and outer blanks. It is an error if two columns match equally well.
func (s Schema) Find(name string) (int, error) {
	found, trimmed := -1, strings.TrimSpace(name)
	for loose := false; ; loose = true {
		for i := range s {
			if own := s[i].Name; own != name && (!loose || !equalLoosely(own, trimmed)) {
				continue
			}
			if found >= 0 {
				return -1, fmt.Errorf("columns %d and %d are both called %s; rename one of them", found+1, i+1, diag.Quote(name))
			}
			found = i
		}
		if found >= 0 || loose {
			return found, nil
		}
	}
}

// equalLoosely ignores case, and the outer blanks of name. Names mostly differ in their last byte, if both are ASCII.
func equalLoosely(name, trimmed string) bool {
	if name != "" && trimmed != "" {
		if a, b := name[len(name)-1], trimmed[len(trimmed)-1]; a > ' ' && a|b < utf8.RuneSelf && a|0x20 != b|0x20 {
			return false
		}
	}
	return strings.EqualFold(strings.TrimSpace(name), trimmed)
}

// Need is Find for a name that must match a column.
func (s Schema) Need(name string) (int, error) {
	column, err := s.Find(name)
	if err == nil && column < 0 {
		err = s.Unknown(name)
	}
	return column, err
}

// Unknown returns the error for a name that matches no column. With no name near it, the columns are listed,
// which shows a title that was taken for the header, or a wrong delimiter.
func (s Schema) Unknown(name string) error {
	const mostListed = 8
	near := diag.DidYouMean(name, s.Names())
	err := fmt.Errorf("there is no field %s%s", diag.Quote(name), near)
	if near != "" || len(s) == 0 {
		return err
	}
	var listed []string
	for _, f := range s[:min(len(s), mostListed)] {
		listed = append(listed, diag.Quote(f.Name))
	}
	if len(s) > mostListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(s)-mostListed))
	}
	return diag.WithHint(err, "the fields are %s", strings.Join(listed, ", "))
}

// Declare gives types to columns, by name, while the schema is being built.
func (s Schema) Declare(types map[string]Type) error {
	for _, name := range slices.Sorted(maps.Keys(types)) {
		column, err := s.Need(name)
		if err != nil {
			return err
		}
		field := &s[column]
		if field.Type != Undeclared && field.Type != types[name] {
			return fmt.Errorf("%q is declared as both %s and %s", field.Name, field.Type, types[name])
		}
		field.Type = types[name]
	}
	return nil
}
