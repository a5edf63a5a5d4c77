package focus

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Table is the rows of another step, which DB_LOOKUP searches.
type Table struct {
	Name   string
	Schema record.Schema
	// Unbound says that its columns are not known.
	Unbound bool
	// cells holds the rows one after another.
	cells []value.Value
}

// Take adds rows. All must be added before the script runs.
func (t *Table) Take(b *record.Batch) {
	for row := range b.Len {
		for column := range t.Schema {
			v := b.Value(row, column).Clone()
			// A cell would refer to the wrong schema, so it is kept as text, which is read in the same ways.
			if v.Kind() == value.Cell && v.Str() == "" {
				v = value.Nil
			} else if v.Kind() == value.Cell {
				v = value.OfString(v.Str())
			}
			t.cells = append(t.cells, v)
		}
	}
}

// Lookup lowers DB_LOOKUP(table, value, column, ..., result).
func (a arguments) Lookup() operand.Operand {
	s, last := a.s, a.Len()-1
	if last%2 == 0 {
		operand.Refusef(a.At(last), "DB_LOOKUP takes a source, pairs of a value and the column that must equal it, and the column to give")
	}
	t, index := a.table(), &index{}
	var values []tree.Expr
	for i := 1; i < last; i += 2 {
		column, field := a.tableColumn(t, i+1)
		o := s.operand(a.args[i])
		k := operand.KeyFor(o, field)
		x, _ := s.Export(s.InKeyFormat(o, k), false)
		values, index.columns, index.keys = append(values, x), append(index.columns, column), append(index.keys, k)
	}
	column, field := a.tableColumn(t, last)
	find := rt.Variadic(func(e *rt.Env, values []value.Value) value.Value {
		if start, found := index.find(e, t, values); found {
			return t.cells[start+column]
		}
		return value.Nil
	}, rt.Any)
	result := operand.OfRow(s.Apply(a.At(0), operand.Volatile(find), values...), field, a.At(last))
	first, again := operand.Hold(result.X)
	result.X = operand.After(s.noteNull(&result, &tree.IsNull{X: first}), again)
	return s.typed(result, *field)
}

func (a arguments) table() *Table {
	var names []string
	for _, t := range a.s.c.Tables {
		if names = append(names, t.Name); strings.EqualFold(t.Name, a.Word(0)) {
			return t
		}
	}
	if a.s.Unbound && len(names) == 0 {
		return &Table{Unbound: true}
	}
	operand.Refuse(diag.Errorf(a.At(0), "there is no source %s to look up%s", diag.Quote(a.At(0).Text()), diag.DidYouMean(a.Word(0), names)).
		Hint("in a flow, read it in a step of that name, and list the step under this one's lookups"))
	return nil
}

func (a arguments) tableColumn(t *Table, i int) (int, *record.Field) {
	name := unqualified(a.Word(i))
	if t.Unbound {
		return 0, &record.Field{Name: name}
	}
	column, err := findField(t.Schema, name)
	if column < 0 {
		operand.Refuse(diag.At(a.At(i), cmp.Or(err, t.Schema.Unknown(a.At(i).Text()))))
	}
	return column, &t.Schema[column]
}

// findField returns the column that has a name, in its file or in its Master File, or -1.
func findField(schema record.Schema, name string) (int, error) {
	column, err := schema.Find(name)
	if column < 0 && err == nil && name != "" {
		column = slices.IndexFunc(schema, func(f record.Field) bool { return key(f.Usage.Name) == key(name) })
	}
	return column, err
}

// index finds the first row of a table whose columns equal some values. It is built at the first search.
type index struct {
	columns []int
	keys    []usage.Format

	once sync.Once
	// starts holds where the row of each key starts.
	starts keyed.Index
	// fault is a cell of the table that can't be a key, for which no search can be trusted.
	fault error
}

func (x *index) find(e *rt.Env, t *Table, values []value.Value) (start int, found bool) {
	if x.once.Do(func() { x.build(t) }); x.fault != nil {
		panic(&record.Fatal{Err: x.fault})
	}
	b := e.Buffer()
	for i, v := range values {
		b, _ = operand.AppendKey(b, v, nil, &x.keys[i])
	}
	held := x.starts.Get(keyed.Hash(value.Borrow(b)), value.Borrow(b))
	e.String(b[:0])
	at, _ := binary.Uvarint(held)
	return int(at), held != nil
}

func (x *index) build(t *Table) {
	// A cell with two readings panics, and every worker must learn of it.
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *record.Fatal:
			x.fault = r.Err
		default:
			panic(r)
		}
	}()
	var b, held []byte
	for start := 0; start < len(t.cells); start, b = start+len(t.Schema), b[:0] {
		for i, column := range x.columns {
			var ok bool
			if b, ok = operand.AppendKey(b, t.cells[start+column], &t.Schema[column], &x.keys[i]); !ok {
				x.fault = diag.Errorf(diag.Span{}, "the field %s of %s holds %s, which is not %s", diag.Quote(t.Schema[column].Name),
					t.Name, diag.Quote(operand.Spell(t.cells[start+column])), operand.Describe(x.keys[i]))
				return
			}
		}
		key := value.Borrow(b)
		if hash := keyed.Hash(key); x.starts.Get(hash, key) == nil {
			held = binary.AppendUvarint(held[:0], uint64(start))
			x.starts.Put(hash, key, held)
		}
	}
}
