package gjson

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// generator is a JsonGenerator.
type generator struct {
	escaping   escaping
	noNulls    bool
	noNames    []string
	noClasses  []*rt.Class
	converters []converter
	dates      dateStyle
}

type converter struct {
	class   *rt.Class
	convert *rt.Closure
}

var defaultGenerator = generator{escaping: jsonEscaping, dates: defaultDates}

func (*generator) Class() *rt.Class { return generatorClass }

func toJSON(e *rt.Env, g *generator, v value.Value) string {
	return e.String(g.appendWhole(e, e.Buffer(), v))
}

func (g *generator) appendWhole(e *rt.Env, dst []byte, v value.Value) []byte {
	if v = e.Settle(v); g.excludes(e, v) {
		return dst
	}
	return g.append(e, dst, v, value.Nil)
}

func (g *generator) excludes(e *rt.Env, v value.Value) bool {
	if v.IsNull() {
		return g.noNulls
	}
	return g.noClasses != nil && slices.ContainsFunc(g.noClasses, func(class *rt.Class) bool { return ops.InstanceOf(e, v, class) })
}

// append appends v, which is settled, and is the member with a name, or else has null for one.
func (g *generator) append(e *rt.Env, dst []byte, v, name value.Value) []byte {
	if len(g.converters) > 0 && !v.IsNull() {
		v = g.converted(e, v, name)
	}
	switch k := v.Kind(); {
	case k.IsText():
		return g.escaping.appendQuoted(dst, v.Str())
	case k == value.Char:
		return g.escaping.appendQuoted(dst, rt.Text(e, v))
	case k.IsFloat():
		checkFinite(e, v)
	case k == value.Object || k.IsTemporal():
		e.Enter()
		e.Work(1)
		dst = g.appendObject(e, dst, v)
		e.Leave()
		return dst
	}
	return rt.AppendText(e, dst, v)
}

func (g *generator) converted(e *rt.Env, v, name value.Value) value.Value {
	for _, c := range g.converters {
		if !ops.InstanceOf(e, v, c.class) {
			continue
		}
		if c.convert.Arity == 1 {
			v = c.convert.Call1(v)
		} else {
			v = c.convert.Call2(v, name)
		}
		if v = e.Settle(v); v.IsNull() {
			panic(rt.NewException(rt.NullPointer).Explain("a JSON converter gave null"))
		}
		break
	}
	return v
}

func checkFinite(e *rt.Env, v value.Value) {
	if f := v.Double(); math.IsNaN(f) {
		panic(rt.Errorf(jsonException, "Number NaN can't be serialized as JSON: NaN are not allowed in JSON."))
	} else if math.IsInf(f, 0) {
		panic(rt.Errorf(jsonException, "Number %s can't be serialized as JSON: infinite are not allowed in JSON.", rt.Text(e, v)))
	}
}

func (g *generator) appendObject(e *rt.Env, dst []byte, v value.Value) []byte {
	switch o := v.Object().(type) {
	case *jcollect.Map:
		return g.appendMap(e, dst, o)
	case jcollect.Collection:
		return g.appendArray(e, dst, o.Elements(e))
	case *raw:
		return o.AppendText(e, dst)
	case rt.Enumerated:
		name, _ := o.Constant()
		return g.escaping.appendQuoted(dst, name)
	case jtime.Legacy:
		// Groovy escapes nothing in a date.
		return append(append(append(dst, '"'), g.dates.format(e, o)...), '"')
	}
	switch class := rt.ClassOf(v); {
	case class.Is(rt.CharSequence) || class.Name == "java.util.UUID" || class.Name == "java.net.URL":
		return g.escaping.appendQuoted(dst, rt.Text(e, v))
	case class.Is(jcollect.IterableClass) || class.Is(jcollect.IteratorClass):
		return g.appendArray(e, dst, ops.Elements(e, v))
	}
	return g.appendMap(e, dst, properties(e, v))
}

func (g *generator) appendArray(e *rt.Env, dst []byte, items []value.Value) []byte {
	dst = append(dst, '[')
	empty := len(dst)
	for _, item := range items {
		if item = e.Settle(item); !g.excludes(e, item) {
			dst = g.append(e, separated(dst, empty), item, value.Nil)
		}
	}
	return append(dst, ']')
}

func (g *generator) appendMap(e *rt.Env, dst []byte, m *jcollect.Map) []byte {
	dst = append(dst, '{')
	empty := len(dst)
	for entry := range m.Entries(e) {
		if entry.Key.IsNull() {
			panic(rt.Errorf(rt.IllegalArgument, "Maps with null keys can't be converted to JSON"))
		}
		name, v := rt.Text(e, entry.Key), e.Settle(entry.Value)
		if !g.excludes(e, v) && !slices.Contains(g.noNames, name) {
			dst = append(g.escaping.appendQuoted(separated(dst, empty), name), ':')
			dst = g.append(e, dst, v, value.OfString(name))
		}
	}
	return append(dst, '}')
}

// separated appends a comma, unless dst still has the length that it had after the opening bracket.
func separated(dst []byte, empty int) []byte {
	rt.CheckText(len(dst))
	if len(dst) == empty {
		return dst
	}
	return append(dst, ',')
}
