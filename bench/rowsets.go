package main

import (
	"fmt"
	"path/filepath"
)

func init() { comparisons["row-sets"] = (*bench).rowSets }

// rowSets races the flows of bench/flows/rowsets against DuckDB, whose queries ask for the same order.
func (b *bench) rowSets(rowsmith program) error {
	duckDB, err := b.duckDB()
	if err != nil {
		return err
	}
	var workloads []workload
	for _, name := range []string{"sort", "group", "unique", "join"} {
		stem := filepath.Join(b.module, "bench", "flows", "rowsets", name)
		workloads = append(workloads, workload{
			name: name, Data: "customers", Script: stem + ".yaml", Queries: []string{stem + ".sql"},
			Numbers: map[string]string{"Id": "BIGINT", "Qty": "INTEGER", "Price": "DECIMAL(9, 2)"},
		})
	}
	title := fmt.Sprintf("Sorting, grouping and joining %g MB of CSV", b.megabytes)
	return b.race(title, size{bytes: int64(b.megabytes * 1e6)}, workloads, []program{b.runningFlows(rowsmith), duckDB})
}

// runningFlows returns rowsmith for workloads whose Script is a flow with the parameters in and out.
func (b *bench) runningFlows(rowsmith program) program {
	rowsmith.variants = func(j job) ([]variant, error) {
		return []variant{{command: []string{b.binary, "run", j.Script, "-p", "in=" + j.in, "-p", "out=" + j.out}}}, nil
	}
	return rowsmith
}
