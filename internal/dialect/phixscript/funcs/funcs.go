// Package funcs declares PhixScript's functions, other than those that control evaluation.
//
// The lowering converts each argument by its parameter's type. A string takes the text of any single value, an int64
// a whole number, and an *ops.Array any value as a list to read. number and moment mark a value.Value that is a number
// or a date. If null is given for any of these but the list, the function isn't called, and gives null or, for a bool,
// false. A plain value.Value takes anything as it is.
//
// Func.Own marks the functions that PhixFlow's help doesn't show.
package funcs

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

var (
	number = rt.Number.Type()
	moment = rt.Temporal.Type()
)

// Declare declares every function.
func Declare(lib *rt.Library) {
	declareArrays(lib)
	declareConversions(lib)
	declareDates(lib)
	declareLogging(lib)
	declareLogic(lib)
	declareMaths(lib)
	declareText(lib)
}

// Constants returns the names of the comparators and the date units. Each has its own name as its value.
func Constants() (names []string) {
	for name := range comparators {
		names = append(names, name)
	}
	for _, u := range dateUnits {
		names = append(names, u.name)
	}
	return names
}
