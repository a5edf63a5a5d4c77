package plan

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/flow"
)

type builder func(context.Context, *flow.Flow, Options) (*Plan, error)

// outcome runs a flow, and returns all that a user could see of that: its files, logs, counts and error.
func outcome(t *testing.T, with builder, steps string, files map[string]string) (seen map[string]string, once bool) {
	f := flowIn(t, steps, files)
	seen = map[string]string{}
	p, err := with(t.Context(), f, Options{Workers: 3, Log: func(step, line string) { seen["log"] += step + ": " + line + "\n" }})
	if err == nil {
		ran, report, failure := p.runForGood(t.Context())
		p.Close()
		if err, once = failure, failure == nil && ran.options.attempt != nil; err == nil {
			for _, s := range report.Steps {
				seen["counts"] += fmt.Sprintln(s.Name, s.In, s.Out, s.Skipped, s.Rejected)
			}
		} else if report.Started {
			seen["started"] = "yes"
		}
	}
	if err != nil {
		seen["error"] = err.Error()
	}
	paths, _ := filepath.Glob(filepath.Join(f.Dir, "*"))
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		seen[filepath.Base(path)] = string(content)
	}
	for what, text := range seen {
		seen[what] = strings.ReplaceAll(text, f.Dir, "")
	}
	return seen, once
}

func TestATentativeRunGivesWhatTheUsualOneDoes(t *testing.T) {
	pad := strings.Repeat("x", 200)
	opening := map[string]string{
		"in.csv":   "n,price,day,none,comma,pad\n" + strings.Replace(numbered("%d,1.50,2024-01-31,,,"+pad+"\n", 11_000), "\n900,1.50,2024-01-31,,", "\n900,1.50,2024-01-31,,7", 1),
		"in.jsonl": numbered(`{"n":%d,"price":1.50,"none":null,"o":{"a":1},"pad":"`+pad+`"}`+"\n", 11_000),
	}
	const copied = "groovy: {code: \"data['m'] = data['n']\"}"
	for name, c := range map[string]struct {
		in, last, step, out string
		once                bool
	}{
		"types that hold":                  {"in.csv", "1.5,2,soon,,8,\"a\"\"b\"\n", copied, "out.jsonl", true},
		"text among numbers":               {"in.csv", "007,1,,,7,\n", copied, "out.jsonl", false},
		"a number among nulls":             {"in.csv", "1,1,,5,7,\n", copied, "out.jsonl", false},
		"a sampled number that is skipped": {"in.csv", "", "groovy: {code: \"if (data['n'] == 900) skip()\"}", "out.jsonl", false},
		"a decimal comma":                  {"in.csv, decimal: comma", "1,,,,\"1,0\",\n", copied, "out.jsonl", false},
		"shapes that hold":                 {"in.csv", "1,2,,,7,\n", copied, "out.parquet", true},
		"more whole digits":                {"in.csv", "1,1234567.5,,,7,\n", copied, "out.parquet", true},
		"too many for a page":              {"in.csv", "1,12345678.5,,,7,\n", copied, "out.parquet", false},
		"more digits for Arrow":            {"in.csv", "1,12.5,,,7,\n", copied, "out.arrow", false},
		"a longer fraction":                {"in.csv", "1,2.125,,,7,\n", copied, "out.parquet", false},
		"text among dates":                 {"in.csv", "1,2,soon,,7,\n", copied, "out.arrow", false},
		"no rows to write":                 {"in.csv", "", "groovy: {code: skip()}", "out.parquet", true},
		"a reject of the target's":         {"in.csv", "x\n", "groovy: {code: \"data['m'] = 1d / (data['n'] - 5)\"}", "out.jsonl", false},
		"keys that hold":                   {"in.jsonl", `{"pad":"\n","n":null}` + "\nbad\n", copied, "out.csv", true},
		"a late key":                       {"in.jsonl", `{"late":1}`, copied, "out.csv", false},
		"a script's late key":              {"in.jsonl", `{"late":1}`, "groovy: {code: \"data['m'] = data['late']\"}", "out.csv", false},
		"a late kind":                      {"in.jsonl", `{"n":1.5}`, copied, "out.parquet", false},
		"a value among nulls":              {"in.jsonl", `{"none":true}`, copied, "out.parquet", false},
		"a late member":                    {"in.jsonl", `{"o":{"b":1}}`, copied, "out.parquet", false},
		"a key past the limit":             {"in.jsonl", `{"late":1}`, "limit: 2", "out.csv", false},
		"a file cut short":                 {"in.jsonl", `{"n":`, copied, "out.csv", false},
		"the input as the output":          {"in.jsonl", `{"late":1}`, copied, "in.jsonl", false},
		"logs":                             {"in.jsonl", `{"late":1}`, "groovy: {code: \"if (data['n'] == 9000) println(data.size())\"}", "out.csv", false},
		"a script's own file":              {"in.jsonl", `{"late":1}`, "javascript: {code: \"try { if (n == 9000) appendToFile('own.txt', 'x') } catch (e) {}\"}", "out.csv", false},
	} {
		t.Run(name, func(t *testing.T) {
			in, _, _ := strings.Cut(c.in, ",")
			files := map[string]string{in: opening[in] + c.last}
			const errors = ", errors: {path: rejects.csv}}\n"
			steps := "- {read: {path: " + c.in + "}" + errors + "- {" + c.step + errors + "- {write: {path: " + c.out + "}" + errors
			want, _ := outcome(t, build, steps, files)
			got, once := outcome(t, Build, steps, files)
			if !maps.Equal(got, want) || want[c.out] == "" && name != "a file cut short" {
				t.Errorf("got %.200q, and not %.200q", got, want)
			}
			if once != c.once {
				t.Errorf("it was run only once: %t", once)
			}
		})
	}
}

func TestBothRunsHaveTheSameScriptsAndARefusalLeavesNoReport(t *testing.T) {
	rows := numbered(`{"n":%d,"pad":"`+strings.Repeat("x", 200)+`"}`+"\n", 11_000)
	for last, want := range map[string]string{`{"late":1}`: ",1,7\n", `{"PAD":1}`: ""} {
		f := flowIn(t, "- read: {path: in.jsonl}\n- javascript: {file: s.js, fields: [{name: m}]}\n- write: {path: out.csv}",
			map[string]string{"in.jsonl": rows + last, "s.js": "var m = Pad ? 6 : 7"})
		report := filepath.Join(f.Dir, "report.json")
		p, err := Build(t.Context(), f, Options{Report: report})
		if err != nil {
			t.Fatal(err)
		}
		// This is what a pipe would give the second time.
		if err := os.Truncate(filepath.Join(f.Dir, "s.js"), 0); err != nil {
			t.Fatal(err)
		}
		result, err := p.Run(t.Context())
		p.Close()
		out, _ := os.ReadFile(filepath.Join(f.Dir, "out.csv"))
		_, unreported := os.Stat(report)
		if refused := want == ""; !strings.HasSuffix(string(out), want) || (err != nil) != refused || result.Started == refused || (unreported != nil) != refused {
			t.Errorf("%s gave %q and %v, and the report %v", last, out[max(len(out)-20, 0):], err, unreported)
		}
	}
}

func TestOnlyAFlowThatCanBeRunTwiceIsTentative(t *testing.T) {
	files := map[string]string{"in.csv": "n\n" + strings.Repeat("1234567\n", 300_000)}
	for rest, want := range map[string]bool{
		"- write: {path: out.jsonl}":                                       true,
		"- write: {path: out.csv}":                                         false,
		"- write: {path: '-', format: jsonl}":                              false,
		"- write: {path: " + os.DevNull + ", format: jsonl}":               false,
		"- {write: {path: out.jsonl}, errors: {path: '-'}}":                false,
		"- write: {path: out.jsonl}\n- write: {path: other.jsonl}":         false,
		"- write: {path: out.jsonl}\n- {from: read, write: {path: o.csv}}": true,
	} {
		p, err := Build(t.Context(), flowIn(t, "- read: {path: in.csv}\n"+rest, files), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if p.Close(); (p.options.attempt != nil) != want {
			t.Errorf("%s is tentative: %t", rest, !want)
		}
	}
}
