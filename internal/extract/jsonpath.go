package extract

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// selector is one part of a JSONPath: a member's name, a place in an array, or all of either.
type selector struct {
	name         string
	place        int
	byPlace, all bool
	// deep looks at every level below.
	deep bool
}

// parsePath reads the part of JSONPath that has no filters, slices or functions. It keeps the order of an object's
// members, which the libraries that work on Go's maps don't.
func parsePath(path string) (selectors []selector, err error) {
	part := regexp.MustCompile(`^(\.\.|\.)?(?:\[\s*(?:(\*)|(-?\d{1,9})|'([^',]*)'|"([^",]*)")\s*\]|([^.\[\]()]+))`)
	rest, rooted := strings.CutPrefix(strings.TrimSpace(path), "$")
	if !rooted {
		rest = "." + rest
	}
	for rest != "" && rest != "." {
		found := part.FindStringSubmatch(rest)
		if found == nil {
			return nil, fmt.Errorf("the JSONPath %s is not supported: it may have names, places, * and .., but no filters, slices or functions", diag.Quote(path))
		}
		s := selector{name: found[4] + found[5] + found[6], byPlace: found[3] != "", all: found[2]+found[6] == "*", deep: found[1] == ".."}
		s.place, _ = strconv.Atoi(found[3])
		selectors, rest = append(selectors, s), rest[len(found[0]):]
	}
	return selectors, nil
}

// pick appends what the selector finds in v. With orNull, an object that lacks the member gives null.
func (s selector) pick(found []value.Value, v value.Value, orNull bool) []value.Value {
	var children []value.Value
	switch v.Kind() {
	case value.List:
		children = v.Items()
		if place := s.place + len(children)*min(max(-s.place, 0), 1); s.byPlace && place >= 0 && place < len(children) {
			found = append(found, children[place])
		}
	case value.Record:
		members := v.Members()
		for i := 0; i < len(members) && (s.all || s.deep); i++ {
			children = append(children, members[i].Value)
		}
		if i := slices.IndexFunc(members, func(m value.Member) bool { return m.Name == s.name }); i >= 0 && !s.all && !s.byPlace {
			found = append(found, members[i].Value)
		} else if orNull && !s.all && !s.byPlace && !s.deep {
			found = append(found, value.Nil)
		}
	}
	if s.all {
		found = append(found, children...)
	}
	for i := 0; i < len(children) && s.deep; i++ {
		found = s.pick(found, children[i], false)
	}
	return found
}

// JSON returns rows in which each path gives a column. So those that find anything must find as much as each other.
func JSON(paths []string, required bool) (Func, error) {
	parsed := make([][]selector, len(paths))
	for i, path := range paths {
		var err error
		if parsed[i], err = parsePath(path); err != nil {
			return nil, err
		}
	}
	return func(document string) (rows [][]value.Value, err error) {
		root := value.Nil
		if strings.TrimSpace(document) != "" {
			if root, err = json.ParseValue(strings.TrimPrefix(document, "\uFEFF")); err != nil {
				return nil, fmt.Errorf("it is not JSON: %w", err)
			}
		}
		columns, count := make([][]value.Value, len(paths)), 0
		for i, selectors := range parsed {
			if columns[i], err = follow(root, selectors); err != nil {
				return nil, err
			}
			switch n := len(columns[i]); {
			case required && !slices.ContainsFunc(columns[i], func(v value.Value) bool { return !v.IsNull() }):
				return nil, fmt.Errorf("it has nothing at %s", diag.Quote(paths[i]))
			case n > 0 && count > 0 && n != count:
				return nil, fmt.Errorf("it has %d values at %s, but %d at the paths before", n, diag.Quote(paths[i]), count)
			default:
				count = max(count, n)
			}
		}
		return transpose(columns, count)
	}, nil
}

func follow(root value.Value, selectors []selector) ([]value.Value, error) {
	const mostFound = 10_000_000
	found := []value.Value{root}
	for i, s := range selectors {
		var next []value.Value
		for _, v := range found {
			if next = s.pick(next, v, i == len(selectors)-1); len(next) > mostFound {
				return nil, fmt.Errorf("a path finds more than %d values in it", mostFound)
			}
		}
		found = next
	}
	return found, nil
}

// transpose gives at least one row if there are no others, and like Kettle leaves out those of several that are all null.
func transpose(columns [][]value.Value, count int) (rows [][]value.Value, err error) {
	for i := range max(count, 1) {
		row, empty := make([]value.Value, len(columns)), count > 1
		for c, column := range columns {
			if i >= len(column) || column[i].IsNull() {
				continue
			}
			var text []byte
			if v := column[i]; v.Kind().IsNumber() && !v.IsIntegral() && (v.Kind().IsFloat() || v.Decimal().Precision() <= 17) {
				text = numfmt.AppendJava(nil, v.AsDouble(), 64)
			} else if text, err = value.AppendText(nil, v); err != nil {
				return nil, err
			}
			row[c], empty = value.OfString(string(text)), false
		}
		if !empty {
			rows = append(rows, row)
		}
	}
	return rows, nil
}
