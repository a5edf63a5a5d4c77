package query

// This file reads DuckDB's syntax tree of a query.

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
)

type node map[string]any

const serialize = "SELECT json_serialize_sql($1::VARCHAR)::VARCHAR"

func (s *Step) tree(ctx context.Context, query string) (tree node, _ error) {
	text, err := s.session.text(ctx, serialize, query)
	if err == nil {
		err = json.Unmarshal([]byte(text), &tree)
	}
	return tree, err
}

func (n node) text(key string) string {
	text, _ := n[key].(string)
	return text
}

// below returns the nodes at some keys, each of which has one, a list or none.
func (n node) below(keys ...string) (nodes []node) {
	var add func(any)
	add = func(member any) {
		switch member := member.(type) {
		case map[string]any:
			nodes = append(nodes, member)
		case []any:
			for _, item := range member {
				add(item)
			}
		}
	}
	for _, key := range keys {
		add(n[key])
	}
	return nodes
}

// walk visits n, and the nodes below each one for which visit is true.
func (n node) walk(visit func(node) bool) {
	if visit(n) {
		for key := range n {
			for _, child := range n.below(key) {
				child.walk(visit)
			}
		}
	}
}

func (n node) calls(names ...string) bool { return slices.Contains(names, n.text("function_name")) }

// orderedNames returns, in lower case, the names of the columns whose own values a query sorts or compares by size.
func orderedNames(tree node, result []column) map[string]bool {
	o := &ordering{names: map[string]bool{}, aliases: map[string][]node{}}
	tree.walk(func(n node) bool {
		if alias := strings.ToLower(n.text("alias")); alias != "" {
			o.aliases[alias] = append(o.aliases[alias], n)
		}
		return true
	})
	tree.walk(func(n node) bool {
		o.visit(n)
		return true
	})
	for _, statement := range tree.below("statements") {
		for _, query := range statement.below("node") {
			for _, place := range sortedPlaces(query) {
				if place < len(result) {
					o.addName(result[place].name)
				}
			}
		}
	}
	return o.names
}

type ordering struct {
	names   map[string]bool
	aliases map[string][]node
}

func (o *ordering) visit(n node) {
	for _, order := range n.below("orders", "arg_orders") {
		o.add(order.below("expression"))
	}
	selected := n.below("select_list")
	for _, place := range sortedPlaces(n) {
		if place < len(selected) && !slices.ContainsFunc(selected[:place], func(x node) bool { return x["class"] == "STAR" }) {
			o.add(selected[place : place+1])
		}
	}
	switch kind, operands := n.text("type"), n.below("children"); {
	case strings.Contains(kind, "THAN") || strings.Contains(kind, "BETWEEN"):
		o.add(n.below("left", "right", "input", "lower", "upper"))
	case n.calls("min", "max", "least", "greatest", "median", "quantile", "quantile_disc"):
		o.add(operands)
	case n.calls("arg_min", "arg_max", "argmin", "argmax", "min_by", "max_by") && len(operands) > 1:
		o.add(operands[1:2])
	}
}

// add notes the columns whose values some expressions give unchanged.
func (o *ordering) add(expressions []node) {
	for _, x := range expressions {
		if parts, _ := x["column_names"].([]any); len(parts) > 0 {
			name, _ := parts[len(parts)-1].(string)
			o.addName(name)
		} else if x["type"] == "OPERATOR_COALESCE" || x.calls("first", "last", "any_value", "nullif", "lag", "lead", "first_value", "last_value") {
			o.add(x.below("children"))
		} else {
			o.add(append(x.below("case_checks", "else_expr"), x.below("then_expr")...))
		}
	}
}

func (o *ordering) addName(name string) {
	if name = strings.ToLower(name); !o.names[name] {
		o.names[name] = true
		o.add(o.aliases[name])
	}
}

// sortedPlaces returns the columns, from 0, that a query's ORDER BY names by number. ALL counts as the first.
func sortedPlaces(query node) (places []int) {
	for _, modifier := range query.below("modifiers") {
		for _, order := range modifier.below("orders") {
			for _, x := range order.below("expression") {
				if constant := x.below("value"); x["class"] == "STAR" {
					places = append(places, 0)
				} else if constant != nil {
					if number, _ := constant[0]["value"].(float64); number >= 1 {
						places = append(places, int(number)-1)
					}
				}
			}
		}
	}
	return places
}
