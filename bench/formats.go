package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func init() {
	comparisons["json"] = (*bench).jsonConversions
	comparisons["format-memory"] = func(b *bench, _ program) error { return b.formatMemory() }
}

// sheetMegabytes of the customers are nearly as many rows as a sheet holds.
const sheetMegabytes = 100

// streamingFormats holds, for each format whose memory is checked, the keys that its read and write steps need.
var streamingFormats = []struct{ extension, keys string }{
	{"tsv", ""}, {"csv.gz", ""}, {"csv.zst", ""}, {"jsonl", ""}, {"json", ""}, {"xlsx", ""},
	{"fixed", ", format: fixed, widths: {Id: 9, FirstName: 9, LastName: 12, FirmName: 26, AddressLine1: 22, City: 15, State: 2, " +
		"PostalCode: 10, PurchaseDate: 10, Account: 15, Qty: 2, Price: 6, Discount: 4}"},
	{"lines", ", format: lines"},
}

// formatMemory prints rowsmith's peak as it writes the customers in each format and reads them back, at two sizes.
func (b *bench) formatMemory() error {
	printHeader("rowsmith's peak memory in each format, from and to CSV", "Format", "MB of CSV", "Write", "Read", "Write 10x", "Read 10x")
	once := *b
	once.runs = 1
	for _, format := range streamingFormats {
		megabytes, inKeys := b.megabytes, ""
		switch format.extension {
		case "xlsx":
			megabytes = min(megabytes, sheetMegabytes/10)
		case "lines":
			inKeys = format.keys
		}
		row := []string{format.extension, fmt.Sprint(megabytes)}
		for _, times := range []float64{1, 10} {
			in, err := b.input(size{bytes: int64(times * megabytes * 1e6)}, workload{Data: "customers"})
			if err != nil {
				return err
			}
			copied, back := filepath.Join(b.dir, "copy."+format.extension), filepath.Join(b.dir, "back.csv")
			written, err := once.copyFile(in, inKeys, copied, format.keys)
			if err != nil {
				return err
			}
			read, err := once.copyFile(copied, format.keys, back, inKeys)
			if err == nil {
				err = sameCells(in, back)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", format.extension, err)
			}
			os.Remove(copied)
			os.Remove(back)
			row = append(row, written.String(), read.String())
		}
		printRow(row...)
	}
	return nil
}

// copyFile times a flow that only reads and writes.
func (b *bench) copyFile(from, fromKeys, to, toKeys string) (result, error) {
	flow := filepath.Join(b.dir, "copy.yaml")
	text := fmt.Sprintf("version: 1\nsteps:\n  - read: {path: %q%s}\n  - write: {path: %q%s}\n", from, fromKeys, to, toKeys)
	if err := os.WriteFile(flow, []byte(text), 0o644); err != nil {
		return result{}, err
	}
	return b.fastestOf(to, []string{b.binary, "run", flow})
}

// jsonConversions times the address script from CSV to JSON Lines, and from one JSON array to another.
func (b *bench) jsonConversions(program) error {
	workloads, err := loadWorkloads(filepath.Join(b.module, "bench", "workloads"), []string{"address-jsonl"})
	if err != nil {
		return err
	}
	w, least := workloads[0], size{bytes: int64(b.megabytes * 1e6)}
	query, err := os.ReadFile(w.Queries[0])
	if err != nil {
		return err
	}
	text, err := b.input(least, workload{Data: w.Data})
	if err != nil {
		return err
	}
	lines, err := b.input(least, w)
	array := strings.TrimSuffix(lines, "l")
	if err == nil {
		err = b.convert(lines, array)
	}
	if err != nil {
		return err
	}
	printHeader(fmt.Sprintf("JSON, with the rows of %g MB of CSV", b.megabytes), "From, to", "rowsmith", "DuckDB", "Ratio")
	columns := sqlColumns(job{workload: w}, w.Numbers)
	// Where the script leaves an empty cell of CSV alone, that is null in JSON.
	fromText := strings.Replace(string(query), "ELSE '' END", "END", 1)
	for _, c := range []struct{ name, in, read, query, out, write string }{
		{"csv, jsonl", text, `read_csv(%s, auto_detect = false, header = true, quote = '"', escape = '"', %s)`, fromText, ".jsonl", "FORMAT json"},
		{"json, json", array, "read_json(%s, format = 'array', %s)", string(query), ".json", "FORMAT json, ARRAY true"},
	} {
		ours, theirs := filepath.Join(b.dir, "ours"+c.out), filepath.Join(b.dir, "theirs"+c.out)
		own, err := b.fastestOf(ours, []string{b.binary, "apply", w.Script, c.in, "-o", ours})
		if err != nil {
			return err
		}
		source := fmt.Sprintf(c.read, sqlText(c.in), columns)
		peer, err := b.fastestOf(theirs, duckDBCommand("COPY (WITH input AS (FROM %s)\n%s) TO %s (%s)", source, c.query, sqlText(theirs), c.write))
		if err == nil {
			err = b.sameRows(ours, theirs)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		printRow(c.name, own.String(), peer.String(), fmt.Sprintf("%.1fx", peer.time.Seconds()/own.time.Seconds()))
	}
	return nil
}
