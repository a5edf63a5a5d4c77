package flow

import (
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/rowsmith/rowsmith/internal/diag"
)

const (
	maxTokens = 250_000
	maxDepth  = 64
	maxKeys   = 20_000
)

// checkTokens runs before the parser, whose time grows with the square of the nesting, and of the keys in a block.
func (d *document) checkTokens(tokens token.Tokens) error {
	if len(tokens) > maxTokens {
		return diag.Errorf(d.span(tokens[maxTokens]), "the flow has more than %d keys, values and marks", maxTokens)
	}
	brackets, dashes := 0, 0
	var open blocks
	for i, t := range tokens {
		if i > 0 && t.Position.Line != tokens[i-1].Position.Line {
			dashes = 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			dashes++
			open.leaveTo(t.Position.Column)
		case token.MappingValueType:
			if brackets == 0 && i > 0 && open.count(tokens[i-1].Position.Column) > maxKeys {
				return diag.Errorf(d.span(tokens[i-1]), "there are more than %d keys here", maxKeys)
			}
		case token.DoubleQuoteType:
			// For each such tab, the library's lexer loses a character after the closing quote.
			if strings.Contains(strings.ReplaceAll(strings.TrimSpace(t.Origin), "\t\"", ""), "\t") {
				return diag.Errorf(d.span(t), "a tab between double quotes is not supported").Hint(`write it as \t`)
			}
		}
		if brackets+dashes > maxDepth {
			return tooDeep(d.span(t))
		}
	}
	return nil
}

func tooDeep(at diag.Span) error {
	return diag.Errorf(at, "the flow is nested more than %d deep", maxDepth)
}

// blocks holds the maps, written a key to a line, that a place is within.
type blocks []block

type block struct{ column, keys int }

func (b *blocks) leaveTo(column int) {
	for len(*b) > 0 && (*b)[len(*b)-1].column > column {
		*b = (*b)[:len(*b)-1]
	}
}

// count adds a key at a column, and returns how many its map has.
func (b *blocks) count(column int) int {
	if b.leaveTo(column); len(*b) == 0 || (*b)[len(*b)-1].column < column {
		*b = append(*b, block{column: column})
	}
	last := &(*b)[len(*b)-1]
	last.keys++
	return last.keys
}
