// Functions times each built-in function of each language on its own, and lists the slowest and those that allocate.
//
//	go run ./bench/functions -l focus
//
// A function's examples are run as the rows of a step are, with the function kept from being folded into a constant.
// One that has no example is called on sample values, where there are some for its parameters.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// timing is what one call costs.
type timing struct {
	name, code         string
	nanos, allocations float64
}

func main() {
	only := flag.String("l", "", "the language (default all)")
	match := flag.String("match", "", "a regex for the names to time, as in String.split")
	slow := flag.Float64("ns", 250, "list the calls that take at least this many nanoseconds, and all that allocate")
	flag.Parse()
	names, err := regexp.Compile(*match)
	if err != nil {
		fmt.Fprintln(os.Stderr, "functions:", err)
		os.Exit(2)
	}
	for _, l := range languages() {
		if *only == "" || *only == l.name {
			report(l, names, *slow)
		}
	}
}

func report(l language, names *regexp.Regexp, slow float64) {
	var timings []timing
	untimed := 0
	for _, f := range l.funcs {
		name := f.Name
		if f.Class != nil {
			name = f.Class.Simple() + "." + name
		}
		if f.Role == rt.Constant || !names.MatchString(name) {
			continue
		}
		worst := timing{name: name}
		for code, program := range l.calls(f) {
			if nanos, allocations := measure(program, f); nanos > worst.nanos {
				worst = timing{name, code, nanos, allocations}
			}
		}
		if worst.nanos == 0 {
			untimed++
			continue
		}
		timings = append(timings, worst)
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(b.nanos, a.nanos) })
	fmt.Printf("\n%s: %d functions timed, %d not\n", l.name, len(timings), untimed)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ns\tallocations\tfunction\tslowest call")
	for _, t := range timings {
		if t.nanos >= slow || t.allocations >= 0.5 {
			fmt.Fprintf(table, "%.0f\t%.0f\t%s\t%.120s\n", t.nanos, t.allocations, t.name, strings.Join(strings.Fields(t.code), " "))
		}
	}
	table.Flush()
}

// measure returns the cost of one row of a program that calls f, or zeros if it fails. The best of many short runs
// counts, so that a busy machine gives the same figures.
func measure(p *tree.Program, f *rt.Func) (nanos, allocations float64) {
	const rows, runs, patience = 32, 12, 2 * time.Millisecond
	defer thaw(p, f)()
	w, err := exec.NewWorker(context.Background(), p, sandbox.New())
	if err != nil {
		return 0, 0
	}
	var b record.Batch
	lines := make([]int64, rows)
	run := func() time.Duration {
		b.Reset()
		b.Len, b.Lines = rows, lines
		start := time.Now()
		_ = w.Run(&b, false, nil) // only an Overflow can cause an error
		return time.Since(start)
	}
	if run(); len(b.Rejects) > 0 {
		return 0, 0
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	best := run()
	runtime.ReadMemStats(&after)
	for range min(runs, patience/max(best, 1)) {
		best = min(best, run())
	}
	return float64(best) / rows, float64(after.Mallocs-before.Mallocs) / rows
}

// thaw keeps the calls of f from being folded, until undo is called. If its language has lowered f to other functions,
// it does so for all of them.
func thaw(p *tree.Program, f *rt.Func) (undo func()) {
	var pure []*rt.Func
	for _, function := range p.All() {
		function.Walk(func(x tree.Expr) {
			if call, ok := x.(*tree.Apply); ok && !call.Impl.Func.IsVolatile {
				pure = append(pure, call.Impl.Func)
			}
		})
	}
	if slices.Contains(pure, f) {
		pure = []*rt.Func{f}
	}
	mark := func(volatile bool) {
		for _, f := range pure {
			f.IsVolatile = volatile
		}
	}
	mark(true)
	return func() { mark(false) }
}
