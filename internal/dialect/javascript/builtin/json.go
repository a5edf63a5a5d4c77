package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareJSON(lib *rt.Library) {
	c := lib.Class(Holder("JSON"))
	c.Static("parse", "The value that a JSON text spells, with each part passed through a function if one is given.", rt.Fn2(parseJSON))
	c.Static("stringify", "A value as JSON, with a function or a list of names to choose its parts, and an indent.", rt.Fn3(stringify))
}

// jsonWriter holds the options of JSON.stringify.
type jsonWriter struct {
	e        *rt.Env
	replacer *rt.Closure
	names    *js.Array
	indent   string
	// open lists the arrays and objects that are being written.
	open []value.Value
}

func stringify(e *rt.Env, v, replacer, indent value.Value) value.Value {
	const longestIndent = 10
	w := jsonWriter{e: e, open: e.Values(4)}
	w.replacer, _ = replacer.Object().(*rt.Closure)
	if list, ok := replacer.Object().(*js.Array); ok {
		names := &js.Object{}
		w.names = &js.Array{}
		for _, name := range list.Dense(e).Items {
			if k := name.Kind(); (k == value.String || k == value.Double) && !HasOwn(e, value.OfObject(names), js.ToString(e, name)) {
				names.Set(e, js.ToString(e, name), name)
				w.names.Push(e, value.OfString(js.ToString(e, name)))
			}
		}
	}
	if indent = js.Unwrap(indent); indent.Kind() == value.Double {
		w.indent = strings.Repeat(" ", within(indent.Double(), longestIndent))
	} else if indent.Kind() == value.String {
		w.indent = substring(e, indent.Str(), 0, longestIndent)
	}
	if v = w.shown("", v); v == js.Undefined {
		return v
	}
	return value.OfString(e.String(w.append(e.Buffer(), v)))
}

// shown returns what is written for a property, or undefined if it is left out.
func (w *jsonWriter) shown(key string, v value.Value) value.Value {
	switch o := v.Object().(type) {
	case *js.Date:
		v = dateJSON(w.e, o)
	case *js.Object:
		if f, ok := o.Get("toJSON").Object().(*rt.Closure); ok {
			v = js.CallOn(w.e, f, v, value.OfString(key))
		}
	case *java.Object:
		v = o.JSON(w.e)
	}
	if w.replacer != nil {
		v = js.Call(w.e, w.replacer, value.OfString(key), v)
	}
	if v.Kind() == value.Object && js.TypeOf(v) == "function" {
		return js.Undefined
	}
	return js.Unwrap(v)
}

func (w *jsonWriter) append(dst []byte, v value.Value) []byte {
	switch {
	case v.Kind() == value.String:
		return appendQuoted(dst, v.Str())
	case v == js.Undefined, v.Kind() == value.Double && !isFinite(v.Double()):
		return append(dst, "null"...)
	case !js.IsObject(v):
		return js.AppendString(w.e, dst, v)
	case slices.Contains(w.open, v):
		panic(js.Errorf(js.TypeError, "Converting circular structure to JSON"))
	}
	w.e.Enter()
	w.open = append(w.open, v)
	start, closing := len(dst)+1, byte('}')
	if a, ok := v.Object().(*js.Array); ok {
		dst, closing = w.appendItems(append(dst, '['), a.Dense(w.e)), ']'
	} else {
		dst = w.appendMembers(append(dst, '{'), v)
	}
	if w.open = w.open[:len(w.open)-1]; len(dst) > start {
		dst = w.appendBreak(dst[:len(dst)-1])
	}
	w.e.Leave()
	rt.CheckText(len(dst))
	return append(dst, closing)
}

func (w *jsonWriter) appendBreak(dst []byte) []byte {
	if w.indent == "" {
		return dst
	}
	return text.AppendRepeat(append(dst, '\n'), w.indent, len(w.open))
}

// appendItems appends the elements, each with a comma after it, as appendMembers does the properties.
func (w *jsonWriter) appendItems(dst []byte, a *js.Array) []byte {
	for i := range len(a.Items) {
		w.e.Work(1)
		item := a.At(i)
		if w.replacer != nil || item.Kind() == value.Object {
			item = w.shown(strconv.Itoa(i), item)
		}
		dst = append(w.append(w.appendBreak(dst), item), ',')
	}
	return dst
}

func (w *jsonWriter) appendMembers(dst []byte, o value.Value) []byte {
	if plain, ok := o.Object().(*js.Object); ok && w.names == nil && w.replacer == nil {
		for _, m := range plain.Members() {
			dst = w.appendMember(dst, m.Name, m.Value)
		}
		return dst
	}
	names := w.names
	if names == nil {
		names = Keys(w.e, o)
	}
	for _, name := range names.Items {
		dst = w.appendMember(dst, name.Str(), Property(w.e, o, name.Str()))
	}
	return dst
}

func (w *jsonWriter) appendMember(dst []byte, name string, v value.Value) []byte {
	if w.e.Work(1); w.replacer != nil || v.Kind() == value.Object && v != js.Hole {
		v = w.shown(name, v)
	}
	if v == js.Undefined || v == js.Hole { // a toJSON may have deleted it
		return dst
	}
	if dst = append(appendQuoted(w.appendBreak(dst), name), ':'); w.indent != "" {
		dst = append(dst, ' ')
	}
	return append(w.append(dst, v), ',')
}

// The characters that have a short escape, and its letter.
const (
	escapedChars  = "\"\\\b\f\n\r\t/"
	escapeLetters = `"\bfnrt/`
)

func appendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	plain := plainEnd(s, 0)
	if strings.IndexByte(s[:plain], 0xED) >= 0 { // it may start half a character
		plain = 0
	}
	if dst, s = append(dst, s[:plain]...), s[plain:]; s == "" {
		return append(dst, '"')
	}
	from := 0
	for i, r := range text.CodePoints(s) {
		if r >= ' ' && r != '"' && r != '\\' && !utf16.IsSurrogate(r) {
			continue
		}
		_, size := text.Decode(s[i:])
		dst, from = append(dst, s[from:i]...), i+size
		if short := strings.IndexRune(escapedChars, r); short >= 0 {
			dst = append(dst, '\\', escapeLetters[short])
		} else {
			dst = fmt.Appendf(dst, `\u%04x`, r)
		}
	}
	return append(append(dst, s[from:]...), '"')
}
