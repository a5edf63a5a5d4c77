//go:build linux && !race

package safety

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith"
	"github.com/rowsmith/rowsmith/internal/database"
)

// inputRows are enough for several chunks, and for more than a pipe holds.
const inputRows = 3000

// input returns rows of an id and a note that compresses poorly.
func input() string {
	text := []byte("id,note\n")
	for id := 1; id <= inputRows; id++ {
		text = fmt.Appendf(text, "%d,%s\n", id, strings.Repeat(fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, id))), 6))
	}
	return string(text)
}

const (
	read    = "read: {path: in.csv}"
	typed   = "read: {path: in.csv, types: {id: integer, note: string}}"
	checked = `name: checked, groovy: {code: "assert data.id != 7"}, errors: {path: out/rejects.csv}`
	viaUDF  = "udf: {class: mortal, input: id, output: {id: string}}"
)

// target is a flow whose outputs a mishap must leave old or whole.
type target struct {
	name  string
	steps []string
	// files are the outputs under out, with their old contents. One that has none doesn't exist.
	files map[string]string
	// system is the kind of database that @db stands for, and old the SQL that makes its table t.
	system, old string
}

func toFile(name, options string, before ...string) target {
	return target{steps: append(before, "write: {path: out/"+name+options+"}"), files: map[string]string{name: "id,note\n0,old\n"}}
}

func fileTargets() (targets []target) {
	for name, t := range map[string]target{
		"csv":      toFile("a.csv", "", read),
		"gzip":     toFile("a.csv.gz", "", read),
		"zstd":     toFile("a.tsv.zst", "", read),
		"json":     toFile("a.json", "", read),
		"jsonl":    toFile("a.jsonl", "", typed),
		"parquet":  toFile("a.parquet", "", read),
		"arrow":    toFile("a.arrow", "", typed),
		"xlsx":     toFile("a.xlsx", "", read),
		"append":   toFile("a.csv", ", append: true", read),
		"sort":     toFile("a.csv", "", read, "sort: {by: note, memory_mb: 1}"),
		"merge":    toFile("a.csv", "", "name: a, "+read, "name: b, limit: 2000", "from: [b, a], pass: {}"),
		"sql":      toFile("a.csv", "", read, "sql: {query: FROM input ORDER BY note}"),
		"plug-in":  toFile("a.csv", "", read, viaUDF),
		"new":      {steps: []string{read, "write: {path: out/a.csv}"}, files: map[string]string{"a.csv": ""}},
		"parts":    {steps: []string{read, "write: {path: out/a.csv/}"}, files: map[string]string{"a.csv/part-00000.csv": "old"}},
		"sheets":   {steps: []string{read, "write: {path: out/a.xlsx, keep_sheets: true}"}, files: map[string]string{"a.xlsx": ""}},
		"in place": {steps: []string{"read: {path: out/a.csv}", "limit: 2500", "write: {path: out/a.csv}"}, files: map[string]string{"a.csv": input()}},
		"several": {
			steps: []string{read, checked, "write: {path: out/a.csv}", "write: {path: out/b.parquet}", "write: {path: out/c.csv, append: true}"},
			files: map[string]string{"a.csv": "old", "b.parquet": "", "c.csv": "id,note\n0,old\n", "rejects.csv": "old"},
		},
	} {
		t.name = name
		targets = append(targets, t)
	}
	return targets
}

const oldTable = "CREATE TABLE t (id integer PRIMARY KEY, note text); INSERT INTO t VALUES (0, 'old'), (%d, 'old')"

func tableTargets(systems ...string) (targets []target) {
	for _, system := range systems {
		add := func(mode, old, options string) {
			targets = append(targets, target{name: system + " " + mode, system: system, old: old, steps: []string{typed, "write: {@db, table: t" + options}})
		}
		apart, shared := fmt.Sprintf(oldTable, -5), fmt.Sprintf(oldTable, 5)
		add("new", "", "}")
		add("append", apart, ", mode: append}")
		add("replace", shared, ", mode: replace}")
		add("upsert", shared, ", mode: upsert, key: id}")
		add("update", shared, ", mode: update, key: id, missing: ignore}")
		add("delete", shared, ", mode: delete, key: id}")
		add("rejects", shared, ", mode: append}, errors: {path: out/rejects.csv}")
		targets[len(targets)-1].files = map[string]string{"rejects.csv": "old"}
	}
	return targets
}

var servers = []string{"postgres", "mariadb", "mysql"}

// trial is a target that is set up, with what its outputs are before a run and after one.
type trial struct {
	target
	site
	t *testing.T
	// url leads straight to the database. The flow goes through proxy, if it is on a server.
	url   string
	proxy *proxy

	before, after map[string]string
	// took is how long the last whole run took, and sent how many messages it sent to the server.
	took time.Duration
	sent int
}

// forEach gives a test a trial of each target. Whatever that does, the next run must succeed and leave nothing behind.
func forEach(t *testing.T, targets []target, test func(*trial)) {
	t.Parallel()
	for _, target := range targets {
		t.Run(target.name, func(t *testing.T) {
			t.Parallel()
			r := &trial{target: target, site: newSite(t), t: t}
			r.setUp()
			test(r)
			r.succeed()
		})
	}
}

func (r *trial) setUp() {
	self, err := os.Executable()
	must(r.t, cmp.Or(err, os.Symlink(self, r.path("plugins/mortal"))))
	r.write(r.t, "in.csv", input())
	r.write(r.t, "f.yaml", strings.ReplaceAll(flowOf(r.steps...), "@db", `database: "`+r.makeDatabase()+`"`))
	r.reset()
	r.before = r.state()
	r.succeed()
	for name := range r.before {
		if r.before[name] == r.after[name] {
			r.t.Fatalf("a run doesn't change %s", name)
		}
	}
}

// makeDatabase returns the URL by which the flow reaches a database of its own.
func (r *trial) makeDatabase() string {
	if r.system == "" || r.system == "sqlite" {
		r.url = "sqlite:" + r.path("out/a.db")
		return r.url
	}
	variable := "ROWSMITH_TEST_" + strings.ToUpper(r.system)
	admin := os.Getenv(variable)
	if admin == "" {
		r.t.Skip(variable + " is not set; .ci/tools/databases.sh starts the servers")
	}
	u, err := url.Parse(admin)
	must(r.t, err)
	name := "test_" + strings.ToLower(rand.Text()[:12])
	drop := "DROP SCHEMA " + name
	if r.system == "postgres" {
		u.RawQuery, drop = "sslmode=disable&search_path="+name, drop+" CASCADE"
	} else {
		u.Path = "/" + name
	}
	r.exec(admin, "CREATE SCHEMA "+name)
	r.t.Cleanup(func() { r.exec(admin, drop) })
	r.url, r.proxy = u.String(), newProxy(r.t, u.Host)
	u.Host = r.proxy.listener.Addr().String()
	return u.String()
}

func (r *trial) exec(url, sql string) {
	address, err := database.ParseURL(url)
	if err == nil {
		_, err = database.Exec(context.Background(), address, &database.SQL{Parts: []string{sql}})
	}
	must(r.t, err)
}

// reset makes the outputs the old ones.
func (r *trial) reset() {
	for name, old := range r.files {
		if os.Remove(r.path("out/" + name)); old != "" {
			must(r.t, os.MkdirAll(filepath.Dir(r.path("out/"+name)), 0o777))
			r.write(r.t, "out/"+name, old)
		}
	}
	if os.Remove(r.path("out/a.db")); r.system != "" && (r.system != "sqlite" || r.old != "") {
		r.exec(r.url, "DROP TABLE IF EXISTS t; "+r.old)
	}
}

// state returns a digest of each output, or why it can't be read.
func (r *trial) state() map[string]string {
	state := map[string]string{}
	digest := func(name string, content []byte, err error) {
		state[name] = fmt.Sprintf("%.4x %v", sha256.Sum256(content), err)
	}
	for name := range r.files {
		content, err := os.ReadFile(r.path("out/" + name))
		digest(name, content, err)
	}
	if r.system != "" {
		var rows strings.Builder
		err := r.dump(`database: "`+r.url+`", table: t`, &rows)
		digest("the table", []byte(strings.Join(slices.Sorted(strings.Lines(rows.String())), "")), err)
	}
	return state
}

// dump writes as CSV what a read step with some keys gives.
func (s site) dump(keys string, to io.Writer) error {
	path := s.path("dump.yaml")
	if err := os.WriteFile(path, []byte(flowOf("read: {"+keys+"}", `write: {path: "-"}`)), 0o666); err != nil {
		return err
	}
	f, err := rowsmith.Load(path, nil)
	if err == nil {
		_, err = f.Run(context.Background(), rowsmith.Options{Stdout: to})
	}
	return err
}

func (r *trial) run() *child { return r.command(r.t, "run", "f.yaml") }

func (r *trial) succeed() {
	r.t.Helper()
	if r.sent = 0; r.proxy != nil {
		r.proxy.watch(func([]byte) verdict {
			r.sent++
			return pass
		})
	}
	c, began := r.run(), time.Now()
	c.want(r.t, 0, "rows read")
	if r.took = time.Since(began); r.after == nil {
		r.after = r.state()
	}
	r.wantTidy()
	r.judge("a run that is left alone", c, isNew)
}

func (r *trial) wantTidy() {
	r.t.Helper()
	if left := r.hidden(); left != nil {
		r.t.Errorf("left behind: %s", left)
	}
}

// outcome is what outputs may be.
type outcome int

const (
	isOld outcome = 1 << iota
	isNew
)

// judge looks at the outputs once a run has ended, and makes them the old ones again.
func (r *trial) judge(mishap string, c *child, allowed outcome) {
	r.t.Helper()
	if r.proxy != nil {
		r.proxy.quiet()
	}
	eventually(r.t, "all that the run started has ended", func() bool { return r.busy() == nil })
	changed := false
	for name, now := range r.state() {
		changed = changed || now != r.before[name]
		if (allowed&isOld == 0 || now != r.before[name]) && (allowed&isNew == 0 || now != r.after[name]) {
			r.t.Errorf("after %s, %s is %s; the old one is %s and the new one %s. The run: %v, %q",
				mishap, name, now, r.before[name], r.after[name], c.ProcessState, &c.said)
		}
	}
	if changed {
		r.reset()
	}
}

// judgeFailure is judge for a run that can't have been killed. If it failed it must say one of some things.
func (r *trial) judgeFailure(mishap string, c *child, anyOf ...string) {
	r.t.Helper()
	status, allowed := c.status(r.t), isOld
	switch {
	case status == 0:
		allowed = isNew
	case status != 1 && status != 2 || !c.says(anyOf...):
		r.t.Errorf("after %s: %v, and said %q; want any of %q", mishap, c.ProcessState, &c.said, anyOf)
	case c.says("during the commit", "were committed before"):
		allowed = isOld | isNew
	}
	r.wantTidy() // before the judging, which would undo a load that SQLite has left half done
	r.judge(mishap, c, allowed)
}
