package conformance

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

var randomForGroovy = flag.Int("random", 100, "how many random programs to compare with real Groovy")

func TestTheOptimiserChangesNoRandomProgram(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := testCase{code: programs.Draw(t, "program")}
		optimised, plain := answer(c, false), answer(c, true)
		if optimised != plain && !strings.HasPrefix(optimised, refused) || strings.Contains(optimised, "a fault in rowsmith") {
			t.Fatalf("%s\noptimised:   %s\nunoptimised: %s", c.code, optimised, plain)
		}
	})
}

// With a larger -random, the manual's known differences may turn up too.
func TestRandomProgramsAgreeWithGroovy(t *testing.T) {
	// Groovy spreads a list over the parameters of & and ^, which is one of the manual's differences.
	withoutBits := strings.NewReplacer(" & ", " * ", " &= ", " *= ", " ^ ", " - ", " ^= ", " -= ")
	agreeWithGroovy(t, func(seed int) string { return withoutBits.Replace(programs.Example(seed)) })
}

func agreeWithGroovy(t *testing.T, program func(seed int) string) {
	if _, err := exec.LookPath("groovy"); err != nil {
		t.Skip("groovy is not on PATH")
	}
	codes := make([]string, *randomForGroovy)
	for seed := range codes {
		codes[seed] = program(seed)
	}
	for seed, want := range askGroovy[string](t, "testdata/evaluate.groovy", codes) {
		c := testCase{code: codes[seed], answer: want, where: fmt.Sprint("seed ", seed)}
		answered := !strings.HasPrefix(want, "won't compile") && !strings.Contains(want, "OutOfMemoryError")
		if got := answer(c, false); answered && !strings.HasPrefix(got, refused) {
			c.expect(t, "rowsmith", got)
		}
	}
}

// The order of what is done before and after a failed parse or a throw shows in r.
func TestRandomExceptionsAgreeWithGroovy(t *testing.T) {
	agreeWithGroovy(t, func(seed int) string { return throwingPrograms.Example(seed) })
}

// A grammar lists what each capital letter after a # may become. Past a depth, only leaves are used.
type grammar map[byte]struct{ leaves, branches []string }

var throwing = grammar{
	'V': {leaves: strings.Fields("a b")},
	'C': {leaves: strings.Fields("NumberFormatException NumberFormatException IllegalStateException IllegalArgumentException Exception")},
	'X': {leaves: strings.Fields("good good bad t(r,good) t(r,bad)"), branches: []string{"(#E > 3 ? good : bad)", "(#E + '')", `"${#E}"`, "(good + #E)"}},
	'E': {
		leaves: strings.Fields("#V 2 Integer.parseInt(#X) #X.toInteger()"),
		branches: []string{
			"Integer.parseInt(#X)", "#X.toInteger()", "#X?.toInteger()", "new BigDecimal(#X).intValue()", "((int) #X.toDouble())", "(#E + #E)",
			"(#E > #E ? #E : #E)", "(#E ?: #E)", "(#V = #E)", "(#V++)", "t(r, #E)", "Math.max(#E, #E)", "[#E, #E].sum()", "[1].collect { #E }[0]",
		},
	},
	'S': {
		leaves: []string{"#V = #E", "r << #E", "#V += #E", "def x# = #E; r << x#", "if (#E > 5) throw new IllegalStateException('s#')", "if (#E == 9) return 'early'"},
		branches: []string{
			"#S; #S", "if (#E > 3) { #S } else { #S }", "for (x# in 0..<2) { try { #S; if (x#) break } catch (#C e#) { r << 'c#'; continue }; #S }",
			"try { #S; #S } catch (#C e#) { r << 'c#' }", "try { #S } catch (#C e#) { #S }", "try { #S } finally { #S }",
			"try { #S } catch (IllegalStateException e#) { r << e#.message } catch (#C e#) { #S } finally { r << 'f#' }",
			"try { #S } catch (#C e#) { r << e#.class.simpleName; if (#V > 2) throw e# }", "[1].each { x# -> #S }",
		},
	},
}

var throwingPrograms = rapid.Custom(func(t *rapid.T) string {
	w := &writer{t: t, grammar: throwing}
	w.write(`def t(r, x) { r << x; x }
def go(List r, String good, String bad) {
int a = 1; def b = 0
try { #S; #S } catch (NumberFormatException e) { r << 'bad' }
try { #S } catch (e) { r << 'any' }
[a, b]
}
def r = []
try { r << go(r, '4', 'x') } catch (e) { r << e.message }
r`, 5)
	return w.String()
})

var computing = grammar{
	'V': {leaves: strings.Fields("a b a b i n d m s k c")},
	'O': {leaves: strings.Fields("+ + + - - * / % & ^")},
	'R': {leaves: strings.Fields("== != < <= > >= <=> && || ?:")},
	'T': {leaves: strings.Fields("int long double BigDecimal String boolean Integer")},
	'L': {leaves: strings.Fields(`0 1 2 7 (-3) 2147483647 3L 5000000000L 0.5 2.50 1.5d 0.25f 4G 'x' '12' '' "${1}" null true ('b'.charAt(0)) [1,2] [p:1]`)},
	'E': {
		leaves: []string{"#V", "#V", "#L"},
		branches: []string{
			"(#E #O #E)", "(#E #O #E)", "(#E #O #E)", "(#E #R #E)", "(#E #R #E)", "(#E ? #E : #E)", "(-#V)", "(!#E)", "(#E as #T)",
			"(#V = #E)", "(#V++)", "(--#V)", "f(#E)", "g(#E, #E)", "h(#E)", `"<${#E}>"`, "[#E, #E]", "[#E, #E][1]", "(#E in [#E])",
			"#E?.toString()", "#E.toString().size()", "[#E, #E].collect { it #O #E }", "(#E ** 2)", "#V.intdiv(2)",
		},
	},
	'S': {
		leaves: []string{"#V = #E", "#V #O= #E", "r << #E", "r << #E", "#V++"},
		branches: []string{
			"if (#E) { #S } else { #S }", "if (#E) { #S }", "for (x# in 0..<2) { #S; if (#E) break; r << x#; #S }",
			"for (x# in [#E, #E]) { if (x#) continue; #V = x#; #S }", "2.times { #S }", "[#E].each { x# -> #S; #V = x# }",
			"def x# = { #S }; #S; x#()", "try { #S } finally { #S }", "def x# = #E; #S; r << x#",
			"switch (#E) { case 1: #S; break; case 'x': #S; default: #S }",
		},
	},
}

var programs = rapid.Custom(func(t *rapid.T) string {
	w := &writer{t: t, grammar: computing}
	w.write(`def f(p) { p }
def g(p, q) { p ? p #O q : q }
def r = [], a = #L, b = #L
int i = 2; long n = 3; double d = 1.5; BigDecimal m = 2.50; String s = 'y'; Integer k = 4; char c = 'c'
def h = { p -> p #R #L }
`, 0)
	for range rapid.IntRange(1, 3).Draw(t, "statements") {
		// A null operand may throw before the operands after it are evaluated, so what they assign is set anew.
		w.write("try { #S } catch (MissingMethodException | RuntimeException e) { r << 'thrown'; a = #L; b = i = n = d = m = k = 1; s = c = 'z' }\n", 4)
	}
	w.write("[r, a, b, i, n, d, m, s, k, (int) c]", 0)
	return w.String()
})

type writer struct {
	strings.Builder
	t       *rapid.T
	grammar grammar
	names   int
}

// write expands a template. A # before anything but a letter of the grammar is a number that makes a name unique.
func (w *writer) write(template string, depth int) {
	w.names++
	name := w.names
	for i := 0; i < len(template); i++ {
		if template[i] != '#' {
			w.WriteByte(template[i])
			continue
		}
		rule, ok := w.grammar[(template + " ")[i+1]]
		if !ok {
			fmt.Fprint(w, name)
			continue
		}
		i++
		choices := rule.leaves
		if rule.branches != nil && rapid.IntRange(0, max(depth, 0)).Draw(w.t, "branch") > 0 {
			choices = rule.branches
		}
		w.write(rapid.SampledFrom(choices).Draw(w.t, "choice"), depth-1)
	}
}
