package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle"
)

type importCommand struct {
	scriptFlags
	folder string
}

func newImport() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import PATH -o DIR",
		Short: "Turn Kettle and Hop files into flows and scripts",
		Long: `Turn a Kettle or Hop file, or a folder of them, into flows, jobs and script files.
It needs neither the data nor the databases. What can't be translated is listed,
and marked in the flow so that it won't run; the exit status is then 2.`,
		Example:           "  rowsmith import nightly.kjb -o flows",
		Args:              between(1, 1),
		ValidArgsFunction: offerFiles(kettle.Extensions()...),
		RunE:              c.run,
	}
	cmd.Flags().StringVarP(&c.folder, "output", "o", "", "write the flows in `DIR`")
	_ = cmd.MarkFlagDirname("output")
	c.registerParams(cmd)
	return cmd
}

func (c *importCommand) run(cmd *cobra.Command, args []string) error {
	params, err := c.resolve(cmd)
	if err != nil {
		return err
	}
	if c.folder == "" {
		return diag.WithHint(errors.New("import needs a folder to write in"), "add -o DIR")
	}
	paths, err := kettle.Files(args[0])
	if err != nil {
		return err
	}
	var estate kettle.Estate
	work := kettle.Import{Folder: c.folder, Given: params}
	err = work.Run(cmd.Context(), args[0], paths, func(file kettle.Imported) error {
		estate.Add(file.Translation)
		return reportImport(file)
	})
	if err != nil {
		return failure{err}
	}
	if estate.Files > 1 {
		fmt.Fprint(os.Stderr, "\n", describeEstate(&estate, "translated in full"))
	}
	if estate.Ready < estate.Files {
		return errReported
	}
	return nil
}

func reportImport(file kettle.Imported) error {
	var notes string
	if len(file.Gaps) > 0 {
		notes = describeGaps(file.Path, file.Translation)
	}
	for _, kept := range file.Kept {
		notes += "note: a file that was in the way is now " + kept + "\n"
	}
	if len(file.Needs) > 0 {
		notes += fmt.Sprintf("note: %s needs -p for %s\n", file.Place, strings.Join(file.Needs, ", "))
	}
	if fmt.Fprint(os.Stderr, diag.Printable(notes)); file.Place == "" {
		return nil
	}
	return show(diag.Printable(file.Place) + "\n")
}
