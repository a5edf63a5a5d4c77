package builtin

import (
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareTables(lib *rt.Library) {
	maps, sets, both := lib.Class(js.MapClass), lib.Class(js.SetClass), lib.Class(js.TableClass)
	maps.New("An empty map, or one of some pairs of a key and a value.", making(js.MapClass))
	sets.New("An empty set, or one of some elements.", making(js.SetClass))
	maps.Method("get", "The value of a key.", rt.Fn2(func(_ *rt.Env, t *js.Table, key value.Value) value.Value {
		v, _ := t.Get(key)
		return v
	}))
	maps.Method("set", "Gives a key a value, and gives the map.", rt.Fn3(func(e *rt.Env, t *js.Table, key, v value.Value) *js.Table {
		t.Set(e, key, v)
		return t
	}).Returns(js.MapClass.Type())).Mutates()
	sets.Method("add", "Adds an element, and gives the set.", rt.Fn2(func(e *rt.Env, t *js.Table, key value.Value) *js.Table {
		t.Set(e, key, key)
		return t
	}).Returns(js.SetClass.Type())).Mutates()
	both.Method("has", "Whether a key is there.", rt.Fn2(func(_ *rt.Env, t *js.Table, key value.Value) bool {
		_, ok := t.Get(key)
		return ok
	}))
	both.Method("delete", "Takes a key out, and gives whether it was there.", rt.Pure2((*js.Table).Delete)).Mutates()
	both.Method("clear", "Takes every key out.", rt.Pure1(func(t *js.Table) value.Value {
		t.Clear()
		return js.Undefined
	}).Returns(js.UndefinedClass.Type())).Mutates()
	both.Method("forEach", "Calls a function with each value and its key.", rt.Fn2(forEachEntry).Returns(js.UndefinedClass.Type()))
}

func making(class *rt.Class) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, from value.Value) *js.Table {
		t := js.MakeTable(e, class)
		switch {
		case js.IsNullish(from):
		case class == js.MapClass:
			eachPair(e, from, func(key, v value.Value) { t.Set(e, key, v) })
		default:
			for i, all := 0, Iterable(e, from); i < len(all.Items); i++ {
				e.Work(1)
				t.Set(e, all.At(i), value.Nil)
			}
		}
		return t
	}).Returns(class.Type())
}

func eachPair(e *rt.Env, pairs value.Value, take func(key, v value.Value)) {
	for i, all := 0, Iterable(e, pairs); i < len(all.Items); i++ {
		pair := all.At(i)
		if e.Work(1); !js.IsObject(pair) {
			panic(js.Errorf(js.TypeError, "Value is not an object: %s", js.ToString(e, pair)))
		}
		take(Element(e, pair, number(0)), Element(e, pair, number(1)))
	}
}

func forEachEntry(e *rt.Env, t *js.Table, f value.Value) value.Value {
	closure := Callable(e, f)
	for key, v, place := t.After(e, 0); place > 0; key, v, place = t.After(e, place) {
		js.Call(e, closure, v, key, value.OfObject(t))
	}
	return js.Undefined
}
