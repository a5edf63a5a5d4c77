package front

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	_ "github.com/rowsmith/rowsmith/internal/seeded"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

func TestTheQuickWayReadsTheNearestDouble(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`-?[0-9]{0,9}\.?[0-9]{0,9}`).Draw(t, "cell")
		got, ok := js.PlainNumber(cell)
		want, err := strconv.ParseFloat(cell, 64)
		if ok && (err != nil || math.Float64bits(got) != math.Float64bits(want) || record.IsCode(cell)) {
			t.Fatalf("%q gave %v", cell, got)
		}
	})
}

func TestWhatIsCarriedFromRowToRow(t *testing.T) {
	for script, carried := range map[string]bool{
		`var a = 1; a++; use(a)`: false,
		`var a; a++`:             true,
		`var a; if (N) a = 1; else throw 1; use(a)`:                         false,
		`var a; N && (a = 1); use(a)`:                                       true,
		`var a; while (N) a = 1; use(a)`:                                    true,
		`var a; do { a = 1 } while (N); use(a)`:                             false,
		`var a; do { if (N) break; a = 1 } while (N); use(a)`:               true,
		`var a; out: { if (N) break out; a = 1 } use(a)`:                    true,
		`var a; switch (N) { case 1: a = 1; break; default: a = 2 } use(a)`: false,
		`var a; switch (N) { case 1: a = 1; break; case 2: a = 2 } use(a)`:  true,
		`var a; switch (N) { case 1: a = 1; case 2: use(a) }`:               true,
		`var a; try { a = N.x } catch (e) { a = 0 } use(a)`:                 false,
		`var a; try { a = N.x } catch (e) {} use(a)`:                        true,
		`var a; try { a = N.x } finally { use(a) }`:                         true,
		`var a; function set() { a = 1 } set(); use(a)`:                     false,
		`var a; function set() { if (N) return; a = 1 } set(); use(a)`:      true,
		`var a; function get() { return a } a = 1; get()`:                   false,
		`var a; function get() { return a } if (N) { a = 1; get() } get()`:  true,
		`var a; [].forEach(function () { a = 1 }); use(a)`:                  true,
		`for (var k in {}) use(k)`:                                          false,
		`for (var k in {}) {} use(k)`:                                       true,
		`function f() { var a; a++ } f()`:                                   false,
		`var a = {}; a.n = N; use(a.n)`:                                     false,
		`Math.n = N`:                                                        true,
		`use(getProcessCount('r'))`:                                         true,
		`var a; if (N && (a = N)) use(a)`:                                   false,
		`var a; if (N && (a = N)); else use(a)`:                             true,
		`var a; if (N || (a = N)) use(a)`:                                   true,
		`var a; if (!N || !(a = N)); else use(a)`:                           false,
		`var a; while (N && (a = N)) use(a)`:                                false,
		`var a; while (N && (a = N)); use(a)`:                               true,
		`var a; for (;;) { a = 1; if (N) break } use(a)`:                    false,
		`var a; while (true) { if (N) break; a = 1 } use(a)`:                true,
		`var a; (function () { a = 1 })(); use(a)`:                          false,
		`var a; (function () { if (N) return; a = 1 })(); use(a)`:           true,
		`writeToLog(N)`: false,
	} {
		main := &diag.Source{Name: "s.js", Text: "function use(x) {} " + script}
		s, err := Compile(Options{Main: main, Input: record.Schema{{Name: "N", Type: record.Integer}}})
		if err != nil {
			t.Errorf("%s: %v", script, err)
		} else if (s.Ordered != "") != carried {
			t.Errorf("%s: ordered is %q", script, s.Ordered)
		}
	}
}

func TestWhatOutlivesARowIsFollowedThroughAliases(t *testing.T) {
	cases, err := os.ReadFile("testdata/aliases.txt")
	if err != nil {
		t.Fatal(err)
	}
	input := record.Schema{{Name: "N", Type: record.Integer}, {Name: "T", Type: record.String}}
	for _, line := range strings.Split(strings.TrimSpace(string(cases)), "\n")[1:] {
		want, scripts, _ := strings.Cut(line, " ")
		start, main, _ := strings.Cut(scripts, "@@")
		s, err := Compile(Options{Start: &diag.Source{Text: start}, Main: &diag.Source{Text: main}, Input: input})
		if err != nil {
			t.Errorf("%s: %v", line, err)
		} else if (s.Ordered != "") != (want == "ordered") {
			t.Errorf("%s: ordered is %q", line, s.Ordered)
		}
	}
}

func TestWithNoDataANameThatIsReadFirstIsAField(t *testing.T) {
	s, err := Compile(Options{Main: &diag.Source{Text: "Skill = upper(Skill); var n = Qty * 2; made = 1"}, Unbound: true, Apply: true})
	if err != nil || s.Ordered != "" || len(s.Input) != 2 || len(s.Output) != 3 {
		t.Errorf("%v: %+v", err, s)
	}
}

func FuzzAnyTextIsCheckedOrRefusedWithAPlace(f *testing.F) {
	for _, seed := range []string{
		"var a = N + T; for each (x in [a]) T += x", "({N, [T]: 1, get a() {}, ...T})", "var {a = N, b: [c]} = T; [N, T.x] = [1]",
		"class A extends T { static { N } #p = 1; m(a = T, ...r) { super.m(this.#p) } }", "T?.a?.(N) ?? `${N}`", "a: for (let i of T) continue a",
		"function* g() { yield N } async () => await T", "with (T) N", "if (N) function f() {}", "try {} catch {} finally {}", "’", "a.@b",
		"LoadScriptFromTab('')", "switch (N) {}", "for (T.x in N);", "new.target", "delete N", "x => x", "substr(N, 1, 2, 3); decode()",
	} {
		f.Add(seed)
	}
	input := record.Schema{{Name: "N", Sample: record.Sample{Number: "1"}}, {Name: "T", Sample: record.Sample{Text: "a"}}}
	f.Fuzz(func(t *testing.T, text string) {
		for _, mode := range []Mode{Step, FunctionFile} {
			_, err := Compile(Options{Mode: mode, Main: &diag.Source{Name: "s.js", Text: text}, Input: input, Apply: true})
			if at, _ := diag.Describe(err); err != nil && (at.Source == nil || diag.Render(err) == "") {
				t.Errorf("%q: %v has no place", text, err)
			}
		}
	})
}
