package java

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/rowapi"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Answers remembers what one call of a script has been told by the layouts of rows and fields, which never change.
// A loop over the fields asks the same questions in the same order for every row.
type Answers struct {
	all   []answer
	next  int
	index map[question]int
}

// A question is a layout, and an argument that is a number, a name, or null for none.
type question struct {
	layout, number value.Value
	name           string
}

type answer struct {
	question
	result value.Value
}

const mostAnswers = 10_000

// IsLayoutMethod reports whether a layout has a method of that name.
func IsLayoutMethod(name string) bool {
	for _, f := range Classes().Named(rt.Method, name) {
		if rowapi.IsLayout(f.Class) {
			return true
		}
	}
	return false
}

// Ask gives what call gives for a receiver and an argument, which is null if there is none.
func (a *Answers) Ask(receiver, arg value.Value, call func(receiver, arg value.Value) value.Value) value.Value {
	o, ok := receiver.Object().(*Object)
	if !ok {
		return call(receiver, arg)
	}
	q := question{layout: o.Held, number: arg}
	if arg.Kind() == value.String {
		q.number, q.name = value.OfString(""), arg.Str()
	}
	if a.next >= len(a.all) {
		a.next = 0
	}
	if len(a.all) > 0 {
		if guess := &a.all[a.next]; guess.layout == q.layout && guess.number == q.number && guess.name == q.name {
			a.next++
			return guess.result
		}
	}
	class := rt.ClassOf(o.Held)
	if k := arg.Kind(); !rowapi.IsLayout(class) || k != value.Null && k != value.Double && (k != value.String || class != rowapi.MetaClass) {
		return call(receiver, arg)
	}
	if i, known := a.index[q]; known {
		a.next = i + 1
		return a.all[i].result
	}
	result := call(receiver, arg)
	if kept, ok := lastingAnswer(result); ok && len(a.all) < mostAnswers {
		if a.index == nil {
			a.index = map[question]int{}
		}
		q.name = strings.Clone(q.name)
		a.index[q], a.all = len(a.all), append(a.all, answer{q, kept})
		a.next = len(a.all)
	}
	return result
}

// lastingAnswer returns a copy of a result that outlives the row, unless a script could change it.
func lastingAnswer(v value.Value) (_ value.Value, ok bool) {
	o, wrapped := v.Object().(*Object)
	if !wrapped {
		return v, v.Kind() != value.Object && !v.Kind().IsText()
	}
	if o.Held.Kind() != value.String && !rowapi.IsLayout(rt.ClassOf(o.Held)) {
		return v, false
	}
	return value.OfObject(&Object{o.Held.Clone()}), true
}
