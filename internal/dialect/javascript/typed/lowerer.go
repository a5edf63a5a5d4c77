package typed

import (
	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// knowledge is what the passes have learnt of a script.
type knowledge struct {
	*infer.Knowledge
	javaKnowledge

	// readEarly holds the variables that may be read before they are assigned, and so must start as undefined.
	readEarly map[*front.Name]bool
	// properties holds the names that the script gives to properties.
	properties map[string]bool
	patterns   map[ast.Node]*pattern.Pattern
	// keepsFunctions says that a function may be the property of an object.
	keepsFunctions bool
	// comparesObjects says that the script may tell two equal objects apart.
	comparesObjects bool
	// constructors holds the functions whose prototype matters. hasMethods says that a function value uses this.
	constructors map[*front.Name]bool
	hasMethods   bool
	// replaced holds the constructors that are given another prototype.
	replaced map[*front.Name]bool
	// wraps says that a value may be a wrapper object.
	wraps bool
	// readsLastMatch says that the script uses RegExp.$1 or its kin.
	readsLastMatch bool
	// sparse says that an array may not be dense, and iterates that a value may be a Map, a Set or an iterator.
	sparse, iterates bool
}

// lowerer is one pass.
type lowerer struct {
	*infer.Pass
	known  *knowledge
	script *front.Script

	// inScope holds the locals and top-level lets whose declarations have been met.
	inScope map[*front.Name]*infer.Variable
	// loaded holds the scripts that have begun to run by now, and loading the tabs that haven't ended.
	loaded, loading map[*diag.Source]bool
	routines        map[*ast.FunctionLiteral]*tree.Func
	// fields holds the expressions that are plain reads of a field.
	fields map[tree.Expr]*front.Read
	// perRow shares the fields that are read once for each row, and repeated holds those that are texts in a loop.
	perRow   tree.PerRow
	repeated map[tree.Expr]*front.Read
	flowName string
	// hoisted holds the lengths that have been computed before their loops.
	hoisted map[*ast.DotExpression]tree.Expr
	// unwrapped holds what is inside each wrapper object that is made on the spot.
	unwrapped map[tree.Expr]tree.Expr
	// codes holds, for each unit that is taken from a text, what gives its number instead.
	codes map[tree.Expr]tree.Expr
	// present holds what stands before each ?. once it has been tested, and applied the lists that apply spreads.
	present map[*ast.Optional]tree.Expr
	applied map[*ast.SpreadElement]bool
	// thisVariable is nil where there is no this.
	thisVariable *infer.Variable
	// root is Start, Main or the end script, whichever is being lowered, and loops counts the open loops.
	root  *infer.Function
	loops int
}

func newLowerer(script *front.Script, known *knowledge) *lowerer {
	lib := script.Library
	if lib == nil {
		lib = builtin.Library()
	}
	l := &lowerer{
		Pass: known.Begin(lib, script.Main), known: known, script: script,
		inScope: map[*front.Name]*infer.Variable{}, loaded: map[*diag.Source]bool{}, loading: map[*diag.Source]bool{},
		routines: map[*ast.FunctionLiteral]*tree.Func{}, fields: map[tree.Expr]*front.Read{},
		hoisted: map[*ast.DotExpression]tree.Expr{}, perRow: tree.PerRow{}, repeated: map[tree.Expr]*front.Read{}, unwrapped: map[tree.Expr]tree.Expr{},
		codes: map[tree.Expr]tree.Expr{}, present: map[*ast.Optional]tree.Expr{}, applied: map[*ast.SpreadElement]bool{},
	}
	script.Functions.Begin(l.Program)
	l.Program.Input, l.Program.Output = script.Input, script.Output
	return l
}

// step lowers the start, main and end scripts.
func (l *lowerer) step(flowName string) {
	script := l.script
	l.flowName = flowName
	l.lowerRoot(l.Start, func() []tree.Stmt {
		body := append(l.attachStep(), l.part(script.StartPart)...)
		l.noteUnassigned(func(name *front.Name) bool { return name.Life != front.PerRow })
		return body
	})
	if script.Mode == front.Eval {
		l.lowerRoot(l.Main, l.evaluation)
	} else {
		l.lowerRoot(l.Main, l.row)
	}
	if script.EndPart != nil {
		end := l.Root("end")
		end.Result, end.Last, l.Program.End = rt.Null.Type(), infer.Null(), end.Func
		l.lowerRoot(end, func() []tree.Stmt { return append(l.count((*step).end), l.part(script.EndPart)...) })
	}
}

// lowerRoot lowers one of the three scripts.
func (l *lowerer) lowerRoot(root *infer.Function, body func() []tree.Stmt) {
	l.Enter(root)
	l.root = root
	for _, name := range l.script.Globals {
		if name.Kind == front.Global && name.Function == nil && (root == l.Start || name.Life == front.PerRow) {
			root.Body = append(root.Body, l.hoist(name, l.global(name))...)
		}
	}
	root.Body = append(root.Body, body()...)
}

func (l *lowerer) part(p *front.Part) []tree.Stmt {
	if p == nil {
		return nil
	}
	l.loaded[p.Source] = true
	return append(l.makePrototypes(p.Program.Body), l.body(p.Program.Body)...)
}

// evaluation lowers a script whose value is wanted.
func (l *lowerer) evaluation() []tree.Stmt {
	part := l.script.MainPart
	l.loaded[part.Source] = true
	list := part.Program.Body
	if n := len(list); n > 0 {
		if last, ok := list[n-1].(*ast.ExpressionStatement); ok {
			body := append(l.makePrototypes(list), l.body(list[:n-1])...)
			l.Finish(l.text(l.expr(last.Expression), last))
			return body
		}
	}
	return infer.Do(l.Refuse(diag.Span{Source: part.Source}, "the value of a statement"))
}

func (l *lowerer) at(n ast.Node) diag.Span { return l.script.Span(n) }

// decline notes something that needs goja, and returns an expression to go on with.
func (l *lowerer) decline(n ast.Node, format string, args ...any) tree.Expr {
	return l.Refuse(l.at(n), format, args...)
}

// apply calls an overload. The engine makes an object once if nothing changes it, which must not show.
func (l *lowerer) apply(n ast.Node, m *rt.Impl, args ...tree.Expr) tree.Expr {
	repeats := l.Fn != l.root || l.loops > 0 || l.root == l.Main && l.script.Ordered != ""
	if repeats && l.known.comparesObjects && mayBeObject(m.Result) {
		m = marked(m, func(f *rt.Func) { f.IsVolatile = true })
	}
	return l.Apply(l.at(n), m, args...)
}

// marked returns a copy of m whose function has other marks.
func marked(m *rt.Impl, mark func(*rt.Func)) *rt.Impl {
	m, f := new(*m), m.Func
	if f == nil {
		f = rt.NewFunc("an operator")
	}
	m.Func = new(*f)
	mark(m.Func)
	return m
}

// fresh marks an overload that makes a new object.
func fresh(m *rt.Impl) *rt.Impl { return marked(m, func(f *rt.Func) { f.Role = rt.Constructor }) }

// mutating marks an overload that changes its first argument.
func mutating(m *rt.Impl) *rt.Impl { return marked(m, func(f *rt.Func) { f.Mutates() }) }
