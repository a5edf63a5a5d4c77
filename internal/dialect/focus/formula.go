package focus

import (
	"maps"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// CompileFormula returns the formula for an expression, which may follow definitions that only it sees.
func CompileFormula(src *diag.Source, options Options, yield tree.Yield) (*tree.Program, error) {
	return lower(options, func(c *compiler) {
		f := c.script(src)
		if len(f.Defines) == 0 {
			operand.Refusef(diag.Span{Source: src}, "there is no expression here")
		}
		last := f.Defines[len(f.Defines)-1]
		if last.Name != nil {
			operand.Refuse(diag.Errorf(last.Name.At, "this defines a field, where an expression is needed").Hint("to compare, write EQ"))
		}
		s := c.newScope(f, f.Defines[:len(f.Defines)-1])
		s.hasRow = true
		s.defineAll()
		s.Settings, s.Field, s.Needs = last.Settings, "", last.Missing
		o := s.operand(last.Value)
		var x tree.Expr
		field := record.Field{Type: record.Boolean}
		if yield == tree.YieldTruth {
			x = s.AsCondition(o).X
		} else if x, field.Type = s.Export(o, true); field.Type == record.Any {
			for _, column := range slices.Sorted(maps.Keys(s.columns)) {
				field.Sample = field.Sample.Merge(c.program.Input[column].Sample)
			}
		}
		s.flush(c.program.Give(x, field, last.Value.Span()))
		c.program.Row = procedure("row")
		c.program.Row.Body = s.finish()
		c.program.Analyse()
	})
}
