package dbms

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// Sequence is the column of a stage that numbers its rows in order.
const Sequence = "rowsmith_row"

// Staged applies rows that wait in a temporary table, the stage, with a few statements for all of them. The result is
// that of applying them one by one. In its SQL the table is t, and the stage s.
type Staged struct {
	*Load
	Conn   Conn
	Syntax *Syntax
	Stage  string
	// Joins says that UPDATE and DELETE name both tables first, as in MySQL.
	Joins bool
	// NullEqual is the operator by which null equals null, and Override what lets an INSERT set any column.
	NullEqual, Override string
	// Run runs a statement, and returns how many rows it matched.
	Run func(ctx context.Context, sql string) (int64, error)
}

// Apply applies the n rows of the stage. It may change them.
func (s *Staged) Apply(ctx context.Context, n int) error {
	if !s.Mode.IsKeyed() {
		_, err := s.Run(ctx, s.Insert(s.Stage))
		return err
	}
	if s.Mode == Delete {
		return s.delete(ctx, n)
	}
	first, last, repeats, err := s.distinct(ctx, n)
	if err != nil {
		return err
	}
	matched := int64(1)
	if len(s.Changed) > 0 {
		if matched, err = s.Run(ctx, s.update(last)); err != nil {
			return err
		}
	}
	if s.Mode == Update && !s.MustMatch {
		return nil
	}
	left, err := s.dropMatched(ctx, n, matched)
	switch {
	case err != nil || left == 0:
		return err
	case s.Mode == Update:
		return s.Missing(0)
	}
	if _, err = s.Run(ctx, s.Insert(first)); err == nil && repeats && len(s.Changed) > 0 {
		_, err = s.Run(ctx, s.update(last)+" AND s.rowsmith_count > 1")
	}
	return err
}

func (s *Staged) delete(ctx context.Context, n int) error {
	if s.MustMatch {
		_, _, repeats, err := s.distinct(ctx, n)
		if err != nil {
			return err
		}
		if repeats { // the second finds its row gone
			return s.Missing(0)
		}
		rows, err := Ask(ctx, s.Conn, fmt.Sprintf("SELECT count(DISTINCT s.%s) FROM %s s JOIN %s t ON %s", Sequence, s.Stage, s.Table.SQL, s.match()))
		if err != nil {
			return err
		}
		if rows[0][0] != strconv.Itoa(n) {
			return s.Missing(0)
		}
	}
	_, err := s.Run(ctx, s.deleting("t", s.Table.SQL, "s", s.Stage))
	return err
}

// distinct returns the first and the last rows of each key, and whether any key has several.
func (s *Staged) distinct(ctx context.Context, n int) (first, last string, repeats bool, _ error) {
	keys := s.Syntax.List("", s.Keys)
	if n > 1 {
		rows, err := Ask(ctx, s.Conn, fmt.Sprintf("SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1", s.Stage, keys))
		if repeats = len(rows) > 0; err != nil {
			return "", "", false, err
		}
	}
	if !repeats {
		return s.Stage, s.Stage, false, nil
	}
	ranked := func(order string) string {
		return fmt.Sprintf("(SELECT * FROM (SELECT x.*, row_number() OVER (PARTITION BY %[1]s ORDER BY %[2]s %[3]s) AS rowsmith_rank, "+
			"count(*) OVER (PARTITION BY %[1]s) AS rowsmith_count FROM %[4]s x) r WHERE rowsmith_rank = 1)", keys, Sequence, order, s.Stage)
	}
	return ranked("ASC"), ranked("DESC"), true, nil
}

// dropMatched leaves in the stage only the rows whose keys the table lacks, and returns how many those are.
func (s *Staged) dropMatched(ctx context.Context, n int, matched int64) (int64, error) {
	if matched == 0 {
		return int64(n), nil
	}
	dropped, err := s.Run(ctx, s.deleting("s", s.Stage, "t", s.Table.SQL))
	return int64(n) - dropped, err
}

// Insert returns the statement that adds the rows of the stage, or of a query on it, in order.
func (s *Staged) Insert(from string) string {
	names := s.Syntax.List("", s.Names())
	return fmt.Sprintf("INSERT INTO %s (%s) %s SELECT %s FROM %s s ORDER BY s.%s", s.Table.SQL, names, s.Override, s.Syntax.List("s.", s.Names()), from, Sequence)
}

func (s *Staged) update(from string) string {
	set := make([]string, len(s.Changed))
	for i, name := range s.Changed {
		if set[i] = s.Syntax.Quote(name) + " = s." + s.Syntax.Quote(name); s.Joins {
			set[i] = "t." + set[i]
		}
	}
	if s.Joins {
		return fmt.Sprintf("UPDATE %s t, %s s SET %s WHERE %s", s.Table.SQL, from, strings.Join(set, ", "), s.match())
	}
	return fmt.Sprintf("UPDATE %s t SET %s FROM %s s WHERE %s", s.Table.SQL, strings.Join(set, ", "), from, s.match())
}

func (s *Staged) deleting(alias, table, otherAlias, other string) string {
	if s.Joins {
		return fmt.Sprintf("DELETE %s FROM %s %s, %s %s WHERE %s", alias, table, alias, other, otherAlias, s.match())
	}
	return fmt.Sprintf("DELETE FROM %s %s USING %s %s WHERE %s", table, alias, other, otherAlias, s.match())
}

func (s *Staged) match() string {
	equal := "="
	if s.MatchNulls {
		equal = s.NullEqual
	}
	tests := make([]string, len(s.Keys))
	for i, name := range s.Keys {
		tests[i] = fmt.Sprintf("t.%[1]s %[2]s s.%[1]s", s.Syntax.Quote(name), equal)
	}
	return strings.Join(tests, " AND ")
}
