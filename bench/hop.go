package main

import (
	"fmt"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/kettle/realhop"
)

func init() { comparisons["hop"] = (*bench).hop }

// hop runs one pipeline file, as it is, in rowsmith and in the Apache Hop that HOP_HOME names.
func (b *bench) hop(rowsmith program) error {
	installed, err := realhop.Open(b.dir)
	if err != nil {
		return err
	}
	hop := program{name: "Hop " + installed.Version, variants: func(j job) (variants []variant, _ error) {
		for _, collector := range []string{"-XX:+UseParallelGC", "-XX:+UseG1GC"} {
			command := append(installed.Command(collector, "-Xmx2g"), "in="+j.in, "out="+j.out, j.Script)
			variants = append(variants, variant{name: collector, command: command, env: []string{"JAVA_TOOL_OPTIONS="}})
		}
		return variants, nil
	}}
	w := workload{name: "CSV, JavaScript, filter, text", Data: "scores", Script: filepath.Join(b.module, "bench", "flows", "hop", "scores.hpl")}
	title := fmt.Sprintf("A Hop pipeline over %g MB of CSV", b.megabytes)
	return b.race(title, size{bytes: int64(b.megabytes * 1e6)}, []workload{w}, []program{b.runningFlows(rowsmith), hop})
}
