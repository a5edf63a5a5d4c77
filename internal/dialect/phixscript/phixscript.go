// Package phixscript lowers PhixScript, the expression language of PhixFlow, to the typed tree.
//
// Any expression may hold a loop, an assignment or a break(), so lowering one gives statements to run first, and then
// a tree.Expr for its value. Most values are dynamic. Inference finds the arrays, and the records of each pipe, whose
// attributes are then checked before the run; the current row isn't made into a record unless one is needed.
package phixscript

import (
	"context"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Options is what any script is compiled against.
type Options struct {
	// Host has the parameters that _context reads.
	Host      *sandbox.Host
	Functions *link.Set
	// Unoptimised builds every array that a multiplier spells, and computes all of a loop on every pass. Tests hold the results equal.
	Unoptimised bool
}

// Eval runs a script once, with no row, and returns its value as a file would spell it. log is given each line that
// the script writes. started is false if the script was refused.
func Eval(ctx context.Context, src *diag.Source, options Options, log func(string)) (text string, started bool, err error) {
	script, err := syntax.Parse(src)
	if err != nil {
		return "", false, err
	}
	spell := rt.Fn1(func(e *rt.Env, v value.Value) string { return e.String(ops.AppendSpelled(e, e.Buffer(), v)) })
	program, err := newUnit(options).settle(src, func(l *lowerer) {
		l.Main.Last = l.Apply(script[len(script)-1].At, spell, l.plain(l.sequence(script, true)))
	})
	if err != nil {
		return "", false, err
	}
	result, printed, err := exec.Eval(ctx, program, options.Host)
	for _, line := range printed {
		log(line)
	}
	return strings.Clone(result.Str()), true, err
}

// settle lowers code, as the body of the program's Row, until its types are known.
func (u *unit) settle(src *diag.Source, lower func(*lowerer)) (*tree.Program, error) {
	program, refusal := u.known.Settle(func() *infer.Pass {
		l := &lowerer{
			Pass: u.known.Begin(u.lib, src), unit: u, previous: map[int]*tree.Var{},
			reads: map[tree.Expr]fieldRead{}, asText: map[tree.Expr]tree.Expr{}, shared: tree.PerRow{},
			hoisted: map[conversion]tree.Expr{},
		}
		u.Functions.Begin(l.Program)
		l.Enter(l.Main)
		for _, v := range u.variables {
			l.unset(v)
		}
		lower(l)
		l.prune()
		return l.Pass
	})
	if refusal != nil {
		return nil, refusal
	}
	return program, nil
}
