// Package rowsmith runs flows from Go: [Load] a flow file, then [Flow.Run] it or [Flow.Preview] a step.
//
// It is the engine that the rowsmith command uses, with the same results and the same promise: no output is
// replaced until every step has succeeded. [Explain] words an error as the command would.
package rowsmith

import (
	"cmp"
	"context"
	"io"
	"os"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/ballast"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// Flow is a flow file with its parameters filled in. It may be run any number of times, by several goroutines.
type Flow struct{ flow *flow.Flow }

// Load reads and validates a flow file, or a transformation of Kettle's or Hop's. params, which may be nil,
// overrides the defaults of its parameters. Inputs and script files are read by each run, not by Load.
func Load(path string, params map[string]string) (*Flow, error) {
	f, err := load.Flow(path, params)
	if err != nil {
		return nil, err
	}
	return &Flow{f}, nil
}

// Options are the settings of a run or a preview. The zero Options is ready to use.
type Options struct {
	// Workers is how many chunks of input are worked on at once. Zero means one for each core.
	// It never changes a result.
	Workers int
	// Stdin and Stdout are what the path "-" stands for. They default to the process's own.
	Stdin  io.Reader
	Stdout io.Writer
	// Log, if not nil, takes each line that a script prints, in input order.
	Log func(step, line string)
	// LogLevel is the most detailed level of JavaScript's writeToLog that Log gets: "error", "minimal", "basic"
	// (the default), "detailed", "debug" or "row".
	LogLevel string
	// Allow lists what scripts may use beyond the files under the flow's folder: "files", "exec" and "net".
	Allow []string
	// Plugins is the folder that plug-ins are found in. The default is plugins, beside the flow.
	Plugins string
}

func (o Options) forPlan() (plan.Options, error) {
	policy, err := sandbox.ParsePolicy(o.Allow, o.LogLevel)
	return plan.Options{
		Workers: o.Workers, Log: o.Log, Policy: policy,
		Stdin: cmp.Or[io.Reader](o.Stdin, os.Stdin), Stdout: cmp.Or[io.Writer](o.Stdout, os.Stdout),
	}, err
}

func (f *Flow) with(o Options) *flow.Flow {
	changed := *f.flow
	changed.Plugins = o.Plugins
	return &changed
}

// Report is what a run did.
type Report struct {
	// Steps has an entry for each step, in the flow's order.
	Steps   []Counts
	Elapsed time.Duration
}

// Counts is how many rows entered a step, and what became of them. Skipped counts the blank lines of an input.
type Counts struct {
	Name                       string
	In, Out, Skipped, Rejected int64
}

// Run runs the flow and commits its outputs. If a step fails or ctx is cancelled, it commits nothing.
func (f *Flow) Run(ctx context.Context, options Options) (*Report, error) {
	settings, err := options.forPlan()
	if err != nil {
		return nil, err
	}
	defer ballast.Hold()()
	p, err := plan.Build(ctx, f.with(options), settings)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	result, err := p.Run(ctx)
	if err != nil {
		return nil, err
	}
	report := &Report{Elapsed: result.Elapsed}
	for _, s := range result.Steps {
		report.Steps = append(report.Steps, Counts{s.Name, s.In, s.Out, s.Skipped, s.Rejected})
	}
	return report, nil
}

// Table is some rows and their columns. It shares no memory with the run that made it.
type Table struct {
	Fields []Field
	Rows   [][]Value
}

// Field is a column. Type is a name such as "integer", or "undeclared" for a text file's column that has none.
type Field struct{ Name, Type string }

// Value is one value of a row.
type Value struct {
	// Text is the value as a text file would spell it, so that no digit is lost.
	Text string
	Null bool
}

// String returns v.Text.
func (v Value) String() string { return v.Text }

// Preview returns the first n rows that leave a step, or the last step if step is empty. It reads no more of
// the inputs than it needs, and writes nothing.
func (f *Flow) Preview(ctx context.Context, step string, n int, options Options) (*Table, error) {
	settings, err := options.forPlan()
	if err != nil {
		return nil, err
	}
	sample, err := plan.Preview(ctx, f.with(options), plan.Request{Step: step, Rows: max(n, 0)}, settings)
	if err != nil {
		return nil, err
	}
	if sample.Err != nil {
		return nil, sample.Err
	}
	table := &Table{}
	for _, field := range sample.Schema {
		table.Fields = append(table.Fields, Field{field.Name, field.Type.String()})
	}
	for _, values := range sample.Rows {
		row := make([]Value, len(values))
		for i, v := range values {
			row[i].Text, row[i].Null = plan.CellText(v, &sample.Schema[i])
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// Explain returns an error of this package with its place, its source line, a caret and any hints.
func Explain(err error) string { return diag.Render(err) }
