package flow

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/rowsmith/rowsmith/internal/diag"
)

const (
	// maxWeight bounds the bytes that a flow stands for once its aliases are expanded.
	maxWeight = 4 * MaxFileSize
	// nodeWeight is what a value weighs beside its text.
	nodeWeight = 64
)

type shape uint8

const (
	nothing shape = iota
	scalar
	sequence
	mapping
)

func (s shape) String() string {
	return [...]string{"nothing", "a single value", "a list", "keys and values"}[s]
}

// node is a YAML value with its aliases and merges resolved. A scalar keeps its spelling: 007 isn't 7.
type node struct {
	shape   shape
	at      diag.Span
	text    string
	block   bool // written under | or >
	items   []*node
	entries []entry
	weight  int
}

type entry struct{ key, value *node }

func (n *node) get(key string) *node {
	for _, e := range n.entries {
		if e.key.text == key {
			return e.value
		}
	}
	return nil
}

// document turns the YAML library's tree into nodes.
type document struct {
	src     *diag.Source
	lines   []int // where each line starts
	anchors map[string]*node
	depth   int
	// reached is the last place that span walked to, from which a long line needn't be walked again.
	reached struct{ line, column, offset int }
}

func parseYAML(src *diag.Source) (*node, error) {
	d := &document{src: src, lines: []int{0}, anchors: map[string]*node{}}
	for i := range len(src.Text) {
		if src.Text[i] == '\n' {
			d.lines = append(d.lines, i+1)
		}
	}
	tokens := lexer.Tokenize(src.Text)
	if err := d.checkTokens(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, d.syntaxError(err)
	}
	var body ast.Node
	for _, doc := range file.Docs {
		switch {
		case doc.Body == nil || doc.Body.Type() == ast.DirectiveType:
		case body != nil:
			return nil, diag.Errorf(d.span(doc.Body.GetToken()), "a flow file holds one YAML document, and this is a second")
		default:
			body = doc.Body
		}
	}
	if body == nil {
		return &node{at: diag.Span{Source: src}}, nil
	}
	return d.convert(body)
}

func (d *document) syntaxError(err error) error {
	var cause yaml.Error
	if !errors.As(err, &cause) || cause.GetToken() == nil {
		return diag.Errorf(diag.Span{Source: d.src}, "this is not valid YAML: %v", err)
	}
	at := d.span(cause.GetToken())
	problem := diag.Errorf(at, "this is not valid YAML: %s", strings.ReplaceAll(cause.GetMessage(), "'\t'", "tab"))
	number, _ := at.Position()
	switch line := d.line(number); {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return problem.Hint("indent with spaces, not tabs")
	case strings.ContainsRune(line, '\u00a0'):
		return problem.Hint("this line has a no-break space, as from a web page; type a space in its place")
	case strings.HasSuffix(strings.TrimSpace(line), ": -"):
		return problem.Hint(`for standard input or output, write "-"`)
	case strings.Contains(cause.GetMessage(), "escape"):
		return problem.Hint("put a value that holds a backslash in single quotes")
	case strings.Contains(line, "code:"):
		return problem.Hint("write `code: |`, and indent the script on the lines below")
	case strings.Contains(line, "${"):
		return problem.Hint(`between braces or brackets, put a value in quotes if it holds ${..}`)
	}
	return problem
}

func (d *document) line(number int) string {
	line, _, _ := strings.Cut(d.src.Text[d.lines[number-1]:], "\n")
	return line
}

// span returns the place of a token, which is all of it only if it is spelled as it reads.
func (d *document) span(t *token.Token) diag.Span {
	number := min(max(t.Position.Line, 1), len(d.lines))
	text, at := d.src.Text, &d.reached
	if at.line != number {
		at.line, at.column, at.offset = number, 1, d.lines[number-1]
	}
	for ; at.column > max(t.Position.Column, 1); at.column-- {
		_, size := utf8.DecodeLastRuneInString(text[:at.offset])
		at.offset -= size
	}
	for ; at.column < t.Position.Column && at.offset < len(text) && text[at.offset] != '\n'; at.column++ {
		_, size := utf8.DecodeRuneInString(text[at.offset:])
		at.offset += size
	}
	start := at.offset
	// The library's columns fall short after a tab or a tag, and run over before trailing blanks.
	const drift = 16
	spelled := strings.TrimSpace(t.Origin)
	if !strings.HasPrefix(text[start:], spelled) {
		from := max(d.lines[number-1], start-drift)
		i := strings.Index(text[from:min(len(text), start+drift+len(spelled))], spelled)
		if i < 0 {
			return diag.Span{Source: d.src, Start: start, End: start}
		}
		start = from + i
	}
	return diag.Span{Source: d.src, Start: start, End: start + len(spelled)}
}

func (d *document) convert(from ast.Node) (*node, error) {
	n := &node{at: d.span(from.GetToken()), weight: nodeWeight}
	if d.depth++; d.depth > maxDepth {
		return nil, tooDeep(n.at)
	}
	defer func() { d.depth-- }()
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.LiteralNode:
		n.shape, n.text, n.block = scalar, blockText(from), true
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode, *ast.MergeKeyNode:
		t := from.GetToken()
		// The library's lexer drops such a tab.
		if t.Indicator != token.QuotedScalarIndicator && strings.Contains(strings.TrimSpace(t.Origin), "\t") {
			return nil, diag.Errorf(n.at, "a tab inside a value that has no quotes is not supported").Hint("put the value in single quotes")
		}
		n.shape, n.text = scalar, t.Value
	case *ast.AnchorNode:
		anchored, err := d.convert(from.Value)
		d.anchors[from.Name.GetToken().Value] = anchored
		return anchored, err
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		if d.anchors[name] == nil {
			return nil, diag.Errorf(n.at, "no anchor above is called %s", diag.Quote(name))
		}
		return d.anchors[name], nil
	case *ast.SequenceNode:
		return n, d.sequence(n, from.Values)
	case *ast.MappingNode:
		return n, d.mapping(n, from.Values)
	case *ast.MappingValueNode:
		return n, d.mapping(n, []*ast.MappingValueNode{from})
	default:
		return nil, diag.Errorf(n.at, "YAML's %s is not supported in a flow", diag.Quote(from.GetToken().Value))
	}
	n.weight += len(n.text)
	return n, nil
}

// child converts a part of n, and adds its weight to n's.
func (d *document) child(n *node, from ast.Node) (*node, error) {
	child, err := d.convert(from)
	if err != nil {
		return nil, err
	}
	if n.weight += child.weight; n.weight > maxWeight {
		return nil, diag.Errorf(d.span(from.GetToken()), "the flow's aliases expand to more than %d MB", maxWeight>>20)
	}
	return child, nil
}

func (d *document) sequence(n *node, items []ast.Node) error {
	n.shape = sequence
	for _, from := range items {
		item, err := d.child(n, from)
		if err != nil {
			return err
		}
		n.items = append(n.items, item)
	}
	return nil
}

func (d *document) mapping(n *node, pairs []*ast.MappingValueNode) error {
	n.shape = mapping
	seen := map[string]*node{}
	var merged []*node
	for i, pair := range pairs {
		key, err := d.child(n, pair.Key)
		if err != nil {
			return err
		}
		if i == 0 {
			n.at = key.at
		}
		if key.shape != scalar {
			return diag.Errorf(key.at, "a key must be a name").Hint("put it in quotes")
		}
		if first := seen[key.text]; first != nil {
			line, _ := first.at.Position()
			return diag.Errorf(key.at, "the key %s is given twice; the first is on line %d", diag.Quote(key.text), line)
		}
		seen[key.text] = key
		value, err := d.child(n, pair.Value)
		if err != nil {
			return err
		}
		if value.shape == nothing {
			value = &node{at: key.at}
		}
		switch {
		case !pair.Key.IsMergeKey():
			n.entries = append(n.entries, entry{key, value})
		case value.shape == sequence:
			merged = value.items
		default:
			merged = []*node{value}
		}
	}
	for _, other := range merged {
		if other.shape != mapping {
			return diag.Errorf(seen["<<"].at, "<< takes keys and values, not %s", other.shape)
		}
		for _, e := range other.entries {
			if seen[e.key.text] == nil {
				seen[e.key.text] = e.key
				n.entries = append(n.entries, e)
			}
		}
	}
	return nil
}

// blockText returns the text under | or >. With a dash after those, the library drops the blanks that end it.
func blockText(block *ast.LiteralNode) string {
	text := block.Value.Value
	if !strings.Contains(block.Start.Value, "-") {
		return text
	}
	for _, line := range slices.Backward(strings.Split(block.Value.Token.Origin, "\n")) {
		if content := strings.TrimRight(line, " \t"); content != "" {
			return strings.TrimRight(text, " \t") + line[len(content):]
		}
	}
	return text
}
