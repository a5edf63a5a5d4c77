package designer

// This file holds the tasks that serve the script editor.

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/plugin"
	"github.com/rowsmith/rowsmith/internal/reference"
	"github.com/rowsmith/rowsmith/internal/step"
)

func (t *task) reference(context.Context) any {
	language, err := step.LanguageNamed(t.Language)
	if err != nil {
		return t.failure(err)
	}
	return struct {
		Entries []reference.Listed `json:"entries" text:"ours"`
	}{reference.ForEditor(language.Name, language.Library())}
}

// env returns the world of a script that belongs to no step, with some function files.
func (t *task) env(files ...string) (step.Env, error) {
	f := &flow.Flow{Origin: t.origin, Params: t.Params}
	for _, name := range files {
		f.Functions = append(f.Functions, flow.Text{Value: relativeTo(t.origin.Dir, name)})
	}
	return plan.NewEnv(f, t.Policy)
}

type functions struct {
	answer
	Entries []reference.Entry `json:"entries,omitempty"`
}

func (t *task) functions(context.Context) any { return t.functionsIn(t.Functions...) }

func (t *task) functionsIn(files ...string) functions {
	env, err := t.env(files...)
	if err != nil {
		return functions{answer: t.failure(err)}
	}
	entries := reference.Linked(env.Functions.Functions())
	for i := range entries {
		entries[i].Class = path.Base(entries[i].Class)
	}
	return functions{Entries: entries}
}

// script checks a file on its own. Nothing says whether it is a function file or a step's script, so it may be either.
func (t *task) script(ctx context.Context) any {
	t.origin.Files[path.Base(t.Path)] = t.Text
	asFunctions := t.functionsIn(t.Path)
	if asFunctions.Problems == nil || !step.IsScript(t.Path) {
		return asFunctions
	}
	problems := plan.CheckScript(ctx, &flow.Flow{Origin: t.origin}, "", path.Base(t.Path), t.Policy).Problems
	if len(problems) == 0 {
		return answer{}
	}
	// The reading that got further is the likelier.
	asStep := t.failure(problems[0].Err)
	if asFunctions.Problems[0].Line > asStep.Problems[0].Line {
		return asFunctions
	}
	return asStep
}

type evaluation struct {
	answer
	Value string    `json:"value"`
	Logs  []logLine `json:"logs,omitempty"`
}

func (t *task) eval(context.Context) any {
	language, err := step.LanguageNamed(t.Language)
	if err != nil {
		return t.failure(err)
	}
	env, err := t.env(t.Functions...)
	if err != nil {
		return t.failure(err)
	}
	env.Host.Dry, env.Functions.FillsDefaults = true, true
	var out evaluation
	text, _, err := language.Eval(&diag.Source{Name: "code", Text: t.Text}, &env, func(line string) {
		if len(out.Logs) < mostLogged {
			out.Logs = append(out.Logs, logLine{Text: t.shorten(line)})
		}
	})
	out.answer, out.Value = t.failure(err), t.shorten(strings.TrimSuffix(text, "\n"))
	return out
}

func (t *task) plugins(context.Context) any {
	type listed struct {
		Name string `json:"name"`
		Path string `json:"path"`
	}
	var out struct {
		answer
		Plugins []listed `json:"plugins,omitempty"`
	}
	if err := t.origin.Confined(t.Path); err != nil {
		return t.failure(err)
	}
	if _, err := os.Stat(t.Path); errors.Is(err, fs.ErrNotExist) {
		return out
	}
	found, err := plugin.List(t.Path)
	for _, p := range found {
		out.Plugins = append(out.Plugins, listed{p.Name, p.Path})
	}
	out.answer = t.failure(err)
	return out
}
