package main

import (
	"os/exec"
	"testing"
)

func TestEveryWayInAndEveryKettleFileGivesTheSameRows(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("duckdb is not on the PATH")
	}
	s := settings{checks: []string{"ways", "kettle"}, megabytes: 0.2, runs: 1, dir: t.TempDir()}
	if err := (&bench{settings: s, ctx: t.Context()}).run(); err != nil {
		t.Fatal(err)
	}
}
