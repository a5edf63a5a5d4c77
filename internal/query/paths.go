package query

import (
	"context"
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
	tree, err := s.tree(ctx, query)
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
func pathsIn(tree node) (paths []node) {
	tree.walk(func(n node) bool {
		if call := n.below("function"); call != nil && readsFiles.MatchString(call[0].text("function_name")) {
			operands := call[0].below("children")
			paths = append(paths, itemsOf(operands[:min(1, len(operands))])...)
			return false
		}
		if n["type"] == "BASE_TABLE" && isFileName.MatchString(n.text("table_name")) {
			paths = append(paths, n)
		}
		return true
	})
	return paths
}

var isFileName = regexp.MustCompile(`(?i)\.(csv|tsv|parquet|json|jsonl|ndjson)(\.gz|\.zst)?$`)

// itemsOf returns some expressions, with the items of a list in its place.
func itemsOf(expressions []node) (items []node) {
	for _, x := range expressions {
		if x.calls("list_value") {
			items = append(items, itemsOf(x.below("children"))...)
		} else {
			items = append(items, x)
		}
	}
	return items
}
