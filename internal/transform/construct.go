package transform

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Construct fills a column from a template, in which a null field is empty.
func Construct(c *flow.Construct, in Input) (*tree.Program, error) {
	b, src := newBuilder(in), c.Template.Source
	joined := &tree.Concat{T: rt.String.Type(), Site: b.program.AddSite(diag.Span{Source: src, End: len(src.Text)})}
	start := 0
	addLiteral := func(end int) {
		if start < end || end == 0 {
			joined.Parts = append(joined.Parts, infer.Text(syntax.Unescape(src.Text[start:end])))
		}
	}
	for i := 0; i < len(src.Text); i++ {
		switch rest := src.Text[i:]; {
		case rest[0] == '\\' && !syntax.StartsWithEscape(rest):
			return nil, diag.Errorf(diag.Span{Source: src, Start: i, End: i + 1}, "this backslash starts no escape").Hint(`for a plain one, write \\`)
		case rest[0] == '\\':
			i++
		case strings.HasPrefix(rest, "${"):
			name, _, closed := strings.Cut(rest[2:], "}")
			if !closed {
				return nil, diag.Errorf(diag.Span{Source: src, Start: i, End: i + 2}, "this ${ has no closing }").Hint(`for a plain ${, write \${`)
			}
			at := diag.Span{Source: src, Start: i, End: i + len("${}") + len(name)}
			column, err := b.Column(flow.Text{Value: name, At: at})
			if err != nil {
				return nil, err
			}
			addLiteral(i)
			joined.Parts = append(joined.Parts, b.readAsText(column, at))
			start, i = at.End, at.End-1
		}
	}
	addLiteral(len(src.Text))
	b.set(c.To, record.Field{Type: record.String}, joined)
	return b.finish()
}

// readAsText returns any column's value as a text file spells it.
func (b *builder) readAsText(column int, at diag.Span) tree.Expr {
	field := b.Schema[column]
	if allCells(&field) && FamilyOf(field.Type) <= Texts {
		return b.readText(column, at)
	}
	return b.apply(at, rt.Fn1(func(e *rt.Env, v value.Value) string { return textOf(e, mustDeclared(&field, v)) }), b.read(column, at))
}
