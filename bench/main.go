// Bench compares rowsmith with DuckDB and with Groovy and Rhino on the JVM, file to file.
//
//	go run ./bench
//
// It generates seeded data, runs each folder of bench/workloads in every program, checks that the outputs are
// equal, and prints the best time, the peak memory and the ratios. Run it with -h for its flags.
package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

type settings struct {
	workloads, peers, checks []string
	megabytes                float64
	runs                     int
	dir, binary              string
	verbose                  bool
}

// bench is one session of measurements, in a folder of its own.
type bench struct {
	settings
	ctx    context.Context
	module string
}

// comparisons holds the checks that have peers of their own, by name. Each prints its table.
var comparisons = map[string]func(b *bench, rowsmith program) error{}

func main() {
	var s settings
	workloads := flag.String("workloads", "", "folders of bench/workloads to run, with commas between (default all)")
	peers := flag.String("peers", "duckdb,groovy,rhino,java", "programs to compare with, or none")
	checks := flag.String("checks", "speed,memory,startup", "what to measure; memory needs room for 25 times -mb")
	flag.Float64Var(&s.megabytes, "mb", 155, "size of the input in MB")
	flag.IntVar(&s.runs, "runs", 5, "timed runs of each program; the best counts")
	flag.StringVar(&s.dir, "dir", os.TempDir(), "where the data goes: a disk, or a tmpfs such as /dev/shm")
	flag.StringVar(&s.binary, "rowsmith", "", "the program to measure (default: build ./cmd/rowsmith)")
	flag.BoolVar(&s.verbose, "v", false, "show the time of every DuckDB variant")
	flag.Parse()
	s.workloads, s.peers, s.checks = list(*workloads), list(*peers), list(*checks)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := (&bench{settings: s, ctx: ctx}).run()
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func list(commas string) []string {
	return slices.DeleteFunc(strings.Split(commas, ","), func(s string) bool { return s == "" || s == "none" })
}

func (b *bench) run() error {
	if b.runs < 1 || b.megabytes <= 0 {
		return fmt.Errorf("-runs and -mb must be above 0")
	}
	for _, check := range b.checks {
		if known := append([]string{"speed", "memory", "startup"}, slices.Sorted(maps.Keys(comparisons))...); !slices.Contains(known, check) {
			return fmt.Errorf("unknown check %q: the checks are %s", check, strings.Join(known, ", "))
		}
	}
	module, err := b.output("go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	b.module = module
	workloads, err := loadWorkloads(filepath.Join(module, "bench", "workloads"), b.workloads)
	if err != nil {
		return err
	}
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp(b.dir, "rowsmith-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	programs, err := b.programs()
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, data in %s, best of %d\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), filepath.Dir(b.dir), b.runs)
	for _, p := range programs {
		fmt.Printf("%s: %s\n", p.name, p.version)
	}
	for _, check := range b.checks {
		switch check {
		case "speed":
			err = b.race(fmt.Sprintf("%g MB of CSV, or the same rows as JSON Lines", b.megabytes), size{bytes: int64(b.megabytes * 1e6)}, workloads, programs)
		case "startup":
			err = b.race("Ten rows, start to end", size{rows: 10}, workloads[:1], programs)
		case "memory":
			err = b.memory(workloads, programs[0])
		default:
			err = comparisons[check](b, programs[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
