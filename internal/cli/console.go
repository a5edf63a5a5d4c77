package cli

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// barDelay is how long a run lasts before it gets a progress bar.
const barDelay = 500 * time.Millisecond

// console is standard error during a run: what scripts print, the progress bar and the closing counts.
type console struct {
	out   *bufio.Writer
	began time.Time
	// named puts the step's name before each line of the log.
	named, quiet, terminal, wantsBar bool

	bars *mpb.Progress
	bar  *mpb.Bar
}

func newConsole(f *flow.Flow, quiet bool) *console {
	c := &console{out: bufio.NewWriterSize(os.Stderr, 32<<10), began: time.Now(), quiet: quiet, terminal: isTerminal(os.Stderr)}
	scripts := 0
	for _, s := range f.Steps {
		if s.Script() != nil {
			scripts++
		}
	}
	c.named = scripts > 1
	// Rows that aren't going to a file may reach the same screen, straight or through a pager.
	sharesScreen := slices.Contains(f.Outputs(), flow.Stdio) && mayReachScreen(os.Stdout)
	c.wantsBar = c.terminal && !quiet && !sharesScreen && os.Getenv("TERM") != "dumb"
	return c
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func mayReachScreen(file *os.File) bool {
	info, err := file.Stat()
	return err != nil || info.Mode()&os.ModeNamedPipe != 0 || isTerminal(file)
}

func (c *console) log(step, line string) {
	if c.named {
		line = step + ": " + line
	}
	if c.terminal {
		line = diag.Printable(line)
	}
	// The bar is drawn between writes, so each must end with a whole line.
	if len(line) >= c.out.Available() {
		c.out.Flush()
	}
	_, _ = c.out.Write(append([]byte(line), '\n'))
}

func (c *console) progress(done, total int64) {
	c.out.Flush()
	if c.bar == nil && c.wantsBar && time.Since(c.began) >= barDelay {
		c.startBar(total)
	}
	if c.bar != nil {
		// The bar would end at its total, while the run may still have rows to merge and files to sync.
		if total > 0 {
			done = min(done, total-1)
		}
		c.bar.SetCurrent(done)
	}
}

func (c *console) startBar(total int64) {
	c.bars = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
	c.out.Reset(c.bars)
	speed := decor.NewAverageSpeed(decor.SizeB1000(0), "  % .0f", c.began)
	if total <= 0 {
		c.bar = c.bars.New(0, mpb.NopStyle(), mpb.PrependDecorators(decor.CurrentKiloByte("% .1f read"), speed))
		return
	}
	c.bar = c.bars.AddBar(total,
		mpb.PrependDecorators(decor.Percentage(decor.WC{W: 5})),
		mpb.AppendDecorators(
			decor.CountersKiloByte("% .1f of % .1f"), speed,
			decor.Name("  "), decor.NewAverageETA(decor.ET_STYLE_GO, c.began, nil), decor.Name(" left"),
		))
}

// close takes the bar off the screen, and writes what is left of the log.
func (c *console) close() {
	c.out.Flush()
	if c.bar != nil {
		c.bar.Abort(true)
		c.bars.Wait()
	}
}

func (c *console) summarise(r *plan.Result) {
	if !c.quiet {
		fmt.Fprintln(os.Stderr, countRows(r)+took(r.Elapsed))
	}
}

func took(elapsed time.Duration) string {
	if elapsed < 100*time.Millisecond {
		return ""
	}
	return fmt.Sprintf(" in %.1f s", elapsed.Seconds())
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// grouped returns n with commas between its thousands.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
