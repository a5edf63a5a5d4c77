package full

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/value"
)

// run runs a script on a row whose field N is 1, and then on one where it is 2.
func run(ctx context.Context, t *testing.T, script string) *record.Batch {
	s, err := front.Compile(front.Options{
		Main: &diag.Source{Name: "s.js", Text: script}, Input: record.Schema{{Name: "N", Type: record.Integer}}, Apply: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	program, err := Compile(s, "")
	if err != nil {
		t.Fatal(err)
	}
	worker, err := exec.NewWorker(ctx, program, sandbox.New())
	if err != nil {
		t.Fatal(err)
	}
	b := &record.Batch{Len: 2, Lines: []int64{2, 3}, Columns: []record.Column{{Values: []value.Value{value.OfLong(1), value.OfLong(2)}}}}
	if err := worker.Run(b, true, nil); err != nil {
		t.Fatal(err)
	}
	return b
}

func expectRunaway(t *testing.T, script, message string) {
	b := run(t.Context(), t, "if (N == 1) {\n"+script+"\n}")
	if b.Len != 1 || len(b.Rejects) != 1 {
		t.Fatalf("%s: %d rows went on, and %d were rejected", script, b.Len, len(b.Rejects))
	}
	err := b.Rejects[0].Err
	if at, _ := diag.Describe(err); !b.Rejects[0].IsRunaway() || !strings.Contains(err.Error(), message) || at.Source == nil {
		t.Errorf("%s: %v, at %s", script, err, at)
	}
}

func TestASlowRowIsRejectedAndTheNextGoesOn(t *testing.T) {
	defer func(p, r time.Duration) { patience, regexp2.DefaultMatchTimeout = p, r }(patience, regexp2.DefaultMatchTimeout)
	patience, regexp2.DefaultMatchTimeout = 200*time.Millisecond, time.Second
	expectRunaway(t, `while (true) {}`, "endless")
	expectRunaway(t, `for (;;) try { for (;;) {} } catch (e) {} finally { continue }`, "endless")
	expectRunaway(t, `/^(?=a)(a+)+\1$/.test('a'.repeat(60) + '!')`, "regular expression")
}

func TestARowThatBuildsTooMuchIsRejected(t *testing.T) {
	expectRunaway(t, `let s = 'x'; for (;;) s += s`, "longer than")
	expectRunaway(t, `let all = []; for (;;) all.push(new ArrayBuffer(1e7))`, "MB of values")
	expectRunaway(t, `new Array(2e9).join('x')`, "elements")
	expectRunaway(t, `''.padStart(2e9)`, "longer than")
	expectRunaway(t, `new Float64Array(2e9)`, "elements")
	expectRunaway(t, `Math.max.apply(null, {length: 2e9})`, "elements")
	expectRunaway(t, `let list = []; list.length = 4e9; list.indexOf(1)`, "elements")
	expectRunaway(t, `'x'.repeat(1e5).replace(/x/g, 'y'.repeat(1e5))`, "longer than")
	expectRunaway(t, `new RegExp('('.repeat(3e6))`, "regular expression")
	expectRunaway(t, `eval('1+'.repeat(1e5) + '1')`, "chained")
	expectRunaway(t, `eval(' '.repeat(2e7))`, "16 MB")
	expectRunaway(t, `(function f() { [1].forEach(f) })()`, "recursion")
}

func TestCodeHasItsLimitsByEveryWayToRunIt(t *testing.T) {
	for _, way := range []string{
		`(0, eval)(code)`, `globalThis['ev' + 'al'](code)`, `[code].map(eval)`, `eval(...[code])`, `Function(code)`, `new Function('a', code)`,
		`(() => {}).constructor(code)`, `(function* () {}).constructor(code)`, `(async () => {}).constructor(code)`,
	} {
		expectRunaway(t, `let code = ' '.repeat(17e6); `+way, "16 MB")
	}
	expectRunaway(t, `Function('1+'.repeat(1e5) + '1')`, "chained")
}

func TestABigIntCannotBecomeHuge(t *testing.T) {
	for _, script := range []string{
		`3n ** 10000000000n`, `1n << 10000000000n`, `1n >> -10000000000n`, `let n = 3n; for (;;) n *= n`, `let o = {n: Object(3n)}; o.n **= 9999999999n`,
		`BigInt('9'.repeat(1e7))`, `BigInt.asUintN(2 ** 40, -1n)`, `2n ** BigInt('9'.repeat(400))`,
	} {
		expectRunaway(t, script, "bits")
	}
}

func TestEvalRefusesWhatItCannotGuard(t *testing.T) {
	for script, want := range map[string]string{
		`eval('3n ** 10000000000n')`: "BigInt", `Function('return BigInt(1)')`: "BigInt", `let n = 3n; eval('n ** n')`: "operator **", `eval('eval(1)')`: "eval in",
	} {
		if b := run(t.Context(), t, script); len(b.Rejects) != 2 || !strings.Contains(b.Rejects[0].Err.Error(), want) {
			t.Errorf("%s: %v", script, b.Rejects)
		}
	}
}

func TestGuardedOperatorsAndCodeStillDoTheirWork(t *testing.T) {
	b := run(t.Context(), t, `let calls = 0, list = [2n], big = 3n; list[calls++] **= 70n; big *= big << 2n;
		function local(x) { return eval('x + 1') + (0, eval)('typeof x'); }
		out = [list, calls, big, -7 >> 1, '3' * 2, 1 / (-0 * 1), local(1), new Function('a', 'b', 'return a * b'.replace('*', '+'))(2, 3),
			local instanceof Function, local.constructor === Function, BigInt('12') + 1n, typeof eval].join(); var out;`)
	if len(b.Rejects) > 0 {
		t.Fatal(b.Rejects[0].Err)
	}
	if got, want := b.Value(0, 4).Str(), "1180591620717411303424,1,36,-4,6,-Infinity,2undefined,5,true,true,13,function"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGuardedFunctionsStillDoTheirWork(t *testing.T) {
	b := run(t.Context(), t, `var out; try { JSON.parse('['.repeat(2e6)); } catch (e) {
		out = [e.name, new RegExp('a') instanceof RegExp, /a/.constructor === RegExp, 'a-b'.split(RegExp('-')), new Uint8Array(2).length].join(); }`)
	if got, want := b.Value(0, 1).Str(), "SyntaxError,true,true,a,b,2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCancellingEndsAnEndlessLoop(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if b := run(ctx, t, `while (true) {}`); len(b.Rejects) != 1 || !b.Rejects[0].IsFatal() {
		t.Errorf("got %v", b.Rejects)
	}
}

func init() { time.Local = time.FixedZone("far", 5*3600) }

func TestTheHostsZoneNeverShows(t *testing.T) {
	b := run(t.Context(), t, `var d = new Date(2024, 0, 1); d.setHours(3);
		var out = [+d, d, d.getTimezoneOffset(), Date.parse('1/1/2024'), d.toLocaleTimeString(), /UTC/.test(Date())].join('|');`)
	want := "1704078000000|Mon Jan 01 2024 03:00:00 GMT-0000 (UTC)|0|1704067200000|3:00:00 AM UTC|true"
	if got := b.Value(0, 2).Str(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
