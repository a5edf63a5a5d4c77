package query

import (
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

var readsFiles = regexp.MustCompile(`^(read_|parquet_|sniff_csv$|glob$)`)

// anchor makes the paths of a query start at the flow's folder. DuckDB would look in the working folder first.
func (s *Step) anchor(ctx context.Context, query string, args []any) (string, error) {
	if s.session.home == "" {
		return query, nil
	}
	text, err := s.session.text(ctx, "SELECT json_serialize_sql($1::VARCHAR)::VARCHAR", query)
	var tree any
	if err == nil {
		err = json.Unmarshal([]byte(text), &tree)
	}
	if err != nil {
		return "", err
	}
	prefix := s.session.home + string(filepath.Separator)
	var quotes []int
	for _, path := range pathsIn(tree) {
		at, _ := path["query_location"].(float64)
		number, _ := path["identifier"].(string)
		switch n, _ := strconv.Atoi(number); {
		case path["class"] == "PARAMETER" && n > 0 && n <= len(args):
			if given := args[n-1].(string); !filepath.IsAbs(given) {
				args[n-1] = prefix + given
			}
		case path["class"] != "CONSTANT" && path["type"] != "BASE_TABLE" || int(at) >= len(query) || !strings.ContainsRune(`'"`, rune(query[int(at)])):
			return "", diag.Errorf(s.options.At, "the path of a file must be plain text in quotes, or a parameter")
		case !filepath.IsAbs(query[int(at)+1:]):
			quotes = append(quotes, int(at))
		}
	}
	slices.Sort(quotes)
	for _, at := range slices.Backward(quotes) {
		quote := query[at : at+1]
		query = query[:at+1] + strings.ReplaceAll(prefix, quote, quote+quote) + query[at+1:]
	}
	return query, nil
}

// pathsIn returns the nodes of a syntax tree that name files.
func pathsIn(tree any) (paths []map[string]any) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			paths = append(paths, pathsIn(item)...)
		}
	case map[string]any:
		call, _ := tree["function"].(map[string]any)
		if name, _ := call["function_name"].(string); readsFiles.MatchString(name) {
			return itemsOf(operands(call)[:min(1, len(operands(call)))])
		}
		if name, _ := tree["table_name"].(string); tree["type"] == "BASE_TABLE" && isFileName.MatchString(name) {
			return append(paths, tree)
		}
		for _, member := range tree {
			paths = append(paths, pathsIn(member)...)
		}
	}
	return paths
}

var isFileName = regexp.MustCompile(`(?i)\.(csv|tsv|parquet|json|jsonl|ndjson)(\.gz|\.zst)?$`)

func operands(call map[string]any) []any {
	children, _ := call["children"].([]any)
	return children
}

// itemsOf returns some expressions, with the items of a list in its place.
func itemsOf(expressions []any) (items []map[string]any) {
	for _, x := range expressions {
		if node, _ := x.(map[string]any); node["function_name"] == "list_value" {
			items = append(items, itemsOf(operands(node))...)
		} else {
			items = append(items, node)
		}
	}
	return items
}
