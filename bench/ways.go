package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func init() { comparisons["ways"] = (*bench).ways }

// way is one way to have the work of bench/flows/ways done.
type way struct {
	name string
	// Either the command does it, or the designer's server does this task.
	command []string
	task    string
	// verify, unless it is nil, compares what it wrote with what apply did. The others fail by themselves.
	verify func(wantPath, gotPath string) error
}

// workshop is a copy of bench/flows/ways, with all that was made from it.
type workshop struct {
	*bench
	folder, api, designer string
}

func (w *workshop) path(name string) string { return filepath.Join(w.folder, name) }

// ways does the same work through every way in, on ten rows and on the large input.
func (b *bench) ways(program) error {
	w := &workshop{bench: b, folder: filepath.Join(b.dir, "ways"), api: filepath.Join(b.dir, "api")}
	source := filepath.Join(b.module, "bench", "flows", "ways")
	if err := os.CopyFS(w.folder, os.DirFS(source)); err != nil {
		return err
	}
	if _, err := b.output("go", "build", "-o", w.api, filepath.Join(source, "api.go")); err != nil {
		return err
	}
	if _, err := b.output(b.binary, "import", w.path("kettle.ktr"), "-o", w.path("imported")); err != nil {
		return err
	}
	stop, err := w.serve()
	if err != nil {
		return err
	}
	defer stop()
	few, err := w.timeAll(size{rows: 10})
	if err != nil {
		return err
	}
	many, err := w.timeAll(size{bytes: int64(b.megabytes * 1e6)})
	if err != nil {
		return err
	}
	printHeader("The same script through every way in", "Way", "Ten rows", fmt.Sprintf("%g MB of CSV", b.megabytes), "Time taken")
	for i, way := range w.all("", "") {
		printRow(way.name, seconds(few[i].time), many[i].String(), fmt.Sprintf("%.2fx", many[i].time.Seconds()/many[0].time.Seconds()))
	}
	return nil
}

func (w *workshop) all(in, out string) []way {
	same := func(wantPath, gotPath string) error { return sameCells(wantPath, gotPath) }
	with := func(command, file string) []string {
		return []string{w.binary, command, w.path(file), "-p", "in=" + in, "-p", "out=" + out}
	}
	shell := func(line string, args ...string) []string { return append([]string{"sh", "-c", line, "sh"}, args...) }
	return []way{
		{name: "apply", command: []string{w.binary, "apply", w.path("label.js"), in, "-o", out}},
		{name: "apply in a pipe", command: shell(`cat "$1" | "$2" apply "$3" | cat > "$4"`, in, w.binary, w.path("label.js"), out), verify: same},
		{name: "run", command: with("run", "flow.yaml"), verify: same},
		{name: "a job", command: with("run", "job.yaml"), verify: same},
		{name: "the Go API", command: []string{w.api, w.path("flow.yaml"), in, out}, verify: same},
		{name: "a Kettle file", command: with("run", "kettle.ktr"), verify: same},
		{name: "the same, imported", command: with("run", "imported/kettle.yaml"), verify: same},
		{name: "the designer's run", task: "run", verify: same},
		{name: "test", command: with("test", "flow.test.yaml")},
		{name: "check", command: with("check", "flow.yaml")},
		{name: "preview", command: shell(`to=$1; shift; "$@" --format csv > "$to"`, append([]string{out}, with("preview", "flow.yaml")...)...), verify: sameStart},
		{name: "the designer's preview", task: "preview", verify: sameStart},
	}
}

func (w *workshop) timeAll(least size) ([]result, error) {
	in, err := w.input(least, workload{Data: "customers"})
	if err != nil {
		return nil, err
	}
	out, applied := w.path("out.csv"), w.path("applied.csv")
	ways := w.all(in, out)
	results := make([]result, len(ways))
	for i, way := range ways {
		results[i].variant.command = way.command
		for run := 0; run < w.runs && err == nil; run++ {
			if way.task != "" {
				err = w.ask(&results[i], way.task, in, out)
			} else {
				err = w.measure(&results[i], out)
			}
		}
		if err == nil && i == 0 {
			err = os.Rename(out, applied)
		} else if err == nil && way.verify != nil {
			err = way.verify(applied, out)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", way.name, err)
		}
	}
	return results, nil
}

const previewedRows = 10

// sameStart compares a preview with the first rows of the whole output.
func sameStart(wantPath, gotPath string) error {
	var starts [2][][]string
	for i, path := range []string{wantPath, gotPath} {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		for reader := csv.NewReader(file); len(starts[i]) <= previewedRows; {
			row, err := reader.Read()
			if err != nil {
				return err
			}
			starts[i] = append(starts[i], row)
		}
	}
	if !slices.EqualFunc(starts[0], starts[1], slices.Equal) {
		return fmt.Errorf("the first rows are %q, not %q", starts[1], starts[0])
	}
	return nil
}

// serve starts the designer on the folder that has both the flows and the inputs.
func (w *workshop) serve() (stop func(), _ error) {
	server := exec.CommandContext(w.ctx, w.binary, "serve", w.dir, "--no-browser")
	said, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, err
	}
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	address, err := bufio.NewReader(said).ReadString('\n')
	if w.designer = strings.TrimSpace(address); err != nil {
		stop()
		return nil, fmt.Errorf("the designer didn't start: %w", err)
	}
	return stop, nil
}

// ask adds a run of one of the designer's tasks to r, from the request to the end of the answer. A preview's rows go to out.
func (w *workshop) ask(r *result, task, in, out string) error {
	text, err := os.ReadFile(w.path("flow.yaml"))
	if err = errors.Join(err, os.RemoveAll(out)); err != nil {
		return err
	}
	params := map[string]string{"in": filepath.Join("..", filepath.Base(in)), "out": filepath.Base(out)}
	question, _ := json.Marshal(map[string]any{"path": "ways/flow.yaml", "text": string(text), "params": params, "rows": previewedRows})
	// The server starts a spare worker after each task, as it has time to between a person's keys.
	time.Sleep(100 * time.Millisecond)
	start := time.Now()
	response, err := http.Post(w.designer+"api/task/"+task, "application/json", bytes.NewReader(question))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct {
		Problems []struct{ Message string }
		Output   *struct {
			Fields []struct{ Name string }
			Rows   [][]string
		}
	}
	for lines := json.NewDecoder(response.Body); err == nil; {
		err = lines.Decode(&answer)
	}
	if elapsed := time.Since(start); r.time == 0 || elapsed < r.time {
		r.time = elapsed
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case answer.Problems != nil:
		return errors.New(answer.Problems[0].Message)
	case answer.Output == nil:
		return nil
	}
	var header []string
	for _, field := range answer.Output.Fields {
		header = append(header, field.Name)
	}
	var rows bytes.Buffer
	return errors.Join(csv.NewWriter(&rows).WriteAll(append([][]string{header}, answer.Output.Rows...)), os.WriteFile(out, rows.Bytes(), 0o666))
}
