package full

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/bridge"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// worker is one goja runtime, and the row that it is on.
type worker struct {
	*plan
	e      *rt.Env
	vm     *goja.Runtime
	bridge *bridge.Bridge
	dog    *watchdog
	// scripts runs each part.
	scripts map[*front.Part]goja.Callable
	// sources holds the code that goja's stack frames may name.
	sources map[string]*code
	// shims holds the functions of rhino.js, and values is what `for each` calls.
	shims  *goja.Object
	values goja.Value
	// guards holds the functions of limits.js that the rewritten code calls.
	guards     *goja.Object
	hasBigInts bool
	fields
	// out holds the row that leaves, by column.
	out    []value.Value
	status int32

	started, ending, unfinished bool
	// statusKnown says that a row has ended, and ignoresStatus that trans_Status didn't exist by then.
	statusKnown, ignoresStatus bool
	read, put, rejected        int64
}

func (p *plan) newWorker(e *rt.Env) *worker {
	vm := goja.New()
	vm.SetMaxCallStackSize(limit.Depth)
	w := &worker{
		plan: p, e: e, vm: vm, hasBigInts: p.bigInts, dog: &watchdog{vm: vm, ctx: e.Context(), patience: patience},
		scripts: map[*front.Part]goja.Callable{}, sources: map[string]*code{p.name: p.code}, out: make([]value.Value, len(p.Output)),
	}
	defer e.Borrow(e.Borrow(nil))
	w.followRhino()
	w.bridge = bridge.New(vm, e)
	w.bridge.Here = w.here
	w.bridge.Quirks = p.Quirks || p.Compatible
	if p.Mode != front.FunctionFile {
		added.Attach(e, w)
	}
	w.bindFields()
	w.bindScripts()
	if p.Mode == front.FunctionFile {
		w.run(p.MainPart)
	} else if p.StartPart == nil || !p.StartPart.ReadsRow && p.Dynamic == "" {
		w.start()
	}
	return w
}

func (w *worker) start() {
	if w.started = true; w.StartPart != nil {
		w.run(w.StartPart)
	}
}

// startLate runs a start script that may look at the first row. If it fails, no row can succeed.
func (w *worker) startLate() {
	defer func() {
		if r := recover(); r != nil {
			if err, ok := r.(error); ok {
				r = &record.Fatal{Err: err}
			}
			panic(r)
		}
	}()
	w.start()
}

func (w *worker) run(part *front.Part) goja.Value { return w.call(w.scripts[part]) }

// call runs JavaScript under the watchdog. Nothing that it builds may borrow the batch's memory.
func (w *worker) call(f goja.Callable, args ...goja.Value) goja.Value {
	arena := w.e.Borrow(nil)
	w.dog.begin()
	defer func() {
		w.dog.end()
		w.e.Borrow(arena)
	}()
	result, err := f(nil, args...)
	if err != nil {
		panic(w.failure(err))
	}
	return result
}

// within is call for Go code that may run the script's own, as converting an object does.
func (w *worker) within(do func()) {
	f, _ := goja.AssertFunction(w.vm.ToValue(func(goja.FunctionCall) goja.Value {
		do()
		return goja.Undefined()
	}))
	w.call(f)
}

// row runs the main script on the values of the columns of Read, and returns the status.
func (w *worker) row(cells []value.Value) int32 {
	if w.ending {
		w.run(w.EndPart)
		return front.Skip
	}
	w.countFailure()
	w.load(cells)
	if w.read++; !w.started {
		w.startLate()
	}
	w.unfinished = true
	w.run(w.MainPart)
	if w.unfinished = false; w.status == front.Continue {
		w.put++
	}
	return w.status
}

// countFailure counts the last row as rejected if it never finished.
func (w *worker) countFailure() {
	if w.unfinished {
		w.unfinished, w.rejected = false, w.rejected+1
	}
}

func (w *worker) end() {
	w.countFailure()
	if w.ending = EndsWithRow(w.Script); !w.ending {
		w.run(w.EndPart)
	}
}

// finish is the last thing that the main script calls: with the status, and then each output's variable.
func (w *worker) finish(c goja.FunctionCall) goja.Value {
	if w.status = w.statusOf(c.Arguments[0]); w.status != front.Continue {
		return nil
	}
	for _, column := range w.Read {
		w.out[column] = w.rows.Final(column)
	}
	for i, out := range w.Outputs {
		v := c.Arguments[i+1]
		if out.Name.Kind == front.Field {
			if v = w.assigned[out.Name.Column]; v == nil && out.Unset == nil {
				continue
			} else if v == nil {
				v = w.field(out.Unset)
			}
		}
		w.out[out.Column] = w.convert(out, v)
	}
	return nil
}

func (w *worker) convert(out *front.Output, v goja.Value) value.Value {
	defer w.blame(out.At)
	rt.CheckText(textLength(v))
	return out.Convert(w.e, w.bridge.Output(v, w.Output[out.Column].Type))
}

// textLength returns the length of a string, without joining its pieces, or 0 for any other value.
func textLength(v goja.Value) int {
	if s, ok := v.(goja.String); ok {
		return s.Length()
	}
	return 0
}

func (w *worker) statusOf(v goja.Value) int32 {
	undefined := goja.IsUndefined(v)
	if !w.statusKnown {
		w.statusKnown, w.ignoresStatus = true, undefined && (w.Quirks || w.Compatible) && (w.Status == nil || !w.Status.Declared)
	}
	if undefined || w.ignoresStatus {
		return front.Continue
	}
	switch status := js.ToInt32(v.ToFloat()); status {
	case front.Error:
		panic(w.StatusError())
	case front.Continue, front.Abort:
		return status
	}
	return front.Skip
}

func (w *worker) evaluate() (text string) {
	result := w.run(w.MainPart)
	w.within(func() { text = js.ToString(w.e, w.bridge.FromGoja(result.ToString())) })
	return text
}

// callOffered calls a function of a function file with the values of a row.
func (w *worker) callOffered(offer front.Offer, args []value.Value) (result value.Value) {
	args = slices.Clone(args)
	w.within(func() {
		given := make([]goja.Value, len(args))
		for i, arg := range args {
			given[i] = w.bridge.ToGoja(offer.Params[i].Import(w.e, arg))
		}
		f, _ := goja.AssertFunction(w.vm.Get(offer.Name.Name))
		result = front.Export(w.e, w.bridge.Output(must(f(nil, given...)), record.Any))
	})
	return result
}

// must throws on, inside a function that JavaScript has called, the error of the JavaScript that it has called.
func must(v goja.Value, err error) goja.Value {
	if err != nil {
		panic(err)
	}
	return v
}

// FlowName implements added.Step.
func (w *worker) FlowName() string { return w.flowName }

// Counts implements added.Step.
func (w *worker) Counts() (read, written, rejected int64) { return w.read, w.put, w.rejected }
