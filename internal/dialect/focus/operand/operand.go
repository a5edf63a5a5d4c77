// Package operand is FOCUS's type system: an expression of the typed tree together with its format, and the rules
// for converting, comparing, joining and computing with it.
//
// Text is a String, an integer or a smart date a Long, F and D a Double, P a BigDecimal and a date-time a
// LocalDateTime. None is ever null: whether a value is missing is an expression of its own.
package operand

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/syntax"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The kinds that no format has.
const (
	// Condition is a Boolean.
	Condition = usage.DateTime + 1 + iota
	// Open is a value of a row, whose use says how it is read.
	Open
	// Nothing is the constant MISSING.
	Nothing
)

// Operand is a lowered expression. The Width of its text is the most characters that it can have.
type Operand struct {
	usage.Format
	X  tree.Expr
	At diag.Span
	// Short says that the text is padded with blanks to its width, which may be unknown, but that X may lack them.
	// Padding that is only trimmed again is never built.
	Short bool
	// Constant marks a literal, and Spelling is its text.
	Constant bool
	Spelling string
	// Column is the input column that an Open value, or the unknown width of another, comes from.
	Column *record.Field
	// MayBeDate marks the text of a typed source, such as JSON, which may have had no other way to hold a date.
	MayBeDate bool
	Presence
}

// Presence says whether a value is missing.
type Presence struct {
	// Missing is nil for never. It may read what evaluating the value left behind, so it is evaluated after it.
	Missing tree.Expr
	// UsesFields is false for a value made from constants, which has no say in whether a result is missing.
	UsesFields bool
	// Blank says that it is missing only as an empty cell, which read as text is blanks.
	Blank bool
}

// Refusal is what lowering panics with.
type Refusal struct{ Err error }

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// Refuse ends the lowering.
func Refuse(err error) { panic(&Refusal{err}) }

// Refusef ends the lowering with an error at a place.
func Refusef(at diag.Span, format string, args ...any) { Refuse(diag.Errorf(at, format, args...)) }

// Builder makes the operands of one definition.
type Builder struct {
	Program  *tree.Program
	Settings syntax.Settings
	// Field names what is being defined, for the count of cut values.
	Field string
	// Needs is NeverMissing where nothing asks whether a value is missing, so that it needn't be worked out.
	Needs syntax.Missing
	// Unbound says that the columns are not known, and so may have formats.
	Unbound bool
	// Before holds statements that must run before the definition's expression.
	Before []tree.Stmt

	// readings shares what the columns are read as.
	readings tree.PerRow
}

// Site numbers a place for errors.
func (b *Builder) Site(at diag.Span) tree.Site { return b.Program.AddSite(at) }

// Apply calls Go code.
func (b *Builder) Apply(at diag.Span, m *rt.Impl, args ...tree.Expr) tree.Expr {
	if m.Func == nil {
		rt.NewFunc("FOCUS", m)
	}
	return &tree.Apply{Impl: m, Args: args, Site: b.Site(at)}
}

// Volatile marks code that is never computed ahead of the rows, and returns it.
func Volatile(m *rt.Impl) *rt.Impl {
	rt.NewFunc("FOCUS", m).Volatile()
	return m
}

// Failf ends the row.
func Failf(format string, args ...any) {
	panic(rt.NewException(rt.IllegalArgument).Explain(format, args...))
}

// Get reads a variable.
func Get(v *tree.Var) *tree.Get { return &tree.Get{Var: v, T: v.Type} }

// Assign sets a variable.
func Assign(v *tree.Var, x tree.Expr) tree.Stmt { return &tree.Do{X: &tree.Set{Var: v, X: x}} }

// Hold returns an expression that evaluates x, and one that gives the same value again afterwards.
func Hold(x tree.Expr) (first, again tree.Expr) {
	switch x.(type) {
	case *tree.Const, *tree.Get, *tree.Input:
		return x, x
	}
	v := &tree.Var{Name: "held", Type: x.Type()}
	return &tree.Set{Var: v, X: x}, Get(v)
}

// Choose is cond ? then : otherwise.
func Choose(cond, then, otherwise tree.Expr) tree.Expr {
	return &tree.Cond{If: cond, Then: then, Else: otherwise, T: then.Type().Join(otherwise.Type())}
}

// After evaluates first for its effects, and then has the value of x.
func After(first, x tree.Expr) tree.Expr {
	return &tree.Seq{Stmts: []tree.Stmt{&tree.Do{X: first}}, X: x}
}

// Each of these returns a constant of the tree.

func Long(n int64) tree.Expr   { return &tree.Const{Value: value.OfLong(n)} }
func Str(s string) tree.Expr   { return &tree.Const{Value: value.OfString(s)} }
func Bool(b bool) tree.Expr    { return &tree.Const{Value: value.OfBool(b)} }
func Null() tree.Expr          { return &tree.Const{Value: value.Nil} }
func Real(f float64) tree.Expr { return &tree.Const{Value: value.OfDouble(f)} }

// The formats of values that were given none.
var (
	Whole     = usage.Format{Name: "I11", Kind: usage.Integer, Width: 11}
	Double    = usage.Format{Name: "D12.2", Kind: usage.Double, Width: 12, Places: 2}
	Exact     = usage.Format{Name: "P12.2", Kind: usage.Decimal, Width: 12, Places: 2, Unrounded: true}
	Truth     = usage.Format{Kind: Condition}
	AnyString = usage.Format{Name: "STRING", Kind: usage.Text, Varying: true}
)

// Day returns the format YYMD.
func (b *Builder) Day() usage.Format { return b.format("YYMD") }

// Moment returns the format that holds any date-time.
func (b *Builder) Moment() usage.Format { return b.format("HYYMDn") }

func (b *Builder) format(name string) usage.Format {
	f := usage.Must(name)
	f.Window = b.Settings.Window
	return f
}

// Of returns the operand x of a format, at a place.
func Of(f usage.Format, x tree.Expr, at diag.Span) Operand {
	return Operand{Format: f, X: x, At: at, Short: f.Kind == usage.Text && !f.Varying}
}

// With returns o with another format and value.
func (o Operand) With(f usage.Format, x tree.Expr) Operand {
	result := Of(f, x, o.At)
	result.Presence = o.Presence
	return result
}

// Text returns a text constant. The empty one has no blank.
func Text(s string, at diag.Span) Operand {
	f := usage.Format{Kind: usage.Text, Width: max(int(chars.Count(s)), 1), Varying: s == ""}
	return Operand{Format: f, X: Str(s), At: at, Constant: true, Spelling: s}
}

// Number returns a numeric constant.
func Number(spelling string, at diag.Span) Operand {
	d, ok := decimal.Parse(spelling)
	if !ok || d.Precision() > 100 || d.Scale() > 200 || d.Scale() < -200 {
		Refusef(at, "%s is not a number that FOCUS can hold", diag.Quote(spelling))
	}
	o := Operand{Format: Exact, X: &tree.Const{Value: value.OfDecimal(d)}, At: at, Constant: true, Spelling: spelling}
	if n, whole := d.Int64(); whole && d.Scale() == 0 {
		o.Format, o.X = Whole, Long(n)
		o.Width = len(spelling)
	}
	return o
}

// Zero returns what a field of a format holds before it is assigned.
func Zero(f usage.Format) tree.Expr {
	switch f.Kind {
	case usage.Text:
		return Str("")
	case usage.Float, usage.Double:
		return Real(0)
	case usage.Decimal:
		return &tree.Const{Value: value.OfDecimal(decimal.New(0, int32(f.Places)))}
	case usage.DateTime:
		return &tree.Const{Value: value.OfDateTime(usage.NoDateTime)}
	case Open:
		return Null()
	}
	return Long(0)
}

// Describe words the kind of a format's values.
func Describe(f usage.Format) string {
	switch {
	case f.IsLegacyDate():
		return "a legacy date (" + f.Name + ")"
	case f.IsNumber():
		return "a number"
	case f.Kind == usage.Date:
		return "a date (" + f.Name + ")"
	}
	return map[usage.Kind]string{usage.Text: "text", usage.DateTime: "a date-time", Condition: "a condition", Open: "a column", Nothing: "MISSING"}[f.Kind]
}

// mismatch refuses an operand of the wrong kind.
func mismatch(o Operand, want string) {
	err := diag.Errorf(o.At, "expected %s, but this is %s", want, Describe(o.Format))
	switch {
	case o.Kind == usage.Date || o.Kind == usage.DateTime:
		err = err.Hint("FPRINT, DATECVT and HCNVRT convert dates")
	case o.Kind == usage.Text || o.IsNumber():
		err = err.Hint("EDIT and FPRINT convert between text and numbers, and DATECVT reads a date from either")
	}
	Refuse(err)
}

// Combine returns the presence of a value that is computed from some operands.
func (b *Builder) Combine(operands ...Operand) (p Presence) {
	never := false
	for _, o := range operands {
		switch {
		case !o.UsesFields:
		case o.Missing == nil:
			never = true
		case p.Missing == nil:
			p.Missing = o.Missing
		default:
			p.Missing = &tree.Logic{Or: b.Needs == syntax.NeedsAll, X: p.Missing, Y: o.Missing}
		}
		p.UsesFields = p.UsesFields || o.UsesFields
	}
	if never && b.Needs != syntax.NeedsAll || b.Needs == syntax.NeverMissing {
		p.Missing = nil
	}
	return p
}

// Tracking lowers an operand so that it is known whether it is missing.
func (b *Builder) Tracking(lower func() Operand) Operand {
	if b.Needs == syntax.NeverMissing {
		b.Needs = b.Settings.MissingOn
		defer func() { b.Needs = syntax.NeverMissing }()
	}
	return lower()
}

// IsMissing returns the Boolean that says whether a value, already evaluated, is missing.
func (p Presence) IsMissing() tree.Expr {
	if p.Missing == nil {
		return Bool(false)
	}
	return p.Missing
}

// Remember returns an expression that evaluates a condition, and one that tells later whether it was true.
func (b *Builder) Remember(cond tree.Expr) (first, again tree.Expr) {
	v := &tree.Var{Name: "held", Type: rt.Boolean.Type()}
	b.Before = append(b.Before, Assign(v, Bool(false))) // AND and OR may pass over the first
	return &tree.Set{Var: v, X: cond}, Get(v)
}
