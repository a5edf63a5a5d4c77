package sparksql

// This file has whole queries.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Settings are those of Spark's that the text relies on.
var Settings = map[string]string{
	"spark.sql.ansi.enabled": "true", "spark.sql.decimalOperations.allowPrecisionLoss": "false", "spark.sql.session.timeZone": "UTC",
	"spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS", "spark.sql.parquet.inferTimestampNTZ.enabled": "true",
	"spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED", "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
	"spark.sql.parquet.compression.codec": "snappy", "spark.sql.files.ignoreCorruptFiles": "false", "spark.sql.files.ignoreMissingFiles": "false",
	"spark.sql.files.maxRecordsPerFile": "0", "spark.sql.adaptive.enabled": "true",
}

// OrderColumn is the last column of a table's view. Its rows came in the order of those integers.
const OrderColumn = "place"

// ColumnName is what a table's view calls a column.
func ColumnName(column int) string { return "c" + strconv.Itoa(column) }

// Table is rows that a query may name.
type Table struct {
	Name, View string
	// Names has all the columns. The view has only those that are Used, with the types of Schema.
	Names  []string
	Used   []int
	Schema record.Schema
}

type translator struct {
	tables []Table
	values []string
	named  int
}

// fresh returns a name that no other column has.
func (t *translator) fresh() string {
	t.named++
	return "e" + strconv.Itoa(t.named)
}

// hasColumn reports whether an expression has a name that fresh gave.
func hasColumn(sql string) bool { return regexp.MustCompile(`(^|[ (-])e\d`).MatchString(sql) }

// Translate returns a query whose columns have DuckDB's types. tree is what json_serialize_sql gave, and values its
// parameters. The error for a query that it won't translate is a [*Refusal].
func Translate(tree string, values []string, tables []Table, types []string) (sql string, err error) {
	var root node
	decoder := json.NewDecoder(strings.NewReader(tree))
	if decoder.UseNumber(); decoder.Decode(&root) != nil || len(root.list("statements")) != 1 {
		return "", &Refusal{"this statement", -1}
	}
	defer func() {
		if caught := recover(); caught != nil {
			refusal, ok := caught.(*Refusal)
			if err = refusal; !ok {
				panic(caught)
			}
		}
	}()
	rows := (&translator{tables: tables, values: values}).query(root.list("statements")[0].child("node"), nil, nil)
	if len(rows.columns) != len(types) {
		root.refuse("this select list")
	}
	var list []string
	for i, c := range rows.columns {
		want := typeNamed(types[i])
		if c.usable(root); c.kind != want.kind && c.kind != null && (c.kind != timestamp || want.kind != date) || want.kind == foreign {
			root.refuse("column %d of the result, which is a %s,", i+1, types[i])
		}
		list = append(list, fmt.Sprintf("CAST(%s AS %s) AS %s", c.expr, want.spark(), ColumnName(i)))
	}
	return fmt.Sprintf("SELECT %s FROM (%s)%s", strings.Join(list, ", "), rows.sql, orderBy(rows.order)), nil
}

// relation is a query, or what stands after FROM. Its rows are in no order, but have the columns that give them theirs.
type relation struct {
	sql     string
	columns []column
	order   []orderKey
}

func orderBy(keys []orderKey) string {
	if len(keys) == 0 {
		return ""
	}
	return " ORDER BY " + join(keys, ", ")
}

// cte is a named query, which is translated anew for each use. before leads to those that it can name.
type cte struct {
	name       string
	definition node
	before     *cte
}

func (t *translator) query(n node, outer *scope, ctes *cte) (rows relation) {
	for _, entry := range n.child("cte_map").list("map") {
		entry.child("value").only("aliases query materialized")
		ctes = &cte{entry.text("key"), entry.child("value"), ctes}
	}
	s := &scope{translator: t, outer: outer, ctes: ctes}
	var orders []node
	var limit node
	distinct := false
	for _, modifier := range n.list("modifiers") {
		switch modifier.text("type") {
		case "DISTINCT_MODIFIER":
			modifier.only("")
			distinct = true
		case "ORDER_MODIFIER":
			orders = modifier.list("orders")
		case "LIMIT_MODIFIER":
			limit = modifier
		default:
			n.refuse("%s", clauseName(modifier.text("type")))
		}
	}
	switch n.text("type") {
	case "SELECT_NODE":
		rows = s.selection(n, orders, distinct)
	case "SET_OPERATION_NODE":
		rows = s.setOperation(n)
		s.columns, s.aliases = rows.columns, rows.columns
		rows = s.project(rows.columns, append(s.orderKeys(orders), rows.order...), "SELECT %s FROM (%s)", rows.sql)
	default:
		n.refuse("%s", clauseName(n.text("type")))
	}
	if limit == nil {
		return rows
	}
	rows.sql = fmt.Sprintf("SELECT * FROM (%s)%s", rows.sql, orderBy(rows.order))
	for _, clause := range []string{"limit", "offset"} {
		if given := limit.child(clause); given != nil {
			rows.sql += fmt.Sprintf(" %s %d", clause, s.expr(given).count(0, given, "a "+strings.ToUpper(clause)))
		}
	}
	return rows
}

// project gives fresh names to some columns and keys. The first verb of the format is for their list.
func (t *translator) project(columns []column, order []orderKey, format string, args ...any) (rows relation) {
	var list []string
	name := func(e expr) expr {
		named := typed(e.sqlType, "%s", t.fresh())
		list = append(list, e.sql+" AS "+named.sql)
		return named
	}
	for _, c := range columns {
		rows.columns = append(rows.columns, column{name: c.name, expr: name(c.expr)})
	}
	for _, key := range order {
		rows.order = append(rows.order, orderKey{name(key.expr), key.how})
	}
	rows.sql = fmt.Sprintf(format, append([]any{strings.Join(list, ", ")}, args...)...)
	return rows
}

func (s *scope) selection(n node, orders []node, distinct bool) relation {
	n.only("modifiers cte_map select_list from_table where_clause group_expressions group_sets aggregate_handling having qualify")
	from := s.from(n.child("from_table"))
	s.columns, s.order = from.columns, from.order
	groups, byAll := n.list("group_expressions"), n.text("aggregate_handling") == "FORCE_AGGREGATES"
	if sets, _ := n["group_sets"].([]any); len(sets) > 1 {
		n.refuse("a ROLLUP, a CUBE or GROUPING SETS")
	}
	grouped := groups != nil || byAll || n["having"] != nil || hasAggregate(n["select_list"]) || hasAggregate(n["modifiers"])
	if grouped {
		s.order = nil
	}
	var plain []string
	for _, item := range n.list("select_list") {
		for _, c := range s.selected(item) {
			if s.aliases = append(s.aliases, c); byAll && c.literal == nil && hasColumn(c.sql) && !strings.Contains(c.sql, aggregateMark) {
				plain = append(plain, c.sql)
			}
		}
	}
	clauses := from.sql
	if where := n.child("where_clause"); where != nil {
		clauses += " WHERE " + s.filter(where).sql
	}
	if grouped {
		s.groups = []string{}
	}
	for _, group := range groups {
		s.groups = append(s.groups, s.positional(group).sql)
	}
	if byAll {
		s.groups = append(s.groups, plain...)
	}
	if len(s.groups) > 0 {
		clauses += " GROUP BY " + strings.Join(s.groups, ", ")
	}
	s.late = true
	columns, tests := slices.Clone(s.aliases), 0
	if having := n.child("having"); having != nil {
		clauses += " HAVING " + s.filter(having).sql
	}
	// The condition of QUALIFY is one more column, which a query around this one tests.
	if qualify := n.child("qualify"); qualify != nil {
		columns, tests = append(columns, column{expr: s.condition(qualify)}), 1
	}
	order := s.orderKeys(orders)
	if !distinct {
		order = append(order, s.order...)
	}
	for _, key := range order {
		if distinct && !slices.ContainsFunc(s.aliases, func(c column) bool { return c.sql == key.sql }) {
			n.refuse("ordering DISTINCT rows by what isn't selected")
		}
	}
	rows := s.project(columns, order, "SELECT %s%s", clauses)
	if kept := len(columns) - tests; tests > 0 {
		rows = s.project(rows.columns[:kept], rows.order, "SELECT %s FROM (%s) WHERE %s", rows.sql, rows.columns[kept].expr)
	}
	if distinct {
		rows.sql = "SELECT DISTINCT * FROM (" + rows.sql + ")"
	}
	return rows
}

// hasAggregate reports whether a part of the tree calls one, outside any subquery.
func hasAggregate(v any) bool {
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, hasAggregate)
	case node:
		return hasAggregate(map[string]any(v))
	case map[string]any:
		if v["class"] == "FUNCTION" && slices.Contains(aggregates, functionName(v)) {
			return true
		}
		for key, child := range v {
			if key != "subquery" && hasAggregate(child) {
				return true
			}
		}
	}
	return false
}

// selected returns the columns that an item of the select list stands for.
func (s *scope) selected(n node) (columns []column) {
	if n.text("class") != "STAR" {
		name := n.text("alias")
		if names := n.names("column_names"); name == "" && names != nil {
			name = names[len(names)-1]
		}
		return []column{{name: name, expr: s.expr(n)}}
	}
	n.only("relation_name exclude_list replace_list")
	table := n.text("relation_name")
	for _, c := range s.columns {
		same := func(name string) bool { return strings.EqualFold(name, c.name) }
		if table == "" && c.qualified || table != "" && !strings.EqualFold(c.table, table) || slices.ContainsFunc(n.names("exclude_list"), same) {
			continue
		}
		for _, replacement := range n.list("replace_list") {
			if same(replacement.text("key")) {
				c.expr = s.expr(replacement.child("value"))
			}
		}
		columns = append(columns, column{name: c.name, expr: c.expr})
	}
	return columns
}

// positional is expr where a whole number is a place in the select list.
func (s *scope) positional(n node) expr {
	e := s.expr(n)
	if n.text("class") == "CONSTANT" && e.kind == integer {
		return s.aliases[e.count(1, n, "a position")-1].usable(n)
	}
	return e
}

func (s *scope) orderKeys(orders []node) (keys []orderKey) {
	for _, order := range orders {
		n := order.child("expression")
		names := n.names("column_names")
		if alias, found := find(s.aliases, "", cmp.Or(names...)); found && len(names) == 1 {
			keys = append(keys, orderKey{alias.usable(n), direction(order)})
		} else if n.text("class") == "STAR" && n.is("columns") && n["expr"] == nil {
			for _, c := range s.aliases {
				keys = append(keys, orderKey{c.usable(n), direction(order)})
			}
		} else {
			keys = append(keys, orderKey{s.positional(n), direction(order)})
		}
	}
	return keys
}

func (s *scope) setOperation(n node) relation {
	n.only("modifiers cte_map setop_type setop_all left right")
	operation := n.text("setop_type")
	if !slices.Contains([]string{"UNION", "EXCEPT", "INTERSECT"}, operation) {
		n.refuse("%s", clauseName(operation))
	}
	sides := []relation{s.query(n.child("left"), s.outer, s.ctes), s.query(n.child("right"), s.outer, s.ctes)}
	for i := range sides[0].columns {
		both := unify(n, sides[0].columns[i].usable(n), sides[1].columns[i].usable(n))
		sides[0].columns[i].expr, sides[1].columns[i].expr = both[0], both[1]
	}
	// UNION ALL gives the rows of one side and then those of the other, so each has the keys of both.
	orders := make([][]orderKey, 2)
	for i := 0; i < 2 && operation == "UNION" && n.is("setop_all"); i++ {
		orders[i] = []orderKey{{of(integer, "%d", i), ""}}
		for owner, side := range sides {
			for _, key := range side.order {
				if owner != i {
					key.sql = "NULL"
				}
				orders[i] = append(orders[i], key)
			}
		}
	}
	if n.is("setop_all") {
		operation += " ALL"
	}
	rows := s.project(sides[0].columns, orders[0], "SELECT %s FROM (%s)", sides[0].sql)
	rows.sql = fmt.Sprintf("(%s) %s (%s)", rows.sql, operation, s.project(sides[1].columns, orders[1], "SELECT %s FROM (%s)", sides[1].sql).sql)
	return rows
}
