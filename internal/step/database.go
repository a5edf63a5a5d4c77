package step

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() {
	define((*Env).newExecute)
	define((*Env).newRowQuery)
}

// Address reads the URL of a flow or a job, from whose folder a SQLite path is seen.
func Address(origin *flow.Origin, url flow.Database) (*database.Address, error) {
	address, err := database.ParseURL(url.Value)
	if err == nil && address.Path != "" {
		address.Confined = origin.Confine != ""
		address.Path, err = origin.Locate(flow.Text{Value: address.Path})
	}
	if err != nil {
		return nil, diag.At(url.At, err)
	}
	return address, nil
}

// SQL returns a query for a database to run.
func SQL(q flow.Query) *database.SQL {
	return &database.SQL{Parts: q.Parts, Values: q.Values, At: q.At}
}

func databaseOf(s *flow.Step) flow.Database {
	switch {
	case s.Read != nil:
		return s.Read.Database
	case s.Write != nil:
		return s.Write.Database
	case s.Execute != nil:
		return s.Execute.Database
	case s.RowQuery != nil:
		return s.RowQuery.Database
	}
	return flow.Database{}
}

func (e *Env) database(url flow.Database) (*database.Database, error) {
	address, err := Address(&e.Flow.Origin, url)
	if err != nil {
		return nil, err
	}
	if address.Path != "" && slices.ContainsFunc(e.Flow.Outputs(), func(path string) bool { return output.Same(path, address.Path) }) {
		return nil, diag.Errorf(url.At, "%s is both a database and an output", address.Path).Hint("give each a path of its own")
	}
	return e.databases.Database(address), nil
}

// whyUnreached says why a check can't look into a database, or is empty. A step that writes can create a SQLite file.
func (e *Env) whyUnreached(url flow.Database, writes bool) string {
	db, err := e.database(url)
	if err != nil || writes && db.IsFile() {
		return ""
	}
	if err := db.Probe(context.Background()); errors.Is(err, database.ErrUnreachable) {
		return err.Error()
	}
	return ""
}

// placed gives an error a place, unless it has one. That of a failed connection is the URL.
func placed(err error, at diag.Span, url flow.Database) error {
	if _, failed := errors.AsType[*database.ConnectError](err); failed {
		at = url.At
	} else if err == nil {
		return nil
	}
	return diag.At(at, err)
}

func (e *Env) readDatabase(ctx context.Context, r *flow.Read, in Input) (Source, error) {
	db, err := e.database(r.Database)
	if err != nil {
		return nil, err
	}
	describe, err := e.describer(r)
	if _, wrong := readOptions(r); err != nil || wrong != nil || in.Unbound {
		return nil, cmp.Or(err, wrong)
	}
	var source *database.Source
	if r.Table.Value != "" {
		source, err = db.ReadTable(ctx, r.Table.Value)
	} else {
		source, err = db.ReadQuery(ctx, SQL(r.Query))
	}
	if err != nil {
		return nil, placed(err, r.Table.At, r.Database)
	}
	if err := describeTyped(source, describe); err != nil {
		return nil, err
	}
	if err := e.declareResult(source.Result, r.Types); err != nil {
		return nil, errors.Join(err, source.Close())
	}
	return source, nil
}

// declareResult applies declared types. If FOCUS is to read the other columns, they get the formats of their own types.
func (e *Env) declareResult(result *database.Result, types flow.Pairs) error {
	declared := map[int]bool{}
	for _, pair := range types {
		column, err := key.Find(result.Fields, pair.Key)
		if err != nil {
			return err
		}
		declared[column] = true
		if format, isFormat := usageOf(pair.Value.Value); isFormat {
			result.Fields[column].Usage.Format = format.Name
		} else if t, err := record.ParseType(pair.Value.Value); err != nil {
			return diag.At(pair.Value.At, err)
		} else {
			result.Declare(column, t)
		}
	}
	if slices.ContainsFunc(e.Flow.Steps, func(s *flow.Step) bool { return s.Focus != nil }) {
		for column, field := range result.Fields {
			if !declared[column] && field.Usage.Format == "" {
				result.GiveFormat(column)
			}
		}
	}
	return nil
}

func (e *Env) writeDatabase(ctx context.Context, w *flow.Write, in Input) (engine.Target, error) {
	db, err := e.database(w.Database)
	if err != nil || in.Unbound {
		return nil, err
	}
	mode := dbms.Mode(w.Mode.Value)
	options := database.Options{
		Table: w.Table.Value, Mode: mode, Key: w.Key.Values(), InsertOnly: w.InsertOnly.Values(), At: w.Table.At,
		AllowEmpty: w.AllowEmpty.Value, MustExist: w.Create.Off(), MatchNulls: w.MatchNulls.Value, Round: w.Round.Value,
		MustMatch: w.Missing.Value == "error" || w.Missing.Value == "" && mode == dbms.Update, Rejects: in.KeepsGoing, Truncate: w.Truncate.Value,
	}
	if options.Zone, err = date.LoadZone(cmp.Or(e.Flow.Timezone.Value, "UTC")); err != nil {
		return nil, diag.At(e.Flow.Timezone.At, err)
	}
	for _, pair := range w.Columns {
		field, err := key.Find(in.Schema, pair.Value)
		if err != nil {
			return nil, err
		}
		options.Columns = append(options.Columns, database.Mapping{Column: pair.Key.Value, Field: field})
	}
	target, err := db.NewTarget(ctx, options, in.Schema)
	return target, placed(err, w.Table.At, w.Database)
}

// rowSQL returns nil for the SQL if the input is unbound.
func (e *Env) rowSQL(s *flow.RowSQL, in Input) (*database.Database, *database.SQL, error) {
	db, err := e.database(s.Database)
	if err != nil || in.Unbound {
		return nil, nil, err
	}
	sql := SQL(s.Query)
	for _, name := range s.Bind {
		column, err := key.Find(in.Schema, name)
		if err != nil {
			return nil, nil, err
		}
		sql.Bind = append(sql.Bind, column)
	}
	for column := 0; s.BindAll.Value && column < len(in.Schema); column++ {
		sql.Bind = append(sql.Bind, column)
	}
	return db, sql, nil
}

func (e *Env) newExecute(_ context.Context, x *flow.Execute, in Input) (engine.Target, error) {
	db, sql, err := e.rowSQL(&x.RowSQL, in)
	if sql == nil {
		return nil, err
	}
	return db.NewExecution(sql, x.Once.Value)
}

func (e *Env) newRowQuery(ctx context.Context, q *flow.RowQuery, in Input) (Transform, error) {
	db, sql, err := e.rowSQL(&q.RowSQL, in)
	if sql == nil {
		return nil, err
	}
	l, err := db.NewLookup(ctx, sql, in.Schema)
	if err != nil {
		return nil, placed(err, q.Query.At, q.Database)
	}
	l.Alone, l.Cache, l.DropMissing, l.Limit = q.KeepFields.Off(), q.Cache.Value, q.Missing.Value == "skip", q.Limit.Value
	if l.One = q.Rows.Value == "" || q.Rows.Value == "one"; q.Rows.Value == "first" {
		l.Limit = 1
	}
	if err := e.nameResult(l, q, in.Schema); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// nameResult settles the fields that a query step adds.
func (e *Env) nameResult(l *database.Lookup, q *flow.RowQuery, input record.Schema) error {
	result := slices.Clone(l.Fields)
	for column := 0; q.Columns == nil && column < len(result); column++ {
		l.Added = append(l.Added, column)
	}
	for _, pair := range q.Columns {
		column, err := key.Find(result, pair.Value)
		if err != nil {
			return err
		} else if slices.Contains(l.Added, column) {
			return diag.Errorf(pair.Value.At, "the column %s is taken twice", diag.Quote(pair.Value.Value)).Hint("select it twice in the query")
		}
		l.Added, l.Fields[column].Name = append(l.Added, column), pair.Key.Value
	}
	for _, column := range l.Added {
		if name := l.Fields[column].Name; !l.Alone && slices.Contains(input.Names(), name) {
			return diag.Errorf(q.Query.At, "the rows have a field %s already", diag.Quote(name)).Hint("rename the query's column with AS, or under columns")
		}
	}
	if err := e.declareResult(l.Result, q.Types); err != nil || q.Missing.Value != "keep" {
		return err
	}
	l.Defaults = make([]value.Value, len(l.Fields))
	for _, pair := range q.Defaults {
		column, err := key.Find(l.Fields, pair.Key)
		if err != nil {
			return err
		}
		if l.Defaults[column], err = l.Fields[column].Typed(pair.Value.Value); err != nil {
			return diag.At(pair.Value.At, fmt.Errorf("the default of %w", err))
		}
	}
	return nil
}
