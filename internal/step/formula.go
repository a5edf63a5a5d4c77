package step

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/transform"
)

func init() { define((*Env).newCompute) }

// formula is an expression, compiled.
type formula struct {
	program *tree.Program
	// interpreted says why it runs on goja, or is empty.
	interpreted string
}

func (e *Env) compileFormula(spec *flow.Formula, in Input, yield tree.Yield) (f formula, err error) {
	language, script := spec.Language()
	src, err := e.Flow.Source(script)
	switch {
	case err != nil:
	case strings.TrimSpace(src.Text) == "":
		err = diag.Errorf(diag.Span{Source: src}, "this expression is empty")
	case language == groovyLanguage.Name:
		f.program, err = groovy.CompileFormula(src, groovy.Options{Input: in.Schema, Unbound: in.Unbound, Functions: e.Functions}, yield)
	case language == focusLanguage.Name:
		options := e.focusOptions()
		options.Input, options.Unbound = in.Schema, in.Unbound
		f.program, err = focus.CompileFormula(src, options, yield)
	case language == phixScriptLanguage.Name:
		f.program, err = phixscript.CompileFormula(src, in.Schema, in.Unbound, e.phixOptions(), yield)
	default:
		return e.javascriptFormula(src, in, yield)
	}
	return f, err
}

// javascriptFormula compiles a step that outputs a variable, which it sets to the expression. What is put around the
// expression has lines of its own, so that errors point at the right place.
func (e *Env) javascriptFormula(src *diag.Source, in Input, yield tree.Yield) (formula, error) {
	const result, before = "$result$", "var $result$ = (\n"
	if at := regexp.MustCompile(`\bputRow\s*\(|\btrans_Status\s*=`).FindStringIndex(src.Text); at != nil {
		return formula{}, diag.Errorf(diag.Span{Source: src, Start: at[0], End: at[1]}, "an expression can't output or skip rows")
	}
	expression, after := strings.TrimRight(src.Text, "; \t\n"), "\n);"
	if yield == tree.YieldTruth {
		after = "\n) ? true : false;"
	}
	wrapped := &diag.Source{Name: src.Name, Text: before + expression + after, LinesAbove: src.LinesAbove - 1, Indent: src.Indent}
	options := e.javascriptOptions(wrapped)
	options.Input, options.Unbound, options.Apply, options.Grid = in.Schema, in.Unbound, true, []front.GridField{{Name: result}}
	compiled, err := javascript.Compile(options)
	whole := diag.Span{Source: src, End: len(expression)}
	if at, _ := diag.Describe(err); at.Source == wrapped && at.Start >= len(before)+len(expression) {
		return formula{}, diag.Errorf(whole, "this expression is not complete")
	} else if at.Source == wrapped && strings.Contains(err.Error(), "nexpected") {
		return formula{}, diag.WithHint(err, "this takes one expression; statements can go in a function file")
	} else if err != nil {
		return formula{}, err
	}
	p := compiled.Program
	if len(p.Writes) != 1 {
		return formula{}, tree.AssignsField(whole)
	}
	for i, at := range p.Sites {
		if at.Source == wrapped && at.Start < len(before) {
			p.Sites[i] = whole
		}
	}
	return formula{p, compiled.WhyGoja}, nil
}

func (e *Env) newCompute(_ context.Context, c *flow.Compute, in Input) (_ Transform, err error) {
	f, err := e.compileFormula(&c.Formula, in, tree.YieldValue)
	if err != nil {
		return nil, err
	}
	p, last := f.program, len(f.program.Output)-1
	field := p.Output[last]
	p.Output = slices.Clone(p.Output[:last])
	if p.Writes[0].Column, err = transform.Place(&p.Output, c.Field, field); err != nil {
		return nil, err
	}
	return &computed{e.newScript(p), tier(f.interpreted)}, nil
}

type computed struct {
	*script
	tier
}

// tier is a Tiered that says why a step's expression is interpreted.
type tier string

func (t tier) WhyInterpreted() string { return string(t) }
func (tier) Notes() []*diag.Error     { return nil }
