// Package extract takes rows of text out of XML and JSON documents, as Kettle's steps for them do.
package extract

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Func returns the rows of a document. It is for one goroutine.
type Func func(document string) ([][]value.Value, error)

// XML returns a row for each node that each selects, of what the paths give from it.
func XML(each string, paths []string) (Func, error) {
	var compiled []*xpath.Expr
	for _, path := range append([]string{each}, paths...) {
		expression, err := xpath.Compile(path)
		if err != nil {
			return nil, fmt.Errorf("%s is not an XPath that is supported: %w", diag.Quote(path), err)
		}
		compiled = append(compiled, expression)
	}
	return func(document string) (rows [][]value.Value, err error) {
		// The library reports an argument of the wrong type by a panic.
		defer func() {
			if caught := recover(); caught != nil {
				err = errors.New("an XPath can't be applied to it")
			}
		}()
		// The text has been decoded, whatever its declaration says.
		document = strings.TrimLeft(document, "\uFEFF \t\r\n")
		if strings.HasPrefix(document, "<?xml ") {
			_, document, _ = strings.Cut(document, "?>")
		}
		root, err := xmlquery.Parse(strings.NewReader(document))
		if err != nil {
			return nil, fmt.Errorf("it is not XML: %w", err)
		}
		for nodes := compiled[0].Select(xmlquery.CreateXPathNavigator(root)); nodes.MoveNext(); {
			row := make([]value.Value, len(paths))
			for i, expression := range compiled[1:] {
				row[i] = value.OfString(stringValue(expression.Evaluate(nodes.Current().Copy())))
			}
			rows = append(rows, row)
		}
		return rows, nil
	}, nil
}

func stringValue(result any) string {
	switch v := result.(type) {
	case *xpath.NodeIterator:
		if v.MoveNext() {
			return v.Current().Value()
		}
		return ""
	case float64:
		if !math.IsInf(v, 0) {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	}
	return fmt.Sprint(result)
}
