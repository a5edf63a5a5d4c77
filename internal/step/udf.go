package step

import (
	"cmp"
	"context"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plugin"
	"github.com/rowsmith/rowsmith/internal/plugin/wire"
	"github.com/rowsmith/rowsmith/internal/record"
)

func init() { define((*Env).newUDF) }

// longestTimeout is a week, in seconds.
const longestTimeout = 7 * 24 * 3600

// LaunchPlugins starts the plug-ins of some steps, so that they get ready while the inputs are being opened.
// A step that is built without this can only be checked.
func (e *Env) LaunchPlugins(ctx context.Context, steps []*flow.Step) error {
	for _, s := range steps {
		if s.UDF == nil {
			continue
		}
		udf, err := e.findUDF(s.UDF)
		if err != nil {
			return err
		}
		if err := udf.Launch(ctx); err != nil {
			return diag.At(s.UDF.Class.At, err)
		}
		if e.plugins == nil {
			e.plugins = map[*flow.UDF]*plugin.Step{}
		}
		e.plugins[s.UDF] = udf
	}
	return nil
}

// ClosePlugins ends the plug-ins that are still running.
func (e *Env) ClosePlugins() {
	for _, udf := range e.plugins {
		udf.Close()
	}
}

func (e *Env) findUDF(u *flow.UDF) (*plugin.Step, error) {
	switch {
	case len(u.Input) == 0 || len(u.Output) == 0:
		return nil, diag.Errorf(u.At, "a plug-in needs at least one input and one output")
	case u.Timeout.Set && (u.Timeout.Value == 0 || u.Timeout.Value > longestTimeout):
		return nil, diag.Errorf(u.At, "timeout takes from 1 to %d seconds", longestTimeout)
	}
	folder, err := e.Flow.Locate(flow.Text{Value: plugin.DefaultFolder, At: u.At})
	if err != nil {
		return nil, err
	}
	found, err := plugin.Find(cmp.Or(e.Flow.Plugins, folder), u.Class.Value)
	if err != nil {
		return nil, diag.At(u.Class.At, err)
	}
	return plugin.NewStep(found, e.Host, plugin.Options{
		Parameter: u.Parameter.Value, Parallel: u.Parallel.Value, Record: u.Record.Value,
		Timeout: cmp.Or(time.Duration(u.Timeout.Value)*time.Second, plugin.DefaultTimeout),
	}), nil
}

func (e *Env) newUDF(_ context.Context, u *flow.UDF, in Input) (_ Transform, err error) {
	udf := e.plugins[u]
	if udf == nil {
		if udf, err = e.findUDF(u); err != nil {
			return nil, err
		}
	}
	if in.Unbound {
		for _, input := range u.Input {
			if position, _ := in.Schema.Find(input.Key.Value); position < 0 {
				in.Schema = append(in.Schema, record.Field{Name: input.Key.Value})
			}
		}
	}
	udf.Bind(in.Schema)
	if err := cmp.Or(addFields(u.Input, udf.AddInput), addFields(u.Output, udf.AddOutput)); err != nil {
		return nil, err
	}
	if err := udf.Open(); err != nil {
		return nil, diag.At(u.Class.At, err)
	}
	return udf, nil
}

func addFields(fields []flow.Pair, add func(string, wire.Type) error) (err error) {
	for _, field := range fields {
		t := wire.Null
		if field.Value.At.Source != nil || field.Value.Value != "" {
			if t, err = plugin.ParseType(field.Value.Value); err != nil {
				return diag.At(field.Value.At, err)
			}
		}
		if err := add(field.Key.Value, t); err != nil {
			return diag.At(field.Key.At, err)
		}
	}
	return nil
}
