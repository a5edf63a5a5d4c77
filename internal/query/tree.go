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

// ordering finds the columns whose own values the query sorts or compares by size.
func (s *Step) ordering(ctx context.Context) (*ordering, error) {
	tree, err := s.tree(ctx, s.text(func(i int) string { return literal(s.options.Values[i]) }))
	if err != nil {
		return nil, err
	}
	o := &ordering{names: map[string]bool{}, aliases: map[string][]node{}, bounds: map[string][]bound{}}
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
				if place < len(s.planned) {
					o.addName(s.planned[place].name)
				}
			}
		}
	}
	return o, nil
}

// ordering has its names in lower case.
type ordering struct {
	names   map[string]bool
	aliases map[string][]node
	bounds  map[string][]bound
}

// bound is a text that a column is compared with. The operator, < or >, parts the column's values as the comparison does.
type bound struct{ operator, text string }

// addBound notes a comparison that turns on whether low < high, if either is a text.
func (o *ordering) addBound(low, high []node) {
	for operator, sides := range map[string][2][]node{"<": {low, high}, ">": {high, low}} {
		for _, x := range sides[1] {
			constant := x.below("value")
			if x["class"] != "CONSTANT" || constant[0].text("value") == "" {
				continue
			}
			compared := &ordering{names: map[string]bool{}, aliases: o.aliases}
			compared.add(sides[0])
			for name := range compared.names {
				o.bounds[name] = append(o.bounds[name], bound{operator, constant[0].text("value")})
			}
		}
	}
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
		o.addBound(n.below("input"), n.below("lower"))
		o.addBound(n.below("upper"), n.below("input"))
		if kind == "COMPARE_LESSTHAN" || kind == "COMPARE_GREATERTHANOREQUALTO" {
			o.addBound(n.below("left"), n.below("right"))
		} else {
			o.addBound(n.below("right"), n.below("left"))
		}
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
