// Package typed lowers a step's scripts to the typed tree, or says why they need goja.
//
// It declines whatever it can't do as goja does: generators, getters, eval, a use of this or of a prototype
// that can't be followed before the run, and any method that package builtin lacks.
//
// A number is a Double, so arithmetic runs unboxed. Where a value's type differs from row to row, the same
// operations are found at run time, in packages js and builtin.
package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// Compile returns the program for a script in the mode front.Step, or in front.Eval, whose result
// is the text of its last value. Otherwise it returns the first thing that needs goja, worded to follow "it uses".
func Compile(script *front.Script, flowName string) (*tree.Program, *diag.Error) {
	for _, part := range []*front.Part{script.StartPart, script.EndPart} {
		if part != nil && part.ReadsRow {
			return nil, diag.Errorf(diag.Span{Source: part.Source}, "the row in a start or end script")
		}
	}
	var last *lowerer
	program, why := settle(script, func(l *lowerer) {
		last = l
		l.step(flowName)
	})
	if why != nil {
		return nil, why
	}
	// The front end knows better than the tree which objects outlive a row, but not what function files keep.
	links := slices.ContainsFunc(script.Globals, func(name *front.Name) bool { return name.Kind == front.Linked })
	if script.OrderedIfCompiled != "" || !links {
		program.Ordered = script.OrderedIfCompiled
	}
	// The tree can't tell a method's this from a prototype, but a row that changed one would be in order.
	holdsObject := func(name *front.Name) bool {
		return name.Kind == front.Global && name.Life != front.PerRow && name.Function == nil && !name.Inert && mayBeObject(last.global(name).Type)
	}
	if script.LeavesNothing && !links && script.EndPart == nil && !slices.ContainsFunc(script.Globals, holdsObject) {
		program.Keeps = false
	}
	return program, nil
}

// settle lowers a script until its types are known.
func settle(script *front.Script, lower func(*lowerer)) (*tree.Program, *diag.Error) {
	if script.Dynamic != "" {
		return nil, diag.Errorf(diag.Span{}, "%s", script.Dynamic)
	}
	known := &knowledge{
		Knowledge: infer.NewKnowledge(),
		readEarly: map[*front.Name]bool{}, properties: map[string]bool{}, patterns: map[ast.Node]*pattern.Pattern{},
		constructors: map[*front.Name]bool{}, replaced: map[*front.Name]bool{},
		javaKnowledge: javaKnowledge{paths: map[*front.Name]string{}, wrapperOf: map[*rt.Class]*rt.Class{}, javaClassOf: map[*rt.Class]*rt.Class{}},
	}
	return known.Settle(func() *infer.Pass {
		l := newLowerer(script, known)
		lower(l)
		return l.Pass
	})
}
