package jregex

import (
	"errors"

	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// SyntaxException is the class of PatternSyntaxException.
var SyntaxException = rt.NewClass("java.util.regex.PatternSyntaxException", rt.IllegalArgument)

// compiled is what one Env keeps of a pattern.
type compiled struct {
	pattern Pattern
	idle    *Search
	// fault is set for a pattern that Java rejects, which a script may try on every row.
	fault *regex.SyntaxError
}

var patterns = rt.NewMemo(func(e *rt.Env, source string, flags int) *compiled {
	if flags&^int(regex.AllFlags) != 0 {
		panic(rt.Errorf(rt.IllegalArgument, "Unknown flag 0x%x", uint32(flags)))
	}
	e.Work(100 * len(source))
	re, err := regex.Compile(source, regex.Flags(flags))
	if fault, ok := errors.AsType[*regex.SyntaxError](err); ok {
		return &compiled{fault: fault}
	}
	if fault, ok := errors.AsType[*regex.UnsupportedError](err); ok {
		panic(unsupported(fault))
	}
	re.RefuseWith(func(fault *regex.UnsupportedError) any { return unsupported(fault) })
	return &compiled{pattern: Pattern{re: re, flags: flags}}
})

func prepared(e *rt.Env, source string, flags int) *compiled {
	c := patterns.Get(e, source, flags)
	if c.fault != nil {
		panic(syntaxException(c.fault))
	}
	return c
}

func unsupported(fault *regex.UnsupportedError) *rt.Unsupported {
	return rt.Unsupportedf("%s in the regular expression /%s/", fault.Construct, fault.Pattern)
}

// Supported is the check for a constant pattern. One that Java rejects passes, as scripts can catch that.
func Supported(source string) error {
	_, err := regex.Compile(source, 0)
	if fault, ok := errors.AsType[*regex.UnsupportedError](err); ok {
		return unsupported(fault)
	}
	return nil
}

// Source is a pattern as a function can be given it.
type Source interface{ string | *Pattern }

func lookUp[P Source](e *rt.Env, pattern P) *compiled {
	if p, ok := any(pattern).(*Pattern); ok {
		return prepared(e, p.re.String(), p.flags)
	}
	return prepared(e, any(pattern).(string), 0)
}

// A Search is a matcher on loan, for a function that doesn't show it to the script.
type Search struct {
	regex.Matcher
	home  *compiled
	parts []string // room for split
}

// Open returns a search for a pattern in s. Close it when done, so that the next needs no allocation.
func Open[P Source](e *rt.Env, pattern P, s string) *Search {
	c := lookUp(e, pattern)
	search := c.idle
	if search == nil {
		search = &Search{home: c}
	}
	c.idle = nil
	charge(e, s)
	search.Reset(c.pattern.re, s)
	return search
}

// Close gives the search back. It needs no defer.
func (s *Search) Close() { s.home.idle = s }

// Pattern returns what is searched for.
func (s *Search) Pattern() *Pattern { return &s.home.pattern }

// charge counts a pass over s against the row's limit.
func charge(e *rt.Env, s string) { e.Work(len(s) / 8) }

// Group returns a group of the last match, or null if it took no part.
func Group(m *regex.Matcher, group int) value.Value {
	if s, ok := m.Group(group); ok {
		return value.OfString(s)
	}
	return value.Nil
}

func syntaxException(fault *regex.SyntaxError) *rt.Exception {
	x := rt.Errorf(SyntaxException, "%s", fault.Error())
	x.Fields = []value.Value{value.OfString(fault.Description), value.OfString(fault.Pattern), value.OfInt(int32(fault.Index))}
	return x.Explain("/%s/ is not a valid regular expression: %s", fault.Pattern, fault.Description)
}

func declareSyntaxException(lib *rt.Library) {
	field := func(i int, t rt.Type) *rt.Impl {
		return rt.Pure1(func(x *rt.Exception) value.Value {
			if i >= len(x.Fields) {
				panic(rt.Unsupportedf("a PatternSyntaxException that a script makes"))
			}
			return x.Fields[i]
		}).Returns(t)
	}
	c := lib.Class(SyntaxException)
	c.Method("getDescription", "What is wrong with the pattern.", field(0, rt.String.Type())).
		Example(`try { ~'(a' } catch (java.util.regex.PatternSyntaxException e) { e.description }`, "Unclosed group")
	c.Method("getPattern", "The pattern that is wrong.", field(1, rt.String.Type()))
	c.Method("getIndex", "Roughly where the fault is, or -1.", field(2, rt.Integer.Type()))
}
