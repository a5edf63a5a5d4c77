package front

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// set is a set of Globals and Fields that is never changed. Where code can't be reached, all are in it.
type set struct{ bits *big.Int }

func none() set        { return set{new(big.Int)} }
func unreachable() set { return set{big.NewInt(-1)} }

func (s set) has(n *Name) bool  { return s.bits.Bit(n.bit) != 0 }
func (s set) with(n *Name) set  { return set{new(big.Int).SetBit(s.bits, n.bit, 1)} }
func (s set) meet(t set) set    { return set{new(big.Int).And(s.bits, t.bits)} }
func (s set) union(t set) set   { return set{new(big.Int).Or(s.bits, t.bits)} }
func (s set) within(t set) bool { return s.meet(t).bits.Cmp(s.bits) == 0 }

// trace follows one script, and all that it calls, to find which variables are surely assigned at each point.
type trace struct {
	*Script
	sure set
	// exposed holds the first place at which each variable may be read before it is assigned.
	exposed map[*Name]diag.Span
	written map[*Name]diag.Span
	// reached lists the scripts and functions that may run, and escaped those that may also run later.
	reached, escaped []ast.Node
	calls            map[ast.Node]*call
	// jumps and returns are what is sure wherever the innermost statement and function are left early.
	jumps, returns set
	readsRow       bool
}

// call is the least that has been sure on entering a function, and what then is on leaving it.
type call struct{ entry, exit set }

func (s *Script) follow(part *Part, earlier []ast.Node) *trace {
	t := &trace{
		Script: s, sure: none(), jumps: unreachable(), returns: unreachable(),
		exposed: map[*Name]diag.Span{}, written: map[*Name]diag.Span{}, calls: map[ast.Node]*call{},
	}
	if part == nil && s.Mode != FunctionFile {
		return t
	}
	for _, f := range earlier {
		t.maybe(func() { t.enter(f) })
	}
	if part != nil {
		t.enter(part.Program)
		part.ReadsRow = t.readsRow
	}
	return t
}

func (t *trace) maybe(run func()) {
	before := t.sure
	run()
	t.sure = before
}

// enter follows a call of a function, or the running of a script.
func (t *trace) enter(f ast.Node) {
	before, c := t.sure, t.calls[f]
	if c == nil {
		t.reached = append(t.reached, f)
	} else if t.sure = t.sure.meet(c.entry); c.entry.within(before) {
		t.sure = before.union(c.exit)
		return
	}
	c = &call{t.sure, t.sure}
	t.calls[f] = c
	jumps, returns := t.jumps, t.returns
	t.returns = unreachable()
	if program, ok := f.(*ast.Program); ok {
		t.hoistFunctions(program.Body)
	}
	children(f, t.run)
	c.exit = t.sure.meet(t.returns)
	t.sure, t.jumps, t.returns = before.union(c.exit), jumps, returns
}

func (t *trace) hoistFunctions(list []ast.Statement) {
	for _, s := range list {
		if f, ok := s.(*ast.FunctionDeclaration); ok {
			t.write(f.Function.Name)
		}
	}
}

func (t *trace) escape(f ast.Node) {
	t.escaped = append(t.escaped, f)
	t.maybe(func() { t.enter(f) })
}

func (t *trace) read(name *Name, at diag.Span) {
	if name.Kind == Field || name.Kind == Host && rowAPI.has(name.Name) && !strings.HasSuffix(name.Name, "Meta") {
		t.readsRow = true
	}
	if _, seen := t.exposed[name]; name.Kind == Global && !seen && !t.sure.has(name) {
		t.exposed[name] = at
	}
}

func (t *trace) write(id *ast.Identifier) {
	name := t.names[id]
	if name.Kind != Global && name.Kind != Field {
		return
	}
	if _, seen := t.written[name]; !seen {
		t.written[name] = t.Span(id)
	}
	t.sure, t.readsRow = t.sure.with(name), t.readsRow || name.Kind == Field
}

func (t *trace) assign(target ast.Node) {
	targets(target, t.write, func(n ast.Node) { t.maybe(func() { t.run(n) }) })
}

// initialise follows the value that a variable is given. A function that it alone holds runs where it is used.
func (t *trace) initialise(target, value ast.Node) {
	if id, ok := target.(*ast.Identifier); !ok || t.names[id].holds != value || t.names[id].Kind != Global {
		t.run(value)
	}
	t.assign(target)
}

func (t *trace) run(n ast.Node) {
	switch n := n.(type) {
	case *ast.Identifier:
		name := t.names[n]
		if t.read(name, t.Span(n)); name.Kind == Global && name.holds != nil {
			t.escape(name.holds)
		}
	case *ast.FunctionDeclaration:
		t.initialise(n.Function.Name, n.Function)
	case *ast.ClassDeclaration:
		t.initialise(n.Class.Name, n.Class)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		t.escape(n)
	case *ast.CallExpression:
		t.call(n)
	case *ast.Binding:
		if n.Initializer != nil {
			t.initialise(n.Target, n.Initializer)
		}
	case *ast.LexicalDeclaration:
		for _, binding := range n.List {
			t.run(binding)
			t.assign(binding.Target)
		}
	case *ast.AssignExpression:
		if n.Operator == token.ASSIGN {
			t.initialise(n.Left, n.Right)
			break
		}
		if t.run(n.Left); isLogical(n.Operator) {
			t.maybe(func() { t.initialise(n.Left, n.Right) })
		} else {
			t.initialise(n.Left, n.Right)
		}
	case *ast.UnaryExpression:
		if t.run(n.Operand); isStep(n.Operator) {
			t.assign(n.Operand)
		}
	case *ast.BinaryExpression:
		if t.run(n.Left); isLogical(n.Operator) {
			t.maybe(func() { t.run(n.Right) })
		} else {
			t.run(n.Right)
		}
	case *ast.OptionalChain:
		t.maybe(func() { t.run(n.Expression) })
	case *ast.ConditionalExpression:
		t.branch(n.Test, n.Consequent, n.Alternate)
	default:
		t.statement(n)
	}
}

func isStep(op token.Token) bool { return op == token.INCREMENT || op == token.DECREMENT }

func isLogical(op token.Token) bool {
	return op == token.LOGICAL_AND || op == token.LOGICAL_OR || op == token.COALESCE
}

func (t *trace) call(n *ast.CallExpression) {
	id, plain := n.Callee.(*ast.Identifier)
	if t.RunsAtOnce(n.Callee) {
		for _, arg := range n.ArgumentList {
			t.run(arg)
		}
		t.enter(n.Callee)
		return
	} else if t.isPlainForEach(n) {
		t.run(n.Callee)
		t.maybe(func() { t.enter(n.ArgumentList[0]) })
		return
	} else if !plain {
		children(n, t.run)
		return
	}
	name := t.names[id]
	t.read(name, t.Span(id))
	for _, arg := range n.ArgumentList {
		t.run(arg)
		if tab, ok := arg.(*ast.StringLiteral); ok && name.Kind == Host && name.Name == loadTab {
			t.enter(t.Tab(tab.Value.String()).Program)
		}
	}
	if f, ok := name.holds.(*ast.FunctionLiteral); ok && name.Kind == Global && (f.Generator || f.Async) {
		t.escape(f)
	} else if name.Kind == Global && name.holds != nil {
		t.enter(name.holds)
	}
}

// test follows a condition, which may be nil. It leaves what is sure if that holds, and returns what is if it doesn't.
func (t *trace) test(n ast.Node) (otherwise set) {
	switch n := n.(type) {
	case nil:
		return unreachable()
	case *ast.BooleanLiteral:
		if n.Value {
			return unreachable()
		}
	case *ast.UnaryExpression:
		if n.Operator == token.NOT {
			fails := t.test(n.Operand)
			otherwise, t.sure = t.sure, fails
			return otherwise
		}
	case *ast.BinaryExpression:
		switch n.Operator {
		case token.LOGICAL_AND:
			return t.test(n.Left).meet(t.test(n.Right))
		case token.LOGICAL_OR:
			fails := t.test(n.Left)
			holds := t.sure
			t.sure = fails
			otherwise = t.test(n.Right)
			t.sure = t.sure.meet(holds)
			return otherwise
		}
	}
	t.run(n)
	return t.sure
}

func (t *trace) branch(test, then, otherwise ast.Node) {
	fails := t.test(test)
	t.run(then)
	after := t.sure
	t.sure = fails
	t.run(otherwise)
	t.sure = t.sure.meet(after)
}

// leavable follows statements that a break or a continue may leave. Any jump in them is taken to do so.
func (t *trace) leavable(run func()) {
	outer := t.jumps
	t.jumps = unreachable()
	run()
	t.sure, t.jumps = t.sure.meet(t.jumps), t.jumps.meet(outer)
}

func (t *trace) loop(test, body, next ast.Node) {
	t.leavable(func() {
		ended := t.test(test)
		t.leavable(func() { t.run(body) })
		t.run(next)
		t.sure = ended
	})
}

func (t *trace) over(source, into, body ast.Node) {
	t.run(source)
	t.maybe(func() {
		t.assign(into)
		t.leavable(func() { t.run(body) })
	})
}

func (t *trace) statement(n ast.Node) {
	switch n := n.(type) {
	case nil:
	case *ast.IfStatement:
		t.branch(n.Test, n.Consequent, n.Alternate)
	case *ast.WhileStatement:
		t.loop(n.Test, n.Body, nil)
	case *ast.DoWhileStatement:
		t.leavable(func() {
			t.leavable(func() { t.run(n.Body) })
			t.run(n.Test)
		})
	case *ast.ForStatement:
		t.run(n.Initializer)
		t.loop(n.Test, n.Body, n.Update)
	case *ast.ForInStatement:
		t.over(n.Source, n.Into, n.Body)
	case *ast.ForOfStatement:
		t.over(n.Source, n.Into, n.Body)
	case *ast.LabelledStatement:
		t.leavable(func() { t.run(n.Statement) })
	case *ast.SwitchStatement:
		t.cases(n)
	case *ast.TryStatement:
		t.try(n)
	case *ast.CatchStatement:
		t.run(n.Body)
	case *ast.BranchStatement:
		t.jumps, t.sure = t.jumps.meet(t.sure), unreachable()
	case *ast.ReturnStatement:
		t.run(n.Argument)
		t.returns, t.sure = t.returns.meet(t.sure), unreachable()
	case *ast.ThrowStatement:
		t.run(n.Argument)
		t.sure = unreachable()
	default:
		children(n, t.run)
	}
}

func (t *trace) cases(n *ast.SwitchStatement) {
	t.run(n.Discriminant)
	entry := t.sure
	t.leavable(func() {
		for _, c := range n.Body {
			t.sure = entry
			t.maybe(func() { t.run(c.Test) })
			for _, s := range c.Consequent {
				t.run(s)
			}
		}
	})
	if n.Default < 0 {
		t.sure = entry
	}
}

func (t *trace) try(n *ast.TryStatement) {
	entry := t.sure
	t.run(n.Body)
	after := t.sure
	if t.sure = entry; n.Catch != nil {
		t.run(n.Catch)
		after = after.meet(t.sure)
	}
	if t.sure = entry; n.Finally != nil {
		t.run(n.Finally)
	}
	t.sure = t.sure.union(after)
}

// traceAssignments finds the life of each Global, and applies the rule for trans_Status.
func (s *Script) traceAssignments() error {
	first, each := s.StartPart, s.MainPart
	if s.Mode == FunctionFile {
		first, each = s.MainPart, nil
	}
	start := s.follow(first, nil)
	if s.Mode == FunctionFile {
		for _, offer := range s.Offered() {
			start.escaped = append(start.escaped, offer.Function)
		}
	}
	main := s.follow(each, start.escaped)
	end := s.follow(s.EndPart, append(start.escaped, main.escaped...))
	s.startCode, s.rowCode = start.reached, append(main.reached, end.reached...)
	for _, out := range s.Outputs {
		main.read(out.Name, out.At)
	}
	if status := s.Status; status != nil && s.Mode == Step {
		at, sets := main.written[status]
		if _, starts := start.written[status]; sets && !starts && !main.sure.has(status) && !s.Quirks && !s.Compatible {
			return statusRefusal(status.Name, at)
		}
		main.read(status, at)
	}
	for _, name := range s.Globals {
		name.mayBeUnset = !main.sure.has(name)
		if name.Kind == Global {
			s.settleLife(name, start, main, end)
		}
	}
	return nil
}

func statusRefusal(status string, at diag.Span) error {
	constant := "CONTINUE_TRANSFORMATION"
	if status != statusName {
		constant = "CONTINUE_PIPELINE"
	}
	return diag.Errorf(at, "%s keeps its value from row to row, and this script sets it for only some rows", status).
		Hint("begin the script with: %s = %s;", status, constant)
}

func (s *Script) settleLife(name *Name, start, main, end *trace) {
	_, early := start.exposed[name]
	at, exposed := main.exposed[name]
	_, late := end.exposed[name]
	_, byStart := start.written[name]
	_, byMain := main.written[name]
	_, byEnd := end.written[name]
	name.readEarly = exposed && byMain && !byStart && at != name.At && name != s.Status
	name.MayBeUnbound = !name.Declared && (early || (exposed || late) && !start.sure.has(name) || s.Dynamic != "")
	switch {
	case name.Function != nil:
		if byStart {
			name.Life = PerRun
		}
	case s.Dynamic != "":
		name.Life = Carried
	case byMain && exposed:
		name.Life = Carried
		line, _ := at.Position()
		s.order(fmt.Sprintf("%s may keep its value from an earlier row (line %d)", name.Name, line))
	case byMain && s.Mode == FunctionFile:
		name.Life = Carried // one call may leave it for the next in the same row, but none is known to read that
	case byMain && late:
		name.Life = Carried
		s.order("the end script reads " + name.Name)
	case byStart && byEnd && !byMain:
		name.Life = Carried
	case byStart && !byMain:
		name.Life = PerRun
	}
}

func (s *Script) order(why string) {
	if s.Ordered == "" {
		s.Ordered = why
	}
}
