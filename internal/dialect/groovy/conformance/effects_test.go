package conformance

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Hoisting and parallel runs trust the marks of effects, so this watches every call that the cases make.
func TestFunctionsHaveOnlyTheEffectsThatTheyDeclare(t *testing.T) {
	w := &watcher{t: t, reported: map[string]bool{}}
	for _, f := range gdk.Library().Funcs() {
		for _, m := range f.Impls {
			original := *m
			defer func() { *m = original }()
			m.BindWith(nil).Call = func(e *rt.Env, args []value.Value) value.Value { return w.call(e, &original, args) }
		}
	}
	cases := examples(true)
	for _, f := range caseFiles(t) {
		cases = append(cases, f.cases...)
	}
	for _, c := range cases {
		// Merely reading a collection with defaults changes it, which is why what makes one is volatile.
		if w.code = c.code; !strings.Contains(c.code, "Default") {
			answer(c, true)
		}
	}
	if w.watched < len(cases)/2 {
		t.Errorf("only %d arguments were watched in %d cases", w.watched, len(cases))
	}
}

type watcher struct {
	t        *testing.T
	code     string
	reported map[string]bool
	watched  int
	settling bool
}

func (w *watcher) report(m *rt.Impl, what string) {
	if fault := fmt.Sprintf("%s(%s) of %v %s", m.Func.Name, m.ParamList(), m.Params[0], what); !w.reported[fault] {
		w.reported[fault] = true
		w.t.Errorf("%s, in\n%s", fault, w.code)
	}
}

func (w *watcher) call(e *rt.Env, m *rt.Impl, args []value.Value) value.Value {
	if w.settling {
		return m.Call(e, args)
	}
	args = slices.Clone(args)
	returned, calledBack := false, false
	defer func() { returned = true }()
	before := make([]string, len(args))
	for i, arg := range args {
		if f, ok := arg.Object().(*rt.Closure); ok && m.Param(i).Class == rt.ClosureClass && m.Func.Class != rt.ClosureClass {
			args[i] = value.OfObject(rt.NewClosure(e, f.Arity, func(given []value.Value) value.Value {
				if calledBack = true; returned && !m.Func.KeepsClosure {
					w.report(m, "keeps a closure")
				}
				return f.Call(given)
			}))
		} else if takenAsUnchanged(m, i) && (i == 0 || arg != args[0]) {
			w.settle(e, arg)
			before[i] = stateOf(arg)
		}
	}
	result := m.Call(e, slices.Clone(args))
	for i, state := range before {
		if state == "" || calledBack { // a closure may change anything, and is analysed for itself
			continue
		}
		if w.watched++; stateOf(args[i]) != state {
			w.report(m, fmt.Sprintf("changes argument %d", i))
		}
	}
	return result
}

// settle has an object do the work that it puts off until it is read, such as ordering a HashMap.
func (w *watcher) settle(e *rt.Env, v value.Value) {
	if stateOf(v) == "" {
		return
	}
	mark := e.Mark()
	defer func() {
		_ = recover() // not every object has a text
		e.Unwind(mark)
		w.settling = false
	}()
	if w.settling = true; e.Responds(v, "getTimeInMillis") {
		e.Invoke(v, "get", value.OfInt(0))
	}
	rt.Text(e, v)
}

// takenAsUnchanged reports whether the compiler relies on m to leave argument i alone. A mutator only stores or
// compares what it takes as any object.
func takenAsUnchanged(m *rt.Impl, i int) bool {
	return !m.Func.IsMutator || !m.Func.ReachesOthers && i > 0 && m.Param(i).Class == rt.Object
}

// stateOf spells all that an object holds, or gives "" for one that rows never share or that can't change.
func stateOf(v value.Value) string {
	if class := rt.ClassOf(v); v.Kind() != value.Object || class.IsImmutable() || class.IsConsumable() {
		return ""
	}
	s := &spelling{seen: map[uintptr]bool{}}
	s.add(reflect.ValueOf(v.Object()))
	return s.String()
}

type spelling struct {
	strings.Builder
	seen map[uintptr]bool
}

// caches lists the fields whose changes no script can see, except that a strayed format refuses to go on.
var caches = []string{"Buffer.last", "List.links", "table.index", "table.finds", "table.recent", "Settings.CenturyStart", "SimpleFormat.hasCentury", "SimpleFormat.strayed"}

func (s *spelling) add(v reflect.Value) {
	const enough = 2000
	switch kind := v.Kind(); {
	case s.Len() > enough || kind == reflect.Invalid || kind == reflect.Func || kind == reflect.Map:
	case kind == reflect.Pointer && !v.IsNil() && (s.seen[v.Pointer()] || v.Type() == reflect.TypeFor[*rt.Class]() || v.Type() == reflect.TypeFor[*rt.Env]()):
	case kind == reflect.Pointer:
		s.seen[v.Pointer()] = true
		s.add(v.Elem())
	case kind == reflect.Interface:
		s.add(v.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range min(v.Len(), enough) {
			s.add(v.Index(i))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if !slices.Contains(caches, v.Type().Name()+"."+v.Type().Field(i).Name) {
				s.add(v.Field(i))
			}
		}
	default:
		fmt.Fprint(s, v)
	}
	s.WriteByte(',')
}
