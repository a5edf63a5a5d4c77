package groovy

import (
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

// member is an instance field of a script's class.
type member struct {
	*syntax.Var
	owner *class
	index int
	typ   rt.Type
	// property says that it was declared with no visibility, and so has a getter and a setter.
	property, final bool
}

func (c *class) isStatic(decl *syntax.VarDecl) bool {
	return decl.Has("static") || c.decl.Kind == syntax.Interface
}

func (l *lowerer) declareFields(c *class) {
	c.fields, c.statics = nil, map[string]*variable{}
	if c.super != nil {
		c.fields = slices.Clone(c.super.fields)
	}
	l.readAnnotations(c)
	add := func(v *syntax.Var, property, final bool) {
		if slices.ContainsFunc(c.fields, func(f *member) bool { return f.owner == c && f.Name == v.Name && f.property == property }) {
			l.Refuse(v.NameSpan, "the field %s is declared already", v.Name)
		}
		c.fields = append(c.fields, &member{v, c, len(c.fields), l.resolveType(v.Type), property, final || c.immutable})
	}
	for _, p := range c.decl.Components {
		add(&syntax.Var{Pos: p.Pos, Type: p.Type, Name: p.Name, NameSpan: p.NameSpan}, true, true)
	}
	for _, s := range c.decl.Members {
		decl, ok := s.(*syntax.VarDecl)
		if !ok {
			continue
		}
		l.checkAnnotations(decl.Annotations)
		for _, v := range decl.Vars {
			switch {
			case c.isStatic(decl):
				c.statics[v.Name] = l.declared(v, v.Name, v.Type, tree.State)
			case c.decl.Kind == syntax.Record:
				l.Refuse(v.NameSpan, "a record can't have the field %s; make it static, or one of the record's components", v.Name)
			default:
				add(v, !decl.Has("private") && !decl.Has("protected") && !decl.Has("public"), decl.Has("final"))
			}
		}
	}
	c.blank = make([]value.Value, len(c.fields))
	for i, f := range c.fields {
		c.blank[i] = zeroValue(f.typ)
	}
	if c.initialiser == nil {
		c.generate()
	}
}

// field returns the nearest instance field of that name, or nil.
func (c *class) field(name string) *member {
	for _, f := range slices.Backward(c.fields) {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// declares reports whether the class or one that it extends has a method of that name and number of parameters.
func (c *class) declares(name string, params int) bool {
	return c != nil && (c.declaresItself(name, params) || c.super.declares(name, params))
}

func (c *class) declaresItself(name string, params int) bool {
	return slices.ContainsFunc(c.decl.Members, func(s syntax.Stmt) bool {
		m, ok := s.(*syntax.Method)
		return ok && m.Name == name && len(m.Params) == params && !m.Has("static")
	})
}

func slotsOf(e *rt.Env, o value.Value) []value.Value { return o.Object().(tree.Holder).Slots(e) }

func (c *class) declareAccessors(decl rt.Decl) {
	for _, f := range c.fields {
		if f.owner != c {
			continue
		}
		getters, setters := []string{"@" + f.Name}, []string{"@" + f.Name}
		if f.property {
			getters, setters = ops.Getters(f.Name), ops.Setters(f.Name)
			if f.typ != rt.Boolean.Type() {
				getters = slices.Delete(getters, 1, 2)
			}
		}
		if c.decl.Kind == syntax.Record {
			getters = append(getters, f.Name)
		}
		for _, name := range getters {
			if !c.declaresItself(name, 0) {
				get := rt.Fn1(func(e *rt.Env, o value.Value) value.Value { return slotsOf(e, o)[f.index] }).Returns(f.typ)
				get.Source = f
				decl.Method(name, "", get)
			}
		}
		for _, name := range setters {
			if !f.final && !c.declaresItself(name, 1) {
				decl.Method(name, "", rt.Proc2(func(e *rt.Env, o, v value.Value) { f.assign(e, o, v) })).Mutates()
			}
		}
	}
	if c.decl.Kind == syntax.Record {
		c.declareRecordMethods(decl)
	}
	if c.super == nil {
		decl.Method("getProperties", "", rt.Fn1(func(e *rt.Env, o value.Value) *jcollect.Map {
			own := c
			if mine, ok := o.Object().(interface{ own() *class }); ok {
				own = mine.own()
			}
			return own.propertyMap(e, o)
		}))
	}
}

// declareRecordMethods declares the methods that treat a record as a list or a map, unless it has its own.
func (c *class) declareRecordMethods(decl rt.Decl) {
	toList := func(e *rt.Env, o value.Value) value.Value { return value.OfObject(jcollect.CopyList(e, slotsOf(e, o))) }
	for name, m := range map[string]*rt.Impl{
		"size":   rt.Pure1(func(value.Value) int32 { return int32(len(c.fields)) }),
		"toList": rt.Fn1(toList),
		"getAt": rt.Fn2(func(e *rt.Env, o value.Value, i int32) value.Value {
			return e.Invoke(toList(e, o), "get", value.OfInt(i))
		}),
		"toMap": rt.Fn1(func(e *rt.Env, o value.Value) *jcollect.Map {
			all := jcollect.NewMap(jcollect.LinkedHashMapClass)
			for _, f := range c.fields {
				all.Put(e, value.OfString(f.Name), slotsOf(e, o)[f.index])
			}
			return all
		}),
	} {
		if !c.declares(name, len(m.Params)-1) && c.field(name) == nil {
			decl.Method(name, "", m)
		}
	}
}

func (f *member) assign(e *rt.Env, o, v value.Value) {
	slotsOf(e, o)[f.index] = ops.CastTo(e, v, f.typ)
}

// allocate returns an instance whose fields are null or zero.
func (c *class) allocate(e *rt.Env) value.Value {
	e.Grow((2 + len(c.fields)) * rt.ItemBytes)
	if c.Is(rt.Throwable) {
		x := rt.NewException(c.Class)
		x.Fields = slices.Clone(c.blank)
		return value.OfObject(x)
	}
	return value.OfObject(objects.Of(e, object{c, append(e.Values(len(c.blank)), c.blank...)}))
}

var objects = rt.NewPool[object]()

// constructorImpls turns the overloads that initialise an object into those of new, and adds the one that takes
// named arguments.
func (c *class) constructorImpls(initialisers []*rt.Impl) (impls []*rt.Impl) {
	var bare *rt.Impl
	takesMap := false
	for _, m := range initialisers {
		initialise := m.Call
		m.Params, m.Result = m.Params[1:], c.Type()
		m.Call = func(e *rt.Env, args []value.Value) value.Value {
			o := c.allocate(e)
			base := e.Push(o)
			e.Push(args...)
			initialise(e, e.Pushed(base))
			e.Pop(base)
			if c.immutable && c.decl.Kind != syntax.Record {
				freeze(e, slotsOf(e, o))
			}
			return o
		}
		if len(m.Params) == 0 {
			bare = m
		}
		takesMap = takesMap || !c.tuple && len(m.Params) == 1 && m.Params[0].Class.Is(jcollect.MapClass)
		impls = append(impls, m)
	}
	if takesMap || bare == nil && !c.immutable {
		return impls
	}
	named := rt.Fn1(func(e *rt.Env, values *jcollect.Map) value.Value {
		if c.immutable {
			return c.fromNamed(e, values)
		}
		o := bare.Call(e, nil)
		for key, v := range values.All(e) {
			ops.SetProperty(e, o, ops.Text(e, key), v)
		}
		return o
	}).Returns(c.Type())
	named.Source = c
	if bare == nil && c.decl.Kind != syntax.Record {
		empty := rt.Fn0(func(e *rt.Env) value.Value { return c.fromNamed(e, jcollect.NewMap(jcollect.LinkedHashMapClass)) }).Returns(c.Type())
		empty.Source, impls = c, append(impls, empty)
	}
	return append([]*rt.Impl{named}, impls...)
}

// freeze replaces the collections among the fields of an @Immutable object by copies that can't be changed.
func freeze(e *rt.Env, slots []value.Value) {
	for i, v := range slots {
		switch v.Object().(type) {
		case *jcollect.List, *jcollect.Set, *jcollect.Map:
			slots[i] = e.Invoke(v, "asImmutable")
		}
	}
}

// fromNamed calls the constructor that takes every field, with arguments that are given by name.
func (c *class) fromNamed(e *rt.Env, values *jcollect.Map) value.Value {
	blank := c.allocate(e)
	e.Script.(tree.Runner).Call(c.initialisers[0].Func, []value.Value{blank})
	for key, v := range values.All(e) {
		f := c.field(ops.Text(e, key))
		if f == nil {
			panic(rt.Errorf(rt.MissingProperty, "No such property: %s for class: %s", ops.Text(e, key), c.Name))
		}
		f.assign(e, blank, v)
	}
	o, _ := ops.Construct(e, c.Class, slotsOf(e, blank)...)
	return o
}

func (l *lowerer) this(at diag.Span) tree.Expr {
	switch {
	case l.fn.this != nil:
		return l.readVariable(l.fn.this, at)
	case l.fn.class != nil:
		return infer.Constant(value.OfObject(l.fn.class.Class))
	}
	return l.Refuse(at, "the script itself is not supported as a value")
}

// memberPlace returns the field or constant that a bare name means inside a class, or nil.
func (l *lowerer) memberPlace(name string, at diag.Span) *place {
	if f := l.fn.class.field(name); f != nil && l.fn.this != nil {
		if f.owner != l.fn.class && f.property && l.hasOwnAccessor(name) {
			return l.propertyPlace(l.this(at), name, at)
		}
		building := l.fn.method != nil && l.fn.method.Constructor
		return &place{
			converts: f.Type != nil,
			get:      func() tree.Expr { return &tree.Member{X: l.this(at), Index: f.index, T: f.typ} },
			set: func(x tree.Expr) tree.Expr {
				if f.final && !building {
					l.Refuse(at, "%s is final, and can be assigned only in a constructor", name)
				}
				return &tree.SetMember{X: l.this(at), Index: f.index, To: l.cast(l.plain(x, at), f.typ, at), Building: building}
			},
		}
	}
	for c := l.fn.class; c != nil; c = c.outer {
		if l.staticField(c.Class, name) != nil || l.lib.Overloads(c.Class, rt.Constant, name) != nil {
			return l.staticPlace(c.Class, name, at)
		}
	}
	return nil
}

// hasOwnAccessor reports whether any class writes a getter or a setter for a name.
func (l *lowerer) hasOwnAccessor(name string) bool {
	return slices.ContainsFunc(append(ops.Getters(name), ops.Setters(name)...), l.isOwnMethod)
}

// superPlace returns super.name, which calls the accessors that the class inherits.
func (l *lowerer) superPlace(name string, at diag.Span) *place {
	call := func(names []string, args ...tree.Expr) tree.Expr {
		for _, accessor := range names {
			if impls := l.inheritedMethods(accessor); len(impls) > 0 {
				return l.choose(accessor, impls, arguments{exprs: args}.after(l.this(at)), at)
			}
		}
		return l.Refuse(at, "no class that %s extends has such a property as %s", l.fn.class.Name, name)
	}
	return &place{
		get: func() tree.Expr { return call(ops.Getters(name)) },
		set: l.assigning(at, func(x tree.Expr) tree.Expr { return call(ops.Setters(name), x) }),
	}
}

func (l *lowerer) inheritedMethods(name string) []*rt.Impl {
	return slices.DeleteFunc(l.lib.Methods(l.fn.class.Class, name), func(m *rt.Impl) bool {
		return m.Func.Class == l.fn.class.Class || m.Func.Class == rt.Object
	})
}

// constructorBody lowers a constructor: a call to another, the fields' first values, then its own statements.
func (l *lowerer) constructorBody(r *routine) {
	c, at, stmts := r.class, r.decl.NameSpan, r.decl.Body.Stmts
	var s infer.Sequence
	if r.decl != c.initialiser {
		first := &syntax.Call{Selector: syntax.Selector{Name: "super", NameSpan: at}}
		if call := chainedCall(stmts); call != nil {
			first, stmts = call, stmts[1:]
		}
		args := l.arguments(first.Args, closureUse{}, first.NameSpan).after(l.this(at))
		switch {
		case first.Name == "this":
			s.Do(l.callRoutine(c.constructors, args, first.NameSpan))
		case c.super != nil && (len(c.super.decl.Constants) == 0 || len(first.Args) > 0):
			s.Do(l.callRoutine(c.super.constructors, args, first.NameSpan))
		case c.super == nil && c.Is(rt.Throwable):
			s.Do(l.choose("super", ops.ExceptionInitialisers(), args, first.NameSpan))
		}
		if first.Name != "this" {
			s.Do(l.callRoutine(c.initialisers, arguments{exprs: []tree.Expr{l.this(at)}}, at))
		}
	}
	l.Fn.Body = append(s, l.stmts(stmts)...)
	l.finish(infer.Null(), at)
}

// chainedCall returns the this(...) or super(...) that a constructor starts with, or nil.
func chainedCall(stmts []syntax.Stmt) *syntax.Call {
	if len(stmts) == 0 {
		return nil
	}
	if s, ok := stmts[0].(*syntax.ExprStmt); ok {
		if call, ok := s.X.(*syntax.Call); ok && call.X == nil && (call.Name == "this" || call.Name == "super") {
			return call
		}
	}
	return nil
}

func (l *lowerer) superCall(n *syntax.Call) tree.Expr {
	at := n.NameSpan
	if l.fn.this == nil {
		return l.Refuse(at, "super belongs in an instance method")
	}
	impls := l.inheritedMethods(n.Name)
	if len(impls) == 0 {
		return l.Refuse(at, "no class that %s extends has a method %s that rowsmith supports", l.fn.class.Name, n.Name)
	}
	return l.choose(n.Name, impls, l.libraryArguments(nil, n.Name, n.Args, at).after(l.this(at)), at)
}
