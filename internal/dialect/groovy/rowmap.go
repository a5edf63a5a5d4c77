package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// rowFuncs is the functions by which a script uses the row as a map: by computed names, or whole. Each is nil
// until something calls it, and gets its body last, when all the fields are known.
type rowFuncs struct {
	get, put, snapshot, keys *tree.Func
	// putAt is the first place that assigns by a computed name.
	putAt diag.Span
	names *fieldNames
}

func (l *lowerer) rowFunc(f **tree.Func, result rt.Type, params ...rt.Type) *tree.Func {
	if *f == nil {
		*f = &tree.Func{Name: "data", Result: result}
		for _, t := range params {
			(*f).Params = append((*f).Params, &tree.Var{Type: t})
		}
		l.Program.Funcs = append(l.Program.Funcs, *f)
	}
	return *f
}

// plain returns x, or if it is the row, a map of its fields as they are now. The map can't be changed, so that no
// assignment is lost in it.
func (l *lowerer) plain(x tree.Expr, at diag.Span) tree.Expr {
	if !isRow(x) {
		return x
	}
	snapshot := &tree.Call{Func: l.rowFunc(&l.rowFuncs.snapshot, jcollect.MapClass.Type()), Site: l.Site(at)}
	return infer.Sequence(infer.Do(x)).Then(snapshot)
}

// fieldsType returns the type of the values in a map of the row as it is now: undeclared cells, or else anything.
func (l *lowerer) fieldsType() rt.Type {
	fields, _ := l.allFields()
	for _, f := range fields {
		if l.Unbound || !l.Facts.Of(f.Variable).Type.Never() || f.column >= 0 && l.Input[f.column].Type != record.Undeclared {
			return rt.Any
		}
	}
	return rt.Cell.Type()
}

// fieldIndex returns the place of the field that a computed name means, or -1.
func (l *lowerer) fieldIndex(name tree.Expr, at diag.Span, missing func(names record.Schema, name string) error) tree.Expr {
	if l.rowFuncs.names == nil {
		l.rowFuncs.names = new(fieldNames)
	}
	names := l.rowFuncs.names
	m := rt.Fn1(func(_ *rt.Env, name string) int32 { return int32(names.find(name, missing)) })
	return l.Apply(at, m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		// A loop asks for the same names in the same order on every row, so each is guessed from the one before.
		type guess struct {
			name   string
			column int32
		}
		arg, after, last := rt.As[string](args[0]), make([]guess, len(names.Schema)+1), int32(-1)
		return rt.Computed(m.Result, func() int32 {
			name := arg.Get()
			if next := &after[last+1]; next.name == name && name != "" {
				last = next.column
			} else {
				e.Site = site
				if last = int32(names.find(name, missing)); last >= 0 {
					*next = guess{names.Schema[last].Name, last}
				}
			}
			return last
		})
	}), name)
}

// fieldNames finds columns by names that are computed for each row. All workers share it.
type fieldNames struct {
	record.Schema
	exact map[string]int
}

// find returns the place of a column. If there is none, the row fails with what missing gives, unless that is nil.
func (f *fieldNames) find(name string, missing func(names record.Schema, name string) error) int {
	if i, ok := f.exact[name]; ok && i >= 0 {
		return i
	}
	i, err := f.Find(name)
	if i < 0 && err == nil && missing != nil {
		err = missing(f.Schema, name)
	}
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	return i
}

// exactNames gives -1 for a name that two columns have.
func exactNames(names record.Schema) map[string]int {
	places := make(map[string]int, len(names))
	for i, field := range names {
		if _, twice := places[field.Name]; twice {
			i = -1
		}
		places[field.Name] = i
	}
	return places
}

func (l *lowerer) computedField(name tree.Expr, at diag.Span) *place {
	call := func(f *tree.Func, args ...tree.Expr) tree.Expr {
		if slices.ContainsFunc(args, infer.IsNever) {
			return infer.Never(args...)
		}
		return &tree.Call{Func: f, Args: args, Site: l.Site(at)}
	}
	return &place{
		get: func() tree.Expr {
			t := l.fieldsType()
			t.Nullable = t.Nullable || len(l.row.new) > 0
			return infer.Retype(call(l.rowFunc(&l.rowFuncs.get, rt.Any, rt.Integer.Type()), l.fieldIndex(name, at, record.Schema.Unknown)), t)
		},
		set: l.assigning(at, func(x tree.Expr) tree.Expr {
			if l.rowFuncs.put == nil {
				l.rowFuncs.putAt = at
			}
			return call(l.rowFunc(&l.rowFuncs.put, rt.Null.Type(), rt.Integer.Type(), rt.Any), l.fieldIndex(name, at, cannotAdd), x)
		}),
	}
}

func cannotAdd(names record.Schema, name string) error {
	return diag.WithHint(&record.Fatal{Err: names.Unknown(name)},
		"columns are settled before the run, so a computed name can't add one; list it with --fields (in a flow, under the step's fields)")
}

// rowMethod lowers the methods of the row that name a field or change one. It returns nil for any other.
func (l *lowerer) rowMethod(row tree.Expr, name string, n *syntax.Call) tree.Expr {
	var s infer.Sequence
	at := n.NameSpan
	switch count := len(n.Args); {
	case count == 1 && (name == "get" || name == "getAt"):
		p := l.fieldPlace(&s, n.Args[0])
		return s.Then(p.get())
	case count == 2 && (name == "put" || name == "putAt"):
		p := l.fieldPlace(&s, n.Args[0])
		x := s.Hold(l.expr(n.Args[1]))
		if key, ok := l.constantName(n.Args[0]); ok {
			l.findField(key, true, n.Args[0].Span())
		}
		old := s.Hold(p.get())
		s.Do(p.set(x))
		return s.Then(old)
	case count == 0 && name == "keySet":
		keys := &tree.Call{Func: l.rowFunc(&l.rowFuncs.keys, jcollect.MapClass.Type()), Site: l.Site(at)}
		s.Do(row)
		made := s.Then(l.method(keys, name, nil, at))
		l.elements[made] = rt.String.Type()
		return made
	case count == 1 && name == "subMap" && !l.Unoptimised && l.listedFields(n.Args[0]) != nil:
		s.Do(row)
		return s.Then(l.subMap(l.listedFields(n.Args[0]), at))
	case count == 1 && name == "containsKey":
		return l.hasField(n.Args[0])
	case count > 0 && (name == "putAll" || name == "leftShift"):
		if _, named := n.Args[0].(*syntax.Entry); named {
			return l.putEntries(row, n.Args, at)
		}
		return l.putAllFields(row, n.Args[0], at)
	case among(name, "remove clear removeAll retainAll putIfAbsent compute computeIfAbsent computeIfPresent merge replace replaceAll"):
		return l.Refuse(at, "data.%s is not supported: columns are settled before the run, and a field is changed by assigning it", name)
	}
	return nil
}

// listedFields returns the input's fields that a literal list names exactly, or nil if x is anything else.
func (l *lowerer) listedFields(x syntax.Expr) (fields []*field) {
	list, ok := x.(*syntax.List)
	if !ok {
		return nil
	}
	all, _ := l.allFields()
	for _, item := range list.Items {
		name, _ := soleString([]syntax.Expr{item})
		column, known := l.row.exact[name]
		if name == "" || !known || column < 0 || column >= len(l.Input) {
			return nil
		}
		fields = append(fields, all[column])
	}
	return fields
}

// subMap makes a map of some fields, and reads no others.
func (l *lowerer) subMap(fields []*field, at diag.Span) tree.Expr {
	values := make([]tree.Expr, len(fields))
	for i, f := range fields {
		values[i] = l.readField(f, at)
	}
	return l.Literal(at, jcollect.LinkedHashMapClass, func(e *rt.Env, values []value.Value) value.Value {
		m := jcollect.NewLinkedMap(e)
		for i, f := range fields {
			m.Put(e, value.OfString(f.Name), values[i])
		}
		return value.OfObject(m)
	}, values...)
}

// hasField is containsKey. A new field counts once it has a value.
func (l *lowerer) hasField(key syntax.Expr) tree.Expr {
	var s infer.Sequence
	at := key.Span()
	if name, ok := l.constantName(key); ok {
		f := l.findField(name, false, at)
		if f == nil || f.column >= 0 {
			return infer.Boolean(f != nil)
		}
		return not(&tree.IsNull{X: l.readField(f, at)})
	}
	name := s.Hold(l.text(l.expr(key), at))
	i := s.Hold(l.fieldIndex(name, at, nil))
	isNew := &tree.Logic{Or: true, X: l.truth(compare(tree.Less, i, infer.Integer(len(l.Input))), at), Y: not(&tree.IsNull{X: l.computedField(name, at).get()})}
	return s.Then(&tree.Logic{X: l.truth(compare(tree.Greater|tree.Equal, i, infer.Integer(0)), at), Y: isNew})
}

// putAllFields assigns a field for each entry of a map.
func (l *lowerer) putAllFields(row tree.Expr, entries syntax.Expr, at diag.Span) tree.Expr {
	if literal, ok := entries.(*syntax.Map); ok && !slices.ContainsFunc(literal.Entries, func(e *syntax.Entry) bool { return e.Key == nil }) {
		all := make([]syntax.Expr, len(literal.Entries))
		for i, entry := range literal.Entries {
			all[i] = entry
		}
		return l.putEntries(row, all, at)
	}
	all := l.argument(l.expr(entries), jcollect.MapClass.Type(), at)
	return infer.Sequence(l.forEach(all, jcollect.EntryClass.Type(), nil, entries.Span(), func(entry tree.Expr) []tree.Stmt {
		var s infer.Sequence
		s.Do(l.computedField(s.Hold(l.text(l.method(entry, "getKey", nil, at), at)), at).set(l.method(entry, "getValue", nil, at)))
		return s
	})).Then(row)
}

func (l *lowerer) putEntries(row tree.Expr, entries []syntax.Expr, at diag.Span) tree.Expr {
	var s infer.Sequence
	var places []*place
	var values []tree.Expr
	for _, x := range entries {
		entry, ok := x.(*syntax.Entry)
		if !ok || entry.Key == nil {
			return l.Refuse(at, "putAll takes one map")
		}
		places, values = append(places, l.fieldPlace(&s, entry.Key)), append(values, s.Hold(l.expr(entry.Value)))
	}
	for i, p := range places {
		s.Do(p.set(values[i]))
	}
	return s.Then(row)
}

func (l *lowerer) defineRowFuncs() {
	fields, names := l.allFields()
	if l.rowFuncs.names != nil {
		*l.rowFuncs.names = fieldNames{names, l.row.exact}
	}
	at := l.Program.Sites[0]
	each := func(f *tree.Func, lower func(f *field) tree.Expr) (all []tree.Expr) {
		for _, field := range fields {
			l.inFunction(f, nil, &function{}, func() { all = append(all, lower(field)) })
		}
		return all
	}
	read := func(f *field) tree.Expr { return l.readField(f, at) }
	pick := func(f *tree.Func, lower func(f *field) tree.Expr) tree.Expr {
		return &tree.Pick{Index: &tree.Get{Var: f.Params[0], T: rt.Integer.Type()}, Options: each(f, lower), T: rt.Any}
	}
	if put := l.rowFuncs.put; put != nil {
		put.Body, put.Last = infer.Do(pick(put, func(f *field) tree.Expr {
			return l.writeField(f, &tree.Get{Var: put.Params[1], T: rt.Any}, l.rowFuncs.putAt)
		})), infer.Null()
	}
	if get := l.rowFuncs.get; get != nil {
		get.Last = pick(get, read)
	}
	if snapshot := l.rowFuncs.snapshot; snapshot != nil {
		snapshot.Last = keptUntilAssigned(l.rowAsMap(names, each(snapshot, read), at), fields)
	}
	if keys := l.rowFuncs.keys; keys != nil {
		keys.Last = l.rowAsMap(names, each(keys, func(f *field) tree.Expr {
			if f.column >= 0 {
				return infer.Null()
			}
			return read(f)
		}), at)
	}
}

// keptUntilAssigned returns x, which reads the fields, but computes it only once while the row has assigned none.
func keptUntilAssigned(x tree.Expr, fields []*field) tree.Expr {
	kept := &tree.Var{Name: "data", Type: x.Type(), Storage: tree.Global, Tracked: true}
	var holds tree.Expr = &tree.IsSet{Var: kept}
	assigned := 0
	for _, f := range fields {
		if f.Tracked {
			holds, assigned = &tree.Logic{X: holds, Y: not(&tree.IsSet{Var: &f.Var})}, assigned+1
		}
	}
	if assigned > mostWatched || infer.IsNever(x) {
		return x
	}
	return infer.Cond(holds, &tree.Get{Var: kept, T: kept.Type}, &tree.Set{Var: kept, X: x})
}

// mostWatched is how many fields can be tested for much less than it costs to copy them.
const mostWatched = 32

// rowAsMap makes a map that can't be changed of the fields' values. A new field is in it once it has one.
func (l *lowerer) rowAsMap(names record.Schema, values []tree.Expr, at diag.Span) tree.Expr {
	old, distinct := len(l.Input), len(l.row.exact) == len(names)
	keys := make([]value.Value, len(names))
	for i := range keys {
		keys[i] = value.OfString(names[i].Name)
	}
	return copiedBy(l.Literal(at, jcollect.MapClass, func(e *rt.Env, values []value.Value) value.Value {
		if distinct {
			return value.OfObject(jcollect.FrozenMap(e, keys, values, old))
		}
		m := jcollect.NewLinkedMap(e)
		for i, v := range values {
			if i < old || !v.IsNull() {
				m.Put(e, keys[i], v)
			}
		}
		return value.OfObject(m.Unmodifiable())
	}, values...), func(_ *rt.Env, frozen value.Value) value.Value { return frozen })
}
