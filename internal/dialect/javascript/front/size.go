package front

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// maxDepth keeps the walks over a syntax tree within Go's stack.
const maxDepth = 4000

// GrowsBigInts reports whether an operator can make a BigInt much larger than its operands.
func GrowsBigInts(op token.Token) bool {
	return op == token.EXPONENT || op == token.MULTIPLY || op == token.SHIFT_LEFT || op == token.SHIFT_RIGHT
}

func makesBigInt(n ast.Node) bool {
	_, name := member(n)
	switch n := n.(type) {
	case *ast.NumberLiteral:
		return strings.HasSuffix(n.Literal, "n")
	case *ast.Identifier:
		name = n.Name.String()
	}
	return words(" BigInt BigInt64Array BigUint64Array getBigInt64 getBigUint64 ").has(name)
}

// unfoldBigInts keeps goja's compiler from doing arithmetic on the literals, which it would do with no limit.
func unfoldBigInts(n ast.Node) {
	Visitor{Part: unfoldBigInts, Stmt: func(s *ast.Statement) { unfoldBigInts(*s) }, Expr: func(x *ast.Expression) {
		if literal, ok := (*x).(*ast.NumberLiteral); ok && makesBigInt(literal) {
			*x = &ast.SequenceExpression{Sequence: []ast.Expression{literal}}
		} else {
			unfoldBigInts(*x)
		}
	}}.Children(n)
}

// UsesBigInt reports whether the scripts may make one.
func (s *Script) UsesBigInt() (uses bool) {
	s.inspect(func(n ast.Node) { uses = uses || makesBigInt(n) })
	return uses
}

// CheckEval panics if a text is too large or too deep for eval or Function, or if it could get round the guards that
// the scripts are rewritten with. bigInts says that they use BigInt. Whether it is code at all is for eval to say.
func CheckEval(code string, bigInts bool) {
	const short, mostBytes = 100_000, 16 << 20
	if len(code) > mostBytes {
		panic(limit.Exceededf("eval or Function would be given more than %d MB of code", mostBytes>>20))
	}
	if len(code) < short && !bigInts && !mayNeedGuards().MatchString(code) {
		return
	}
	program, err := parser.ParseFile(nil, "", code, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return
	}
	s := &Script{Parts: []*Part{{Source: &diag.Source{Text: code}, base: 1, Program: program}}}
	if err := s.checkSize(program, 0); err != nil {
		panic(limit.Exceededf("in what eval or Function is given, %v", err))
	}
	s.inspect(func(n ast.Node) {
		if what := unguarded(n, bigInts); what != "" {
			panic(rt.Unsupportedf("%s in what eval or Function is given", what))
		}
	})
}

// mayNeedGuards spares most code a second parsing.
var mayNeedGuards = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`eval|Big|\\u|\d\w*n\b`) })

func unguarded(n ast.Node, bigInts bool) string {
	var op token.Token
	switch n := n.(type) {
	case *ast.Identifier:
		if n.Name == "eval" {
			return "eval"
		}
	case *ast.BinaryExpression:
		op = n.Operator
	case *ast.AssignExpression:
		op = n.Operator
	}
	if makesBigInt(n) {
		return "BigInt"
	} else if bigInts && GrowsBigInts(op) {
		return "in a script that uses BigInt, the operator " + op.String()
	}
	return ""
}

func (s *Script) checkSize(n ast.Node, depth int) (err error) {
	if re, ok := n.(*ast.RegExpLiteral); ok && utf8.RuneCountInString(re.Pattern) > pattern.MaxSize {
		return diag.Errorf(s.Between(int(re.Idx), int(re.Idx)+1), "this regular expression is longer than %d characters", pattern.MaxSize)
	} else if depth > maxDepth { // to ask a node where it starts would go on down
		return diag.Errorf(diag.Span{Source: s.Parts[len(s.Parts)-1].Source}, "the code is nested or chained more than %d deep", maxDepth)
	}
	children(n, func(child ast.Node) {
		if err == nil {
			err = s.checkSize(child, depth+1)
		}
	})
	return err
}
