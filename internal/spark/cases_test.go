package spark

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	outputs "github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
)

// A file of testdata holds inputs, and cases, which are the files whose names have no dot. A case is a flow's
// keys, less its version. It must give on a cluster all that it gives locally: files, log, counts and error. Above it may
// stand comments:
//
//	# fails: WORDS     it fails in both, with these words
//	# refused: WORDS   only the cluster refuses it, and before anything starts
//	# tasks: N         it takes at least so many
//	# beside: FOLDER   it has the files of that example too
//	# real             it is also run on real Spark; with "only", not without
//	# kill an executor one dies there, as a task that has stored its blobs is about to report
//
// Every case also has the files that generate makes.
type testCase struct {
	name, text string
	inputs     []txtar.File
}

func (c testCase) says(key string) (string, bool) {
	_, rest, found := strings.Cut("\n"+c.text, "\n# "+key)
	line, _, _ := strings.Cut(rest, "\n")
	return strings.TrimLeft(line, ": "), found
}

func loadCases(t *testing.T) (cases []testCase) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	generated := generate(t)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		isCase := func(f txtar.File) bool { return !strings.Contains(f.Name, ".") }
		inputs := slices.DeleteFunc(slices.Clone(archive.Files), isCase)
		for _, f := range archive.Files {
			if isCase(f) {
				cases = append(cases, testCase{f.Name, string(f.Data), slices.Concat(inputs, generated)})
			}
		}
	}
	return cases
}

// generate returns files that are long enough to be divided. Only the last rows of each show some of its types.
func generate(t *testing.T) []txtar.File {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	const rows = 7000
	clean, lines := []byte("Id,Code,City,Amount,Day,Note\n"), []byte{}
	messy := []byte("\uFEFFSales by day\r\n\r\nId;Amount;Note\r\n")
	for id := 1; id <= rows; id++ {
		city, amount := pick("Oslo", "Lima", "Pune", "oslo", ""), fmt.Sprint(random.IntN(500))
		if id > rows-10 {
			amount += ".10"
		}
		clean = fmt.Appendf(clean, "%d,%03d,%s,%s,%02d/03/2024,%s\n", id, id%40, city, amount, 1+id%28, pick("", "plain", `"a, b"`, "é"))
		lines = fmt.Appendf(lines, `{"id":%d,"city":%q,"amount":%s%s}`+"\n", id, city, amount, pick("", `,"tags":["a",""]`, `,"gap":null`))
		note := pick("plain words here", `12" pipe`, "\"two\r\nlines\"", "\"1;2;x\n3;4;y\n5;6;\"\"z\"\"\n\"", "")
		if id > 1500 && id%700 == 0 {
			note = pick(`"never closed`, "too;many", "\xff", "x\r\n\r\nshort")
		}
		messy = fmt.Appendf(messy, "%d;%d,5;%s\r\n", id, id%90, note)
	}
	lines = append(lines, "\nnot JSON\n"+`{"id":0,"gap":true,"late":{"a":1}}`...)
	files := []txtar.File{{Name: "sales.csv", Data: clean}, {Name: "messy.csv", Data: bytes.TrimSpace(messy)}, {Name: "events.jsonl", Data: lines}}

	// Each of two files becomes a row group of sales.parquet.
	dir := t.TempDir()
	for i, part := range [][]byte{clean, clean[:bytes.Index(clean, []byte("\n6500,"))+1]} {
		must(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".csv")), part, 0o666))
	}
	for _, steps := range []string{
		"[read: {path: 0.csv, types: {Amount: number}}, write: {path: 0.parquet}]", "[read: {path: 1.csv, types: {Amount: number}}, write: {path: 1.parquet}]",
		"[read: {path: '?.parquet'}, write: {path: sales.parquet}]", "[read: {path: 0.csv}, write: {path: sales.csv.gz}]",
	} {
		must(t, runLocally(t, parse(t, dir, "steps: "+steps), plan.Options{}).err)
	}
	for _, name := range []string{"sales.parquet", "sales.csv.gz"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		files = append(files, txtar.File{Name: name, Data: data})
	}
	return files
}

func parse(t testing.TB, dir, text string) *flow.Flow {
	t.Helper()
	d, err := flow.ParseDocument(&diag.Source{Name: filepath.Join(dir, "flow.yaml"), Text: "version: 1\n" + text}, flow.Origin{Dir: dir}, flow.Given{})
	must(t, err)
	return d.Flow
}

// outcome is all that a user sees of a run.
type outcome struct {
	result *plan.Result
	err    error
	log    []string
	stdout bytes.Buffer
}

func (o *outcome) listen(options plan.Options) plan.Options {
	options.Stdout, options.Stdin = &o.stdout, strings.NewReader("Id\n007\n")
	options.Log = func(step, line string) { o.log = append(o.log, step+": "+line) }
	return options
}

func runLocally(t testing.TB, f *flow.Flow, options plan.Options) *outcome {
	o := &outcome{result: &plan.Result{}}
	p, err := plan.Build(t.Context(), f, o.listen(options))
	if o.err = err; err == nil {
		defer p.Close()
		o.result, o.err = p.Run(t.Context())
	}
	return o
}

func runOn(t testing.TB, s *Session, f *flow.Flow, options Options) *outcome {
	o := &outcome{}
	options.Options = o.listen(options.Options)
	o.result, o.err = s.Run(t.Context(), f, options)
	return o
}

// describe returns an outcome and a folder's files, in a form that doesn't depend on which folder it is.
func (o *outcome) describe(t testing.TB, dir string) map[string]string {
	seen := map[string]string{"the log": strings.Join(o.log, "\n"), "standard output": o.stdout.String()}
	if o.err != nil {
		seen["the error"] = fmt.Sprintf("%srejectable: %v", diag.Render(o.err), o.result.Rejectable)
	} else {
		for _, s := range o.result.Steps {
			s.Busy = 0
			seen["the counts"] += fmt.Sprintf("%+v\n", s)
		}
	}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || filepath.Ext(path) == ".crc": // Hadoop's checksum
			return err
		case entry.IsDir() && strings.Contains(entry.Name(), ".parts"):
			seen[path] = describeParts(t, dir, path)
			return fs.SkipDir
		case entry.IsDir():
			seen[path] = "a folder"
			return nil
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		if seen[path] = string(data); filepath.Ext(path) == ".parquet" && strings.Contains(path, "out") && bytes.HasPrefix(data, []byte("PAR1")) {
			seen[path] = describeRows(t, dir, path)
		}
		return err
	}))
	for what, text := range seen {
		seen[what] = strings.ReplaceAll(strings.ReplaceAll(text, dir, "DIR"), storage, "")
	}
	return seen
}

// describeParts returns how a folder's files are named, and its rows. Where its parts end is open.
func describeParts(t testing.TB, dir, path string) string {
	entries, err := os.ReadDir(filepath.Join(dir, path))
	must(t, err)
	var names []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".crc" {
			names = append(names, strings.Replace(entry.Name(), outputs.PartName(len(names)-1, ""), "part-N", 1))
		}
	}
	return fmt.Sprintln(slices.Compact(names)) + describeRows(t, dir, path)
}

// describeRows returns the types and the rows of a file or a folder. Where the row groups of Parquet end is open.
func describeRows(t testing.TB, dir, path string) string {
	f := parse(t, dir, "steps: [read: {path: "+path+"}, write: {path: '-', null_text: (null)}]")
	o := runLocally(t, f, plan.Options{})
	must(t, o.err)
	var types string
	for _, field := range plan.Check(t.Context(), f, plan.Options{}.Policy).Steps[0].Fields {
		shape := cmp.Or(field.Shape, &record.Shape{})
		types += fmt.Sprintln(field.Name, field.Type, shape.Digits, shape.Scale, shape.Zoned, shape.Stored.Bits)
	}
	return types + o.stdout.String()
}

func differences(want, got map[string]string) (found []string) {
	for _, what := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(got))))) {
		if want[what] == got[what] {
			continue
		}
		wanted, given, line := strings.Split(want[what], "\n"), strings.Split(got[what], "\n"), 0
		for line < min(len(wanted), len(given))-1 && wanted[line] == given[line] {
			line++
		}
		found = append(found, fmt.Sprintf("%s, from line %d:\nlocally:    %q\non cluster: %q",
			what, line+1, wanted[line:min(line+3, len(wanted))], given[line:min(line+3, len(given))]))
	}
	return found
}

func (c testCase) setUp(t testing.TB) (dir string) {
	dir = t.TempDir()
	if example, found := c.says("beside"); found {
		must(t, os.CopyFS(dir, os.DirFS(filepath.Join("../../examples", example))))
	}
	for _, f := range c.inputs {
		if name, _, _ := strings.Cut(f.Name, "."); strings.Contains(c.text, name) || len(f.Data) < 1000 {
			path := filepath.Join(dir, f.Name)
			must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			must(t, os.WriteFile(path, f.Data, 0o777))
		}
	}
	return dir
}

func (c testCase) checkEnd(t *testing.T, local *outcome) {
	t.Helper()
	if words, fails := c.says("fails"); fails != (local.err != nil) || fails && !strings.Contains(diag.Render(local.err), words) {
		t.Fatalf("the local run ended with %v", local.err)
	}
}

const storage = "viewfs://cluster"

// compare runs a case locally and on a cluster, each in a folder of its own. URL/ stands for that folder, which the
// cluster reaches through a file system of Hadoop's.
func (c testCase) compare(t *testing.T, s *Session, options Options, plugins string) {
	t.Helper()
	load := func(dir, url string) *flow.Flow {
		f := parse(t, dir, strings.ReplaceAll(c.text, "URL/", url+"/"))
		f.Plugins = plugins
		return f
	}
	here, there := c.setUp(t), c.setUp(t)
	local := runLocally(t, load(here, here), options.Options)
	c.checkEnd(t, local)
	remote := runOn(t, s, load(there, storage+there), options)
	if words, refused := c.says("refused"); refused {
		if remote.err == nil || remote.result.Started || !strings.Contains(diag.Render(remote.err), words) {
			t.Fatalf("want a refusal that says %q, got %v", words, remote.err)
		}
		return
	}
	for _, difference := range differences(local.describe(t, here), remote.describe(t, there)) {
		t.Error(difference)
	}
}

func TestAQueryFailsRatherThanOrderValuesByTheirCharacters(t *testing.T) {
	for cells, words := range map[string]string{
		"9\n12345678901234567890":                         "it has numbers of over 15 digits",
		"2024-01-01T10:00:00+05:00\n2024-01-01T09:00:00Z": "it has the offsets +05:00 and Z",
		"12345678901234567891\n12345678901234567890":      "only real Spark can query",
		"9\n12345678901234567890\n007":                    "only real Spark can query",
	} {
		s, _ := newStandIn(t)
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "in.csv"), []byte("Key\n"+cells), 0o600))
		f := parse(t, dir, `steps: [read: {path: in.csv}, sql: {query: "FROM input ORDER BY Key"}, write: {path: out.csv}]`)
		wantError(t, runOn(t, s, f, Options{}).err, words)
	}
}

func TestEveryTaskSeesTheTimeAtWhichTheFlowWasLoaded(t *testing.T) {
	s, _ := newStandIn(t)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "in.csv"), []byte("Id\n1\n"), 0o600))
	const now = `"${now:'at' HH:mm:ss.SSS}"`
	f := parse(t, dir, "params: {loaded: "+now+"}\nsteps: [read: {path: in.csv}, constants: {At: "+now+"}, write: {path: out.csv}]")
	time.Sleep(5 * time.Millisecond)
	must(t, runOn(t, s, f, Options{}).err)
	if got, _ := os.ReadFile(filepath.Join(dir, "out.csv")); string(got) != "Id,At\n1,"+f.Params["loaded"]+"\n" {
		t.Errorf("got %q, but the flow was loaded %s", got, f.Params["loaded"])
	}
}

func TestAClusterGivesWhatALocalRunGives(t *testing.T) {
	for _, c := range loadCases(t) {
		if how, _ := c.says("real"); how == "only" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s, cluster := newStandIn(t)
			c.compare(t, s, Options{split: 30_000, ahead: 64}, "")
			least := 0
			if text, given := c.says("tasks"); given {
				_, err := fmt.Sscan(text, &least)
				must(t, err)
			}
			if _, refused := c.says("refused"); cluster.tasks < least || refused && cluster.calls > 0 {
				t.Errorf("it took %d calls and %d tasks", cluster.calls, cluster.tasks)
			}
		})
	}
}
