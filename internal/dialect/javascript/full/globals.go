package full

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/bridge"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// checkJava refuses the first name that leads to a class or member which isn't supported.
func checkJava(s *front.Script) (err error) {
	for _, part := range s.Parts {
		front.Inspect(part.Program, func(n ast.Node) bool {
			if test, ok := n.(*ast.UnaryExpression); err != nil || ok && test.Operator == token.TYPEOF && isImported(s, test.Operand) {
				return false
			}
			path := javaPath(s, n)
			if path != "" {
				err = java.CheckPath(path)
			} else if isImported(s, n) {
				err = java.CheckImported(s.Span(n).Text(), s.Input.Names())
			}
			if err != nil {
				err = diag.At(s.Span(n), err)
			}
			return path == "" && err == nil
		})
	}
	return err
}

// isImported reports whether n is a name that can only be a class that the script imports.
func isImported(s *front.Script, n ast.Node) bool {
	id, ok := n.(*ast.Identifier)
	if !ok || s.Unbound || s.Dynamic != "" {
		return false
	}
	name := s.NameOf(id)
	return name != nil && name.Kind == front.Java && !slices.Contains(bridge.RhinoGlobals(), name.Name)
}

func javaPath(s *front.Script, n ast.Node) string {
	dot, ok := n.(*ast.DotExpression)
	if !ok {
		return ""
	}
	before := javaPath(s, dot.Left)
	if id, ok := dot.Left.(*ast.Identifier); ok && s.NameOf(id).Kind == front.Java && slices.Contains(bridge.RhinoGlobals(), id.Name.String()) {
		before = id.Name.String()
	}
	if before == "" {
		return ""
	}
	return before + "." + dot.Identifier.Name.String()
}

// supplied returns what the step gives a name, or nil.
func (w *worker) supplied(name string) goja.Value {
	switch name {
	case finishName:
		return w.vm.ToValue(w.finish)
	case sizedName:
		return w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
			if size := textLength(c.Arguments[0]); size > limit.Text {
				defer w.blameHere()
				rt.CheckText(size)
			}
			return c.Arguments[0]
		})
	case codeName:
		return w.vm.ToValue(w.checkCode)
	case noteName:
		return w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
			w.bridge.NoteKey(c.Arguments[0], c.Arguments[1])
			return c.Arguments[2]
		})
	case marksName:
		return w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
			w.bridge.HideMarks(c.Arguments[0].(*goja.Object))
			return c.Arguments[0]
		})
	case orderName:
		return w.vm.ToValue(func(c goja.FunctionCall) goja.Value { return w.bridge.InOrder(c.Argument(0)) })
	case firstName, operateName, evalName:
		return w.guards.Get(strings.TrimSpace(name))
	case valuesName:
		return w.values
	case "rowMeta":
		return w.bridge.ToGoja(w.RowMeta(false))
	case "_TransformationName_", "_PipelineName_":
		return w.vm.ToValue(w.flowName)
	}
	if i := slices.IndexFunc(w.Tabs, func(t front.Tab) bool { return t.Name == name }); i >= 0 {
		return w.vm.ToValue(w.Tabs[i].Source.Text)
	}
	if w.linked[name] != nil {
		return w.bridge.Native(name, func(c goja.FunctionCall) goja.Value { return w.callLinked(name, c) })
	}
	if status, ok := front.StatusValue(name); ok {
		return w.vm.ToValue(status)
	}
	return w.bridge.Global(name)
}

// hideGlobal gives a name to the global object, if the step supplies it and it isn't there.
func (w *worker) hideGlobal(name string, v goja.Value) {
	if v != nil && !slices.Contains(w.vm.GlobalObject().GetOwnPropertyNames(), name) {
		hide(w.vm.GlobalObject(), name, v)
	}
}

func hide(o *goja.Object, name string, v goja.Value) {
	must(nil, o.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// bindScripts makes each part ready to run.
func (w *worker) bindScripts() {
	for _, name := range w.Globals {
		if name.Kind == front.Java {
			w.hideGlobal(name.Name, w.supplied(name.Name))
		}
	}
	if w.Dynamic != "" {
		w.bindEverything()
	}
	values := make([]goja.Value, len(w.bound))
	for i, name := range w.bound {
		if i < len(w.Reads) {
			values[i] = w.vm.ToValue(func(goja.FunctionCall) goja.Value { return w.field(w.Reads[i]) })
		} else if values[i] = w.supplied(name); values[i] == nil {
			values[i] = w.vm.Get(name)
		}
	}
	if w.enclosure == nil {
		for i, name := range w.bound {
			hide(w.vm.GlobalObject(), name, values[i])
		}
		for i, part := range w.Parts {
			w.scripts[part] = func(goja.Value, ...goja.Value) (goja.Value, error) { return w.vm.RunProgram(w.parts[i]) }
		}
		return
	}
	enclosure, _ := goja.AssertFunction(must(w.vm.RunProgram(w.enclosure)))
	functions := must(enclosure(nil, values...)).(*goja.Object)
	for i, part := range w.Parts {
		w.scripts[part], _ = goja.AssertFunction(functions.Get(fmt.Sprint(i)))
	}
}

// bindEverything is for code that can't be seen, which may use any name.
func (w *worker) bindEverything() {
	names := append(bridge.RhinoGlobals(), "rowMeta", "_TransformationName_", "_PipelineName_")
	for _, verb := range strings.Fields("CONTINUE SKIP ABORT ERROR") {
		names = append(names, verb+"_TRANSFORMATION", verb+"_PIPELINE")
	}
	for _, f := range w.Library.Funcs() {
		names = append(names, f.Name)
	}
	for _, tab := range w.Tabs {
		names = append(names, tab.Name)
	}
	for _, name := range names {
		w.hideGlobal(name, w.supplied(name))
	}
}

// LoadTab implements added.Engine.
func (w *worker) LoadTab(name string) {
	if part := w.Tab(name); part != nil {
		must(w.scripts[part](nil))
		return
	}
	i := slices.IndexFunc(w.Tabs, func(t front.Tab) bool { return t.Name == name })
	if i < 0 {
		panic(js.Errorf(js.InternalError, "there is no script called %s", diag.Quote(name)))
	}
	w.runLoaded(w.Tabs[i].Source)
}

// Load implements added.Engine.
func (w *worker) Load(name, text string) {
	w.runLoaded(&diag.Source{Name: strings.Clone(name), Text: strings.Clone(text)})
}

func (w *worker) runLoaded(src *diag.Source) {
	name := "loaded " + src.Name
	c := w.sources[name]
	if c == nil || c.Main.Text != src.Text {
		s, err := front.Compile(front.Options{Mode: front.Eval, Main: src, Loaded: true, Host: w.Host})
		if err == nil {
			c, err = compile(s, name)
		}
		if err != nil {
			at, _ := diag.Describe(err)
			panic(js.Errorf(js.SyntaxError, "%s: %v", at, err))
		}
		w.sources[name], w.hasBigInts = c, w.hasBigInts || c.bigInts
	}
	must(w.vm.RunProgram(c.parts[0]))
}
