package plan

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

func flowIn(t *testing.T, steps string, files map[string]string) *flow.Flow {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d, err := flow.ParseDocument(&diag.Source{Name: "f.yaml", Text: "version: 1\nsteps:\n" + steps}, flow.Origin{Dir: dir}, flow.Given{})
	if err != nil {
		t.Fatal(diag.Render(err))
	}
	return d.Flow
}

func sampleOf(t *testing.T, f *flow.Flow, want Request, options Options) *Sample {
	t.Helper()
	s, err := Preview(t.Context(), f, want, options)
	if err == nil {
		err = s.Err
	}
	if err != nil {
		t.Fatal(diag.Render(err))
	}
	return s
}

// traced gives the first cell of each row, after that of the row that it came from.
func traced(s *Sample) string {
	var pairs []string
	for row, from := range s.From {
		was, _ := CellText(s.Input.Rows[from][0], &s.Input.Schema[0])
		is, _ := CellText(s.Rows[row][0], &s.Schema[0])
		pairs = append(pairs, was+[...]string{Same: "=", Changed: ">"}[s.Change(row, 0)]+is)
	}
	return strings.Join(pairs, " ")
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func TestRowsAreTracedThroughStepsThatDropAndMultiplyThem(t *testing.T) {
	f := flowIn(t, `
  - read: {path: in.csv}
  - groovy: {code: "emit([:]); data['N'] = -data['N']"}
  - groovy: {code: "if (data['N'] % 30000 != 0) skip() else if (data['N'] < 0) { emit([:]); data['N'] = 0 }"}
`, map[string]string{"in.csv": "N\n" + numbered("%d\n", 100_000)})
	s := sampleOf(t, f, Request{Rows: 4}, Options{})
	if got, want := traced(s), "30000=30000 -30000=-30000 -30000>0 60000=60000"; got != want || len(s.Input.Rows) != 7 || !s.More {
		t.Errorf("got %s from %d rows, want %s", got, len(s.Input.Rows), want)
	}
}

func TestScriptsSeeOnlyTheRowsThatAreWanted(t *testing.T) {
	f := flowIn(t, `
  - read: {path: in.csv}
  - groovy: {code: "println data['N']; while (data['N'] == 3) {}"}
  - groovy: {code: "data['N'] = 0"}
`, map[string]string{"in.csv": "N\n1\n2\n3\n"})
	if s := sampleOf(t, f, Request{Rows: 2}, Options{}); fmt.Sprint(s.Logs) != "[{groovy 1} {groovy 2}]" {
		t.Errorf("got %v", s.Logs)
	}
}

func TestGivenRowsEnterAStepWhoseSourceIsNeverOpened(t *testing.T) {
	f := flowIn(t, "  - read: {path: missing.csv}\n  - groovy: {code: \"data['N'] = data['N'] + 1\"}\n", map[string]string{})
	s := sampleOf(t, f, Request{Rows: 5, Given: []Given{{Step: "groovy", Into: true, Rows: TextTable([]string{"N"}, nil, [][]*string{{new("1.50")}})}}}, Options{})
	if got := traced(s); got != "1.50>2.50" || s.More {
		t.Errorf("got %s", got)
	}
}

type endless struct{ at int }

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = "1\n"[e.at%2]
		e.at++
	}
	return len(p), nil
}

func TestPatienceEndsTheSearchForRowsThatNeverCome(t *testing.T) {
	f := flowIn(t, "  - read: {path: '-'}\n  - groovy: {code: skip()}\n", map[string]string{})
	s := sampleOf(t, f, Request{Rows: 1, Patience: time.Millisecond}, Options{Stdin: &endless{}})
	if len(s.Rows) != 0 || !s.More || !strings.Contains(fmt.Sprint(s.Notes), "stopped looking") {
		t.Errorf("got %+v", s)
	}
}

func TestOnlyTheStartOfBigJSONIsOpenedUnlessThatIsTooLittle(t *testing.T) {
	row := `{"N":%d,"Pad":"` + strings.Repeat("x", 1000) + `"}`
	for name, text := range map[string]string{
		"in.jsonl": numbered(row+"\n", 9000) + `{"N":0,"Late":1}`,
		"in.json":  "[" + numbered(row+",", 9000) + `{"N":0,"Late":1}]`,
	} {
		f := flowIn(t, "  - read: {path: "+name+", row_field: Row}\n  - groovy: {code: \"if (data['N'] > 0) skip()\"}\n", map[string]string{name: text})
		if s := sampleOf(t, f, Request{Step: "read", Rows: 2, Patience: time.Hour}, Options{}); len(s.Schema) != 3 || len(s.Rows) != 2 || len(s.Notes) != 1 {
			t.Errorf("%s: got %v, %v", name, s.Schema.Names(), s.Notes)
		}
		if s := sampleOf(t, f, Request{Rows: 2, Patience: time.Hour}, Options{}); len(s.Schema) != 4 || traced(s) != "0=0" || len(s.Notes) != 0 {
			t.Errorf("%s: got %v, %v", name, s.Schema.Names(), s.Notes)
		}
	}
}

func TestASortSeesAllOfItsInputAndSaysSo(t *testing.T) {
	files := map[string]string{}
	for i := range 30 {
		files[fmt.Sprintf("%02d.csv", i)] = fmt.Sprintf("N\n%d\n", 100-i)
	}
	s := sampleOf(t, flowIn(t, "  - read: {path: '*.csv'}\n  - sort: {by: N}\n", files), Request{Rows: 1, Patience: time.Nanosecond}, Options{})
	if got := fmt.Sprintf("%s %d %s", s.Rows[0][0].Str(), s.From, s.Notes); got != `71 [-1] [step "sort" must read all of its input before it gives a row]` {
		t.Errorf("got %s", got)
	}
}

func TestASortOfAnEndlessInputIsGivenItsStartAndSaysSo(t *testing.T) {
	f := flowIn(t, "  - read: {path: '-'}\n  - sort: '1'\n", map[string]string{})
	s := sampleOf(t, f, Request{Rows: 3, Patience: time.Millisecond}, Options{Stdin: &endless{}})
	if len(s.Rows) != 3 || !s.Partial || !strings.Contains(fmt.Sprint(s.Notes), "may differ from a run's") {
		t.Errorf("got %+v", s)
	}
}

func TestAQuickCheckSaysWhereItsColumnsCameFrom(t *testing.T) {
	files := map[string]string{"z.csv": "Late\n1\n"}
	for i := range 30 {
		files[fmt.Sprintf("%02d.csv", i)] = "N\n1\n"
	}
	f := flowIn(t, "  - read: {path: '*.csv'}\n  - select: Late\n  - discard: {}\n", files)
	if found := Check(t.Context(), f, sandbox.Policy{}); len(found.Problems) > 0 {
		t.Errorf("a whole check finds %v", found.Problems)
	}
	found := CheckQuickly(t.Context(), f, sandbox.Policy{})
	if len(found.Problems) != 1 || !strings.Contains(diag.Render(found.Problems[0].Err), "the first 20 of its 31 files") {
		t.Errorf("a quick check finds %v", found.Problems)
	}
}

func TestOnlyTheFirstFilesOfAPatternAreOpened(t *testing.T) {
	files := map[string]string{"z.csv": "Late\n1\n"}
	for i := range 30 {
		files[fmt.Sprintf("%02d.csv", i)] = "N\n1\n"
	}
	f := flowIn(t, "  - read: {path: '*.csv'}\n", files)
	for rows, columns := range map[int]int{3: 1, 31: 2} {
		if s := sampleOf(t, f, Request{Rows: rows, Patience: time.Hour}, Options{}); len(s.Schema) != columns || len(s.Rows) != rows {
			t.Errorf("%d rows: got %d of %v", rows, len(s.Rows), s.Schema.Names())
		}
	}
}

func TestCancellingStopsARunawayScript(t *testing.T) {
	for _, script := range []string{
		`groovy: {code: "while (true) { try { 'x'.multiply(999).md5() } catch (e) {} }"}`,
		`javascript: {code: "while (true) {}"}`,
		`javascript: {code: "while (true) { try { eval('1') } catch (e) {} }"}`,
		`javascript: {code: "1", start: {code: "while (true) { eval('1') }"}}`,
	} {
		f := flowIn(t, "  - read: {path: in.csv}\n  - "+script+"\n", map[string]string{"in.csv": "N\n1\n"})
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		if _, err := Preview(ctx, f, Request{Rows: 1}, Options{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", script, err)
		}
		cancel()
	}
}

func TestScriptsChangeNoFileWhateverIsAllowed(t *testing.T) {
	for _, code := range []string{
		"appendToFile('new.txt', 'x')", "createFolder('new')", "touch('new.txt')", "deleteFile('in.csv')", "copyFile('in.csv', 'new.txt', true)",
		"moveFile('in.csv', 'new.txt', true)", "execProcess('touch new.txt')", "new java.io.File('in.csv')['delete']()",
		"var w = new java.io.FileWriter('in.csv'); w.write('x'); w.close()",
	} {
		f := flowIn(t, "  - read: {path: in.csv}\n  - javascript: {code: \""+code+"\"}\n", map[string]string{"in.csv": "N\n1\n"})
		s, err := Preview(t.Context(), f, Request{Rows: 1}, Options{Policy: sandbox.Policy{Grants: sandbox.Files | sandbox.Exec}})
		if err != nil || !strings.Contains(fmt.Sprint(s.Logs, s.Err), "in a preview") {
			t.Errorf("%s: got %+v, %v", code, s, err)
		}
		entries, _ := os.ReadDir(f.Dir)
		if text, _ := os.ReadFile(filepath.Join(f.Dir, "in.csv")); len(entries) != 1 || string(text) != "N\n1\n" {
			t.Errorf("%s left %v, %q", code, entries, text)
		}
	}
}
