package tree

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Yield says what a formula is for. A formula is a Program that emits nothing, and whose only write is to a column
// after those of its input.
type Yield uint8

// The uses of a formula.
const (
	// YieldValue gives the column the formula's value.
	YieldValue Yield = iota + 1
	// YieldTruth gives it whether that is true, by the rules of its language.
	YieldTruth
)

// Give makes p a formula, and returns the statement that gives it the value of x.
func (p *Program) Give(x Expr, field record.Field, at diag.Span) Stmt {
	v := &Var{Name: "the result", Type: x.Type(), Storage: Global}
	p.Output = append(slices.Clone(p.Input), field)
	p.Writes = []Write{{Column: len(p.Input), Value: &Get{Var: v, T: v.Type}, Site: p.AddSite(at)}}
	return &Do{X: &Set{Var: v, X: x}}
}

// AssignsField returns the error for a formula that assigns a field.
func AssignsField(at diag.Span) *diag.Error {
	return diag.Errorf(at, "an expression can't change a field").Hint("to compare, write ==; to set fields, use a script's step")
}
