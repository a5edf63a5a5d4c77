package jregex

import (
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareString(lib *rt.Library) {
	c := lib.Class(rt.String)
	c.Method("matches", "Whether a regular expression matches the whole text.", rt.Fn2(Matches[string]).Check(1, Supported)).
		Example(`'02134'.matches(/\d{5}(-\d{4})?/)`, "true")
	c.Method("replaceAll", "Replaces each match of a regular expression; $1 and ${name} stand for groups.",
		rt.Fn3(ReplaceAll[string]).Check(1, Supported)).
		Example(`'Marsh, Ada'.replaceAll(/(\w+), (\w+)/, '$2 $1')`, "Ada Marsh")
	c.Method("replaceFirst", "Replaces the first match of a regular expression.", rt.Fn3(ReplaceFirst[string]).Check(1, Supported)).
		Example(`'007'.replaceFirst(/^0+/, '')`, "7")
	splitter := func(delimiters bool) *rt.Impl {
		return rt.Fn3(func(e *rt.Env, s, pattern string, limit int32) *jcollect.Array {
			return split(e, s, pattern, limit, delimiters)
		}).Returns(stringArray()).Check(1, Supported)
	}
	c.Method("split", "The parts around the matches of a regular expression: at most limit of them, "+
		"and without the empty ones at the end unless a limit is given.",
		rt.Fn2(Split[string]).Returns(stringArray()).Check(1, Supported), splitter(false)).
		Example(`'a,b,,'.split(',').size()`, "2").Example(`'a,b,,'.split(',', -1).size()`, "4").
		Example(`['', ',,', ',a'].collect { it.split(',').size() }`, "[1, 0, 2]")
	c.Method("splitWithDelimiters", "The parts around the matches of a regular expression, and the matches between them.", splitter(true)).
		Example(`'a1b'.splitWithDelimiters(/\d/, 0).join('|')`, "a|1|b")
}

func stringArray() rt.Type { return jcollect.StringArrayClass.Type() }

// Matches is String.matches.
func Matches[P Source](e *rt.Env, s string, pattern P) bool {
	search := Open(e, pattern, s)
	matched := search.Matches()
	search.Close()
	return matched
}

// ReplaceAll is String.replaceAll.
func ReplaceAll[P Source](e *rt.Env, s string, pattern P, replacement string) string {
	if old, ok := any(pattern).(string); ok && isPlain(old) && (replacement == "" || isPlain(replacement)) {
		return jtext.Replace(e, s, old, replacement)
	}
	search := Open(e, pattern, s)
	s = replace(e, &search.Matcher, replacement, true)
	search.Close()
	return s
}

// isPlain reports whether a pattern is ASCII that stands for itself, and so needs no matcher.
func isPlain(pattern string) bool {
	for i := range len(pattern) {
		switch c := pattern[i]; c {
		case '.', '$', '|', '(', ')', '[', ']', '{', '}', '^', '?', '*', '+', '\\':
			return false
		default:
			if c >= utf8.RuneSelf {
				return false
			}
		}
	}
	return pattern != ""
}

// ReplaceFirst is String.replaceFirst.
func ReplaceFirst[P Source](e *rt.Env, s string, pattern P, replacement string) string {
	search := Open(e, pattern, s)
	s = replace(e, &search.Matcher, replacement, false)
	search.Close()
	return s
}

// Split is String.split with no limit.
func Split[P Source](e *rt.Env, s string, pattern P) *jcollect.Array {
	if separator, ok := any(pattern).(string); ok && len(separator) == 1 && isPlain(separator) {
		return splitAt(e, s, separator[0])
	}
	return split(e, s, pattern, 0, false)
}

// splitAt is Split for a pattern that is one plain character, which needs no matcher.
func splitAt(e *rt.Env, s string, separator byte) *jcollect.Array {
	charge(e, s)
	rest, count := s, 0
	for rest != "" && rest[len(rest)-1] == separator {
		rest = rest[:len(rest)-1]
	}
	if rest != "" || s == "" {
		count = 1 + strings.Count(rest, string(rune(separator)))
	}
	jcollect.Reserve(e, 0, count)
	parts := e.Values(count)[:count]
	for i := range parts {
		end := 0
		for end < len(rest) && rest[end] != separator {
			end++
		}
		parts[i], rest = value.OfString(rest[:end]), rest[min(end+1, len(rest)):]
	}
	return jcollect.ArrayOf(e, rt.String, false, parts)
}

func split[P Source](e *rt.Env, s string, pattern P, limit int32, delimiters bool) *jcollect.Array {
	search := Open(e, pattern, s)
	if len(s) > manyParts {
		// Count first, so that a text of too many parts is refused before they take any memory.
		parts := 1
		for parts != int(limit) && search.Find() {
			parts++
		}
		rt.CheckItems(parts)
	}
	search.parts = search.AppendSplit(search.parts[:0], int(limit), delimiters)
	parts := jcollect.OfStrings(e, search.parts)
	if len(search.parts) > keptParts {
		search.parts = nil
	}
	search.Close()
	return parts
}

const (
	// manyParts is a number of parts that is still well within the limits.
	manyParts = 1 << 21
	// keptParts bounds the room that a search keeps for the next split.
	keptParts = 1 << 18
)
