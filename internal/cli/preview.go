package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/grid"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/plan"
)

const (
	// previewPatience is how long a preview reads an input.
	previewPatience = 3 * time.Second
	mostPreviewed   = 1_000_000
	widestCell      = 1_000_000
	rejectsShown    = 5
)

var previewFormats = []string{"table", "csv", "tsv", "json", "jsonl"}

type previewCommand struct {
	scriptFlags
	pluginFlags
	step, format    string
	rows, width     int
	thorough, quiet bool
}

func newPreview() *cobra.Command {
	var p previewCommand
	cmd := &cobra.Command{
		Use:   "preview FLOW",
		Short: "Show the first rows after a step, and write nothing",
		Long: `Show the first rows after a step of a flow, with their types. + marks a column
that the step added, and * a cell that it changed. Only the steps that lead to
it are run, and no file or table is written.`,
		Example:           "  rowsmith preview nightly.yaml --step address -n 5",
		Args:              between(1, 1),
		ValidArgsFunction: offerFiles(flowExtensions...),
		RunE:              p.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&p.step, "step", "", "the `NAME` of a step, of STEP.OUTLET or of STEP.errors (default the last step)")
	flags.IntVarP(&p.rows, "rows", "n", 10, "show `N` rows")
	flags.StringVar(&p.format, "format", "table", "the `FORMAT`: "+strings.Join(previewFormats, ", "))
	flags.IntVar(&p.width, "width", 40, "shorten the table's cells to `N` characters; 0 shortens none")
	flags.BoolVar(&p.thorough, "thorough", false, "read as much of the inputs as it takes, however long that is")
	flags.BoolVarP(&p.quiet, "quiet", "q", false, "show no closing count")
	offer(cmd, "format", previewFormats...)
	p.scriptFlags.register(cmd)
	p.pluginFlags.register(cmd)
	return cmd
}

func (p *previewCommand) checkFlags(path string) error {
	switch {
	case !slices.Contains(previewFormats, p.format):
		return fmt.Errorf("--format takes %s, not %s", strings.Join(previewFormats, ", "), diag.Quote(p.format))
	case p.rows < 0 || p.rows > mostPreviewed:
		return fmt.Errorf("-n takes a number from 0 to %s, not %d", grouped(mostPreviewed), p.rows)
	case p.width < 0 || p.width > widestCell:
		return fmt.Errorf("--width takes a number from 0 to %s, not %d", grouped(widestCell), p.width)
	}
	return refuseScript(path, " | head")
}

func (p *previewCommand) run(cmd *cobra.Command, args []string) error {
	params, err := p.resolve(cmd)
	if err = cmp.Or(err, p.checkFlags(args[0])); err != nil {
		return err
	}
	f, err := p.loadFlow(args[0], params)
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled(cmd.Context())
	defer stop()
	screen := newConsole(f, true)
	want := plan.Request{Step: p.step, Rows: p.rows, Note: func(note string) { fmt.Fprintln(os.Stderr, "note:", diag.Printable(note)) }}
	if !p.thorough {
		want.Patience, want.Cure = previewPatience, "--thorough reads it all"
	}
	// A write step changes nothing, so the table marks what the step above it did.
	if last := len(f.Steps) - 1; p.step == "" && last > 0 && f.Steps[last].Ends() && len(f.Steps[last].Inputs) == 1 {
		want.Step = f.Steps[last].Inputs[0].String()
	}
	sample, err := plan.Preview(ctx, f, want, plan.Options{Stdin: os.Stdin, Policy: p.policy, Log: screen.log})
	if screen.close(); err != nil {
		return interruptedOr(ctx, inFlowTerms(err))
	}
	if err := p.print(ctx, sample); err != nil {
		return err
	}
	p.summarise(sample)
	if sample.Err != nil {
		return failure{inFlowTerms(sample.Err)}
	}
	return nil
}

func (p *previewCommand) print(ctx context.Context, sample *plan.Sample) error {
	if p.format == "table" {
		screen, _, err := term.GetSize(int(os.Stdout.Fd()))
		if err != nil {
			screen = 0
		}
		return show(grid.Fold(cellsOf(sample, p.width), screen, wantsColour()))
	}
	if err := sample.Write(ctx, p.format, os.Stdout); err != nil && !errors.Is(err, output.ErrClosedPipe) {
		return failure{err}
	}
	return nil
}

func wantsColour() bool {
	return isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// cellsOf returns a row of names, a row of types, and the sample's rows.
func cellsOf(sample *plan.Sample, width int) [][]grid.Cell {
	if len(sample.Schema) == 0 {
		return nil
	}
	rows := make([][]grid.Cell, 2+len(sample.Rows))
	for column, field := range sample.Schema {
		name := grid.Cell{Text: grid.Show(field.Name, width), Style: grid.Bold}
		if sample.IsNew(column) {
			name.Mark = '+'
		}
		rows[0], rows[1] = append(rows[0], name), append(rows[1], grid.Cell{Text: field.Type.String(), Style: grid.Faint})
		for row, values := range sample.Rows {
			cell := grid.Cell{Text: grid.Null, Style: grid.Faint}
			if text, null := plan.CellText(values[column], &field); !null {
				cell = grid.Cell{Text: grid.Show(text, width)}
			}
			switch sample.Change(row, column) {
			case plan.Changed:
				cell.Mark, cell.Style = '*', grid.Yellow
			case plan.Added:
				cell.Style = cmp.Or(cell.Style, grid.Green)
			}
			rows[2+row] = append(rows[2+row], cell)
		}
	}
	return rows
}

func (p *previewCommand) summarise(sample *plan.Sample) {
	for _, r := range sample.Rejects[:min(len(sample.Rejects), rejectsShown)] {
		fmt.Fprintln(os.Stderr, diag.Printable(fmt.Sprintf("rejected: step %q: line %d: %s", r.Step, r.Line, r.Message)))
	}
	if p.quiet || sample.Err != nil || p.format != "table" && sample.Rejected == 0 {
		return
	}
	line := fmt.Sprintf("%s after step %q", counted(int64(len(sample.Rows)), "row"), sample.Step)
	if sample.More && len(sample.Rows) > 0 {
		line = "the first " + strings.TrimPrefix(line, "1 ")
	}
	if sample.Rejected > 0 {
		line += ", " + grouped(int64(sample.Rejected)) + " rejected"
	}
	fmt.Fprintln(os.Stderr, line)
}
