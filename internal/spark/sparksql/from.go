package sparksql

// This file has tables and joins.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// from returns a FROM clause, with a blank before it.
func (s *scope) from(n node) relation {
	if n.text("type") == "EMPTY" {
		return relation{}
	}
	rows := s.table(n)
	rows.sql = " FROM " + rows.sql
	return rows
}

func (s *scope) table(n node) (rows relation) {
	switch n.text("type") {
	case "JOIN":
		return s.join(n)
	case "SUBQUERY":
		n.only("subquery column_name_alias")
		rows = s.query(n.child("subquery").child("node"), s.outer, s.ctes)
	case "BASE_TABLE":
		n.only("table_name column_name_alias")
		rows = s.tableNamed(n)
	default:
		n.refuse("%s", clauseName(n.text("type")))
	}
	rows.sql = "(" + rows.sql + ")"
	rename(rows.columns, n.names("column_name_alias"))
	for i := range rows.columns {
		rows.columns[i].table = cmp.Or(n.text("alias"), n.text("table_name"))
	}
	return rows
}

func rename(columns []column, names []string) {
	for i, name := range names[:min(len(names), len(columns))] {
		columns[i].name = name
	}
}

func (s *scope) tableNamed(n node) relation {
	name := n.text("table_name")
	for c := s.ctes; c != nil; c = c.before {
		if strings.EqualFold(c.name, name) {
			rows := s.query(c.definition.child("query").child("node"), nil, c.before)
			rename(rows.columns, c.definition.names("aliases"))
			return rows
		}
	}
	at := slices.IndexFunc(s.tables, func(t Table) bool { return strings.EqualFold(t.Name, name) })
	if at < 0 {
		n.refuse("the table %s, which is no step,", diag.Quote(name))
	}
	t := s.tables[at]
	columns := make([]column, len(t.Names))
	for i, name := range t.Names {
		columns[i] = column{name: name, expr: of(null, "NULL")}
	}
	for i, used := range t.Used {
		columns[used].expr = typed(typeOf(&t.Schema[i]), "%s", ColumnName(i))
	}
	return s.project(columns, []orderKey{{of(integer, OrderColumn), ""}}, "SELECT %s FROM %s", t.View)
}

var joins = map[string]string{"INNER": "INNER", "LEFT": "LEFT", "RIGHT": "RIGHT", "FULL": "FULL", "OUTER": "FULL", "SEMI": "LEFT SEMI", "ANTI": "LEFT ANTI"}

func (s *scope) join(n node) relation {
	n.only("left right condition join_type ref_type using_columns")
	how := joins[n.text("join_type")]
	if ref := n.text("ref_type"); ref != "REGULAR" && ref != "CROSS" || how == "" {
		n.refuse("a %s JOIN", ref)
	}
	left, right := s.table(n.child("left")), s.table(n.child("right"))
	tests := []expr{of(boolean, "true")}
	for _, name := range n.names("using_columns") {
		unqualified := func(c column) bool { return !c.qualified && strings.EqualFold(c.name, name) }
		at := slices.IndexFunc(left.columns, unqualified)
		ours, theirs := &left.columns[at], &right.columns[slices.IndexFunc(right.columns, unqualified)]
		both := unify(n, ours.usable(n), theirs.usable(n))
		shared := column{name: ours.name, expr: ours.expr}
		switch how {
		case "RIGHT":
			shared.expr = theirs.expr
		case "FULL":
			shared.expr = typed(both[0].sqlType, "coalesce(%s, %s)", both[0], both[1])
		}
		ours.qualified, theirs.qualified = true, true
		tests, left.columns = append(tests, of(boolean, "%s = %s", both[0], both[1])), slices.Insert(left.columns, at, shared)
	}
	rows := relation{columns: slices.Concat(left.columns, right.columns)}
	if condition := n.child("condition"); condition != nil {
		both := &scope{translator: s.translator, columns: rows.columns, outer: s.outer, ctes: s.ctes}
		tests = append(tests, both.condition(condition))
	}
	if strings.HasPrefix(how, "LEFT ") {
		rows.columns = left.columns
	}
	rows.sql = fmt.Sprintf("(%s %s JOIN %s ON %s)", left.sql, how, right.sql, join(tests, " AND "))
	return rows
}
