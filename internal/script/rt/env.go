package rt

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Env is what one worker runs a script in. Only that worker's goroutine uses it.
type Env struct {
	// Site numbers the place in the script that is running, for errors.
	Site int32
	// Depth counts the calls under way.
	Depth int32
	fuel  int64
	spent int64
	bytes int64
	arena *value.Arena
	stack []value.Value

	// exporting is row while the parts of an object are exported.
	exporting  int64
	row        int64
	values     []value.Value
	valuesUsed int
	shelves    []any

	// Text finds UTF-16 positions in strings.
	Text text.Cursor
	Host *sandbox.Host
	Lib  *Library
	// Fields is the schema of the step's input, which undeclared cells refer to.
	Fields record.Schema
	// Script runs the script's own functions.
	Script any
	// Shared holds this worker's fields of the objects that all workers share: the constants of a script's enums.
	Shared map[Instance][]value.Value

	ctx   context.Context
	heap  value.Arena
	tails [4][]byte // the last long results of Concat, the latest first
	// head is the last long result that was made by prepending, from headAt on.
	head   []byte
	headAt int
	log    []byte
	memos  []any
	calls  map[callKey]*Call
	found  map[overloadsKey][]*Impl
	// recentCalls, by the length of the name, spares most of the hashing.
	recentCalls [16]struct {
		lib  *Library
		call *Call
	}

	tallies map[string]int64
	scratch [1024]byte
}

// NewEnv returns an Env whose strings go to the heap until Borrow is called.
func NewEnv(ctx context.Context, host *sandbox.Host, lib *Library, fields record.Schema) *Env {
	e := &Env{ctx: ctx, Host: host, Lib: lib, Fields: fields, calls: map[callKey]*Call{}, Shared: map[Instance][]value.Value{}}
	e.heap.Copying = true
	e.Borrow(nil)
	e.StartRow()
	return e
}

// Borrow builds strings in arena from now on, or on the heap if it is nil. It returns the arena before.
func (e *Env) Borrow(arena *value.Arena) (before *value.Arena) {
	if arena == nil {
		arena = &e.heap
	}
	before, e.arena = e.arena, arena
	return before
}

// fuelRun is how many steps pass between two looks at the limit and at cancellation.
const fuelRun = 1 << 20

// StartRow resets the limits, and ends the life of the objects that the last row recycled.
func (e *Env) StartRow() {
	if value.Poison {
		e.spoilValues()
	}
	e.fuel, e.spent, e.bytes, e.valuesUsed = fuelRun, 0, 0, 0
	e.row++
}

// Row returns a number that changes with each StartRow, so that what a library remembers can end with the row.
func (e *Env) Row() uint64 { return uint64(e.row) }

// Mark is how deep an Env's calls are.
type Mark struct {
	depth int32
	stack int
	lib   *Library
}

// Mark returns the point that Unwind goes back to.
func (e *Env) Mark() Mark { return Mark{e.Depth, len(e.stack), e.Lib} }

// Unwind forgets the calls that a panic left.
func (e *Env) Unwind(m Mark) { e.Depth, e.stack, e.Lib = m.depth, e.stack[:m.stack], m.lib }

// Work charges n steps to the row. A step is about one pass of a small loop.
func (e *Env) Work(n int) {
	if e.fuel -= int64(n); e.fuel < 0 {
		e.refuel()
	}
}

func (e *Env) refuel() {
	e.spent += fuelRun - e.fuel
	e.fuel = fuelRun
	if err := e.ctx.Err(); err != nil {
		panic(&record.Fatal{Err: context.Cause(e.ctx)})
	}
	if e.spent > limit.Steps {
		panic(limit.Exceededf("the script took more than %d steps on one row; is this loop endless?", limit.Steps))
	}
}

// Enter counts a call or one level of a nested value. Leave undoes it, and needs no defer.
func (e *Env) Enter() {
	if e.Depth++; e.Depth > limit.Depth {
		tooDeep()
	}
}

// Leave undoes Enter.
func (e *Env) Leave() { e.Depth-- }

// Functions that only panic are kept out of line, so that the checks which call them are small enough to inline.
//
//go:noinline
func tooDeep() {
	panic(limit.Exceededf("calls or values are nested more than %d deep; is this recursion endless?", limit.Depth))
}

// Grow charges the row for n bytes that are about to be built. An element of a collection is ItemBytes.
func (e *Env) Grow(n int) {
	if e.bytes += int64(n); e.bytes > limit.Bytes {
		tooMuch()
	}
}

// The sizes of one element of a collection, and of an empty list.
const (
	ItemBytes = 24
	ListBytes = 64
)

//go:noinline
func tooMuch() {
	panic(limit.Exceededf("the script built more than %d MB of values for one row", limit.Bytes>>20))
}

// CheckText refuses a string of n bytes if that is past the limit.
func CheckText(n int) {
	if n > limit.Text {
		tooLong()
	}
}

//go:noinline
func tooLong() { panic(limit.Exceededf("a string would be longer than %d MB", limit.Text>>20)) }

// CheckItems refuses a collection of n elements if that is past the limit.
func CheckItems(n int) {
	if n > limit.Items {
		tooMany()
	}
}

//go:noinline
func tooMany() { panic(limit.Exceededf("a collection would have more than %d elements", limit.Items)) }

// Buffer returns an empty slice to append to (with text.Append, for a script's strings) and pass to String.
// Calls may nest. To drop the buffer, pass it on cut to length 0.
func (e *Env) Buffer() []byte { return e.arena.Buffer() }

// String turns a Buffer into a string, and charges the row for it.
func (e *Env) String(b []byte) string {
	if len(b) > smallText {
		CheckText(len(b))
		e.Grow(len(b))
	}
	return e.arena.String(b)
}

// smallText is the size up to which the limits on steps and elements bound strings well enough.
const smallText = 64

// LongText is the size from which Concat avoids copying a string.
const LongText = 1024

// Concat joins two strings. One of the last long results is extended in place, so that s += x and s = x + s are linear.
func (e *Env) Concat(a, b string) string {
	if max(len(a), len(b)) < LongText || b != "" && b[0] == 0xED { // 0xED may start half a pair, which rewrites the end of a
		return e.String(text.Append(append(e.Buffer(), a...), b))
	}
	if CheckText(len(a) + len(b)); len(a) < len(b) {
		return e.prepended(a, b)
	}
	return e.appended(a, b)
}

func (e *Env) prepended(a, b string) string {
	if grows := value.Borrow(e.head[e.headAt:]) == b; !grows || e.headAt < len(a) {
		e.Grow(len(b)) // first, as the next row needs head and headAt to agree even if this one is refused
		if e.headAt = len(a); grows {
			e.headAt += len(b)
		}
		e.head = append(make([]byte, e.headAt, e.headAt+len(b)), b...)
	}
	e.Grow(len(a))
	e.headAt -= len(a)
	copy(e.head[e.headAt:], a)
	return value.Borrow(e.head[e.headAt:])
}

func (e *Env) appended(a, b string) string {
	i := slices.IndexFunc(e.tails[:], func(tail []byte) bool { return value.Borrow(tail) == a })
	if i < 0 {
		e.Grow(len(a))
		i = len(e.tails) - 1
		e.tails[i] = append(make([]byte, 0, len(a)+len(b)), a...)
	}
	e.Grow(len(b))
	joined := append(e.tails[i], b...)
	copy(e.tails[1:], e.tails[:i])
	e.tails[0] = joined
	return value.Borrow(joined)
}

// Print adds text to the run's log.
func (e *Env) Print(s string) {
	const lineBytes = 256 // what a line costs on its way to the log
	CheckText(len(e.log) + len(s))
	e.Grow(len(s) + lineBytes*strings.Count(s, "\n"))
	e.log = append(e.log, s...)
}

// Tally counts one more of something that the run's closing counts tell of. what is in the plural, and follows the
// number: "values of NAME were cut to A30".
func (e *Env) Tally(what string) {
	if e.tallies == nil {
		e.tallies = map[string]int64{}
	}
	e.tallies[what]++
}

// Tallies returns the counts since the last call, or nil if there are none.
func (e *Env) Tallies() (tallies map[string]int64) {
	tallies, e.tallies = e.tallies, nil
	return tallies
}

// Printed returns what Print was given since the last call.
func (e *Env) Printed() string {
	s := string(e.log)
	e.log = e.log[:0]
	return s
}
