package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// knowledge is what the passes have learnt of a script.
type knowledge struct {
	inferred *infer.Knowledge
	Options
	survey
	script  *syntax.Script
	purpose purpose

	// variables is keyed by the node that declares one, or by whatever else tells it from the rest.
	variables map[any]*variable
	bindings  map[string]*variable
	// readsRow holds the methods that need a row.
	readsRow map[*syntax.Method]bool
	classes  map[*syntax.Class]*class
	// closures holds the closure that stands for the one method of an anonymous class.
	closures map[*syntax.Method]*syntax.Closure
	row      rowKnowledge
	// hasDirect says that some closure has been taken for a direct one, and untypedClosures that those are to
	// know the type of no argument but the row.
	hasDirect, untypedClosures bool
}

func newKnowledge(script *syntax.Script, options Options, why purpose) *knowledge {
	options.Input = slices.Clone(options.Input)
	inferred := infer.NewKnowledge()
	inferred.Precise = rowClass
	return &knowledge{
		inferred: inferred, Options: options, survey: surveyOf(script), script: script, purpose: why,
		variables: map[any]*variable{}, bindings: map[string]*variable{},
		readsRow: map[*syntax.Method]bool{}, classes: map[*syntax.Class]*class{}, closures: map[*syntax.Method]*syntax.Closure{},
	}
}

// lowerer is one pass.
type lowerer struct {
	*knowledge
	*infer.Pass
	lib *rt.Library

	// methods and state are the script's own methods and @Field variables.
	methods    map[string][]*routine
	state      map[string]*variable
	ownClasses []*class
	// casts holds the class that each cast to an interface or to Object names, as that chooses among overloads.
	casts       map[tree.Expr]*rt.Class
	descendants map[*rt.Class][]*rt.Class
	rowFuncs    rowFuncs
	emissions   []*emission
	// inMain says that the code being lowered stands in the script's own statements, and so never runs before a row.
	inMain bool
	// unrolling is the loop whose body is being copied, or nil.
	unrolling *fieldLoop
	exported  []*link.Function
	// elements holds the element type of collections that nothing else can reach.
	elements map[tree.Expr]rt.Type
	// entries is the same for the keys and the values of maps.
	entries map[tree.Expr][]rt.Type
	// cellReads holds the calls that read an undeclared cell, with the type that each reads it as.
	cellReads map[tree.Expr]record.Type

	surroundings
}

// surroundings is the names that the code being lowered can see.
type surroundings struct {
	fn    *function
	scope *scope
}

func lower(known *knowledge) *lowerer {
	l := &lowerer{
		knowledge: known, lib: rt.NewLibrary(gdk.Library()),
		methods: map[string][]*routine{}, state: map[string]*variable{}, elements: map[tree.Expr]rt.Type{},
		entries: map[tree.Expr][]rt.Type{}, casts: map[tree.Expr]*rt.Class{}, cellReads: map[tree.Expr]record.Type{},
	}
	l.Pass, l.fn = known.inferred.Begin(l.lib, l.script.At.Source), &function{}
	l.Program.Opened = map[int][]tree.Expr{}
	l.Functions.Begin(l.Program)

	l.declareClasses()
	body := l.declareScript()
	l.Start.Body = append(l.initialiseClasses(), l.initialiseState()...)
	if l.purpose == asUnit {
		l.export(body)
		body = nil
	}
	l.inMain = true
	l.lowerMain(body)
	l.inMain = false
	exit := l.Facts
	for _, s := range l.script.Body {
		if m, ok := s.(*syntax.Method); ok {
			l.defineRoutines(l.methods[m.Name], m)
		}
	}
	l.defineClasses()
	l.finishRow(exit)
	return l
}

// declareScript declares the script's methods and state, and returns the statements that run for each row.
func (l *lowerer) declareScript() (body []syntax.Stmt) {
	for _, s := range l.script.Body {
		switch s := s.(type) {
		case *syntax.Method:
			l.checkAnnotations(s.Annotations)
			l.methods[s.Name] = append(l.methods[s.Name], l.declareRoutines(s, nil)...)
		case *syntax.Class:
		default:
			body = append(body, s)
		}
	}
	for _, decl := range l.stateDecls {
		for _, v := range decl.Vars {
			l.state[v.Name] = l.declared(v, v.Name, v.Type, tree.State)
			l.state[v.Name].sealed = !l.handed[v.Name]
		}
	}
	return body
}

func (l *lowerer) initialiseState() (stmts []tree.Stmt) {
	// A variable that may be read before its turn starts as null or zero.
	named, calls := map[string]bool{}, false
	for _, decl := range l.stateDecls {
		for _, v := range decl.Vars {
			syntax.Inspect(v.Init, func(n syntax.Node) bool {
				switch n := n.(type) {
				case *syntax.Ident:
					named[n.Name], calls = true, calls || n.Name == "this"
				case *syntax.Call:
					calls = calls || n.X == nil
				}
				return true
			})
			if calls || named[v.Name] {
				stmts = append(stmts, &tree.Do{X: l.initialise(l.state[v.Name], nil, v.NameSpan)})
			}
		}
	}
	for _, decl := range l.stateDecls {
		if decl.Tuple != nil {
			l.Refuse(decl.At, "@Field can't declare several variables from one value")
		}
		for _, v := range decl.Vars {
			stmts = append(stmts, &tree.Do{X: l.initialise(l.state[v.Name], v.Init, v.NameSpan)})
		}
	}
	return stmts
}

func (l *lowerer) lowerMain(body []syntax.Stmt) {
	l.Enter(l.Main)
	if l.formula != 0 && len(body) == 0 {
		l.Refuse(l.script.At, "there is no expression here")
	}
	if l.fn = (&function{shows: l.purpose == forValue, yields: l.formula != 0}); l.fn.shows || l.fn.yields {
		l.body(body)
	} else {
		l.Main.Body = l.stmts(body)
	}
	l.Facts = l.Facts.Join(l.Main.Exit)
}
