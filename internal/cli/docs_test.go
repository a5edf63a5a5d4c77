package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fence = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	// duration is the end of the closing counts, which only a slow run has.
	duration = regexp.MustCompile(`(?m) in \d+\.\d s$`)
)

// A console block holds commands after "$ ", each followed by all that it prints. A block marked file=NAME is
// saved under that name for the commands below it. Each page starts in a folder that holds only the examples.
func TestDocumentedCommandsPrintWhatIsShown(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not on the PATH")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	examples, _ := filepath.Glob("../../examples/*/README.md")
	for _, page := range append(append(pages, examples...), "../../README.md") {
		t.Run(strings.TrimPrefix(page, "../../"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			must(t, err)
			if _, err := exec.LookPath("javac"); err != nil && strings.Contains(string(text), "\n$ javac ") {
				t.Skip("javac is not on the PATH")
			}
			dir := t.TempDir()
			must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")))
			if strings.Contains(page, "examples") {
				dir = filepath.Join(dir, "examples", filepath.Base(filepath.Dir(page)))
			}
			for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
				if _, name, isFile := strings.Cut(block[1], " file="); isFile {
					must(t, os.WriteFile(filepath.Join(dir, name), []byte(block[2]), 0o644))
				} else if block[1] == "console" {
					replay(t, dir, block[2])
				}
			}
		})
	}
}

func replay(t *testing.T, dir, session string) {
	for _, exchange := range strings.Split("\n"+strings.TrimSuffix(session, "\n"), "\n$ ")[1:] {
		line, want, _ := strings.Cut(exchange, "\n")
		line = strings.ReplaceAll(line, "go run ./cmd/rowsmith", "rowsmith")
		if strings.HasPrefix(line, "go ") {
			continue // the tests and the benchmark
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
		cmd.Dir = dir
		said, err := cmd.CombinedOutput()
		if got := duration.ReplaceAllString(strings.TrimSuffix(string(said), "\n"), ""); got != want {
			t.Errorf("$ %s\n%s\n--- but the page shows ---\n%s", line, got, want)
		} else if (err != nil) != strings.Contains(want, "error: ") {
			t.Errorf("$ %s\nended with %v", line, err)
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	names, _ := filepath.Glob("../../docs/*.md")
	var pages []string
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(t, err)
		pages = append(pages, string(text))
	}
	for _, cmd := range Root().Commands() {
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			if !slices.ContainsFunc(pages, func(page string) bool {
				return strings.Contains(page, "rowsmith "+cmd.Name()) && strings.Contains(page, flag[1])
			}) {
				t.Errorf("no page about %s mentions %s", cmd.Name(), flag[1])
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
