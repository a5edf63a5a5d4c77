package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle"
	"github.com/rowsmith/rowsmith/internal/output"
)

func init() { commands = append(commands, newImport) }

type importCommand struct {
	scriptFlags
	folder string
	// root is the folder whose tree is mirrored. places holds where each file goes, by its absolute path.
	root   string
	places map[string]string
	taken  map[string]bool
}

func newImport() *cobra.Command {
	c := &importCommand{places: map[string]string{}, taken: map[string]bool{}}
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
	paths, err := c.find(args[0])
	if err != nil {
		return err
	}
	var estate kettle.Estate
	done := map[string]bool{}
	// The files that a job runs join the list.
	for ; len(paths) > 0; paths = paths[1:] {
		place := c.place(paths[0])
		if done[place] {
			continue
		}
		done[place] = true
		t := kettle.Examine(cmd.Context(), paths[0], kettle.Options{Given: params, Place: c.place})
		if err := c.write(cmd.Context(), paths[0], place, t); err != nil {
			return failure{err}
		}
		estate.Add(t)
		paths = append(paths, t.Runs...)
	}
	if estate.Files > 1 {
		fmt.Fprint(os.Stderr, "\n", describeEstate(&estate, "translated in full"))
	}
	if estate.Ready < estate.Files {
		return errReported
	}
	return nil
}

func (c *importCommand) find(path string) (paths []string, err error) {
	if isFolder(path) {
		paths, err = findKettleFiles(path)
	} else if paths, path = []string{path}, filepath.Dir(path); !kettle.Is(paths[0]) {
		err = diag.WithHint(fmt.Errorf("%s is neither a folder nor a Kettle or Hop file", paths[0]), "their extensions are .%s", strings.Join(kettle.Extensions(), ", ."))
	}
	if err == nil {
		c.root, err = filepath.Abs(path)
	}
	return paths, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// place returns where a file's translation goes. One from outside the root keeps the name of its own folder.
func (c *importCommand) place(path string) string {
	path, _ = filepath.Abs(path)
	if c.places[path] == "" {
		within, err := filepath.Rel(c.root, path)
		if err != nil || !filepath.IsLocal(within) {
			within = filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
		}
		stem := filepath.Join(c.folder, strings.TrimSuffix(within, filepath.Ext(within)))
		place := stem + ".yaml"
		for n := 2; c.taken[strings.ToLower(place)]; n++ {
			place = fmt.Sprintf("%s-%d.yaml", stem, n)
		}
		c.places[path], c.taken[strings.ToLower(place)] = place, true
	}
	return c.places[path]
}

func (c *importCommand) write(ctx context.Context, path, place string, t *kettle.Translation) error {
	if len(t.Gaps) > 0 {
		fmt.Fprint(os.Stderr, diag.Printable(describeGaps(path, t)))
	}
	if t.Text == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(place), 0o777); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(t.Files)) {
		if err := writeKeepingOld(ctx, filepath.Join(filepath.Dir(place), name), t.Files[name]); err != nil {
			return err
		}
	}
	if err := writeKeepingOld(ctx, place, t.Text); err != nil {
		return err
	}
	if len(t.Needs) > 0 {
		fmt.Fprintf(os.Stderr, "note: %s needs -p for %s\n", diag.Printable(place), diag.Printable(strings.Join(t.Needs, ", ")))
	}
	return show(diag.Printable(place) + "\n")
}

// writeKeepingOld writes a file. One that is there and differs may have been edited, so it gets another name.
func writeKeepingOld(ctx context.Context, path, text string) error {
	if old, err := os.ReadFile(path); err == nil && string(old) == text {
		return nil
	} else if err == nil {
		kept := path + ".old"
		for n := 2; exists(kept); n++ {
			kept = fmt.Sprintf("%s.old%d", path, n)
		}
		if err := os.Rename(path, kept); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "note: what %s held is now in %s\n", diag.Printable(path), diag.Printable(kept))
	}
	file := output.ToPath(path)
	defer file.Close()
	err := file.Open(ctx)
	for _, next := range []func() error{func() error { return file.Write([]byte(text)) }, file.Prepare, file.Commit} {
		if err == nil {
			err = next()
		}
	}
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
