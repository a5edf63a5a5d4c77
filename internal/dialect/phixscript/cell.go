package phixscript

// Most values are dynamic, and any may be null. This file spares the commonest ones their boxes and their tests: the
// cells of the current row, and what functions make of them.

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// isCellRead reports whether x only reads an undeclared field of the current row, and isTypedRead whether any other.
func (l *lowerer) isCellRead(x tree.Expr) bool {
	return l.reads[x].raw != nil && x.Type().Class == rt.Cell
}
func (l *lowerer) isTypedRead(x tree.Expr) bool { return l.reads[x].raw != nil && !l.isCellRead(x) }

// cellText returns the text of x, which is empty for null, if x only reads text from the current row. Otherwise it is nil.
func (l *lowerer) cellText(x tree.Expr, at diag.Span) tree.Expr {
	read := l.reads[x]
	if read.raw == nil {
		return nil
	}
	if field := l.Program.Input[read.column]; field.Type != record.Undeclared && (field.Type != record.String || !field.Spelled) {
		return nil
	}
	return l.early(&tree.Input{Column: read.column, As: record.String, T: rt.String.Type(), Site: l.Site(at)})
}

// early moves a read that can't fail out of any loop, to the start of the row.
func (l *lowerer) early(in *tree.Input) tree.Expr {
	if l.loops == 0 {
		return in
	}
	key := conversion{in.Column, in.T.Class}
	if l.hoisted[key] == nil {
		l.hoisted[key] = l.prologue.Hold(in)
	}
	return l.hoisted[key]
}

// conversion is a column of the current row as a class.
type conversion struct {
	column int
	to     *rt.Class
}

// converted returns a field of the current row as a number or a date, which is read once for each row.
func (l *lowerer) converted(x tree.Expr, to *rt.Class, convert *rt.Impl, at diag.Span) tree.Expr {
	column, read := l.reads[x].column, l.Apply(at, convert, x)
	if to == rt.Number && x.Type().Class == rt.Cell {
		read = infer.Retype(&tree.Input{Column: column, As: record.Exact, T: rt.Exact.OrNull(), Site: l.Site(at)}, read.Type())
	}
	return l.shared.Share(conversion{column, to}, read, l.loops > 0)
}

// asNumber returns x as a number if it is a field of the current row, and otherwise leaves that to the operator.
func (l *lowerer) asNumber(x tree.Expr, at diag.Span) tree.Expr {
	if l.reads[x].raw == nil {
		return x
	}
	return l.convert(x, rt.Number, at)
}

// isSteady reports whether n has one value throughout a row, which is no object, and has no effect but to fail.
func (l *lowerer) isSteady(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Number, syntax.String:
		return true
	case syntax.Name:
		return isConstant(n.Text)
	case syntax.Member:
		if !l.isCurrentRow(n.Args[0]) {
			return false
		}
		column, _ := l.pipes[0].Schema.Find(n.Text)
		return column >= 0 && !holdsObjects(l.pipes[0].Schema[column])
	case syntax.Index:
		part := l.elementPart(n.Args[0], n.Args[1])
		return part != nil && l.isCellRead(part)
	case syntax.Call:
		f := l.builtIn(n.Text)
		if f == nil || f.IsVolatile || f.IsMutator || f.Impls[0].Result.Class == ops.ArrayClass || l.forms[f] != nil && f.Name != "if" && f.Name != "ifNull" {
			return false
		}
	case syntax.Unary, syntax.Binary:
	default:
		return false
	}
	return !slices.ContainsFunc(n.Args, func(arg *syntax.Node) bool { return !l.isSteady(arg) })
}

// isCurrentRow reports whether n is in, or a variable that stands for it, and that is one record.
func (l *lowerer) isCurrentRow(n *syntax.Node) bool {
	if v := l.byName[strings.ToLower(n.Text)]; n.Kind == syntax.Variable && v != nil {
		return l.Facts.Of(v.Variable) == infer.Fact{Type: rowClass.Type()}
	}
	p := l.pipeNamed(n.Text)
	return n.Kind == syntax.Name && p != nil && p.table == nil && !p.grouped
}

// evaluation is an operation in the code of one output record, or of none.
type evaluation struct {
	node *syntax.Node
	out  *output
}

// steadily lowers an operation in a loop, if every pass would give it the same value, so that only one computes it.
// Otherwise it returns nil.
func (l *lowerer) steadily(n *syntax.Node) tree.Expr {
	isField := func(n *syntax.Node) bool { return n.Kind == syntax.Member || n.Kind == syntax.Index }
	if l.loops == 0 || l.Unoptimised || n.Kind != syntax.Call && n.Kind != syntax.Binary || !l.isSteady(n) || count(n.Args, isField) == 0 {
		return nil
	}
	var x tree.Expr
	loops := l.loops
	l.loops = 0
	before := l.apart(func() { x = l.lower(n, true) })
	if l.loops = loops; infer.IsNever(x) {
		return before.Then(x)
	}
	return l.shared.Share(evaluation{n, l.out}, before.Then(x), true)
}
