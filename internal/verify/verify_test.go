package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

// runIn saves files in dir, and returns the result of the one case of t.yaml.
func runIn(t rapid.TB, dir string, files map[string]string, options Options) *Result {
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Run(context.Background(), filepath.Join(dir, "t.yaml"), options)[0]
}

func TestAValueEqualsOnlyWhatTheManualSays(t *testing.T) {
	const day, noon = "java.time.LocalDate.of(2024, 3, 4)", "java.time.LocalDateTime.of(2024, 3, 4, 12, 0)"
	// A wanted value is YAML, or follows "csv " or "jsonl ". Other keys of the case follow a bar.
	for _, c := range []struct {
		got         string
		same, other []string
	}{
		{"data['Code']", []string{"007", "'007'", "csv 007", `jsonl "007"`}, []string{"7", "jsonl 7", "7|tolerance: 1"}},
		{"data['Fee']", []string{"1.10", "jsonl 1.1", "1.1|tolerance: 0"}, []string{"1.1", "csv 1.1"}},
		{"data['Fee'] * 2", []string{"2.20", "'2.20'", "jsonl 2.2", "2.21|tolerance: 0.01", "2.21|tolerance: {V: 1%}"}, []string{"2.2", "2.22|tolerance: 0.01", "2.3|tolerance: 1%"}},
		{"8", []string{"8", "8.0", "'8'", "jsonl 8.0"}, []string{"008", "'8.0'", `jsonl "8"`, "8.5", "null", "csv "}},
		{"8d", []string{"8", "8.0", "csv 8.0E0"}, []string{"8.0000000000000000001"}},
		{"9007199254740993L", []string{"9007199254740993"}, []string{"9007199254740992", "9007199254740992|tolerance: 0"}},
		{"'8'", []string{"8", "'8'", "8.0|tolerance: {V: 0}"}, []string{"8.0", "jsonl 8", "' 8'", "8.0|tolerance: 1"}},
		{"null", []string{"null", "csv ", "jsonl null"}, []string{"''", "'null'", "0", `jsonl ""`, "[]"}},
		{"''", []string{"''", "csv ", `jsonl ""`}, []string{"null", "jsonl null", "' '"}},
		{"true", []string{"true", "csv TRUE", "jsonl true"}, []string{"false", "1", `jsonl "true"`}},
		{day, []string{"2024-03-04", "csv 2024/03/04", `jsonl "2024-03-04"`}, []string{"2024-04-03", "2024-03-04T00:00:00", "csv 03/04/2024"}},
		{noon, []string{"2024-03-04T12:00:00", "csv 2024/03/04 12:00:00.000"}, []string{"2024-03-04", "2024-03-04T12:00:00Z"}},
		{day + ".atStartOfDay()", []string{"2024-03-04T00:00:00"}, []string{"2024-03-04"}},
		{"[1, 'a', null]", []string{"[1, a, null]", `jsonl [1,"a",null]`, `csv "[1, ""a"", null]"`}, []string{"[1, a]", "[a, 1, null]", "[1, a, '']", `jsonl ["1","a",null]`}},
		{"[a: 1, b: 2]", []string{"{b: 2, a: 1}"}, []string{"{a: 1}", "{a: 1, c: 2}", "{a: 1, b: 2, c: null}"}},
	} {
		dir := t.TempDir()
		for _, want := range slices.Concat(c.same, c.other) {
			text, keys, _ := strings.Cut(want, "|")
			files := map[string]string{"s.groovy": "data['V'] = " + c.got}
			rows := "[{V: " + text + "}]"
			if cell, ok := strings.CutPrefix(text, "csv "); ok {
				rows, files["w.csv"] = "{path: w.csv}", "Code,V\n1,"+cell+"\n"
			} else if member, ok := strings.CutPrefix(text, "jsonl "); ok {
				rows, files["w.jsonl"] = "{path: w.jsonl}", `{"V":`+member+"}"
			}
			files["t.yaml"] = "script: s.groovy\nignore: [Code, Fee]\n" + keys + "\ncases: [{name: a, input: [{Code: 007, Fee: 1.10}], want: " + rows + "}]"
			if r := runIn(t, dir, files, Options{}); r.Err != nil || (r.Status == Passed) != slices.Contains(c.same, want) {
				t.Errorf("%s against %s: %s", c.got, want, r.Describe(false))
			}
		}
	}
}

func TestPairingByKeyCountsEveryDifferenceInAnyOrder(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		files := map[string]string{
			"f.yaml": "version: 1\nsteps: [read: {path: 0.csv}]",
			"t.yaml": "flow: f.yaml\ncases: [{name: a, key: K, want: {path: 1.csv}}]",
		}
		var first [2]map[int]int
		var repeated, alone [2]int64
		for s := range first {
			text := "K,V\n"
			first[s] = map[int]int{}
			for _, n := range rapid.SliceOf(rapid.IntRange(0, 15)).Draw(t, "rows") {
				text += fmt.Sprintf("%d,%d\n", n/2, n%2)
				if _, seen := first[s][n/2]; seen {
					repeated[s]++
				} else {
					first[s][n/2] = n % 2
				}
			}
			files[fmt.Sprint(s, ".csv")] = text
		}
		var differing int64
		for s := range first {
			for key, v := range first[s] {
				if other, paired := first[1-s][key]; !paired {
					alone[s]++
				} else if s == 0 && other != v {
					differing++
				}
			}
		}
		c := runIn(t, dir, files, Options{}).Comparison
		if c.Differing != differing || [2]int64{c.Extra.Count, c.Missing.Count} != alone || [2]int64{c.RepeatedGot.Count, c.RepeatedWanted.Count} != repeated {
			t.Errorf("got %+v, want %d, %v, %v", c, differing, alone, repeated)
		}
	})
}

func TestFilesOfManyChunksAreComparedToTheirEnds(t *testing.T) {
	rows := make([]string, 60_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("%d,\"a \"\"%d\"\"\"\n", i, i)
	}
	files := map[string]string{"f.yaml": "version: 1\nsteps: [read: {path: in.csv}]", "in.csv": "K,V\n" + strings.Join(rows, "")}
	rows[len(rows)-1] = "59999,other\n"
	for _, key := range []string{"", "key: K"} {
		files["t.yaml"], files["w.csv"] = "flow: f.yaml\n"+key+"\ncases: [{name: a, want: {path: w.csv}}]", "K,V\n"+strings.Join(rows, "")
		if r := runIn(t, t.TempDir(), files, Options{}); r.Err != nil || r.Comparison.Summary() != "got 60000 rows, want 60000: 1 row with different cells" {
			t.Error(r.Describe(false))
		}
		slices.Reverse(rows)
	}
}

func TestAWantedFileThatCantBeReadToItsEndNeverPasses(t *testing.T) {
	r := runIn(t, t.TempDir(), map[string]string{
		"s.groovy": "1", "w.csv": "A\n1\n2,3\n", "t.yaml": "script: s.groovy\ncases: [{name: a, input: [{A: 1}], want: {path: w.csv}}]",
	}, Options{})
	if r.Status != Refused || !strings.Contains(r.Err.Error(), "w.csv line 3") {
		t.Error(r.Describe(false))
	}
}

func TestAnyTextThatIsRecordedReadsBack(t *testing.T) {
	dir := t.TempDir()
	tricky := rapid.SampledFrom([]string{"null", "~", "${", "$", "}", ": ", " #", "'", `"`, `\`, "\t", "\n", "-", "1", "a", " ", "<<", ",", "\u0085", "é"})
	text := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(tricky, 0, 4), func(parts []string) string { return strings.Join(parts, "") }))
	rapid.Check(t, func(t *rapid.T) {
		row, _ := json.Marshal(map[string]any{"k" + text.Draw(t, "name"): text.Draw(t, "text"), "list": []string{text.Draw(t, "item")}})
		r := runIn(t, dir, map[string]string{
			"s.groovy": "1", "in.jsonl": string(row), "t.yaml": "script: s.groovy\ncases:\n- name: a\n  input: {path: in.jsonl}\n",
		}, Options{Update: true})
		if r.Status != Updated {
			t.Error(r.Describe(false))
		}
	})
}

// The examples of plug-ins have no tests here, as their programs must be built first.
func TestTheExamplesPassTheirTests(t *testing.T) {
	files, err := Find([]string{"../../examples"})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range files {
		for _, r := range Run(t.Context(), path, Options{}) {
			if r.Status != Passed {
				t.Error(r.Describe(false))
			}
		}
	}
}
