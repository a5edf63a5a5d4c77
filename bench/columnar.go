package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func init() {
	comparisons["columnar"] = (*bench).columnar
	comparisons["columnar-memory"] = (*bench).columnarMemory
}

// columnarCase is a script that takes the customers from one format to another.
type columnarCase struct {
	name, script string
	// queries are ways to say the same in SQL, over a table called input.
	queries  []string
	from, to string
}

func (b *bench) columnarCases() ([]columnarCase, error) {
	workloads, err := loadWorkloads(filepath.Join(b.module, "bench", "workloads"), []string{"address", "money"})
	if err != nil {
		return nil, err
	}
	queries := make([][]string, len(workloads))
	for i, w := range workloads {
		for _, path := range w.Queries {
			query, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			queries[i] = append(queries[i], string(query))
		}
	}
	address, filter := workloads[0].Script, filepath.Join(b.dir, "filter.groovy")
	return []columnarCase{
		{"address", address, queries[0], "parquet", "parquet"},
		{"money", workloads[1].Script, queries[1], "parquet", "parquet"},
		{"filter", filter, []string{"FROM input WHERE Qty > 3"}, "parquet", "parquet"},
		{"address", address, queries[0], "parquet", "csv"},
		{"address", address, queries[0], "csv", "parquet"},
		{"address", address, queries[0], "arrow", "arrow"},
	}, os.WriteFile(filter, []byte("if (data['Qty'] <= 3) skip()\n"), 0o644)
}

const customerTypes = "types = {'Account': 'VARCHAR', 'Price': 'DECIMAL(8,2)', 'Discount': 'DECIMAL(3,2)'}"

// columnarInputs returns the customers by format. DuckDB writes the Parquet.
func (b *bench) columnarInputs(megabytes float64) (map[string]string, error) {
	text, err := b.input(size{bytes: int64(megabytes * 1e6)}, workload{Data: "customers"})
	if err != nil {
		return nil, err
	}
	bare := strings.TrimSuffix(text, ".csv")
	paths := map[string]string{"csv": text, "parquet": bare + ".parquet", "arrow": bare + ".arrow"}
	// The address script takes the length of a firm's name, so that mustn't be null.
	command := duckDBCommand("COPY (FROM read_csv(%s, %s, force_not_null = ['FirmName'])) TO %s", sqlText(text), customerTypes, sqlText(paths["parquet"]))
	if _, err = b.output(command[0], command[1:]...); err != nil {
		return nil, err
	}
	return paths, b.convert(paths["parquet"], paths["arrow"])
}

// convert has rowsmith write a file in another format.
func (b *bench) convert(from, to string) error {
	script := filepath.Join(b.dir, "nothing.groovy")
	err := os.WriteFile(script, []byte("def unused = 0\n"), 0o644)
	if err == nil {
		_, err = b.output(b.binary, "apply", script, from, "-o", to)
	}
	return err
}

// columnar times each case. DuckDB has no Arrow without an extension, so there it reads and writes Parquet.
func (b *bench) columnar(program) error {
	cases, err := b.columnarCases()
	if err != nil {
		return err
	}
	inputs, err := b.columnarInputs(b.megabytes)
	if err != nil {
		return err
	}
	printHeader(fmt.Sprintf("Parquet and Arrow, with the rows of %g MB of CSV (for Arrow, DuckDB has Parquet)", b.megabytes), "Workload", "From, to", "rowsmith", "DuckDB", "Ratio")
	for _, c := range cases {
		duck := strings.NewReplacer("arrow", "parquet")
		ours, theirs := filepath.Join(b.dir, "ours."+c.to), filepath.Join(b.dir, "theirs."+duck.Replace(c.to))
		own, err := b.fastestOf(ours, []string{b.binary, "apply", c.script, inputs[c.from], "-o", ours})
		if err != nil {
			return err
		}
		source := sqlText(inputs[duck.Replace(c.from)])
		if c.from == "csv" {
			source = fmt.Sprintf("read_csv(%s, %s)", source, customerTypes)
		}
		var commands [][]string
		for _, query := range c.queries {
			if c.from != "csv" {
				// The queries were written for CSV, whose empty cells DuckDB reads as null.
				query = strings.Replace(query, "FirmName || ' Incorporated'", "CASE WHEN FirmName <> '' THEN FirmName || ' Incorporated' ELSE FirmName END", 1)
			}
			commands = append(commands, duckDBCommand("COPY (WITH input AS (FROM %s)\n%s\n) TO %s", source, query, sqlText(theirs)))
		}
		peer, err := b.fastestOf(theirs, commands...)
		if err == nil {
			err = b.sameRows(ours, theirs)
		}
		if err != nil {
			return fmt.Errorf("%s, %s to %s: %w", c.name, c.from, c.to, err)
		}
		printRow(c.name, c.from+", "+c.to, own.String(), peer.String(), fmt.Sprintf("%.1fx", peer.time.Seconds()/own.time.Seconds()))
	}
	return nil
}

// columnarMemory runs each case at two sizes.
func (b *bench) columnarMemory(program) error {
	cases, err := b.columnarCases()
	if err != nil {
		return err
	}
	once, sizes := *b, []float64{b.megabytes, 10 * b.megabytes}
	once.runs = 1
	rows := make([][]string, len(cases))
	for _, megabytes := range sizes {
		inputs, err := b.columnarInputs(megabytes)
		if err != nil {
			return err
		}
		for i, c := range cases {
			out := filepath.Join(b.dir, "ours."+c.to)
			r, err := once.fastestOf(out, []string{b.binary, "apply", c.script, inputs[c.from], "-o", out})
			if err == nil {
				err = os.Remove(out)
			}
			if err != nil {
				return err
			}
			rows[i] = append(rows[i], r.String())
		}
	}
	printHeader("rowsmith's peak memory with Parquet and Arrow", "Workload", "From, to", fmt.Sprintf("%g MB in", sizes[0]), fmt.Sprintf("%g MB in", sizes[1]))
	for i, c := range cases {
		printRow(append([]string{c.name, c.from + ", " + c.to}, rows[i]...)...)
	}
	return nil
}
