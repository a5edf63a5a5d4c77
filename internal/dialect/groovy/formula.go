package groovy

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// CompileFormula returns the formula for a script whose last value, or the one that it returns, is the result.
func CompileFormula(src *diag.Source, options Options, yield tree.Yield) (*tree.Program, error) {
	options.formula = yield
	return Compile(src, options)
}

// result returns the column of a formula, which the script can't name.
func (l *lowerer) result() *field { return l.newField("the result", "the result", -1, 0) }

// yielded gives a formula its result.
func (l *lowerer) yielded(x tree.Expr, at diag.Span) tree.Expr {
	if l.formula == tree.YieldTruth {
		x = l.truth(x, at)
	}
	return l.store(l.result().variable, x, false, at)
}
