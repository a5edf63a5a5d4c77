package flow

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/userinfo"
)

// Statements holds the kinds of step that run a database's SQL for each row.
type Statements struct {
	// Run statements on a database, for each row or once, in the run's transaction.
	Execute *Execute `json:"execute,omitempty" kind:"step"`
	// Run a query on a database for each row, and add the columns of its result.
	RowQuery *RowQuery `json:"query,omitempty" kind:"step"`
}

// Database is the URL of a database. Its password is a secret, and one that ${..} fills in is taken as it is.
type Database Text

// ReadDatabase holds the keys of a read step that reads a database.
type ReadDatabase struct {
	// In place of path: postgres://USER:PASSWORD@HOST/DATABASE, the same with mysql://, or sqlite:PATH.
	Database Database `json:"database,omitempty"`
	// The table or view to read, as NAME or SCHEMA.NAME.
	Table Text `json:"table,omitempty"`
	// Or the query to run. ${NAME} is a bound value, and ${sql:NAME} pastes text.
	Query Query `json:"query,omitempty"`
}

// WriteDatabase holds the keys of a write step that loads a database.
type WriteDatabase struct {
	// In place of path: postgres://USER:PASSWORD@HOST/DATABASE, the same with mysql://, or sqlite:PATH.
	Database Database `json:"database,omitempty"`
	// The table to load, as NAME or SCHEMA.NAME. It is created if it is absent.
	Table Text `json:"table,omitempty"`
	// What to do with a table that exists: append, replace, upsert, update or delete.
	Mode Text `json:"mode,omitempty"`
	// For upsert, update and delete: the columns that identify a row.
	Key List `json:"key,omitempty"`
	// The columns to write, each with the field that fills it. The default is a column for each field, by name.
	Columns Pairs `json:"columns,omitempty"`
	// For upsert: columns that are left as they are in a row that exists.
	InsertOnly List `json:"insert_only,omitempty"`
	// For update and delete: error or ignore, when no row has the key. The default is error for update, and ignore for delete.
	Missing Text `json:"missing,omitempty"`
	// Whether a null in a key matches another. The default is false.
	MatchNulls Switch `json:"match_nulls,omitempty"`
	// For replace: whether the table may be left with no rows. The default is false.
	AllowEmpty Switch `json:"allow_empty,omitempty"`
	// For replace in PostgreSQL: whether to empty the table by TRUNCATE, which is quicker but makes its readers wait.
	Truncate Switch `json:"truncate,omitempty"`
	// Whether to create a table that is absent. The default is true.
	Create Switch `json:"create,omitempty"`
	// Whether to round a number, and to cut a time, that has more digits than its column. By default it is a bad row.
	Round Switch `json:"round,omitempty"`
}

// RowSQL is SQL whose ? marks stand for fields.
type RowSQL struct {
	// postgres://USER:PASSWORD@HOST/DATABASE, the same with mysql://, or sqlite:PATH.
	Database Database `json:"database"`
	// The SQL. ${NAME} is a bound value, and ${sql:NAME} pastes text.
	Query Query `json:"query"`
	// The fields that its ? marks stand for, in order.
	Bind List `json:"bind,omitempty"`
	// Whether they stand for all the fields, in order.
	BindAll Switch `json:"bind_all,omitempty"`
}

// Execute is a step that runs statements.
type Execute struct {
	RowSQL
	// Whether to run them once, before any row. The default is for each row.
	Once Switch `json:"once,omitempty"`
}

// RowQuery is a step that adds the columns of a query's result to each row.
type RowQuery struct {
	RowSQL
	// Which rows of the result to use: one (a second is an error), first or all. The default is one.
	Rows Text `json:"rows,omitempty"`
	// With all: the most to use for each row.
	Limit Count `json:"limit,omitempty"`
	// What becomes of a row whose result is empty: error, keep or skip. The default is error.
	Missing Text `json:"missing,omitempty"`
	// With keep: the values of the new fields in such a row. The default is null.
	Defaults Pairs `json:"defaults,omitempty"`
	// The new fields, each with the column of the result that fills it. The default is all, by their own names.
	Columns Pairs `json:"columns,omitempty"`
	// The types to read the new fields as, by name.
	Types Pairs `json:"types,omitempty"`
	// Whether the row's own fields stay. The default is true.
	KeepFields Switch `json:"keep_fields,omitempty"`
	// Whether to remember the result for each set of values. The default is false.
	Cache Switch `json:"cache,omitempty"`
}

func (*Execute) ends() {}

func (d *Database) decode(p *params, n *node, what string) error {
	if err := n.expect(scalar, what); err != nil {
		return err
	}
	var url strings.Builder
	marks := 0
	err := p.walk(n, &url, func(name string) (string, error) {
		filled, err := p.lookup(name)
		marks++
		if isCredential(url.String(), afterMarks(n.text, marks)) {
			filled = userinfo.Escape(filled)
		}
		return filled, err
	})
	*d = Database{p.secrets.escapePassword(url.String()), n.at}
	p.secrets.addPasswords(d.Value)
	if err == nil && d.Value == "" {
		return diag.Errorf(n.at, "%s is empty", what)
	}
	return err
}

// afterMarks returns what follows the first so many ${..} of a text.
func afterMarks(text string, marks int) string {
	for range marks {
		_, text, _ = strings.Cut(text, "${")
		_, text, _ = strings.Cut(text, "}")
	}
	return text
}

// isCredential reports whether what stands between two parts of a URL is a password, or a part of one.
func isCredential(before, after string) bool {
	_, authority, isServer := strings.Cut(before, "://")
	if !isServer || strings.HasPrefix(strings.ToLower(before), "sqlite") {
		return false
	}
	return strings.HasSuffix(before, "password=") || strings.Contains(authority, ":") && !strings.Contains(authority, "/") && strings.Contains(after, "@")
}

func (r *Read) check(at diag.Span) error {
	if r.Database.Value == "" {
		return needPath(r.File, "read", at, givenOptions(reflect.ValueOf(r.ReadDatabase), at))
	}
	if (r.Table.Value == "") == (r.Query.Parts == nil) {
		return diag.Errorf(r.Database.At, "a database is read by either table or query")
	}
	return onlyForFiles(r.GivenOptions(), r.Database, "types", "master")
}

func (w *Write) check(at diag.Span) error {
	given := givenOptions(reflect.ValueOf(w.WriteDatabase), at)
	if w.Database.Value == "" {
		return needPath(w.File, "write", at, given)
	}
	if w.Table.Value == "" {
		return diag.Errorf(w.Database.At, "write needs the key %q to load a database", "table")
	}
	if err := cmp.Or(onlyForFiles(w.GivenOptions(), w.Database), w.Mode.among("mode", "append", "replace", "upsert", "update", "delete"),
		w.Missing.among("missing", "error", "ignore")); err != nil {
		return err
	}
	keyed := []string{"upsert", "update", "delete"}
	modes := map[string][]string{
		"key": keyed, "match_nulls": keyed, "insert_only": keyed[:1], "missing": keyed[1:], "allow_empty": {"replace"}, "truncate": {"replace"},
	}
	for _, key := range given {
		if allowed := modes[key.Value]; allowed != nil && !slices.Contains(allowed, w.Mode.Value) {
			return diag.Errorf(key.At, "%s goes with mode: %s", key.Value, either(allowed))
		}
	}
	if w.Key == nil && slices.Contains(keyed, w.Mode.Value) {
		return diag.Errorf(w.Mode.At, "mode: %s needs a key", w.Mode.Value).Hint("name the columns that identify a row, as in key: [id]")
	}
	return nil
}

func (s *RowSQL) check(at diag.Span) error {
	if s.Bind != nil && s.BindAll.Value {
		return diag.Errorf(at, "fields are bound by either bind or bind_all")
	}
	return nil
}

func (e *Execute) check(at diag.Span) error {
	if e.Once.Value && (e.Bind != nil || e.BindAll.Value) {
		return diag.Errorf(at, "SQL that runs once has no row to bind fields from")
	}
	return e.RowSQL.check(at)
}

func (q *RowQuery) check(at diag.Span) error {
	if q.Missing.Value == "drop" {
		q.Missing.Value = "skip"
	}
	switch {
	case q.Limit.Set && (q.Rows.Value != "all" || q.Limit.Value == 0):
		return diag.Errorf(at, "limit goes with rows: all, and is 1 or more")
	case q.Defaults != nil && q.Missing.Value != "keep":
		return diag.Errorf(q.Defaults[0].Key.At, "defaults go with missing: keep")
	}
	return cmp.Or(q.RowSQL.check(at), q.Rows.among("rows", "one", "first", "all"), q.Missing.among("missing", "error", "keep", "skip"))
}

func needPath(file File, kind string, at diag.Span, forDatabases List) error {
	if forDatabases != nil {
		return diag.Errorf(forDatabases[0].At, "%s goes with the key %q", forDatabases[0].Value, "database")
	}
	if file.Path.Value == "" {
		return diag.Errorf(at, "%s needs the key %q", kind, "path")
	}
	return nil
}

func onlyForFiles(given List, database Database, except ...string) error {
	for _, key := range given {
		if !slices.Contains(except, key.Value) {
			if key.At.Source == nil {
				key.At = database.At
			}
			return diag.Errorf(key.At, "%s is for a file, not a database", key.Value)
		}
	}
	return nil
}
