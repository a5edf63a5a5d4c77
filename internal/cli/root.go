// Package cli is the rowsmith command: its subcommands and flags, what it prints, and its exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/output"
)

// The exit statuses.
const (
	statusOK      = 0
	statusFailed  = 1
	statusRefused = 2
)

// failure is an error that came once the work had begun. Any other error is a refusal.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// errReported is a refusal that the command has already explained.
var errReported = errors.New("refused")

// Main runs the command on the process's standard streams, and returns its exit status.
func Main(args []string) (status int) {
	// With a handler in place, a write to a closed pipe is an error like any other, and drafts are cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return exitStatus(guard(func() error {
		root := Root()
		root.SetArgs(protectCode(args))
		return root.ExecuteContext(context.Background())
	}))
}

func guard(run func() error) (err error) {
	defer func() {
		if caught := recover(); caught != nil {
			err = failure{diag.NewBug(caught)}
		}
	}()
	return run()
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, errReported):
		return statusRefused
	}
	fmt.Fprint(os.Stderr, diag.Render(err))
	if bug, ok := errors.AsType[*diag.Bug](err); ok && os.Getenv("ROWSMITH_DEBUG") != "" {
		fmt.Fprintf(os.Stderr, "%v\n%s", bug.Value, bug.Stack)
	}
	if _, failed := errors.AsType[failure](err); failed {
		return statusFailed
	}
	return statusRefused
}

// Root returns the command, with all its subcommands and their help.
func Root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "rowsmith",
		Short: "Run row-by-row ETL scripts over files and databases",
		Long: `rowsmith runs row-by-row ETL scripts over files and databases, unchanged and on all cores.

Data goes to standard output; logs, progress and counts go to standard error.
The exit status is 0 when everything is committed, 1 when the run failed, and
2 when the command, flow or script was refused before any row.`,
		Example:       "  rowsmith apply address.groovy customers.csv -o out.csv",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE:          noSuchCommand,
	}
	root.SetVersionTemplate("rowsmith {{.Version}}\n")
	root.SetFlagErrorFunc(badFlag)
	root.AddCommand(
		newApply(), newRun(), newCheck(), newPreview(), newTest(), newServe(), newImport(), newSpark(),
		newEval(), newFunctions(), newPlugins(), newCompletion(), newSparkWorker(),
	)
	return root
}

func noSuchCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, root.UsageString())
		return errReported
	}
	var names []string
	for _, c := range root.Commands() {
		if !c.Hidden {
			names = append(names, c.Name())
		}
	}
	return diag.WithHint(fmt.Errorf("there is no command %s%s", diag.Quote(args[0]), diag.DidYouMean(args[0], names)),
		"the commands are %s", strings.Join(names, ", "))
}

func badFlag(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); !cmd.HasParent() && len(args) > 0 {
		return noSuchCommand(cmd, args)
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := diag.Near(unknown.GetSpecifiedName(), names); near != "" {
			err = fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = fmt.Errorf("--%s can't be %s", invalid.GetFlag().Name, diag.Quote(invalid.GetValue()))
	}
	return diag.WithHint(err, "%s --help lists the flags", cmd.CommandPath())
}

// between accepts from least to most arguments.
func between(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return diag.WithHint(fmt.Errorf("%s needs an argument", cmd.Name()), "usage: %s", cmd.UseLine())
		case len(args) > most:
			return diag.WithHint(fmt.Errorf("%s is one argument too many", diag.Quote(args[most])), "usage: %s", cmd.UseLine())
		}
		for _, arg := range args {
			if arg == "" {
				return diag.WithHint(errors.New("an argument is empty"), "usage: %s", cmd.UseLine())
			}
		}
		return nil
	}
}

// show writes a command's answer to standard output. A reader that has seen enough is no failure.
func show(text string) error {
	out := output.ToWriter("standard output", os.Stdout)
	defer out.Close()
	err := out.Open(context.Background())
	if err == nil {
		err = out.Write([]byte(text))
	}
	if err == nil || errors.Is(err, output.ErrClosedPipe) {
		return nil
	}
	return failure{err}
}
