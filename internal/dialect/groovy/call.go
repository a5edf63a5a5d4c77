package groovy

import (
	"maps"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// arguments lowers the arguments of a call, any of which may be the row. Named ones make a map that goes first.
// last says how a closure at the end is used.
func (l *lowerer) arguments(written []syntax.Expr, last closureUse, at diag.Span) (args arguments) {
	var named []*syntax.Entry
	var positional []syntax.Expr
	for _, arg := range written {
		if entry, ok := arg.(*syntax.Entry); ok {
			named = append(named, entry)
		} else {
			positional = append(positional, arg)
		}
	}
	if named != nil {
		args.exprs = append(args.exprs, l.mapOf(named, at))
	}
	if slices.ContainsFunc(positional, func(x syntax.Expr) bool { _, ok := x.(*syntax.Spread); return ok }) {
		all := l.cast(l.list(positional, at), jcollect.ArrayClass(rt.Object, false).Type(), at)
		return arguments{append(args.exprs, all), true}
	}
	for i, arg := range positional {
		if closure, ok := arg.(*syntax.Closure); ok && i == len(positional)-1 && !l.Unoptimised {
			args.exprs = append(args.exprs, l.closure(closure, last))
		} else {
			args.exprs = append(args.exprs, l.operand(arg))
		}
		if cast, ok := arg.(*syntax.Cast); ok && l.resolveType(cast.Type).Class.Kind() == value.Object {
			l.casts[args.exprs[len(args.exprs)-1]] = l.resolveType(cast.Type).Class
		}
	}
	return args
}

// libraryArguments is arguments for a call to a library's function of that name. receiver may be nil.
func (l *lowerer) libraryArguments(receiver tree.Expr, name string, written []syntax.Expr, at diag.Span) arguments {
	var use closureUse
	if closure := lastClosure(written); closure != nil && receiver != nil && l.onlyCalls(name) {
		use = closureUse{inline: true, params: l.closureParams(receiver, name, len(written)-1, closure)}
		use.discards = among(name, "each eachWithIndex reverseEach times upto downto forEach")
	}
	args := l.arguments(written, use, at)
	for i, x := range args.exprs {
		args.exprs[i] = l.plain(x, at)
	}
	return args
}

func lastClosure(args []syntax.Expr) *syntax.Closure {
	if len(args) == 0 {
		return nil
	}
	closure, _ := args[len(args)-1].(*syntax.Closure)
	return closure
}

// onlyCalls reports whether the methods of that name take a closure, and are done with it when they return.
func (l *lowerer) onlyCalls(name string) (takesClosure bool) {
	for _, f := range l.lib.Named(rt.Method, name) {
		if f.KeepsClosure {
			return false
		}
		for _, m := range f.Impls {
			takesClosure = takesClosure || m.Params[len(m.Params)-1].Class == rt.ClosureClass && len(m.Params) > 1
		}
	}
	return takesClosure && !l.isOwnMethod(name) && !l.callableKeys[name]
}

func (l *lowerer) call(n *syntax.Call) tree.Expr {
	at := n.NameSpan
	switch {
	case n.X == nil:
		return l.bareCall(n)
	case n.Dynamic != nil:
		return l.selecting(l.expr(n.X), &n.Selector, func(x tree.Expr) tree.Expr { return l.callByName(x, n) })
	case n.Name == "call" && !n.Spread && !n.Safe && dotted(n.X) != "" && l.local(dotted(n.X)) != nil && l.local(dotted(n.X)).direct != nil:
		return l.callLocal(l.local(dotted(n.X)), n)
	case l.isBuiltIn(n.X, "super"):
		return l.superCall(n)
	case l.isBuiltIn(n.X, "this") && (l.fn.class == nil || l.fn.this == nil):
		return l.bareCall(n)
	case l.isBuiltIn(n.X, "factory") && n.Name == "create" && len(n.Args) == 0:
		return l.mapOf(nil, n.At)
	case l.isBuiltIn(n.X, "options") && n.Name == "get" && len(n.Args) == 1:
		return infer.Retype(l.method(l.lowerExpr(n.X), "get", []tree.Expr{l.text(l.expr(n.Args[0]), at)}, at), rt.String.OrNull())
	}
	if c := l.classNamed(n.X); c != nil && !n.Spread {
		if l.hasStatic(c, n.Name) {
			return l.staticCall(c, n.Name, l.staticArguments(c, n), at)
		}
		if v := l.staticField(c, n.Name); v != nil {
			return l.callOn(l.readVariable(v, at), "call", n)
		}
		if !l.hasMethod(rt.ClassClass, n.Name) {
			return l.Refuse(at, "%s has no static method %s, or rowsmith doesn't support it%s", c.Simple(), n.Name, diag.DidYouMean(n.Name, l.memberNames(c, rt.Static)))
		}
	}
	x := l.operand(n.X)
	if n.Safe && mayBeCell(x) && l.readsBlankAsNull(n) {
		reading := l.lib.ReadingFor(n.Name, len(n.Args))
		if reading != rt.AsText {
			x = l.readReceiver(x, n.Name, len(n.Args), at)
		}
		if mayBeCell(x) {
			x = l.blankAsNull(x, reading, at)
		}
	}
	return l.selecting(x, &n.Selector, func(x tree.Expr) tree.Expr { return l.callOn(x, n.Name, n) })
}

// readsBlankAsNull reports whether ?. skips an empty cell: it does unless the method is one that only text has.
func (l *lowerer) readsBlankAsNull(n *syntax.Call) bool {
	if l.lib.ReadingFor(n.Name, len(n.Args)) != rt.AsText {
		return true
	}
	return slices.ContainsFunc(l.lib.Methods(rt.Exact, n.Name), func(m *rt.Impl) bool {
		return m.Func.Class != rt.Object && n.Name != "toString"
	})
}

func (l *lowerer) staticArguments(c *rt.Class, n *syntax.Call) arguments {
	if len(l.staticRoutines(c, n.Name)) > 0 {
		return l.arguments(n.Args, closureUse{}, n.NameSpan)
	}
	return l.libraryArguments(nil, n.Name, n.Args, n.NameSpan)
}

// callOn calls a method on x with the arguments of n.
func (l *lowerer) callOn(x tree.Expr, name string, n *syntax.Call) tree.Expr {
	at := n.NameSpan
	if closure := lastClosure(n.Args); closure != nil && len(n.Args) == 1 && among(name, "with tap identity") && !l.isOwnMethod(name) {
		return l.with(x, closure, name == "tap", at)
	}
	if closure := lastClosure(n.Args); closure != nil && len(n.Args) == 2 && name == "with" && !l.isOwnMethod(name) {
		if returning, ok := n.Args[0].(*syntax.Bool); ok {
			return l.with(x, closure, returning.Value, at)
		}
	}
	if isRow(x) {
		if result := l.rowMethod(x, name, n); result != nil {
			return result
		}
		x = l.plain(x, at)
		l.entries[x] = []rt.Type{rt.String.Type(), l.fieldsType()}
	}
	if name == "is" && len(n.Args) == 1 {
		return l.identical(x, l.expr(n.Args[0]), at)
	}
	x = l.readReceiver(x, name, len(n.Args), at)
	args := l.libraryArguments(x, name, n.Args, at)
	result := l.methodWith(x, name, args, at)
	l.followElements(result, x, name, args.exprs)
	return result
}

// callByName lowers x."$name"(args).
func (l *lowerer) callByName(x tree.Expr, n *syntax.Call) tree.Expr {
	at := n.NameSpan
	name := l.text(l.expr(n.Dynamic), at)
	m := rt.Fn3(func(e *rt.Env, x value.Value, name string, args *jcollect.List) value.Value {
		call := rt.Call{Name: name, Otherwise: fallback}
		return call.Do(e, append([]value.Value{x}, args.Items...))
	})
	rt.NewFunc("a method chosen by name", m).Mutates().Volatile()
	return l.Apply(at, m, x, name, l.list(n.Args, at))
}

// bareCall lowers f(args).
func (l *lowerer) bareCall(n *syntax.Call) tree.Expr {
	name, at := n.Name, n.NameSpan
	if n.Dynamic != nil {
		return l.Refuse(at, "calling a script's method by a computed name is not supported")
	}
	if v := l.local(name); v != nil && n.X == nil {
		return l.callLocal(v, n)
	}
	delegates := l.fn.delegates
	if n.X != nil {
		delegates = nil
	}
	if call := l.delegatedCall(delegates, n, func() tree.Expr { return l.ownersCall(n) }); call != nil {
		return call
	}
	if l.fn.this != nil && l.hasMethod(l.fn.class.Class, name) {
		return l.callOn(l.this(at), name, n)
	}
	known := slices.Concat(slices.Collect(maps.Keys(l.methods)), l.memberNames(nil, rt.Global), l.Functions.Names(), l.visibleNames())
	return l.Refuse(at, "the function %s is unknown or not supported%s", name, diag.DidYouMean(name, known))
}

// ownersCall lowers f(args) as the script or the class around knows it, or returns nil.
func (l *lowerer) ownersCall(n *syntax.Call) tree.Expr {
	name, at := n.Name, n.NameSpan
	if own := l.ownCall(name, n, at); own != nil {
		return own
	}
	if l.isVariable(name) {
		return l.callOn(l.ident(&syntax.Ident{Name: name}), "call", n)
	}
	if callee := l.Functions.Find(name); callee != nil {
		return l.linkedCall(callee, n)
	}
	if call := l.rowCall(n); call != nil {
		return call
	}
	classes, members := l.staticImports(name)
	for i, c := range classes {
		if l.hasStatic(c, members[i]) {
			return l.staticCall(c, members[i], l.libraryArguments(nil, name, n.Args, at), at)
		}
	}
	if impls := l.lib.Overloads(nil, rt.Global, name); impls != nil {
		return l.choose(name, impls, l.libraryArguments(nil, name, n.Args, at), at)
	}
	return nil
}

// ownCall calls a method of the class around, or of the script, or returns nil if there is none.
func (l *lowerer) ownCall(name string, n *syntax.Call, at diag.Span) tree.Expr {
	routines := l.methods[name]
	if c := l.fn.class; c != nil {
		// No subclass overrides a private method.
		if own := c.methods[name]; l.fn.this != nil && own != nil && !slices.ContainsFunc(own, func(r *routine) bool { return !r.decl.Has("private") || !r.hasThis() }) {
			return l.callRoutine(own, l.arguments(n.Args, closureUse{}, at).after(l.this(at)), at)
		}
		if l.fn.this != nil && slices.ContainsFunc(l.lib.Methods(c.Class, name), func(m *rt.Impl) bool { return m.Func.Class != rt.Object }) {
			return l.callOn(l.this(at), name, n)
		}
		for routines = nil; c != nil; c = c.outer {
			if l.hasStatic(c.Class, name) {
				return l.staticCall(c.Class, name, l.arguments(n.Args, closureUse{}, at), at)
			}
		}
	}
	if len(routines) == 0 {
		return nil
	}
	return l.callRoutine(routines, l.arguments(n.Args, closureUse{}, at), at)
}

func (l *lowerer) construct(n *syntax.New) tree.Expr {
	if n.Body != nil {
		return l.anonymous(n)
	}
	class, at := l.findClass(n.Type.Name), n.Type.At
	if class == nil {
		return l.refuseClass(n.Type.Name, at)
	}
	if made := l.constructByName(class, n.Args, at); made != nil {
		return made
	}
	return l.instantiate(class, l.libraryArguments(nil, "new", n.Args, at), at)
}

func (l *lowerer) instantiate(class *rt.Class, args arguments, at diag.Span) tree.Expr {
	impls := l.lib.Overloads(class, rt.Constructor, "new")
	if impls == nil && class.Is(rt.Throwable) && l.ownClass(class) == nil {
		impls = ops.ExceptionConstructors(class)
	}
	if impls == nil {
		return l.Refuse(at, "%s can't be made with new, or rowsmith doesn't support that", class.Simple())
	}
	if made := l.constructDirectly(class, impls, args, at); made != nil {
		return made
	}
	return l.choose("new "+class.Simple(), impls, args, at)
}
