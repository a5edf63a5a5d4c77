package main

import (
	"os/exec"
	"testing"
)

func TestALoadGivesWhatEachDatabasesClientGives(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil {
		t.Skip("sqlite3 is not on the PATH")
	}
	s := settings{checks: []string{"databases"}, megabytes: 0.2, runs: 1, dir: t.TempDir()}
	if err := (&bench{settings: s, ctx: t.Context()}).run(); err != nil {
		t.Fatal(err)
	}
}
