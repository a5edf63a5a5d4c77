package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/plan"
)

var errInterrupted = errors.New("interrupted; no file was changed")

// runFlags go with the commands that run a flow.
type runFlags struct {
	scriptFlags
	report string
	quiet  bool
}

func (r *runFlags) register(cmd *cobra.Command) {
	r.scriptFlags.register(cmd)
	cmd.Flags().StringVar(&r.report, "report", "", "write counts and times to `FILE`, as JSON")
	cmd.Flags().BoolVarP(&r.quiet, "quiet", "q", false, "show no progress bar and no closing counts")
}

func (r *runFlags) planOptions() plan.Options {
	return plan.Options{Stdin: os.Stdin, Stdout: os.Stdout, Report: r.report, Policy: r.policy, Workers: r.workers}
}

// execute runs a flow. howToReject says how this command's user asks for bad rows to be collected.
func (r *runFlags) execute(ctx context.Context, f *flow.Flow, howToReject string) error {
	ctx, stop := untilSignalled(ctx)
	defer stop()
	screen := newConsole(f, r.quiet)
	options := r.planOptions()
	options.Log, options.Progress = screen.log, screen.progress
	p, err := plan.Build(ctx, f, options)
	if err != nil {
		screen.close()
		return interruptedOr(ctx, err)
	}
	defer p.Close()
	result, err := p.Run(ctx)
	screen.close()
	return screen.conclude(ctx, f, result, err, howToReject)
}

// conclude prints the counts of a run that succeeded, or returns its error as a refusal or a failure.
func (c *console) conclude(ctx context.Context, f *flow.Flow, result *plan.Result, err error, howToReject string) error {
	switch {
	case err == nil:
		c.summarise(result)
		return nil
	case errors.Is(err, output.ErrClosedPipe) && f.OnlyPrints():
		return nil // the reader has all that it wants, and nothing else was to be written
	case errors.Is(err, output.ErrClosedPipe):
		err = diag.WithHint(err, "the run stopped there, so its other outputs were not written")
	case !result.Started && !errors.Is(err, output.ErrDiskFull):
		return interruptedOr(ctx, err)
	case result.Rejectable:
		err = diag.WithHint(err, "to keep going and collect such rows, %s", howToReject)
	}
	return interruptedOr(ctx, failure{err})
}

func interruptedOr(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, errInterrupted) {
		return failure{errInterrupted}
	}
	return err
}

// untilSignalled cancels the context at the first signal to stop. A second one ends the process at once.
func untilSignalled(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		// Asking for a signal would undo nohup.
		if s != syscall.SIGHUP || !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		select {
		case <-signals:
			signal.Stop(signals)
			cancel(errInterrupted)
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}
