package full

import (
	"cmp"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// plan is all that a step's workers share.
type plan struct {
	*code
	flowName string
	program  *tree.Program
	// worker holds each Env's *worker.
	worker *tree.Var
	// emit outputs a row, given a value for each written column. It is nil if no script can call putRow.
	emit *tree.Func
	// linked calls the functions of function files, by name and number of arguments.
	linked map[string]map[int]*tree.Func
}

var workerClass = rt.ClassFor[*worker]("a JavaScript engine")

func (*worker) Class() *rt.Class { return workerClass }

// EndsWithRow reports whether the end script waits for a row after Program.End, as it must to put rows.
func EndsWithRow(s *front.Script) bool { return s.EndPart != nil && s.PutsRows() }

// Compile returns the program that runs a step's scripts on goja, or for front.Eval gives the text of the last
// value. It takes over the syntax tree of s.
func Compile(s *front.Script, flowName string) (*tree.Program, error) {
	p, err := newPlan(s, flowName)
	if err != nil {
		return nil, err
	}
	if s.Mode == front.Eval {
		p.program.Row.Result, p.program.Row.Last = rt.String.Type(), p.apply(rt.Fn1(func(_ *rt.Env, w *worker) string { return w.evaluate() }))
	} else {
		p.defineRow()
	}
	if s.EndPart != nil {
		p.program.End = procedure("end", &tree.Do{X: p.apply(rt.Proc1(func(_ *rt.Env, w *worker) { w.end() }))})
	}
	p.program.Analyse()
	p.program.Ordered = cmp.Or(s.Ordered, p.program.Ordered)
	return p.program, nil
}

func newPlan(s *front.Script, flowName string) (*plan, error) {
	p := &plan{
		flowName: flowName, worker: &tree.Var{Name: "the script", Type: workerClass.Type(), Storage: tree.State},
		program: &tree.Program{Lib: s.Library, Input: s.Input, Output: s.Output, Sites: []diag.Span{{}}},
		linked:  map[string]map[int]*tree.Func{},
	}
	if err := checkJava(s); err != nil {
		return nil, err
	}
	s.Functions.Begin(p.program)
	p.program.Row = procedure("row")
	if err := p.linkCalls(s); err != nil {
		return nil, err
	}
	start := &tree.Apply{Impl: effect(rt.Fn0(p.newWorker))}
	p.program.Start = procedure("start", &tree.Do{X: &tree.Set{Var: p.worker, X: start}})
	var err error
	p.code, err = compile(s, "step")
	return p, err
}

func procedure(name string, body ...tree.Stmt) *tree.Func {
	return &tree.Func{Name: name, Result: rt.Any, Body: body, Last: &tree.Const{}}
}

// callable adds to a program a function that Go code calls during a row, and returns it and its arguments.
func callable(p *tree.Program, name string, params int) (f *tree.Func, args []tree.Expr) {
	f = &tree.Func{Name: name, Result: rt.Any, Last: &tree.Const{}}
	for range params {
		v := &tree.Var{Name: "a value", Type: rt.Any}
		f.Params, args = append(f.Params, v), append(args, &tree.Get{Var: v, T: rt.Any})
	}
	p.Funcs, p.Row.Implied = append(p.Funcs, f), append(p.Row.Implied, f)
	return f, args
}

// effect keeps a call from being folded or moved. Whether it orders the rows is for the front end to say.
func effect(m *rt.Impl) *rt.Impl {
	rt.NewFunc("the script", m).Prints()
	return m
}

// apply calls a method of the worker.
func (p *plan) apply(m *rt.Impl, args ...tree.Expr) tree.Expr {
	return &tree.Apply{Impl: effect(m), Args: append([]tree.Expr{&tree.Get{Var: p.worker, T: p.worker.Type}}, args...)}
}

func (p *plan) linkCalls(s *front.Script) (err error) {
	for _, part := range s.Parts {
		front.Inspect(part.Program, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpression); ok && err == nil {
				if id, ok := call.Callee.(*ast.Identifier); ok && s.NameOf(id).Kind == front.Linked {
					err = p.link(s, id, len(call.ArgumentList))
				}
			}
			return err == nil
		})
	}
	return err
}

func (p *plan) link(s *front.Script, id *ast.Identifier, count int) error {
	name := s.NameOf(id).Name
	if p.linked[name][count] != nil {
		return nil
	}
	f, args := callable(p.program, name, count)
	result, err := s.Functions.Find(name).Call(args, p.program.AddSite(s.Span(id)))
	if err != nil {
		return diag.At(s.Span(id), err)
	}
	if f.Last = (&tree.Retype{X: result, T: rt.Any}); p.linked[name] == nil {
		p.linked[name] = map[int]*tree.Func{}
	}
	p.linked[name][count] = f
	return nil
}

// defineRow builds the function that hands the worker a row, and takes its outputs.
func (p *plan) defineRow() {
	params, cells := []rt.Type{p.worker.Type}, []tree.Expr(nil)
	for _, column := range p.Read {
		params, cells = append(params, rt.Any), append(cells, &tree.Input{Column: column, As: record.Any, T: rt.Any})
	}
	run := rt.FnN(func(_ *rt.Env, args []value.Value) int32 { return args[0].Object().(*worker).row(args[1:]) }, params...)
	status := &tree.Var{Name: "the status", Type: rt.Integer.Type()}
	is := func(n int32) tree.Expr {
		return &tree.Compare{Is: tree.Equal, X: &tree.Get{Var: status, T: status.Type}, Y: &tree.Const{Value: value.OfInt(n)}}
	}
	var take []tree.Stmt
	for _, column := range p.Written {
		v := &tree.Var{Name: p.Output[column].Name, Type: rt.Any, Storage: tree.Global}
		get := rt.Fn1(func(_ *rt.Env, w *worker) value.Value { return w.out[column] })
		take = append(take, &tree.Do{X: &tree.Set{Var: v, X: p.apply(get)}})
		p.program.Writes = append(p.program.Writes, tree.Write{Column: column, Value: &tree.Get{Var: v, T: rt.Any}})
	}
	leave := &tree.If{Cond: is(front.Abort), Then: []tree.Stmt{&tree.Stop{}}, Else: []tree.Stmt{&tree.Skip{}}}
	p.program.Row.Body = []tree.Stmt{
		&tree.Do{X: &tree.Set{Var: status, X: p.apply(run, cells...), Declares: true}},
		&tree.If{Cond: is(front.Continue), Then: take, Else: []tree.Stmt{leave}},
	}
	if p.PutsRows() {
		var values []tree.Expr
		p.emit, values = callable(p.program, "putRow", len(p.Written))
		p.emit.Body = []tree.Stmt{&tree.Emit{Values: values}}
	}
}

// CompileUnit returns a function file whose functions run on goja. It takes over the syntax tree of s.
func CompileUnit(s *front.Script, flowName string) (*link.Unit, error) {
	offered := s.Offered()
	p, err := newPlan(s, flowName)
	if err != nil {
		return nil, err
	}
	unit := &link.Unit{Program: p.program}
	p.program.Start.Implied = p.program.Row.Implied
	for _, offer := range offered {
		f := &link.Function{Name: offer.Name.Name, Doc: offer.Doc, At: offer.Name.At, Result: rt.Any}
		types := []rt.Type{p.worker.Type}
		for _, param := range offer.Params {
			f.Params, types = append(f.Params, link.Param{Name: param.Name, Type: rt.Any, Default: &tree.Const{}}), append(types, rt.Any)
		}
		body, args := callable(p.program, f.Name, len(f.Params))
		body.Implied = p.program.Start.Implied
		body.Last = p.apply(rt.FnN(func(_ *rt.Env, args []value.Value) value.Value {
			return args[0].Object().(*worker).callOffered(offer, args[1:])
		}, types...), args...)
		if s.Ordered != "" {
			// This assignment tells the analysis of any program that calls the function that it keeps state.
			body.Body = []tree.Stmt{&tree.Do{X: &tree.Set{Var: p.worker, X: &tree.Get{Var: p.worker, T: p.worker.Type}}}}
		}
		f.Body, unit.Functions = body, append(unit.Functions, f)
	}
	p.worker.Name, p.program.Row = "a variable of "+s.Main.Name, nil
	return unit, nil
}
