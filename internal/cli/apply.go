package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

type applyCommand struct {
	runFlags
	regionFlags
	functionFlags
	language, errors string
	start, end       string
	fields, types    []string
	read             flow.Read
	write            flow.Write
	noHeader         bool
}

func newApply() *cobra.Command {
	var a applyCommand
	cmd := &cobra.Command{
		Use:   "apply SCRIPT [INPUT]",
		Short: "Run one script over one file",
		Long: `Run one script on each row of one file. With no INPUT, or with -, it reads
standard input. With no -o, it writes CSV to standard output.`,
		Example: `  rowsmith apply address.groovy customers.csv
  rowsmith apply address.groovy customers.csv -o out.csv --errors rejects.csv`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 2 {
				return diag.WithHint(between(1, 2)(cmd, args), "name the output with -o, and several inputs with a pattern in quotes")
			}
			return between(1, 2)(cmd, args)
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return offerFiles(step.Extensions()...)(cmd, args, typed)
		},
		RunE: a.run,
	}
	a.registerScript(cmd)
	a.registerInput(cmd)
	a.registerOutput(cmd)
	a.runFlags.register(cmd)
	return cmd
}

func (a *applyCommand) registerScript(cmd *cobra.Command) {
	flags := cmd.Flags()
	registerLanguage(cmd, &a.language, "", "the script's `LANGUAGE` (default by extension)")
	flags.StringSliceVar(&a.fields, "fields", nil, "the `NAMES` of new columns: JavaScript's variables, PhixScript's values, or those that Groovy sets by computed names")
	flags.StringVar(&a.start, "start", "", "run the JavaScript in `FILE` once, before the first row")
	flags.StringVar(&a.end, "end", "", "run the JavaScript in `FILE` once, after the last row")
	a.functionFlags.register(cmd)
	a.regionFlags.register(cmd)
}

func (a *applyCommand) registerInput(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&a.read.Format.Value, "from", "", "the input's `FORMAT`: "+strings.Join(step.FormatNames(), ", ")+" (default by extension)")
	flags.StringArrayVar(&a.types, "type", nil, "declare an input column's type, as `FIELD=TYPE`")
	flags.StringVar(&a.read.Master.Value, "master", "", "take the columns' FOCUS formats from the Master `FILE`")
	flags.StringVar(&a.read.Delimiter.Value, "delimiter", "", "the `TEXT` between the input's cells")
	flags.StringVar(&a.read.Encoding.Value, "encoding", "", "the `NAME` of the input's encoding (default UTF-8)")
	flags.BoolVar(&a.noHeader, "no-header", false, "the input's first line is data")
	registerText(cmd, &a.read)
	offer(cmd, "from", step.FormatNames()...)
}

func (a *applyCommand) registerOutput(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&a.write.Path.Value, "output", "o", flow.Stdio, "write the rows to `FILE`, which may be the input")
	flags.StringVar(&a.write.Format.Value, "to", "", "the output's `FORMAT` (default by extension)")
	flags.StringVar(&a.write.Compression.Value, "compression", "", "the `NAME` of a Parquet or Arrow output's compression")
	registerPatterns(flags, "out-", "output", &a.write.File)
	flags.StringVar(&a.errors, "errors", "", "collect bad rows in `FILE` and keep going")
	offer(cmd, "to", step.FormatNames()...)
}

func (a *applyCommand) run(cmd *cobra.Command, args []string) error {
	params, err := a.resolve(cmd)
	if err != nil {
		return err
	}
	f, err := a.flow(params, args)
	if err != nil {
		return err
	}
	return a.execute(cmd.Context(), f, "add --errors rejects.csv")
}

// flow returns the flow that the command stands for: read, the script, write.
func (a *applyCommand) flow(params map[string]string, args []string) (*flow.Flow, error) {
	language, err := step.LanguageFor(a.language, args[0])
	if err != nil && len(args) > 1 && step.IsScript(args[1]) {
		err = diag.WithHint(err, "the script comes first, and then the input")
	} else if err != nil && isFlow(args[0]) {
		err = diag.WithHint(fmt.Errorf("%s is not a script", args[0]), "use rowsmith run %s", args[0])
	}
	if err != nil {
		return nil, err
	}
	a.read.Path.Value = flow.Stdio
	if len(args) > 1 {
		a.read.Path.Value = args[1]
	}
	a.read.Header = flow.Switch{Set: a.noHeader}
	for _, pair := range a.types {
		// A column's name may hold =, and a type's can't.
		at := strings.LastIndexByte(pair, '=')
		if at < 1 {
			return nil, fmt.Errorf("--type takes FIELD=TYPE, not %s", diag.Quote(pair))
		}
		a.read.Types = append(a.read.Types, flow.Pair{Key: flow.Text{Value: pair[:at]}, Value: flow.Text{Value: pair[at+1:]}})
	}
	var fields flow.List
	for _, name := range a.fields {
		if name = strings.TrimSpace(name); name == "" {
			return nil, fmt.Errorf("--fields has an empty name")
		}
		fields = append(fields, flow.Text{Value: name})
	}

	f := a.newFlow(params)
	f.Functions = a.functionFiles()
	f.Steps = []*flow.Step{
		{Read: &a.read},
		language.Step(flow.Script{File: flow.Text{Value: args[0]}}, fields),
		{Write: &a.write},
	}
	if j := f.Steps[1].JavaScript; j != nil {
		j.SetEnds(flow.Text{Value: a.start}, flow.Text{Value: a.end})
	} else if a.start != "" || a.end != "" {
		return nil, fmt.Errorf("--start and --end are for JavaScript, not %s", language.Name)
	}
	if a.errors != "" {
		for _, s := range f.Steps {
			s.Errors = &flow.Errors{Path: flow.Text{Value: a.errors}}
		}
	}
	return f, f.Link()
}
