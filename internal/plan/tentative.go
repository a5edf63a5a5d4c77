package plan

// The keys of a JSON input and the types of a typed output are settled by all the rows, which takes a pass of its own.
// The opening rows nearly always give the same answer, so a flow that can be run twice is first run on theirs. That
// run leaves no trace unless it succeeds, and it succeeds only if they were right. If not, the flow is run as usual.

import (
	"context"
	"time"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

const (
	// A script that logs within youth, or more than mostHeldLines, gets the usual run, which shows each line at once.
	youth         = 50 * time.Millisecond
	mostHeldLines = 1000
)

// attempt is what a plan has if its run is tentative.
type attempt struct {
	// usual holds the options as they were given.
	usual Options
	began time.Time
	// cancel ends the run. Until that starts, it only sets spoiled.
	cancel  func()
	spoiled bool
	// held has the step and the text of each line that has been logged.
	held [][2]string
}

// buildTentative returns nil if the flow isn't one for a tentative run, or if the opening rows don't do for it.
func buildTentative(ctx context.Context, f *flow.Flow, options Options) *Plan {
	if !step.IsWorthGuessing(f) {
		return nil
	}
	a := &attempt{usual: options, began: time.Now()}
	a.cancel = func() { a.spoiled = true }
	if options.attempt = a; options.Log != nil {
		options.Log = a.hold
	}
	p, err := build(ctx, f, options)
	if err == nil && a.spoiled {
		p.Close()
		return nil
	}
	return p
}

// refuse keeps a script from a file, a process or the network. It may catch the error, but the run ends all the same.
func (a *attempt) refuse() error {
	a.cancel()
	return engine.ErrWrongGuess
}

func (a *attempt) hold(step, line string) {
	if len(a.held) == mostHeldLines || time.Since(a.began) < youth {
		a.cancel()
	} else {
		a.held = append(a.held, [2]string{step, line})
	}
}

// runForGood runs the graph, and if that was tentative and failed, the usual one. It returns the plan that ran last,
// or nil if the usual one was refused.
func (p *Plan) runForGood(ctx context.Context) (*Plan, *engine.Report, error) {
	a := p.options.attempt
	if a == nil {
		report, err := p.runGraph(ctx)
		return p, report, err
	}
	tentative, cancel := context.WithCancel(ctx)
	defer cancel()
	a.cancel, a.began = cancel, time.Now()
	first, err := p.runGraph(tentative)
	if err == nil || first.Committing || ctx.Err() != nil {
		if err != nil && !first.Committing {
			err = context.Cause(ctx)
		}
		for _, line := range a.held {
			a.usual.Log(line[0], line[1])
		}
		return p, first, err
	}
	f := p.env.Flow
	p.Close()
	*p = Plan{} // the caller's pointer would keep all that the steps hold, such as a lookup's rows
	usual, err := build(ctx, f, a.usual)
	if err != nil {
		return nil, &engine.Report{}, err
	}
	defer usual.Close()
	report, err := usual.runGraph(ctx)
	report.Elapsed += first.Elapsed
	return usual, report, err
}
