package spark

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// The flows of testdata/databases/flows.txtar run in turn on two new databases, locally and on a cluster, and must give
// the same. $DB stands for the URL. The servers' files make the tables. Above a flow may stand the comments of a case, and:
//
//	# only: SERVER     it is for that kind
//	# no JDBC: WORDS   real Spark too leaves a step to this machine, and says so in these words
const urlVariable = "ROWSMITH_TEST_DATABASE"

var servers = map[string]string{"POSTGRES": "postgres", "MYSQL": "mysql", "MARIADB": "mysql"}

// transcript is a session's standard error.
type transcript struct {
	mu   sync.Mutex
	text []byte
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	return len(p), nil
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}

func execute(t *testing.T, url, sql string) {
	t.Helper()
	address, err := database.ParseURL(url)
	must(t, err)
	_, err = database.Exec(context.WithoutCancel(t.Context()), address, &database.SQL{Parts: []string{sql}})
	must(t, err)
}

// newDatabase returns the URL of one that has the tables of its kind.
func newDatabase(t *testing.T, server string) string {
	url, name := os.Getenv("ROWSMITH_TEST_"+server), "spark_"+unique()
	if url == "" {
		t.Skip("there is no server; .ci/tools/databases.sh starts one")
	}
	execute(t, url, "CREATE DATABASE "+name)
	t.Cleanup(func() {
		execute(t, url, "DROP DATABASE "+name+map[string]string{"POSTGRES": " WITH (FORCE)"}[server])
	})
	tables, err := os.ReadFile(filepath.Join("testdata", "databases", servers[server]+".sql"))
	must(t, err)
	own := url[:strings.LastIndexByte(url, '/')+1] + name
	execute(t, own, string(tables))
	return own
}

// compareDatabases calls before ahead of each run on the cluster, and gives after what the session said during it.
func compareDatabases(t *testing.T, s *Session, server string, before func(testCase), after func(t *testing.T, c testCase, said string)) {
	here, there, inputs := newDatabase(t, server), newDatabase(t, server), generate(t)
	archive, err := txtar.ParseFile("testdata/databases/flows.txtar")
	must(t, err)
	for _, f := range archive.Files {
		c := testCase{f.Name, strings.ReplaceAll(string(f.Data), "$DB", `"${env:`+urlVariable+`}"`), inputs}
		if only, given := c.says("only"); given && only != servers[server] {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			localDir, remoteDir, said := c.setUp(t), c.setUp(t), s.settings.Stderr.(*transcript)
			t.Setenv(urlVariable, here)
			local := runLocally(t, parse(t, localDir, c.text), plan.Options{})
			c.checkEnd(t, local)
			t.Setenv(urlVariable, there)
			before(c)
			from := len(said.String())
			remote := runOn(t, s, parse(t, remoteDir, c.text), Options{split: 250_000})
			for _, difference := range differences(local.describe(t, localDir), remote.describe(t, remoteDir)) {
				t.Error(difference)
			}
			after(t, c, said.String()[from:])
		})
	}
}

func TestWithNoDriverThisMachineReadsAndLoadsAndSaysSo(t *testing.T) {
	for _, server := range []string{"POSTGRES", "MARIADB"} {
		t.Run(server, func(t *testing.T) {
			s, _ := newStandIn(t)
			compareDatabases(t, s, server, func(testCase) {}, func(t *testing.T, c testCase, said string) {
				if _, own := c.says("no JDBC"); !own && !strings.Contains(said, "and not the executors through JDBC: Spark has no driver; pass it --packages") {
					t.Errorf("it said %q", said)
				}
			})
		})
	}
}

func TestSQLiteIsLoadedInOneTransaction(t *testing.T) {
	s, _ := newStandIn(t)
	dir := testCase{text: "sales", inputs: generate(t)}.setUp(t)
	run := func(text string) *outcome {
		return runOn(t, s, parse(t, dir, fmt.Sprintf(text, "database: 'sqlite:sales.db', table: sales")), Options{})
	}
	must(t, run("steps: [read: {path: sales.csv}, write: {%s}]").err)
	wantError(t, run("steps: [rows: [{Id: 1}, {Id: one}], write: {%s, mode: replace}]").err, `"one"`)
	o := run("steps: [read: {%s}, write: {path: '-'}]")
	if must(t, o.err); o.result.Steps[1].Out != 7000 {
		t.Errorf("the table has %d rows", o.result.Steps[1].Out)
	}
}
