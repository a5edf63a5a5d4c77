package phixscript

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// CompileFormula returns the formula for a script that reads the row as in. unbound lets it name any attribute.
func CompileFormula(src *diag.Source, input record.Schema, unbound bool, options Options, yield tree.Yield) (*tree.Program, error) {
	script, err := syntax.Parse(src)
	if err != nil {
		return nil, err
	}
	u, at := newUnit(options), script[len(script)-1].At
	u.pipes = []*pipe{newPipe(&ops.Shape{Pipe: "in", Schema: input}, unbound)}
	return u.settle(src, func(l *lowerer) {
		l.Program.Input = input
		x, field := l.sequence(script, true), record.Field{Type: record.Boolean}
		if yield == tree.YieldTruth {
			x = l.truth(x, at)
		} else if read, isCopy := l.reads[x]; isCopy {
			x, field = read.raw, input[read.column]
		} else {
			x = l.plain(x)
			field = l.fieldFor(x.Type())
		}
		l.add(l.Program.Give(x, field, at))
	})
}
