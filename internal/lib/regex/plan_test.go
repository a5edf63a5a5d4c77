package regex

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

// withEngines returns a copy of re that has no plans, and treats texts longer than untimedLength as risky.
func withEngines(re *Regexp, untimedLength int) *Regexp {
	copied, _ := Compile(re.source, 0)
	copied.openPlan, copied.wholePlan = nil, nil
	copied.loadEngines().untimedLength = untimedLength
	return copied
}

func TestPlansAndEnginesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := generator{intn: func(n int) int { return int(rapid.Uint32().Draw(t, "roll") * 2654435761 >> 8 % uint32(n)) }}
		for range 4 {
			re, err := Compile(g.pattern(2), 0)
			if err != nil {
				continue
			}
			backtracking, linear := withEngines(re, unbounded), withEngines(re, -1)
			for range 6 {
				s := g.text()
				want := describe(backtracking, s)
				// A plan can ignore the case of a back reference in texts on which the engine refuses to.
				if got := describe(re, s); got != want && (want != "" || re.openPlan == nil || !backtracking.loadEngines().folds) {
					t.Fatalf("%q on %q: the plan gives\n%s, regexp2 gives\n%s", re, s, got, want)
				}
				if got := describe(linear, s); got != want {
					t.Fatalf("%q on %q: the standard regexp gives\n%s, regexp2 gives\n%s", re, s, got, want)
				}
			}
		}
	})
}

var everyday = []string{
	`,`, `\|`, `\s+`, `\D`, `[^a-z0-9]+`, `\s*,\s*`, `^-|-$`, `^\s+|\s+$`, `\d{5}(-\d{4})?`, `(\w+)@(\w+)`, `\d+\.\d+`,
	`(?i)\.(com|org)\s*$`, `\b(\w)(\w*)`, `\b\w+\b`, `\((.*?)\)`, `(?<=[a-z])(?=[A-Z])`, `^(\d{4})-(\d\d)-(\d\d)$`, `[^\p{L}]`,
	`(\w+)[=:#]\s*(\w+)|(\d+)`, `(?<=\d)(?=(\d{3})+$)`, `<[^>]*>`, `\b(St|Ave|Road)\b`,
	`[\w.]+@[\w.]+\.\w+`, `.*Elm.*`, `^(.*), (.*)$`, `\b(Mr|Mrs|Ms)\b`, `(\d{3})?\d{2}-`, `\((.+?)\),`,
	`[\w.+-]+@([a-z0-9-]+\.)+[a-z]{2,}$`, `\w+([.-]?\w+)*@`, `\b(elm|road\w*)\b`, `(.*) \((.*)\), (.*) (.*), (.*)-(.*), (.*)`,
	`(?i)\b(\w+)\s+\1\b`, `(.)\1+`,
}

const everydayText = "Ada Marsh  (née Lovelace), 12 Elm Road, 02134-1234, ada@example.com"

func TestEverydayPatternsNeedNoEngineAndAllocateNothing(t *testing.T) {
	var m Matcher
	buffer := make([]byte, 0, 1024)
	for _, pattern := range everyday {
		re := mustCompile(t, pattern)
		if re.openPlan == nil {
			t.Errorf("%s has no plan", pattern)
		}
		allocs := testing.AllocsPerRun(10, func() {
			if m.Reset(re, everydayText); m.Find() {
				_, _ = m.AppendReplaced(buffer, "<$0>", true, cap(buffer))
			}
		})
		if allocs > 0 {
			t.Errorf("%s allocates %v times", pattern, allocs)
		}
	}
}

func BenchmarkFindAll(b *testing.B) {
	for i, pattern := range everyday {
		re := mustCompile(b, pattern)
		for name, re := range map[string]*Regexp{"chosen": re, "regexp2": withEngines(re, unbounded), "standard": withEngines(re, -1)} {
			b.Run(fmt.Sprint(name, "/", i), func(b *testing.B) {
				var m Matcher
				for b.Loop() {
					for m.Reset(re, everydayText); m.Find(); {
						continue
					}
				}
			})
		}
	}
}

func mustCompile(t testing.TB, pattern string) *Regexp {
	t.Helper()
	re, err := Compile(pattern, 0)
	if err != nil {
		t.Fatal(err)
	}
	return re
}

// The generator's patterns are seldom of the kinds that retry, and its texts are too short to meet a dead end twice.
func TestRetryingPlansAgreeWithTheEngineOnLongerTexts(t *testing.T) {
	parts := []string{
		`.*`, `(.*)`, `(.+?)`, `.*?`, `\w+`, `(\w*)`, `[ab]+`, `[aé]*`, `a`, `b`, `é`, ` `, `\.`, `\b`, `$`, `^`, `(a|ab)`, `(ab|b\.|é)`, `.{1,3}`,
		`([ab]+\.)+`, `(\.?\w+)*`, `(?:\w+ ?){2,3}`, `(a.)+?`, `(a|ab|b)*`, `(ab)+`, `(?:\w{1,2}){2}`, `(?=.*b)`, `(b.*?a)?`, `a{2}`, `b?`, `\G`,
		`(a\w*|b)`, `(?:(.*)b|(a+))`, `(?:a.*?(b|ba)|é)?`, `(?:a\w*|b.)+`, `(?:(a)|.*(?:(b)|\.))`, `(\.\w+)?`, `((a)|(b)\w*)+`, `(\w(\w*a)?\.)+`,
		`\1`, `\1`, `\1+`, `\2`, `\1{2}`, `(?:\1b)*`, `(?!\1)`, `(?i:\1)`, `(.)`, `(\w+)`,
	}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		pick := func(from []string, most int) (s string) {
			for range 1 + random.IntN(most) {
				s += from[random.IntN(len(from))]
			}
			return s
		}
		for range 4 {
			re, err := Compile(pick(parts, 5), 0)
			if err != nil {
				continue // it refers to a doubtful group
			}
			engine := withEngines(re, unbounded)
			for range 8 {
				s := pick([]string{"a", "a", "A", "b", "ab", ".", " ", "é", "\n", "😀"}, 12)
				if got, want := describe(re, s)+replaceAll(re, s, "-"), describe(engine, s)+replaceAll(engine, s, "-"); got != want {
					t.Fatalf("%q on %q: the plan gives\n%s, regexp2 gives\n%s", re, s, got, want)
				}
			}
		}
	})
}

func TestAPlanThatGivesUpLeavesTheTextToAnEngine(t *testing.T) {
	for pattern, s := range map[string]string{
		`^(ab|a)+b$`:                  strings.Repeat("ab", 2*mostRounds),
		`^(?:\w{1,9} ?){1,30}!|\w+ $`: strings.Repeat("abcdef", 5) + " ",
	} {
		var m Matcher
		if m.Reset(mustCompile(t, pattern), s); !m.Find() || m.read <= m.allowed && m.re.openPlan != nil {
			t.Errorf("%s: matched is %t after %d of %d bytes", pattern, m.Matched(), m.read, m.allowed)
		}
	}
}

func TestOneSeparatorSplitsAsAnyPatternDoes(t *testing.T) {
	var quick, general Matcher
	for _, s := range []string{"", ",", ",,", "a", "a,é,,b,,", ",a"} {
		for _, limit := range []int{-1, 0, 2} {
			quick.Reset(mustCompile(t, ","), s)
			general.Reset(mustCompile(t, "[,;]"), s)
			if got, want := quick.AppendSplit(nil, limit, false), general.AppendSplit(nil, limit, false); !slices.Equal(got, want) {
				t.Errorf("%q with a limit of %d gives %q, not %q", s, limit, got, want)
			}
		}
	}
}
