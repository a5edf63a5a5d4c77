package rowset

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/aggregate"
	"github.com/rowsmith/rowsmith/internal/rowset/paged"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
	"github.com/rowsmith/rowsmith/internal/value"
)

type group struct {
	grouper
	schema record.Schema

	// columns are those of the input that come before the aggregates.
	columns                         []int
	keepsAll, keepsLast, rowIfEmpty bool
	rejectsLater, numbersGroups     bool
	// runs says that an aggregate differs from row to row.
	runs bool
	// thinning, unless it is nil, has begun some of the groups.
	thinning *Thinning

	// heads holds a row for each open group.
	heads paged.Shelf
	// With keepsAll, rows has each row with its running aggregates, under the number of its group. For neighbours the
	// number goes on from group to group, and totals has their other aggregates in that order.
	rows, totals store.Store
	closed       int

	out     emitter
	scratch []byte
	arena   value.Arena
}

// NewGroup returns the group step for rows with that schema.
func NewGroup(spec *flow.Group, schema record.Schema) (Transform, error) {
	g, err := newGrouper(&spec.Gathering, schema)
	if err != nil {
		return nil, err
	}
	return newGroup(g, spec, schema)
}

func newGroup(by grouper, spec *flow.Group, schema record.Schema) (*group, error) {
	keep := spec.Keep.Value
	g := &group{
		grouper: by, keepsAll: keep == "all", keepsLast: keep == "last",
		rowIfEmpty: spec.RowIfEmpty.Value || !spec.RowIfEmpty.Set && spec.By == nil && keep == "",
		rows:       store.Store{Budget: heldBudget}, totals: store.Store{Budget: heldBudget},
	}
	if g.columns = allColumns(schema); keep == "" {
		g.columns = nil
		for _, k := range by.keys {
			if !slices.Contains(g.columns, k.At) {
				g.columns = append(g.columns, k.At)
			}
		}
	}
	for _, column := range g.columns {
		field := schema[column]
		field.Spelled = field.Spelled && !g.rowIfEmpty
		g.schema = append(g.schema, field)
	}
	for i := range spec.Fields {
		a, err := aggregate.New(&spec.Fields[i], schema)
		if err == nil {
			g.schema, err = addField(g.schema, spec.Fields[i].Name, a.Field)
		}
		if err != nil {
			return nil, err
		}
		g.runs = g.runs || a.Running
		g.aggregates, g.numbersGroups = append(g.aggregates, a), g.numbersGroups || spec.Fields[i].Function == "group_number"
	}
	g.out.width, g.out.origins, g.arena.Copying = len(g.schema), &origins{}, true
	return g, nil
}

func (g *group) Schema() record.Schema { return g.schema }
func (g *group) Ordered() bool         { return true }
func (g *group) WhyOrdered() string    { return "it gathers rows into groups" }
func (g *group) NewWorker(context.Context) (engine.Worker, error) {
	return &groupReader{grouper: &g.grouper, take: g.take}, nil
}

func (g *group) Close() error {
	g.rows.Close()
	g.totals.Close()
	return nil
}

func (g *group) take(r *groupReader, b *record.Batch, keepGoing bool, emit engine.Emit) error {
	origin, reached := g.out.origins.number(b.Origin), 0
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		if reached++; g.numbers[row] < 0 {
			_, bad = r.keys.Check(row)
			return bad, nil
		}
		return g.add(r, origin, b, row, emit)
	})
	if err != nil {
		return err
	}
	g.accumulate(r, b, reached)
	b.Truncate(0)
	besides := g.heads.Size()
	if g.thinning != nil {
		besides -= g.thinning.held // the limit is on what the step would hold without it
	}
	if err := g.checkSize(besides); err != nil {
		return err
	}
	return g.out.flush(emit)
}

// add leaves the aggregates until they are needed, as they are quicker by the column.
func (g *group) add(r *groupReader, origin int, b *record.Batch, row int, emit engine.Emit) (bad, err error) {
	at, first := int(g.numbers[row]), g.firsts[row]
	if first && at < g.heads.Len() {
		if !g.accumulate(r, b, row) {
			return nil, nil
		}
		if err := g.close(emit); err != nil {
			return nil, err
		}
	}
	begun := 0
	if first {
		if g.open(at); g.thinning != nil {
			begun = g.thinning.resume(r.keys.Row(row))
		}
	}
	if begun > 0 {
		g.numbers[row] = -1 // the thinning has added it
	}
	switch {
	case g.keepsAll:
		if first {
			g.heads.Set(at, nil)
		}
		if g.runs && !g.accumulate(r, b, row+1) {
			return nil, nil
		}
		return nil, g.hold(at+g.closed, at, origin, b, row)
	case begun > 0 && g.keepsLast:
		g.heads.Set(at, g.thinning.lasts.At(begun))
	case first || g.keepsLast:
		g.scratch, err = appendRow(g.scratch[:0], origin, b, row, g.columns)
		g.heads.Set(at, g.scratch)
	case g.rejectsLater:
		bad = errDuplicate
	}
	return bad, err
}

func (g *group) hold(number, at, origin int, b *record.Batch, row int) (err error) {
	g.scratch = binary.AppendUvarint(store.Open(g.scratch[:0]), uint64(number))
	body := len(g.scratch)
	if g.scratch, err = appendRow(g.scratch, origin, b, row, g.columns); err == nil {
		g.scratch, err = g.appendResults(g.scratch, at, true)
	}
	if store.Seal(g.scratch, 0, body); err != nil {
		return err
	}
	return g.rows.Add(g.scratch)
}

// appendResults appends either the running aggregates of a group, or the others.
func (g *group) appendResults(dst []byte, at int, running bool) ([]byte, error) {
	for _, a := range g.aggregates {
		if a.Running != running {
			continue
		}
		v, err := a.Result(at, &g.arena)
		if err == nil {
			dst, err = engine.AppendValue(dst, v)
		}
		if err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// close gives the row of neighbours that are complete, or keeps their aggregates for later.
func (g *group) close(emit engine.Emit) (err error) {
	g.closed++
	g.scratch = store.Open(g.scratch[:0])
	body := len(g.scratch)
	if g.scratch, err = g.appendResults(g.scratch, 0, false); err != nil {
		return err
	}
	if g.keepsAll {
		store.Seal(g.scratch, 0, body)
		return g.totals.Add(g.scratch)
	}
	d, err := g.out.next(emit, g.heads.At(0), g.scratch[body:])
	if err == nil {
		g.out.fill(&d, 0, len(g.schema))
	}
	return err
}

// End is for a group that isn't run as a gatherer.
func (g *group) End(ctx context.Context, _ *record.Batch, emit engine.Emit) error {
	defer g.Close()
	if source := g.AsGatherer(); source != nil {
		return drain(ctx, source.NewReader(), &g.out.own, emit)
	}
	if g.openEmpty(); g.heads.Len() > 0 {
		if err := g.close(emit); err != nil {
			return err
		}
	}
	return g.out.flush(emit)
}

// openEmpty opens the group of an input that had no rows, if it is to have one.
func (g *group) openEmpty() {
	if g.heads.Len() > 0 || !g.rowIfEmpty {
		return
	}
	head := binary.AppendVarint(binary.AppendVarint(nil, int64(g.out.origins.number(""))), 0)
	for range g.columns {
		head, _ = engine.AppendValue(head, value.Nil)
	}
	g.heads.Add(head)
	g.open(0)
}
