package database_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

func parse(t testing.TB, db scratch, steps ...string) *flow.Flow {
	t.Helper()
	d, err := flow.ParseDocument(&diag.Source{Name: "flow.yaml", Text: flowOf(string(db), steps...)}, flow.Origin{Dir: "."}, flow.Given{})
	must(t, err)
	return d.Flow
}

func run(ctx context.Context, f *flow.Flow, in io.Reader) (string, error) {
	var out strings.Builder
	p, err := plan.Build(ctx, f, plan.Options{Stdin: in, Stdout: &out})
	if err != nil {
		return "", err
	}
	defer p.Close()
	_, err = p.Run(ctx)
	return out.String(), err
}

// midway is an input of many rows, which calls a function when more have been read than a run can hold back.
func midway(do func()) io.Reader {
	return io.MultiReader(strings.NewReader("id,name\n"+counting(1, 50_000)), pause(do), strings.NewReader(counting(50_001, 50_010)))
}

type pause func()

func (p pause) Read([]byte) (int, error) {
	p()
	return 0, io.EOF
}

const (
	fromInput = `read: {path: "-", types: {id: integer, name: string}}`
	oldTable  = "CREATE TABLE t (id integer, name text); INSERT INTO t VALUES (0, 'old')"
)

func TestOthersSeeNothingOfALoadUntilItsCommit(t *testing.T) {
	forEach(t, kinds, func(t *testing.T, db scratch) {
		if strings.HasPrefix(string(db), "sqlite") {
			must(t, db.exec("PRAGMA journal_mode = WAL"))
		}
		must(t, db.exec(oldTable))
		f := parse(t, db, fromInput, "write: {@db, table: t, mode: replace}", "write: {@db, table: fresh, columns: {id: id}}")
		_, err := run(t.Context(), f, midway(func() {
			db.want(t, "SELECT name FROM t", "old")
			if _, err := db.ask("SELECT 1 FROM fresh"); err == nil {
				t.Error("the new table is showing")
			}
		}))
		must(t, err)
		db.want(t, "SELECT min(id), count(*), (SELECT count(*) FROM fresh) FROM t", "1|50010|50010")
	})
}

func TestAnInterruptedLoadChangesNothing(t *testing.T) {
	forEach(t, kinds, func(t *testing.T, db scratch) {
		must(t, db.exec(oldTable))
		ctx, cancel := context.WithCancel(t.Context())
		_, err := run(ctx, parse(t, db, fromInput, "write: {@db, table: t, mode: replace}"), midway(cancel))
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		must(t, db.exec("UPDATE t SET id = 1")) // which would wait for any lock that was left
		db.want(t, "SELECT * FROM t", "1|old")
	})
}

// listen returns a loopback port of the test's own, and a URL of the same kind as db for it.
func listen(t *testing.T, db scratch) (net.Listener, *url.URL) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	u, err := url.Parse(string(db))
	must(t, err)
	u.Host = listener.Addr().String()
	return listener, u
}

// relay returns another way to a database, and what cuts it.
func relay(t *testing.T, db scratch) (scratch, func()) {
	listener, u := listen(t, db)
	server, _ := url.Parse(string(db))
	var mu sync.Mutex
	var open []net.Conn
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server.Host)
			if err != nil {
				near.Close()
				continue
			}
			mu.Lock()
			open = append(open, near, far)
			mu.Unlock()
			go func() { _, _ = io.Copy(near, far); near.Close() }()
			go func() { _, _ = io.Copy(far, near); far.Close() }()
		}
	}()
	return scratch(u.String()), func() {
		mu.Lock()
		defer mu.Unlock()
		for _, conn := range open {
			conn.Close()
		}
	}
}

func TestALostConnectionLeavesTheTableAsItWas(t *testing.T) {
	forEach(t, servers, func(t *testing.T, db scratch) {
		must(t, db.exec(oldTable))
		relayed, cut := relay(t, db)
		_, err := run(t.Context(), parse(t, relayed, fromInput, "write: {@db, table: t, mode: replace}, errors: {}", "from: write.errors, discard: {}"), midway(cut))
		if err == nil || !strings.Contains(err.Error(), "the connection to the database was lost") {
			t.Errorf("got %v", err)
		}
		db.want(t, "SELECT name FROM t", "old")
	})
}

type writerFunc func()

func (w writerFunc) Write(p []byte) (int, error) {
	w()
	return len(p), nil
}

// endless is a query of 400 million rows, given the table that numbers makes.
const (
	endless = "SELECT a.id + b.id AS id FROM numbers a, numbers b"
	numbers = `CREATE TABLE digits (n integer); INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
		CREATE TABLE numbers AS SELECT a.n AS id FROM digits a, digits b, digits c, digits d, digits e WHERE e.n < 2`
)

func TestAReadThatIsCutShortFails(t *testing.T) {
	forEach(t, servers, func(t *testing.T, db scratch) {
		must(t, db.exec(numbers))
		relayed, cut := relay(t, db)
		p, err := plan.Build(t.Context(), parse(t, relayed, `read: {@db, query: "`+endless+`"}`, `write: {path: "-", header: false}`), plan.Options{Stdout: writerFunc(cut)})
		must(t, err)
		defer p.Close()
		if _, err := p.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "was lost") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAPreviewEndsWithoutTheRestOfTheRows(t *testing.T) {
	forEach(t, kinds, func(t *testing.T, db scratch) {
		must(t, db.exec(numbers))
		sample, err := plan.Preview(t.Context(), parse(t, db, `read: {@db, query: "`+endless+`"}`), plan.Request{Rows: 3}, plan.Options{})
		must(t, err)
		if len(sample.Rows) != 3 || sample.Err != nil {
			t.Errorf("got %d rows, and %v", len(sample.Rows), sample.Err)
		}
	})
}

func TestAnInterruptedQueryEndsOnTheServerToo(t *testing.T) {
	forEach(t, kinds, func(t *testing.T, db scratch) {
		must(t, db.exec(numbers))
		ctx, cancel := context.WithTimeout(t.Context(), 400*time.Millisecond)
		defer cancel()
		_, err := run(ctx, parse(t, db, `read: {@db, query: "SELECT sum(id) FROM (`+endless+`) x"}`, `write: {path: "-"}`), nil)
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		must(t, db.exec("DROP TABLE numbers")) // which waits for the query
	})
}

func TestAServerThatDoesNotAnswerRefusesARunButNotACheck(t *testing.T) {
	for _, scheme := range []string{"postgres", "mysql"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			_, u := listen(t, scratch(scheme+"://ann:hunter2@host/db?connect_timeout=1"))
			f := parse(t, scratch(u.String()), "read: {@db, table: t}", `groovy: {code: "data.x = data.y"}`, "write: {@db, table: u}")
			if _, err := run(t.Context(), f, nil); !errors.Is(err, database.ErrUnreachable) || !strings.Contains(err.Error(), "timed out") {
				t.Errorf("got %v", err)
			}
			found := plan.Check(t.Context(), f, sandbox.Policy{})
			if notes := strings.Join(found.Notes, " "); found.Problems != nil || !strings.Contains(notes, "can't reach") || strings.Contains(notes, "hunter") {
				t.Errorf("got %v and %q", found.Problems, notes)
			}
		})
	}
}

func TestAConfinedFlowOpensNoDatabaseOutsideItsFolder(t *testing.T) {
	inside, outside := t.TempDir(), filepath.Join(t.TempDir(), "other.db")
	for db, step := range map[string]string{
		outside: "write: {@db, table: t}", filepath.Join(inside, "own.db"): `execute: {@db, query: "ATTACH '` + outside + `' AS o; CREATE TABLE o.t (a)"}`,
	} {
		f := parse(t, scratch("sqlite:"+db), "rows: [{id: 1}]", step)
		f.Confine = inside
		_, err := run(t.Context(), f, nil)
		if _, missing := os.Stat(outside); err == nil || missing == nil {
			t.Errorf("%s gives %v", step, err)
		}
	}
}
