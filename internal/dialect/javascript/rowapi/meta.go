// Package rowapi declares the Java classes by which Kettle shows rows to scripts: the layouts, and the Value and
// Row of compatibility mode.
//
// A value here is Java's: a String, Long, Double, BigDecimal, Boolean, Date or byte array. An undeclared cell
// stays one until a method says what it is wanted as.
package rowapi

import (
	"errors"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Declare adds the classes to a library.
func Declare(lib *rt.Library) {
	for _, declare := range []func(*rt.Library){declareMeta, declareValue, declareLogic, declareArithmetic, declareText, declareDates, declareCasts, declareRow} {
		declare(lib)
	}
	for _, f := range lib.Funcs() { // nearly every method of a Value changes it
		f.IsMutator = f.IsMutator || f.Class == ValueClass && f.Role == rt.Method
	}
}

// A typeCode is Kettle's number for a type.
type typeCode int32

const (
	none typeCode = iota
	number
	str
	date
	boolean
	integer
	bigNumber
	serializable
	binary
	timestamp
)

var typeNames = [...]string{"-", "Number", "String", "Date", "Boolean", "Integer", "BigNumber", "Serializable", "Binary", "Timestamp"}

func (t typeCode) numeric() bool { return t == number || t == integer || t == bigNumber }

// codeOf takes timestamps for dates, which in Kettle have a time too, and an undeclared column for text.
func codeOf(t record.Type) typeCode {
	switch t {
	case record.Integer:
		return integer
	case record.Number:
		return number
	case record.Decimal, record.Exact:
		return bigNumber
	case record.Boolean:
		return boolean
	case record.Date, record.Time, record.Timestamp:
		return date
	case record.Bytes:
		return binary
	}
	return str
}

// ToJava returns a value of a row as Kettle holds it. An undeclared cell that isn't empty stays as it is.
func ToJava(e *rt.Env, field *record.Field, v value.Value) value.Value {
	if cell := v.Str(); v.Kind() == value.Cell {
		if cell == "" {
			return value.Nil
		}
		if field.Type == record.Undeclared || field.Type == record.Any {
			return v
		}
		var ok bool
		if v, ok = field.Read(field.Type, cell); !ok {
			panic(&rt.Failure{Err: errors.New(field.Type.Misfit(field.Name, cell))})
		}
	}
	switch k := v.Kind(); {
	case k.IsTemporal():
		return newDate(e, int64(js.DateOf(e, v).Millis))
	case k == value.Exact:
		return value.OfDecimal(v.Decimal())
	case k == value.Bytes:
		return value.OfObject(jcollect.OfBytes([]byte(v.Str())))
	case k == value.List || k == value.Record:
		json, err := value.AppendJSON(nil, v)
		if err != nil {
			panic(&rt.Failure{Err: err})
		}
		return value.OfString(string(json))
	}
	return v
}

func newDate(e *rt.Env, millis int64) value.Value {
	return value.OfObject(jdate.New(e, jdate.Util, millis))
}

// Meta is the layout of a row.
type Meta struct{ Schema record.Schema }

type fieldMeta struct{ *record.Field }

// Data is the array of a row's values.
type Data interface {
	rt.Instance
	// Slot returns what is at a position, or throws.
	Slot(i int) value.Value
}

var (
	// MetaClass is the class of *Meta.
	MetaClass      = rt.ClassFor[*Meta]("org.pentaho.di.core.row.RowMeta").Immutable()
	fieldMetaClass = rt.ClassFor[fieldMeta]("org.pentaho.di.core.row.ValueMeta").Immutable()
	// DataClass is the class of Data.
	DataClass = rt.InterfaceFor(func(v value.Value) Data { return v.Object().(Data) }, "row")
)

// IsLayout reports whether a class describes a row or a field.
func IsLayout(class *rt.Class) bool { return class == MetaClass || class == fieldMetaClass }

// Class implements rt.Instance.
func (*Meta) Class() *rt.Class     { return MetaClass }
func (fieldMeta) Class() *rt.Class { return fieldMetaClass }

// AppendText implements rt.Texter.
func (m *Meta) AppendText(e *rt.Env, dst []byte) []byte {
	for i := range m.Schema {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(fieldMeta{&m.Schema[i]}.AppendText(e, append(dst, '[')), ']')
	}
	return dst
}

func (f fieldMeta) AppendText(_ *rt.Env, dst []byte) []byte {
	return append(append(append(dst, f.Name...), ' '), typeNames[codeOf(f.Type)]...)
}

// find ignores case, as Kettle does, but prefers a name that is spelled the same.
func find(names record.Schema, name string) int32 {
	i := slices.IndexFunc(names, func(f record.Field) bool { return f.Name == name })
	if i < 0 {
		i = slices.IndexFunc(names, func(f record.Field) bool { return text.EqualFold(f.Name, name) })
	}
	return int32(i)
}

func (m *Meta) field(i int32) value.Value {
	if i < 0 || int(i) >= len(m.Schema) {
		return value.Nil
	}
	return value.OfObject(fieldMeta{&m.Schema[i]})
}

// getters lists the methods that give a value as a type.
var getters = [...]struct {
	name string
	as   typeCode
}{
	{"getString", str}, {"getNumber", number}, {"getInteger", integer}, {"getBigNumber", bigNumber}, {"getDate", date}, {"getBoolean", boolean},
}

// typed is what a layout's getter gives. Kettle converts by masks that the step's input doesn't have, so
// only conversions that need none are supported.
func typed(e *rt.Env, v value.Value, as typeCode) value.Value {
	from := typeOf(v)
	switch {
	case v.IsNull() || v.Kind() == value.String && v.Str() == "":
		return value.Nil
	case v.Kind() == value.Cell || from == as || from.numeric() && as.numeric() || from == boolean || from == integer && as == str:
		return convert(e, v, as)
	}
	panic(rt.Unsupportedf("getting a %s as a %s from a row's layout", typeNames[from], typeNames[as]))
}

func declareMeta(lib *rt.Library) {
	c := lib.Class(MetaClass)
	c.Method("size", "The number of fields.", rt.Pure1(func(m *Meta) int32 { return int32(len(m.Schema)) }))
	c.Method("isEmpty", "Whether there is no field.", rt.Pure1(func(m *Meta) bool { return len(m.Schema) == 0 }))
	c.Method("indexOfValue", "The position of a field, in any case, or -1.", rt.Pure2(func(m *Meta, name string) int32 { return find(m.Schema, name) }))
	c.Method("getValueMeta", "The field at a position, or null.", rt.Pure2((*Meta).field))
	c.Method("searchValueMeta", "The field of a name, or null.", rt.Pure2(func(m *Meta, name string) value.Value { return m.field(find(m.Schema, name)) }))
	c.Method("getFieldNames", "The names of the fields.", rt.Fn1(func(e *rt.Env, m *Meta) *jcollect.Array { return jcollect.OfStrings(e, m.Schema.Names()) }))
	c.Method("getValueMetaList", "The fields.", rt.Pure1(func(m *Meta) *jcollect.List {
		fields := make([]value.Value, len(m.Schema))
		for i := range fields {
			fields[i] = m.field(int32(i))
		}
		return jcollect.FrozenList(fields)
	}))
	c.Method("isNull", "Whether a row has null at a position.", rt.Fn3(func(_ *rt.Env, _ *Meta, row Data, i int32) bool {
		v := row.Slot(int(i))
		return v.IsNull() || v.Kind() == value.String && v.Str() == ""
	}))
	f := lib.Class(fieldMetaClass, "org.pentaho.di.core.row.ValueMetaInterface")
	for _, get := range getters {
		doc := " as a " + typeNames[get.as] + ", or null."
		c.Method(get.name, "What a row has at a position, or in a field (with a default for when there is none),"+doc,
			rt.Fn3(func(e *rt.Env, _ *Meta, row Data, i int32) value.Value { return typed(e, row.Slot(int(i)), get.as) }),
			rt.Fn4(func(e *rt.Env, m *Meta, row Data, name string, otherwise value.Value) value.Value {
				if i := find(m.Schema, name); i >= 0 {
					return typed(e, row.Slot(int(i)), get.as)
				}
				return otherwise
			}))
		f.Method(get.name, "A value of the field"+doc, rt.Fn2(func(e *rt.Env, f fieldMeta, v value.Value) value.Value {
			if f.Type == record.Undeclared && v.Kind() == value.String {
				v = value.OfCell(v.Str(), int(max(0, find(e.Fields, f.Name))))
			}
			return typed(e, v, get.as)
		}))
	}
	f.Method("getName", "The field's name.", rt.Pure1(func(f fieldMeta) string { return f.Name }))
	declareTypeTests(f, "TYPE_", func(_ *rt.Env, f fieldMeta) typeCode { return codeOf(f.Type) })
	for _, name := range []string{"getLength", "getPrecision"} {
		f.Method(name, "-1, which stands for none.", rt.Pure1(func(fieldMeta) int32 { return -1 }))
	}
}

func declareTypeTests[T any](c rt.Decl, prefix string, of func(*rt.Env, T) typeCode) {
	c.Method("getType", "The number of the type.", rt.Fn1(func(e *rt.Env, x T) int32 { return int32(of(e, x)) }))
	c.Method("getTypeDesc", "The name of the type.", rt.Fn1(func(e *rt.Env, x T) string {
		if t := of(e, x); t != none {
			return typeNames[t]
		}
		return "Unknown"
	}))
	c.Method("isNumeric", "Whether the type is Number, Integer or BigNumber.", rt.Fn1(func(e *rt.Env, x T) bool { return of(e, x).numeric() }))
	c.Constant(prefix+"NONE", "The number of no type.", value.OfInt(int32(none)))
	for t := number; t <= timestamp; t++ {
		c.Constant(prefix+strings.ToUpper(typeNames[t]), "The number of a type.", value.OfInt(int32(t)))
		if t != serializable && t != timestamp {
			c.Method("is"+typeNames[t], "Whether the type is "+typeNames[t]+".", rt.Fn1(func(e *rt.Env, x T) bool { return of(e, x) == t }))
		}
	}
}
