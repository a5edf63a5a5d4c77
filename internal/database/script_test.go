package database_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rowsmith/rowsmith/internal/cli"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	value.Poison = true
	testscript.Main(m, map[string]func(){"rowsmith": func() { os.Exit(cli.Main(os.Args[1:])) }})
}

// TestScripts runs those of testdata/all on every kind of database, and the others on the kinds that their folder names.
// $DB is the URL of an empty database, and $SCHEMA its name. The kind is a condition, and [my] is MySQL or MariaDB.
func TestScripts(t *testing.T) {
	folders := map[string][]string{"sqlite": {"sqlite"}, "postgres": {"servers", "postgres"}, "mariadb": {"servers", "mysql"}, "mysql": {"servers", "mysql"}}
	t.Parallel()
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			admin := adminURL(t, kind)
			var files []string
			for _, folder := range append(folders[kind], "all") {
				found, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
				files = append(files, found...)
			}
			testscript.Run(t, testscript.Params{
				Files: files, RequireExplicitExec: true,
				Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "flow": runFlow, "sql": runSQL, "gives": gives, "count": count},
				Condition: func(name string) (bool, error) {
					return name == kind || name == "my" && slices.Contains(folders[kind], "mysql"), nil
				},
				Setup: func(env *testscript.Env) error {
					db, name, drop, err := newScratch(kind, admin, env.WorkDir)
					if err == nil {
						env.Defer(drop)
					}
					_, address, _ := strings.Cut(string(db), "@")
					env.Vars = append(env.Vars, "DB="+string(db), "SCHEMA="+name, "ADDRESS="+address, "SCHEME="+strings.Split(string(db), ":")[0])
					return err
				},
			})
		})
	}
}

// exits STATUS ARG... runs rowsmith, and wants that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("rowsmith", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] || strings.Contains(ts.ReadFile("stderr"), "internal error") {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// flow STATUS STEP... writes the steps to flow.yaml, and runs that.
func runFlow(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs("flow.yaml"), []byte(flowOf("${env:DB}", args[1:]...)), 0o644))
	exits(ts, false, []string{args[0], "run", "flow.yaml"})
}

// sql STATEMENTS runs them, or those of a file.
func runSQL(ts *testscript.TestScript, _ bool, args []string) {
	if strings.HasSuffix(args[0], ".sql") {
		args[0] = ts.ReadFile(args[0])
	}
	ts.Check(scratch(ts.Getenv("DB")).exec(args[0]))
}

// gives QUERY ROW... wants those rows, each with | between its cells. With !, it wants the query to fail.
func gives(ts *testscript.TestScript, fails bool, args []string) {
	got, err := scratch(ts.Getenv("DB")).ask(args[0])
	if want := strings.Join(args[1:], " "); fails != (err != nil) || got != want {
		ts.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

// count FILE N LINE... writes the columns id, which counts from 1 to N, and name, and then the lines.
func count(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("id,name\n"+counting(1, n)+strings.Join(append(args[2:], ""), "\n")), 0o644))
}

func counting(from, to int) string {
	var rows strings.Builder
	for id := from; id <= to; id++ {
		fmt.Fprintf(&rows, "%d,name %d of a row that takes up some room in its file\n", id, id)
	}
	return rows.String()
}
