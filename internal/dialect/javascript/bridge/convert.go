package bridge

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// text returns a string that nothing will overwrite as goja's.
func (b *Bridge) text(s string) goja.Value {
	if text.HasLoneSurrogate(s) {
		return goja.StringFromUTF16(text.AppendUnits(nil, s))
	}
	return b.vm.ToValue(s)
}

// textOf is String(v). goja's own conversion would lose half a character.
func textOf(v goja.Value) string {
	units, ok := v.(goja.String)
	if !ok {
		if units, ok = v.ToString().(goja.String); !ok {
			return v.String()
		}
	}
	s := units.String()
	if !strings.ContainsRune(s, utf8.RuneError) {
		return s
	}
	var out []byte
	for i := range units.Length() {
		out = text.AppendChar(out, units.CharAt(i))
	}
	return string(out)
}

// ToGoja returns a value as package js has them, and an instance of a library as a Java object. Strings are copied.
func (b *Bridge) ToGoja(v value.Value) goja.Value {
	switch k := v.Kind(); {
	case k == value.Null:
		return goja.Null()
	case k.IsText():
		return b.text(strings.Clone(v.Str()))
	case k == value.Bool:
		return b.vm.ToValue(v.Bool())
	case k.IsNumber() || k == value.Char:
		return b.vm.ToValue(v.AsDouble())
	case v == js.Undefined || v == js.Hole:
		return goja.Undefined()
	}
	switch o := v.Object().(type) {
	case *js.Date:
		return b.construct(b.builtins["Date"], b.vm.ToValue(o.Millis))
	case *js.Array:
		return b.array(o.Items)
	case *js.Object:
		return b.object(o)
	case *java.Object:
		return b.wrap(o)
	case foreign:
		return o.object
	}
	return b.wrap(&java.Object{Held: v})
}

func (b *Bridge) construct(constructor goja.Value, args ...goja.Value) *goja.Object {
	o, err := b.vm.New(constructor, args...)
	must(err)
	return o
}

func (b *Bridge) array(items []value.Value) *goja.Object {
	b.e.Enter()
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = b.ToGoja(item)
	}
	b.e.Leave()
	return b.vm.NewArray(converted...)
}

func (b *Bridge) object(o *js.Object) *goja.Object {
	made := b.vm.NewObject()
	if o.Error != "" {
		made = b.construct(b.errorConstructor(o.Error), b.text(strings.Clone(o.Message)))
	}
	b.e.Enter()
	for _, m := range o.Members() {
		if js.ArrayIndex(m.Name) >= 0 {
			b.NoteKey(made, b.text(m.Name))
		}
		must(made.DefineDataProperty(strings.Clone(m.Name), b.ToGoja(m.Value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	b.e.Leave()
	return made
}

// Wrap is ToGoja for a field as Kettle binds it: a String, Number or Boolean object, or a Java date.
func (b *Bridge) Wrap(v value.Value) goja.Value {
	if js.IsNullish(v) {
		return b.ToGoja(v)
	}
	return b.ToGoja(java.WrapDate(b.e, v)).ToObject(b.vm)
}

// primitive converts what isn't an object.
func primitive(v goja.Value) value.Value {
	switch {
	case v == nil || goja.IsUndefined(v):
		return js.Undefined
	case goja.IsNumber(v):
		return value.OfDouble(v.ToFloat())
	case goja.IsString(v):
		return value.OfString(textOf(v))
	case goja.IsNull(v):
		return value.Nil
	case goja.IsBigInt(v):
		n, _ := value.ParseNumber(v.String())
		return value.OfBigInt(n)
	}
	if _, ok := v.(*goja.Symbol); ok {
		panic(js.Errorf(js.TypeError, "a symbol can't leave the script"))
	}
	return value.OfBool(v.ToBoolean())
}

func millisOf(date *goja.Object) float64 {
	if t, ok := date.Export().(time.Time); ok {
		return float64(t.UnixMilli())
	}
	return math.NaN()
}

// FromGoja is the reverse of ToGoja, and copies arrays and objects. Wrappers and Java objects give what they hold.
func (b *Bridge) FromGoja(v goja.Value) value.Value {
	o, ok := v.(*goja.Object)
	if !ok {
		return primitive(v)
	}
	if held := unwrap(o); held != nil {
		return held.Held
	}
	if call, ok := goja.AssertFunction(o); ok {
		return value.OfObject(b.closure(call))
	}
	switch o.ClassName() {
	case "Date":
		return value.OfObject(js.NewDate(millisOf(o)))
	case "String", "RegExp":
		return value.OfString(textOf(o))
	case "Number":
		return value.OfDouble(o.ToFloat())
	case "Boolean":
		return value.OfBool(o.ToFloat() != 0)
	case "Array":
		return value.OfObject(js.NewArray(b.items(o, b.FromGoja)))
	}
	made := js.NewObject(0)
	if o.ClassName() == "Error" {
		made = js.NewError(js.ErrorName(textOf(o.Get("name"))), textOf(o.Get("message")))
	}
	b.e.Enter()
	keys, _ := b.keys(o)
	for _, key := range keys {
		b.e.Grow(rt.ItemBytes)
		made.Set(b.e, key, b.FromGoja(o.Get(key)))
	}
	b.e.Leave()
	return value.OfObject(made)
}

// items converts the elements of a JavaScript array.
func (b *Bridge) items(array *goja.Object, convert func(goja.Value) value.Value) []value.Value {
	n := int(array.Get("length").ToInteger())
	rt.CheckItems(n)
	b.e.Grow(n * rt.ItemBytes)
	b.e.Enter()
	items := make([]value.Value, n)
	for i := range items {
		item := array.Get(strconv.Itoa(i))
		if item == nil {
			item = goja.Undefined()
		}
		items[i] = convert(item)
	}
	b.e.Leave()
	return items
}

// closure returns a function of the script as package js has them.
func (b *Bridge) closure(call goja.Callable) *rt.Closure {
	return rt.NewClosure(b.e, js.TakesThis, func(args []value.Value) value.Value {
		converted := make([]goja.Value, len(args))
		for i, arg := range args {
			converted[i] = b.ToGoja(arg)
		}
		result, err := call(converted[0], converted[1:]...)
		must(err)
		return b.shallow(result)
	})
}

// Output is java.Output for a value of goja's.
func (b *Bridge) Output(v goja.Value, as record.Type) value.Value {
	return java.Output(b.e, b.shallow(v), as)
}
