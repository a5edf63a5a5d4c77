package rowset_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/value"
)

var update = flag.Bool("update", false, "rewrite what the cases want")

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs steps over the files in dir, and returns the logs and the rows as CSV, or else the error.
func run(t *testing.T, dir, steps string, workers int) string {
	var out, logs strings.Builder
	path := filepath.Join(dir, "flow.yaml")
	must(t, os.WriteFile(path, []byte("version: 1\nsteps:\n"+steps+"- write: {path: \"-\"}\n"), 0o644))
	f, err := load.Flow(path, nil)
	var p *plan.Plan
	if err == nil {
		p, err = plan.Build(t.Context(), f, plan.Options{Stdout: &out, Workers: workers, Log: func(_, line string) { logs.WriteString(line + "\n") }})
	}
	if err == nil {
		defer p.Close()
		_, err = p.Run(t.Context())
	}
	if err != nil {
		_, hints := diag.Describe(err)
		out.Reset()
		out.WriteString(strings.Join(append([]string{"error: " + err.Error()}, hints...), "\n") + "\n")
	}
	return strings.ReplaceAll(logs.String()+out.String(), dir+string(filepath.Separator), "")
}

// A part of an archive that is called "case TITLE" holds steps, a line "=>" and what they give. The others are files.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		dir := t.TempDir()
		for i, part := range archive.Files {
			title, isCase := strings.CutPrefix(part.Name, "case ")
			if !isCase {
				must(t, os.WriteFile(filepath.Join(dir, part.Name), part.Data, 0o644))
				continue
			}
			t.Run(title, func(t *testing.T) {
				steps, want, _ := strings.Cut(string(part.Data), "=>\n")
				got := run(t, dir, steps, 0)
				if archive.Files[i].Data = []byte(steps + "=>\n" + got); got != want && !*update {
					t.Errorf("got:\n%s\nwant:\n%s", got, want)
				}
			})
		}
		if *update {
			must(t, os.WriteFile(path, txtar.Format(archive), 0o644))
		}
	}
}
