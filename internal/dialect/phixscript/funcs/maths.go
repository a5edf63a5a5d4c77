package funcs

import (
	"math"
	"math/rand/v2"

	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareMaths(lib *rt.Library) {
	result := rt.Number.OrNull()
	lib.Global("sum", "The total of the numbers in arrays or given singly. Nulls are left out, and none at all give 0.",
		rt.Variadic(func(e *rt.Env, args []value.Value) value.Value { total, _ := sum(e, args); return total }, rt.Any).Returns(number)).
		Naming("numbers").Example(`sum([1, 2.5, _NULL])`, "3.5")
	lib.Global("average", "The mean of the numbers. Nulls are left out, and none at all give null.", rt.Variadic(average, rt.Any).Returns(result)).
		Naming("numbers").Example(`average([1, 2, _NULL])`, "1.5")
	lib.Global("max", "The greatest of the numbers, texts or dates, or null if there is none.", extreme(1)).
		Naming("values").Example(`max([4, 11, 7])`, "11").Example(`max("oak", "elm")`, "oak")
	lib.Global("min", "The least of the numbers, texts or dates, or null if there is none.", extreme(-1)).Own().
		Naming("values").Example(`min([4, 11, 7], 5)`, "4")
	lib.Global("abs", "A number without its sign.", rt.Fn1(abs).Takes(0, number).Returns(number)).Own().Naming("number").Example(`abs(-2.5)`, "2.5")
	lib.Global("ceil", "The nearest whole number that is not less.", toWhole(decimal.Ceiling)).Own().Naming("number").Example(`ceil(2.1)`, "3")
	lib.Global("floor", "The nearest whole number that is not greater.", toWhole(decimal.Floor)).Own().Naming("number").Example(`floor(-2.1)`, "-3")
	lib.Global("round", "A number rounded to a whole one or to some places, halves away from 0.", toWhole(decimal.HalfUp),
		rt.Pure2(func(v value.Value, places int64) value.Value { return round(v, places, decimal.HalfUp) }).Takes(0, number).Returns(number)).Own().
		Naming("number", "places").Example(`round(2.5)`, "3").Example(`round(2 / 3, 2)`, "0.67")
	lib.Global("mod", "The remainder of a division, as % gives it.", rt.Fn2(ops.Remainder).Returns(result)).Own().Naming("dividend", "divisor").Example(`mod(-7, 3)`, "-1")
	lib.Global("pow", "A number to a power, as ^ gives it.", rt.Fn2(ops.Power).Returns(result)).Own().Naming("base", "exponent").Example(`pow(1.5, 2)`, "2.25")
	lib.Global("sqrt", "The square root.",
		rt.Pure1(func(v value.Value) value.Value { return ops.Float(math.Sqrt(v.AsDouble())) }).Takes(0, number).Returns(number)).Own().
		Naming("number").Example(`sqrt(6.25)`, "2.5")
	lib.Global("random", "A random number from 0 up to 1.", rt.Fn0(func(*rt.Env) float64 { return rand.Float64() })).Volatile().
		Naming().Example(`random() < 1`, "1")
}

// each visits the values, other than null, among some arguments and the elements of those that are lists.
func each(e *rt.Env, args []value.Value, visit func(value.Value)) {
	for i, arg := range args {
		items := args[i : i+1]
		if list := ops.List(arg); list != nil {
			items = list.Items
		}
		e.Work(len(items))
		for _, item := range items {
			if item = ops.One(item); !item.IsNull() {
				visit(item)
			}
		}
	}
}

func sum(e *rt.Env, args []value.Value) (total value.Value, count int64) {
	total = value.OfLong(0)
	each(e, args, func(item value.Value) {
		if item = ops.Number(e, item); !item.IsNull() {
			total, count = ops.Add(e, total, item), count+1
		}
	})
	return total, count
}

func average(e *rt.Env, args []value.Value) value.Value {
	total, count := sum(e, args)
	if count == 0 {
		return value.Nil
	}
	return ops.Divide(e, total, value.OfLong(count))
}

func extreme(sign int) *rt.Impl {
	return rt.Variadic(func(e *rt.Env, args []value.Value) (best value.Value) {
		// A cell that is the best so far is read as a number only once, but keeps its spelling.
		bestNumber, bestIsSettled := value.Nil, false
		each(e, args, func(item value.Value) {
			number, isSettled := ops.Settled(e, item)
			a, b := item, best
			if isSettled && bestIsSettled {
				a, b = number, bestNumber
			}
			if !best.IsNull() {
				if order, ok := ops.Compare(e, a, b); !ok || order*sign <= 0 {
					return
				}
			}
			best, bestNumber, bestIsSettled = item, number, isSettled
		})
		return best
	}, rt.Any)
}

func abs(e *rt.Env, v value.Value) value.Value {
	if order, _ := ops.Compare(e, v, value.OfLong(0)); order < 0 {
		return ops.Subtract(e, value.Nil, v)
	}
	return v
}

func toWhole(mode decimal.Mode) *rt.Impl {
	return rt.Pure1(func(v value.Value) value.Value { return round(v, 0, mode) }).Takes(0, number).Returns(number)
}

// round rounds a double as the digits that it prints with.
func round(v value.Value, places int64, mode decimal.Mode) value.Value {
	if v.Kind() == value.Exact && places == 0 && v.Decimal().Scale() == 0 {
		if n, ok := v.Decimal().Int64(); ok {
			return value.OfLong(n)
		}
	}
	d, isClear := decimal.Decimal{}, false
	if v.Kind() == value.Double && mode == decimal.HalfUp {
		d, isClear = decimal.Nearest(v.Double(), int(places))
	}
	if !isClear {
		d = rt.AsDecimal(v)
	}
	if places < int64(d.Scale()) {
		d = arith.Checked(d.SetScale(int32(max(places, -decimal.MaxDigits)), mode))
	}
	if places <= 0 {
		if n, ok := d.Int64(); ok {
			return value.OfLong(n)
		}
	}
	if v.Kind() == value.Decimal {
		return value.OfDecimal(d)
	}
	return ops.Exact(d)
}
