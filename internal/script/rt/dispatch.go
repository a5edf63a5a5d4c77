package rt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Fits reports whether m takes n arguments.
func (m *Impl) Fits(n int) bool { return n == len(m.Params) || m.Variadic && n >= len(m.Params)-1 }

// Array is what every array class inherits from. Instances implement Spreader.
var Array = NewClass("java.lang.Object[]")

// Spreads reports whether the last argument is an array that stands for m's variadic ones.
func (m *Impl) Spreads(args []*Class) bool {
	return m.Variadic && len(args) == len(m.Params) && args[len(args)-1].Is(Array)
}

// Pick returns the overload that best suits arguments of exactly these classes, or nil. Of equals it takes the first.
func Pick(impls []*Impl, args []*Class) (best *Impl) {
	least := Impossible
	for _, m := range impls {
		if cost := m.cost(args); cost < least {
			best, least = m, cost
		}
	}
	return best
}

func (m *Impl) cost(args []*Class) (total int) {
	if !m.Fits(len(args)) {
		return Impossible
	}
	if m.Spreads(args) {
		args = args[:len(args)-1]
	} else if m.Variadic {
		total = costVariadic
	}
	for i, arg := range args {
		if i == 0 && m.Func.Role == Method {
			continue
		}
		cost := Cost(arg, m.Param(i))
		if cost == Impossible {
			return Impossible
		}
		total += cost
	}
	return total
}

// Call is a call whose overload depends on the classes of its arguments at run time. It remembers its choices,
// and belongs to one Env.
type Call struct {
	Name string
	// Impls holds the overloads to choose among. If it is nil, they are the methods of the first argument.
	Impls []*Impl
	// Cast holds, by position, the classes that arguments were cast to, which choose in place of their own.
	Cast map[int]*Class
	// Otherwise, if not nil, gives the result when no overload fits.
	Otherwise func(e *Env, name string, args []value.Value) value.Value

	choices []choice
}

type choice struct {
	classes []*Class
	// kinds is what kindsOf gives, and settled says that this tells the classes.
	kinds   uint64
	settled bool
	impl    *Impl // nil if there is none
	direct  bool  // no argument needs converting
	reading CellReading
}

// Bind returns what makes the call from a site of the script. It tries the site's last choice first.
func (c *Call) Bind(e *Env, site int32, args []Code) func() value.Value {
	boxed, last := boxAll(args), &choice{}
	return func() (result value.Value) {
		base, kinds := len(e.stack), noKinds
		for i := range boxed {
			v := boxed[i].Get()
			e.stack, kinds = append(e.stack, v), kinds<<8|uint64(v.Kind())
		}
		given := e.Pushed(base)
		if e.Site = site; last.kinds != kinds || !last.settled && !last.isFor(given) {
			last = c.choose(e, given)
		}
		if ch := last; !ch.direct {
			result = c.follow(e, ch, given)
		} else {
			if ch.reading == AsText {
				given[0] = value.OfString(given[0].Str())
			}
			result = ch.impl.Call(e, given)
		}
		e.Pop(base)
		return result
	}
}

// Do makes the call. It may overwrite args.
func (c *Call) Do(e *Env, args []value.Value) value.Value {
	return c.follow(e, c.choose(e, args), args)
}

func (c *Call) follow(e *Env, ch *choice, args []value.Value) value.Value {
	if ch.reading == AsText {
		args[0] = value.OfString(args[0].Str())
	}
	switch {
	case ch.direct:
		return ch.impl.Call(e, args)
	case ch.reading > AsText:
		e.readReceiver(ch.reading, args)
		return c.Do(e, args)
	case ch.impl == nil && c.Otherwise != nil:
		return c.Otherwise(e, c.Name, args)
	case ch.impl == nil:
		panic(NoSuchMethod(c.Name, args, c.Impls == nil))
	case ch.impl.Spreads(ch.classes) && ch.impl.TakesArray:
		for i, arg := range args[:len(args)-1] {
			args[i] = Convert(e, arg, ch.impl.Param(i))
		}
		return ch.impl.Call(e, args)
	case ch.impl.Spreads(ch.classes):
		last := len(args) - 1
		args = append(args[:last:last], args[last].Object().(Spreader).Spread()...)
	}
	for i, arg := range args {
		args[i] = Convert(e, arg, ch.impl.Param(i))
	}
	return ch.impl.Call(e, args)
}

// mostKinds is how many kinds a word holds.
const mostKinds = 7

const noKinds uint64 = 0xFF

// kindsOf packs the kinds of the last few arguments, after a mark.
func kindsOf(args []value.Value) uint64 {
	kinds := noKinds
	for _, arg := range args {
		kinds = kinds<<8 | uint64(arg.Kind())
	}
	return kinds
}

func (ch *choice) isFor(args []value.Value) bool {
	if len(ch.classes) != len(args) {
		return false
	}
	for i, class := range ch.classes {
		if k := args[i].Kind(); k != class.kind || k == value.Object && args[i].Object().(Instance).Class() != class {
			return false
		}
	}
	return true
}

func (c *Call) choose(e *Env, args []value.Value) *choice {
	kinds := kindsOf(args)
	for i := range c.choices {
		if ch := &c.choices[i]; ch.kinds == kinds && (ch.settled || ch.isFor(args)) {
			return ch
		}
	}
	const mostChoices = 32
	if len(c.choices) == mostChoices {
		c.choices = nil
	}
	c.choices = append(c.choices, c.resolve(e.Lib, args))
	return &c.choices[len(c.choices)-1]
}

func (c *Call) resolve(lib *Library, args []value.Value) (ch choice) {
	ch.kinds, ch.settled = kindsOf(args), len(args) <= mostKinds
	for _, arg := range args {
		ch.classes, ch.settled = append(ch.classes, ClassOf(arg)), ch.settled && arg.Kind() != value.Object
	}
	impls, given := c.Impls, slices.Clone(ch.classes)
	if impls == nil {
		if given[0] == Cell {
			if ch.reading = lib.ReadingFor(c.Name, len(args)-1); ch.reading != AsText {
				return ch
			}
			given[0] = String
		}
		impls = lib.Methods(given[0], c.Name)
	}
	chosenBy := slices.Clone(given)
	for i, class := range c.Cast {
		chosenBy[i] = class
	}
	if ch.impl = cmp.Or(Pick(impls, chosenBy), Pick(impls, given)); ch.impl == nil {
		return ch
	}
	ch.direct = !ch.impl.Spreads(given)
	for i, class := range given {
		ch.direct = ch.direct && class.Type().Within(ch.impl.Param(i))
	}
	return ch
}

// Methods returns the overloads of a method of a class. Null has only those that are declared on Null itself.
func (l *Library) Methods(class *Class, name string) []*Impl {
	impls := l.Overloads(class, Method, name)
	if class == Null {
		return slices.DeleteFunc(impls, func(m *Impl) bool { return m.Func.Class != Null })
	}
	return impls
}

// CellReading is how an undeclared cell is read when a method is called on it.
type CellReading uint8

// The readings.
const (
	NotCell CellReading = iota
	AsText
	AsNumber
	AsTemporal
	// AsArgument is for what text and numbers both do, but differently: the cell is read beside the argument.
	AsArgument
	// AsSampled is the same with no argument to go by.
	AsSampled
	// AsStepped is AsSampled, except for a date: the day after 2024-01-31 is not the next text, 2024-01-32.
	AsStepped
)

// ReadingFor returns how an undeclared cell is read for a method that is given a number of arguments.
func (l *Library) ReadingFor(name string, args int) CellReading {
	has := func(c *Class) bool {
		return slices.ContainsFunc(l.Methods(c, name), func(m *Impl) bool { return m.Fits(1 + args) })
	}
	switch {
	case args == 1 && slices.Contains([]string{"equals", "compareTo", "plus", "minus", "multiply", "leftShift"}, name):
		return AsArgument
	case args == 0 && (name == "next" || name == "previous"):
		return AsStepped
	case args == 0 && slices.Contains([]string{"asBoolean", "getClass", "bitwiseNegate"}, name):
		return AsSampled
	case has(String):
		return AsText
	case has(Exact):
		return AsNumber
	case slices.ContainsFunc([]*Class{LocalDate, LocalTime, LocalDateTime, OffsetDateTime}, has):
		return AsTemporal
	}
	return AsText
}

// ReadFor reads v, if it is an undeclared cell, for a method that only numbers have, or only dates and times.
func (e *Env) ReadFor(reading CellReading, v value.Value) value.Value {
	switch reading {
	case AsNumber:
		return e.Read(v, record.Exact)
	case AsTemporal:
		return e.ReadTemporal(v)
	}
	return v
}

func (e *Env) readReceiver(reading CellReading, args []value.Value) {
	switch cell := args[0]; reading {
	case AsNumber, AsTemporal:
		args[0] = e.ReadFor(reading, cell)
	case AsSampled, AsStepped:
		if reading == AsStepped {
			if day, ok := e.TryRead(cell, record.Date); ok && !day.IsNull() {
				args[0] = day
				return
			}
		}
		args[0] = e.Settle(cell)
	case AsArgument:
		args[0], args[1] = e.Pair(cell, args[1])
	}
	args[0] = e.Read(args[0], record.String)
}

// NoSuchMethod returns the exception for a call that no overload fits.
func NoSuchMethod(name string, args []value.Value, hasReceiver bool) *Exception {
	if hasReceiver && args[0].IsNull() {
		return Errorf(NullPointer, "Cannot invoke method %s() on null object", name).Explain("%s() was called on null", name)
	}
	var classes []string
	for _, arg := range args {
		classes = append(classes, ClassOf(arg).Type().String())
	}
	if hasReceiver {
		name, classes = classes[0]+"."+name, classes[1:]
	}
	x := Errorf(MissingMethod, "No signature of method: %s() is applicable for argument types: (%s)", name, strings.Join(classes, ", "))
	x.Doubtful = true
	return x.Explain("there is no method %s(%s), or rowsmith doesn't support it", name, strings.Join(classes, ", "))
}

type callKey struct {
	lib  *Library
	name string
}

// Invoke calls a method by name, on a library's object or a script's own.
func (e *Env) Invoke(receiver value.Value, name string, args ...value.Value) value.Value {
	recent := &e.recentCalls[len(name)%len(e.recentCalls)]
	if recent.call == nil || recent.lib != e.Lib || recent.call.Name != name {
		call, ok := e.calls[callKey{e.Lib, name}]
		if !ok {
			call = &Call{Name: strings.Clone(name)}
			e.calls[callKey{e.Lib, call.Name}] = call
		}
		recent.lib, recent.call = e.Lib, call
	}
	call, base := recent.call, e.Push(receiver)
	e.Push(args...)
	result := call.Do(e, e.Pushed(base))
	e.Pop(base)
	return result
}

// Responds reports whether v has a method of that name.
func (e *Env) Responds(v value.Value, name string) bool {
	return len(e.Methods(ClassOf(v), name)) > 0
}

type overloadsKey struct {
	callKey
	class *Class
	role  Role
}

// Overloads is the Library's, remembered for code that asks on every row. The caller must not change the result.
func (e *Env) Overloads(class *Class, role Role, name string) []*Impl {
	const most = 1024 // a script may compute the names
	key := overloadsKey{callKey{e.Lib, name}, class, role}
	impls, ok := e.found[key]
	if !ok {
		if e.found == nil || len(e.found) == most {
			e.found = map[overloadsKey][]*Impl{}
		}
		impls = e.Lib.Overloads(class, role, name)
		e.found[overloadsKey{callKey{e.Lib, strings.Clone(name)}, class, role}] = impls
	}
	return impls
}

// Methods is the Library's, remembered as Overloads is.
func (e *Env) Methods(class *Class, name string) []*Impl {
	if class == Null {
		return e.Lib.Methods(class, name)
	}
	return e.Overloads(class, Method, name)
}
