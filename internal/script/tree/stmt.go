package tree

import "github.com/rowsmith/rowsmith/internal/script/rt"

// Stmt is a statement.
type Stmt interface{ stmt() }

// Do evaluates an expression for its effects.
type Do struct{ X Expr }

// If runs one of two lists of statements.
type If struct {
	Cond       Expr
	Then, Else []Stmt
}

// Label names a place to jump to.
type Label struct{ Name string }

// Loop runs Body and Next for as long as Cond, which may be nil, holds.
type Loop struct {
	Cond       Expr
	Body, Next []Stmt
	// BodyFirst skips the first test.
	BodyFirst       bool
	Break, Continue *Label
	Site            Site
}

// Block runs statements until they end or jump to End.
type Block struct {
	Body []Stmt
	End  *Label
}

// Switch runs its cases from the one that the Integer Index numbers, each falling into the next.
type Switch struct {
	Index Expr
	Cases [][]Stmt
}

// Jump goes to a label of a Loop or Block around it.
type Jump struct{ To *Label }

// Return ends the function with a value.
type Return struct{ X Expr }

// Try catches exceptions. Finally doesn't run when the row ends for another reason, such as a limit.
type Try struct {
	Body    []Stmt
	Catches []Catch
	Finally []Stmt
}

// Catch is a handler. Var is a Local or a Global.
type Catch struct {
	Classes []*rt.Class
	Var     *Var
	Body    []Stmt
}

// Emit outputs a row now. Values has an expression for each of the program's Writes, or nil for the value that the
// current row came with, and the other columns are the current row's. If that row fails, what it emitted is dropped.
type Emit struct {
	Values []Expr
	// Each says that the only one of Values is an rt.Spreader of values of a row, and outputs a row for each of those.
	Each bool
	Site Site
}

// Skip keeps the current row itself from being output. The script goes on.
type Skip struct{}

// Stop is Skip, and also ends the input after the current row.
type Stop struct{}

func (*Emit) stmt()   {}
func (*Skip) stmt()   {}
func (*Stop) stmt()   {}
func (*Do) stmt()     {}
func (*If) stmt()     {}
func (*Loop) stmt()   {}
func (*Block) stmt()  {}
func (*Switch) stmt() {}
func (*Jump) stmt()   {}
func (*Return) stmt() {}
func (*Try) stmt()    {}
