package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/verify"
)

type testCommand struct {
	scriptFlags
	pluginFlags
	only, junit   string
	update, quiet bool
}

func newTest() *cobra.Command {
	var t testCommand
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run *.test.yaml files",
		Long: `Run the cases of test files, and of those in and below folders (by default the
working folder). None of a flow's outputs is written. The exit status is 0 when
every case passed, 1 when one failed, and 2 when one was refused.`,
		Example:           "  rowsmith test\n  rowsmith test nightly.test.yaml --case postcode --update",
		Args:              between(0, math.MaxInt),
		ValidArgsFunction: offerFiles(flowExtensions...),
		RunE:              t.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&t.only, "case", "", "run only the cases whose names hold `TEXT`")
	flags.BoolVar(&t.update, "update", false, "record the rows that come out as the wanted ones")
	flags.StringVar(&t.junit, "junit", "", "write the results to `FILE` as JUnit XML; - is standard output")
	flags.BoolVarP(&t.quiet, "quiet", "q", false, "leave out the cases that passed")
	t.scriptFlags.register(cmd)
	t.pluginFlags.register(cmd)
	return cmd
}

func (t *testCommand) run(cmd *cobra.Command, paths []string) error {
	params, err := t.resolve(cmd)
	if err != nil {
		return err
	}
	if strings.HasSuffix(t.junit, ".yaml") || strings.HasSuffix(t.junit, ".yml") {
		return diag.WithHint(fmt.Errorf("--junit would replace %s", t.junit), "give it the file for the XML, as in --junit results.xml")
	}
	files, err := verify.Find(paths)
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled(cmd.Context())
	defer stop()
	var lost error
	say := func(text string) {
		if t.junit != flow.Stdio && lost == nil {
			lost = show(text)
		}
	}
	options := verify.Options{
		Load: t.loadFlow, Params: params, Policy: t.policy, Workers: t.workers, Only: t.only, Update: t.update,
		Done: func(r *verify.Result) {
			if r.Err = inFlowTerms(r.Err); r.Status != verify.Passed || !t.quiet {
				say(r.Describe(wantsColour()))
			}
		},
	}
	var results []*verify.Result
	for _, path := range files {
		if results = append(results, verify.Run(ctx, path, options)...); ctx.Err() != nil {
			return failure{errors.New("interrupted")}
		}
	}
	if len(results) == 0 {
		return fmt.Errorf("no case has %s in its name", diag.Quote(t.only))
	}
	if t.junit != "" {
		xml, err := verify.JUnit(results)
		if err == nil && t.junit == flow.Stdio {
			err = show(string(xml))
		} else if err == nil {
			err = output.WriteFile(ctx, t.junit, xml)
		}
		if err != nil {
			return failure{err}
		}
	}
	summary, worst := tally(results)
	switch worst {
	case verify.Refused:
		return errors.New(summary)
	case verify.Failed:
		return failure{errors.New(summary)}
	}
	say(summary + "\n")
	return lost
}

func tally(results []*verify.Result) (summary string, worst verify.Status) {
	counts := map[verify.Status]int64{}
	for _, r := range results {
		counts[r.Status]++
		worst = max(worst, r.Status)
	}
	var parts []string
	for status, word := range [...]string{verify.Passed: "passed", verify.Updated: "updated", verify.Failed: "failed", verify.Refused: "refused"} {
		if n := counts[verify.Status(status)]; n > 0 {
			parts = append(parts, grouped(n)+" "+word)
		}
	}
	return counted(int64(len(results)), "case") + ": " + strings.Join(parts, ", "), worst
}
