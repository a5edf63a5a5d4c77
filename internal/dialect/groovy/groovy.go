// Package groovy lowers Groovy scripts, as Spectrum's Transformer stage runs them, to the typed tree.
//
// Types are inferred by lowering the whole script again and again. Each pass starts from what the last one
// learnt of every variable and function, which only ever widens, and the first that learns nothing is the result.
package groovy

import (
	"cmp"
	"context"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// Options says what a script is compiled against.
type Options struct {
	Input record.Schema
	// Unbound checks a script with no data: any name that it reads is taken as an undeclared field.
	Unbound bool
	// Fields adds output columns, for a script that sets them by computed names.
	Fields []string
	// Functions is the function files that the script can call.
	Functions *link.Set
	// Unoptimised leaves every type to be found at run time. Tests hold the results equal.
	Unoptimised bool

	// Context, Host and Log are for Eval, and may be nil. Log is given each line that the script prints.
	Context context.Context
	Host    *sandbox.Host
	Log     func(line string)

	// formula is 0 for any other script.
	formula tree.Yield
}

// Refusal is the error of a script that was refused before it ran.
type Refusal struct{ Err error }

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// Compile returns the program that runs a script on each row.
func Compile(src *diag.Source, options Options) (*tree.Program, error) {
	l, err := compile(src, options, overRows)
	if err != nil {
		return nil, err
	}
	return l.Program, nil
}

// Eval runs a script once, with no row, and returns the text of its last value.
func Eval(src *diag.Source, options Options) (string, error) {
	l, err := compile(src, options, forValue)
	if err != nil {
		return "", err
	}
	ctx := cmp.Or(options.Context, context.Background())
	result, printed, err := exec.Eval(ctx, l.Program, cmp.Or(options.Host, sandbox.New()))
	for _, line := range printed {
		if options.Log != nil {
			options.Log(line)
		}
	}
	return strings.Clone(result.Str()), err
}

// purpose is what a script is compiled for.
type purpose uint8

const (
	overRows purpose = iota
	forValue
	asUnit
)

// compile returns the pass that learns nothing more, with its program analysed.
func compile(src *diag.Source, options Options, why purpose) (l *lowerer, err error) {
	script, err := syntax.Parse(src)
	if err != nil {
		return nil, &Refusal{err}
	}
	settle := func(untypedClosures bool) *diag.Error {
		known := newKnowledge(script, options, why)
		known.untypedClosures = untypedClosures
		_, refusal := known.inferred.Settle(func() *infer.Pass { l = lower(known); return l.Pass })
		return refusal
	}
	// A closure may have branches for types that this script never gives it.
	if refusal := settle(false); refusal != nil && (!l.hasDirect || settle(true) != nil) {
		return nil, &Refusal{refusal}
	}
	l.spareUnchanged()
	return l, nil
}
