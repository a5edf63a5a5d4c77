package tree

import (
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Expr is an expression. Its operands are evaluated from left to right.
type Expr interface{ Type() rt.Type }

// Const is a value that never changes.
type Const struct{ Value value.Value }

// Get reads a variable, which is known here to be of type T.
type Get struct {
	Var *Var
	T   rt.Type
}

// Set assigns a variable, and has the value assigned.
type Set struct {
	Var *Var
	X   Expr
	// Declares starts a new life of the variable.
	Declares bool
}

// IsSet is whether a Tracked variable has been assigned in this row.
type IsSet struct{ Var *Var }

// Input reads a column of the row as it entered the step. A cell that is still text is parsed as the type As;
// Undeclared and Any leave it a cell. If T is not nullable, null throws what Fail gives.
type Input struct {
	Column int
	As     record.Type
	T      rt.Type
	Fail   func() *rt.Exception
	// Number, if not nil, reads a column of text as a Double in the place of As. 0 to 99 are read without it.
	Number func(e *rt.Env, cell string) float64
	Site   Site
}

// Apply calls one overload, on arguments of its parameters' types.
type Apply struct {
	Impl *rt.Impl
	Args []Expr
	Site Site
}

// Dispatch chooses an overload at run time.
type Dispatch struct {
	Call rt.Call
	// Candidates lists all that it might choose.
	Candidates []*rt.Impl
	Args       []Expr
	// Spread says that the last argument is an rt.Spreader, which holds any number of them.
	Spread bool
	T      rt.Type
	Site   Site
}

// Call calls a function of the script.
type Call struct {
	Func *Func
	Args []Expr
	Site Site
}

// Lambda makes a closure.
type Lambda struct {
	Func *Func
	// Inline says that the closure is used only during the call that it is an argument of. It then shares its
	// maker's variables, and nothing is allocated.
	Inline   bool
	Captures []*Var
	// Arity is the number of parameters that callers are told of.
	Arity int
	// TakesOne says that one argument is enough.
	TakesOne bool
	// Takes is the class that its only parameter is declared with, or nil.
	Takes *rt.Class
	// Adapt turns another number of arguments into one for each parameter, or throws.
	Adapt func(e *rt.Env, args []value.Value) []value.Value
	// AlwaysAdapt sends every call through Adapt.
	AlwaysAdapt bool
}

// Arith is arithmetic on two operands of its own type: Integer, Long, Double, or one of the decimals.
type Arith struct {
	Op   arith.Op
	X, Y Expr
	T    rt.Type
	Site Site
}

// Relation is a set of the outcomes of comparing.
type Relation uint8

// The relations.
const (
	Less Relation = 1 << iota
	Equal
	Greater
)

// Compare relates two operands of one scalar type. Doubles follow IEEE 754, and strings are only tested for Equal.
type Compare struct {
	Is   Relation
	X, Y Expr
}

// IsNull is whether X is null.
type IsNull struct{ X Expr }

// NotNull is X, and throws what Fail gives if that is null.
type NotNull struct {
	X    Expr
	Fail func() *rt.Exception
	Site Site
}

// Not negates a Boolean.
type Not struct{ X Expr }

// Logic is && or, with Or set, ||.
type Logic struct {
	Or   bool
	X, Y Expr
}

// Cond is If ? Then : Else.
type Cond struct {
	If, Then, Else Expr
	T              rt.Type
}

// Pick is the one of Options that the Integer Index numbers. The others aren't evaluated.
type Pick struct {
	Index   Expr
	Options []Expr
	T       rt.Type
}

// Advance is whether an rt.Stepper has another element, which it assigns to a Local of that element's type.
type Advance struct {
	Stepper Expr
	Into    *Var
	Site    Site
}

// Concat joins strings into one of type T.
type Concat struct {
	Parts []Expr
	T     rt.Type
	Site  Site
}

// Retype gives X another type, unchecked: a wider one, a narrower one that it is known to have, or another
// kind that is held the same way, as String and GString are. Null, given the type String, is empty text.
type Retype struct {
	X Expr
	T rt.Type
}

// Numeric converts a number or a character as a Java cast does.
type Numeric struct {
	X    Expr
	T    rt.Type
	Site Site
}

// Member reads a slot of an object that implements Holder.
type Member struct {
	X     Expr
	Index int
	T     rt.Type
}

// SetMember assigns a slot, and has the value assigned.
type SetMember struct {
	X     Expr
	Index int
	To    Expr
	// Building marks an assignment to an object that is still being constructed.
	Building bool
}

// Holder is an object of a class that a script defines.
type Holder interface{ Slots(*rt.Env) []value.Value }

// Seq runs statements, which don't jump out of it, and then has the value of X.
type Seq struct {
	Stmts []Stmt
	X     Expr
}

func (x *Const) Type() rt.Type     { return rt.ClassOf(x.Value).Type() }
func (x *Get) Type() rt.Type       { return x.T }
func (x *Set) Type() rt.Type       { return x.X.Type() }
func (*IsSet) Type() rt.Type       { return rt.Boolean.Type() }
func (x *Input) Type() rt.Type     { return x.T }
func (x *Apply) Type() rt.Type     { return x.Impl.Result }
func (x *Dispatch) Type() rt.Type  { return x.T }
func (x *Call) Type() rt.Type      { return x.Func.Result }
func (*Lambda) Type() rt.Type      { return rt.ClosureClass.Type() }
func (x *Arith) Type() rt.Type     { return x.T }
func (*Compare) Type() rt.Type     { return rt.Boolean.Type() }
func (*IsNull) Type() rt.Type      { return rt.Boolean.Type() }
func (x *NotNull) Type() rt.Type   { return x.X.Type().NotNull() }
func (*Not) Type() rt.Type         { return rt.Boolean.Type() }
func (*Logic) Type() rt.Type       { return rt.Boolean.Type() }
func (x *Cond) Type() rt.Type      { return x.T }
func (x *Pick) Type() rt.Type      { return x.T }
func (*Advance) Type() rt.Type     { return rt.Boolean.Type() }
func (x *Concat) Type() rt.Type    { return x.T }
func (x *Retype) Type() rt.Type    { return x.T }
func (x *Numeric) Type() rt.Type   { return x.T }
func (x *Member) Type() rt.Type    { return x.T }
func (x *SetMember) Type() rt.Type { return x.To.Type() }
func (x *Seq) Type() rt.Type       { return x.X.Type() }
