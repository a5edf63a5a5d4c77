package gkettle

import (
	"strings"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/javalib/jregex"
	"github.com/rowsmith/rowsmith/internal/lib/markup"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareText(declare declarer) {
	mapping := func(name, doc, example, want string, f func(dst []byte, s string) []byte) {
		declare(name, doc, example, want, rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
			return changed(e, v, func(s string) string { return e.String(f(e.Buffer(), s)) })
		}).Returns(rt.String.OrNull()))
	}
	mapping("initCap", "Capitals at the start and after a blank or any of _,:;- and small letters elsewhere.", "'mary-ANN o.k.'", "Mary-Ann O.k.", initCap)
	mapping("escapeXml", "XML's five entities, and numbers for all that isn't ASCII.", "'<é'", "&lt;&#233;",
		func(dst []byte, s string) []byte { return markup.XML().Escape(dst, s) })
	mapping("unescapeXml", "Reads XML's five entities and numbered ones.", "'&lt;&#233;'", "<é",
		func(dst []byte, s string) []byte { return markup.XML().Unescape(dst, s) })
	mapping("escapeHtml", "The entities of HTML 4, and numbers for all else that isn't ASCII.", "'<é'", "&lt;&eacute;",
		func(dst []byte, s string) []byte { return markup.HTML().Escape(dst, s) })
	mapping("unescapeHtml", "Reads the entities of HTML 4 and numbered ones.", "'&eacute;'", "é",
		func(dst []byte, s string) []byte { return markup.HTML().Unescape(dst, s) })
	mapping("cdata", "A text that isn't empty, in a CDATA section.", "'a'", "<![CDATA[a]]>",
		func(dst []byte, s string) []byte { return append(append(append(dst, "<![CDATA["...), s...), "]]>"...) })
	declare("lpad", "A text that isn't empty, filled up on the left to a length.", "'7', '0', 3", "007", padding(true))
	declare("rpad", "A text that isn't empty, filled up on the right to a length.", "'a', 'xy', 4", "axyx", padding(false))
	declare("cut", "The part between two places, as the step Strings cut gives it. Negative places count from the end.", "'abcdef', 0, -2", "ef",
		rt.Fn3(cut).Returns(rt.String.OrNull()))
	declare("replace", "Replaces each match of a regular expression. If the replacement is null, a text that matches as a whole becomes null.",
		"'a-b', '-', '+'", "a+b", rt.Fn3(replace).Takes(0, rt.String.OrNull()).Takes(2, rt.String.OrNull()).Returns(rt.String.OrNull()))
	declare("enclose", "A text that isn't empty between enclosures, with those in it doubled. Given a separator, only if it holds that or an enclosure.",
		`'a;b', '"', ';'`, `"a;b"`, rt.Fn2(enclose), rt.Fn3(func(e *rt.Env, s, enclosure, separator string) string {
			if !strings.Contains(s, separator) && !strings.Contains(s, enclosure) {
				return s
			}
			return enclose(e, s, enclosure)
		}))
	declare("inList", "Whether a text is among those that semicolons divide. A backslash protects a semicolon. Null is in no list.", "'b', 'a;b'", "true",
		rt.Fn2(inList).Takes(0, rt.String.OrNull()).Takes(1, rt.String.OrNull()))
}

// changed applies f to a text, unless that is null or empty.
func changed(e *rt.Env, v value.Value, f func(string) string) value.Value {
	if v.Kind().IsText() && v.Str() == "" {
		return value.OfString("")
	} else if v = as(e, convert.String, v); v.IsNull() {
		return v
	}
	return value.OfString(f(v.Str()))
}

func initCap(dst []byte, s string) []byte {
	starts := true
	if lower, changed := text.Lower(make([]byte, 0, 64), s); changed {
		s = value.Borrow(lower)
	}
	for _, r := range s {
		if starts {
			r = unicode.ToTitle(r)
		}
		dst, starts = append(dst, string(r)...), strings.ContainsRune(" _,:;-", r)
	}
	return dst
}

func padding(left bool) *rt.Impl {
	return rt.Fn3(func(e *rt.Env, v value.Value, fill string, length int32) value.Value {
		return changed(e, v, func(s string) string {
			missing, unit := int(length)-text.Len(s), text.Len(fill)
			if missing <= 0 || unit == 0 {
				return s
			}
			rt.CheckText(missing)
			// A fill that doesn't go evenly is cut at the end that is far from the text.
			out := e.Buffer()
			if left {
				out = append(out, slice(fill, unit-missing%unit, unit)...)
			} else {
				out = append(out, s...)
			}
			for range missing / unit {
				out = append(out, fill...)
			}
			if left {
				return e.String(append(out, s...))
			}
			return e.String(append(out, slice(fill, 0, missing%unit)...))
		})
	}).Returns(rt.String.OrNull())
}

func cut(e *rt.Env, v value.Value, from32, to32 int32) value.Value {
	if v = changed(e, v, func(s string) string { return s }); isNull(v) {
		return v
	}
	s, from, to := v.Str(), int(from32), int(to32)
	switch length := text.Len(s); {
	case from >= 0 && to >= 0 && (from > length || to < from), from < 0 && to < 0 && (from < -length || from < to):
		return value.Nil
	case from >= 0 && to > 0:
		s = slice(s, from, min(to, length))
	case from <= 0 && to < 0:
		s = slice(s, max(length+to, 0), length+from)
	}
	return value.OfString(s)
}

func replace(e *rt.Env, v value.Value, pattern string, with value.Value) value.Value {
	switch {
	case v.IsNull() || with.IsNull() && jregex.Matches(e, v.Str(), pattern):
		return value.Nil
	case with.IsNull():
		return v
	}
	return value.OfString(jregex.ReplaceAll(e, v.Str(), pattern, with.Str()))
}

var lists = rt.NewMemo(func(_ *rt.Env, list string, _ int) map[string]bool {
	items, start := map[string]bool{}, 0
	for i := range len(list) + 1 {
		if i == len(list) && start < i || i < len(list) && list[i] == ';' && (i == 0 || list[i-1] != '\\') {
			items[strings.ReplaceAll(list[start:i], `\`, "")], start = true, i+1
		}
	}
	return items
})

func inList(e *rt.Env, v, list value.Value) bool {
	return !v.IsNull() && lists.Get(e, list.Str(), 0)[v.Str()]
}

// slice cuts by UTF-16 units, which are within the text.
func slice(s string, from, to int) string {
	var cursor text.Cursor
	part, _ := cursor.Slice(s, from, to)
	return part
}

func enclose(e *rt.Env, s, enclosure string) string {
	if s == "" {
		return s
	}
	return e.Concat(enclosure, e.Concat(strings.ReplaceAll(s, enclosure, enclosure+enclosure), enclosure))
}
