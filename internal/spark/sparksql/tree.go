// Package sparksql rewrites DuckDB's tree of a query as Spark SQL that gives the same rows, or refuses it.
//
// It goes by an allow-list: a node, a key, a function or a mix of types that it doesn't know is refused. It resolves
// every name itself and spells out every conversion and every order, so the text relies on none of Spark's defaults.
package sparksql

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// node is an object of json_serialize_sql's.
type node map[string]any

// filters is a key of our own, which marks a test of WHERE or HAVING.
const filters = "filters"

func (n node) text(key string) string {
	text, _ := n[key].(string)
	return text
}

func (n node) is(key string) bool { return n[key] == true }

func (n node) child(key string) node {
	child, _ := n[key].(map[string]any)
	return child
}

func (n node) list(key string) (nodes []node) {
	items, _ := n[key].([]any)
	for _, item := range items {
		child, _ := item.(map[string]any)
		nodes = append(nodes, child)
	}
	return nodes
}

func (n node) names(key string) (names []string) {
	items, _ := n[key].([]any)
	for _, item := range items {
		names = append(names, fmt.Sprint(item))
	}
	return names
}

func (n node) number(key string) (int, bool) {
	spelled, _ := n[key].(json.Number)
	whole, err := spelled.Int64()
	return int(whole), err == nil
}

// only refuses a node that has anything under other keys than these, with blanks between them.
func (n node) only(keys string) {
	known := strings.Fields(keys + " class type alias query_location " + filters)
	for _, key := range slices.Sorted(maps.Keys(n)) {
		if !slices.Contains(known, key) && !isEmpty(n[key]) {
			n.refuse("%s", clauseName(key))
		}
	}
}

func isEmpty(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Keys(v)), func(key string) bool { return key != "type" && !isEmpty(v[key]) })
	}
	return v == nil || v == false || v == ""
}

func clauseName(key string) string {
	names := map[string]string{
		"order_bys": "ORDER BY in an aggregate", "arg_orders": "ORDER BY in an aggregate", "distinct_on_targets": "DISTINCT ON",
		"columns": "COLUMNS", "rename_list": "RENAME", "schema_name": "a schema", "LIMIT_PERCENT_MODIFIER": "a percentage in LIMIT",
		"EXPRESSION_LIST": "VALUES", "TABLE_FUNCTION": "a table function", "RECURSIVE_CTE_NODE": "WITH RECURSIVE",
	}
	if name, found := names[key]; found {
		return name
	}
	return strings.ToUpper(strings.ReplaceAll(key, "_", " "))
}

// Refusal names a construct for which Spark may give another answer.
type Refusal struct {
	What string
	// Offset is its place in the query, or -1.
	Offset int
}

func (r *Refusal) Error() string { return r.What + " is not supported in an sql step on Spark" }

// refuse ends the translation.
func (n node) refuse(format string, args ...any) {
	offset, known := n.number("query_location")
	if !known {
		offset = -1
	}
	panic(&Refusal{fmt.Sprintf(format, args...), offset})
}
