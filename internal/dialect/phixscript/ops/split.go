package ops

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func splitTexts(e *rt.Env, whole, by value.Value) (s, separator string) {
	if !whole.Kind().IsText() {
		whole = Text(e, whole)
	}
	if !by.Kind().IsText() {
		by = Text(e, by)
	}
	if by.Str() == "" {
		panic(Failf("the separator is empty"))
	}
	e.Work(len(whole.Str()) / 8)
	return whole.Str(), by.Str()
}

// Split returns the parts of a text between a separator, without blanks around them. Null and empty text have none.
func Split(e *rt.Env, whole, by value.Value) *Array {
	s, separator := splitTexts(e, whole, by)
	if s == "" {
		return NewArray(e, 0)
	}
	count := strings.Count(s, separator)
	e.Work(count)
	parts := NewArray(e, count+1)
	items := parts.Items
	for range count {
		at := strings.IndexByte(s, separator[0])
		if len(separator) > 1 {
			at += strings.Index(s[at:], separator)
		}
		items, s = append(items, value.OfString(text.Trim(s[:at]))), s[at+len(separator):]
	}
	parts.Items = append(items, value.OfString(text.Trim(s)))
	return parts
}

// CountParts returns how many elements Split would give.
func CountParts(e *rt.Env, whole, by value.Value) int64 {
	if s, separator := splitTexts(e, whole, by); s != "" {
		return int64(strings.Count(s, separator) + 1)
	}
	return 0
}

// PartAt returns the element that Split would give at a position, or null.
func PartAt(e *rt.Env, whole, by value.Value, position int64) value.Value {
	s, separator := splitTexts(e, whole, by)
	for more := s != ""; more && position > 0; position-- {
		var part string
		if part, s, more = strings.Cut(s, separator); position == 1 {
			return value.OfString(text.Trim(part))
		}
	}
	return value.Nil
}
