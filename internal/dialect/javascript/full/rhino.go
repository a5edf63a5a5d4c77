package full

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/bridge"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

//go:embed rhino.js
var shimSource string

var shims = sync.OnceValue(func() *goja.Program { return goja.MustCompile("rhino.js", shimSource, false) })

func (w *worker) prototype(class string) *goja.Object {
	return w.vm.Get(class).ToObject(w.vm).Get("prototype").ToObject(w.vm)
}

func (w *worker) shim(name string, args ...goja.Value) goja.Value {
	if w.shims == nil {
		w.shims = must(w.vm.RunProgram(shims())).(*goja.Object)
	}
	f, _ := goja.AssertFunction(w.shims.Get(name))
	return must(f(nil, args...))
}

// mentions reports whether the scripts may use one of some names.
func (w *worker) mentions(pattern string) bool {
	if w.Dynamic != "" || pattern == regexp.QuoteMeta(pattern) {
		return w.Dynamic != "" || strings.Contains(w.Text(), pattern)
	}
	return regexp.MustCompile(pattern).MatchString(w.Text())
}

// invoke calls a function of the typed tier's library, so that the tiers can't differ in it.
func (w *worker) invoke(f *rt.Func, args []goja.Value, first ...value.Value) value.Value {
	for _, arg := range args {
		if o, ok := arg.(*goja.Object); ok && o.ClassName() != "Date" {
			if held := w.bridge.FromGoja(o); held.Kind() != value.Object || rt.ClassOf(held) == js.DateClass {
				first = append(first, held)
				continue
			}
			arg = o.ToString()
		}
		first = append(first, w.bridge.FromGoja(arg))
	}
	return builtin.Invoke(w.e, f, first)
}

// shared returns one of the typed tier's functions as goja's. It is made before the bridge that it uses.
func (w *worker) shared(call func(goja.FunctionCall) value.Value) goja.Value {
	var native goja.Callable
	return w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		if native == nil {
			native, _ = goja.AssertFunction(w.bridge.Native("", func(c goja.FunctionCall) goja.Value { return w.bridge.ToGoja(call(c)) }))
		}
		return must(native(c.This, c.Arguments...))
	})
}

// followRhino replaces what goja does otherwise than Rhino, and all that would show the host's time zone.
func (w *worker) followRhino() {
	w.values = w.shim("forEach")
	w.limitSizes()
	w.replaceDate()
	if w.mentions("parseInt") {
		parseInt := builtin.Find(nil, rt.Global, "parseInt")
		rhinos := w.shared(func(c goja.FunctionCall) value.Value { return w.invoke(parseInt, c.Arguments) })
		hide(w.vm.GlobalObject(), "parseInt", w.shim("parseInt", w.vm.Get("parseInt"), rhinos))
	}
	w.replaceMath()
	for _, method := range []string{"sort", "split"} {
		if w.mentions(method) {
			w.shim(method)
		}
	}
	if w.mentions(`Object\b|JSON`) {
		parse := builtin.Find(builtin.Holder("JSON"), rt.Static, "parse")
		marked := w.vm.ToValue(func(goja.FunctionCall) goja.Value { return w.vm.ToValue(w.bridge.Marked()) })
		w.shim("keepOrder", w.supplied(orderName), w.supplied(noteName), marked, w.vm.ToValue(bridge.Mark),
			w.shared(func(c goja.FunctionCall) value.Value { return w.invoke(parse, c.Arguments) }))
	}
	if w.mentions("localeCompare") {
		compare := builtin.Find(rt.String, rt.Method, "localeCompare")
		hide(w.prototype("String"), compare.Name, w.shared(func(c goja.FunctionCall) value.Value {
			return w.invoke(compare, c.Arguments, w.bridge.FromGoja(c.This.ToString()))
		}))
	}
	if w.mentions(`RegExp\s*(\.\s*(\$|last|left|right|input)|\[)`) {
		w.shim("rememberMatches")
	}
}

// replaceMath gives Math the JVM's results, which differ from Go's in the last digit.
func (w *worker) replaceMath() {
	for name := range strings.FieldsSeq("pow exp log log2 log10 cbrt sin cos tan asin acos atan atan2 sinh cosh tanh") {
		if w.mentions(name) {
			f := builtin.Find(builtin.Holder("Math"), rt.Static, name).Impls[0]
			hide(w.vm.Get("Math").ToObject(w.vm), name, w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
				args := []value.Value{value.OfDouble(c.Argument(0).ToFloat()), value.OfDouble(c.Argument(len(f.Params) - 1).ToFloat())}
				return w.vm.ToValue(f.Call(w.e, args).Double())
			}))
		}
	}
}

// replaceDate keeps goja's dates, but gives them the typed tier's methods, which use the flow's zone.
func (w *worker) replaceDate() {
	prototype := w.prototype("Date")
	setTime, _ := goja.AssertFunction(prototype.Get("setTime"))
	statics := map[string]goja.Value{}
	for _, f := range builtin.Library().Funcs() {
		switch {
		case f.Class != js.DateClass || strings.Contains(" getTime valueOf setTime toJSON ", " "+f.Name+" ") || slices.Contains(java.DateMethods, f.Name):
		case f.Role == rt.Method:
			hide(prototype, f.Name, w.shared(func(c goja.FunctionCall) value.Value {
				date, ok := w.bridge.FromGoja(c.This).Object().(*js.Date)
				if !ok {
					panic(js.Errorf(js.TypeError, "%s was called on what is not a date", f.Name))
				}
				result := w.invoke(f, c.Arguments, value.OfObject(date))
				if f.IsMutator {
					must(setTime(c.This, w.vm.ToValue(date.Millis)))
				}
				return result
			}))
		default:
			statics[f.Name] = w.shared(func(c goja.FunctionCall) value.Value {
				result := w.invoke(f, c.Arguments)
				if date, ok := result.Object().(*js.Date); ok {
					return value.OfDouble(date.Millis)
				}
				return result
			})
		}
	}
	date := w.shim("date", statics["new"]).(*goja.Object)
	for _, name := range []string{"now", "parse", "UTC"} {
		hide(date, name, statics[name])
	}
	hide(prototype, "constructor", date)
	hide(w.vm.GlobalObject(), "Date", date)
}
