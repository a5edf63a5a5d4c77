package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// emission is a call of emit. Its statement gets its values last, when the columns are known.
type emission struct {
	*tree.Emit
	at diag.Span
	// given holds the values that the call names. If record is not nil, that map may name any field, or if closed is
	// set, only the named ones.
	given  map[*field]tree.Expr
	record tree.Expr
	named  []*field
	closed bool
}

// rowCall lowers emit(record) and skip(), or returns nil for any other call.
func (l *lowerer) rowCall(n *syntax.Call) tree.Expr {
	if n.Name != "emit" && n.Name != "skip" {
		return nil
	}
	l.noteRowUse(true, n.NameSpan)
	switch {
	case l.formula != 0:
		return l.Refuse(n.NameSpan, "an expression can't output or skip rows")
	case n.Name == "emit":
		return l.emit(n)
	case len(n.Args) > 0:
		return l.Refuse(n.NameSpan, "skip takes no arguments")
	}
	return infer.Sequence{&tree.Skip{}}.Then(infer.Null())
}

func (l *lowerer) emit(n *syntax.Call) tree.Expr {
	var s infer.Sequence
	at := n.NameSpan
	e := &emission{Emit: &tree.Emit{Site: l.Site(at)}, at: at, given: map[*field]tree.Expr{}}
	entries, literal := constantEntries(n.Args)
	switch {
	case literal:
		for _, entry := range entries {
			x := s.Hold(l.expr(entry.Value))
			if f := l.findField(entry.Key.(*syntax.String).Value, true, entry.Key.Span()); f != nil {
				e.given[f] = x
			}
		}
	case len(n.Args) != 1:
		return l.Refuse(at, "emit takes one record: a map, data, or what factory.create() made")
	default:
		if x := l.operand(n.Args[0]); isRow(x) {
			s.Do(x)
		} else {
			keys, v := recordKeys{lowerer: l, followed: map[string]bool{}}, l.local(dotted(n.Args[0]))
			keys.of(n.Args[0])
			e.named, e.closed = keys.fields, v != nil && v.plainRecord
			e.record = s.Hold(l.argument(x, jcollect.MapClass.Type(), at))
		}
	}
	l.emissions = append(l.emissions, e)
	return append(s, e.Emit).Then(infer.Null())
}

// constantEntries returns the entries of a map literal or of named arguments, if all their keys are constants.
func constantEntries(args []syntax.Expr) (entries []*syntax.Entry, ok bool) {
	for _, arg := range args {
		if entry, named := arg.(*syntax.Entry); named {
			entries = append(entries, entry)
		} else if literal, isMap := arg.(*syntax.Map); isMap && len(args) == 1 {
			entries = literal.Entries
		} else {
			return nil, false
		}
	}
	return entries, len(args) > 0 && !slices.ContainsFunc(entries, func(entry *syntax.Entry) bool {
		_, constant := entry.Key.(*syntax.String)
		return !constant
	})
}

// recordKeys makes a column of each constant key that the script gives to a record.
type recordKeys struct {
	*lowerer
	// followed holds the variables that have been looked into.
	followed map[string]bool
	fields   []*field
}

func (k *recordKeys) declare(key syntax.Expr) {
	if name, ok := key.(*syntax.String); ok {
		k.fields = append(k.fields, k.findField(name.Value, true, name.At))
	}
}

func (k *recordKeys) of(record syntax.Node) {
	switch x := record.(type) {
	case *syntax.Map:
		for _, entry := range x.Entries {
			if k.declare(entry.Key); entry.Key == nil {
				k.of(entry.Value)
			}
		}
	case *syntax.Binary:
		k.of(x.X)
		k.of(x.Y)
	case *syntax.Ternary:
		k.of(x.Then)
		k.of(x.Else)
	case *syntax.Ident:
		if !k.followed[x.Name] && x.Name != "data" {
			k.followed[x.Name] = true
			k.ofVariable(x.Name)
		}
	}
}

// ofVariable looks through the script for what is put in the variables of a name.
func (k *recordKeys) ofVariable(name string) {
	syntax.Inspect(k.script, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Var:
			if n.Name == name && n.Init != nil {
				k.of(n.Init)
			}
		case *syntax.Call:
			if dotted(n.X) == name && n.Name == "put" && len(n.Args) == 2 {
				k.declare(n.Args[0])
			}
		case *syntax.Assign:
			switch target := n.Target.(type) {
			case *syntax.Ident:
				if target.Name == name {
					k.of(n.Value)
				}
			case *syntax.Index:
				if dotted(target.X) == name && len(target.Args) == 1 {
					k.declare(target.Args[0])
				}
			case *syntax.Property:
				if dotted(target.X) == name && target.Dynamic == nil {
					k.fields = append(k.fields, k.findField(target.Name, true, target.NameSpan))
				}
			}
		}
		return true
	})
}

// startsRecord reports whether x makes a new map whose keys are all constants.
func (l *lowerer) startsRecord(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Call:
		return l.isBuiltIn(x.X, "factory")
	case *syntax.Map:
		_, constant := constantEntries([]syntax.Expr{x})
		return constant
	}
	return false
}

// mayName reports whether e's record may name a field.
func (e *emission) mayName(f *field) bool {
	return e.record != nil && (!e.closed || slices.Contains(e.named, f))
}

// emitted returns the type of what emit may put in a field, other than the field's own value.
func (l *lowerer) emitted(f *field) (t rt.Type) {
	for _, e := range l.emissions {
		if e.mayName(f) {
			return rt.Any
		}
		if x, ok := e.given[f]; ok {
			t = t.Join(x.Type())
		}
	}
	return t
}

// finishEmissions gives each emit a value for every column that the script writes.
func (l *lowerer) finishEmissions(fields []*field, names record.Schema) {
	for _, e := range l.emissions {
		var placed tree.Expr
		for _, write := range l.Program.Writes {
			f := fields[write.Column]
			x, given := e.given[f]
			if !given {
				x = l.current(f, e.at)
			}
			if e.mayName(f) {
				// The first column sorts out the whole record.
				var s infer.Sequence
				if placed == nil {
					placed = s.Hold(l.Apply(e.at, placer(fieldNames{names, l.row.exact}), e.record))
				}
				x = s.Then(l.Apply(e.at, picker(write.Column), placed, x))
			}
			e.Values = append(e.Values, x)
		}
	}
}

// current returns a field's value as it would be output if the row ended now.
func (l *lowerer) current(f *field, at diag.Span) tree.Expr {
	untouched := infer.Null()
	if f.column >= 0 {
		untouched = &tree.Input{Column: f.column, As: record.Any, T: rt.Any, Site: l.Site(at)}
	}
	if f.Type.Never() {
		return untouched
	}
	f.Tracked = true
	return infer.Cond(&tree.IsSet{Var: &f.Var}, &tree.Get{Var: &f.Var, T: f.Type}, untouched)
}

// placer returns the function that puts a record's values in the order of the columns.
func placer(names fieldNames) *rt.Impl {
	blank := slices.Repeat([]value.Value{omitted}, len(names.Schema))
	return rt.Fn1(func(e *rt.Env, m *jcollect.Map) *jcollect.List {
		placed := jcollect.ListWithRoom(e, len(blank))
		placed.Items = append(placed.Items, blank...)
		for key, v := range m.All(e) {
			placed.Items[names.find(ops.Text(e, key), cannotAdd)] = v
		}
		return placed
	})
}

// picker returns the function that gives a column's value among those that were placed, or else its other argument.
func picker(column int) *rt.Impl {
	return rt.Fn2(func(_ *rt.Env, placed, otherwise value.Value) value.Value {
		if v := placed.Object().(*jcollect.List).Items[column]; v != omitted {
			return v
		}
		return otherwise
	})
}
