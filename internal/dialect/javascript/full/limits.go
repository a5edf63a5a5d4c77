package full

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

//go:embed limits.js
var limitsSource string

var limits = sync.OnceValue(func() *goja.Program { return goja.MustCompile("limits.js", limitsSource, false) })

// limitSizes makes goja's own functions keep the limits on one row.
func (w *worker) limitSizes() {
	checkJSON := w.shared(func(c goja.FunctionCall) value.Value {
		// goja's parser would follow a text to any depth, where this one stops at 10,000.
		if source := []byte(c.Argument(0).String()); !json.Valid(source) {
			panic(js.Errorf(js.SyntaxError, "%v", json.Unmarshal(source, new(json.RawMessage))))
		}
		return value.Nil
	})
	mentions := w.vm.ToValue(func(c goja.FunctionCall) goja.Value { return w.vm.ToValue(w.mentions(c.Argument(0).String())) })
	guard, _ := goja.AssertFunction(must(w.vm.RunProgram(limits())))
	w.checkFirst = must(guard(nil, w.checker(rt.CheckText), w.checker(rt.CheckItems), w.checker(pattern.CheckSize), checkJSON, mentions))
}

// checkCode passes on what eval is given. A short text isn't parsed twice, since it can't overflow Go's stack.
func (w *worker) checkCode(c goja.FunctionCall) goja.Value {
	const short = 100_000
	if textLength(c.Arguments[0]) > short {
		defer w.blame(w.here())
		front.CheckEval(c.Arguments[0].String())
	}
	return c.Arguments[0]
}

func (w *worker) checker(check func(int)) goja.Value {
	return w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		defer w.blame(w.here())
		if n := c.Argument(0).ToFloat(); n > 0 && n-n == 0 {
			check(int(min(n, 1<<40)))
		}
		return goja.Undefined()
	})
}
