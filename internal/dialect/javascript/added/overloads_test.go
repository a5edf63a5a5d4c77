package added

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The examples and the cases of these functions need JavaScript, and so are run by package bridge.

var samples = map[*rt.Class]*rapid.Generator[value.Value]{
	rt.String: rapid.Map(rapid.OneOf(rapid.StringN(0, 6, -1), rapid.SampledFrom([]string{
		"", " a b ", "null", "1,234.5", "0.00", "(a)(.*)", "yyyy-MM-dd", "2024-02-29", "y", "M", "w", "d", "wd", "hh", "&lt;", "US-ASCII", "😀é",
	})), value.OfString),
	rt.Double: rapid.Map(rapid.OneOf(rapid.Float64Range(-40, 40), rapid.SampledFrom([]float64{0, 1, 2, 3, math.NaN(), math.Inf(-1)})), value.OfDouble),
	js.DateClass: rapid.Map(rapid.OneOf(rapid.Float64Range(-1e14, 1e14), rapid.Just(math.NaN())),
		func(millis float64) value.Value { return value.OfObject(js.NewDate(millis)) }),
}

// outcome describes what a call gives or throws, and fails if that is a fault of Go's or isn't of the declared type.
func outcome(t *rapid.T, e *rt.Env, m *rt.Impl, args []value.Value) (described string) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *rt.Exception, *rt.Unsupported:
			described = fmt.Sprint(thrown)
		default:
			panic(thrown)
		}
	}()
	v := m.Call(e, slices.Clone(args))
	if !rt.ClassOf(v).Type().Within(m.Result) {
		t.Fatalf("%s(%s) gave a %s, but declares %s", m.Func.Name, m.ParamList(), rt.ClassOf(v).Name, m.Result)
	}
	return js.TypeOf(v) + " " + js.ToString(e, v)
}

func TestEveryOverloadAgreesWithTheLast(t *testing.T) {
	e := rt.NewEnv(t.Context(), sandbox.New(), Library(), nil)
	for _, f := range Library().Funcs() {
		last := len(f.Impls) - 1
		for _, m := range f.Impls[:last] {
			rapid.Check(t, func(t *rapid.T) {
				var args []value.Value
				for _, param := range m.Params {
					sample := samples[param.Class]
					if param.Nullable {
						sample = rapid.OneOf(sample, rapid.Just(value.Nil))
					}
					args = append(args, sample.Draw(t, "argument"))
				}
				e.StartRow()
				if got, want := outcome(t, e, m, args), outcome(t, e, f.Impls[last], args); got != want {
					t.Fatalf("%s(%s) gives %s, want %s", f.Name, m.ParamList(), got, want)
				}
			})
		}
	}
}

func TestEverydayCallsAllocateNothing(t *testing.T) {
	e := rt.NewEnv(t.Context(), sandbox.New(), Library(), nil)
	var arena value.Arena
	e.Borrow(&arena)
	s, n, d := value.OfString, value.OfDouble, value.OfObject(js.NewDate(1248360414000))
	for name, args := range map[string][]value.Value{
		"upper": {s("ada")}, "trim": {s(" a ")}, "initCap": {s("ada marsh")}, "lpad": {s("7"), s("0"), n(5)}, "substr": {s("abc"), n(1), n(1)},
		"replace": {s("a1"), s("[0-9]"), s("#")}, "num2str": {n(1234.5)}, "str2num": {s("1,234.5")}, "getVariable": {s("A"), s("b")},
		"str2date": {s("2009-07-23"), s("yyyy-MM-dd")}, "date2str": {d, s("dd MMM yyyy")}, "dateAdd": {d, s("m"), n(1)},
		"dateDiff": {d, d, s("d")}, "year": {d}, "week": {d}, "truncDate": {d, n(3)}, "isEmpty": {s("")}, "getDigitsOnly": {s("a1")},
	} {
		call := Library().Named(rt.Global, name)[0].Impls[0].Call
		if allocs := testing.AllocsPerRun(200, func() { arena.Reset(); e.StartRow(); call(e, args) }); allocs > 0 {
			t.Errorf("%s allocates %v times", name, allocs)
		}
	}
}

func TestDaysKeepTheTimeAcrossAChangeOfTheClocks(t *testing.T) {
	host := sandbox.New()
	host.Zone, _ = time.LoadLocation("Europe/Vienna")
	e := rt.NewEnv(t.Context(), host, Library(), nil)
	format := masks.Get(e, "yyyy-MM-dd HH:mm", 0)
	before := millisOf(parseDate(e, "2024-03-30 12:00", format))
	day, hours := millisOf(dateAdd(e, before, "d", 1)), millisOf(dateAdd(e, before, "hh", 24))
	got := fmt.Sprint(formatDate(e, day, format), ", ", formatDate(e, hours, format), ", ", dateDiff(e, before, day, "d"), dateDiff(e, before, day, "hh"))
	if want := "2024-03-31 12:00, 2024-03-31 13:00, 1 24"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRefusalsAreKnownBeforeTheRun(t *testing.T) {
	var refused []string
	for _, f := range Library().Funcs() {
		if err := TraitsOf(f.Name).Refusal(sandbox.New()); err != nil {
			refused = append(refused, err.Error())
		}
	}
	want := []string{
		"execProcess needs --allow exec", "resolveIP needs --allow net",
		"fireToDB is not supported: it needs the database connections of a Kettle runtime",
		"sendMail is not supported: it needs the mail client of a Kettle runtime",
	}
	if !slices.Equal(refused, want) {
		t.Errorf("got %q", refused)
	}
	const kettles, hopsOwn = 85, 4
	if n := len(Library().Funcs()); n != kettles+hopsOwn {
		t.Errorf("there are %d functions", n)
	}
}
