package sparksql

// This file has aggregates and windows.

import (
	"fmt"
	"slices"
	"strings"
)

var aggregates = []string{"count_star", "count", "sum", "avg", "min", "max", "bool_and", "bool_or"}

// aggregateMark stands before each call of one, so that GROUP BY ALL can tell which expressions have any.
const aggregateMark = "/* aggregate */ "

// plainly calls do where a name is a column's before it is an alias.
func (s *scope) plainly(do func()) {
	defer func(late bool) { s.late = late }(s.late)
	s.late = false
	do()
}

// aggregate returns a call. over is its window, if it has one.
func (s *scope) aggregate(n node, name string, filter node, over string) expr {
	x := of(integer, "1")
	s.plainly(func() {
		if args := s.exprs(n.list("children")); len(args) == 1 {
			x = args[0]
		} else if len(args) > 1 {
			n.refuse("%s with %d arguments", name, len(args))
		}
		if filter != nil {
			x = typed(x.sqlType, "if(%s, %s, NULL)", s.condition(filter), x)
		}
	})
	apply := func(function string, t sqlType, to expr) expr {
		if n.is("distinct") {
			return typed(t, "%s(DISTINCT %s)", function, to)
		}
		return typed(t, "(%s(%s)%s)", function, to, over)
	}
	count := apply("count", sqlType{kind: integer}, x)
	switch {
	case strings.HasPrefix(name, "count"):
		return count
	case name == "min" || name == "max":
		return apply(name, x.sqlType, x)
	case strings.HasPrefix(name, "bool"):
		return apply(name, sqlType{kind: boolean}, x.asKind(boolean, n))
	case !x.isNumeric():
		n.refuse("%s of a %s", name, x.kind)
	}
	total := sqlType{max(x.kind, wide), x.scale}
	sum := apply("sum", total, typed(total, "CAST(%s AS %s)", x, total.spark()))
	switch {
	case name == "sum":
		return sum
	case x.kind == double:
		return of(double, "(%s / nullif(%s, 0))", sum, count)
	}
	// DuckDB divides the digits of the sum, as a whole number.
	return of(double, "(CAST(%s * 1%sBD AS DOUBLE) / (nullif(%s, 0) * 1e%dD))", sum, strings.Repeat("0", x.scale), count, x.scale)
}

// orderKey is an expression that rows are ordered by, and the words that follow it.
type orderKey struct {
	expr
	how string
}

func (k orderKey) String() string { return k.sql + k.how }

// direction spells out an order. In DuckDB nulls come last either way.
func direction(n node) string {
	how := " ASC"
	if n.text("type") == "DESCENDING" {
		how = " DESC"
	}
	if n.text("null_order") == "NULLS FIRST" {
		return how + " NULLS FIRST"
	}
	return how + " NULLS LAST"
}

func (s *scope) window(n node) (e expr) {
	n.only("function_name schema children partitions orders start end start_expr end_expr offset_expr default_expr filter_expr exclude_clause")
	if n.text("exclude_clause") != "NO_OTHER" {
		n.refuse("EXCLUDE in a window")
	}
	s.plainly(func() { e = s.windowCall(n, functionName(n)) })
	return e
}

func (s *scope) windowCall(n node, name string) expr {
	var keys []orderKey
	for _, order := range n.list("orders") {
		keys = append(keys, orderKey{s.expr(order.child("expression")), direction(order)})
	}
	// over gives the clause. Where equal rows aren't peers, they are taken in the order that they came in.
	over := func(peers bool, frame string) string {
		clause, order := " OVER (", keys
		if partitions := s.exprs(n.list("partitions")); partitions != nil {
			clause += "PARTITION BY " + join(partitions, ", ")
		}
		if !peers {
			order = slices.Concat(keys, s.order)
		}
		if len(order) > 0 {
			return clause + " ORDER BY " + join(order, ", ") + frame + ")"
		}
		if !peers || frame == "" {
			n.refuse("%s over rows that have no order", name)
		}
		return clause + ")"
	}
	args := s.exprs(n.list("children"))
	switch name {
	case "row_number", "rank", "dense_rank":
		return of(integer, "CAST(%s()%s AS BIGINT)", name, over(name != "row_number", ""))
	case "ntile":
		return of(integer, "CAST(ntile(%d)%s AS BIGINT)", args[0].count(1, n, "a number of tiles"), over(false, ""))
	case "lag", "lead":
		offset, otherwise := 1, of(null, "NULL")
		if given := n.child("offset_expr"); given != nil {
			offset = s.expr(given).count(0, n, "an offset")
		}
		if given := n.child("default_expr"); given != nil {
			otherwise = s.expr(given)
		}
		if otherwise.isNumeric() && (otherwise.kind > args[0].kind || otherwise.scale > args[0].scale) {
			n.refuse("a default that is wider than the column")
		}
		return typed(args[0].sqlType, "(%s(%s, %d, %s)%s)", name, args[0], offset, otherwise.as(args[0].sqlType, n), over(false, ""))
	}
	frame, byRows := s.frame(n)
	switch {
	case name == "first_value" && (byRows || n.text("start") == "UNBOUNDED_PRECEDING"), name == "last_value" && (byRows || n.text("end") == "UNBOUNDED_FOLLOWING"):
		return typed(args[0].sqlType, "(%s(%s)%s)", name, args[0], over(false, frame))
	case name == "last_value":
		return typed(args[0].sqlType, "(last_value(%s)%s)", args[0], over(true, frame))
	case !slices.Contains(aggregates, name):
		n.refuse("the window function %s", name)
	}
	return s.aggregate(n, name, n.child("filter_expr"), over(!byRows, frame))
}

func (s *scope) frame(n node) (clause string, byRows bool) {
	var bounds []string
	unit := ""
	for _, side := range []string{"start", "end"} {
		words := strings.Split(n.text(side), "_")
		if words[0] != "UNBOUNDED" {
			if unit = words[2]; unit != "ROWS" && (unit != "RANGE" || words[0] == "EXPR") {
				n.refuse("a window of this %s", unit)
			}
		}
		if words[0] == "EXPR" {
			words[0] = fmt.Sprint(s.expr(n.child(side+"_expr")).count(0, n, "a number of rows"))
		}
		bounds = append(bounds, words[0]+" "+words[1])
	}
	if unit == "" {
		unit = "RANGE"
	}
	return fmt.Sprintf(" %s BETWEEN %s AND %s", unit, bounds[0], bounds[1]), unit == "ROWS"
}
