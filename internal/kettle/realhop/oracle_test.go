package realhop_test

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rowsmith/rowsmith"
	"github.com/rowsmith/rowsmith/internal/kettle/realhop"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	update = flag.Bool("update", false, "record the answers of the Apache Hop in HOP_HOME")
	add    = flag.Bool("add", false, "as -update, for only the cases that have no answer")
)

const fails = "fails\n"

func TestPipelinesGiveWhatRealHopGave(t *testing.T) {
	value.Poison = true
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			cases := readCases(archive)
			if wanted := slices.DeleteFunc(slices.Clone(cases), isAnswered); len(wanted) > 0 {
				record(t, wanted)
				must(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
			for _, c := range cases {
				t.Run(c.title, func(t *testing.T) { c.compare(t, "hpl", cmp.Or(c.ours, c.answer)) })
				if strings.HasPrefix(string(archive.Comment), "Also in Kettle's XML.") {
					t.Run(c.title+" in Kettle", func(t *testing.T) { c.compare(t, "ktr", cmp.Or(c.kettle, c.ours, c.answer)) })
				}
			}
		})
	}
}

func isAnswered(c *oracleCase) bool { return !*update && (!*add || len(c.answer.Data) > 0) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(t *testing.T, cases []*oracleCase) {
	hop, err := realhop.Open(t.TempDir())
	must(t, err)
	paths := make([]string, len(cases))
	for i, c := range cases {
		paths[i], err = c.write(t.TempDir(), "hpl")
		must(t, err)
	}
	failures, err := hop.Run(paths)
	must(t, err)
	for i, c := range cases {
		answer, err := outputs(filepath.Dir(paths[i]))
		if must(t, err); failures[i] != "" {
			answer = fails
			t.Logf("%s: Hop %.700s", c.title, failures[i])
		}
		c.answer.Data = []byte(answer)
	}
}

func (c *oracleCase) compare(t *testing.T, extension string, wanted *txtar.File) {
	want, dir := string(wanted.Data), t.TempDir()
	path, err := c.write(dir, extension)
	must(t, err)
	flow, err := rowsmith.Load(path, nil)
	if words, refused := strings.CutPrefix(strings.TrimSpace(want), "refused: "); refused {
		if err == nil || !strings.Contains(rowsmith.Explain(err), words) {
			t.Fatalf("got %v, want a refusal that says %q", err, words)
		}
		return
	}
	if err == nil {
		_, err = flow.Run(t.Context(), rowsmith.Options{})
	}
	if err != nil {
		if want != fails {
			t.Fatalf("%s\nwant:\n%s", rowsmith.Explain(err), want)
		}
		return
	}
	got, err := outputs(dir)
	if must(t, err); got != want {
		t.Fatalf("got:\n%s\nwant:\n%s", got, want)
	}
}
