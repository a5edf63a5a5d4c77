package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func init() {
	typed := func(column, kind string) map[string]string {
		return map[string]string{column: kind, "Qty": "INTEGER", "Price": "DECIMAL(9, 2)", "Discount": "DECIMAL(3, 2)"}
	}
	withID, withDate := typed("Id", "BIGINT"), typed("PurchaseDate", "DATE")
	comparisons["sql"] = racingFlows("A script and the sql step", "sql", withID, "group.yaml")
	comparisons["row-sets"] = racingFlows("Sorting, grouping and joining", "rowsets", withID, "sort.yaml", "group.yaml", "unique.yaml", "join.yaml")
	comparisons["transforms"] = racingFlows("Ready-made transforms", "transforms", withID,
		"chain.yaml", "chain.script.yaml", "filter.yaml", "small-lookup.yaml", "large-lookup.yaml")
	comparisons["kettle"] = racingFlows("Kettle transformations", "kettle", withDate, "invoices.ktr", "cleanup.ktr", "script.ktr", "totals.ktr")
}

// racingFlows returns a check that races flows in a folder of bench/flows against DuckDB, which does all their work and is asked
// for the same order. A file does what the query does that has the first part of its name.
func racingFlows(title, folder string, types map[string]string, files ...string) func(*bench, program) error {
	return func(b *bench, rowsmith program) error {
		duckDB, err := b.duckDB()
		if err != nil {
			return err
		}
		var workloads []workload
		dir := filepath.Join(b.module, "bench", "flows", folder)
		for _, file := range files {
			query, _, _ := strings.Cut(file, ".")
			workloads = append(workloads, workload{
				name: strings.TrimSuffix(file, filepath.Ext(file)), Data: "customers", Numbers: types,
				Script: filepath.Join(dir, file), Queries: []string{filepath.Join(dir, query+".sql")},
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
