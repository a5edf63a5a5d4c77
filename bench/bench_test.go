package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rowsmith/rowsmith/internal/plugin/jvm"
)

func TestEveryQueryGivesWhatItsScriptGives(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("duckdb is not on the PATH")
	}
	if _, err := jvm.Tool("javac"); err != nil {
		t.Skip("needs a JDK: ", err)
	}
	s := settings{peers: []string{"duckdb", "java"}, checks: []string{"speed", "memory", "startup", "json", "sql", "row-sets", "transforms"}, megabytes: 0.2, runs: 1, dir: t.TempDir()}
	if err := (&bench{settings: s, ctx: t.Context()}).run(); err != nil {
		t.Fatal(err)
	}
}

func TestOutputsMayDifferOnlyInQuotes(t *testing.T) {
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "file.csv")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	want := write("a,b\n1.10,\n")
	for got, same := range map[string]bool{
		"\"a\",b\n1.10,\"\"\n": true, "a,b\n1.1,\n": false, "a,b\n": false, "a,b\n1.10,\n2,\n": false, "a,b\n1.10\n": false,
	} {
		if err := sameCells(want, write(got)); (err == nil) != same {
			t.Errorf("%q: %v", got, err)
		}
	}
}
