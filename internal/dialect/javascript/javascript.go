// Package javascript runs the scripts of Kettle's and Hop's JavaScript step. A script that lowers to the typed
// tree runs there, and any other runs whole on goja; either way it becomes a tree.Program.
//
//	front     parsing, names, how fields are read, outputs, and what is carried from row to row
//	typed     the first tier, on js (the values) and builtin (the language's library)
//	full      the second tier, on goja and bridge (values and Java objects as goja's)
//	added     Kettle's functions, for both
//	java      Java's classes and the row API by Rhino's rules, for both
package javascript

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/full"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/typed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Options is a step as the user gave it.
type Options struct {
	front.Options
	// FlowName is what Kettle calls the transformation's name.
	FlowName string
	// OnGoja takes the second tier whatever the script. Tests hold the results equal.
	OnGoja bool
}

// Step is a compiled step.
type Step struct {
	Program *tree.Program
	// WhyGoja says why the scripts aren't compiled. It is empty if they are.
	WhyGoja string
	// Notes lists the places where kettle_quirks would change the result.
	Notes    []*diag.Error
	MayAbort bool
	// SharesTime says that the start script reads the clock, once for all the workers of this Step.
	SharesTime bool

	endsWithRow bool
}

// End runs the end script on the worker that has had the rows, and leaves what it logs and puts in the empty batch b.
func (s *Step) End(w *exec.Worker, b *record.Batch, overflow exec.Overflow) error {
	if err := w.End(b); err != nil || !s.endsWithRow {
		return err
	}
	// Rows can be put only beside a row, so the script is run on a blank one.
	b.Len, b.Lines = 1, append(b.Lines, 0)
	for range s.Program.Input {
		b.Columns = append(b.Columns, record.Column{Values: []value.Value{value.Nil}})
	}
	err := w.Run(b, true, overflow)
	if len(b.Rejects) > 0 {
		err = b.Rejects[0].Err
	}
	b.Rejects, b.Skipped = nil, 0
	return err
}

// Compile returns the step that runs the scripts on each row.
func Compile(options Options) (*Step, error) {
	script, err := front.Compile(options.Options)
	if err != nil {
		return nil, err
	}
	step := &Step{MayAbort: script.MayAbort, SharesTime: script.SharesTime}
	if !options.Quirks {
		step.Notes = script.Notes
	}
	switch {
	case options.OnGoja:
		step.WhyGoja = "that was asked for"
	case isHuge(script):
		step.WhyGoja = "it is too large to compile quickly"
	default:
		var obstacle *diag.Error
		if step.Program, obstacle = typed.Compile(script, options.FlowName); obstacle == nil {
			return step, nil
		}
		if script.DeclaresClass() {
			options.PlainClasses = true
			if plain, err := front.Compile(options.Options); err == nil {
				if step.Program, obstacle = typed.Compile(plain, options.FlowName); obstacle == nil {
					return step, nil
				}
			}
		}
		step.WhyGoja = describe(obstacle)
	}
	step.endsWithRow = full.EndsWithRow(script)
	step.Program, err = full.Compile(script, options.FlowName)
	return step, err
}

// isHuge reports whether inferring the scripts' types, which may go over them once for each variable, could take long.
func isHuge(s *front.Script) bool {
	const mostNodes, mostGlobals = 30_000, 600
	nodes := 0
	for _, part := range s.Parts {
		front.Inspect(part.Program, func(ast.Node) bool {
			nodes++
			return nodes <= mostNodes
		})
	}
	return nodes > mostNodes || len(s.Globals) > mostGlobals
}

func describe(obstacle *diag.Error) string {
	if obstacle.Span.Source == nil {
		return "it uses " + obstacle.Message
	}
	return fmt.Sprintf("it uses %s (%s)", obstacle.Message, obstacle.Span)
}

// Eval runs options.Main once, with no row, and returns the text of its last value. started is false if it was refused.
func Eval(ctx context.Context, options Options, log func(string)) (text string, started bool, err error) {
	options.Mode = front.Eval
	step, err := Compile(options)
	if err != nil {
		return "", false, err
	}
	result, printed, err := exec.Eval(ctx, step.Program, cmp.Or(options.Host, sandbox.New()))
	for _, line := range printed {
		log(line)
	}
	return strings.Clone(result.Str()), true, err
}

// CompileUnit compiles options.Main as a function file.
func CompileUnit(options Options) (*link.Unit, error) {
	options.Mode = front.FunctionFile
	script, err := front.Compile(options.Options)
	if err != nil {
		return nil, err
	}
	if !options.OnGoja {
		if unit, obstacle := typed.CompileUnit(script); obstacle == nil {
			return unit, nil
		}
	}
	return full.CompileUnit(script, options.FlowName)
}
