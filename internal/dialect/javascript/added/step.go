package added

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Step is what the functions need to know of the step that runs the script. Each tier implements it.
type Step interface {
	// FlowName is what Kettle calls the transformation's name.
	FlowName() string
	// Counts returns how many rows the step has read, the current one included, written and rejected.
	Counts() (read, written, rejected int64)
}

// Rows is a Step that also has the row API.
type Rows interface {
	// RowMeta returns the layout of the step's input, or of its output.
	RowMeta(output bool) value.Value
	// CopyRow returns a copy of the current row with at least n slots, and PutRow sends one on.
	CopyRow(n float64) value.Value
	PutRow(row value.Value)
}

// Engine is a Step that can run code which it gets during the run.
type Engine interface {
	// LoadTab runs one of the step's named scripts, and Load any code, in the global scope.
	LoadTab(name string)
	Load(name, code string)
}

type state struct {
	Settings
	step Step
}

var states = rt.NewMemo(func(*rt.Env, string, int) *state {
	return &state{Settings: Settings{map[string]string{}, map[string]string{}}}
})

func stateOf(e *rt.Env) *state { return states.Get(e, "", 0) }

// Attach says which step an Env belongs to. With none, the flow has no name and no row is read.
func Attach(e *rt.Env, step Step) { stateOf(e).step = step }

func declareStep(t *table) {
	name := t.define("getTransformationName", "The name of the flow.", spec{params: " v+", result: rt.String.Type(), call: func(a args) value.Value {
		if step := stateOf(a.e).step; step != nil {
			return value.OfString(step.FlowName())
		}
		return value.OfString("")
	}}).Volatile().Example(`typeof getTransformationName()`, "string")
	t.synonym("getPipelineName", name).Volatile().Example(`typeof getPipelineName()`, "string")
	t.define("getProcessCount", "getProcessCount(counter): how many rows this step has read (r, 1 on the first row), written (w) or "+
		"rejected (e). Any other counter is 0.", spec{params: "s", result: rt.Double.Type(), call: func(a args) value.Value {
		return value.OfDouble(processCount(a.e, a.text(0)))
	}}, rt.Fn1(processCount)).Volatile().Example(`getProcessCount('u')`, "0")

	withStep(t, "getInputRowMeta", "", "The layout of the step's input.", func(step Rows, _ args) value.Value { return step.RowMeta(false) }).
		Example(`getInputRowMeta().indexOfValue('no such field')`, "-1")
	withStep(t, "getOutputRowMeta", "", "The layout of the step's output.", func(step Rows, _ args) value.Value { return step.RowMeta(true) }).
		Example(`getOutputRowMeta().size() >= getInputRowMeta().size()`, "true")
	withStep(t, "createRowCopy", "n", "createRowCopy(n): a copy of the array row, with at least n slots.", func(step Rows, a args) value.Value {
		return step.CopyRow(a.number(0))
	}).Example(`createRowCopy(3).length >= 3`, "true")
	withStep(t, "putRow", "v", "putRow(array): sends a row on at once, in the layout of the output. The current row follows unless it is skipped.",
		func(step Rows, a args) value.Value {
			step.PutRow(a.values[0])
			return js.Undefined
		}).Example(`putRow(createRowCopy(getOutputRowMeta().size()))`, "undefined")
	withStep(t, "LoadScriptFromTab", " s+", "Runs the step's scripts of these names in the global scope.", func(step Engine, a args) value.Value {
		for i := range a.values {
			step.LoadTab(a.text(i))
		}
		return js.Undefined
	}).Example(`LoadScriptFromTab()`, "undefined")
	withStep(t, "LoadScriptFile", " s+", "Runs the files at these paths in the global scope.", func(step Engine, a args) value.Value {
		for i := range a.values {
			step.Load(a.text(i), a.content(i, jcodec.UTF8))
		}
		return js.Undefined
	}).Example(`appendToFile('rates.js', 'var rate = 0.2'); LoadScriptFile('rates.js'); rate`, "0.2")
}

// withStep declares a function that needs the Step to be an S.
func withStep[S any](t *table, name, params, doc string, call func(S, args) value.Value) *rt.Func {
	return t.define(name, doc, spec{params: params, call: func(a args) value.Value {
		step, ok := stateOf(a.e).step.(S)
		if !ok {
			panic(rt.Unsupportedf("%s outside a step", name))
		}
		return call(step, a)
	}}).Volatile()
}

func processCount(e *rt.Env, counter string) float64 {
	if step := stateOf(e).step; step != nil {
		switch read, written, rejected := step.Counts(); strings.ToLower(counter) {
		case "r":
			return float64(read)
		case "w":
			return float64(written)
		case "e":
			return float64(rejected)
		}
	}
	return 0
}
