// Package xmltree reads the XML of Kettle and Hop into elements that remember whether anything has asked for them.
//
// A path is tags with slashes between them, as in "file/name", and "a|b" is the first of two paths that exists. As
// in Kettle, the case of a tag doesn't matter. A nil *Element is an element with nothing in it.
package xmltree

import (
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Element is an XML element. Kettle has no use for attributes.
type Element struct {
	Tag      string
	Children []*Element
	// At is the start tag.
	At diag.Span

	text string
	read bool
}

// Child returns the first element at a path, or nil. The path "" is e itself.
func (e *Element) Child(path string) *Element {
	if all := e.All(path); len(all) > 0 {
		return all[0]
	}
	return nil
}

// All returns every element at a path.
func (e *Element) All(path string) []*Element {
	if e == nil {
		return nil
	} else if path == "" {
		return []*Element{e}
	}
	for choice := range strings.SplitSeq(path, "|") {
		found := []*Element{e}
		for tag := range strings.SplitSeq(choice, "/") {
			var below []*Element
			for _, parent := range found {
				for _, child := range parent.Children {
					if strings.EqualFold(child.Tag, tag) {
						below = append(below, child)
					}
				}
			}
			found = below
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Has reports whether there is an element at a path.
func (e *Element) Has(path string) bool { return e.Child(path) != nil }

// Text returns the text at a path, blanks included, and marks it as read.
func (e *Element) Text(path string) string {
	child := e.Child(path)
	if child == nil {
		return ""
	}
	// Some versions write an option twice.
	for _, twin := range e.All(path) {
		twin.read = twin.read || len(twin.Children) == 0 && twin.text == child.text
	}
	return child.text
}

// Bool reports whether the text at a path is Y.
func (e *Element) Bool(path string) bool { return e.BoolOr(path, false) }

// BoolOr is Bool with a value for an element that is absent or empty.
func (e *Element) BoolOr(path string, otherwise bool) bool {
	switch strings.ToLower(strings.TrimSpace(e.Text(path))) {
	case "":
		return otherwise
	case "y", "yes", "true":
		return true
	}
	return false
}

// Int returns the whole number at a path. As in Kettle, any other text gives otherwise.
func (e *Element) Int(path string, otherwise int) int {
	n, err := strconv.ParseInt(strings.TrimSpace(e.Text(path)), 10, 32)
	if err != nil {
		return otherwise
	}
	return int(n)
}

// Ignore marks as read all that is at or below the paths: options that don't change a result.
func (e *Element) Ignore(paths ...string) {
	for _, path := range paths {
		for choice := range strings.SplitSeq(path, "|") {
			for _, child := range e.All(choice) {
				child.read = true
			}
		}
	}
}

// Option is an element that has text, and its path.
type Option struct {
	Path, Text string
	At         diag.Span
}

// Unread returns the elements below e that nothing has read, but for those that are blank or switched off.
func (e *Element) Unread() (options []Option) {
	if e == nil || e.read {
		return nil
	}
	for _, child := range e.Children {
		if text := strings.TrimSpace(child.text); !child.read && text != "" && text != "N" && text != "false" {
			options = append(options, Option{child.Tag, text, child.At})
		}
		for _, below := range child.Unread() {
			below.Path = child.Tag + "/" + below.Path
			options = append(options, below)
		}
	}
	return options
}
