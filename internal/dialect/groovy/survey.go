package groovy

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
)

// survey is what one look over the syntax tells, before any type is known.
type survey struct {
	// stateDecls lists the @Field declarations, wherever they stand.
	stateDecls []*syntax.VarDecl
	// testsTypes says that the script asks for classes at run time. A method that a value's class lacks may
	// then be in a branch which that value never takes.
	testsTypes bool
	// catchesMissing says that the script expects a method or a property to be missing.
	catchesMissing bool
	// callableKeys holds the names under which a map or an object may hold a closure.
	callableKeys map[string]bool
	// handed holds the names of variables whose collections something other than a subscript or a loop may reach.
	handed map[string]bool
	// looseKeys holds the names of variables that are used other than by a constant key, or to be emitted.
	looseKeys map[string]bool
	// testedKeys holds the constants that are given to containsKey.
	testedKeys map[string]bool
}

func surveyOf(script *syntax.Script) survey {
	s := survey{callableKeys: map[string]bool{}, testedKeys: map[string]bool{}, handed: map[string]bool{}, looseKeys: map[string]bool{}}
	onlyRead, keyed := map[syntax.Node]bool{}, map[syntax.Node]bool{}
	syntax.Inspect(script, func(n syntax.Node) bool {
		s.note(n)
		s.noteUse(n, onlyRead)
		s.noteKeys(n, keyed)
		return true
	})
	return s
}

func (s *survey) note(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.VarDecl:
		if isState(n) {
			s.stateDecls = append(s.stateDecls, n)
		}
	case *syntax.Class:
		for _, member := range n.Members {
			if decl, ok := member.(*syntax.VarDecl); ok {
				for _, v := range decl.Vars {
					s.callableKeys[v.Name] = s.callableKeys[v.Name] || v.Type == nil || strings.HasSuffix(v.Type.Name, "Closure")
				}
			}
		}
	case *syntax.InstanceOf:
		s.testsTypes = true
	case *syntax.Case:
		s.testsTypes = s.testsTypes || slices.ContainsFunc(n.Values, looksLikeClass)
	case *syntax.Binary:
		s.testsTypes = s.testsTypes || strings.HasSuffix(n.Op, "in") && looksLikeClass(n.Y)
	case *syntax.Catch:
		if slices.ContainsFunc(n.Types, func(t *syntax.TypeRef) bool { return strings.Contains(t.Name, "Missing") }) {
			s.testsTypes, s.catchesMissing = true, true
		}
	case *syntax.Property:
		s.testsTypes = s.testsTypes || n.Name == "class"
	case *syntax.Call:
		s.testsTypes = s.testsTypes || n.Name == "getClass" || n.Name == "respondsTo" || n.Name == "hasProperty"
		if key, ok := soleString(n.Args); ok && n.Name == "containsKey" {
			s.testedKeys[key] = true
		}
	case *syntax.Entry:
		if key, ok := n.Key.(*syntax.String); ok && mayBeClosure(n.Value) {
			s.callableKeys[key.Value] = true
		}
	case *syntax.Assign:
		if target, ok := n.Target.(*syntax.Property); ok && mayBeClosure(n.Value) {
			s.callableKeys[target.Name] = true
		}
		if target, ok := n.Target.(*syntax.Index); ok && mayBeClosure(n.Value) {
			key, _ := soleString(target.Args)
			s.callableKeys[key] = true
		}
	}
}

// noteUse finds the names that are handed on. A node is seen before its parts, which it can mark as only read.
func (s *survey) noteUse(n syntax.Node, onlyRead map[syntax.Node]bool) {
	changed := func(target syntax.Expr) {
		if index, ok := target.(*syntax.Index); ok {
			s.handed[dotted(index.X)] = true
		}
	}
	switch n := n.(type) {
	case *syntax.Assign:
		changed(n.Target)
	case *syntax.IncDec:
		changed(n.X)
	case *syntax.Index:
		onlyRead[n.X] = true
	case *syntax.ForIn:
		onlyRead[n.X] = true
	case *syntax.ExprStmt:
		// These give their receiver, but a statement drops it.
		if call, ok := n.X.(*syntax.Call); ok && among(call.Name, "each eachWithIndex reverseEach") {
			onlyRead[call.X] = true
		}
	case *syntax.Call:
		onlyRead[n.X] = onlyRead[n.X] || n.Spread || n.Name == "reverse" && len(n.Args) == 0 ||
			among(n.Name, `size isEmpty contains indexOf join sum max min collect findAll find any every inject count take drop first last
				get head tail groupBy countBy collectEntries collectMany findResults findIndexOf toSorted toUnique toSet average`)
		s.handed[n.Name] = s.handed[n.Name] || n.X == nil
	case *syntax.Property:
		s.handed[n.Name] = s.handed[n.Name] || dotted(n.X) == "this" || dotted(n.X) == "super" // which reach a @Field
	case *syntax.Ident:
		s.handed[n.Name] = s.handed[n.Name] || !onlyRead[n]
	}
}

// noteKeys finds looseKeys, in the way that noteUse finds handed.
func (s *survey) noteKeys(n syntax.Node, keyed map[syntax.Node]bool) {
	switch n := n.(type) {
	case *syntax.Index:
		_, keyed[n.X] = soleString(n.Args)
	case *syntax.Property:
		keyed[n.X] = dotted(n) != ""
	case *syntax.Call:
		if n.Name == "put" && len(n.Args) == 2 {
			_, keyed[n.X] = soleString(n.Args[:1])
		} else if n.Name == "emit" && n.X == nil && len(n.Args) == 1 {
			keyed[n.Args[0]] = true
		}
	case *syntax.Ident:
		s.looseKeys[n.Name] = s.looseKeys[n.Name] || !keyed[n]
	}
}

func isState(decl *syntax.VarDecl) bool { return annotation(decl.Annotations, "Field") != nil }

// annotation returns the one with that simple name, or nil.
func annotation(all []*syntax.Annotation, name string) *syntax.Annotation {
	for _, a := range all {
		if lastName(a.Name) == name {
			return a
		}
	}
	return nil
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func soleString(args []syntax.Expr) (string, bool) {
	if len(args) != 1 {
		return "", false
	}
	s, ok := args[0].(*syntax.String)
	if !ok {
		return "", false
	}
	return s.Value, true
}

func looksLikeClass(x syntax.Expr) bool {
	name := lastName(dotted(x))
	return name != "" && name[0] >= 'A' && name[0] <= 'Z' && strings.ToUpper(name) != name
}

func mayBeClosure(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Closure, *syntax.MethodRef, *syntax.Ident:
		return true
	}
	return false
}

// dotted returns a.b.c for an expression that is only names and dots, and otherwise "".
func dotted(x syntax.Expr) string {
	switch x := x.(type) {
	case *syntax.Ident:
		return x.Name
	case *syntax.Property:
		if x.Dynamic != nil || x.Safe || x.Spread || x.Direct {
			return ""
		}
		if before := dotted(x.X); before != "" {
			return before + "." + x.Name
		}
	}
	return ""
}

// disturbs reports whether body may assign the name, or mentions it in a closure.
func disturbs(body syntax.Node, name string) (found bool) {
	is := func(x syntax.Node) bool {
		id, ok := x.(*syntax.Ident)
		return ok && id.Name == name
	}
	syntax.Inspect(body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			found = found || is(n.Target)
		case *syntax.IncDec:
			found = found || is(n.X)
		case *syntax.MultiAssign, *syntax.Closure, *syntax.Class:
			syntax.Inspect(n, func(inner syntax.Node) bool {
				call, isCall := inner.(*syntax.Call)
				found = found || is(inner) || isCall && call.Name == name
				return !found
			})
			return false
		}
		return !found
	})
	return found
}
