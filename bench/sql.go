package main

import "path/filepath"

func init() { comparisons["sql"] = (*bench).sql }

// sql races a script and an sql step against DuckDB doing the work of both.
func (b *bench) sql(rowsmith program) error {
	folder := filepath.Join(b.module, "bench", "flows", "group")
	w := workload{
		name: "script, GROUP BY", Data: "customers", Queries: []string{filepath.Join(folder, "query.sql")},
		Numbers: map[string]string{"Qty": "INTEGER", "Price": "DECIMAL(9, 2)", "Discount": "DECIMAL(3, 2)"},
	}
	rowsmith.variants = func(j job) ([]variant, error) {
		return []variant{{command: []string{b.binary, "run", filepath.Join(folder, "flow.yaml"), "-p", "in=" + j.in, "-p", "out=" + j.out}}}, nil
	}
	duckDB, err := b.duckDB()
	if err != nil {
		return err
	}
	return b.race("The sql step", size{bytes: int64(b.megabytes * 1e6)}, []workload{w}, []program{rowsmith, duckDB})
}
