package cli

import (
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

const mostWorkers = 1024

// scriptFlags go with every command that compiles scripts.
type scriptFlags struct {
	pairs, paramFiles, allow []string
	workers                  int
	logLevel                 string
	// policy is what resolve makes of allow and logLevel.
	policy sandbox.Policy
}

// registerParams is register for a command that runs nothing.
func (s *scriptFlags) registerParams(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags, s.logLevel = false, "basic"
	flags.StringArrayVarP(&s.pairs, "param", "p", nil, "set a parameter, as `NAME=VALUE`; may be repeated")
	flags.StringArrayVar(&s.paramFiles, "params", nil, "read parameters from a Java properties `FILE`")
}

func (s *scriptFlags) register(cmd *cobra.Command) {
	s.registerParams(cmd)
	flags := cmd.Flags()
	flags.IntVar(&s.workers, "workers", 0, "use `N` workers (default one for each core)")
	flags.StringSliceVar(&s.allow, "allow", nil, "let scripts use `WHAT`: files, exec or net")
	flags.StringVar(&s.logLevel, "log-level", "basic", "show JavaScript's writeToLog lines down to `LEVEL`: "+strings.Join(sandbox.LevelNames(), ", "))
	offer(cmd, "allow", sandbox.GrantNames()...)
	offer(cmd, "log-level", sandbox.LevelNames()...)
}

// resolve checks the flags, and returns the parameters that they give. -p wins over --params.
func (s *scriptFlags) resolve(cmd *cobra.Command) (params map[string]string, err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		// An unset shell variable must not turn -o "$OUT" into standard output.
		if f.Value.Type() == "string" && f.Value.String() == "" {
			err = fmt.Errorf("--%s is empty", f.Name)
		}
	})
	if err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("workers") && (s.workers < 1 || s.workers > mostWorkers) {
		return nil, fmt.Errorf("--workers takes a number from 1 to %d, not %d", mostWorkers, s.workers)
	}
	if s.policy, err = sandbox.ParsePolicy(s.allow, s.logLevel); err != nil {
		return nil, err
	}
	params = map[string]string{}
	for _, path := range s.paramFiles {
		values, err := flow.ReadParams(path)
		if err != nil {
			return nil, err
		}
		maps.Copy(params, values)
	}
	for _, pair := range s.pairs {
		name, value, found := strings.Cut(pair, "=")
		if !found || name == "" {
			return nil, fmt.Errorf("-p takes NAME=VALUE, not %s", diag.Quote(pair))
		}
		params[name] = value
	}
	return params, nil
}

// functionFlags stand for a flow's functions, where there is no flow file.
type functionFlags struct{ functions []string }

func (f *functionFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.functions, "functions", nil, "let scripts call the functions in `FILE`; may be repeated")
}

func (f *functionFlags) functionFiles() (files flow.List) {
	for _, path := range f.functions {
		files = append(files, flow.Text{Value: path})
	}
	return files
}

// regionFlags stand for a flow's timezone and locale, where there is no flow file.
type regionFlags struct{ timezone, locale string }

func (r *regionFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.timezone, "timezone", "", "the time `ZONE` that the script sees (default UTC)")
	cmd.Flags().StringVar(&r.locale, "locale", "", "the locale that the script sees, as a `TAG` (default en-US)")
}

// newFlow returns a flow that has no steps yet.
func (r *regionFlags) newFlow(params map[string]string) *flow.Flow {
	return &flow.Flow{Params: params, Timezone: flow.Text{Value: r.timezone}, Locale: flow.Text{Value: r.locale}}
}

func registerLanguage(cmd *cobra.Command, to *string, usual, usage string) {
	cmd.Flags().StringVarP(to, "language", "l", usual, usage)
	offer(cmd, "language", step.LanguageNames()...)
}
