package java

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A sort is what Rhino's rules for passing an argument tell apart.
type sort uint8

const (
	aNull sort = iota
	anUndefined
	aBoolean
	aNumber
	aString
	aJavaObject
	aDate
	anArray
	aFunction
	anObject
)

// kind is all that the choice of an overload depends on. class is that of what an argument holds, if anything.
type kind struct {
	sort  sort
	class *rt.Class
}

type argument struct {
	kind
	// held is a primitive's value, or what a Java object holds.
	held, script value.Value
}

// classify makes a the argument v of a method of a receiver, which may be null.
func (a *argument) classify(e *rt.Env, v, receiver value.Value) {
	a.held, a.script = v, v
	switch v.Kind() {
	case value.Null:
		a.kind = kind{aNull, rt.Null}
	case value.Bool:
		a.kind = kind{aBoolean, rt.Boolean}
	case value.Double:
		a.kind = kind{aNumber, rt.Double}
	case value.String:
		a.kind = kind{aString, rt.String}
	case value.Object:
		a.classifyObject(e, v, receiver)
	default:
		a.kind = kind{aJavaObject, rt.ClassOf(v)}
	}
}

func (a *argument) classifyObject(e *rt.Env, v, receiver value.Value) {
	if o, ok := v.Object().(*Object); ok {
		a.kind, a.held = kind{aJavaObject, rt.ClassOf(o.Held)}, o.Held
		return
	}
	like := rt.ClassOf(v)
	if o, ok := v.Object().(Foreign); ok {
		like = o.Like()
	}
	switch a.kind = (kind{sort: anObject}); like {
	case js.UndefinedClass:
		a.sort = anUndefined
	case js.WrapperClass: // Rhino would pass the wrapper itself where any object will do, and Java could do nothing with it
		a.classify(e, js.Unwrap(v), receiver)
	case js.DateClass:
		if !keepsDates(receiver) {
			a.held = newDate(e, opened(v).(*js.Date))
			a.kind = kind{aDate, rt.ClassOf(a.held)}
		}
	case js.ArrayClass:
		a.sort = anArray
	case rt.ClosureClass, js.NativeClass:
		a.sort = aFunction
	}
}

func isPrimitive(k value.Kind) bool {
	return k >= value.Bool && k <= value.Long || k.IsFloat() || k == value.Char
}

// ranks orders the primitive types by how much of a number they keep.
var ranks = [value.Kinds]int{value.Double: 1, value.Float: 2, value.Long: 3, value.Int: 4, value.Short: 5, value.Char: 6, value.Byte: 7}

const unfit = math.MaxInt32

var listClass = jcollect.NewList(nil).Class()

// weight is how badly an argument suits a parameter, in Rhino's order.
func weight(a argument, to rt.Type) int {
	want := to.Class
	rank := ranks[want.Kind()]
	when := func(fits bool, weight int) int {
		if fits {
			return weight
		}
		return unfit
	}
	switch a.sort {
	case aNull:
		return when(to.Nullable || !isPrimitive(want.Kind()), 1)
	case anUndefined:
		return when(want == rt.String || want == rt.Object, 1)
	case aBoolean:
		return min(when(want == rt.Boolean, 1), when(rt.Boolean.Is(want), 3), when(want == rt.String, 4))
	case aNumber:
		return min(when(rank > 0, 1+rank), when(want == rt.Number, 2), when(want == rt.String, 9), when(rt.Double.Is(want), 10))
	case aString:
		if want == jdate.DateClass {
			return when(!spelledDate(a.held.Str()).IsNull(), 1)
		}
		return min(when(want == rt.String, 1), when(rt.String.Is(want), 2), when(want == rt.Character, 3), when(rank > 0, 4))
	case aJavaObject:
		if nearness := slices.Index(a.class.Ancestors(), want); nearness >= 0 {
			return min(nearness, 1)
		}
		return min(when(want == rt.String, 2), when(rank > 0, 2+rank))
	}
	element, _ := jcollect.ElementOf(want)
	suits := a.sort == aDate && jdate.DateClass.Is(want) || a.sort == anArray && (element != nil || listClass.Is(want)) ||
		a.sort == anObject && jcollect.MapClass.Is(want) || a.sort >= aFunction && rt.ClosureClass.Is(want)
	return min(when(suits && want != rt.Object, 1), when(want == rt.Object, 2), when(want == rt.String, 3), when(rank > 0, 4+rank))
}

// spelledDate returns the date or timestamp that a text spells in ISO 8601, or null. An undeclared field reaches
// a Java method as text, so such a text may stand for a Date, which it can't in Rhino.
func spelledDate(s string) value.Value {
	for _, as := range [...]record.Type{record.Date, record.Timestamp} {
		if v, ok := as.Parse(s); ok {
			return v
		}
	}
	return value.Nil
}

// spreads reports whether the last argument is an array that stands for a method's variadic ones.
func spreads(m *rt.Impl, first int, args []argument) bool {
	if !m.Variadic || first+len(args) != len(m.Params) || len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last.sort == anArray || last.sort == aJavaObject && last.class.Is(rt.Array)
}

// best returns the overload that best suits the arguments, which stand for the parameters from first on.
func best(impls []*rt.Impl, first int, args []argument) (found *rt.Impl) {
	const variadic = 100
	least := unfit
	for _, m := range impls {
		if !m.Fits(first + len(args)) {
			continue
		}
		total, weighed := 0, args
		if spreads(m, first, args) {
			total, weighed = 2, args[:len(args)-1]
		} else if m.Variadic {
			total = variadic
		}
		for i, a := range weighed {
			total += weight(a, m.Param(first+i))
		}
		if total < least {
			found, least = m, total
		}
	}
	return found
}

// noOverload is Rhino's error if null or undefined may be to blame. Otherwise Java may have an overload that
// rowsmith lacks, so scripts can't catch it.
func noOverload(impls []*rt.Impl, args []argument) any {
	var given, known []string
	missing := false
	for _, a := range args {
		name := [...]string{"null", "undefined", "boolean", "number", "string", "", "Date", "Array", "function", "object"}[a.sort]
		if a.sort == aJavaObject {
			name = a.class.Name
		}
		given, missing = append(given, name), missing || a.sort == aNull || a.sort == anUndefined
	}
	for _, m := range impls {
		known = append(known, "("+m.ParamList()+")")
	}
	f := impls[0].Func
	name := f.Class.Name + "." + f.Name
	if f.Role == rt.Constructor {
		name = "new " + f.Class.Name
	}
	message := fmt.Sprintf("%s can't be given (%s); it takes %s", name, strings.Join(given, ", "), strings.Join(slices.Compact(known), " or "))
	x := js.Errorf(js.InternalError, "%s", message)
	x.Doubtful = !missing
	return x
}
