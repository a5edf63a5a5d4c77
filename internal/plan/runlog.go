package plan

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

func checkRunLog(f *flow.Flow) error {
	for _, log := range f.RunLog {
		address, err := step.Address(&f.Origin, log.Database)
		if err == nil {
			err = address.Check(step.SQL(log.Query.Query))
		}
		if err != nil {
			return err
		}
		for _, name := range log.Steps {
			if !slices.ContainsFunc(f.Steps, func(s *flow.Step) bool { return s.Name.Value == name.Value }) {
				return diag.Errorf(name.At, "there is no step %s", diag.Quote(name.Value))
			}
		}
		ofStep := func(value string) bool { return strings.HasPrefix(value, flow.FactMark+"step:") }
		if slices.Contains(log.Query.Values, flow.FactMark+"run:expired") != log.KeepDays.Set {
			return diag.Errorf(log.Query.At, "${run:expired} and keep_days go together")
		}
		if log.Steps == nil && slices.ContainsFunc(log.Query.Values, ofStep) || strings.Contains(strings.Join(log.Query.Parts, ""), flow.FactMark) {
			return diag.Errorf(log.Query.At, "a fact is a bound value, and one about a step needs the key steps")
		}
	}
	return nil
}

// logRun runs the flow's run_log, and returns the run's own error if it had one.
func (p *Plan) logRun(ctx context.Context, result *Result, failure error) error {
	f := p.env.Flow
	if f.RunLog == nil {
		return failure
	}
	// A run that was interrupted is still logged, but not waited for long.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	const layout = "2006-01-02 15:04:05.000"
	ended := p.env.Host.Now().In(p.env.Host.Zone)
	facts := map[string]string{
		"run:id": rand.Text(), "run:status": "end", "run:errors": "0", "run:log": "",
		"run:started": ended.Add(-result.Elapsed).Format(layout), "run:ended": ended.Format(layout),
	}
	if failure != nil {
		facts["run:status"], facts["run:errors"], facts["run:log"] = "stop", "1", failure.Error()
	}
	for _, log := range f.RunLog {
		facts["run:expired"] = ended.AddDate(0, 0, -int(min(log.KeepDays.Value, 100_000))).Format(layout)
		if err := writeLog(ctx, f, log, result, facts); err != nil && failure != nil {
			return diag.WithHint(failure, "the run_log wasn't written either: %v", f.Secrets.HideError(err))
		} else if err != nil {
			return f.Secrets.HideError(fmt.Errorf("the run is committed, but its run_log wasn't written: %w", err))
		}
	}
	return failure
}

func writeLog(ctx context.Context, f *flow.Flow, log flow.RunLog, result *Result, facts map[string]string) error {
	address, err := step.Address(&f.Origin, log.Database)
	run := func() {
		query := log.Query.Query
		query.Values = slices.Clone(query.Values)
		for i, value := range query.Values {
			if name, ok := strings.CutPrefix(value, flow.FactMark); ok {
				query.Values[i] = facts[name]
			}
		}
		if err == nil {
			_, err = database.Exec(ctx, address, step.SQL(query))
		}
	}
	if log.Steps == nil {
		run()
	}
	for i, counts := range result.Steps {
		if !slices.Contains(log.Steps.Values(), f.Steps[i].Name.Value) {
			continue
		}
		// As Kettle counts them: read and written are from and to other steps, input and output from and to the world.
		numbers := map[string]int64{"read": counts.In, "written": counts.Out, "input": 0, "output": 0, "rejected": counts.Rejected}
		if counts.Starts {
			numbers["read"], numbers["input"] = 0, counts.In
		} else if f.Steps[i].Write != nil {
			numbers["output"] = counts.Out
		}
		for name, n := range numbers {
			facts["step:"+name] = strconv.FormatInt(n, 10)
		}
		facts["step:name"] = counts.Name
		run()
	}
	return err
}
