package cli

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// countRows prints the steps' own tallies, and returns the counts of the whole run. Where no step multiplies or groups
// the rows, each that is read is in just one of the others.
func countRows(r *plan.Result) string {
	var read, written, skipped, rejected, blank, diverted int64
	for _, s := range r.Steps {
		rejected, diverted = rejected+s.Rejected-s.Diverted, diverted+s.Diverted
		switch {
		case s.Starts:
			read, blank = read+s.In-s.Skipped, blank+s.Skipped
		case s.Kind == "write":
			written += s.Out
		case s.Kind == "pass":
			skipped += s.Untaken
		default:
			written, skipped = written+s.Untaken, skipped+s.Skipped
		}
		for _, what := range slices.Sorted(maps.Keys(s.Tallies)) {
			fmt.Fprintf(os.Stderr, "%s: %s %s\n", s.Name, grouped(s.Tallies[what]), diag.Printable(what))
		}
	}
	line := counted(read, "row") + " read, " + grouped(written) + " written"
	if skipped > 0 {
		line += ", " + grouped(skipped) + " skipped"
	}
	if rejected > 0 {
		line += ", " + grouped(rejected) + " rejected"
	}
	if blank > 0 {
		line += ", " + counted(blank, "blank line") + " skipped"
	}
	if diverted > 0 {
		line += "; " + counted(diverted, "bad row") + " went on to other steps"
	}
	return line
}
