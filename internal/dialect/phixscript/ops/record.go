package ops

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Shape is what the records of one pipe have in common.
type Shape struct {
	Pipe   string
	Schema record.Schema
	// Offset is where the pipe's columns start among the Env's Fields.
	Offset int
	// Keys holds the columns in which the records of any one set are equal.
	Keys []int
}

// Record is a row of a pipe. It never changes.
type Record struct {
	Shape *Shape
	// Row holds values of a row, not yet of a script.
	Row []value.Value
}

// Class implements rt.Instance.
func (*Record) Class() *rt.Class { return RecordClass }

// Get returns an attribute.
func (r *Record) Get(e *rt.Env, column int) value.Value {
	v := r.Row[column]
	if v.Kind() == value.Cell {
		v = value.OfCell(v.Str(), r.Shape.Offset+column)
	}
	return Field(e, v, r.Shape.Schema[column].Type)
}

// Object returns the attributes as a new object.
func (r *Record) Object(e *rt.Env) *Object {
	o := &Object{}
	for column, field := range r.Shape.Schema {
		o.Put(e, field.Name, r.Get(e, column))
	}
	return o
}

// Column returns an attribute of each of the records, which have that shape. Nothing tells the column of no records
// from null, or that of one from its value, unless that is null or an object.
func (s *Shape) Column(e *rt.Env, set []value.Value, column int) value.Value {
	switch len(set) {
	case 0:
		return value.Nil
	case 1:
		if v := set[0].Object().(*Record).Get(e, column); !v.IsNull() && v.Kind() != value.Object {
			return v
		}
	}
	e.Work(len(set))
	list := NewArray(e, len(set))
	for _, r := range set {
		list.Items = append(list.Items, r.Object().(*Record).Get(e, column))
	}
	if slices.Contains(s.Keys, column) {
		return value.OfObject((*keyColumn)(list))
	}
	return value.OfObject((*Column)(list))
}

var records = rt.NewPool[Record]()

// Record returns the record of a row, which it doesn't copy.
func (s *Shape) Record(e *rt.Env, row []value.Value) value.Value {
	r := records.New(e)
	*r = Record{s, row}
	return value.OfObject(r)
}

// Records returns the record set of some rows, whose cells come one row after another.
func (s *Shape) Records(e *rt.Env, cells []value.Value) value.Value {
	list := NewArray(e, len(cells)/len(s.Schema))
	for row := range slices.Chunk(cells, len(s.Schema)) {
		list.Items = append(list.Items, s.Record(e, row))
	}
	return value.OfObject((*Records)(list))
}

func (s *Shape) find(name string) int {
	column, err := s.Schema.Find(name)
	if err == nil && column < 0 {
		err = s.Schema.Unknown(name)
	}
	if err != nil {
		panic(Failf("in the pipe %s, %w", s.Pipe, err))
	}
	return column
}

// Attribute is v.name: an attribute of a record or a key of an object, or that of each one in a list.
func Attribute(e *rt.Env, v value.Value, name string) value.Value {
	switch o := v.Object().(type) {
	case *Record:
		return o.Get(e, o.Shape.find(name))
	case *Object:
		return o.Get(e, name)
	case *Records:
		if len(o.Items) > 0 {
			shape := o.Items[0].Object().(*Record).Shape
			return shape.Column(e, o.Items, shape.find(name))
		}
	}
	if list := List(v); list != nil {
		return value.OfObject((*Column)(list.Map(e, func(item value.Value) value.Value { return Attribute(e, item, name) })))
	}
	if !v.IsNull() {
		panic(Failf("%s is not a record, so it has no attribute %s", Describe(e, v), name))
	}
	return value.Nil
}

// Map returns a new array of what f gives for each item. f may go on into nested values.
func (a *Array) Map(e *rt.Env, f func(value.Value) value.Value) *Array {
	e.Enter()
	e.Work(len(a.Items))
	mapped := NewArray(e, len(a.Items))
	for _, item := range a.Items {
		mapped.Items = append(mapped.Items, f(item))
	}
	e.Leave()
	return mapped
}

func hasNames(v value.Value) bool {
	switch v.Object().(type) {
	case *Record, *Records, *Object:
		return true
	}
	return false
}

// Object is a JSON object. Its keys keep the order in which they were first set.
type Object struct {
	keys   []string
	values []value.Value
	// places is made once there are too many keys to search.
	places map[string]int
}

var objects = rt.NewPool[Object]()

// NewObject returns an empty object, in recycled memory if it can.
func NewObject(e *rt.Env) *Object {
	o := objects.New(e)
	*o = Object{keys: o.keys[:0], values: o.values[:0]}
	return o
}

// fewKeys is how many values are searched one by one before a hash table pays.
const fewKeys = 16

// Class implements rt.Instance.
func (*Object) Class() *rt.Class { return ObjectClass }

func (o *Object) place(key string) int {
	if o.places == nil {
		return slices.Index(o.keys, key)
	}
	return o.places[key] - 1
}

// Get returns the value of a key, matched exactly or else in any case, or null.
func (o *Object) Get(e *rt.Env, key string) value.Value {
	i := o.place(key)
	if i < 0 {
		e.Work(len(o.keys))
		i = slices.IndexFunc(o.keys, func(k string) bool { return strings.EqualFold(k, key) })
	}
	if i < 0 {
		return value.Nil
	}
	return o.values[i]
}

// Put sets a key.
func (o *Object) Put(e *rt.Env, key string, v value.Value) {
	e.Work(1)
	if i := o.place(key); i >= 0 {
		o.values[i] = v
		return
	}
	rt.CheckItems(len(o.keys) + 1)
	e.Grow(4 * rt.ItemBytes)
	o.keys, o.values = append(o.keys, key), append(o.values, v)
	if o.places == nil && len(o.keys) > fewKeys {
		o.places = map[string]int{}
	}
	for i := len(o.places); o.places != nil && i < len(o.keys); i++ {
		o.places[o.keys[i]] = i + 1
	}
}

// Merge sets the keys of an object or a record, or of each one in a list. Null has none.
func (o *Object) Merge(e *rt.Env, v value.Value) {
	if from := AsObject(e, v); from != nil {
		for i, key := range from.keys {
			o.Put(e, key, from.values[i])
		}
	} else if list := List(v); list != nil {
		list.Map(e, func(item value.Value) value.Value { o.Merge(e, item); return item })
	} else if !v.IsNull() {
		panic(Failf("%s stands between braces without a key", Describe(e, v)))
	}
}

// AsObject returns an object, or a record as one, or nil for any other value.
func AsObject(e *rt.Env, v value.Value) *Object {
	switch o := v.Object().(type) {
	case *Object:
		return o
	case *Record:
		return o.Object(e)
	}
	return nil
}
