package database_test

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

var (
	servers = []string{"postgres", "mariadb", "mysql"}
	kinds   = append([]string{"sqlite"}, servers...)
)

// scratch is the URL of an empty database.
type scratch string

func adminURL(t testing.TB, kind string) string {
	variable := "ROWSMITH_TEST_" + strings.ToUpper(kind)
	if os.Getenv(variable) == "" && kind != "sqlite" {
		t.Skip(variable + " is not set; .ci/tools/databases.sh starts the servers")
	}
	return os.Getenv(variable)
}

// newScratch makes a database, or in PostgreSQL a schema, whose name is also returned. Call drop when done.
func newScratch(kind, admin, dir string) (_ scratch, name string, drop func(), _ error) {
	if kind == "sqlite" {
		return scratch("sqlite:" + filepath.Join(dir, "test.db")), "main", func() {}, nil
	}
	u, err := url.Parse(admin)
	if err != nil {
		return "", "", nil, err
	}
	name = "test_" + strings.ToLower(rand.Text()[:12])
	dropping := "DROP SCHEMA " + name
	if kind == "postgres" {
		u.RawQuery, dropping = "search_path="+name+"&application_name="+name, dropping+" CASCADE"
	} else {
		u.Path = "/" + name
	}
	return scratch(u.String()), name, func() { _ = scratch(admin).exec(dropping) }, scratch(admin).exec("CREATE SCHEMA " + name)
}

// forEach runs a test on a scratch database of each kind.
func forEach(t *testing.T, kinds []string, test func(t *testing.T, db scratch)) {
	t.Parallel()
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			db, _, drop, err := newScratch(kind, adminURL(t, kind), t.TempDir())
			must(t, err)
			t.Cleanup(drop)
			test(t, db)
		})
	}
}

func (s scratch) exec(sql string) error {
	address, err := database.ParseURL(string(s))
	if err != nil {
		return err
	}
	// This fails a test in which a lock has been left behind.
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	_, err = database.Exec(ctx, address, &database.SQL{Parts: []string{sql}})
	return err
}

// ask returns a result with | between its cells and a blank between its rows.
func (s scratch) ask(sql string) (string, error) {
	address, err := database.ParseURL(string(s))
	if err != nil {
		return "", err
	}
	conn, err := address.Connect(context.Background())
	if err != nil {
		return "", err
	}
	defer conn.Close()
	rows, err := dbms.Ask(context.Background(), conn, sql)
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, "|")
	}
	return strings.Join(lines, " "), err
}

func (s scratch) want(t *testing.T, sql, want string) {
	t.Helper()
	if got, err := s.ask(sql); err != nil || got != want {
		t.Errorf("%s gives %q, %v; want %q", sql, got, err, want)
	}
}

// flowOf returns a flow of steps in which @db stands for the key database, with the value given.
func flowOf(url string, steps ...string) string {
	return "version: 1\nsteps:\n  - {" + strings.ReplaceAll(strings.Join(steps, "}\n  - {"), "@db", `database: "`+url+`"`) + "}\n"
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(diag.Render(err))
	}
}
