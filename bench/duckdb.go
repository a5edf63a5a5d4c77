package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func (b *bench) duckDB() (program, error) {
	version, err := b.output("duckdb", "--version")
	return program{"DuckDB", version, duckDBVariants, nil}, err
}

// duckDBVariants pairs each query with each way of reading the file. DuckDB keeps the rows in order by default.
func duckDBVariants(j job) (variants []variant, _ error) {
	explicit := func(types map[string]string) string {
		return `auto_detect = false, header = true, delim = ',', quote = '"', escape = '"', ` + sqlColumns(j, types)
	}
	readers := [][2]string{{"sniffed as text", "all_varchar = true"}, {"text columns", explicit(nil)}}
	if len(j.Numbers) > 0 {
		readers = append(readers, [2]string{"typed columns", explicit(j.Numbers)})
	}
	read, write := "read_csv", "FORMAT csv, HEADER"
	if j.JSONLines {
		read, write = "read_ndjson", "FORMAT json"
		readers = [][2]string{{"sniffed", "auto_detect = true"}, {"typed columns", sqlColumns(j, j.Numbers)}}
	}
	for _, path := range j.Queries {
		query, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, reader := range readers {
			sql := fmt.Sprintf("COPY (WITH input AS (FROM %s(%s, %s))\n%s) TO %s (%s)",
				read, sqlText(j.in), reader[1], query, sqlText(j.out), write)
			variants = append(variants, variant{
				name:    filepath.Base(path) + ", " + reader[0],
				command: []string{"duckdb", "-init", os.DevNull, "-c", sql},
			})
		}
	}
	return variants, nil
}

// sqlColumns returns the option that names the input's columns, as text unless they have a type.
func sqlColumns(j job, types map[string]string) string {
	var list []string
	for _, name := range tables[j.Data].columns {
		kind, typed := types[name]
		if !typed {
			kind = "VARCHAR"
		}
		list = append(list, sqlText(name)+": "+sqlText(kind))
	}
	return "columns = {" + strings.Join(list, ", ") + "}"
}

func sqlText(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

func duckDBCommand(sql string, args ...any) []string {
	return []string{"duckdb", "-init", os.DevNull, "-csv", "-noheader", "-c", fmt.Sprintf(sql, args...)}
}
