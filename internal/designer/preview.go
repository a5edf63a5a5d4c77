package designer

// This file holds the tasks that look at a flow and change nothing.

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/job"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
)

const (
	mostPreviewed = 1000
	// mostCells bounds the rows of a preview of many columns.
	mostCells = 20_000
	// previewPatience is how long a preview reads an input.
	previewPatience = 2 * time.Second

	withheldNote = "in a preview, steps get the text ${env:NAME} in place of a secret; to try a value, set it under Parameters"
)

func (t *task) given() flow.Given { return flow.Given{Params: t.Params, Inherited: t.Inherited} }

func (t *task) planOptions() plan.Options {
	return plan.Options{Stdin: strings.NewReader(""), Policy: t.Policy, Workers: t.Workers}
}

// parse reads Text as a flow or a job. Its problems are all that the task answers if it fails.
func (t *task) parse() (flow.Document, *answer) {
	src, err := flow.SourceFrom(t.Path, strings.NewReader(t.Text))
	var d flow.Document
	if err == nil {
		d, err = flow.ParseDocument(src, t.origin, t.given())
	}
	if err != nil {
		return d, &answer{t.failure(err).Problems, true}
	}
	if d.Flow != nil {
		t.keep(d.Flow.Secrets)
	}
	return d, nil
}

type findings struct {
	answer
	Steps []stepFindings `json:"steps,omitempty"`
}

type stepFindings struct {
	Name    string   `json:"name"`
	Fields  []field  `json:"fields"`
	Outlets []string `json:"outlets,omitempty"`
	Pipes   []string `json:"pipes,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

func (t *task) check(ctx context.Context) any {
	d, refused := t.parse()
	if refused != nil {
		return refused
	}
	var out findings
	var found *plan.Findings
	var looseEnd error
	if d.Job != nil {
		found = job.Check(ctx, d.Job, job.Options{Plan: t.planOptions()})
	} else {
		found, looseEnd = plan.CheckQuickly(ctx, d.Flow, t.Policy), d.Flow.CheckEnds()
		for i, s := range found.Steps {
			out.Steps = append(out.Steps, describeStep(d.Flow.Steps[i], s))
		}
	}
	for _, p := range found.Problems {
		described := t.problem(p.Step, p.Err)
		described.Unfinished = looseEnd != nil && looseEnd.Error() == p.Err.Error()
		out.Problems = append(out.Problems, described)
	}
	return out
}

func describeStep(s *flow.Step, found plan.StepFindings) stepFindings {
	described := stepFindings{Name: found.Name, Fields: fieldsOf(found.Fields), Outlets: s.Routes()}
	for _, pipe := range s.Pipes {
		described.Pipes = append(described.Pipes, pipe.String())
	}
	if found.Ordered != "" {
		described.Notes = append(described.Notes, "Takes its rows in order, on one core: "+found.Ordered)
	}
	if found.Interpreted != "" {
		described.Notes = append(described.Notes, "Runs on goja, which is slower: "+found.Interpreted)
	}
	return described
}

type sample struct {
	answer
	Output *table `json:"output,omitempty"`
	Input  *table `json:"input,omitempty"`
	From   []int  `json:"from,omitempty"`
	// Changes has a letter for each cell of Output.
	Changes []string  `json:"changes,omitempty" text:"ours"`
	Rejects []reject  `json:"rejects,omitempty"`
	Logs    []logLine `json:"logs,omitempty"`
	Notes   []string  `json:"notes,omitempty"`
	More    bool      `json:"more,omitempty"`
}

func (t *task) preview(ctx context.Context) any {
	d, refused := t.parse()
	if refused != nil {
		return refused
	}
	f, err := d.OnlyFlow()
	if err != nil {
		return t.failure(err)
	}
	withheld := withhold(f)
	want := plan.Request{Step: t.Step, Rows: min(max(t.Rows, 0), mostPreviewed), Patience: previewPatience}
	if t.Given != nil {
		want.Given = []plan.Given{{Step: t.Step, Into: true, Rows: t.Given.typedIn()}}
	}
	found, err := plan.Preview(ctx, f, want, t.planOptions())
	if err != nil {
		if withheld {
			err = diag.WithHint(err, "%s", withheldNote)
		}
		return answer{Problems: []problem{t.problem(t.stepAt(f, err), err)}}
	}
	out := t.describeSample(found)
	if found.Err != nil {
		out.Problems = []problem{t.problem(t.stepAt(f, found.Err), found.Err)}
	}
	if withheld {
		out.Notes = append(out.Notes, withheldNote)
	}
	return out
}

// stepAt returns the name of the step that an error is about, or "".
func (t *task) stepAt(f *flow.Flow, err error) (name string) {
	at, _ := diag.Describe(err)
	line, _ := at.Position()
	for _, s := range f.Steps {
		if strings.HasPrefix(err.Error(), "step "+diag.Quote(s.Name.Value)) {
			return s.Name.Value
		}
		if at.Source == nil {
			continue
		}
		if first, _ := s.At.Position(); at.Source.Name == t.Path && first <= line {
			name = s.Name.Value
		}
		for _, script := range s.Scripts() {
			if file := script.File; script.Code.Source == at.Source || file.Value == at.Source.Name || f.Path(file) == at.Source.Name {
				return s.Name.Value
			}
		}
	}
	return name
}

func (t *task) describeSample(found *plan.Sample) sample {
	rows := min(len(found.Rows), max(1, mostCells/max(1, len(found.Schema))))
	out := sample{Output: t.table(found.Schema, found.Rows[:rows]...), Notes: found.Notes, More: found.More || rows < len(found.Rows)}
	if len(found.Input.Schema) > 0 {
		out.From = found.From[:rows]
		inputs := len(found.Input.Rows)
		if rows < len(found.Rows) {
			inputs = slices.Max(out.From) + 1
		}
		out.Input = t.table(found.Input.Schema, found.Input.Rows[:inputs]...)
	}
	for row := range rows {
		letters := make([]byte, len(found.Schema))
		for column := range letters {
			letters[column] = map[plan.Change]byte{plan.Same: '.', plan.Changed: 'c', plan.Added: 'a'}[found.Change(row, column)]
		}
		out.Changes = append(out.Changes, string(letters))
	}
	for _, r := range found.Rejects {
		out.Rejects = append(out.Rejects, reject{r.Step, r.Line, t.shorten(r.Message), t.table(r.Schema, r.Row)})
	}
	for _, line := range found.Logs[:min(len(found.Logs), mostLogged)] {
		out.Logs = append(out.Logs, logLine{line.Step, t.shorten(line.Text)})
	}
	return out
}

// typedIn returns the rows as a text file would give them.
func (t *table) typedIn() *plan.Table {
	names, types := make([]string, len(t.Fields)), make([]record.Type, len(t.Fields))
	for i, f := range t.Fields {
		// Any other type, such as list, leaves the field undeclared.
		types[i], _ = record.ParseType(f.Type)
		names[i] = f.Name
	}
	return plan.TextTable(names, types, t.Rows)
}
