// Package front settles all that the two tiers must agree on: it parses a step's scripts, resolves every name,
// decides how each use of a field is read and how each output is converted, and works out what the scripts
// carry from row to row. A tier walks goja's syntax tree and asks the Script about the identifiers in it.
//
// # Fields
//
// Every identifier that reads a field has its own Read, which gives a plain JavaScript value and is evaluated
// only when the script gets there. No value.Cell ever reaches a script: one that is merely copied travels as
// a string, and its Output turns it back. A field that the script assigns is a variable that starts each row
// unset; a use gives the variable if it is set, and otherwise its own Read.
//
// # A row
//
// The main script runs; then Script.Status, if there is one, is read (see Status); then, unless the row is
// dropped, each Output converts its variable. An Output whose Name is an unset field leaves its column alone.
package front

import (
	"cmp"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Mode says what the scripts are for.
type Mode uint8

// The modes.
const (
	// Step runs Main on each row.
	Step Mode = iota
	// Eval runs Main once with no row, for the value of its last statement.
	Eval
	// FunctionFile runs Main once with no row, and offers its top-level functions.
	FunctionFile
)

// Options is a step as the user gave it.
type Options struct {
	Mode Mode
	// Start and End may be nil.
	Main, Start, End *diag.Source
	// Tabs are the further scripts, which LoadScriptFromTab runs.
	Tabs []Tab

	Input record.Schema
	// Unbound checks the scripts with no data: a name that is nothing else is taken as an undeclared field.
	Unbound bool
	Grid    []GridField
	// Apply replaces each field that the script assigns and, if Grid is empty, outputs Main's top-level variables.
	Apply bool
	// Compatible is Kettle's compatibility mode, and Quirks its wrapper objects and its rule for trans_Status.
	Compatible, Quirks bool

	// Host says which of the added functions are allowed. If it is nil, all are.
	Host *sandbox.Host
	// Functions is the function files. What they keep from row to row is for tree.Program.Analyse to find.
	Functions *link.Set
	// Loaded marks code that a running script has loaded, whose names can't be checked.
	Loaded bool
	// PlainClasses rewrites classes for the typed tier, which must ask IsStrict.
	PlainClasses bool
}

// Tab is a named script.
type Tab struct {
	Name   string
	Source *diag.Source
}

// GridField is a line of the output grid.
type GridField struct {
	Name, Rename string
	// Type is record.Undeclared if the value keeps the type that it has.
	Type    record.Type
	Replace bool
	At      diag.Span
}

// Script is a step's scripts and what is known of them.
type Script struct {
	Options
	// Library holds the added functions. Of those of one name, the first is the one to call.
	Library *rt.Library
	// StartPart and EndPart may be nil.
	MainPart, StartPart, EndPart *Part
	// Parts lists every script, the tabs included, in the order of their positions.
	Parts []*Part
	// Globals lists the names of every kind but Local, in the order in which they first appear.
	Globals []*Name
	// Reads lists the uses of fields.
	Reads []*Read

	Outputs []*Output
	// Output is the schema of the rows that leave the step.
	Output record.Schema
	// Read lists the columns of the input that the scripts may read, and Written those of Output that they may write.
	Read, Written []int
	firstChanged  int
	// Status is trans_Status, or nil if no script assigns it.
	Status *Name

	// MayAbort says that Status may be set to Abort.
	MayAbort bool

	// Ordered says why the rows must go through one worker in order. It is empty if they needn't, and then
	// the start script does nothing but set variables and log, so each worker may run it for itself.
	Ordered string
	// OrderedIfCompiled is the same for the typed tier, where the language's own functions can't be given properties.
	OrderedIfCompiled string
	// SharesTime says that the compiled workers agree on the start script's time only if they are of one process.
	SharesTime bool
	// LeavesNothing says that no compiled row leaves anything for the next, though the start script may run only once.
	LeavesNothing bool
	// Dynamic names what lets a script reach variables that can't be seen here, such as eval. It is usually empty.
	Dynamic string
	// ChangesField says that a script may change the date, list or record that a field holds, which each use of the
	// field must then see.
	ChangesField bool
	// Notes lists the places where Options.Quirks would change the result.
	Notes []*diag.Error

	// Extensions lists the methods that the scripts give to the language's classes.
	Extensions []*Extension

	// usesThis holds the functions that do, and nil for the top level. arguments holds those that use theirs.
	usesThis  map[ast.Node]bool
	arguments map[ast.Node]*Name

	names   map[*ast.Identifier]*Name
	globals map[string]*Name
	reads   map[*ast.Identifier]*Read
	eachOf  map[int]bool
	frozen  map[ast.Node]bool
	classes map[unistring.String]*ast.ClassLiteral // those that have been rewritten
	places
	// startCode and rowCode list the scripts and functions that may run before the first row, and after that.
	startCode, rowCode []ast.Node
}

// Part is one script. Positions are unique among the parts of a Script.
type Part struct {
	// Name is that of a tab, and otherwise empty.
	Name    string
	Source  *diag.Source
	Program *ast.Program
	// ReadsRow says that the script, or a function that it may call, uses a field or the row API.
	ReadsRow bool

	base int
}

// Kind says what a name stands for.
type Kind uint8

// The kinds of name.
const (
	// Local is a parameter, or a variable or function of a function, a block or a catch clause.
	Local Kind = iota
	// Global is a top-level variable or function of the scripts, declared or merely assigned.
	Global
	// Field is a column of the input.
	Field
	// Constant is one of the values of trans_Status, held in Name.Number.
	Constant
	// Added is a function of Script.Library.
	Added
	// Linked is a function of a function file.
	Linked
	// Builtin is a global of the language: Math, parseInt, undefined, NaN.
	Builtin
	// Arguments is a function's arguments object.
	Arguments
	// Java is java, Packages, importClass or the like, or a class that one of those may have imported.
	Java
	// Host is what only the step can supply: row, rowMeta, putRow, createRowCopy, getInputRowMeta, getOutputRowMeta,
	// getProcessCount, LoadScriptFromTab, LoadScriptFile, _step_, _TransformationName_ and the name of a tab.
	Host
	// Unknown is a name that is nothing at all. It is allowed under typeof, in a script that tests it so or
	// catches the error, and in a Dynamic script. Reading it throws a ReferenceError.
	Unknown
)

// Life says how long the value of a Global matters.
type Life uint8

// The lives.
const (
	// PerRow is a variable that each row assigns before it reads it, or that nothing ever assigns.
	PerRow Life = iota
	// PerRun is a variable that only the start script assigns.
	PerRun
	// Carried is a variable whose value may pass from one row, or from the start script, to a row that may
	// assign it, or to the end script.
	Carried
)

// Name is a variable, or anything else that an identifier stands for.
type Name struct {
	Name string
	Kind Kind
	// At is where it is first declared, or else where it first appears.
	At diag.Span
	// Owner is the *ast.FunctionLiteral or *ast.ArrowFunctionLiteral that a Local belongs to, or nil at top level.
	Owner ast.Node
	// Function is set if the name always stands for this function.
	Function *ast.FunctionLiteral
	// Declared says that there is a var, let, const or function for it, and Lexical that it is a let or a const.
	// A top-level let or const is a Global that its declaration assigns anew for each row.
	Declared, Lexical bool
	// Assigned says that something gives it a value, and Captured that a function other than its Owner uses it.
	Assigned, Captured bool
	// MayBeUnbound marks a Global with no declaration that may be read before it is assigned: a ReferenceError.
	MayBeUnbound bool
	Life         Life
	// Column is a Field's place in the input.
	Column int
	// Number is the value of a Constant.
	Number float64

	// OnlyCalled says that the name is never used as a value.
	OnlyCalled bool
	// Inert says that no row can give anything to what the variable holds. sealed is the same but for Java's own doing.
	Inert, sealed bool

	// holds is the function that is the only value that it is ever given.
	holds       ast.Node
	assignments int
	constant    bool
	parameter   bool
	// assignedWithin says that a function other than its Owner assigns it.
	assignedWithin bool
	// readEarly marks a Global that only the main script assigns and that it may read first, and tested one under typeof.
	readEarly, tested bool
	// mayBeUnset marks a Field that some rows may leave unassigned.
	mayBeUnset bool
	// listed marks a top-level variable of the main script.
	listed bool
	// functions holds the names of those in the object that it holds, if nothing can change that.
	functions map[string]bool
	// bit numbers the Globals and Fields.
	bit     int
	shape   shape
	demands demand
}

// NameOf returns what an identifier stands for, in a declaration or a use. It is nil for a label or a property.
// For the shorthand {x}, pass the address of the property's Name.
func (s *Script) NameOf(id *ast.Identifier) *Name { return s.names[id] }

// Once reports whether only one place gives the name a value, as its call does to a parameter.
func (n *Name) Once() bool { return n.assignments == 1 }

// UsesThis reports whether a function does.
func (s *Script) UsesThis(function ast.Node) bool { return s.usesThis[function] }

// ArgumentsOf returns the arguments object of a function, or nil if it doesn't use that.
func (s *Script) ArgumentsOf(function ast.Node) *Name { return s.arguments[function] }

// ReadOf returns how an identifier that stands for a Field is read, or nil if it is only assigned there.
func (s *Script) ReadOf(id *ast.Identifier) *Read { return s.reads[id] }

// IsForEach reports whether a loop is Rhino's `for each (x in y)`, which visits the values where a plain
// for-in visits their keys.
func (s *Script) IsForEach(loop *ast.ForInStatement) bool { return s.eachOf[int(loop.For)] }

// Span returns where a node is.
func (s *Script) Span(n ast.Node) diag.Span { return s.Between(int(n.Idx0()), int(n.Idx1())) }

// Between returns the span between two positions of the syntax tree.
func (s *Script) Between(start, end int) diag.Span {
	for i := len(s.Parts) - 1; i >= 0; i-- {
		if p := s.Parts[i]; start >= p.base {
			size := len(p.Source.Text)
			return diag.Span{Source: p.Source, Start: min(start-p.base, size), End: min(max(start, end)-p.base, size)}
		}
	}
	return diag.Span{}
}

// The values of trans_Status. Undefined counts as Continue, and any other number as Skip.
const (
	Continue = 0
	Skip     = 1
	Abort    = -1
	Error    = -2
)

// StatusError returns what to panic with when a row ends with the status Error.
func (s *Script) StatusError() *record.Fatal {
	err := diag.Errorf(diag.Span{}, "the script set its status to ERROR, which fails the run")
	if name := cmp.Or(s.globals["ERROR_TRANSFORMATION"], s.globals["ERROR_PIPELINE"], s.Status); name != nil {
		err.Span = name.At
	}
	return &record.Fatal{Err: err}
}
