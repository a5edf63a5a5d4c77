package funcs

import (
	"errors"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jregex"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareText(lib *rt.Library) {
	lib.Global("stringLength", "The length of a text, in UTF-16 units as Java counts it. Null has 0.",
		rt.Fn1(stringLength)).
		Naming("text").Example(`stringLength("héron")`, "5")
	lib.Global("substring", "The characters from a start position to an end position or the end. Both count from 1, and are included.",
		rt.Fn2(func(e *rt.Env, s string, start int64) string { return substring(e, s, start, int64(len(s))) }), rt.Fn3(substring)).
		Naming("text", "start", "end").Example(`substring("harbour", 4)`, "bour").Example(`substring("harbour", 2, 4)`, "arb")
	lib.Global("startsWith", "Whether a text starts with another.", rt.Pure2(text.HasPrefix)).
		Naming("text", "prefix").Example(`startsWith("harbour", "har")`, "1")
	lib.Global("endsWith", "Whether a text ends with another.", rt.Pure2(text.HasSuffix)).Own().
		Naming("text", "suffix").Example(`endsWith("harbour", "har")`, "0")
	lib.Global("contains", "Whether a text has another inside it.", rt.Pure2(text.Contains)).Own().
		Naming("text", "part").Example(`contains("harbour", "bo")`, "1")
	lib.Global("indexOf", "The position, from 1, at which a text first has another, or 0.",
		rt.Fn2(func(e *rt.Env, s, part string) int64 { return int64(e.Text.Index(s, part) + 1) })).Own().
		Naming("text", "part").Example(`indexOf("harbour", "r")`, "3")
	lib.Global("toUpper", "A text in upper case.", recase(text.Upper)).Naming("text").Example(`toUpper("Straße")`, "STRASSE")
	lib.Global("toLower", "A text in lower case.", recase(text.Lower)).Own().Naming("text").Example(`toLower("HARBOUR")`, "harbour")
	lib.Global("trim", "A text without the blanks around it.", rt.Pure1(text.Trim)).Own().Naming("text").Example(`trim("  a b ") + "."`, "a b.")
	lib.Global("pad", "A text filled on the left to a length with another; on the right if the length is negative.", rt.Fn3(pad)).Own().
		Naming("text", "length", "padding").Example(`pad(42, 5, "0")`, "00042")
	lib.Global("matches", "Whether the whole of a text fits a regular expression.", rt.Fn2(jregex.Matches[string]).Check(1, checkRegex)).
		Naming("text", "regex").Example(`matches("AB-12", "\\p{Upper}+-\\d+")`, "1")
	lib.Global("replaceAll", "A text with each match of a regular expression replaced. $1 in the replacement is the first group.",
		rt.Fn3(jregex.ReplaceAll[string]).Check(1, checkRegex)).
		Naming("text", "regex", "replacement").Example(`replaceAll("a1 b22", "(\\d+)", "<$1>")`, "a<1> b<22>")
	lib.Global("replaceFirst", "A text with the first match of a regular expression replaced.",
		rt.Fn3(jregex.ReplaceFirst[string]).Check(1, checkRegex)).
		Naming("text", "regex", "replacement").Example(`replaceFirst("a1 b22", "\\d+", "#")`, "a# b22")
}

func checkRegex(pattern string) error {
	_, err := regex.Compile(pattern, 0)
	if fault, ok := errors.AsType[*regex.SyntaxError](err); ok {
		return fmt.Errorf("this is not a valid regular expression: %s", fault.Description)
	}
	return jregex.Supported(pattern)
}

func stringLength(e *rt.Env, v value.Value) int64 {
	if !v.Kind().IsText() {
		v = ops.Text(e, v)
	}
	return int64(e.Text.Len(v.Str()))
}

func substring(e *rt.Env, s string, start, end int64) string {
	if start < 1 {
		panic(ops.Failf("positions in a text start at 1, not at %d", start))
	}
	if end = min(end, int64(len(s))); start > end {
		return ""
	}
	part, ok := e.Text.Slice(s, int(start-1), int(end))
	if !ok {
		part, _ = e.Text.Slice(s, int(start-1), e.Text.Len(s))
	}
	return part
}

func recase(change func(dst []byte, s string) ([]byte, bool)) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, s string) string { return e.Recase(s, change) })
}

func pad(e *rt.Env, s string, length int64, with string) string {
	missing := int(min(uint64(max(length, -length)), 1<<30)) - e.Text.Len(s)
	if missing <= 0 || with == "" {
		return s
	}
	rt.CheckText(missing)
	if length < 0 {
		return e.String(text.AppendPadding(append(e.Buffer(), s...), with, missing))
	}
	return e.String(text.Append(text.AppendPadding(e.Buffer(), with, missing), s))
}
