package bridge

import (
	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (b *Bridge) prototype(of string) *goja.Object {
	return b.builtins[of].Get("prototype").ToObject(b.vm)
}

func (b *Bridge) extendStrings() {
	for name, same := range map[string]func(s, t string) bool{
		"equals": func(s, t string) bool { return s == t }, "equalsIgnoreCase": text.EqualFold,
	} {
		hide(b.prototype("String"), name, b.named(name, func(call goja.FunctionCall) goja.Value {
			return b.vm.ToValue(same(textOf(call.This), textOf(call.Argument(0))))
		}))
	}
}

// extendDates gives JavaScript's dates those methods of java.util.Date that they lack.
func (b *Bridge) extendDates() {
	for _, name := range java.DateMethods {
		hide(b.prototype("Date"), name, b.Native(name, func(call goja.FunctionCall) goja.Value {
			this, ok := call.This.(*goja.Object)
			if !ok || this.ClassName() != "Date" {
				panic(js.Errorf(js.TypeError, "%s was called on what is not a date", name))
			}
			return b.withArguments(call.Arguments, func(args []value.Value) value.Value {
				return java.CallOnDate(b.e, js.NewDate(millisOf(this)), name, args)
			})
		}))
	}
}
