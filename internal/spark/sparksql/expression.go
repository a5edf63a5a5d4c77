package sparksql

// This file has names, constants and operators.

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// mostText bounds an expression, as those that repeat an operand double in length with each level.
const mostText = 1 << 20

// column is a column that names can refer to.
type column struct {
	table, name string
	expr
	// qualified says that only a name with its table finds it, as for the two sides of a USING.
	qualified bool
}

// scope is what the names in an expression can mean.
type scope struct {
	*translator
	columns []column
	// aliases holds the select list so far, and outer is the scope of the query that this one is within.
	aliases []column
	outer   *scope
	ctes    *cte
	// order is that of the rows, and groups what they are grouped by.
	order  []orderKey
	groups []string
	// late marks the clauses in which an alias may hide a column.
	late bool
}

func find(columns []column, table, name string) (column, bool) {
	at := slices.IndexFunc(columns, func(c column) bool {
		return strings.EqualFold(c.name, name) && (table == "" && !c.qualified || table != "" && strings.EqualFold(c.table, table))
	})
	if at < 0 {
		return column{}, false
	}
	return columns[at], true
}

func (s *scope) reference(n node) expr {
	n.only("column_names")
	names := n.names("column_names")
	table, name := strings.Join(names[:len(names)-1], "."), names[len(names)-1]
	for within := s; within != nil; within = within.outer {
		c, isColumn := find(within.columns, table, name)
		alias, isAlias := find(within.aliases, "", name)
		switch isAlias = isAlias && table == ""; {
		case isAlias && isColumn && within.late && alias.sql != c.sql && !slices.Contains(within.groups, c.sql):
			if within.groups == nil {
				n.refuse("%s, which is here both a column and an alias,", diag.Quote(name))
			}
			return alias.expr
		case isColumn:
			return c.usable(n)
		case isAlias:
			return alias.expr
		}
	}
	n.refuse("the name %s", diag.Quote(strings.Join(names, ".")))
	return expr{}
}

func (c column) usable(at node) expr {
	if c.kind == foreign {
		at.refuse("the type of column %s", diag.Quote(c.name))
	}
	return c.expr
}

func (s *scope) exprs(nodes []node) (all []expr) {
	for _, n := range nodes {
		all = append(all, s.expr(n))
	}
	return all
}

func (s *scope) condition(n node) expr { return s.expr(n).asKind(boolean, n) }

// filter is condition for a clause in which null is as good as false. Only there may a subquery follow IN, for which
// Spark gives false in the place of null.
func (s *scope) filter(n node) expr {
	for tests := []node{n}; len(tests) > 0; tests = tests[1:] {
		switch test := tests[0]; {
		case test.text("class") == "CONJUNCTION":
			tests = append(tests, test.list("children")...)
		case test.text("type") == "OPERATOR_NOT":
			test.list("children")[0][filters] = true
		default:
			test[filters] = true
		}
	}
	return s.condition(n)
}

var comparisons = map[string]string{
	"COMPARE_EQUAL": "=", "COMPARE_NOTEQUAL": "<>", "COMPARE_LESSTHAN": "<", "COMPARE_GREATERTHAN": ">", "COMPARE_LESSTHANOREQUALTO": "<=",
	"COMPARE_GREATERTHANOREQUALTO": ">=", "COMPARE_DISTINCT_FROM": "IS DISTINCT FROM", "COMPARE_NOT_DISTINCT_FROM": "IS NOT DISTINCT FROM",
}

func (s *scope) expr(n node) (e expr) {
	switch class := n.text("class"); {
	case class == "COLUMN_REF":
		e = s.reference(n)
	case class == "CONSTANT":
		e = constant(n)
	case class == "PARAMETER":
		number, _ := strconv.Atoi(n.text("identifier"))
		if number < 1 || number > len(s.values) {
			n.refuse("this parameter")
		}
		e = textLiteral(s.values[number-1])
	case class == "CAST":
		e = s.cast(n)
	case class == "COMPARISON" && comparisons[n.text("type")] != "":
		sides := unify(n, s.expr(n.child("left")), s.expr(n.child("right")))
		e = of(boolean, "(%s %s %s)", sides[0], comparisons[n.text("type")], sides[1])
	case class == "BETWEEN":
		all := unify(n, s.expr(n.child("input")), s.expr(n.child("lower")), s.expr(n.child("upper")))
		e = of(boolean, "(%s >= %s AND %[1]s <= %[3]s)", all[0], all[1], all[2])
	case class == "CONJUNCTION":
		var all []expr
		for _, child := range n.list("children") {
			all = append(all, s.condition(child))
		}
		e = of(boolean, "(%s)", join(all, " "+strings.TrimPrefix(n.text("type"), "CONJUNCTION_")+" "))
	case class == "OPERATOR":
		e = operator(n, s.exprs(n.list("children")))
	case class == "CASE":
		e = s.choice(n)
	case class == "SUBQUERY":
		e = s.subquery(n)
	case class == "FUNCTION":
		e = s.call(n)
	case class == "WINDOW":
		e = s.window(n)
	default:
		n.refuse("%s", clauseName(n.text("type")))
	}
	if len(e.sql) > mostText {
		n.refuse("an expression that is nested so deeply")
	}
	return e
}

func constant(n node) expr {
	v := n.child("value")
	name, info := v.child("type").text("id"), v.child("type").child("type_info")
	digits := fmt.Sprint(v["value"])
	if halves := v.child("value"); halves != nil {
		upper, _ := new(big.Int).SetString(fmt.Sprint(halves["upper"]), 10)
		lower, _ := new(big.Int).SetString(fmt.Sprint(halves["lower"]), 10)
		digits = upper.Add(upper.Lsh(upper, 64), lower).String()
	}
	switch t := typeNamed(name); {
	case v.is("is_null"):
		return of(null, "NULL")
	case t.kind == text:
		return textLiteral(digits)
	case t.kind == decimal:
		t.scale, _ = info.number("scale")
		return typed(t, "CAST('%se-%d' AS DECIMAL(%d, %[2]d))", digits, t.scale, max(len(digits), t.scale))
	case t.isNumeric() || t.kind == boolean:
		e := typed(t, "CAST('%s' AS %s)", digits, t.spark())
		if t.kind == integer {
			e.literal = &digits
		}
		return e
	}
	n.refuse("a constant of the type %s", name)
	return expr{}
}

// count returns an argument that must be a constant whole number of at least so much.
func (e expr) count(least int, at node, what string) int {
	if e.kind == integer && e.literal != nil {
		if n, err := strconv.ParseInt(*e.literal, 10, 32); err == nil && int(n) >= least {
			return int(n)
		}
	}
	at.refuse("%s other than a constant of %d or more", what, least)
	return 0
}

func operator(n node, args []expr) expr {
	n.only("children")
	switch n.text("type") {
	case "OPERATOR_NOT":
		return of(boolean, "(NOT %s)", args[0].asKind(boolean, n))
	case "OPERATOR_IS_NULL":
		return of(boolean, "(%s IS NULL)", args[0])
	case "OPERATOR_IS_NOT_NULL":
		return of(boolean, "(%s IS NOT NULL)", args[0])
	case "COMPARE_IN":
		args = unify(n, args...)
		return of(boolean, "(%s IN (%s))", args[0], join(args[1:], ", "))
	case "COMPARE_NOT_IN":
		args = unify(n, args...)
		return of(boolean, "(%s NOT IN (%s))", args[0], join(args[1:], ", "))
	case "OPERATOR_COALESCE":
		args = unify(n, args...)
		return typed(args[0].sqlType, "coalesce(%s)", join(args, ", "))
	}
	n.refuse("%s", clauseName(n.text("type")))
	return expr{}
}

func (s *scope) choice(n node) expr {
	var tests, results []expr
	for _, check := range n.list("case_checks") {
		tests, results = append(tests, s.condition(check.child("when_expr"))), append(results, s.expr(check.child("then_expr")))
	}
	results = unify(n, append(results, s.expr(n.child("else_expr")))...)
	sql := "CASE"
	for i, test := range tests {
		sql += fmt.Sprintf(" WHEN %s THEN %s", test, results[i])
	}
	return typed(results[0].sqlType, "%s ELSE %s END", sql, results[len(tests)])
}

func (s *scope) subquery(n node) expr {
	n.only("subquery_type subquery child comparison_type")
	rows := s.query(n.child("subquery").child("node"), s, s.ctes)
	switch how := n.text("subquery_type"); {
	case how == "EXISTS":
		return of(boolean, "EXISTS (%s)", rows.sql)
	case len(rows.columns) != 1:
	case how == "SCALAR":
		return typed(rows.columns[0].sqlType, "(SELECT %s FROM (%s))", rows.columns[0].expr, rows.sql)
	case how == "ANY" && !n.is(filters):
		n.refuse("IN with a subquery, other than as a test of WHERE or HAVING,")
	case how == "ANY" && n.text("comparison_type") == "COMPARE_EQUAL":
		sides := unify(n, s.expr(n.child("child")), rows.columns[0].expr)
		return of(boolean, "(%s IN (SELECT %s FROM (%s)))", sides[0], sides[1], rows.sql)
	}
	n.refuse("this kind of subquery")
	return expr{}
}
