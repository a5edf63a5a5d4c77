package typed_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/value"
)

var programs = flag.Int("programs", 600, "how many programs to generate")

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

var (
	input = record.Schema{
		{Name: "Text", Type: record.String, Spelled: true}, {Name: "Count", Type: record.Integer, Spelled: true},
		{Name: "Share", Type: record.Number, Spelled: true}, {Name: "Flag", Type: record.Boolean, Spelled: true},
	}
	rows = [][]string{{"a, b;c", "3", "0.5", "true"}, {"", "", "", ""}, {" 12", "-7", "2.25", "false"}, {"Ä😀", "0", "-1e3", "true"}}
)

func options(start, main string) javascript.Options {
	o := javascript.Options{Options: front.Options{
		Main: &diag.Source{Name: "main.js", Text: main}, Input: input, Grid: []front.GridField{{Name: "out", Type: record.String}},
	}}
	if start != "" {
		o.Start = &diag.Source{Name: "start.js", Text: start}
	}
	return o
}

// runOn returns the output for each row, which has a batch of its own whose memory is spoiled afterwards.
func runOn(t *testing.T, step *javascript.Step, host *sandbox.Host) (results []string) {
	worker, err := exec.NewWorker(t.Context(), step.Program, host)
	if err != nil {
		return []string{"the start failed"}
	}
	var batch record.Batch
	for _, row := range rows {
		batch.Len, batch.Lines = 1, append(batch.Lines, 1)
		for column, cell := range row {
			text := batch.Arena.String(append(batch.Arena.Buffer(), cell...))
			batch.Columns = append(batch.Columns, record.Column{Values: []value.Value{value.OfCell(text, column)}})
		}
		switch err := worker.Run(&batch, true, nil); {
		case err != nil:
			t.Fatal(err)
		case len(batch.Rejects) == 0:
			results = append(results, fmt.Sprintf("%q", batch.Value(0, len(input)).Str()))
		case batch.Rejects[0].IsFatal():
			results = append(results, batch.Rejects[0].Err.Error())
		default:
			results = append(results, "rejected")
		}
		batch.Reset()
	}
	return results
}

// compare runs a step on both tiers, and returns why it needs goja if it does.
func compare(t *testing.T, start, main string) (whyGoja string) {
	var results [2]string
	for i := range results {
		o := options(start, main)
		o.OnGoja = i == 1
		step, err := javascript.Compile(o)
		if err != nil {
			t.Fatalf("%s\n%s", main, diag.Render(err))
		}
		if i == 0 && step.WhyGoja != "" {
			return step.WhyGoja
		}
		results[i] = strings.Join(runOn(t, step, sandbox.New()), " ")
	}
	if results[0] != results[1] {
		t.Errorf("%s\n%s\ncompiled: %s\n on goja: %s", start, main, results[0], results[1])
	}
	return ""
}

func TestGeneratedProgramsGiveTheSameOnBothTiers(t *testing.T) {
	declined := 0
	for seed := range uint64(*programs) {
		r := rand.New(rand.NewPCG(seed, 0))
		if compare(t, generate(r, "start", 2), generate(r, "main", 2+r.IntN(4))) != "" {
			declined++
		}
	}
	if declined > *programs/5 {
		t.Errorf("%d of %d programs were not compiled", declined, *programs)
	}
}

// lines returns the lines of a file, without comments.
func lines(t *testing.T, path string) (all []string) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			all = append(all, line)
		}
	}
	return all
}

func TestCornersAreCompiledAndGiveTheSameOnBothTiers(t *testing.T) {
	for _, line := range lines(t, "testdata/compiled.txt") {
		start, main, ok := strings.Cut(line, " /* main */ ")
		if !ok {
			start, main = "", line
		}
		if why := compare(t, start, "var out; try { "+main+" } catch (e) { out = 'caught ' + e; }"); why != "" {
			t.Errorf("%s\nis not compiled: %s", line, why)
		}
	}
}

func TestWhatOnlyGojaCanDoIsDeclinedByName(t *testing.T) {
	for _, line := range lines(t, "testdata/declined.txt") {
		main, want, _ := strings.Cut(line, " // ")
		step, err := javascript.Compile(options("", "var out; "+main))
		if err != nil {
			t.Errorf("%s\n%v", main, err)
		} else if !strings.Contains(step.WhyGoja, want) {
			t.Errorf("%s\nneeds goja for %q, not for %q", main, step.WhyGoja, want)
		}
	}
}

func TestWorkersShareTheTimeOfTheStartScript(t *testing.T) {
	step, err := javascript.Compile(options("var now = new Date(), later = Date.now();", "var out = now.getTime() + ' ' + later;"))
	if err != nil || step.Program.Ordered != "" || !step.SharesTime {
		t.Fatalf("%+v, %v", step, err)
	}
	host, ticks := sandbox.New(), int64(0)
	host.Now = func() time.Time {
		ticks++
		return time.UnixMilli(ticks)
	}
	for range 2 {
		if got := runOn(t, step, host)[0]; got != `"1 2"` {
			t.Errorf("a worker has %s", got)
		}
	}
}
