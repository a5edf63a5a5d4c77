package spark

// This file cuts a flow into stages. Each is one Spark job, or is run by this process.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
)

// port is where rows leave a step or, with Merged, where those of its several inputs have become one stream.
type port struct {
	Step, Outlet string
	Merged       bool
}

// stage is a tree of steps that rows pass through without leaving a worker. Its exported fields go to the workers.
type stage struct {
	// Rows come from Source, which is a read or an sql step, or else from Feeds. With several feeds, Merge is their step.
	Source  string
	Columns columns
	Feeds   []*exit
	Merge   string
	// Origins holds, for a feed of keyed rows, those of each task that made them.
	Origins [][]string
	// Layout is set if the source is a server.
	Layout *database.Layout
	// Whole lists the columns of a query's result that are sums of integers, which Spark holds as decimals.
	Whole []int

	Steps   []*member
	Exits   []*exit
	Rejects []rejectsFile
	// Spent holds how many rows each step had rejected before the task SpentBefore.
	Spent       map[string]int64
	SpentBefore int

	where placement
	// tables holds those of an sql step, and needs all the stages whose exits this one takes.
	tables []*exit
	needs  []*stage
	ran    bool
}

// rejectsFile is a file of rejects. Typed says that its format has types, and so holds only UTF-8.
type rejectsFile struct {
	Columns columns
	Typed   bool
}

// member is a step in a stage.
type member struct {
	Name string
	From port
	// Sides has a broadcast for each of the step's pipes.
	Sides []*exit
	// Rejects is the place of its file of rejects in the stage's, or -1.
	Rejects int
	// Settled holds, for a write step, its columns once they have been surveyed.
	Settled columns
	// Into, unless it is empty, is the folder in which it is to write a whole file.
	Into string

	surveyed *exit
}

// form is how rows are stored between stages.
type form uint8

const (
	frames form = iota
	// keyed rows are ready for Spark to sort, and a table is Parquet for Spark SQL.
	keyed
	table
)

// exit is rows that a stage stores for later ones.
type exit struct {
	Name    string
	Port    port
	Form    form
	Columns columns
	// Survey lists the columns of frames whose types are to be found. Computed says that a query will compute with them,
	// and Watched lists those that it orders.
	Survey, Watched []int
	Computed        bool
	// Step is the step that keyed rows are sorted for, or whose table this is. Whole says that no key has to be with its like.
	Step  string
	Whole bool
	// Used lists the columns that go into a table, and Stored has their types.
	Used   []int
	Stored columns
	// Blobs is set once the rows have been broadcast.
	Blobs []blob

	from *stage
	// input is the number of a table in its step, and surveyed the exit that its rows were surveyed in, if they were.
	input    int
	surveyed *exit
	// outputs holds what each task stored.
	outputs []*output
}

// spot is a port of a stage.
type spot struct {
	stage  *stage
	port   port
	schema record.Schema
}

func (s *stage) waitsFor(other *stage) bool {
	seen := map[*stage]bool{}
	var visit func(*stage) bool
	visit = func(at *stage) bool {
		if seen[at] {
			return false
		}
		seen[at] = true
		return at == other || slices.ContainsFunc(at.needs, visit)
	}
	return visit(s)
}

// store adds an exit to a stage.
func (at spot) store(e exit) *exit {
	e.Name, e.Port, e.Columns, e.from = "exit "+unique(), at.port, columnsOf(at.schema), at.stage
	at.stage.Exits = append(at.stage.Exits, &e)
	return &e
}

// frames returns an exit with the rows as they are.
func (at spot) frames() *exit {
	for _, e := range at.stage.Exits {
		if e.Port == at.port && e.Form == frames {
			return e
		}
	}
	return at.store(exit{})
}

func (r *run) newStage(s *stage) *stage {
	for _, e := range slices.Concat(s.Feeds, s.tables) {
		s.needs = append(s.needs, e.from)
	}
	r.stages = append(r.stages, s)
	return s
}

// after returns the rows of an exit, at the start of a new stage.
func (r *run) after(e *exit, where placement) spot {
	return spot{r.newStage(&stage{Feeds: []*exit{e}, where: where}), e.Port, e.Columns.Schema}
}

// cut puts each step in a stage.
func (r *run) cut() error {
	spots := map[flow.Link]spot{}
	for _, s := range r.flow.Steps {
		b, m := r.bound[s], &member{Name: s.Name.Value, Rejects: -1}
		var at spot
		switch {
		case s.Starts():
			at.stage = r.newStage(&stage{Source: m.Name, Columns: columnsOf(b.outlets[""].Schema()), Layout: b.layout, where: b.where})
		case s.SQL != nil:
			at.stage = r.cutQuery(s, r.entering(s, spots), spots)
		case s.Write != nil && b.where == home:
			spots[flow.Link{Step: s}] = r.entering(s, spots)
			if err := r.addLoad(s, spots[flow.Link{Step: s}]); err != nil {
				return err
			}
			continue
		default:
			at = r.join(s, m, r.entering(s, spots), spots)
		}
		m.From, at.stage.Steps = at.port, append(at.stage.Steps, m)
		for outlet, node := range b.outlets {
			spots[flow.Link{Step: s, Outlet: outlet}] = spot{at.stage, port{Step: m.Name, Outlet: outlet}, node.Schema()}
		}
		if b.rejects != nil {
			m.Rejects = slices.Index(r.rejects, b.rejects)
		}
	}
	return nil
}

// entering returns a step's own rows, merged and in the order that it asks for.
func (r *run) entering(s *flow.Step, spots map[flow.Link]spot) spot {
	at, b := spots[s.Inputs[0]], r.bound[s]
	if len(s.Inputs) > 1 {
		merge := &stage{Merge: s.Name.Value}
		for _, link := range s.Inputs {
			merge.Feeds = append(merge.Feeds, spots[link].frames())
		}
		at = spot{r.newStage(merge), port{Step: s.Name.Value, Merged: true}, b.from.Schema()}
	}
	if !s.Reorders() && (s.Sort == nil || b.where != spread) {
		return at
	}
	sorted := exit{Form: keyed, Step: s.Name.Value, Whole: len(s.PartitionBy) == 0 || b.where == home}
	if b.where == alone {
		return r.after(at.store(sorted), alone)
	}
	return r.after(at.store(sorted), spread)
}

// join returns where a step takes its rows: in the stage that has them if it can run there, or else in a new one.
func (r *run) join(s *flow.Step, m *member, at spot, spots map[flow.Link]spot) spot {
	b := r.bound[s]
	fits := at.stage.where == b.where && b.where != home || at.stage.where == alone && s.Write != nil
	for _, link := range s.Pipes {
		m.Sides = append(m.Sides, spots[link].frames())
		fits = fits && !spots[link].stage.waitsFor(at.stage)
	}
	if unsettled := b.from.Unsettled(b.built); s.Write != nil && len(unsettled) > 0 {
		m.surveyed = at.store(exit{Survey: unsettled})
		at = r.after(m.surveyed, spread)
	} else if !fits {
		at = r.after(at.frames(), b.where)
	}
	for _, side := range m.Sides {
		at.stage.needs = append(at.stage.needs, side.from)
	}
	return at
}

// settled returns the columns of an exit that has been stored, with the types that fit those it surveyed.
func (e *exit) settled() record.Schema {
	schema := slices.Clone(e.Columns.Schema)
	for i, column := range e.Survey {
		var fit record.Quantities
		for _, out := range e.outputs {
			fit.Join(&out.Fits[i])
		}
		schema[column].Settle(fit.Shape(schema[column].Type))
	}
	return schema
}
