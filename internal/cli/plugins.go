package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/plugin"
	"github.com/rowsmith/rowsmith/internal/plugin/jvm"
)

const sdkName = "rowsmith-udf.jar"

// pluginFlags go with the commands that take a flow file.
type pluginFlags struct{ plugins string }

func (p *pluginFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.plugins, "plugins", "", "find plug-ins in `DIR` (default plugins, beside the flow)")
	_ = cmd.MarkFlagDirname("plugins")
}

func (p *pluginFlags) loadFlow(path string, params map[string]string) (*flow.Flow, error) {
	f, err := load.Flow(path, params)
	if err == nil {
		f.Plugins = p.plugins
	}
	return f, err
}

func newPlugins() *cobra.Command {
	folder := ""
	list := &cobra.Command{
		Use:   "list",
		Short: "Show each plug-in and its jar or program",
		Args:  between(0, 0),
		RunE:  func(*cobra.Command, []string) error { return listPlugins(folder) },
	}
	list.Flags().StringVar(&folder, "plugins", plugin.DefaultFolder, "look in `DIR`")
	cmd := &cobra.Command{
		Use:     "plugins",
		Short:   "List plug-ins, or write the jar to compile them against",
		Example: "  rowsmith plugins list\n  rowsmith plugins sdk lib",
		Args:    cobra.ArbitraryArgs,
		RunE:    noSuchCommand,
	}
	cmd.AddCommand(list, &cobra.Command{
		Use:   "sdk DIR",
		Short: "Write " + sdkName + ", which Java plug-ins are compiled against",
		Args:  between(1, 1),
		RunE:  func(cmd *cobra.Command, args []string) error { return writeSDK(cmd.Context(), args[0]) },
	})
	return cmd
}

func listPlugins(folder string) error {
	plugins, err := plugin.List(folder)
	if err != nil {
		return err
	}
	if len(plugins) == 0 {
		fmt.Fprintf(os.Stderr, "there are no plug-ins in %s\n", folder)
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, p := range plugins {
		fmt.Fprintf(table, "%s\t%s\n", diag.Printable(p.Name), diag.Printable(p.Path))
	}
	table.Flush()
	return show(text.String())
}

func writeSDK(ctx context.Context, folder string) error {
	path := filepath.Join(folder, sdkName)
	err := os.MkdirAll(folder, 0o777)
	if err == nil {
		err = output.WriteFile(ctx, path, []byte(jvm.SDK))
	}
	if err != nil {
		return failure{err}
	}
	return show(path + "\n")
}
