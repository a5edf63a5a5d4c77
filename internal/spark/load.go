package spark

// This file does the write steps that wait until all the stages have run: those to databases, and to files that the
// executors can't encode.

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
)

// load is such a step.
type load struct {
	step *flow.Step
	rows *exit
	// table is set for one on a server, which the executors send their rows to if it has an inbox.
	table *database.Target
	inbox *database.Inbox
	// isSent says that they have.
	isOpen, isSent bool
}

// addLoad has the rows of a step stored. It passes them on as they came, so none that it rejects may be wanted.
func (r *run) addLoad(s *flow.Step, at spot) error {
	takes := func(l flow.Link) bool { return l.Step == s }
	for _, later := range r.flow.Steps {
		if s.Errors != nil && slices.ContainsFunc(slices.Concat(later.Inputs, later.Pipes), takes) {
			return diag.Errorf(later.At, "on Spark, step %s is written last of all, so no step can wait to learn which rows it rejects", diag.Quote(s.Name.Value)).
				Hint("take the rows from the step above it, and give its errors a path")
		}
	}
	b, l := r.bound[s], &load{step: s}
	if table, ok := b.built.(*database.Target); ok && !table.Database().IsFile() {
		l.table, l.rows = table, at.store(exit{Survey: b.from.Unsettled(table)})
	} else {
		l.rows = at.frames()
	}
	r.loads = append(r.loads, l)
	return nil
}

// finish does the loads. The engine commits them together with the deliveries, which are one more target to it.
func (r *run) finish(ctx context.Context) error {
	for _, d := range r.deliveries {
		if err := r.fill(ctx, d); err != nil {
			return blame(d.step, err)
		}
	}
	defer r.closeTables(ctx)
	if err := r.sendTables(ctx); err != nil {
		return err
	}
	all := &deliveries{ctx: ctx, run: r}
	last, err := plan.NewPart(r.flow, r.options.Options)
	if err != nil {
		return err
	}
	defer last.Close()
	for _, d := range r.rejects {
		last.Graph.LayOutRejects(d, d.schema)
	}
	for _, l := range r.loads {
		b := r.bound[l.step]
		rows := engine.NewFrames(b.from.Schema(), nil)
		if !l.isSent {
			rows = engine.NewFrames(b.from.Schema(), bufio.NewReader(r.fetch(ctx, blobsOf(l.rows.outputs...))))
		}
		wiring := plan.Wiring{From: last.Graph.AddSource(l.step.Name.Value, rows).Hide(), Built: b.built}
		if l.table != nil {
			wiring.Built = opened{l.table}
		}
		if b.rejects != nil {
			wiring.Rejects = b.rejects
		}
		if _, _, err := last.Add(ctx, l.step, wiring); err != nil {
			return err
		}
	}
	last.Graph.AddTarget("", all, last.Graph.AddSource("", engine.NewFrames(nil, nil)).Hide()).Hide()
	report, err := last.Graph.Run(ctx, engine.Options{Log: r.log})
	if r.count(report.Steps); err != nil {
		r.rejectable = faultOf(err).Rejectable
	}
	return cmp.Or(all.failure, err)
}

// opened is a table that the run has opened and settled, and will close.
type opened struct{ engine.OrderedTarget }

func (opened) Open(context.Context, record.Schema) error { return nil }
func (opened) Close()                                    {}

// sendTables opens the tables on servers, and has the executors send the rows of each that they can.
func (r *run) sendTables(ctx context.Context) error {
	tables := slices.DeleteFunc(slices.Clone(r.loads), func(l *load) bool { return l.table == nil })
	whys := make([]error, len(tables))
	for i, l := range tables {
		whys[i] = r.makeInbox(ctx, l)
	}
	for _, l := range tables {
		if err := l.table.Open(ctx, l.rows.Columns.Schema); err != nil {
			return blame(l.step, err)
		}
		l.isOpen = true
	}
	left := map[*database.Database]bool{}
	for i, l := range tables {
		if len(l.rows.Survey) > 0 {
			l.table.Settle(l.rows.settled())
		}
		why, err := whys[i], error(nil)
		switch {
		case blobsOf(l.rows.outputs...) == nil:
			continue
		case why == nil && left[l.table.Database()]:
			why = errors.New("its rows must follow those of an earlier step")
		case why == nil:
			why, err = r.send(ctx, l)
		}
		if err := cmp.Or(context.Cause(ctx), blame(l.step, err)); err != nil {
			return err
		}
		if l.isSent = why == nil; why != nil {
			left[l.table.Database()] = true
			r.tellNoJDBC(l.step, "loads", why)
		}
	}
	return nil
}

func (r *run) closeTables(ctx context.Context) {
	for _, l := range r.loads {
		if l.isOpen {
			l.table.Close()
		}
	}
	for _, l := range r.loads {
		if l.inbox == nil {
			continue
		}
		if err := l.inbox.Remove(ctx); err != nil {
			r.session.settings.tell(fmt.Sprintf("%s: the table %s is left behind, and may be dropped: %v", l.step.Name.Value, l.inbox.Table, err))
		}
	}
}
