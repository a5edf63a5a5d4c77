package focus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/syntax"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// maxCalls limits how many functions are on their way at once, each waiting for one that it calls to be lowered.
const maxCalls = 100

// file is a parsed file, with those of its functions that are lowered or on their way.
type file struct {
	*syntax.File
	lowered map[*syntax.Function]*function
}

func (f *file) named(name string) *syntax.Function {
	if i := slices.IndexFunc(f.Functions, func(fn *syntax.Function) bool { return strings.EqualFold(fn.Name.Text, name) }); i >= 0 {
		return f.Functions[i]
	}
	return nil
}

// function is a DEFINE FUNCTION as FOCUS calls it: with padded text, and dates as counts.
type function struct {
	*syntax.Function
	// body is nil while the function is being lowered. It gives null if its result is missing.
	body *tree.Func
	// result has the result's format, and defaults holds a value or nil for each parameter.
	result   operand.Operand
	defaults []tree.Expr
}

// function returns a function of a file, lowered. at is where it is asked for.
func (c *compiler) function(f *file, declared *syntax.Function, at diag.Span) *function {
	if fn := f.lowered[declared]; fn != nil {
		if fn.body == nil {
			operand.Refusef(at, "this call of %s is recursion, which FOCUS doesn't have: a function can't call itself, even through others", fn.Name.Text)
		}
		return fn
	}
	if c.calls++; c.calls > maxCalls {
		operand.Refusef(at, "functions call one another more than %d deep", maxCalls)
	}
	fn, body := &function{Function: declared}, &tree.Func{Name: declared.Name.Text}
	f.lowered[declared] = fn
	s := c.newScope(f, declared.Defines)
	for _, p := range declared.Params {
		v := &tree.Var{Name: p.Name.Text, Type: operand.Zero(p.Format).Type()}
		o := operand.Of(p.Format, operand.Get(v), p.Name.At)
		o.UsesFields = true
		body.Params, s.visible[key(v.Name)] = append(body.Params, v), &field{name: v.Name, value: o}
		fn.defaults = append(fn.defaults, c.defaultOf(f, fn, p))
	}
	fn.result = s.defineAll()
	if body.Last = fn.result.X; fn.result.Missing != nil {
		body.Last = operand.Choose(fn.result.Missing, operand.Null(), body.Last)
	}
	body.Body, body.Result = s.finish(), body.Last.Type()
	fn.body, c.program.Funcs = body, append(c.program.Funcs, body)
	c.calls--
	return fn
}

func (c *compiler) defaultOf(f *file, fn *function, p syntax.Param) tree.Expr {
	if p.Default == nil {
		return nil
	}
	s := c.newScope(f, nil)
	x := s.argument(fn, p, s.expr(p.Default, p.Format)).X
	return &tree.Seq{Stmts: s.Before, X: x}
}

// argument converts an operand to a parameter's format.
func (s *scope) argument(fn *function, p syntax.Param, o operand.Operand) operand.Operand {
	if p.Format.Kind == usage.Text {
		o = s.spelled(o)
	}
	if o = s.Convert(o, p.Format, p.Name.Text+" in "+fn.Name.Text); p.Format.Varying && !o.Unsized() {
		return s.Full(o)
	}
	return o
}

func (fn *function) signature() string {
	var params []string
	for _, p := range fn.Params {
		params = append(params, p.Name.Text+"/"+p.Format.Name)
	}
	return fmt.Sprintf("%s(%s)", fn.Name.Text, strings.Join(params, ", "))
}

// invoke calls a FOCUS function.
func (s *scope) invoke(fn *function, args []operand.Operand, at diag.Span) operand.Operand {
	if n := len(args); n > len(fn.Params) || n < len(fn.Params) && (!s.c.evaluating || slices.Contains(fn.defaults[n:], nil)) {
		count := fmt.Sprintf("%d arguments", len(fn.Params))
		if len(fn.Params) == 1 {
			count = "1 argument"
		}
		operand.Refuse(diag.Errorf(at, "%s takes %s, not %d", fn.Name.Text, count, n).Hint("it is %s, at %s", fn.signature(), fn.Name.At))
	}
	call := &tree.Call{Func: fn.body, Args: slices.Clone(fn.defaults), Site: s.Site(at)}
	for i, o := range args {
		args[i] = s.argument(fn, fn.Params[i], o)
		call.Args[i] = args[i].X
	}
	result := fn.result
	result.X, result.At, result.Presence = call, at, s.Combine(args...)
	if fn.result.Missing != nil {
		first, again := operand.Hold(call)
		present := &tree.Retype{X: again, T: fn.result.X.Type()}
		result.X = operand.Choose(s.noteNull(&result, &tree.IsNull{X: first}), operand.Zero(result.Format), present)
	}
	return result
}

// noteNull makes a call's result missing also when isNull holds, and returns the expression that evaluates that.
func (s *scope) noteNull(result *operand.Operand, isNull tree.Expr) tree.Expr {
	if result.UsesFields = true; s.Needs == syntax.NeverMissing {
		return isNull
	}
	first, again := s.Remember(isNull)
	result.Missing = &tree.Logic{Or: true, X: again, Y: result.IsMissing()}
	return first
}

// CompileUnit compiles a function file.
func CompileUnit(src *diag.Source, options Options) (*link.Unit, error) {
	unit := &link.Unit{Source: src}
	program, err := lower(options, func(c *compiler) {
		f := c.script(src)
		if len(f.Defines) > 0 {
			operand.Refuse(diag.Errorf(f.Defines[0].Value.Span(), "a function file holds only functions").
				Hint("put this between DEFINE FUNCTION NAME(PARAMETER/FORMAT) and END"))
		}
		for _, declared := range f.Functions {
			unit.Functions = append(unit.Functions, c.export(f, f.lowered[declared]))
		}
	})
	unit.Program = program
	return unit, err
}

// export returns the function that other languages call, with the values of rows.
func (c *compiler) export(f *file, fn *function) *link.Function {
	out := &link.Function{Name: fn.Name.Text, Doc: fn.Description, At: fn.Name.At, Format: fn.result.Name, Own: fn, Body: &tree.Func{Name: fn.Name.Text}}
	s := c.newScope(f, nil)
	s.Settings = fn.Defines[0].Settings
	var args []operand.Operand
	for i, p := range fn.Params {
		param := link.Param{Name: p.Name.Text, Format: p.Format.Name, Type: rowType(p.Format)}
		if x := fn.defaults[i]; x != nil {
			param.Default, _ = s.Export(operand.Of(p.Format, x, p.Name.At), false)
		}
		v := &tree.Var{Name: param.Name, Type: param.Type}
		out.Params, out.Body.Params = append(out.Params, param), append(out.Body.Params, v)
		args = append(args, operand.OfRow(operand.Get(v), nil, p.Name.At))
	}
	s.Needs = syntax.NeedsSome
	out.Body.Last, _ = s.Export(s.invoke(fn, args, fn.Name.At), true)
	out.Result = out.Body.Last.Type()
	out.Body.Body, out.Body.Result = s.Before, out.Result
	c.program.Funcs = append(c.program.Funcs, out.Body)
	return out
}

// rowType returns the values that other languages may pass for a format.
func rowType(f usage.Format) rt.Type {
	switch {
	case f.IsLegacyDate() || f.Unit() == usage.Component:
		return rt.Any
	case operand.IsDate(f):
		return rt.Temporal.OrNull()
	case f.Kind == usage.Text:
		return rt.String.OrNull()
	}
	return rt.Number.OrNull()
}
