// Package exec runs the typed tree, by turning it into Go closures that are specialised by type.
//
// Each worker builds closures of its own. A variable is then one unboxed Go variable that the closures point
// at, so there is no frame to pass or index, and whatever a call site remembers needs no lock.
//
// Small functions that return a closure are marked go:noinline: where Go inlines one, it no longer inlines the
// calls inside the closure.
package exec

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Worker runs a program over batches. One goroutine uses it at a time.
type Worker struct {
	// StartLog is what the program's start printed. Every worker runs the start, and only one's log is wanted.
	StartLog []string

	input
	made
	env     *rt.Env
	program *tree.Program
	funcs   map[*tree.Func]*function
	frames  []*frame
	globals map[*tree.Var]*slot
	flags   []bool
	tracked int
	usages  usages
	labels  map[*tree.Label]jump
	slabs   slabs
	// folding is set while a constant is computed, which is before the script's state exists.
	folding bool

	body step
	// thrown is what a statement that is failing throws.
	thrown  any
	outputs []output
	emits   bool
}

// NewWorker builds a worker and runs the program's start.
func NewWorker(ctx context.Context, p *tree.Program, host *sandbox.Host) (*Worker, error) {
	w := &Worker{
		env: rt.NewEnv(ctx, host, p.Lib, p.Input), program: p,
		funcs: map[*tree.Func]*function{}, globals: map[*tree.Var]*slot{}, labels: map[*tree.Label]jump{},
	}
	w.env.Script = w
	err := w.protect(func() {
		w.usages = usagesOf(p)
		flags := 0
		for v := range w.usages {
			if v.Tracked {
				flags++
			}
		}
		w.flags = make([]bool, (flags+7)&^7, flags+cacheLine)
		if p.Straight {
			w.outputs = w.compileStraight()
		} else {
			w.body = w.rowBody()
			w.outputs = w.compileWrites()
		}
		for _, f := range p.Row.Implied {
			w.function(f)
		}
		for _, f := range p.Starts() {
			start := w.function(f)
			w.env.StartRow()
			start.callBoxed(nil)
		}
	})
	w.StartLog = w.printed(nil)
	return w, err
}

// cacheLine is the room that keeps what one worker writes apart from what another does.
const cacheLine = 128

// rowBody compiles the row's function as statements, since nothing wants its result.
func (w *Worker) rowBody() step {
	c := w.newCompiler(w.program.Row)
	c.discardResult, c.exit = true, &exit{}
	if last := w.program.Row.Last; last != nil {
		return c.block(append(slices.Clip(w.program.Row.Body), &tree.Do{X: last}))
	}
	return c.block(w.program.Row.Body)
}

// Eval runs a program that reads no row, and returns its result and what it printed.
func Eval(ctx context.Context, p *tree.Program, host *sandbox.Host) (result value.Value, printed []string, err error) {
	w, err := NewWorker(ctx, p, host)
	if err == nil {
		err = w.protect(func() { result = w.Call(p.Row, nil) })
	}
	return result, w.printed(w.StartLog), err
}

// Call implements tree.Runner.
func (w *Worker) Call(f *tree.Func, args []value.Value) value.Value {
	if w.folding {
		panic(rt.Unsupportedf("folding a call to the script's own code"))
	}

	return w.function(f).callBoxed(args)
}

// printed appends the lines that the script has printed since the last call.
func (w *Worker) printed(lines []string) []string {
	for line := range strings.Lines(w.env.Printed()) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

// Origin implements tree.Runner.
func (w *Worker) Origin() (name string, line int64) {
	if w.batch == nil || w.row >= w.batch.Len {
		return "", 0
	}
	return w.batch.Origin, w.batch.Lines[w.row]
}

// HasRow implements tree.Runner.
func (w *Worker) HasRow() bool { return w.batch != nil }

// Env returns the state in which the worker runs, for a dialect to read what its functions left there.
func (w *Worker) Env() *rt.Env { return w.env }
