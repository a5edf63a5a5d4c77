package transform_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

func parse(dir, steps, format string) (*flow.Flow, error) {
	head, steps, found := strings.Cut(steps, "steps:\n")
	if !found {
		head, steps = "", head
	}
	text := fmt.Sprintf("version: 1\n%ssteps:\n%s- write: {path: '-', format: %s}\n", head, steps, format)
	d, err := flow.ParseDocument(sourceOf(text), flow.Origin{Dir: dir}, flow.Given{})
	return d.Flow, err
}

func sourceOf(text string) *diag.Source { return &diag.Source{Name: "f.yaml", Text: text} }

// run returns what some steps write or, after "refused:" or "failed:", their error and the text that it points at.
func run(t testing.TB, dir, steps, format string, workers int) string {
	var out bytes.Buffer
	var p *plan.Plan
	stage := "refused"
	f, err := parse(dir, steps, format)
	if err == nil {
		p, err = plan.Build(t.Context(), f, plan.Options{Stdout: &out, Workers: workers})
	}
	if err == nil {
		defer p.Close()
		stage = "failed"
		_, err = p.Run(t.Context())
	}
	if err == nil {
		return out.String()
	}
	message := stage + ": " + strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), "")
	if at, _ := diag.Describe(err); at.Source != nil {
		message += " ^ " + strings.TrimSpace(at.Text())
	}
	return message + "\n"
}

// A file of testdata whose name has a dot is an input. Any other is a case: steps, a line "=>", and what they give,
// which is JSON Lines if it starts with a brace. An error need only start with what is given.
func TestStepsGiveWhatTheCasesSay(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		for _, file := range archive.Files {
			if strings.Contains(file.Name, ".") {
				if err := os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o600); err != nil {
					t.Fatal(err)
				}
				continue
			}
			t.Run(filepath.Base(path)+"/"+file.Name, func(t *testing.T) { checkCase(t, dir, string(file.Data)) })
		}
	}
}

func checkCase(t *testing.T, dir, text string) {
	steps, want, _ := strings.Cut(text, "=>\n")
	format, refused := "csv", strings.HasPrefix(want, "refused:")
	if strings.HasPrefix(want, "{") {
		format = "jsonl"
	}
	got := run(t, dir, steps, format, 2)
	if isError := refused || strings.HasPrefix(want, "failed:"); got != want && (!isError || !strings.HasPrefix(got, strings.TrimSpace(want))) {
		t.Fatalf("got:\n%swant:\n%s", got, want)
	}
	if refused {
		return
	}
	// What runs must also pass a check that has none of its inputs.
	f, err := parse(t.TempDir(), strings.ReplaceAll(steps, "functions: [", "functions: ["+dir+"/"), format)
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range plan.Check(t.Context(), f, sandbox.Policy{}).Problems {
		t.Errorf("with no input: %v", problem.Err)
	}
}
