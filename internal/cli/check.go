package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/job"
	"github.com/rowsmith/rowsmith/internal/kettle"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/step"
	"github.com/rowsmith/rowsmith/internal/verify"
)

type checkCommand struct {
	scriptFlags
	functionFlags
	pluginFlags
	language string
	json     bool
}

func newCheck() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Compile flows and scripts without running them",
		Long: `Compile flows and scripts without running them, and write nothing.
A flow's scripts are checked against the columns of its inputs. Where there is
no input to look at, everything but the names of fields is still checked.
Given a folder, say how many of its Kettle and Hop files are ready, and what
blocks the others.`,
		Example:           "  rowsmith check nightly.yaml scripts/*.groovy",
		Args:              between(1, math.MaxInt),
		ValidArgsFunction: offerFiles(append(step.Extensions(), flowExtensions...)...),
		RunE:              c.run,
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "print one line of JSON for each file")
	registerLanguage(cmd, &c.language, "", "take every file as a script in this `LANGUAGE`")
	c.functionFlags.register(cmd)
	c.pluginFlags.register(cmd)
	c.scriptFlags.register(cmd)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	params, err := c.resolve(cmd)
	if err != nil {
		return err
	}
	var refused error
	for _, path := range paths {
		if c.language == "" && isFolder(path) {
			if err := checkEstate(cmd.Context(), path, params, c.json); errors.Is(err, errReported) {
				refused = err
			} else if err != nil {
				return err
			}
			continue
		}
		found := c.check(cmd.Context(), path, params)
		if len(found.Problems) > 0 {
			refused = errReported
		}
		for _, note := range found.Notes {
			fmt.Fprintf(os.Stderr, "note: %s: %s\n", path, diag.Printable(note))
		}
		describe := describeFindings
		if c.json {
			describe = findingsAsJSON
		} else {
			for _, problem := range found.Problems {
				fmt.Fprint(os.Stderr, diag.Render(problem.Err))
			}
		}
		if err := show(describe(path, found)); err != nil {
			return err
		}
	}
	return refused
}

func (c *checkCommand) check(ctx context.Context, path string, params map[string]string) *plan.Findings {
	if c.language != "" || step.IsScript(path) {
		return plan.CheckScript(ctx, &flow.Flow{Params: params, Functions: c.functionFiles()}, c.language, path, c.policy)
	}
	if verify.IsTest(path) {
		if _, err := flow.LoadTest(path); err != nil {
			return &plan.Findings{Problems: []plan.Problem{{Err: err}}}
		}
		return &plan.Findings{}
	}
	if kettle.Is(path) {
		if found := checkKettle(ctx, path, params); found != nil {
			return found
		}
	}
	d, err := load.Document(path, flow.Given{Params: params})
	if err != nil {
		return &plan.Findings{Problems: []plan.Problem{{Err: err}}}
	}
	var found *plan.Findings
	if d.Job != nil {
		found = job.Check(ctx, d.Job, job.Options{Plan: plan.Options{Policy: c.policy}, Plugins: c.plugins})
	} else {
		d.Flow.Plugins = c.plugins
		found = plan.Check(ctx, d.Flow, c.policy)
	}
	for i := range found.Problems {
		found.Problems[i].Err = inFlowTerms(found.Problems[i].Err)
	}
	return found
}

func describeFindings(path string, found *plan.Findings) string {
	if n := len(found.Problems); n > 0 {
		return fmt.Sprintf("%s: %s\n", path, counted(int64(n), "problem"))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: ok\n", path)
	for _, s := range found.Steps {
		if s.Interpreted != "" {
			fmt.Fprintf(&out, "  step %q runs on goja, which is slower: %s\n", s.Name, s.Interpreted)
		} else if s.Kind == "javascript" {
			fmt.Fprintf(&out, "  step %q is compiled\n", s.Name)
		}
		for _, quirk := range s.Quirks {
			fmt.Fprintf(&out, "  %s: kettle_quirks would matter: %s\n", quirk.Span, quirk.Message)
		}
		if s.Ordered != "" {
			fmt.Fprintf(&out, "  step %q takes its rows in order, on one core: %s\n", s.Name, s.Ordered)
		}
	}
	return out.String()
}

type fileJSON struct {
	File     string        `json:"file"`
	OK       bool          `json:"ok"`
	Steps    []stepJSON    `json:"steps"`
	Problems []problemJSON `json:"problems"`
}

type stepJSON struct {
	Name     string      `json:"name"`
	Kind     string      `json:"kind"`
	Fields   []fieldJSON `json:"fields"`
	Compiled bool        `json:"compiled"`
	Parallel bool        `json:"parallel"`
	Reason   string      `json:"reason"`
	// Quirks lists the places where kettle_quirks would change the result.
	Quirks []problemJSON `json:"quirks,omitempty"`
}

type fieldJSON struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

type problemJSON struct {
	Step    string `json:"step"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// File is where the line is, if that isn't the file that was checked.
	File string `json:"file,omitempty"`
}

func findingsAsJSON(path string, found *plan.Findings) string {
	file := fileJSON{File: path, OK: len(found.Problems) == 0, Steps: []stepJSON{}, Problems: []problemJSON{}}
	for _, s := range found.Steps {
		fields := []fieldJSON{}
		for _, field := range s.Fields {
			fields = append(fields, fieldJSON{field.Name, field.Type.String()})
		}
		reason := strings.Trim(s.Interpreted+"; "+s.Ordered, "; ")
		described := stepJSON{s.Name, s.Kind, fields, s.Compiled && s.Interpreted == "", s.Compiled && s.Ordered == "", reason, nil}
		for _, quirk := range s.Quirks {
			described.Quirks = append(described.Quirks, describeProblem(path, plan.Problem{Step: s.Name, Err: quirk}))
		}
		file.Steps = append(file.Steps, described)
	}
	for _, p := range found.Problems {
		file.Problems = append(file.Problems, describeProblem(path, p))
	}
	return jsonLine(file)
}

func describeProblem(path string, p plan.Problem) problemJSON {
	at, hints := diag.Describe(p.Err)
	problem := problemJSON{Step: p.Step, Message: strings.Join(append([]string{p.Err.Error()}, hints...), "; ")}
	if problem.Line, problem.Column = at.Position(); at.Source != nil && at.Source.Name != path {
		problem.File = at.Source.Name
	}
	return problem
}

// jsonLine is for values that always have a JSON form.
func jsonLine(v any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return out.String()
}
