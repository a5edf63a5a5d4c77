// Package builtin is FOCUS's functions. Each is declared once, with its forms, its description, its examples and
// the code that lowers a call of it, which is where constant formats and keywords are resolved.
package builtin

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Function is a built-in function.
type Function struct {
	*rt.Func
	Family string
	lower  func(c *call) operand.Operand
}

type table struct {
	lib       *rt.Library
	family    string
	functions []*Function
	byName    map[string]*Function
}

var declared = sync.OnceValue(func() *table {
	t := &table{lib: rt.NewLibrary(nil), byName: map[string]*Function{}}
	for _, family := range []struct {
		name     string
		declares []func(*table)
	}{
		{"Character", []func(*table){declareCase, declareLayout, declareSearch}},
		{"Variable-length character", []func(*table){declareVarying}},
		{"Simplified character", []func(*table){declareSimplified, declarePatterns}},
		{"Legacy date", []func(*table){declareLegacyDates}},
		{"Date", []func(*table){declareDates, declareDateTran}},
		{"Simplified date", []func(*table){declareSimplifiedDates}},
		{"Date-time", []func(*table){declareDateTimes}},
		{"Conversion", []func(*table){declareConversions}},
		{"Numeric", []func(*table){declareNumbers}},
		{"Missing values", []func(*table){declareMissing}},
		{"Other sources", []func(*table){declareLookup}},
	} {
		t.family = family.name
		for _, declare := range family.declares {
			declare(t)
		}
	}
	return t
})

// define declares a function. forms has a line for each way to call it, which also gives the numbers of arguments.
func (t *table) define(forms, doc string, lower func(c *call) operand.Operand) *rt.Func {
	name, _, _ := strings.Cut(forms, "(")
	f := &Function{t.lib.Global(name, doc), t.family, lower}
	f.Signatures = strings.Split(forms, "\n")
	t.functions, t.byName[name] = append(t.functions, f), f
	return f.Func
}

// withOutput returns a form, and the same with the output argument that older code gives and that changes nothing.
func withOutput(form string) string { return form + "\n" + strings.Replace(form, ")", ", output)", 1) }

// Library returns the declarations, for the reference.
func Library() *rt.Library { return declared().lib }

// All returns the functions, family by family.
func All() []*Function { return declared().functions }

// Names returns the names of the functions.
func Names() []string { return slices.Sorted(maps.Keys(declared().byName)) }

// Find returns the function of a name in capitals, or nil.
func Find(name string) *Function { return declared().byName[name] }

// Arguments is the arguments of a call, which are lowered on demand since some are keywords or formats.
type Arguments interface {
	Len() int
	At(i int) diag.Span
	// Value lowers an argument. hint is the format that it is wanted in, or the zero Format.
	Value(i int, hint usage.Format) operand.Operand
	// Word returns an argument that is a bare name, or "". FieldFormat returns the format of the field of that name.
	Word(i int) string
	FieldFormat(i int) usage.Format
	// Fixed returns the text of an argument that is a field defined as a text constant.
	Fixed(i int) (string, bool)
	// Lookup lowers the call as DB_LOOKUP, whose arguments name another source and its fields.
	Lookup() operand.Operand
	// Untyped says that a number may stand for text, as in a -SET.
	Untyped() bool
}

// Lower lowers a call. hint is the format that its value goes into, or the zero Format.
func (f *Function) Lower(b *operand.Builder, args Arguments, hint usage.Format, at diag.Span) operand.Operand {
	if !slices.ContainsFunc(f.Signatures, func(form string) bool { return takes(form, args.Len()) }) {
		operand.Refuse(diag.Errorf(at, "%s doesn't take %s", f.Name, diag.Count(args.Len(), "argument")).Hint("it is %s", strings.Join(f.Signatures, " or ")))
	}
	c := &call{Builder: b, args: args, name: f.Name, at: at, hint: hint, values: make([]operand.Operand, args.Len())}
	result := f.lower(c)
	if result.At, result.Constant = at, false; !c.ownPresence {
		result.Presence = b.Combine(c.values...)
	}
	return result
}

// takes reports whether a form has n arguments.
func takes(form string, n int) bool {
	listed := strings.Count(form, ",") + 1
	switch {
	case strings.HasSuffix(form, "()"):
		return n == 0
	case strings.Contains(form, "..."):
		return n >= listed-1
	}
	return n == listed
}
