package javascript

import (
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/link"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() { value.Poison = true }

func readFile(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// An outcome is all that a run of a step showed.
type outcome struct {
	tier string
	// heading is what was settled before the run.
	heading string
	rows    []outputRow
	// story tells of each row, log line and error in turn, and plot is the same with no error's words or place.
	story, plot, problems string
}

type outputRow struct {
	line  int64
	cells []string
}

func (o *outcome) tell(line string) { o.story, o.plot = o.story+line+"\n", o.plot+line+"\n" }

func (o *outcome) fail(how string, err error) {
	at, _ := diag.Describe(err)
	told := fmt.Sprintf("%s at %s: %v\n", how, at, err)
	o.story, o.plot, o.problems = o.story+told, o.plot+how+"\n", o.problems+told
}

// optionsOf reads a case's files: in.csv, whose first three rows are the opening ones; main.js, start.js, end.js,
// functions.js, and any other as a tab; and options, which has words such as apply, quirks, compatible, zone@NAME,
// FIELD=TYPE for the input, and NAME:TYPE or NAME:TYPE>REPLACED for the grid.
func optionsOf(t *testing.T, files map[string]string) (options Options, rows [][]string) {
	rows, err := csv.NewReader(strings.NewReader(files["in.csv"])).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for column, name := range rows[0] {
		field := record.Field{Name: name, Spelled: true}
		for _, row := range rows[1:min(4, len(rows))] {
			field.Sample.Add(row[column])
		}
		options.Input = append(options.Input, field)
	}
	options.Host, options.FlowName = sandbox.New(), "test"
	options.Host.Folder, options.Host.Params = t.TempDir(), map[string]string{"RATE": "0.5"}
	for name, text := range files {
		switch src := (&diag.Source{Name: name, Text: text}); name {
		case "in.csv", "options", "functions.js":
		case "main.js":
			options.Main = src
		case "start.js":
			options.Start = src
		case "end.js":
			options.End = src
		default:
			options.Tabs = append(options.Tabs, front.Tab{Name: strings.TrimSuffix(name, ".js"), Source: src})
		}
	}
	for word := range strings.FieldsSeq(files["options"]) {
		if err := setOption(&options, word); err != nil {
			t.Fatal(err)
		}
	}
	return options, rows[1:]
}

func setOption(options *Options, word string) (err error) {
	options.Apply = options.Apply || word == "apply"
	options.Quirks = options.Quirks || word == "quirks"
	options.Compatible = options.Compatible || word == "compatible"
	if zone, ok := strings.CutPrefix(word, "zone@"); ok {
		options.Host.Zone, err = time.LoadLocation(zone)
	} else if name, kind, ok := strings.Cut(word, "="); ok {
		column, _ := options.Input.Find(name)
		if options.Input[column].Type = record.Any; kind != "any" {
			options.Input[column].Type, err = record.ParseType(kind)
		}
	} else if name, kind, ok := strings.Cut(word, ":"); ok {
		line := front.GridField{Name: name}
		if kind, line.Rename, line.Replace = strings.Cut(kind, ">"); kind != "" {
			line.Type, err = record.ParseType(kind)
		}
		options.Grid = append(options.Grid, line)
	}
	return err
}

func compileCase(options Options, functions string) (*Step, error) {
	if functions != "" {
		file := Options{Options: front.Options{Main: &diag.Source{Name: "functions.js", Text: functions}, Host: options.Host}, OnGoja: options.OnGoja}
		unit, err := CompileUnit(file)
		if err != nil {
			return nil, err
		}
		unit.Source, options.Functions = file.Main, &link.Set{}
		if err := options.Functions.Add(unit); err != nil {
			return nil, err
		}
	}
	return Compile(options)
}

// runCase runs a step on the tier that it would get, or on goja. Each row has a batch of its own, whose memory is
// spoiled afterwards.
func runCase(t *testing.T, files map[string]string, onGoja bool) (o outcome) {
	options, rows := optionsOf(t, files)
	options.OnGoja = onGoja
	step, err := compileCase(options, files["functions.js"])
	if err != nil {
		o.fail("refused", err)
		return o
	}
	o.describe(step)
	worker, err := exec.NewWorker(t.Context(), step.Program, options.Host)
	var batch record.Batch
	if batch.Logs = worker.StartLog; err != nil {
		o.fail("failed", err)
		return o
	}
	for i, row := range rows {
		batch.Len, batch.Lines = 1, append(batch.Lines, int64(i+2))
		for column, cell := range row {
			text := batch.Arena.String(append(batch.Arena.Buffer(), cell...))
			batch.Columns = append(batch.Columns, record.Column{Values: []value.Value{value.OfCell(text, column)}})
		}
		if err := worker.Run(&batch, true, nil); err != nil {
			t.Fatal(err)
		}
		if !o.take(t, step, &batch) {
			return o
		}
	}
	if err := step.End(worker, &batch, nil); err != nil {
		o.fail("failed", err)
	}
	o.take(t, step, &batch)
	return o
}

func (o *outcome) describe(step *Step) {
	if o.tier = "typed"; step.WhyGoja != "" {
		o.tier, o.heading = "goja", "on goja: "+step.WhyGoja+"\n"
	}
	if step.Program.Ordered != "" {
		o.heading += "in order: " + step.Program.Ordered + "\n"
	}
	for _, note := range step.Notes {
		o.heading += fmt.Sprintf("quirk at %s: %s\n", note.Span, note.Message)
	}
	var columns []string
	for _, column := range shownColumns(step) {
		columns = append(columns, step.Program.Output[column].Name+":"+step.Program.Output[column].Type.String())
	}
	o.tell(strings.Join(columns, "|"))
}

func shownColumns(step *Step) (columns []int) {
	for column := range step.Program.Output {
		for _, write := range step.Program.Writes {
			if write.Column == column {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// take notes what is in a batch, and reports whether the run goes on.
func (o *outcome) take(t *testing.T, step *Step, batch *record.Batch) bool {
	defer batch.Reset()
	for _, line := range batch.Logs {
		o.tell("log " + line)
	}
	for row := range batch.Len {
		out := outputRow{line: batch.Lines[row]}
		for _, column := range shownColumns(step) {
			cell, err := value.AppendText(nil, batch.Value(row, column))
			if err != nil {
				t.Fatal(err)
			}
			out.cells = append(out.cells, string(cell))
		}
		o.rows = append(o.rows, out)
		o.tell(strings.Join(out.cells, "|") + ";")
	}
	for _, reject := range batch.Rejects {
		if reject.IsFatal() {
			o.fail("failed", reject.Err)
			return false
		}
		o.fail("rejected", reject.Err)
	}
	if batch.Stopped {
		o.tell("stopped")
	}
	return !batch.Stopped
}
