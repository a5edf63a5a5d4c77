package main

import (
	"fmt"
	"path/filepath"
)

func init() { comparisons["transforms"] = (*bench).transforms }

// transforms races the flows of bench/transforms against DuckDB. chain and script do the same work, in twenty steps and in one.
func (b *bench) transforms(rowsmith program) error {
	duckDB, err := b.duckDB()
	if err != nil {
		return err
	}
	rowsmith.variants = func(j job) ([]variant, error) {
		return []variant{{command: []string{b.binary, "run", j.Script, "-p", "in=" + j.in, "-p", "out=" + j.out}}}, nil
	}
	var workloads []workload
	dir := filepath.Join(b.module, "bench", "transforms")
	for _, w := range [][2]string{{"chain", "chain"}, {"script", "chain"}, {"filter", "filter"}, {"small-lookup", "small-lookup"}, {"large-lookup", "large-lookup"}} {
		workloads = append(workloads, workload{
			name: w[0], Data: "customers", Script: filepath.Join(dir, w[0]+".yaml"), Queries: []string{filepath.Join(dir, w[1]+".sql")},
			Numbers: map[string]string{"Id": "BIGINT", "Qty": "INTEGER", "Price": "DECIMAL(9, 2)"},
		})
	}
	title := fmt.Sprintf("Ready-made transforms over %g MB of CSV", b.megabytes)
	return b.race(title, size{bytes: int64(b.megabytes * 1e6)}, workloads, []program{rowsmith, duckDB})
}
