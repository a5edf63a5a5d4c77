package phixscript

// Most values are dynamic, and any may be null. This file spares the commonest ones their boxes and their tests: the
// cells of the current row, and what functions make of them.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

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

func isEmpty(text tree.Expr) tree.Expr {
	return &tree.Compare{Is: tree.Equal, X: text, Y: infer.Text("")}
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

// optionalValue is a value that is null if isNull holds, and otherwise present. isNull only reads what is held.
type optionalValue struct{ isNull, present tree.Expr }

// orNull returns the expression of an optional value.
func (l *lowerer) orNull(isNull, present tree.Expr) tree.Expr {
	x := infer.Cond(isNull, infer.Null(), present)
	if present.Type() == rt.String.Type() {
		l.optionalTexts[x] = optionalValue{isNull, present}
	}
	return x
}

// orEmpty returns the text of an optional text, which is empty for null.
func (o optionalValue) orEmpty() tree.Expr { return infer.Cond(o.isNull, infer.Text(""), o.present) }

// holdArgument evaluates an argument now, as the type of its parameter. isNull is nil unless it may be a null that the
// parameter doesn't take.
func (l *lowerer) holdArgument(x tree.Expr, param rt.Type, at diag.Span) optionalValue {
	if param == rt.String.Type() {
		if text := l.cellText(x, at); text != nil {
			text = l.stmts.Hold(text)
			return optionalValue{isEmpty(text), text}
		}
		if text, ok := l.optionalTexts[x]; ok {
			return optionalValue{text.isNull, l.stmts.Hold(text.orEmpty())}
		}
	}
	if x = l.stmts.Hold(l.convert(x, param.Class, at)); x.Type().Nullable && !param.Nullable {
		return optionalValue{&tree.IsNull{X: x}, infer.Retype(x, param)}
	}
	return optionalValue{nil, x}
}

// isSteady reports whether n has one value throughout a row, which is no object, and has no effect but to fail.
func (l *lowerer) isSteady(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Number, syntax.String:
		return true
	case syntax.Name:
		return isConstant(n.Text)
	case syntax.Member:
		p := l.pipeNamed(n.Args[0].Text)
		if n.Args[0].Kind != syntax.Name || p == nil || p.table != nil || p.grouped {
			return false
		}
		column, _ := p.Schema.Find(n.Text)
		return column >= 0 && !holdsObjects(p.Schema[column])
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

// steadily lowers an operation in a loop, if every pass would give it the same value, so that only one computes it.
// Otherwise it returns nil.
func (l *lowerer) steadily(n *syntax.Node) tree.Expr {
	isMember := func(n *syntax.Node) bool { return n.Kind == syntax.Member }
	if l.loops == 0 || l.Unoptimised || n.Kind != syntax.Call && n.Kind != syntax.Binary || !l.isSteady(n) || count(n.Args, isMember) == 0 {
		return nil
	}
	var x tree.Expr
	loops := l.loops
	l.loops = 0
	before := l.apart(func() { x = l.lower(n, true) })
	if l.loops = loops; infer.IsNever(x) {
		return before.Then(x)
	}
	return l.shared.Share(n, before.Then(x), true)
}
