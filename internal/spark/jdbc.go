package spark

// This file has the executors read and load the tables of a server, through JDBC.
//
// Whatever keeps them from it is no failure: this process then does the step over its own connection, as a local run
// does, and so also finds the very row that is at fault.

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostConnections is how many tasks a step has at a server. More would only wait for it, or be turned away.
const mostConnections = 8

func (r *run) tellNoJDBC(s *flow.Step, verb string, why error) {
	line, _, _ := strings.Cut(why.Error(), "\n")
	r.session.settings.tell(fmt.Sprintf("%s: this machine %s the rows, and not the executors through JDBC: %s", s.Name.Value, verb, line))
}

// connect chooses the database of the driver's next requests.
func (s *Session) connect(ctx context.Context, jdbc *dbms.JDBC) error {
	var found bool
	tags := []byte{byte(value.Null), byte(value.Long), byte(value.Double), byte(value.String), byte(value.Bytes)}
	err := s.call(ctx, "connect", map[string]any{"driver": jdbc.Driver, "url": jdbc.URL, "properties": jdbc.Properties, "set_up": jdbc.SetUp, "tags": tags}, &found)
	if err == nil && !found {
		return errors.New("Spark has no driver; pass it --packages " + jdbc.Package + ", or that jar with --jars") //nolint:staticcheck // a name
	}
	return err
}

// layoutOf returns nil unless the executors can read the values of a step that this process has opened.
func (r *run) layoutOf(s *flow.Step, built any) *database.Layout {
	source, ok := built.(*database.Source)
	if !ok {
		return nil
	}
	layout, why := source.Layout()
	if why != nil {
		r.tellNoJDBC(s, "reads", why)
	}
	return layout
}

// fetchTable stores all the rows of a table or a query, and returns the tasks that read them. Each then knows how many
// rows come before its own, and no try of a task sees the database at another moment.
func (r *run) fetchTable(ctx context.Context, s *flow.Step) (tasks []task, _ error) {
	source := r.bound[s].built.(*database.Source)
	defer source.Close()
	blobs, why := r.fetchThere(ctx, source)
	if why != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		r.tellNoJDBC(s, "reads", why)
		to := &sink{output: &output{}, put: r.putHere(ctx), folder: r.staging, size: r.blobSize()}
		if err := errors.Join(source.Drain(ctx, to.writeRows), to.close()); err != nil {
			return nil, blame(s, err)
		}
		blobs = to.Blobs
	}
	return r.tasksOver(blobs, r.splitOf(sizeOf(blobs))), nil
}

func (r *run) fetchThere(ctx context.Context, source *database.Source) (blobs []blob, _ error) {
	fetch, err := source.Share(ctx, min(r.options.Workers, mostConnections))
	if err == nil {
		err = r.session.connect(ctx, fetch.JDBC)
	}
	if err != nil {
		return nil, err
	}
	var listed string
	err = r.session.call(ctx, "fetch", map[string]any{
		"staging": r.staging, "queries": fetch.Queries, "arguments": fetch.Args, "getters": fetch.Getters, "fetch_size": fetch.Size, "blob_size": r.blobSize(),
	}, &listed)
	for line := range strings.Lines(listed) {
		var b blob
		if _, err := fmt.Sscan(line, &b.Name, &b.Size, &b.Rows); err != nil {
			return nil, err
		}
		blobs = append(blobs, b)
	}
	return blobs, err
}

// makeInbox says why the load has none, unless it has no rows.
func (r *run) makeInbox(ctx context.Context, l *load) (why error) {
	if blobsOf(l.rows.outputs...) == nil {
		return nil
	}
	inbox, why := l.table.NewInbox()
	if why == nil {
		why = r.session.connect(ctx, inbox.JDBC)
	}
	if why == nil {
		why = r.session.call(ctx, "own_table", map[string]any{"drop": inbox.Drop}, nil)
	}
	if why != nil {
		return why
	}
	if err := inbox.Create(ctx); err != nil {
		return fmt.Errorf("can't create a table for them to wait in: %w", err)
	}
	l.inbox = inbox
	return nil
}

// send has the executors fill the inbox, and moves the parcels that their reports name, so none of a try that was lost.
func (r *run) send(ctx context.Context, l *load) (why, _ error) {
	j, blobs := r.newJob(sendRows, &stage{Columns: l.rows.Columns}), blobsOf(l.rows.outputs...)
	if j.Spelling, why = l.inbox.Spelling(); why == nil {
		why = r.session.connect(ctx, l.inbox.JDBC)
	}
	if why == nil {
		why = r.session.call(ctx, "inbox", map[string]any{"insert": l.inbox.Insert, "width": len(l.inbox.Cells)}, nil)
	}
	if why != nil {
		return why, nil
	}
	reports, why := r.submit(ctx, j, r.tasksOver(blobs, max(r.splitOf(sizeOf(blobs)), sizeOf(blobs)/mostConnections+1)), nil)
	if why == nil {
		why = r.firstFailure(reports)
	}
	if why != nil {
		return why, nil
	}
	var parcels []database.Parcel
	counts := engine.Counts{Name: l.step.Name.Value}
	for _, rep := range reports {
		for _, b := range rep.Outputs[parcelsOutput].Blobs {
			parcels, counts.In, counts.Out = append(parcels, database.Parcel{Name: b.Name, Rows: b.Rows}), counts.In+b.Rows, counts.Out+b.Rows
		}
	}
	why, err := l.inbox.Move(parcels)
	if why == nil {
		r.count([]engine.Counts{counts})
	}
	return why, err
}

// sendRows turns frames into parcels, on an executor.
func (w *worker) sendRows(ctx context.Context) error {
	schema, to := w.patterns.schema(w.job.Stage.Columns), w.newSink(parcelsOutput)
	spell, err := w.job.Spelling.Speller(schema)
	if err != nil {
		return err
	}
	var cells []byte
	to.folder = ""
	if err := eachBatch(ctx, engine.NewFrames(schema, w.in), false, false, func(b *record.Batch) (err error) {
		if cells, err = spell(cells[:0], b); err != nil {
			return err
		}
		return to.writeRows(cells, b.Len)
	}); err != nil {
		return err
	}
	return to.close()
}
