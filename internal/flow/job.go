package flow

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

const maxTasks = 2000

// Job is a rowsmith job: tasks that run one after another, each as those before it turn out.
type Job struct {
	// The version of the job file.
	Version Count `json:"version"`
	// Parameters and their defaults. Each is handed down to the flows that list it.
	Params map[string]string `json:"params,omitempty"`
	// The tasks. They run one at a time, in this order as far as their conditions allow.
	Tasks []*Task `json:"tasks"`

	// Unlisted holds the parameters that were given for the run but that the job doesn't list. Its flows may.
	Unlisted map[string]string `json:"-"`
	Origin
	At diag.Span `json:"-"`
}

// Task is one task of a job. It has exactly one kind.
type Task struct {
	// The name that conditions and the summary use. The default is the flow file's name, or the kind.
	Name Text `json:"name,omitempty"`
	// Run only if all of these tasks succeeded.
	After List `json:"after,omitempty"`
	// Run if any of these tasks failed.
	OnFailure List `json:"on_failure,omitempty"`
	// Run if any of these tasks succeeded.
	AfterAny List `json:"after_any,omitempty"`
	// Run if any of these tasks ran, however it ended.
	AfterEnd List `json:"after_end,omitempty"`
	// Let the job succeed even if this task fails.
	MayFail Switch `json:"may_fail,omitempty"`
	// Parameters for the flow, which must list them.
	Params Values `json:"params,omitempty"`
	// Parameters for the flow and for all that it runs, each of which takes those that it lists.
	Variables Values `json:"variables,omitempty"`

	// Run a flow, a job, or a Kettle or Hop file.
	Flow *Text `json:"flow,omitempty" kind:"task"`
	// Run SQL statements on a database, in one transaction.
	SQL *Statement `json:"sql,omitempty" kind:"task"`
	// Change parameters for the tasks that follow.
	Set *Values `json:"set,omitempty" kind:"task"`
	// Write a line to the log.
	Log *FreeText `json:"log,omitempty" kind:"task"`
	// Fail with this message.
	Abort *FreeText `json:"abort,omitempty" kind:"task"`
	// Do nothing, and succeed.
	Pass *Switch `json:"pass,omitempty" kind:"task"`
	// What an import couldn't translate. The job is refused until this task is replaced.
	Unsupported *Text `json:"unsupported,omitempty" kind:"task"`

	At   diag.Span `json:"-"`
	node *node
}

// Statement is SQL for a database to run.
type Statement struct {
	// The database's URL.
	Database Database `json:"database"`
	// The statements. ${NAME} is a bound value, and ${sql:NAME} pastes text.
	Query Query `json:"query,omitempty"`
	// Or a file that holds them, relative to the job file.
	File Text `json:"file,omitempty"`
}

// Values is Pairs whose values are parameters' texts, which may be empty.
type Values Pairs

func (v *Values) decode(p *params, n *node, what string) error { return p.pairs(n, what, (*Pairs)(v)) }

// Map returns the values by name.
func (v Values) Map() map[string]string {
	values := map[string]string{}
	for _, pair := range v {
		values[pair.Key.Value] = pair.Value.Value
	}
	return values
}

// Kind returns the key that says what the task does.
func (t *Task) Kind() string {
	kind, _ := kindOf(t)
	return kind
}

// Conditions returns all the tasks that this one waits for.
func (t *Task) Conditions() List { return slices.Concat(t.After, t.OnFailure, t.AfterAny, t.AfterEnd) }

func (p *params) job(root *node, origin Origin, unlisted map[string]string) (*Job, error) {
	j := &Job{Params: p.values, Unlisted: unlisted, Origin: origin}
	if tasks := root.get("tasks"); len(tasks.items) > maxTasks {
		return nil, diag.Errorf(tasks.items[maxTasks].at, "the job has more than %d tasks", maxTasks)
	}
	if err := p.decode(root, "a job", j); err != nil {
		return nil, err
	}
	names := make([]*Text, len(j.Tasks))
	for i, t := range j.Tasks {
		t.node, names[i] = root.get("tasks").items[i], &t.Name
		if (t.Params != nil || t.Variables != nil) && t.Flow == nil {
			return nil, diag.Errorf(t.At, "params and variables are for a task that runs a flow")
		}
		if t.SQL != nil && (t.SQL.Query.Parts == nil) == (t.SQL.File.Value == "") {
			return nil, diag.Errorf(t.At, "SQL is given by either query or file")
		}
	}
	err := nameAll("tasks", names, func(i int) Text {
		if t := j.Tasks[i]; t.Flow != nil {
			return Text{stemOf(t.Flow.Value), t.At}
		}
		return Text{j.Tasks[i].Kind(), j.Tasks[i].At}
	})
	if err != nil {
		return nil, err
	}
	j.Secrets = p.secrets
	return j, j.order()
}

func splitListed(given map[string]string, declared *node) (listed, unlisted map[string]string) {
	listed, unlisted = map[string]string{}, map[string]string{}
	for name, value := range given {
		if declared != nil && declared.get(name) != nil {
			listed[name] = value
		} else {
			unlisted[name] = value
		}
	}
	return listed, unlisted
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// order puts each task after those that it waits for, and otherwise leaves them as they are.
func (j *Job) order() error {
	named := map[string]*Task{}
	for _, t := range j.Tasks {
		named[t.Name.Value] = t
	}
	for _, t := range j.Tasks {
		for _, name := range t.Conditions() {
			if named[name.Value] == nil {
				near := diag.DidYouMean(name.Value, slices.Sorted(maps.Keys(named)))
				return diag.Errorf(name.At, "there is no task %s%s", diag.Quote(name.Value), near)
			}
		}
	}
	placed := map[*Task]bool{}
	awaited := func(t *Task) (Text, bool) {
		for _, name := range t.Conditions() {
			if !placed[named[name.Value]] {
				return name, true
			}
		}
		return Text{}, false
	}
	waiting := j.Tasks
	for j.Tasks = nil; len(waiting) > 0; {
		next := slices.IndexFunc(waiting, func(t *Task) bool { _, waits := awaited(t); return !waits })
		if next < 0 {
			// Every task that is left waits for another of them, so following the waits must come round.
			var chain []string
			name := waiting[0].Name
			for !slices.Contains(chain, name.Value) {
				chain = append(chain, name.Value)
				name, _ = awaited(named[name.Value])
			}
			cycle := append(chain[slices.Index(chain, name.Value):], name.Value)
			return diag.Errorf(name.At, "the tasks form a cycle: %s", strings.Join(cycle, " waits for "))
		}
		j.Tasks, placed[waiting[next]] = append(j.Tasks, waiting[next]), true
		waiting = slices.Delete(waiting, next, next+1)
	}
	return nil
}

// Fill returns a task as it is with the parameters that hold when it starts, and its SQL read from its file. The
// secrets gain any that it takes from the environment.
func (j *Job) Fill(t *Task, values map[string]string, secrets *Secrets) (*Task, error) {
	p := params{values: values, secrets: secrets.clone()}
	defer func() { *secrets = p.secrets }()
	filled := &Task{}
	if err := p.decode(t.node, "a task", filled); err != nil {
		return nil, err
	}
	if filled.Name = t.Name; filled.SQL == nil || filled.SQL.File.Value == "" {
		return filled, nil
	}
	src, err := j.Source(Script{File: filled.SQL.File})
	if err != nil {
		return nil, err
	}
	whole := &node{shape: scalar, text: src.Text, at: diag.Span{Source: src, End: len(src.Text)}}
	return filled, filled.SQL.Query.decode(&p, whole, src.Name)
}

// SetParams is a step that sets parameters of the job from its one row: each name has the field that gives its value.
type SetParams Pairs

func (s *SetParams) decode(p *params, n *node, what string) error {
	return p.pairs(n, what, (*Pairs)(s))
}
func (*SetParams) ends() {}

// Unsupported is a step that stands for something that an import couldn't translate.
type Unsupported Text

func (u *Unsupported) decode(p *params, n *node, what string) error {
	return p.decode(n, what, (*Text)(u))
}
