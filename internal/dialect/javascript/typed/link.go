package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// CompileUnit is Compile for a script of the mode front.FunctionFile.
func CompileUnit(script *front.Script) (*link.Unit, *diag.Error) {
	unit := &link.Unit{}
	program, why := settle(script, func(l *lowerer) { unit.Functions = l.file() })
	if why != nil {
		return nil, why
	}
	unit.Program, program.Row = program, nil
	return unit, nil
}

// file lowers a function file, and returns the functions that it offers.
func (l *lowerer) file() (offered []*link.Function) {
	l.lowerRoot(l.Start, func() []tree.Stmt {
		body := l.part(l.script.MainPart)
		l.noteUnassigned(func(*front.Name) bool { return true })
		return body
	})
	for _, offer := range l.script.Offered() {
		f := &link.Function{Name: offer.Name.Name, Doc: offer.Doc, At: offer.Name.At, Result: rt.Any}
		f.Body = &tree.Func{Name: f.Name, Result: rt.Any}
		l.Enter(infer.NewFunction(f.Body, nil))
		var args []tree.Expr
		for _, param := range offer.Params {
			given := &tree.Var{Name: param.Name, Type: rt.Any}
			f.Params, f.Body.Params = append(f.Params, link.Param{Name: param.Name, Type: rt.Any, Default: infer.Null()}), append(f.Body.Params, given)
			args = append(args, l.Apply(f.At, fresh(rt.Fn1(param.Import)), &tree.Get{Var: given, T: rt.Any}))
		}
		var result tree.Expr
		if offer.Name.Function != nil {
			result = l.callRoutine(offer.Name.Function, nil, args, offer.Function)
		} else {
			held := l.held(offer.Name, l.global(offer.Name))
			result = l.callClosure(append([]tree.Expr{held, noThis()}, args...), offer.Function)
		}
		f.Body.Last = l.Apply(f.At, rt.Fn1(export), result)
		l.Program.Funcs, offered = append(l.Program.Funcs, f.Body), append(offered, f)
	}
	return offered
}

func export(e *rt.Env, v value.Value) value.Value {
	return front.Export(e, java.Output(e, v, record.Any))
}

func (l *lowerer) callLinked(name string, args []tree.Expr, n ast.Node) tree.Expr {
	if slices.ContainsFunc(args, infer.IsNever) {
		return infer.Never(args...)
	}
	isPlain := func(x tree.Expr) bool { return x.Type().Class == rt.String || x.Type().Class == rt.Boolean }
	for i, x := range args {
		if !isPlain(x) {
			args[i] = l.apply(n, rt.Fn1(export), x)
		}
	}
	x, err := l.script.Functions.Find(name).Call(args, l.Site(l.at(n)))
	switch {
	case err != nil:
		return l.RefuseWith(diag.At(l.at(n), err))
	case infer.IsNever(x) || isPlain(x) || x.Type().Class.Kind() == value.Double:
		return x
	}
	return l.apply(n, fresh(rt.Fn1((&front.Name{Name: name}).Import)), x)
}
