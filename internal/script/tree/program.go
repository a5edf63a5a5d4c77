// Package tree is the typed tree that every dialect is lowered to. Its operations have one meaning each:
// a front end spells out its own rules for +, truth and null in terms of them.
package tree

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Program is a script bound to a schema. It is never changed after Analyse, and workers share it.
type Program struct {
	Lib           *rt.Library
	Input, Output record.Schema
	// Start runs once in each worker, Row for every row, and End, which may be nil, after the last.
	Start, Row, End *Func
	// Linked holds the starts of the function files, which run before Start.
	Linked []*Func
	// Funcs lists every other function that is not a Lambda's.
	Funcs  []*Func
	Writes []Write
	// Opened holds, by column, the reads of lists and records that are written only in case the script changes them.
	Opened map[int][]Expr
	// OnlyWrites says that the output has none of the input's columns, so each of its own is among Writes or Copies.
	OnlyWrites bool
	// Copies gives, for each column of such an output that is one of the input's unchanged, which one.
	Copies map[int]int
	// Straight says that Row only sets the variable of each of Writes, in order, and reads none of them.
	Straight bool
	// Sites holds the place in the source that each Site numbers.
	Sites []diag.Span

	// Ordered says why the rows must go through one worker in order. It is empty if they needn't.
	Ordered string
	// Keeps says that strings may outlive their row inside objects, so none may borrow a batch's memory.
	Keeps bool
	// changed holds the expressions whose objects the script may change; nil stands for all of them.
	changed map[Expr]bool
}

// Starts returns the functions that run before the rows, in order.
func (p *Program) Starts() []*Func { return append(slices.Clip(p.Linked), p.Start) }

// All returns every function that is not a Lambda's.
func (p *Program) All() []*Func {
	return slices.DeleteFunc(slices.Concat(p.Starts(), []*Func{p.Row, p.End}, p.Funcs), func(f *Func) bool { return f == nil })
}

// Site numbers a place in the source, for errors.
type Site = int32

// AddSite numbers a place.
func (p *Program) AddSite(at diag.Span) Site {
	p.Sites = append(p.Sites, at)
	return Site(len(p.Sites) - 1)
}

// Write says that a column's value is what a variable holds when the row ends. If the variable is Tracked and
// wasn't set, the column keeps the input's value, or is null if it is new. Value may be nil if every row is skipped.
type Write struct {
	Column int
	Value  *Get
	Site   Site
}

// Storage says how long a variable lives and who sees it.
type Storage uint8

// The kinds of storage.
const (
	// Local belongs to one call of a function.
	Local Storage = iota
	// Boxed is a Local that a Lambda captures, so each declaration makes a new one.
	Boxed
	// Global belongs to one row, and every function sees it.
	Global
	// State keeps its value from row to row.
	State
)

// Var is a variable.
type Var struct {
	Name    string
	Type    rt.Type
	Storage Storage
	// Tracked gives a Global a flag, cleared for each row, that IsSet reads.
	Tracked bool
}

// Func is a function of the script.
type Func struct {
	Name   string
	Params []*Var
	Result rt.Type
	Body   []Stmt
	// Last gives the result when Body ends without a Return. It is nil if Body can't end so.
	Last Expr
	// Lib, if not nil, is the library of a function that other languages call.
	Lib *rt.Library
	// Implied lists the functions that a library may call on this one's behalf, such as an object's toString.
	Implied []*Func
}

// Runner calls a script's functions from Go. Env.Script is one.
type Runner interface {
	Call(f *Func, args []value.Value) value.Value
	// Origin returns the input that the current row comes from, and the line on which it starts.
	Origin() (name string, line int64)
	// HasRow is false while the program starts.
	HasRow() bool
}

// Impl returns f as an overload, for calls that are chosen at run time. params are the types to choose by.
func (f *Func) Impl(params []rt.Type) *rt.Impl {
	m := rt.FnN(func(e *rt.Env, args []value.Value) value.Value { return e.Script.(Runner).Call(f, args) }, params...)
	m.Source = f
	return m.Returns(f.Result)
}
