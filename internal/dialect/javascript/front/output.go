package front

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Output is a column that takes the value of a variable when the main script ends.
type Output struct {
	// Name is a Global or a Field.
	Name *Name
	// Column is its place in Script.Output. It replaces a field if that is within Script.Input.
	Column int
	// Unset is how a Field is read for a row that didn't assign it. It is nil if the column then stays as it is.
	Unset *Read
	At    diag.Span

	label string
	typ   record.Type
	// copies says that a string may be a cell that was only copied.
	copies bool
}

func (s *Script) chooseOutputs() error {
	s.Output = slices.Clone(s.Input)
	if s.Mode != Step {
		return nil
	}
	grid := s.Grid
	if s.Apply {
		grid = s.applyGrid()
	}
	for _, line := range grid {
		if err := s.addOutput(line); err != nil {
			return err
		}
	}
	return nil
}

func (s *Script) applyGrid() (grid []GridField) {
	for _, name := range s.Globals {
		if name.Kind == Field && name.Assigned {
			grid = append(grid, GridField{Name: name.Name, Replace: true, At: name.At})
		}
	}
	for _, line := range s.Grid {
		if name := s.globals[line.Name]; name == nil || name.Kind != Field {
			grid = append(grid, line)
		}
	}
	if len(s.Grid) > 0 {
		return grid
	}
	for _, name := range s.Globals {
		if name.Kind == Global && name.listed && name != s.Status && name.Name != statusName && name.holds == nil {
			grid = append(grid, GridField{Name: name.Name, At: name.At})
		}
	}
	return grid
}

func (s *Script) addOutput(line GridField) error {
	name := s.outputName(line.Name)
	if name == nil {
		var own []string
		for _, name := range s.Globals {
			if name.Kind == Global {
				own = append(own, name.Name)
			}
		}
		return diag.Errorf(line.At, "the script has no variable %s to output%s", diag.Quote(line.Name), diag.DidYouMean(line.Name, own))
	}
	out := &Output{Name: name, At: cmp.Or(name.At, line.At), typ: line.Type, Column: len(s.Output)}
	if line.Replace {
		column, err := s.replaced(line)
		if err != nil {
			return diag.At(line.At, err)
		}
		out.Column = column
	} else {
		s.Output = append(s.Output, record.Field{Name: s.freeName(cmp.Or(line.Rename, line.Name))})
	}
	out.label = s.Output[out.Column].Name
	if name.Kind == Field && (out.Column != name.Column || line.Type != record.Undeclared) {
		out.Unset = &Read{Column: name.Column, At: out.At, field: s.Input[name.Column]}
		s.Reads = append(s.Reads, out.Unset)
	}
	// Of two lines that replace one field, the later wins.
	s.Outputs = append(slices.DeleteFunc(s.Outputs, func(o *Output) bool { return o.Column == out.Column }), out)
	return nil
}

// outputName returns the variable that a line of the grid names, or nil.
func (s *Script) outputName(spelled string) *Name {
	name := s.globals[spelled]
	if name != nil && (name.Kind == Global || name.Kind == Field) {
		return name
	}
	column := slices.IndexFunc(s.Input, func(f record.Field) bool { return f.Name == spelled })
	switch {
	case name != nil && name.Kind == Unknown && s.Dynamic != "":
		name.Kind, name.MayBeUnbound = Global, true
		return name
	case column >= 0:
		name = &Name{Name: spelled, Kind: Field, Column: column, bit: len(s.Globals)}
	case s.Dynamic != "":
		name = &Name{Name: spelled, Kind: Global, MayBeUnbound: true, bit: len(s.Globals)}
	default:
		return nil
	}
	s.globals[spelled], s.Globals = name, append(s.Globals, name)
	return name
}

// replaced returns the column that a line replaces: the one called as its variable is, or else as it is renamed.
func (s *Script) replaced(line GridField) (int, error) {
	for _, name := range []string{line.Name, line.Rename} {
		if column, err := s.Input.Find(name); name != "" && (column >= 0 || err != nil) {
			return column, err
		}
	}
	name := cmp.Or(line.Rename, line.Name)
	if !s.Unbound {
		return 0, fmt.Errorf("nothing can be replaced: %w", s.Input.Unknown(name))
	}
	field := record.Field{Name: name, Spelled: true}
	s.Output, s.Input = slices.Insert(s.Output, len(s.Input), field), append(slices.Clip(s.Input), field)
	for _, o := range s.Outputs {
		if o.Column >= len(s.Input)-1 {
			o.Column++
		}
	}
	return len(s.Input) - 1, nil
}

// freeName follows Kettle's grid in numbering a name that the row already has in any case.
func (s *Script) freeName(name string) string {
	free := name
	taken := func() bool {
		for i := range s.Output {
			if other := s.Output[i].Name; other == free || !s.Apply && strings.EqualFold(other, free) {
				return true
			}
		}
		return false
	}
	for n := 1; taken(); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// settle gives the column its type, given what the variable may hold.
func (o *Output) settle(s *Script, holds shape, sample record.Sample) {
	if s.globals["putRow"] != nil {
		holds |= unknown
	}
	o.copies = holds&copied != 0
	if o.typ == record.Undeclared {
		o.typ = holds.columnType()
	}
	field := record.Field{Name: o.label, Type: o.typ}
	if o.copies && (o.typ == record.Undeclared || o.typ == record.Any) {
		field.Sample = sample
	}
	if o.Name.Kind == Field && o.Unset == nil && o.Name.mayBeUnset {
		if old := s.Input[o.Column]; old.Type != field.Type {
			field.Type, field.Sample = record.Any, field.Sample.Merge(old.Sample)
		}
	}
	s.Output[o.Column] = field
}

// Convert returns a variable's value as a value of the column. It panics as an rt function does.
func (o *Output) Convert(e *rt.Env, v value.Value) value.Value {
	switch k := v.Kind(); {
	case js.IsNullish(v):
		return value.Nil
	case k == value.String && o.copies:
		return o.fromCell(e, v.Str())
	case o.typ == record.String && k == value.String:
		return v
	case o.typ == record.String:
		return value.OfString(js.ToString(e, v))
	case k == value.Double:
		return o.fromNumber(e, v.Double())
	case o.typ == record.Any || o.typ == record.Undeclared:
		return o.exported(e, v)
	}
	converted, ok := o.fromOther(e, v)
	if !ok {
		panic(o.misfit(e, v))
	}
	return converted
}

func (o *Output) exported(e *rt.Env, v value.Value) value.Value {
	if js.TypeOf(v) == "function" {
		panic(&rt.Failure{Err: fmt.Errorf("the output %s is a function, which a field can't hold", diag.Quote(o.label))})
	}
	return rt.Export(e, v)
}

func (o *Output) fromCell(e *rt.Env, cell string) value.Value {
	if o.typ == record.Undeclared || o.typ == record.Any {
		return value.OfCell(cell, 0)
	}
	v, ok := o.typ.Parse(cell)
	if !ok {
		return o.strict().Convert(e, value.OfString(cell))
	}
	return v
}

func (o *Output) strict() *Output { return &Output{label: o.label, typ: o.typ} }

func (o *Output) fromNumber(e *rt.Env, f float64) value.Value {
	switch finite := f-f == 0; {
	case o.typ == record.Number || o.typ == record.Any || o.typ == record.Undeclared:
		return value.OfDouble(unsigned(f))
	case o.typ == record.Integer && f >= math.MinInt64 && f < math.MaxInt64:
		return value.OfLong(int64(f))
	case o.typ == record.Decimal && finite:
		return value.OfDecimal(decimal.Shortest(unsigned(f), 64))
	case (o.typ == record.Date || o.typ == record.Timestamp) && finite:
		return o.fromDate(e, js.NewDate(f))
	}
	panic(o.misfit(e, value.OfDouble(f)))
}

// unsigned drops the sign of a zero, which JavaScript never prints.
func unsigned(f float64) float64 {
	if f == 0 {
		return 0
	}
	return f
}

func (o *Output) fromDate(e *rt.Env, d *js.Date) value.Value {
	if !d.Valid() {
		panic(o.misfit(e, value.OfObject(d)))
	}
	return o.narrowed(d.Export(e))
}

func (o *Output) narrowed(timestamp value.Value) value.Value {
	if timestamp.Kind() != value.DateTime {
		return timestamp
	}
	switch t := timestamp.DateTime(); o.typ {
	case record.Date:
		return value.OfDate(t.Date())
	case record.Time:
		return value.OfTime(t.Time())
	}
	return timestamp
}

// fromOther converts what is neither null nor a double to a type that isn't text.
func (o *Output) fromOther(e *rt.Env, v value.Value) (value.Value, bool) {
	temporal := o.typ == record.Date || o.typ == record.Time || o.typ == record.Timestamp
	if d, ok := v.Object().(*js.Date); ok && temporal {
		return o.fromDate(e, d), true
	}
	if v.Kind() == value.Object && o.typ != record.Bytes {
		v = o.exported(e, v)
	}
	switch k := v.Kind(); {
	case k == value.Bool:
		return v, o.typ == record.Boolean
	case k.IsNumber() && o.typ == record.Decimal && !k.IsFloat():
		return value.OfDecimal(v.Decimal()), true
	case k.IsNumber() && o.typ == record.Integer && !k.IsFloat():
		n, ok := v.Decimal().Trunc().Int64()
		return value.OfLong(n), ok
	case k.IsNumber():
		return o.fromNumber(e, v.AsDouble()), true
	case k.IsTemporal():
		return o.narrowed(v), temporal && (k == value.DateTime || o.typ == record.Timestamp && k == value.Moment || o.typ == record.Date && k == value.Date)
	case o.typ == record.Bytes:
		return toBytes(e, v)
	case k == value.String:
		// Kettle refuses most text here. Text that spells a value of the type can mean nothing else.
		return o.typ.Parse(v.Str())
	}
	return v, false
}

func toBytes(e *rt.Env, v value.Value) (value.Value, bool) {
	if v = rt.Export(e, v); v.Kind() != value.List {
		return v, v.Kind() == value.Bytes
	}
	b := make([]byte, len(v.Items()))
	for i, item := range v.Items() {
		if !item.Kind().IsNumber() || item.AsDouble() != float64(item.AsInt()) || item.AsInt() < math.MinInt8 || item.AsInt() > math.MaxUint8 {
			return v, false
		}
		b[i] = byte(item.AsInt())
	}
	return value.OfBytes(string(b)), true
}

func (o *Output) misfit(e *rt.Env, v value.Value) *rt.Failure {
	shown := js.ToString(e, v)
	if v.Kind() != value.Double && v.Kind() != value.Bool {
		shown = diag.Quote(shown)
	}
	return &rt.Failure{Err: fmt.Errorf("the output %s is %s, which doesn't fit its type, %s", diag.Quote(o.label), shown, o.typ)}
}

// Expr is Convert on a typed expression. What it gives needs no more converting.
func (o *Output) Expr(x tree.Expr, site tree.Site) tree.Expr {
	var m *rt.Impl
	switch t := x.Type(); {
	case t.Class == rt.String && !o.copies && (o.typ == record.String || o.typ == record.Any):
		return x
	case t.Class == rt.Boolean && (o.typ == record.Boolean || o.typ == record.Any):
		return x
	case t == rt.Double.Type() && (o.typ == record.Number || o.typ == record.Any):
		m = rt.Fn1(func(_ *rt.Env, f float64) float64 { return unsigned(f) })
	default:
		m = rt.Fn1(o.Convert)
		x = &tree.Retype{X: x, T: rt.Any}
	}
	rt.NewFunc("an output", m).Role = rt.Constructor
	return &tree.Apply{Impl: m, Args: []tree.Expr{x}, Site: site}
}

// Export returns a JavaScript value as a value of a row, for a function of another file or from one of this.
func Export(e *rt.Env, v value.Value) value.Value {
	return (&Output{label: "of the function", typ: record.Any}).Convert(e, v)
}
