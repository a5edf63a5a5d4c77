package full

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/lib/elementary"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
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
	power := w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		return w.vm.ToValue(elementary.Pow(c.Argument(0).ToFloat(), c.Argument(1).ToFloat()))
	})
	if w.Dynamic != "" && (w.Global("eval") == nil || w.Global("eval").Kind == front.Builtin) {
		// A call by this name must find the real one, and any other way to it finds the guarded one.
		must(w.vm.RunString("let eval = globalThis.eval"))
	}
	w.guards = must(guard(nil, w.checker(rt.CheckText), w.checker(rt.CheckItems), w.checker(pattern.CheckSize), w.checker(checkBits),
		checkJSON, w.vm.ToValue(w.checkCode), mentions, power)).(*goja.Object)
}

// mostBits bounds a BigInt, so that no one operation on it takes long.
const mostBits = 1 << 20

func checkBits(n int) {
	if n > mostBits {
		panic(limit.Exceededf("a BigInt would have more than %d bits", mostBits))
	}
}

// checkCode passes on what eval or Function is given.
func (w *worker) checkCode(c goja.FunctionCall) goja.Value {
	if code := c.Argument(0); goja.IsString(code) {
		defer w.blameHere()
		rt.CheckText(textLength(code))
		front.CheckEval(code.String(), w.hasBigInts)
	}
	return c.Argument(0)
}

func (w *worker) checker(check func(int)) goja.Value {
	return w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		defer w.blameHere()
		if n := c.Argument(0).ToFloat(); n > 0 && n-n == 0 {
			check(int(min(n, 1<<40)))
		}
		return goja.Undefined()
	})
}
