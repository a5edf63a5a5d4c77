package ops

import (
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Field returns the value of a field of some type as a script sees it. An empty cell is null.
func Field(e *rt.Env, v value.Value, t record.Type) value.Value {
	if v.Kind() == value.Cell && v.Str() != "" {
		if t == record.Undeclared || t == record.Any {
			return v
		}
		v = e.Read(v, t)
	}
	return Import(e, v)
}

// Import turns a value of a row into one of a script.
func Import(e *rt.Env, v value.Value) value.Value {
	switch v.Kind() {
	case value.Cell:
		if v.Str() == "" {
			return value.Nil
		}
	case value.Bool:
		return value.OfLong(v.Long())
	case value.List:
		return (&Array{Items: v.Items()}).Map(e, func(item value.Value) value.Value { return Import(e, item) }).Value()
	case value.Record:
		o := &Object{}
		for _, m := range v.Members() {
			o.Put(e, m.Name, Import(e, m.Value))
		}
		return value.OfObject(o)
	}
	return v
}

// Each of these implements rt.Exporter.

func (a *Array) Export(e *rt.Env) value.Value     { return exportList(e, a.Items) }
func (r *Records) Export(e *rt.Env) value.Value   { return exportList(e, r.Items) }
func (r *Record) Export(e *rt.Env) value.Value    { return r.Object(e).Export(e) }
func (c *keyColumn) Export(e *rt.Env) value.Value { return rt.Export(e, one(value.OfObject(c))) }

// Export implements rt.Exporter.
func (c *Column) Export(e *rt.Env) value.Value {
	if len(c.Items) > 1 {
		return exportList(e, c.Items)
	}
	return rt.Export(e, one(value.OfObject(c)))
}

// Export implements rt.Exporter.
func (o *Object) Export(e *rt.Env) value.Value {
	e.Grow(2 * rt.ItemBytes * len(o.keys))
	exported, members := e.Record(len(o.keys))
	for i, key := range o.keys {
		members[i] = value.Member{Name: key, Value: exportItem(e, o.values[i])}
	}
	return exported
}

func exportList(e *rt.Env, items []value.Value) value.Value {
	e.Grow(rt.ItemBytes * len(items))
	list, exported := e.List(len(items))
	for i, item := range items {
		exported[i] = exportItem(e, item)
	}
	return list
}

// exportItem exports a value inside another. A cell becomes its text, as a later step wouldn't know its column.
func exportItem(e *rt.Env, v value.Value) value.Value {
	if v = rt.Export(e, v); v.Kind().IsText() {
		e.Grow(len(v.Str()))
		return value.OfString(v.Str())
	}
	return v
}
