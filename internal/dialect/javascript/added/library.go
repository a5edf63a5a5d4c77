// Package added is the functions that Kettle and Hop add to JavaScript, with their quirks.
//
// Each is a Global of [Library]. Its last overload takes any number of any values of package js, and
// has Kettle's rules for null, undefined and a wrong count. Any overloads before it give the same results for
// arguments of exactly their types: first with no null, then with nulls. A number is a float64, and a date a *js.Date.
//
// [TraitsOf] says what else must be known of a function before the run. A tier calls [Attach] for each rt.Env.
package added

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Library returns the functions. It takes variables for constants of the run, so that reading one can be folded.
func Library() *rt.Library { return declared().lib }

// ChangingLibrary is Library for a step in which some script calls a function that SetsVariables.
// The first of what Library.Named gives is the one to call.
var ChangingLibrary = sync.OnceValue(func() *rt.Library {
	t := &table{rt.NewLibrary(Library()), map[string]*Traits{}}
	for _, f := range declareVariableReaders(t) {
		f.Volatile()
	}
	return t.lib
})

type table struct {
	lib    *rt.Library
	traits map[string]*Traits
}

var declared = sync.OnceValue(func() *table {
	t := &table{rt.NewLibrary(nil), map[string]*Traits{}}
	for _, declare := range []func(*table){
		declareText, declarePatterns, declareMarkup, declareNumbers, declareDateText, declareCalendar, declareLogic,
		declareVariables, declareLog, declareStep, declareFiles, declareOutside,
	} {
		declare(t)
	}
	return t
})

// Traits is what a compiler needs to know of a function beyond its rt.Func.
type Traits struct {
	Name string
	// Call is the function's last overload.
	Call func(e *rt.Env, args []value.Value) value.Value
	// Needs is what every call needs. A path outside the flow's folder shows only in the run.
	Needs sandbox.Grant
	// SetsVariables says that the step needs ChangingLibrary.
	SetsVariables bool

	refusal string
	params  string
	least   int
	more    bool
}

// TraitsOf returns the traits of a function, or nil if there is none of that name.
func TraitsOf(name string) *Traits { return declared().traits[name] }

// Refusal returns why a script that calls the function can't be run on a host, or nil.
func (t *Traits) Refusal(host *sandbox.Host) error {
	if t.refusal != "" {
		return fmt.Errorf("%s is not supported: %s", t.Name, t.refusal)
	}
	return host.Need(t.Needs, t.Name)
}

// Reads returns what argument i is used as, and so how an undeclared field is read there: record.String,
// record.Number, record.Timestamp, or record.Any if the use doesn't say.
func (t *Traits) Reads(i int) record.Type {
	if i >= len(t.params) && !t.more {
		return record.Any
	}
	switch t.params[min(i, len(t.params)-1)] | lowerCase {
	case 's':
		return record.String
	case 'n':
		return record.Number
	case 'd':
		return record.Timestamp
	}
	return record.Any
}

const lowerCase = 'a' - 'A'

// A spec is the declaration of one function.
type spec struct {
	// params has a letter for each parameter: s text, n number, d date, v any value. Those after a blank are
	// optional, and + repeats the last. A capital is a parameter for which null gives ifNull, and undefined gives
	// undefined, or an error if the result is declared.
	params string
	ifNull value.Value
	// result is the type of every result. A function that has one can't give undefined.
	result rt.Type
	// ifMiscounted, if not nil, is what a wrong number of arguments gives in place of an error.
	ifMiscounted *value.Value
	call         func(a args) value.Value
}

var (
	nan      = value.OfDouble(math.NaN())
	someText = rt.String.OrNull()
)

// define declares a function. Each of quick gives what s.call does, for arguments that aren't null.
func (t *table) define(name, doc string, s spec, quick ...*rt.Impl) *rt.Func {
	letters, more := strings.CutSuffix(s.params, "+")
	required, optional, _ := strings.Cut(letters, " ")
	traits := &Traits{Name: name, params: required + optional, least: len(required), more: more}
	traits.Call = func(e *rt.Env, values []value.Value) value.Value { return traits.guard(&s, args{e, name, values}) }
	t.traits[name] = traits

	general := &rt.Impl{Params: []rt.Type{rt.Any}, Variadic: true, Result: s.result, Call: traits.Call}
	if s.result.Never() {
		general.Result = rt.Any
	}
	impls := quick[:len(quick):len(quick)]
	for _, m := range quick {
		nullable := &rt.Impl{Result: general.Result, Call: traits.Call, Checks: m.Checks}
		if s.result.Never() && required == strings.ToUpper(required) {
			nullable.Result = m.Result.Join(rt.ClassOf(s.ifNull).Type())
		}
		for _, param := range m.Params {
			nullable.Params = append(nullable.Params, param.Class.OrNull())
		}
		impls = append(impls, nullable)
	}
	return t.lib.Global(name, doc, append(impls, general)...)
}

// synonym declares Hop's name for a function.
func (t *table) synonym(name string, of *rt.Func) *rt.Func {
	traits := *t.traits[of.Name]
	traits.Name, t.traits[name] = name, &traits
	var impls []*rt.Impl
	for _, m := range of.Impls {
		impls = append(impls, new(*m))
	}
	return t.lib.Global(name, "Hop's name for "+of.Name+".", impls...)
}

func (t *Traits) guard(s *spec, a args) value.Value {
	if n := len(a.values); n < t.least || n > len(t.params) && !t.more {
		if s.ifMiscounted != nil {
			return *s.ifMiscounted
		}
		a.fail("takes %s, not %d", t.count(), n)
	}
	null, undefined := false, false
	for i, v := range a.values {
		if i < len(t.params) && t.params[i]&lowerCase == 0 {
			null, undefined = null || v.IsNull(), undefined || v == js.Undefined
		}
	}
	switch {
	case null:
		return s.ifNull
	case undefined && s.result.Never():
		return js.Undefined
	case undefined:
		a.fail("was given undefined")
	}
	return s.call(a)
}

func (t *Traits) count() string {
	switch most := len(t.params); {
	case t.more:
		return fmt.Sprintf("%d or more arguments", t.least)
	case most > t.least:
		return fmt.Sprintf("%d to %d arguments", t.least, most)
	case most == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", t.least)
}
