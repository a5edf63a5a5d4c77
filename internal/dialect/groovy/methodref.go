package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// methodRef lowers x.&name and x::name to a closure that calls the method with whatever it is given.
func (l *lowerer) methodRef(n *syntax.MethodRef) tree.Expr {
	if n.Dynamic != nil {
		return l.Refuse(n.NameSpan, "a method reference with a computed name is not supported")
	}
	at, class := n.NameSpan, l.classNamed(n.X)
	if class != nil && class.Is(rt.Array) {
		size := rt.Fn1(func(e *rt.Env, size int32) value.Value { return makeArray(e, class, []value.Value{value.OfInt(size)}) })
		return l.forwarder(n, infer.Null(), 1, func(_ tree.Expr, args arguments) tree.Expr {
			return l.choose("new", rt.NewFunc("new", size).Impls, args, at)
		})
	}
	if routines := l.methods[n.Name]; l.fn.class == nil && l.isBuiltIn(n.X, "this") && routines != nil {
		return l.routineRef(n, routines)
	}
	if globals := l.lib.Overloads(nil, rt.Global, n.Name); l.fn.class == nil && l.isBuiltIn(n.X, "this") && globals != nil {
		return l.forwarder(n, infer.Null(), 1, func(_ tree.Expr, args arguments) tree.Expr { return l.choose(n.Name, globals, args, at) })
	}
	if class == nil {
		x := l.expr(n.X)
		return l.forwarder(n, x, l.fewestParams(x.Type().Class, n.Name)-1, func(x tree.Expr, args arguments) tree.Expr { return l.methodWith(x, n.Name, args, at) })
	}
	if n.Name == "new" {
		return l.forwarder(n, infer.Null(), 1, func(_ tree.Expr, args arguments) tree.Expr { return l.instantiate(class, args, at) })
	}
	return l.classMethodRef(n, class)
}

// routineRef lowers this.&name for a method of the script. It counts as having the parameters of the overload that
// has most, which decides whether a map gives it an entry, or a key and a value.
func (l *lowerer) routineRef(n *syntax.MethodRef, routines []*routine) tree.Expr {
	byParams := func(a, b *routine) int { return len(a.params) - len(b.params) }
	fewest := len(slices.MinFunc(routines, byParams).params)
	lambda := l.forwarder(n, infer.Null(), fewest, func(_ tree.Expr, args arguments) tree.Expr {
		return l.callRoutine(routines, args, n.NameSpan)
	}).(*tree.Lambda)
	lambda.Arity, lambda.TakesOne = max(lambda.Arity, len(slices.MaxFunc(routines, byParams).params)), fewest <= 1
	return lambda
}

// classMethodRef lowers C::name, which is a static method or takes the receiver as its first argument.
func (l *lowerer) classMethodRef(n *syntax.MethodRef, class *rt.Class) tree.Expr {
	at, arity := n.NameSpan, l.fewestParams(class, n.Name)
	statics := append(l.lib.Overloads(class, rt.Static, n.Name), l.dynamicImpls(l.staticRoutines(class, n.Name))...)
	if class.Constants != nil {
		statics = append(statics, enumStatics(class, n.Name)...)
	}
	methods, _ := l.methodsFor(class, n.Name)
	if len(statics)+len(methods) == 0 {
		return l.refuseMethod(class.Type(), class, n.Name, nil, arguments{}, at)
	}
	if len(statics) > 0 {
		arity = len(slices.MinFunc(statics, func(a, b *rt.Impl) int { return len(a.Params) - len(b.Params) }).Params)
	}
	return l.forwarder(n, infer.Null(), arity, func(_ tree.Expr, args arguments) tree.Expr {
		if len(statics) == 0 && !args.spread {
			return infer.Retype(l.dispatch(rt.Call{Name: n.Name}, methods, args, at), rt.Any)
		}
		call := rt.Call{Name: n.Name, Impls: append([]*rt.Impl{}, statics...)}
		call.Otherwise = func(e *rt.Env, name string, args []value.Value) value.Value {
			if len(args) == 0 {
				panic(rt.NoSuchMethod(name, args, false))
			}
			return e.Invoke(args[0], name, args[1:]...)
		}
		return infer.Retype(l.dispatch(call, slices.Concat(statics, methods), args, at), rt.Any)
	})
}

// fewestParams returns the fewest parameters, the receiver included, that a method of that name has.
func (l *lowerer) fewestParams(class *rt.Class, name string) int {
	if class == nil || class == rt.Cell {
		class = rt.Object
	}
	methods, _ := l.methodsFor(class, name)
	if len(methods) == 0 {
		return 2
	}
	return len(slices.MinFunc(methods, func(a, b *rt.Impl) int { return len(a.Params) - len(b.Params) }).Params)
}

// forwarder returns a closure that gives call a value, which is evaluated now, and all its own arguments.
func (l *lowerer) forwarder(key syntax.Node, held tree.Expr, arity int, call func(held tree.Expr, args arguments) tree.Expr) tree.Expr {
	var s infer.Sequence
	var lambda *tree.Lambda
	at := key.Span()
	l.nested(func() {
		// A closure that captures nothing is made only once.
		receiver := func() tree.Expr { return held }
		if _, isConstant := held.(*tree.Const); !isConstant {
			v := l.declareLocal(key, "", nil)
			s.Do(l.store(v, held, true, at))
			receiver = func() tree.Expr { return l.readVariable(v, at) }
		}
		lambda = l.inClosure(key, false, func() {
			param := &tree.Var{Type: rt.Any}
			given := &tree.Get{Var: param, T: rt.Any}
			l.Fn.Params, l.Fn.Result = []*tree.Var{param}, rt.Any
			usual := []tree.Expr{given}
			if arity == 2 {
				second := &tree.Var{Type: rt.Any}
				l.Fn.Params, usual = append(l.Fn.Params, second), append(usual, &tree.Get{Var: second, T: rt.Any})
			}
			all := l.Apply(at, unpacker(arity), given, usual[len(usual)-1])
			l.Fn.Last = call(receiver(), arguments{[]tree.Expr{all}, true})
			var direct tree.Expr
			if arity <= 2 && !l.Unoptimised && l.Attempt(func() { direct = call(receiver(), arguments{exprs: usual}) }) {
				isPacked := rt.Fn1(func(_ *rt.Env, v value.Value) bool { _, is := v.Object().(*packed); return is })
				l.Fn.Last = infer.Cond(l.Apply(at, isPacked, given), l.Fn.Last, direct)
			}
		})
	})
	lambda.Arity = max(arity, 1)
	lambda.Adapt = func(e *rt.Env, args []value.Value) []value.Value {
		all := packs.Of(e, packed{append(e.Values(len(args)), args...)})
		return append(e.Values(2), value.OfObject(all), value.Nil)[:len(lambda.Func.Params)]
	}
	return s.Then(lambda)
}

// packed stands for the arguments of a forwarder, unless there is one for each of its parameters.
type packed struct{ args []value.Value }

var packs = rt.NewPool[packed]()

func (*packed) Class() *rt.Class { return rt.Object }

// unpacker returns the function that gives all of a forwarder's arguments, from its first and its last parameter.
// A lone list is spread if the method takes several.
func unpacker(arity int) *rt.Impl {
	return rt.Fn2(func(e *rt.Env, first, last value.Value) *jcollect.Array {
		args := append(e.Values(2), first)
		if p, ok := first.Object().(*packed); ok {
			args = p.args
		} else if arity == 2 {
			args = append(args, last)
		}
		if len(args) == 1 && arity > 1 {
			if list, ok := jcollect.AsList(args[0]); ok {
				args = list.Elements(e)
			}
		}
		return jcollect.ArrayOf(e, rt.Object, false, args)
	})
}
