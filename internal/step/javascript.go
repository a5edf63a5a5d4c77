package step

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/link"
)

func init() { define((*Env).newJavaScript) }

var javascriptLanguage = &Language{
	Name: "javascript", Extension: "js", Library: javascript.Library,
	Step: func(script flow.Script, fields flow.List) *flow.Step {
		j := &flow.JavaScript{Script: script, Applied: true}
		for _, name := range fields {
			j.Fields = append(j.Fields, flow.OutputField{Name: name})
		}
		return &flow.Step{JavaScript: j}
	},
	Eval: func(src *diag.Source, env *Env, log func(string)) (string, bool, error) {
		return javascript.Eval(context.Background(), env.javascriptOptions(src), log)
	},
	Unit: func(src *diag.Source, env *Env) (*link.Unit, error) {
		return javascript.CompileUnit(env.javascriptOptions(src))
	},
}

func (e *Env) javascriptOptions(main *diag.Source) javascript.Options {
	options := javascript.Options{Options: front.Options{Main: main, Host: e.Host, Functions: e.Functions}}
	if file := e.Flow.At.Source; file != nil {
		options.FlowName = strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	}
	return options
}

func (e *Env) newJavaScript(_ context.Context, j *flow.JavaScript, in Input) (Transform, error) {
	var unread error
	source := func(script *flow.Script) (src *diag.Source) {
		if script != nil && unread == nil {
			src, unread = e.Flow.Source(*script)
		}
		return src
	}
	options := e.javascriptOptions(source(&j.Script))
	options.Start, options.End = source(j.Start), source(j.End)
	for _, tab := range j.Scripts {
		options.Tabs = append(options.Tabs, front.Tab{Name: tab.Name.Value, Source: source(&tab.Script)})
	}
	if unread != nil {
		return nil, unread
	}
	options.Input, options.Unbound, options.Apply = in.Schema, in.Unbound, j.Applied
	options.Compatible, options.Quirks = j.Compatible.Value, j.KettleQuirks.Value
	for _, f := range j.Fields {
		line := front.GridField{Name: f.Name.Value, Rename: f.Rename.Value, Replace: f.Replace.Value, At: f.Name.At}
		if f.Type.Value != "" {
			var err error
			if line.Type, err = record.ParseType(f.Type.Value); err != nil {
				return nil, diag.At(f.Type.At, err)
			}
		}
		options.Grid = append(options.Grid, line)
	}
	compiled, err := javascript.Compile(options)
	if err != nil {
		return nil, err
	}
	return &kettleStep{script: e.newScript(compiled.Program), compiled: compiled, env: e}, nil
}

// kettleStep adds Kettle's life cycle to a script: with no rows, or after ABORT, there is no end script.
type kettleStep struct {
	*script
	compiled         *javascript.Step
	env              *Env
	sawRows, aborted atomic.Bool
}

func (s *kettleStep) MayStop() bool          { return s.compiled.MayAbort }
func (s *kettleStep) WhyInterpreted() string { return s.compiled.WhyGoja }
func (s *kettleStep) Notes() []*diag.Error   { return s.compiled.Notes }

// Start leaves the start script of an ordered step to its first row. Any other does nothing but log.
func (s *kettleStep) Start(ctx context.Context, b *record.Batch) error {
	if s.Ordered() {
		return nil
	}
	return s.script.Start(ctx, b)
}

func (s *kettleStep) NewWorker(ctx context.Context) (engine.Worker, error) {
	return &kettleWorker{step: s, ctx: ctx}, nil
}

func (s *kettleStep) End(ctx context.Context, b *record.Batch, emit engine.Emit) error {
	if !s.sawRows.Load() {
		return nil
	}
	defer func() { s.env.assign(added.SettingsOf(s.first.Env()).Variables) }()
	if s.aborted.Load() {
		return nil
	}
	return s.compiled.End(s.first, b, &scriptWorker{ctx: ctx, emit: emit})
}

type kettleWorker struct {
	step   *kettleStep
	ctx    context.Context
	worker engine.Worker
}

func (w *kettleWorker) Run(b *record.Batch, keepGoing bool, emit engine.Emit) (err error) {
	s := w.step
	if s.aborted.Load() {
		b.Truncate(0)
		b.Stopped = true
		return nil
	}
	if w.worker == nil {
		if s.sawRows.Store(true); s.Ordered() {
			err = s.script.Start(w.ctx, b)
		}
		if err == nil {
			w.worker, err = s.script.NewWorker(w.ctx)
		}
		if err != nil {
			return err
		}
	}
	if err = w.worker.Run(b, keepGoing, emit); b.Stopped {
		s.aborted.Store(true)
		b.Logs = append(b.Logs, fmt.Sprintf("ABORT ended the input at line %d; the rows before it are kept", b.StoppedAt))
	}
	return err
}
