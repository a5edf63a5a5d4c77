// Package syntax reads FOCUS: it fills in amper variables, parses definitions and expressions, and reads the
// fields of a Master File.
package syntax

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// File is a parsed script or function file.
type File struct {
	Functions []*Function
	Defines   []*Define
}

// Function is a DEFINE FUNCTION. Its last define is its result.
type Function struct {
	Name        *Name
	Description string
	Params      []Param
	Defines     []*Define
}

// Param is a function's parameter. Default may be nil.
type Param struct {
	Name    *Name
	Format  usage.Format
	Default Expr
}

// Missing says when a field is missing.
type Missing uint8

// With NeedsSome a field is missing if all that it is made from is, and with NeedsAll if any is.
const (
	NeverMissing Missing = iota
	NeedsSome
	NeedsAll
)

// Define assigns a field. Name is nil for an expression that stands alone, and Format is nil if none is written.
type Define struct {
	Name     *Name
	Format   *usage.Format
	Missing  Missing
	Value    Expr
	Settings Settings
}

// Settings is what the SET commands above a definition said.
type Settings struct {
	Window usage.Window
	// DateOrder orders the parts of a date-time's date, as MDY does.
	DateOrder string
	// WeekFirst counts from Monday, 1, and WeekDays is how many days of a year its first week must hold.
	WeekFirst, WeekDays int
	BusinessDays        date.Workweek
	MissingOn           Missing
}

// DefaultSettings is what holds before any SET.
var DefaultSettings = Settings{Window: usage.DefaultWindow, DateOrder: "MDY", WeekFirst: 7, WeekDays: 4, BusinessDays: date.MondayToFriday, MissingOn: NeedsSome}

// Expr is an expression.
type Expr interface{ Span() diag.Span }

// Node is where an expression is written.
type Node struct{ At diag.Span }

// Span implements Expr.
func (n Node) Span() diag.Span { return n.At }

// The expressions.
type (
	// Name is a field, or a keyword such as MISSING or YEAR.
	Name struct {
		Node
		Text string
	}
	// Number is a number as it is spelled, with E for any exponent's letter.
	Number struct {
		Node
		Text string
	}
	// Text is a quoted constant.
	Text struct {
		Node
		Text string
	}
	// DateTime is DT(...).
	DateTime struct {
		Node
		Text string
	}
	// Last is a field's value in the row before.
	Last struct {
		Node
		Field *Name
	}
	// Unary is - or NOT.
	Unary struct {
		Node
		Op string
		X  Expr
	}
	// Binary is + - * / ** | || AND or OR.
	Binary struct {
		Node
		Op   string
		X, Y Expr
	}
	// Test is whether X stands in the relation Op to any of Values or, with Not, to none. Op is one of EQ LT LE GT GE
	// CONTAINS and LIKE, or FROM, whose values are pairs of bounds.
	Test struct {
		Node
		Op     string
		Not    bool
		X      Expr
		Values []Expr
		Escape string
	}
	// If has no Else if the field is to keep its last value.
	If struct {
		Node
		Cond, Then, Else Expr
	}
	// Decode gives the result of the first code that X equals. Else may be nil.
	Decode struct {
		Node
		X              Expr
		Codes, Results []Item
		Else           *Item
	}
	// Call calls a function. File is the [app/]file of a qualified call.
	Call struct {
		Node
		Name *Name
		File string
		Args []Expr
	}
)

// Item is a code or a result of a DECODE, whose use says whether it is text or a number.
type Item struct {
	Node
	Text   string
	Quoted bool
}
