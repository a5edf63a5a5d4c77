package step

import (
	"context"
	"errors"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/script/link"
)

func init() { define((*Env).newGroovy) }

var groovyLanguage = &Language{
	Name: "groovy", Extension: "groovy", Library: gdk.Library,
	Step: func(script flow.Script, fields flow.List) *flow.Step {
		return &flow.Step{Groovy: &flow.Groovy{Script: script, Fields: fields}}
	},
	Eval: func(src *diag.Source, env *Env, log func(string)) (string, bool, error) {
		text, err := groovy.Eval(src, groovy.Options{Host: env.Host, Functions: env.Functions, Log: log})
		return text, !errors.As(err, new(*groovy.Refusal)), err
	},
	Unit: func(src *diag.Source, env *Env) (*link.Unit, error) {
		return groovy.CompileUnit(src, groovy.Options{Functions: env.Functions})
	},
}

func (e *Env) newGroovy(_ context.Context, g *flow.Groovy, in Input) (Transform, error) {
	src, err := e.Flow.Source(g.Script)
	if err != nil {
		return nil, err
	}
	program, err := groovy.Compile(src, groovy.Options{Input: in.Schema, Unbound: in.Unbound, Fields: g.Fields.Values(), Functions: e.Functions})
	if err != nil {
		return nil, err
	}
	return e.newScript(program), nil
}
