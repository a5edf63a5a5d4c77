package step

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/script/link"
)

func init() { define((*Env).newPhixScript) }

var phixScriptLanguage = &Language{
	Name: "phixscript", Extension: "phix", Library: phixscript.Library,
	Step: func(script flow.Script, fields flow.List) *flow.Step {
		return &flow.Step{PhixScript: &flow.PhixScript{Multiplier: &flow.Expression{Script: script}, Fields: fields}}
	},
	Eval: func(src *diag.Source, env *Env, log func(string)) (string, bool, error) {
		return phixscript.Eval(context.Background(), src, env.phixOptions(), log)
	},
	Unit: func(src *diag.Source, env *Env) (*link.Unit, error) {
		return phixscript.CompileMacro(src, env.phixOptions())
	},
}

func (e *Env) phixOptions() phixscript.Options {
	return phixscript.Options{Host: e.Host, Functions: e.Functions}
}

func (e *Env) newPhixScript(_ context.Context, p *flow.PhixScript, in Input) (_ Transform, err error) {
	s := phixscript.Step{Input: in.Schema, Unbound: in.Unbound, Grouped: p.GroupBy != nil}
	if s.Multiplier, err = e.optionalSource(p.Multiplier); err != nil {
		return nil, err
	}
	if s.Filter, err = e.optionalSource(p.Filter); err != nil {
		return nil, err
	}
	if s.Attributes, err = e.phixAttributes(p); err != nil {
		return nil, err
	}
	if s.Keys, err = keyColumns(p.GroupBy, in); err != nil {
		return nil, err
	}
	if s.Pipes, err = e.phixPipes(p.Pipes, in.Pipes); err != nil {
		return nil, err
	}
	program, err := phixscript.Compile(s, e.phixOptions())
	if err != nil {
		return nil, err
	}
	if s.Grouped {
		return &grouped{script: e.newScript(program), input: in.Schema, keys: s.Keys}, nil
	}
	return e.newScript(program), nil
}

func (e *Env) optionalSource(x *flow.Expression) (*diag.Source, error) {
	if x == nil {
		return nil, nil
	}
	return e.Flow.Source(x.Script)
}

// elementColumn holds the elements of a multiplier whose step names no columns.
const elementColumn = "Value"

func (e *Env) phixAttributes(p *flow.PhixScript) (all []phixscript.Expression, err error) {
	switch {
	case p.Multiplier == nil && p.Fields != nil:
		return nil, diag.Errorf(p.Fields[0].At, "fields are filled from the elements of a multiplier, and this step has none")
	case p.Multiplier == nil && p.Attributes == nil:
		return nil, diag.Errorf(p.At, "a phixscript step needs attributes or a multiplier")
	case p.Fields == nil && p.Attributes == nil:
		return []phixscript.Expression{{Name: elementColumn}}, nil
	}
	for _, field := range p.Fields {
		all = append(all, phixscript.Expression{Name: field.Value, At: field.At})
	}
	computed, err := e.phixExpressions(p.Attributes)
	return append(all, computed...), err
}

func (e *Env) phixExpressions(list flow.Expressions) (all []phixscript.Expression, err error) {
	for _, x := range list {
		src, err := e.Flow.Source(x.Script)
		if err != nil {
			return nil, err
		}
		all = append(all, phixscript.Expression{Name: x.Name.Value, At: x.Name.At, Source: src})
	}
	return all, nil
}

func (e *Env) phixPipes(pipes []flow.Pipe, inputs []*Pipe) (all []phixscript.Pipe, err error) {
	taken := []string{"in"}
	for i, pipe := range pipes {
		name := cmp.Or(pipe.Name, pipe.From)
		if !regexp.MustCompile(`^\pL[\pL\p{Nd}_]*$`).MatchString(name.Value) || slices.Contains(taken, strings.ToLower(name.Value)) {
			return nil, diag.Errorf(name.At, "a pipe can't be called %s", diag.Quote(name.Value)).
				Hint("give it a name of letters, digits and _ that no other pipe has: {from: %s, name: NAME}", pipe.From.Value)
		}
		index, err := e.phixExpressions(pipe.Index)
		if err != nil {
			return nil, err
		}
		table := &ops.Table{Shape: ops.Shape{Pipe: name.Value, Schema: inputs[i].Schema}}
		inputs[i].Take, taken = unfailing(table.Take), append(taken, strings.ToLower(name.Value))
		all = append(all, phixscript.Pipe{Table: table, Unbound: inputs[i].Unbound, Index: index})
	}
	return all, nil
}
