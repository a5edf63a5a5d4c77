//go:build linux && !race

package safety

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

// fate is what a step does with the rows that it picks.
type fate int

const (
	passes fate = iota
	skips
	rejects
	aborts
	// reverses and heads act on all the rows, and diverts is rejects whose rows go on to another step.
	reverses
	heads
	diverts
)

// stepKinds pick the rows whose id leaves the remainder @r by @m. A script that names rowMeta runs on goja.
var stepKinds = []struct {
	keys string
	fate fate
}{
	{`groovy: {code: "if (data.id % @m == @r) skip()"}`, skips},
	{`groovy: {code: "assert data.id % @m != @r"}`, rejects},
	{`groovy: {code: "@Field int seen = 0; seen++; assert data.id % @m != @r"}`, rejects},
	{`groovy: {code: "assert data.id % @m != @r"}`, diverts},
	{`javascript: {code: "trans_Status = id % @m == @r ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION"}`, skips},
	{`javascript: {code: "if (id % @m == @r) throw 'no'"}`, rejects},
	{`javascript: {code: "trans_Status = id % @m == @r ? ABORT_TRANSFORMATION : CONTINUE_TRANSFORMATION"}`, aborts},
	{`javascript: {code: "rowMeta; trans_Status = id % @m == @r ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION"}`, skips},
	{`javascript: {code: "rowMeta; if (id % @m == @r) throw 'no'"}`, rejects},
	{`javascript: {code: "rowMeta; trans_Status = id % @m == @r ? ABORT_TRANSFORMATION : CONTINUE_TRANSFORMATION"}`, aborts},
	{`focus: {code: "F/I9 = ID + 1;"}`, passes},
	{`filter: {focus: "IMOD(ID, @m, 'I9') NE @r"}`, skips},
	{`filter: {phixscript: "mod(in.id, @m) != @r"}`, skips},
	{`phixscript: {attributes: {id: in.id, note: in.note}, filter: "mod(in.id, @m) != @r"}`, skips},
	{`phixscript: {attributes: {id: "if(mod(in.id, @m) == @r, toInteger('x'), in.id)", note: in.note}}`, rejects},
	{`query: {database: "sqlite:side.db", query: "SELECT 1 AS q@i WHERE ? % @m <> @r", bind: id, missing: skip}`, skips},
	{`query: {database: "sqlite:side.db", query: "SELECT 1 AS q@i WHERE ? % @m <> @r", bind: id}`, rejects},
	{"name: r@i, route: {cases: {gone: {groovy: \"data.id % @m == @r\"}}}}\n  - {from: r@i.gone, discard: {}}\n  - {from: r@i.otherwise, pass: {}", skips},
	{`sort: {field: id, descending: true}`, reverses},
	{`limit: @m`, heads},
}

// model is a random flow, and what must become of its rows.
type model struct {
	steps []string
	// flowing holds the ids that have got this far. Those in rejected must be in the file of rejects.
	flowing, rejected []int
	diverted          []int
	lines, blanks     int
	aborted, sorted   bool
	// fails says that a step has more bad rows than its limit.
	fails bool
}

// drawInput returns rows among blank lines and lines that are no rows.
func (m *model) drawInput(t *rapid.T, isJSON bool) string {
	var text strings.Builder
	row := `{"id": %d, "note": "%s"}` + "\n"
	if !isJSON {
		text.WriteString("id,note\n")
		row = "%d,\"%s\"\n"
	}
	note := strings.Repeat("n", rapid.SampledFrom([]int{1, 3000}).Draw(t, "width"))
	m.lines = rapid.SampledFrom([]int{1, 10, 120, 400}).Draw(t, "rows")
	bad, blank := rapid.IntRange(2, 150).Draw(t, "bad"), rapid.IntRange(1, 150).Draw(t, "blank")
	for id := 1; id <= m.lines; id++ {
		if id%bad == 0 {
			fmt.Fprintf(&text, "%d,too,many\n", id)
			m.rejected = append(m.rejected, id)
		} else {
			fmt.Fprintf(&text, row, id, note)
			m.flowing = append(m.flowing, id)
		}
		if id%blank == 0 {
			text.WriteString("\n")
			m.blanks++
		}
	}
	return text.String()
}

func (m *model) drawStep(t *rapid.T, i int) {
	kind := stepKinds[rapid.IntRange(0, len(stepKinds)-1).Draw(t, "kind")]
	modulus := rapid.SampledFrom([]int{2, 3, 7, 50, 300}).Draw(t, "modulus")
	remainder := rapid.IntRange(0, modulus-1).Draw(t, "remainder")
	picks := func(id int) bool { return id%modulus == remainder }
	picked := slices.DeleteFunc(slices.Clone(m.flowing), func(id int) bool { return !picks(id) })
	keys := kind.keys
	switch kind.fate {
	case rejects:
		keys += ", errors: {path: out/rejects.csv}"
		m.rejected = append(m.rejected, picked...)
	case diverts:
		keys = "name: d@i, " + keys + ", errors: {}}\n  - {from: d@i.errors, write: {path: out/diverted@i.csv}}\n  - {from: d@i, pass: {}"
		m.diverted = append(m.diverted, picked...)
	case reverses:
		m.flowing, m.sorted = slices.SortedFunc(slices.Values(m.flowing), func(a, b int) int { return b - a }), true
	case heads:
		m.flowing = m.flowing[:min(modulus, len(m.flowing))]
	case aborts:
		if at := slices.IndexFunc(m.flowing, picks); at >= 0 {
			// What an earlier step made of the rows after that one is open.
			later := func(id int) bool { return id > picked[0] != m.sorted }
			m.flowing, m.aborted = m.flowing[:at], true
			m.rejected, m.diverted = slices.DeleteFunc(m.rejected, later), slices.DeleteFunc(m.diverted, later)
		}
	}
	if kind.fate == skips || kind.fate == rejects || kind.fate == diverts {
		m.flowing = slices.DeleteFunc(m.flowing, picks)
	}
	m.steps = append(m.steps, strings.NewReplacer("@m", strconv.Itoa(modulus), "@r", strconv.Itoa(remainder), "@i", strconv.Itoa(i)).Replace(keys))
}

// drawLimit gives a last step a limit of just as many bad rows as it has, or one fewer.
func (m *model) drawLimit(t *rapid.T) {
	bad := slices.DeleteFunc(slices.Clone(m.flowing), func(id int) bool { return id%11 != 0 })
	m.fails = len(bad) > 0 && rapid.IntRange(0, 5).Draw(t, "short") == 5
	limit := len(bad)
	if m.fails {
		limit--
	}
	m.flowing, m.rejected = slices.DeleteFunc(m.flowing, func(id int) bool { return id%11 == 0 }), append(m.rejected, bad...)
	m.steps = append(m.steps, fmt.Sprintf(`groovy: {code: "assert data.id %% 11"}, errors: {path: out/rejects.csv, limit: %d}`, limit))
}

func TestEveryRowThatIsReadIsWrittenSkippedOrRejected(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write(t, "side.db", "")
	rapid.Check(t, func(rt *rapid.T) {
		must(t, os.RemoveAll(s.path("out")))
		must(t, os.Mkdir(s.path("out"), 0o777))
		m, in := &model{}, rapid.SampledFrom([]string{"in.csv", "in.jsonl"}).Draw(rt, "input")
		s.write(t, in, m.drawInput(rt, in == "in.jsonl"))
		m.steps = []string{"read: {path: " + in + ", types: {id: integer}}, errors: {path: out/rejects.csv}"}
		for i := range rapid.IntRange(1, 5).Draw(rt, "steps") {
			m.drawStep(rt, i)
		}
		m.drawLimit(rt)
		out := rapid.SampledFrom([]string{"path: out/a.csv", "path: out/a.parquet", `database: "sqlite:out/a.db", table: t`}).Draw(rt, "output")
		flow := flowOf(append(m.steps, "write: {"+out+"}")...)
		s.write(t, "f.yaml", flow)
		c := s.command(t, "run", "f.yaml", "--report", "report.json", "--workers", strconv.Itoa(rapid.IntRange(1, 5).Draw(rt, "workers")))
		status := c.status(t)
		rt.Log(flow, &c.said)
		if left, _ := os.ReadDir(s.path("out")); m.fails && (status != 1 || len(left) > 0) || !m.fails && status != 0 {
			rt.Fatalf("the status is %d, and the outputs %v", status, left)
		} else if !m.fails {
			m.check(rt, s, out, c.said.String())
		}
	})
}

func (m *model) check(t *rapid.T, s site, out, said string) {
	written, rejected, diverted := s.ids(t, out), s.ids(t, "path: out/rejects.csv"), []int(nil)
	for i := range m.steps {
		if name := fmt.Sprintf("out/diverted%d.csv", i); strings.Contains(strings.Join(m.steps, ""), name) {
			diverted = append(diverted, s.ids(t, "path: "+name)...)
		}
	}
	all := slices.Sorted(slices.Values(slices.Concat(written, rejected, diverted)))
	if len(all) != len(slices.Compact(slices.Clone(all))) || !slices.Equal(written, m.flowing) {
		t.Fatalf("wrote %v, want %v; rejected %v and diverted %v", written, m.flowing, rejected, diverted)
	}
	for _, pair := range [][2][]int{{rejected, m.rejected}, {diverted, m.diverted}} {
		got, want := pair[0], pair[1]
		if slices.ContainsFunc(want, func(id int) bool { return !slices.Contains(got, id) }) || !m.aborted && len(got) != len(want) {
			t.Fatalf("the bad rows are %v, want %v", got, want)
		}
	}

	got := map[string]int{}
	for _, count := range regexp.MustCompile(`(\d+) (?:rows? )?(read|written|skipped|rejected|blank)`).FindAllStringSubmatch(said, -1) {
		got[count[2]], _ = strconv.Atoi(count[1])
	}
	want := map[string]int{"read": m.lines, "blank": m.blanks, "written": len(written) + len(diverted), "rejected": len(rejected)}
	if m.aborted {
		want["read"], want["blank"] = min(got["read"], m.lines), min(got["blank"], m.blanks)
	}
	want["skipped"] = want["read"] - len(all)
	isZero := func(_ string, n int) bool { return n == 0 }
	maps.DeleteFunc(got, isZero)
	if maps.DeleteFunc(want, isZero); !maps.Equal(got, want) {
		t.Fatalf("the closing line has %v, want %v", got, want)
	}

	var report struct {
		Steps []struct{ In, Out, Skipped, Rejected int }
	}
	text, _ := os.ReadFile(s.path("report.json"))
	if err := json.Unmarshal(text, &report); err != nil {
		t.Fatal(err)
	}
	bad := 0
	for _, step := range report.Steps {
		if bad += step.Rejected; step.In != step.Out+step.Skipped+step.Rejected {
			t.Fatalf("a step's counts are %+v", step)
		}
	}
	if first, last := report.Steps[0], report.Steps[len(report.Steps)-1]; first.In != want["read"]+want["blank"] || last.Out != len(written) || bad != len(rejected)+len(diverted) {
		t.Fatalf("the report is %s", text)
	}
}

// ids returns the number that starts each row of an output.
func (s site) ids(t *rapid.T, keys string) (ids []int) {
	var rows strings.Builder
	if err := s.dump(keys, &rows); err != nil {
		t.Fatal(err)
	}
	for _, found := range regexp.MustCompile(`\n"?(\d+)`).FindAllStringSubmatch(rows.String(), -1) {
		id, _ := strconv.Atoi(found[1])
		ids = append(ids, id)
	}
	return ids
}
