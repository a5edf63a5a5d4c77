package jtext

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// searched charges the row for a search of s from one index that stopped at another, or at -1, and returns that.
func searched(e *rt.Env, s string, from int32, found int) int32 {
	if len(s) > rt.LongText {
		end := found
		if found < 0 {
			end = len(s)
		}
		e.Work(max(end-max(int(from), 0), 0) / bytesPerStep)
	}
	return int32(found)
}

func indexOf(e *rt.Env, s, sub string) int32 { return searched(e, s, 0, e.Text.Index(s, sub)) }

func contains(e *rt.Env, s, sub string) bool {
	found := text.Contains(s, sub)
	if !found {
		searched(e, s, 0, -1)
	}
	return found
}

func indexOfFrom(e *rt.Env, s, sub string, from int32) int32 {
	return searched(e, s, from, e.Text.IndexFrom(s, sub, int(from)))
}

func indexOfWithin(e *rt.Env, s, sub string, from, to int32) int32 {
	at := indexOf(e, Substring(e, s, from, to), sub)
	if at < 0 {
		return -1
	}
	return from + at
}

func lastIndexOf(e *rt.Env, s, sub string) int32 { return lastIndexOfFrom(e, s, sub, math.MaxInt32) }

func lastIndexOfFrom(e *rt.Env, s, sub string, from int32) int32 {
	return int32(e.Text.LastIndexFrom(s, sub, int(from)))
}

// sought returns the text to search for to find a code point. No string holds the byte 0xFF.
func sought(e *rt.Env, r rune) string {
	if !isCodePoint(r) {
		return "\xff"
	}
	return codePointText(e, r)
}

func startsWithAt(e *rt.Env, s, prefix string, at int32) bool {
	part, ok := e.Text.Slice(s, int(at), int(at)+text.Len(prefix))
	return ok && part == prefix
}

func declareSearch(lib *rt.Library) {
	c := lib.Class(rt.String)
	c.Method("indexOf", "The first index of a text or a code point, from an index and before another if given; or -1.",
		rt.Fn2(indexOf), rt.Fn3(indexOfFrom), rt.Fn4(indexOfWithin),
		rt.Fn2(func(e *rt.Env, s string, r rune) int32 { return indexOf(e, s, sought(e, r)) }),
		rt.Fn3(func(e *rt.Env, s string, r rune, from int32) int32 { return indexOfFrom(e, s, sought(e, r), from) }),
		rt.Fn4(func(e *rt.Env, s string, r rune, from, to int32) int32 {
			return indexOfWithin(e, s, sought(e, r), from, to)
		})).
		Example(`'02134-1001'.indexOf('-')`, "5")
	c.Method("lastIndexOf", "The last index of a text or a code point, up to an index if given; or -1.",
		rt.Fn2(lastIndexOf), rt.Fn3(lastIndexOfFrom),
		rt.Fn2(func(e *rt.Env, s string, r rune) int32 { return lastIndexOf(e, s, sought(e, r)) }),
		rt.Fn3(func(e *rt.Env, s string, r rune, from int32) int32 { return lastIndexOfFrom(e, s, sought(e, r), from) })).
		Example(`'a.b.c'.lastIndexOf('.')`, "3")
	c.Method("contains", "Whether a text occurs.",
		WithSequences(rt.Fn2(contains))...).
		Example(`'abc'.contains('bc')`, "true")
	c.Method("startsWith", "Whether a text stands at the start, or at an index.",
		rt.Fn2(func(_ *rt.Env, s, prefix string) bool { return text.HasPrefix(s, prefix) }), rt.Fn3(startsWithAt)).
		Example(`'abc'.startsWith('ab')`, "true")
	c.Method("endsWith", "Whether a text stands at the end.",
		rt.Fn2(func(_ *rt.Env, s, suffix string) bool { return text.HasSuffix(s, suffix) })).
		Example(`'abc'.endsWith('ab')`, "false")
}
