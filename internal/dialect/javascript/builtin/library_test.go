package builtin

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ftoa"

	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// A method that was neither would read as undefined, where goja has a function.
func TestEveryMethodOfGojasIsDeclaredOrKnownToBeLacking(t *testing.T) {
	for _, name := range []string{"String", "Number", "Boolean", "Array", "Date", "RegExp", "Object", "Map", "Set"} {
		methods, err := goja.New().RunString(`Object.entries(Object.getOwnPropertyDescriptors(` + name + `.prototype)).
			filter(([name, d]) => typeof d.value == 'function' && name != 'constructor').map(([name]) => name).join(' ')`)
		if err != nil {
			t.Fatal(err)
		}
		for method := range strings.FieldsSeq(methods.String()) {
			if Find(Holder(name), rt.Method, method) == nil && !Lacks(Holder(name), method) {
				t.Errorf("%s.prototype.%s is unknown", name, method)
			}
		}
	}
}

func TestToFixedsQuickWayRoundsExactly(t *testing.T) {
	e, r := rt.NewEnv(t.Context(), sandbox.New(), Library(), nil), rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		f, digits := float64(r.IntN(2_000_000)-1_000_000)/math.Pow10(r.IntN(8))*float64(1+r.IntN(2)*r.IntN(1e6)), r.IntN(9)
		if got, want := toFixed(e, f, float64(digits)), string(ftoa.FToStr(f, ftoa.ModeFixed, digits, nil)); got != want {
			t.Errorf("(%v).toFixed(%d) is %s, not %s", f, digits, got, want)
		}
	}
}
