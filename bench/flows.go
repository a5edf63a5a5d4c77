package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func init() {
	comparisons["sql"] = racingFlows("A script and the sql step", "sql", "group")
	comparisons["row-sets"] = racingFlows("Sorting, grouping and joining", "rowsets", "sort", "group", "unique", "join")
	comparisons["transforms"] = racingFlows("Ready-made transforms", "transforms", "chain", "chain.script", "filter", "small-lookup", "large-lookup")
}

// racingFlows returns a check that races flows in a folder of bench/flows against DuckDB, which does all their work and is asked
// for the same order. NAME.yaml and NAME.VARIANT.yaml both do what NAME.sql does.
func racingFlows(title, folder string, names ...string) func(*bench, program) error {
	return func(b *bench, rowsmith program) error {
		duckDB, err := b.duckDB()
		if err != nil {
			return err
		}
		var workloads []workload
		for _, name := range names {
			stem := filepath.Join(b.module, "bench", "flows", folder, name)
			workloads = append(workloads, workload{
				name: name, Data: "customers", Script: stem + ".yaml", Queries: []string{strings.TrimSuffix(stem, filepath.Ext(name)) + ".sql"},
				Numbers: map[string]string{"Id": "BIGINT", "Qty": "INTEGER", "Price": "DECIMAL(9, 2)", "Discount": "DECIMAL(3, 2)"},
			})
		}
		return b.race(fmt.Sprintf("%s, over %g MB of CSV", title, b.megabytes), size{bytes: int64(b.megabytes * 1e6)}, workloads,
			[]program{b.runningFlows(rowsmith), duckDB})
	}
}

// runningFlows returns rowsmith for workloads whose Script is a flow with the parameters in and out.
func (b *bench) runningFlows(rowsmith program) program {
	rowsmith.variants = func(j job) ([]variant, error) {
		return []variant{{command: []string{b.binary, "run", j.Script, "-p", "in=" + j.in, "-p", "out=" + j.out}}}, nil
	}
	return rowsmith
}
