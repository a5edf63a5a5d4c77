// Package diag describes problems in the user's terms: a place in a source, a caret and a hint.
package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Source is the text of a script or flow.
type Source struct {
	Name string
	Text string
	// LinesAbove and Indent place a script that is written inside another file.
	LinesAbove, Indent int
}

// Span is a range of bytes in a source. The zero Span is nowhere.
type Span struct {
	Source     *Source
	Start, End int
}

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Source, s.Start, last.End} }

// Text returns what the span covers, or "" for nowhere.
func (s Span) Text() string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Text[s.Start:s.End]
}

// Position returns the line and column of the span's start, both from 1, or zeros for nowhere.
func (s Span) Position() (line, column int) {
	if s.Source == nil {
		return 0, 0
	}
	start, _ := s.line()
	before := s.Source.Text[:start]
	line = strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	column = utf8.RuneCountInString(s.Source.Text[start:s.Start])
	return s.Source.LinesAbove + line + 1, s.Source.Indent + column + 1
}

// String returns name:line:column.
func (s Span) String() string {
	if s.Source == nil {
		return ""
	}
	line, column := s.Position()
	return fmt.Sprintf("%s:%d:%d", s.Source.Name, line, column)
}

// line returns the bounds of the line on which the span starts.
func (s Span) line() (start, end int) {
	text := s.Source.Text
	start = strings.LastIndexAny(text[:s.Start], "\r\n") + 1
	if n := strings.IndexAny(text[s.Start:], "\r\n"); n >= 0 {
		return start, s.Start + n
	}
	return start, len(text)
}
