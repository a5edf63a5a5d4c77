package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// result is the best time of a variant's runs, and the most memory that any of them held.
type result struct {
	variant variant
	time    time.Duration
	peak    int64
}

// best runs every variant once and checks its output. The rest of the runs go to those that might be the fastest.
func (b *bench) best(p program, j job) (result, error) {
	variants, err := p.variants(j)
	if err != nil {
		return result{}, err
	}
	results := make([]result, len(variants))
	for i, v := range variants {
		results[i].variant = v
		if err := b.measure(&results[i], j.out); err != nil {
			return result{}, err
		}
		if j.reference != "" {
			if err := j.sameOutput(); err != nil {
				return result{}, fmt.Errorf("%s differs from rowsmith: %w", strings.TrimSpace(p.name+" "+v.name), err)
			}
		}
	}
	fastest := func() result {
		return slices.MinFunc(results, func(a, b result) int { return int(a.time - b.time) })
	}
	for range b.runs - 1 {
		for i := range results {
			if results[i].time > 2*fastest().time {
				continue
			}
			if err := b.measure(&results[i], j.out); err != nil {
				return result{}, err
			}
		}
	}
	if b.verbose && len(results) > 1 {
		for _, r := range results {
			fmt.Fprintf(os.Stderr, "%s, %s, %s: %s\n", j.name, p.name, r.variant.name, seconds(r.time))
		}
	}
	return fastest(), nil
}

// measure adds a run to r. The old output goes first, so that no program is timed deleting it.
func (b *bench) measure(r *result, out string) error {
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	cmd := exec.CommandContext(b.ctx, r.variant.command[0], r.variant.command[1:]...)
	cmd.Env = append(os.Environ(), r.variant.env...)
	forgetOwnPeak()
	start := time.Now()
	said, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, said)
	}
	if r.time == 0 || elapsed < r.time {
		r.time = elapsed
	}
	r.peak = max(r.peak, peakMemory(cmd.ProcessState))
	return nil
}

// output runs a command and returns what it prints.
func (b *bench) output(name string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Stderr = &complaints
	said, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, said, &complaints)
	}
	return strings.TrimSpace(string(said)), nil
}

// fastestOf returns the best run of any of some commands, each of which writes out.
func (b *bench) fastestOf(out string, commands ...[]string) (result, error) {
	p := program{variants: func(job) (variants []variant, _ error) {
		for _, command := range commands {
			variants = append(variants, variant{command: command})
		}
		return variants, nil
	}}
	return b.best(p, job{out: out})
}
