package link

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Callee is the functions of one name.
type Callee struct {
	Overloads     []*Function
	fillsDefaults bool
}

// Taking returns the function that takes n arguments.
func (c *Callee) Taking(n int) (*Function, error) {
	for _, f := range c.Overloads {
		lacksDefault := func(p Param) bool { return p.Default == nil }
		if n == len(f.Params) || c.fillsDefaults && n < len(f.Params) && !slices.ContainsFunc(f.Params[n:], lacksDefault) {
			return f, nil
		}
	}
	f := c.Overloads[0]
	return nil, diag.Errorf(diag.Span{}, "%s takes %s, not %d", f.Name, diag.Count(len(f.Params), "argument"), n).Hint("it is %s, at %s", f.Signature(), f.At)
}

// Call calls the function with row values. An argument whose type can never suit is an error now, and one whose
// value doesn't is the row's error.
func (c *Callee) Call(args []tree.Expr, site tree.Site) (tree.Expr, error) {
	f, err := c.Taking(len(args))
	if err != nil {
		return nil, err
	}
	call := &tree.Call{Func: f.Body, Site: site}
	for i, p := range f.Params {
		if i >= len(args) {
			call.Args = append(call.Args, p.Default)
			continue
		}
		if t := args[i].Type(); !suits(t, p.Type) {
			return nil, diag.Errorf(diag.Span{}, "the parameter %s of %s takes %s, not %s", p.Name, f.Name, describe(p.Type), describe(t)).
				Hint("it is %s, at %s", f.Signature(), f.At)
		}
		call.Args = append(call.Args, pass(args[i], f, p, site))
	}
	return call, nil
}

func describe(t rt.Type) string {
	switch k := t.Class.Kind(); {
	case k.IsNumber() || t.Class == rt.Number:
		return "a number"
	case k.IsText():
		return "text"
	case k.IsTemporal() || t.Class == rt.Temporal:
		return "a date or time"
	}
	return t.String()
}

// suits reports whether some value of type t can be passed as another.
func suits(t, want rt.Type) bool {
	if t.Never() || t.Class == rt.Null || t.Class == rt.Cell || t.Class.Is(want.Class) || want.Class.Is(t.Class) {
		return true
	}
	return describe(t) == describe(want)
}

// pass converts a row value to a parameter's type.
func pass(x tree.Expr, f *Function, p Param, site tree.Site) tree.Expr {
	want := p.Type.Class.Kind()
	if in, ok := x.(*tree.Input); ok && in.As == record.Undeclared && want == value.String {
		x = &tree.Input{Column: in.Column, As: record.String, T: rt.String.Type(), Site: in.Site}
	}
	switch k := x.Type().Kind(); {
	case x.Type().Within(p.Type):
		return x
	case k.IsNumber() && want == value.Double, k.IsInteger() && want == value.Decimal:
		return &tree.Numeric{X: x, T: p.Type.NotNull(), Site: site}
	}
	m := rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
		if v = convert(e, v, p.Type.Class); v.IsNull() && !p.Type.Nullable {
			panic(rt.NewException(rt.NullPointer).Explain("the parameter %s of %s can't be null", p.Name, f.Name))
		}
		return v
	}).Returns(p.Type)
	rt.NewFunc(f.Name, m)
	return &tree.Apply{Impl: m, Args: []tree.Expr{x}, Site: site}
}

// convert is rt.Convert, and also lets one language's kind of number or date stand for another's.
func convert(e *rt.Env, v value.Value, want *rt.Class) value.Value {
	if v.Kind() == value.Cell && want.Is(rt.Temporal) {
		v = e.ReadTemporal(v)
	}
	switch k, to := v.Kind(), want.Kind(); {
	case k.IsNumber() && to.IsNumber() && to != value.Double && k != to:
		v = value.OfExact(rt.AsDecimal(v))
	case k == value.Moment && to != value.Moment && to.IsTemporal():
		return convert(e, value.OfDateTime(v.Moment().Local()), want)
	case k == value.Date && to == value.DateTime:
		v = value.OfDateTime(v.Date().At(0))
	case k == value.DateTime && to == value.Date && v.DateTime().Time() == 0:
		v = value.OfDate(v.DateTime().Date())
	}
	return rt.Convert(e, v, want.OrNull())
}
