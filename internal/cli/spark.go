package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/spark"
)

type sparkFlags struct {
	runFlags
	pluginFlags
	staging  string
	settings spark.Settings
}

func newSpark() *cobra.Command {
	var flags sparkFlags
	cmd := &cobra.Command{
		Use:     "spark FLOW [-- ARGS]",
		Short:   "Run a flow on Apache Spark",
		Long:    "Run a flow through spark-submit, which is given ARGS. It gives the rows of a local run, or refuses the flow.",
		Example: "  rowsmith spark nightly.yaml -p day=2024-03-01 -- --master yarn --num-executors 20",
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				args, flags.settings.Args = args[:dash], args[dash:]
			}
			return between(1, 1)(cmd, args)
		},
		ValidArgsFunction:     offerFiles(flowExtensions...),
		DisableFlagsInUseLine: true,
		RunE:                  func(cmd *cobra.Command, args []string) error { return inFlowTerms(flags.submit(cmd, args[0])) },
	}
	flags.runFlags.register(cmd)
	flags.pluginFlags.register(cmd)
	cmd.Flags().Lookup("workers").Usage = "cut a small input into `N` tasks (default one for each of the cluster's cores)"
	cmd.Flags().StringVar(&flags.staging, "staging", "", "keep rows between stages under `DIR`, which every executor can reach (default beside the first output)")
	cmd.Flags().StringVar(&flags.settings.Program, "program", "", "give the executors this `FILE`, a rowsmith that is built for their platform")
	cmd.Flags().BoolVar(&flags.settings.Verbose, "verbose", false, "show all that Spark prints")
	return cmd
}

func (s *sparkFlags) submit(cmd *cobra.Command, path string) error {
	params, err := s.resolve(cmd)
	if err != nil {
		return err
	}
	if kettle.Is(path) {
		return diag.WithHint(fmt.Errorf("%s is not a flow", path), "make it one with rowsmith import")
	}
	f, err := load.Flow(path, params)
	if err != nil {
		return err
	}
	f.Plugins, s.settings.Stderr = s.plugins, os.Stderr
	session, err := spark.NewSession(s.settings)
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled(cmd.Context())
	defer stop()
	defer session.Close()
	screen := newConsole(f, s.quiet)
	options := spark.Options{Options: s.planOptions(), Staging: s.staging}
	options.Log = screen.log
	result, err := session.Run(ctx, f, options)
	screen.close()
	return screen.conclude(ctx, f, result, err, "give the step `errors: {path: rejects.csv}`")
}

func newSparkWorker() *cobra.Command {
	return &cobra.Command{
		Use:    "spark-worker DIR",
		Short:  "Do one task of rowsmith spark, on an executor",
		Hidden: true,
		Args:   between(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return spark.Serve(cmd.Context(), os.Stdin, os.Stdout, args[0])
		},
	}
}
