package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// checkEstate says which of the Kettle and Hop files in a folder are ready. It opens no input and no database.
func checkEstate(ctx context.Context, folder string, params map[string]string, asJSON bool) error {
	paths, err := kettle.Files(folder)
	if err != nil {
		return diag.WithHint(err, "to check flows or scripts, name their files")
	}
	var estate kettle.Estate
	for _, path := range paths {
		t := kettle.Examine(ctx, path, kettle.Options{Given: params})
		estate.Add(t)
		line := path + ": ready\n"
		if asJSON {
			line = findingsAsJSON(path, gapsAsFindings(t))
		} else if len(t.Gaps) > 0 {
			line = diag.Printable(describeGaps(path, t))
		}
		if err := show(line); err != nil {
			return err
		}
	}
	if !asJSON {
		err = show("\n" + describeEstate(&estate, "ready"))
	}
	if err == nil && estate.Ready < estate.Files {
		return errReported
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func gapsAsFindings(t *kettle.Translation) *plan.Findings {
	found := &plan.Findings{}
	for _, gap := range t.Gaps {
		found.Problems = append(found.Problems, plan.Problem{Step: gap.Step, Err: diag.At(gap.At, errors.New(gap.Message()))})
	}
	return found
}

func describeGaps(path string, t *kettle.Translation) string {
	text := fmt.Sprintf("%s: %s\n", path, counted(int64(len(t.Gaps)), "gap"))
	for _, gap := range t.Gaps {
		text += "  " + gap.String() + "\n"
	}
	return text
}

func describeEstate(estate *kettle.Estate, done string) string {
	const mostListed = 40
	var out strings.Builder
	fmt.Fprintf(&out, "%d of %s %s\n", estate.Ready, counted(int64(estate.Files), "file"), done)
	obstacles := estate.Obstacles()
	if len(obstacles) > 0 {
		out.WriteString("\nblocks  alone  missing\n")
	}
	for _, o := range obstacles[:min(len(obstacles), mostListed)] {
		fmt.Fprintf(&out, "%6d  %5d  %s\n", o.Blocks, o.Alone, diag.Printable(o.Missing))
	}
	if len(obstacles) > mostListed {
		fmt.Fprintf(&out, "and %d more\n", len(obstacles)-mostListed)
	}
	return out.String()
}

// checkKettle returns what can be said of a Kettle or Hop file that can't be loaded as it is, or else nil.
func checkKettle(ctx context.Context, path string, params map[string]string) *plan.Findings {
	t := kettle.Examine(ctx, path, kettle.Options{Given: params})
	found := gapsAsFindings(t)
	if len(t.Gaps) > 0 {
		return found
	} else if len(t.Needs) > 0 {
		found.Notes = []string{"a run needs -p for " + strings.Join(t.Needs, ", ") + ", so the inputs were not looked at"}
		return found
	}
	return nil
}
