package added

import (
	"fmt"
	"math"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// args is the arguments of one call.
type args struct {
	e      *rt.Env
	name   string
	values []value.Value
}

// failure returns the error that Rhino makes of a complaint by a function of its host.
func failure(name, format string, more ...any) *rt.Exception {
	return js.Errorf(js.InternalError, "%s %s", name, fmt.Sprintf(format, more...))
}

func (a args) fail(format string, more ...any) { panic(failure(a.name, format, more...)) }

func (a args) has(i int) bool       { return i < len(a.values) }
func (a args) number(i int) float64 { return js.ToNumber(a.e, a.values[i]) }

func (a args) text(i int) string {
	if v := a.values[i]; v.Kind() == value.String {
		return v.Str()
	}
	return js.ToString(a.e, a.values[i])
}

// instant returns the milliseconds of a date, and whether the argument is one.
func (a args) instant(i int) (int64, bool) {
	v := a.values[i]
	if java, ok := v.Object().(interface{ Unwrap() value.Value }); ok {
		v = java.Unwrap()
	}
	switch d := v.Object().(type) {
	case *js.Date:
		return millisOf(d), true
	case *jdate.Date:
		return d.Millis(a.e), true
	}
	return 0, false
}

func (a args) date(i int) int64 {
	millis, ok := a.instant(i)
	if !ok {
		a.fail("needs a date, not the %s %s; str2date makes a date of a text", js.TypeOf(a.values[i]), diag.Quote(a.text(i)))
	}
	return millis
}

// millisOf takes an invalid date for 1970, as Rhino does.
func millisOf(d *js.Date) int64 {
	if math.IsNaN(d.Millis) {
		return 0
	}
	return int64(d.Millis)
}

func newDate(e *rt.Env, millis int64) *js.Date { return js.MakeDate(e, float64(millis)) }

// cut is Java's cast to an int.
func cut(f float64) int { return int(value.OfDouble(f).AsInt()) }

// rounded is Java's Math.round, cast to an int.
func rounded(f float64) int { return int(int32(jnumber.RoundHalfUp(f))) }

func number[N int | int32 | int64](n N) value.Value { return value.OfDouble(float64(n)) }
