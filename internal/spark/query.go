package spark

// This file runs an sql step. Workers write its tables as Parquet, with the types that a local run gives DuckDB, Spark
// SQL writes the result as Parquet, and workers read that.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	outputs "github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/query"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/spark/sparksql"
	"github.com/rowsmith/rowsmith/internal/value"
)

// checkQuery refuses a query that can't be translated, whichever types its undeclared columns are likely to have.
func (r *run) checkQuery(ctx context.Context, s *flow.Step) error {
	for _, bound := range s.SQL.Query.Values {
		if r.flow.Secrets.Hide(bound) != bound {
			return diag.Errorf(s.SQL.Query.At, "this query has a value from the environment, and Spark would show it in its logs and its UI").
				Hint("use it in a filter step, or if it is no secret, pass it with -p")
		}
	}
	b := r.bound[s]
	for input := range 1 + len(b.pipes) {
		b.ordered = append(b.ordered, b.built.(*query.Step).Ordered(input))
	}
	outlines, err := b.built.(*query.Step).Guesses(ctx)
	for _, outline := range slices.Backward(outlines) {
		if _, err = translate(s, outline); err == nil {
			break
		}
	}
	return err
}

func viewName(table int) string { return fmt.Sprint("rowsmith_", table) }

func translate(s *flow.Step, outline query.Outline) (string, error) {
	var tables []sparksql.Table
	for i, t := range outline.Tables {
		tables = append(tables, sparksql.Table{Name: t.Name, View: viewName(i), Names: t.Names, Used: t.Used, Schema: t.Stored})
	}
	text, err := sparksql.Translate(outline.Tree, s.SQL.Query.Values, tables, outline.Types)
	if refusal, ok := errors.AsType[*sparksql.Refusal](err); ok {
		err = diag.At(outline.Place(refusal.Offset), err).Hint("Spark might give another answer than a local run; do that part in a script step")
	}
	return text, err
}

// cutQuery returns the stage that reads a query's result.
func (r *run) cutQuery(s *flow.Step, own spot, spots map[flow.Link]spot) *stage {
	b := r.bound[s]
	result := &stage{Source: s.Name.Value, Columns: columnsOf(b.outlets[""].Schema())}
	for i, node := range append([]*engine.Node{b.from}, b.pipes...) {
		at, intake := own, b.built.(*query.Step).Intake(i)
		if i > 0 {
			at = spots[s.Pipes[i-1]]
		}
		e := exit{Form: table, Step: s.Name.Value, Used: intake.(engine.Narrower).Columns(), input: i}
		unsettled := slices.DeleteFunc(node.Unsettled(intake), func(column int) bool { return !slices.Contains(e.Used, column) })
		if len(unsettled) > 0 {
			e.surveyed = at.store(exit{Survey: unsettled, Computed: true, Watched: b.ordered[i]})
			at = r.after(e.surveyed, spread)
		}
		result.tables = append(result.tables, at.store(e))
	}
	return r.newStage(result)
}

// storedColumns returns those of a table, once any survey of them is done.
func (r *run) storedColumns(e *exit) record.Schema {
	schema := e.Columns.Schema
	if e.surveyed != nil {
		schema = e.surveyed.settled()
	}
	return r.bound[stepNamed(r.flow, e.Step)].built.(*query.Step).Stored(e.input, schema)
}

// spellings returns what was seen in the watched columns of a table that are stored as text.
func (e *exit) spellings() map[int]*query.Spellings {
	seen := map[int]*query.Spellings{}
	for i := 0; e.surveyed != nil && i < len(e.surveyed.Watched); i++ {
		if column := e.surveyed.Watched[i]; e.Stored.Schema[slices.Index(e.Used, column)].Type == record.String {
			seen[column] = &query.Spellings{}
			for _, out := range e.surveyed.outputs {
				seen[column].Join(&out.Spellings[i])
			}
		}
	}
	return seen
}

// runQuery returns the tasks that read the result.
func (r *run) runQuery(ctx context.Context, s *stage) (tasks []task, _ error) {
	sql := stepNamed(r.flow, s.Source)
	var stored []record.Schema
	var seen []map[int]*query.Spellings
	views := map[string][]string{}
	for i, e := range s.tables {
		stored, seen = append(stored, e.Stored.Schema), append(seen, e.spellings())
		for _, b := range blobsOf(e.outputs...) {
			views[viewName(i)] = append(views[viewName(i)], urlOf(r.fileOf(b).path))
		}
	}
	if err := r.bound[sql].built.(*query.Step).CheckOrder(seen); err != nil {
		return nil, blame(sql, err)
	}
	outline, err := r.bound[sql].built.(*query.Step).Outline(ctx, stored)
	if err != nil {
		return nil, blame(sql, err)
	}
	text, err := translate(sql, outline)
	if err != nil {
		return nil, blame(sql, err)
	}
	for i, name := range outline.Types {
		if name == "HUGEINT" {
			s.Whole = append(s.Whole, i)
		}
	}
	folder := r.staging + "/result-" + unique()
	if err := r.session.call(ctx, "query", map[string]any{"text": text, "tables": views, "settings": sparksql.Settings, "result": urlOf(folder)}, nil); err != nil {
		return nil, blame(sql, diag.At(sql.SQL.Query.At, err))
	}
	parts, err := r.partsIn(ctx, folder)
	if err != nil && !isURL(folder) {
		return nil, errUnshared
	}
	var total, rows int64
	for _, part := range parts {
		total += part.size
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		var own []task
		own, err = r.divideParquet(ctx, parts[i], r.splitOf(total))
		for _, t := range own {
			t.Portion.Line, rows = rows+1, rows+t.Portion.rows
			tasks = append(tasks, t)
		}
	}
	return tasks, err
}

func urlOf(path string) string {
	if isURL(path) {
		return path
	}
	return "file://" + path
}

// countTables counts as an sql step's input the rows of all its tables.
func (r *run) countTables(s *stage) {
	counts := r.countsOf(s.Source)
	counts.In = 0
	for _, e := range s.tables {
		for _, out := range e.outputs {
			counts.In += out.Rows
		}
	}
}

// tableTarget makes each blob a Parquet file of its own.
type tableTarget struct {
	lent
	sink   *sink
	used   []int
	schema record.Schema
	task   int

	// file is nil until a blob has rows. size counts what its encoder has given.
	file    *parquet.Target
	encoder engine.Encoder
	bytes   bytes.Buffer
	size    int
}

func (w *worker) newTable(e *exit, to *sink) engine.Target {
	t := &tableTarget{sink: to, used: e.Used, task: w.task.Number}
	for i, field := range w.patterns.schema(e.Stored) {
		field.Name = sparksql.ColumnName(i)
		t.schema = append(t.schema, sparksql.Stored(field))
	}
	t.schema = append(t.schema, record.Field{Name: sparksql.OrderColumn, Type: record.Integer})
	return t
}

func (t *tableTarget) NewEncoder() engine.Encoder { return t }

func (t *tableTarget) open() error {
	if t.file != nil {
		return nil
	}
	t.file = parquet.NewScratch(outputs.ToWriter("a table of the query", &t.bytes))
	err := t.file.Open(context.Background(), t.schema)
	t.encoder = t.file.NewEncoder()
	return err
}

func (t *tableTarget) Encode(dst []byte, b *record.Batch, _ bool) ([]byte, error) {
	if err := t.open(); err != nil {
		return dst, err
	}
	places := b.NewValues(b.Len)
	for row := range places {
		places[row] = value.OfLong(placeOf(t.task, t.sink.Rows+int64(row)))
	}
	for i, used := range t.used {
		b.Columns[i] = b.Columns[used]
	}
	b.Columns, t.sink.Rows = append(b.Columns[:len(t.used)], record.Column{Values: places}), t.sink.Rows+int64(b.Len)
	return t.encoder.Encode(dst, b, false)
}

func (t *tableTarget) Write(encoded []byte) error {
	if t.size += len(encoded); t.size < t.sink.size {
		return t.file.Write(encoded)
	}
	return errors.Join(t.file.Write(encoded), t.Prepare())
}

// Prepare ends the blob. The first task makes one even of no rows, for Spark to learn the columns from.
func (t *tableTarget) Prepare() error {
	if t.file == nil && (t.task > 0 || len(t.sink.Blobs) > 0) {
		return nil
	}
	if err := errors.Join(t.open(), t.file.Prepare()); err != nil {
		return err
	}
	t.file.Close()
	_, err := t.sink.Write(t.bytes.Bytes())
	t.bytes.Reset()
	t.file, t.size = nil, 0
	return errors.Join(err, t.sink.close())
}

// openResult returns the task's share of a query's result.
func (w *worker) openResult(ctx context.Context, _ *flow.Step) (engine.Source, error) {
	source, err := parquet.NewSource(ctx, input.FromReader(query.ResultOrigin, w.in), column.ReadOptions{})
	if err != nil {
		return nil, err
	}
	return result{shifted{source, w.task.Portion.Line - 1}, w.patterns.schema(w.job.Stage.Columns), w.job.Stage.Whole}, nil
}

// result is rows that Spark has written, under the columns that a local run has for them.
type result struct {
	engine.Source
	schema record.Schema
	whole  []int
}

func (r result) Schema() record.Schema    { return r.schema }
func (r result) NewReader() engine.Reader { return resultReader{r.Source.NewReader(), r.whole} }

type resultReader struct {
	engine.Reader
	whole []int
}

func (r resultReader) Decode(b *record.Batch, keepGoing bool) error {
	if err := errors.Join(r.Reader.Decode(b, keepGoing), b.LoadAll()); err != nil {
		return err
	}
	for _, column := range r.whole {
		for row, v := range b.Columns[column].Values {
			if !v.IsNull() {
				b.Columns[column].Values[row] = value.OfExact(v.Decimal())
			}
		}
	}
	return nil
}
