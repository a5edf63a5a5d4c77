package rowapi

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Row is a row in compatibility mode. It makes each Value on demand.
type Row struct {
	schema record.Schema
	values []value.Value
	fields []*field
}

type field struct {
	Value
	// held, null and a date's millis are as they were at first.
	held   value.Value
	null   bool
	millis int64
}

var rowClass = rt.ClassFor[*Row]("org.pentaho.di.compatibility.Row")

var (
	rowPool, fieldPool, valuePool = rt.NewPool[Row](), rt.NewPool[field](), rt.NewPool[Value]()
	fieldSlab                     = rt.NewSlab[*field]()
)

// NewRow returns a row that keeps values.
func NewRow(e *rt.Env, schema record.Schema, values []value.Value) *Row {
	return rowPool.Of(e, Row{schema, values, fieldSlab.Make(e, len(values))})
}

// Class implements rt.Instance.
func (*Row) Class() *rt.Class { return rowClass }

// Field returns the Value of a column. An empty text counts as null.
func (r *Row) Field(e *rt.Env, column int) *Value {
	if column < 0 || column >= len(r.fields) {
		panic(rt.Errorf(rt.IndexOutOfBounds, "Index %d out of bounds for length %d", column, len(r.fields)))
	}
	if r.fields[column] == nil {
		held := ToJava(e, &r.schema[column], r.values[column])
		if held.Kind() == value.String && held.Str() == "" {
			held = value.Nil
		}
		v := Value{name: value.OfString(r.schema[column].Name), typ: codeOf(r.schema[column].Type), length: -1, precision: -1}
		v.set(held)
		r.fields[column] = fieldPool.Of(e, field{Value: v, held: v.held, null: v.null})
		if typeOf(held) == date {
			r.fields[column].millis = millisOf(e, held)
		}
	}
	return &r.fields[column].Value
}

// Changed returns the Value of a column if a script gave it another value, and otherwise nil.
func (r *Row) Changed(e *rt.Env, column int) *Value {
	f := r.fields[column]
	if f != nil && (f.Value.null != f.null || f.Value.held != f.held || typeOf(f.held) == date && millisOf(e, f.held) != f.millis) {
		return &f.Value
	}
	return nil
}

// AppendText implements rt.Texter.
func (r *Row) AppendText(e *rt.Env, dst []byte) []byte {
	dst = append(dst, '[')
	for i := range r.fields {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(append(append(dst, r.schema[i].Name...), '='), r.Field(e, i).shown(e, false)...)
	}
	return append(dst, ']')
}

func (r *Row) search(e *rt.Env, name string) *Value {
	if i := find(r.schema, name); i >= 0 {
		return r.Field(e, int(i))
	}
	return nil
}

func declareRow(lib *rt.Library) {
	c := lib.Class(rowClass)
	c.Method("size", "The number of fields.", rt.Pure1(func(r *Row) int32 { return int32(len(r.fields)) }))
	c.Method("isEmpty", "Whether there is no field.", rt.Pure1(func(r *Row) bool { return len(r.fields) == 0 }))
	for _, name := range []string{"getValue", "get"} {
		c.Method(name, "The Value at a position.", rt.Fn2(func(e *rt.Env, r *Row, i int32) *Value { return r.Field(e, int(i)) }))
	}
	c.Method("searchValueIndex", "The position of a field, in any case, or -1.", rt.Pure2(func(r *Row, name string) int32 { return find(r.schema, name) }))
	c.Method("searchValue", "The Value of a name, or null.", rt.Fn2(func(e *rt.Env, r *Row, name string) value.Value {
		if v := r.search(e, name); v != nil {
			return value.OfObject(v)
		}
		return value.Nil
	}))
	c.Method("getFieldNames", "The names of the fields.", rt.Fn1(func(e *rt.Env, r *Row) *jcollect.Array { return jcollect.OfStrings(e, r.schema.Names()) }))
	c.Method("Clone", "A copy, whose changes don't reach the output.", rt.Fn1(func(e *rt.Env, r *Row) *Row {
		clone := NewRow(e, r.schema, r.values)
		for i, f := range r.fields {
			if f != nil {
				clone.fields[i] = new(*f)
			}
		}
		return clone
	}))
	for _, get := range getters {
		f, result := getter(get.as)
		otherwise := result
		if get.as == str {
			otherwise = rt.String.OrNull()
		}
		c.Method(get.name, "A field as a "+typeNames[get.as]+", or a default if there is no such field.",
			rt.Fn3(func(e *rt.Env, r *Row, name string, otherwise value.Value) value.Value {
				if v := r.search(e, name); v != nil {
					return f(e, v)
				}
				return otherwise
			}).Takes(2, otherwise).Returns(result))
	}
}
