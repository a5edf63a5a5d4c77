package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/kettle"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/step"
)

var flowExtensions = append([]string{"yaml", "yml"}, kettle.Extensions()...)

func newRun() *cobra.Command {
	var flags runFlags
	var plugins pluginFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a flow, a job, or a Kettle or Hop file",
		Long: `Run the steps of a flow or the tasks of a job, which may be a Kettle or Hop file.
No output of a flow is replaced until all its steps have succeeded.`,
		Example:           "  rowsmith run nightly.yaml -p day=2024-03-01 --report report.json",
		Args:              between(1, 1),
		ValidArgsFunction: offerFiles(flowExtensions...),
		RunE: func(cmd *cobra.Command, args []string) error {
			params, err := flags.resolve(cmd)
			if err != nil {
				return err
			}
			if err := refuseScript(args[0], ""); err != nil {
				return err
			}
			d, err := load.Document(args[0], flow.Given{Params: params})
			if err != nil {
				return err
			}
			if d.Job != nil {
				return flags.executeJob(cmd.Context(), d.Job, plugins.plugins)
			}
			d.Flow.Plugins = plugins.plugins
			return inFlowTerms(flags.execute(cmd.Context(), d.Flow, rejectInFlow))
		},
	}
	flags.register(cmd)
	plugins.register(cmd)
	return cmd
}

func isFlow(path string) bool {
	return slices.Contains(flowExtensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// rejectInFlow is how a flow asks for bad rows to be collected.
const rejectInFlow = "give the step `errors: {path: rejects.csv}`"

// refuseScript is for a command that takes a flow. more ends the command that would take the script.
func refuseScript(path, more string) error {
	if !step.IsScript(path) {
		return nil
	}
	return diag.WithHint(fmt.Errorf("%s is a script, not a flow", path), "use rowsmith apply %s INPUT%s", path, more)
}

// inFlowTerms adds to an error, which may be nil, the key that stands for each flag of apply that it recommends.
func inFlowTerms(err error) error {
	if err == nil {
		return nil
	}
	_, hints := diag.Describe(err)
	said := err.Error() + strings.Join(hints, " ")
	for _, same := range [][2]string{
		{"--type", "the read step's `types: {FIELD: TYPE}`"},
		{"--encoding", "the read step's `encoding: NAME`"},
		{"--delimiter", "the read step's `delimiter: CHARACTER`"},
		{"--no-header", "the read step's `header: false`"},
		{"--fields", "the script step's `fields: [NAME]`, or for JavaScript `fields: [{name: NAME}]`"},
	} {
		if strings.Contains(said, same[0]) && !strings.Contains(said, "in a flow") {
			err = diag.WithHint(err, "in a flow, %s is %s", same[0], same[1])
		}
	}
	return err
}
