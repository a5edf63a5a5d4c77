package groovy

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// class is a class, an interface, an enum or a record that the script declares. It lasts from pass to pass.
type class struct {
	*rt.Class
	decl         *syntax.Class
	outer, super *class
	// fields lists the instance fields, inherited ones first.
	fields []*member
	// blank holds the null or zero that each starts as.
	blank []value.Value
	// members is decl.Members with the constructors that Groovy generates.
	members []syntax.Stmt
	// initialiser gives the class's own fields their first values.
	initialiser *syntax.Method
	generated

	// The rest is made anew in each pass.
	statics                    map[string]*variable
	methods                    map[string][]*routine
	constructors, initialisers []*routine
}

// nesting is a class's declaration, with the one that it stands in.
type nesting struct {
	decl, outer *syntax.Class
	name        string
	// constant marks the body of an enum's constant, which extends the enum.
	constant bool
}

func gatherClasses(all []nesting, n nesting) []nesting {
	all = append(all, n)
	for _, m := range n.decl.Members {
		if inner, ok := m.(*syntax.Class); ok {
			all = gatherClasses(all, nesting{inner, n.decl, n.name + "." + inner.Name, false})
		}
	}
	for _, constant := range n.decl.Constants {
		if constant.Body != nil {
			all = gatherClasses(all, nesting{constant.Body, n.decl, n.name + "." + constant.Name + "$", true})
		}
	}
	return all
}

// declareClasses makes the script's classes and their members known, without lowering any code.
func (l *lowerer) declareClasses() {
	var all []nesting
	for _, s := range l.script.Body {
		if decl, ok := s.(*syntax.Class); ok {
			all = gatherClasses(all, nesting{decl: decl, name: decl.Name})
		}
	}
	for _, n := range all {
		l.createClass(n, all, nil)
	}
	for _, c := range l.ownClasses {
		l.fn.class = c
		l.declareFields(c)
	}
	for _, c := range l.ownClasses {
		l.fn.class = c
		l.declareMembers(c)
	}
	l.fn.class = nil
}

// createClass returns a class, after those that it inherits from. under holds the classes that wait for it.
func (l *lowerer) createClass(n nesting, all []nesting, under []*syntax.Class) *class {
	c := l.classes[n.decl]
	if slices.Contains(l.ownClasses, c) {
		return c
	}
	if c == nil {
		c = &class{decl: n.decl}
		l.classes[n.decl] = c
	}
	c.outer = l.classes[n.outer]
	parents := l.parents(c, n, all, append(under, n.decl))
	if c.Class == nil {
		c.Class = rt.NewClass(n.name, parents...)
	}
	if n.decl.Kind == syntax.Trait || n.decl.Kind == syntax.AnnotationType {
		l.Refuse(n.decl.NameSpan, "%s declarations are not supported", n.decl.Kind)
	}
	if other := l.lib.Lookup(n.name); other != nil && l.ownClass(other) != nil {
		l.Refuse(n.decl.NameSpan, "the class %s is declared already", n.name)
	}
	if n.decl.Kind == syntax.Enum && !n.constant && c.Constants == nil {
		c.Constants = []value.Value{}
		for i, constant := range n.decl.Constants {
			c.Constants = append(c.Constants, value.OfObject(&enumObject{class: c, name: constant.Name, ordinal: i}))
		}
	}
	if n.constant {
		i := slices.IndexFunc(n.outer.Constants, func(constant *syntax.EnumConstant) bool { return constant.Body == n.decl })
		c.outer.Constants[i].Object().(*enumObject).class = c
	}
	l.lib.Class(c.Class)
	l.ownClasses = append(l.ownClasses, c)
	return c
}

// markerInterfaces are those that a class may implement by just having the methods.
var markerInterfaces = strings.Fields(`Serializable Cloneable Closeable AutoCloseable Iterable Iterator Runnable
	Callable Function BiFunction Predicate Supplier Consumer`)

func (l *lowerer) parents(c *class, n nesting, all []nesting, under []*syntax.Class) (parents []*rt.Class) {
	own := func(ref *syntax.TypeRef) *class {
		i := slices.IndexFunc(all, func(o nesting) bool { return o.name == ref.Name || strings.HasSuffix(o.name, "."+ref.Name) })
		switch {
		case i < 0:
			return nil
		case slices.Contains(under, all[i].decl):
			l.Refuse(ref.At, "%s inherits from itself", ref.Name)
			return nil
		}
		return l.createClass(all[i], all, under)
	}
	switch ref := n.decl.Extends; {
	case n.constant:
		c.super = c.outer
	case n.decl.Kind == syntax.Enum:
		parents = append(parents, rt.EnumClass)
	case ref != nil:
		if c.super = own(ref); c.super != nil {
			break
		}
		if parent := l.resolveType(ref).Class; parent.Is(rt.Throwable) {
			parents = append(parents, parent)
		} else if parent != rt.Object {
			l.Refuse(ref.At, "a class can extend only the script's own classes and exceptions, not %s", ref.Name)
		}
	}
	if c.super != nil {
		parents = append(parents, c.super.Class)
	}
	for _, ref := range n.decl.Implements {
		switch parent := own(ref); {
		case parent != nil:
			parents = append(parents, parent.Class)
		case lastName(ref.Name) == "Comparable":
			parents = append(parents, rt.Comparable)
		case lastName(ref.Name) == "Comparator":
			parents = append(parents, rt.Comparator)
		case !slices.Contains(markerInterfaces, lastName(ref.Name)):
			l.Refuse(ref.At, "implementing %s is not supported", ref.Name)
		}
	}
	return parents
}

// ownClass returns the script's class for c, or nil if c is a library's.
func (l *lowerer) ownClass(c *rt.Class) *class {
	if i := slices.IndexFunc(l.ownClasses, func(own *class) bool { return own.Class == c }); i >= 0 {
		return l.ownClasses[i]
	}
	return nil
}

// inherited returns what find gives for the nearest of the script's classes among c's ancestors.
func inherited[T comparable](l *lowerer, c *rt.Class, find func(*class) T) (found T) {
	var none T
	for _, ancestor := range c.Ancestors() {
		if own := l.ownClass(ancestor); own != nil && found == none {
			found = find(own)
		}
	}
	return found
}

func (l *lowerer) staticField(c *rt.Class, name string) *variable {
	return inherited(l, c, func(own *class) *variable { return own.statics[name] })
}

func (l *lowerer) staticRoutines(c *rt.Class, name string) (routines []*routine) {
	inherited(l, c, func(own *class) bool {
		routines = append(routines, slices.DeleteFunc(slices.Clone(own.methods[name]), (*routine).hasThis)...)
		return false
	})
	return routines
}

// declareMembers puts a class's methods, accessors and constructors in the library, where calls find them.
func (l *lowerer) declareMembers(c *class) {
	c.methods, c.constructors = map[string][]*routine{}, nil
	c.initialisers = l.declareRoutines(c.initialiser, c)
	decl, implied := l.lib.Class(c.Class), len(l.Program.Funcs)-1
	for _, member := range c.members {
		m, ok := member.(*syntax.Method)
		if !ok {
			continue
		}
		l.checkAnnotations(m.Annotations)
		if among(m.Name, "methodMissing propertyMissing invokeMethod getProperty setProperty") {
			l.Refuse(m.NameSpan, "%s, which intercepts calls, is not supported", m.Name)
		}
		switch routines := l.declareRoutines(m, c); {
		case m.Constructor:
			c.constructors = append(c.constructors, routines...)
		case m.Has("static"):
			c.methods[m.Name] = append(c.methods[m.Name], routines...)
		default:
			c.methods[m.Name] = append(c.methods[m.Name], routines...)
			decl.Method(m.Name, "", l.dynamicImpls(routines)...)
		}
	}
	c.declareAccessors(decl)
	if c.decl.Kind != syntax.Interface && !c.decl.Has("abstract") && !c.Is(rt.EnumClass) {
		decl.New("", c.constructorImpls(l.dynamicImpls(c.constructors))...)
	}
	// A library may call any of these, as sort calls compareTo.
	l.Program.Row.Implied = append(l.Program.Row.Implied, l.Program.Funcs[implied:]...)
	l.Program.Start.Implied = l.Program.Row.Implied
}

func (l *lowerer) defineClasses() {
	for _, c := range l.ownClasses {
		l.defineRoutines(c.initialisers, c.initialiser)
		for _, member := range c.members {
			if m, ok := member.(*syntax.Method); ok && m.Constructor {
				l.defineRoutines(c.constructors, m)
			} else if ok {
				l.defineRoutines(c.methods[m.Name], m)
			}
		}
	}
}

// initialiseClasses returns the code that builds enum constants and gives static fields their first values.
func (l *lowerer) initialiseClasses() (s infer.Sequence) {
	eachStatic := func(c *class, do func(v *variable, decl *syntax.Var)) {
		l.fn.class = c
		for _, member := range c.members {
			if decl, ok := member.(*syntax.VarDecl); ok && c.isStatic(decl) {
				for _, v := range decl.Vars {
					do(c.statics[v.Name], v)
				}
			}
		}
	}
	// A class may use another's fields before their turn comes, so literals go first and the rest start as null.
	for _, c := range l.ownClasses {
		eachStatic(c, func(v *variable, decl *syntax.Var) {
			if isLiteral(decl.Init) {
				s.Do(l.initialise(v, decl.Init, decl.NameSpan))
			} else {
				s.Do(l.initialise(v, nil, decl.NameSpan))
			}
		})
	}
	for _, c := range l.initialisationOrder() {
		l.fn.class = c
		l.buildConstants(&s, c)
		for _, member := range c.members {
			switch m := member.(type) {
			case *syntax.Initializer:
				if m.Static {
					s = append(s, l.stmts(m.Body.Stmts)...)
				}
			case *syntax.VarDecl:
				for _, v := range m.Vars {
					if c.isStatic(m) && v.Init != nil && !isLiteral(v.Init) {
						s.Do(l.initialise(c.statics[v.Name], v.Init, v.NameSpan))
					}
				}
			}
		}
	}
	l.fn.class = nil
	return s
}

// initialisationOrder lists the classes, each after those that it names, as far as they don't name each other.
func (l *lowerer) initialisationOrder() (order []*class) {
	seen := map[*class]bool{}
	var visit func(c *class)
	visit = func(c *class) {
		if seen[c] {
			return
		}
		seen[c] = true
		syntax.Inspect(c.decl, func(n syntax.Node) bool {
			var name string
			switch n := n.(type) {
			case *syntax.Ident:
				name = n.Name
			case *syntax.New:
				name = lastName(n.Type.Name)
			}
			for _, other := range l.ownClasses {
				if name != "" && other.decl.Name == name {
					visit(other)
				}
			}
			return true
		})
		order = append(order, c)
	}
	for _, c := range l.ownClasses {
		visit(c)
	}
	return order
}

func isLiteral(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Number, *syntax.String, *syntax.Bool:
		return true
	}
	return false
}

func (l *lowerer) buildConstants(s *infer.Sequence, c *class) {
	for i, written := range c.decl.Constants {
		self, args := infer.Constant(c.Constants[i]), l.arguments(written.Args, closureUse{}, written.At)
		if len(written.Args) > 0 && len(c.constructors) == 1 && len(c.constructors[0].params) == 0 {
			l.Refuse(written.At, "the enum %s has no constructor that takes arguments", c.Name)
		}
		s.Do(l.callRoutine(c.constructors, args.after(self), written.At))
		if written.Body != nil {
			s.Do(l.callRoutine(l.classes[written.Body].initialisers, arguments{exprs: []tree.Expr{self}}, written.At))
		}
	}
	if len(c.decl.Constants) > 0 && len(c.fields) > 0 {
		// The constants' fields last from row to row, so the analysis must see them as state.
		s.Do(l.store(l.declared(c, "the enum "+c.Name, nil, tree.State), infer.Constant(c.Constants[0]), true, c.decl.NameSpan))
	}
}
