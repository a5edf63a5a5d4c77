package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// A loop over the names of fields is lowered once for each, so that data[name] is typed, and found before the run.

// mostUnrolled bounds the nodes of syntax in all the copies of a body.
const mostUnrolled = 20_000

// fieldLoop is a for or an each over the names of fields.
type fieldLoop struct {
	over syntax.Expr
	body syntax.Stmt
	// name is its variable. val, if not nil, is a second for the value, and over is then the row itself.
	name, val *syntax.Param
	labels    []string
	// isClosure says that a return ends one pass.
	isClosure bool
	target    *infer.Target
	// testsTypes is the script's own.
	testsTypes bool
}

// excuses reports whether a call that none of some overloads suits may be in a branch that isn't taken. In an unrolled
// loop that is so only if one would suit other fields.
func (l *lowerer) excuses(impls []*rt.Impl, args arguments) bool {
	if l.unrolling == nil || l.unrolling.testsTypes {
		return l.testsTypes
	}
	args.exprs = slices.Clone(args.exprs)
	for i, x := range args.exprs {
		if _, isConstant := x.(*tree.Const); !isConstant {
			args.exprs[i] = infer.Retype(x, rt.Any)
		}
	}
	return len(l.feasible(impls, args)) > 0
}

// unrolledEach lowers the statement x.each { name -> } or data.each { name, value -> }, or returns nil.
func (l *lowerer) unrolledEach(x syntax.Expr) []tree.Stmt {
	call, ok := x.(*syntax.Call)
	if !ok || call.Name != "each" || call.Spread || call.Dynamic != nil || len(call.Args) != 1 || lastClosure(call.Args) == nil {
		return nil
	}
	closure := lastClosure(call.Args)
	params := paramsOf(closure)
	converts := func(p *syntax.Param) bool { return p.Type != nil || p.Default != nil || p.Variadic }
	if len(params) == 0 || len(params) > 2 || slices.ContainsFunc(params, converts) {
		return nil
	}
	loop := &fieldLoop{over: call.X, body: closure.Body, name: params[0], isClosure: true}
	if len(params) == 2 {
		loop.val = params[1]
	}
	return l.unroll(loop)
}

// unroll returns nil unless the loop is over fields, and its body can be lowered many times.
func (l *lowerer) unroll(loop *fieldLoop) []tree.Stmt {
	if l.Unoptimised || l.Unbound || l.purpose != overRows || l.unrolling != nil {
		return nil
	}
	fields := l.fieldsOf(loop)
	if size, ok := loop.size(len(fields)); !ok || len(fields) == 0 || size*len(fields) > mostUnrolled {
		return nil
	}
	// The loop sees the row as it is now, in which a new field counts once it has a value.
	var s infer.Sequence
	at, values := loop.over.Span(), make([]tree.Expr, len(fields))
	for i, f := range fields {
		if loop.val != nil || f.column < 0 {
			values[i] = l.readField(f, at)
			if _, unchanging := values[i].(*tree.Input); !unchanging {
				values[i] = s.Hold(values[i])
			}
		}
	}
	// What the body does may suit only some of the fields, and be done only to those.
	l.unrolling, loop.testsTypes, l.testsTypes = loop, l.testsTypes, true
	defer func() { l.unrolling, l.testsTypes = nil, loop.testsTypes }()
	loop.target = &infer.Target{Labels: loop.labels}
	return append(s, l.Unroll(loop.target, len(fields), func(i int) []tree.Stmt {
		if fields[i].column >= 0 {
			return l.passOver(loop, fields[i], values[i])
		}
		if _, isNull := values[i].(*tree.Const); isNull {
			return nil
		}
		present := &tree.If{Cond: not(&tree.IsNull{X: values[i]})}
		l.Perhaps(func() { present.Then = l.passOver(loop, fields[i], values[i]) })
		return []tree.Stmt{present}
	}))
}

func (l *lowerer) passOver(loop *fieldLoop, f *field, held tree.Expr) (s infer.Sequence) {
	l.nested(func() {
		// The keys differ from those of the same variables where the loop isn't unrolled.
		name := l.declareLocal(argumentOf{loop.body, 0}, loop.name.Name, loop.name.Type)
		name.names = f
		s.Do(l.store(name, infer.Text(f.Name), true, loop.name.NameSpan))
		if loop.val != nil {
			s.Do(l.store(l.declareLocal(argumentOf{loop.body, 1}, loop.val.Name, nil), held, true, loop.val.NameSpan))
		}
		s = append(s, l.branch(loop.body, false)...)
	})
	return s
}

// fieldsOf returns the fields that a loop is over: all of them, or a literal list of the input's. It is nil for any other loop.
func (l *lowerer) fieldsOf(loop *fieldLoop) (fields []*field) {
	row := loop.over
	switch over := loop.over.(type) {
	case *syntax.List:
		if loop.val == nil {
			return l.listedFields(over)
		}
	case *syntax.Call:
		if over.Name == "keySet" && len(over.Args) == 0 && !over.Spread {
			row = over.X
		}
	}
	if name, ok := row.(*syntax.Ident); !ok || (row == loop.over) != (loop.val != nil) || !isRow(l.operand(name)) {
		return nil
	}
	if all, _ := l.allFields(); len(all) == len(l.row.exact) {
		fields = slices.Clone(all)
	}
	return fields
}

// size counts the nodes of the body, and reports whether it may be copied: a closure can be lowered only once.
// Each copy of an emit, a loop or a try has to know of all the fields, and so counts once for each.
func (loop *fieldLoop) size(fields int) (nodes int, ok bool) {
	ok = true
	syntax.Inspect(loop.body, func(n syntax.Node) bool {
		switch nodes++; n := n.(type) {
		case *syntax.For, *syntax.ForIn, *syntax.While, *syntax.Try:
			nodes += fields
		case *syntax.Call:
			if n.Name == "emit" {
				nodes += fields
			}
		case *syntax.Closure, *syntax.MethodRef, *syntax.Class:
			ok = false
		case *syntax.Branch, *syntax.SwitchExpr:
			ok = ok && !loop.isClosure
		}
		return ok
	})
	return nodes, ok
}
