package step

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/builtin"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/script/link"
)

func init() { define((*Env).newFocus) }

var focusLanguage = &Language{
	Name: "focus", Extension: "fex", Library: builtin.Library,
	Step: func(script flow.Script, fields flow.List) *flow.Step {
		return &flow.Step{Focus: &flow.Focus{Script: script, Fields: fields}}
	},
	Eval: func(src *diag.Source, env *Env, log func(string)) (string, bool, error) {
		options := env.focusOptions()
		options.Log = log
		text, err := focus.Eval(src, options)
		return text, !errors.As(err, new(*focus.Refusal)), err
	},
	Unit: func(src *diag.Source, env *Env) (*link.Unit, error) {
		return focus.CompileUnit(src, env.focusOptions())
	},
}

func (e *Env) focusOptions() focus.Options {
	return focus.Options{Host: e.Host, Functions: e.Functions, Load: e.loadQualified}
}

// loadQualified reads the [app/]file of a qualified call from the flow's folder: in the folder app, or else beside it.
func (e *Env) loadQualified(file string) (*diag.Source, error) {
	if !filepath.IsLocal(file) {
		return nil, fmt.Errorf("the function file %s is not under the flow's folder", file)
	}
	for _, name := range []string{file, strings.ToLower(file), path.Base(file), strings.ToLower(path.Base(file))} {
		candidate := flow.Text{Value: name + ".fex"}
		if _, err := os.Stat(e.Flow.Path(candidate)); err == nil {
			return e.Flow.Source(flow.Script{File: candidate})
		}
	}
	return nil, diag.WithHint(fmt.Errorf("there is no function file %s.fex", file), "name it with --functions (in a flow, under functions)")
}

func (e *Env) newFocus(_ context.Context, f *flow.Focus, in Input) (Transform, error) {
	if len(f.Fields) > 0 {
		return nil, errors.New("a FOCUS script takes no --fields: its new columns are the fields that it defines")
	}
	src, err := e.Flow.Source(f.Script)
	if err != nil {
		return nil, err
	}
	options := e.focusOptions()
	options.Input, options.Unbound = in.Schema, in.Unbound
	for i, pipe := range in.Pipes {
		table := &focus.Table{Name: f.Lookups[i].Value, Schema: pipe.Schema, Unbound: pipe.Unbound}
		pipe.Take, options.Tables = unfailing(table.Take), append(options.Tables, table)
	}
	program, err := focus.Compile(src, options)
	if err != nil {
		return nil, err
	}
	return e.newScript(program), nil
}
