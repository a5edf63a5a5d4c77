package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// RunLog is SQL that records a run once it has ended, however it ended.
type RunLog struct {
	// The database's URL.
	Database Database `json:"database"`
	// The statements. ${run:FACT} and ${step:FACT} are bound values.
	Query LogQuery `json:"query"`
	// Run them once for each of these steps.
	Steps List `json:"steps,omitempty"`
	// How many days before the run's end ${run:expired} is.
	KeepDays Count `json:"keep_days,omitempty"`
}

// LogQuery is a Query in which some values are facts about a run. Each stands as FactMark and its name.
type LogQuery struct{ Query }

// FactMark starts a value of a LogQuery that is yet to be filled in.
const FactMark = "\x00"

// Facts lists the names that a LogQuery may use.
var Facts = []string{
	"run:id", "run:status", "run:errors", "run:started", "run:ended", "run:expired", "run:log",
	"step:name", "step:read", "step:written", "step:input", "step:output", "step:rejected",
}

func (q *LogQuery) decode(p *params, n *node, what string) error {
	p.inLog = true
	defer func() { p.inLog = false }()
	return q.Query.decode(p, n, what)
}

func (p *params) fact(name string) (string, error) {
	if !p.inLog {
		return "", fmt.Errorf("${%s} is known only in a run_log's query", name)
	} else if !slices.Contains(Facts, name) {
		return "", diag.WithHint(fmt.Errorf("there is no fact %s", diag.Quote(name)), "the facts are %s", strings.Join(Facts, ", "))
	}
	return FactMark + name, nil
}
