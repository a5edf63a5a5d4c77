package step

import (
	"context"
	"io"
	"reflect"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plugin"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/link"
)

// Env is what the steps of one flow are built in.
type Env struct {
	Flow *flow.Flow
	Host *sandbox.Host
	// Functions is the flow's function files, once LoadFunctions has run.
	Functions *link.Set
	// Stdin and Stdout are what the path "-" stands for.
	Stdin  io.Reader
	Stdout io.Writer
	// Glances lets a read step open only what Glance does. Glanced then says which part of the last such input that was.
	Glances bool
	Glanced string
	// Tentative lets a JSON input take its keys from the opening rows, and fail if a later one contradicts them.
	Tentative bool
	// Assigned holds the parameters that set_params steps have committed.
	Assigned map[string]string

	plugins   map[*flow.UDF]*plugin.Step
	databases database.Set
}

// Input is what is known of the rows that enter a step.
type Input struct {
	Schema record.Schema
	// Unbound says that there is no data to look at, so a script may name any field.
	Unbound bool
	// Pipes has an entry for each of the flow.Step's.
	Pipes []*Pipe
	// Alone says that no step gives it rows.
	Alone bool
	// KeepsGoing says that the step has errors, so a bad row doesn't end the run.
	KeepsGoing bool
}

// Pipe is what is known of rows that a step takes apart from its own.
type Pipe struct {
	Input
	// Name is the step or the outlet that gives them.
	Name string
	// Take is set by a Transform. It must be given all the rows before the step runs.
	Take func(*record.Batch) error
}

// Source is an open input.
type Source interface {
	engine.Source
	io.Closer
}

// Transform is a step that takes rows and gives rows. If the flow.Step has Routes, its last column holds the name of
// each row's, as a String.
type Transform interface {
	engine.Step
	// WhyOrdered says why the step must see its rows in order, or is empty.
	WhyOrdered() string
}

// Tiered is a Transform whose script may be interpreted, and of which a check has more to say.
type Tiered interface {
	// WhyInterpreted says why the script isn't compiled, or is empty.
	WhyInterpreted() string
	Notes() []*diag.Error
}

// Built is a step that is ready for the engine: a [Source], a [Transform], an engine.Target, or an engine.Gatherer whose
// inputs are the step's own and then its pipes. One that is an io.Closer must be closed. If the input was Unbound it is
// never run, and may be nil.
type Built any

var builders = map[reflect.Type]func(*Env, context.Context, any, Input) (Built, error){}

// define says how to build the kind of step whose struct in package flow is S.
func define[S, B any](build func(*Env, context.Context, *S, Input) (B, error)) {
	builders[reflect.TypeFor[*S]()] = func(e *Env, ctx context.Context, spec any, in Input) (Built, error) {
		built, err := build(e, ctx, spec.(*S), in)
		if err != nil {
			return nil, err
		}
		return built, nil
	}
}

// Build makes a step. It opens inputs and compiles scripts, but writes nothing.
func (e *Env) Build(ctx context.Context, s *flow.Step, in Input) (Built, error) {
	spec := s.Spec()
	in.KeepsGoing, in.Alone = s.Errors != nil, s.Inputs == nil
	return builders[reflect.TypeOf(spec)](e, ctx, spec, in)
}

func unfailing(take func(*record.Batch)) func(*record.Batch) error {
	return func(b *record.Batch) error {
		take(b)
		return nil
	}
}

// keyColumns finds fields by name. With no rows to look at, one that is unknown is at -1.
func keyColumns(names flow.List, in Input) (columns []int, _ error) {
	for _, name := range names {
		column, err := in.Schema.Find(name.Value)
		if err == nil && column < 0 && !in.Unbound {
			err = in.Schema.Unknown(name.Value)
		}
		if err != nil {
			return nil, diag.At(name.At, err)
		}
		columns = append(columns, column)
	}
	return columns, nil
}
