package front

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// words is a list of names with a blank on each side of each, which costs nothing at start-up.
type words string

func (w words) has(name string) bool { return name != "" && strings.Contains(string(w), " "+name+" ") }

const (
	builtins words = " undefined NaN Infinity Object Function Array String Number Boolean Symbol BigInt Math Date RegExp JSON" +
		" Error EvalError RangeError ReferenceError SyntaxError TypeError URIError AggregateError parseInt parseFloat isNaN isFinite" +
		" encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape eval globalThis Map Set WeakMap WeakSet" +
		" Promise Proxy Reflect ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array" +
		" Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array "
	javaRoots  words = " java javax Packages org com net edu importClass importPackage JavaImporter JavaException InternalError "
	rowAPI     words = " row rowMeta putRow createRowCopy getInputRowMeta getOutputRowMeta "
	hostNames        = rowAPI + "getProcessCount LoadScriptFromTab LoadScriptFile _step_ _transform_ _TransformationName_ _PipelineName_ "
	xmlNames   words = " XML XMLList Namespace QName isXMLName "
	statusName       = "trans_Status"
)

// StatusValue returns the value of one of the constants, by Kettle's name or Hop's.
func StatusValue(name string) (float64, bool) {
	verb, rest, _ := strings.Cut(name, "_")
	n, ok := map[string]float64{"CONTINUE": Continue, "SKIP": Skip, "ABORT": Abort, "ERROR": Error}[verb]
	return n, ok && (rest == "TRANSFORMATION" || rest == "PIPELINE")
}

// Global returns what a name stands for at top level, or nil if no script mentions it.
func (s *Script) Global(name string) *Name { return s.globals[name] }

func (s *Script) resolve() error {
	s.declareFunctions()
	b := &binder{Script: s}
	for _, part := range s.Parts {
		b.script(part)
	}
	slices.SortStableFunc(b.free, func(x, y use) int { return cmp.Compare(x.id.Idx, y.id.Idx) })
	usages := map[string]usage{}
	for _, u := range b.free {
		usages[u.id.Name.String()] |= u.how
	}
	b.findDynamic(usages)
	s.Library = added.Library()
	for name := range usages {
		if traits := added.TraitsOf(name); s.Dynamic != "" || traits != nil && traits.SetsVariables {
			s.Library = added.ChangingLibrary()
		}
	}
	for _, u := range b.free {
		name, err := s.global(u, usages)
		if err != nil {
			return err
		}
		if name.Kind == Field && u.how&reads != 0 {
			read := &Read{Column: name.Column, At: s.Span(u.id), field: s.Input[name.Column]}
			s.reads[u.id], s.Reads = read, append(s.Reads, read)
		}
		b.note(name, u)
		if u.how&called != 0 && name.Kind == Field && !name.Assigned && usages[name.Name]&writes == 0 {
			return diag.Errorf(s.Span(u.id), "%s is a field here, which hides any function of that name", diag.Quote(name.Name))
		}
	}
	if id := b.reassigned; id != nil {
		return diag.Errorf(s.Span(id), "%s is a const, so it can't be assigned", diag.Quote(id.Name.String()))
	}
	for _, u := range b.free {
		if f := s.names[u.id].holds; f != nil && u.how&called != 0 && b.usesThis[f] {
			s.Dynamic = "this in a plain call"
		}
	}
	if status := cmp.Or(s.globals[statusName], s.globals["pipeline_Status"]); status != nil && status.Assigned && status.Kind == Global {
		s.Status = status
	}
	s.findAbort()
	s.findExtensions()
	return nil
}

// declareFunctions rewrites a top-level var f = function () {...} as a declaration, if nothing else assigns that name
// and no statement before it could see that it is still undefined. Its calls can then be followed.
func (s *Script) declareFunctions() {
	assignments := map[string]int{}
	count := func(id *ast.Identifier) { assignments[id.Name.String()]++ }
	s.inspect(func(n ast.Node) {
		if target := targetOf(n); target != nil {
			EachName(target, count)
		}
	})
	for _, part := range s.Parts {
		seen := map[string]bool{}
		for i, stmt := range part.Program.Body {
			if vars, ok := stmt.(*ast.VariableStatement); ok && len(vars.List) == 1 {
				id, isName := vars.List[0].Target.(*ast.Identifier)
				f, isFunction := vars.List[0].Initializer.(*ast.FunctionLiteral)
				if isName && isFunction && f.Name == nil && assignments[id.Name.String()] == 1 && !seen[id.Name.String()] && !s.isSupplied(id.Name.String()) {
					f.Name, part.Program.Body[i] = id, &ast.FunctionDeclaration{Function: f}
				}
			}
			Inspect(stmt, func(n ast.Node) bool {
				if id, ok := n.(*ast.Identifier); ok {
					seen[id.Name.String()] = true
				}
				return !isFunction(n)
			})
		}
	}
}

func (s *Script) isSupplied(name string) bool {
	return (builtins + hostNames).has(name) || s.isField(name)
}

func (s *Script) isField(name string) bool {
	for i := range s.Input {
		if s.Input[i].Name == name {
			return true
		}
	}
	return false
}

func (s *Script) is(n ast.Node, kind Kind, name string) bool {
	id, ok := n.(*ast.Identifier)
	return ok && s.names[id] != nil && s.names[id].Kind == kind && s.names[id].Name == name
}

// findAbort sets MayAbort unless the status is plainly only ever given the other constants.
func (s *Script) findAbort() {
	var harmless func(x ast.Node) bool
	harmless = func(x ast.Node) bool {
		if choice, ok := x.(*ast.ConditionalExpression); ok {
			return harmless(choice.Consequent) && harmless(choice.Alternate)
		}
		id, ok := x.(*ast.Identifier)
		return ok && s.names[id].Kind == Constant && s.names[id].Number != Abort
	}
	plain := 0
	count := func(target, value ast.Node) {
		if id, ok := target.(*ast.Identifier); ok && s.names[id] == s.Status && harmless(value) {
			plain++
		}
	}
	for _, part := range s.Parts {
		Inspect(part.Program, func(n ast.Node) bool {
			if set, ok := n.(*ast.AssignExpression); ok && set.Operator == token.ASSIGN {
				count(set.Left, set.Right)
			} else if binding, ok := n.(*ast.Binding); ok {
				count(binding.Target, binding.Initializer)
			}
			return true
		})
	}
	s.MayAbort = s.Status != nil && plain < s.Status.assignments ||
		s.Dynamic != "" && (s.globals["LoadScriptFile"] != nil || len(s.Tabs) > 0 || strings.Contains(s.Text(), "ABORT"))
}

func (b *binder) findDynamic(usages map[string]usage) {
	for _, name := range []string{"eval", "Function", "globalThis", "LoadScriptFile"} {
		if how := usages[name]; how&reads != 0 && how&declares == 0 {
			b.Dynamic = name
		}
	}
	if b.Loaded {
		b.Dynamic = "loaded code"
	}
	if b.usesThis[nil] {
		b.Dynamic = "this at top level"
	}
}

// global returns the Name for a use that no scope declares.
func (s *Script) global(u use, usages map[string]usage) (*Name, error) {
	spelled := u.id.Name.String()
	if name := s.globals[spelled]; name != nil {
		return name, s.checkKnown(name, u, usages)
	}
	how := usages[spelled]
	name := &Name{
		Name: spelled, At: s.Span(u.id), Declared: how&declares != 0, Lexical: how&lexical != 0, OnlyCalled: true,
		constant: how&constant != 0, listed: how&listed != 0, tested: how&underTypeof != 0, bit: len(s.Globals),
	}
	if err := s.classify(name, how, usages); err != nil {
		return nil, diag.At(name.At, err)
	}
	if name.Kind == Field {
		// Two spellings of one field are one variable.
		name.Name = s.Input[name.Column].Name
		if same := s.globals[name.Name]; same != nil && same.Kind == Field {
			s.globals[spelled] = same
			return same, nil
		}
		if usages[name.Name]&hoisted == 0 {
			s.globals[name.Name] = name
		}
	}
	s.globals[spelled], s.Globals = name, append(s.Globals, name)
	return name, s.checkKnown(name, u, usages)
}

func (s *Script) classify(name *Name, how usage, usages map[string]usage) (err error) {
	number, isStatus := StatusValue(name.Name)
	switch {
	case s.isField(name.Name) && how&hoisted == 0:
		name.Kind = Field
		name.Column, err = s.Input.Find(name.Name)
	case how&(declares|writes) != 0 && (how&writes != 0 || !builtins.has(name.Name)):
		name.Kind = Global
	case isStatus:
		name.Kind, name.Number = Constant, number
	case hostNames.has(name.Name) || slices.ContainsFunc(s.Tabs, func(t Tab) bool { return t.Name == name.Name }):
		name.Kind = Host
		return s.checkHost(name.Name)
	case s.added(name.Name) != nil && (how&called != 0 || !s.Unbound):
		name.Kind = Added
		return s.permit(name.Name)
	case builtins.has(name.Name):
		name.Kind = Builtin
	case javaRoots.has(name.Name):
		name.Kind = Java
	case how&called != 0 && s.Functions.Find(name.Name) != nil:
		name.Kind = Linked
	default:
		return s.classifyLoosely(name, how, usages)
	}
	return err
}

func (s *Script) classifyLoosely(name *Name, how usage, usages map[string]usage) (err error) {
	if name.Column, err = s.Input.Find(name.Name); err != nil {
		return err
	}
	imports := usages["importClass"]|usages["importPackage"] != 0 && name.Name[0] >= 'A' && name.Name[0] <= 'Z'
	switch {
	case name.Column >= 0 && how&called == 0:
		name.Kind = Field
	case imports:
		name.Kind = Java
	case s.Unbound && s.Mode == Step && how&called == 0 && !xmlNames.has(name.Name):
		name.Kind, name.Column = Field, len(s.Input)
		s.Input = append(slices.Clip(s.Input), record.Field{Name: name.Name, Spelled: true})
	default:
		name.Kind = Unknown
	}
	return nil
}

func (s *Script) checkHost(name string) error {
	if s.Mode != Step && !s.Loaded && rowAPI.has(name) {
		return diag.Errorf(diag.Span{}, "there is no row here, so %s can't be used", name)
	}
	if name == "_step_" || name == "_transform_" {
		return diag.Errorf(diag.Span{}, "%s is not supported: it is a part of Kettle's own runtime", name)
	}
	return s.permit(name)
}

func (s *Script) permit(name string) error {
	if traits := added.TraitsOf(name); traits != nil && s.Host != nil {
		return traits.Refusal(s.Host)
	}
	return nil
}

func (s *Script) added(name string) []*rt.Func { return s.Library.Named(rt.Global, name) }

// checkKnown refuses the use of a name that is nothing, unless the script seems ready for that.
func (s *Script) checkKnown(name *Name, u use, usages map[string]usage) error {
	at := s.Span(u.id)
	switch {
	case name.Kind != Unknown || usages[name.Name]&underTypeof != 0:
		return nil
	case xmlNames.has(name.Name):
		return e4x(at)
	case s.Dynamic != "":
		return nil
	}
	near := diag.DidYouMean(name.Name, s.knownNames(usages))
	switch {
	case u.how&guarded != 0 && u.how&called == 0 && near == "":
		return nil
	case name.Name == "console":
		return diag.Errorf(at, "there is no console").Hint("log with writeToLog(text)")
	case u.how&called != 0:
		return diag.Errorf(at, "there is no function %s%s", diag.Quote(name.Name), near)
	}
	return diag.Errorf(at, "there is no field or variable %s%s", diag.Quote(name.Name), near)
}

func (s *Script) knownNames(usages map[string]usage) []string {
	names := slices.Concat(s.Input.Names(), strings.Fields(string(builtins+hostNames)))
	for _, verb := range []string{"CONTINUE", "SKIP", "ABORT", "ERROR"} {
		names = append(names, verb+"_TRANSFORMATION")
	}
	for name, how := range usages {
		if how&(declares|writes) != 0 {
			names = append(names, name)
		}
	}
	for _, f := range s.Library.Funcs() {
		names = append(names, f.Name)
	}
	return append(names, s.Functions.Names()...)
}
