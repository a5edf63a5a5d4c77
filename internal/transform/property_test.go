package transform_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestALookupGivesWhatASearchOfTheTableWould(t *testing.T) {
	dir := t.TempDir()
	spell := func(r *rapid.T, n int) string {
		return fmt.Sprintf(rapid.SampledFrom([]string{"%d", "%d", "%03d", "%d.0", "%de0"}).Draw(r, "spelling"), n)
	}
	rapid.Check(t, func(r *rapid.T) {
		duplicates := rapid.SampledFrom([]string{"error", "first", "last"}).Draw(r, "duplicates")
		missing := rapid.SampledFrom([]string{"error", "keep", "skip"}).Draw(r, "missing")
		keys := rapid.SliceOfN(rapid.IntRange(0, 40), 1, 300)
		table, rows, want, found := "k,half,v\n", "row,k,half\n", "row,v\n", map[int][]string{}
		for i, k := range keys.Draw(r, "table")[1:] {
			v := strings.Repeat("v", i%7+1) + strconv.Itoa(i)
			table, found[k] = table+fmt.Sprintf("%s,h%d,%s\n", spell(r, k/2), k%2, v), append(found[k], v)
		}
		for i, k := range keys.Draw(r, "rows") {
			rows += fmt.Sprintf("%d,%s,h%d\n", i, spell(r, k/2), k%2)
			switch matches := found[k]; {
			case len(matches) == 0 && missing == "keep":
				want += fmt.Sprintf("%d,\n", i)
			case len(matches) == 1 || len(matches) > 1 && duplicates == "first":
				want += fmt.Sprintf("%d,%s\n", i, matches[0])
			case len(matches) > 1 && duplicates == "last":
				want += fmt.Sprintf("%d,%s\n", i, matches[len(matches)-1])
			}
		}
		save(t, dir, "table.csv", table)
		save(t, dir, "rows.csv", rows)
		got := run(t, dir, fmt.Sprintf(`- {name: t, read: {path: table.csv, types: {k: integer}}}
- read: {path: rows.csv}
- {name: l, lookup: {from: t, key: [k, half], missing: %s, duplicates: %s}, errors: {}}
- {from: l.errors, discard: {}}
- {from: l, select: [row, v]}
`, missing, duplicates), "csv", 2)
		if got != want {
			r.Fatalf("got:\n%swant:\n%s", got, want)
		}
	})
}

func save(t testing.TB, dir, name, text string) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestACastReadsBackWhatItWrote(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		locale := rapid.SampledFrom([]string{"en-US", "de-DE", "fr-FR", "de-CH"}).Draw(r, "locale")
		number := fmt.Sprintf("%d.%02d", rapid.Int64().Draw(r, "whole"), rapid.IntRange(0, 99).Draw(r, "cents"))
		moment := time.Unix(rapid.Int64Range(-62135596800, 253402300799).Draw(r, "seconds"), 0).UTC().Format("2006-01-02T15:04:05")
		if strings.HasPrefix(moment, "1582-10") {
			r.Skip("Java's calendar lacks ten of these days")
		}
		cast := "- cast: {n: {type: %s, pattern: '#,##0.00;(#)', locale: %s}, t: {type: %s, pattern: 'd MMMM yyyy HH.mm.ss', locale: %[2]s}}\n"
		steps := fmt.Sprintf("- rows: [{n: %s, t: %s}]\n", number, moment) +
			fmt.Sprintf(cast, "string", locale, "string") + fmt.Sprintf(cast, "decimal", locale, "timestamp")
		if got, want := run(t, "", steps, "csv", 1), "n,t\n"+number+","+moment+"\n"; got != want {
			r.Fatalf("got:\n%swant:\n%s", got, want)
		}
	})
}

func TestTextTransformsGiveWhatGroovyDoes(t *testing.T) {
	twins := [][2]string{
		{"case: {field: a, style: upper}", "s.toUpperCase()"},
		{"case: {field: a, style: lower}", "s.toLowerCase()"},
		{"pad: {field: a, side: left, length: 6, with: é}", "s.padLeft(6, 'é')"},
		{"trim: {field: a}", "s.strip()"},
		{"trim: {field: a, side: right, characters: aé}", "s.replaceAll(/[aé]+\\z/, '')"},
		{"minimize_whitespace: {field: a}", "s.strip().replaceAll(/\\p{javaWhitespace}+/, ' ')"},
		{"remove_substring: {field: a, text: aa}", "s.replace('aa', '')"},
		{"substring: {field: a, start: 2, length: 3}", "s.drop(2).take(3)"},
		{"truncate: {field: a, left: 1, right: 2}", "s.drop(1).dropRight(2)"},
	}
	rapid.Check(t, func(r *rapid.T) {
		rows := "- rows:\n"
		for _, s := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("aaBéßΣ \t\u2003")), 0, 9, -1), 1, 8).Draw(r, "texts") {
			rows += "  - {a: " + strconv.Quote(s) + "}\n"
		}
		steps, script := "", "def s = data.a\n"
		for _, twin := range rapid.SliceOfN(rapid.SampledFrom(twins), 1, 4).Draw(r, "steps") {
			steps, script = steps+"- "+twin[0]+"\n", script+"s = "+twin[1]+"\n"
		}
		got, want := run(t, "", rows+steps, "jsonl", 1), run(t, "", rows+"- groovy: {code: "+strconv.Quote(script+"data.a = s")+"}\n", "jsonl", 1)
		if got != want || !strings.HasPrefix(got, "{") {
			r.Fatalf("got:\n%swant:\n%s", got, want)
		}
	})
}

func TestTheUsualRowAllocatesNothing(t *testing.T) {
	value.Poison = false
	defer func() { value.Poison = true }()
	const rows = 200_000
	d, err := flow.ParseDocument(sourceOf(fmt.Sprintf(`version: 1
steps:
- {name: t, rows: [{k: 1, v: one}, {k: 02, v: two}]}
- generate: {count: %d, sequence: {name: n}, fields: {a: "  some  text ", d: 31/01/2024, m: "1,234.50"}}
- compute: {field: k, groovy: "data['n'] %% 3"}
- lookup: {from: t, key: k, missing: keep}
- copy: {field: a, to: word}
- lookup: {from: t, key: {m: v}, fields: {v: w}, missing: keep}
- minimize_whitespace: {field: a}
- case: {field: a, style: upper}
- remove_substring: {field: a, text: " "}
- mask: {field: a, apply: "????-????"}
- pad: {field: n, side: left, length: 9}
- truncate: {field: n, left: 1}
- construct: {to: c, template: "${a} ${k}"}
- cast: {d: {type: date, pattern: dd/MM/yyyy}, m: {type: decimal, pattern: "#,##0.00"}, n: integer}
- cast: {d: {type: string, pattern: d MMM yyyy}, m: {type: string, locale: de-DE}}
- filter: {javascript: n > 5}
- discard: {}
`, rows)), flow.Origin{}, flow.Given{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := plan.Build(t.Context(), d.Flow, plan.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := p.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if runtime.ReadMemStats(&after); after.Mallocs-before.Mallocs > rows/20 {
		t.Errorf("%d rows made %d allocations", rows, after.Mallocs-before.Mallocs)
	}
}

func FuzzTemplatesMasksAndPatternsNeverBreakTheProgram(f *testing.F) {
	for _, seed := range [][2]string{{`${a}\u00e9\`, "x"}, {"(###) 'U", "123"}, {"#,##0.00;(#)", "(1,234.5)"}, {"dd MMM yy Z", "01 Jan 24 +0100"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		for _, step := range []string{
			"construct: {to: a, template: %s}", "mask: {field: a, apply: %s}", "mask: {field: a, remove: %s}",
			"cast: {a: {type: decimal, pattern: %s}}", "cast: {a: {type: timestamp, pattern: %s}}", "cast: {a: {type: string, pattern: %s}}",
		} {
			steps := "- rows: [{a: " + strconv.Quote(text) + "}]\n- " + fmt.Sprintf(step, strconv.Quote(pattern)) + "\n"
			if got := run(t, "", steps, "csv", 1); strings.Contains(got, "internal error") && !strings.Contains(pattern+text, "internal") {
				t.Fatalf("%s%s", steps, got)
			}
		}
	})
}
