package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func init() { comparisons["databases"] = (*bench).databases }

const (
	emptyTable = `DROP TABLE IF EXISTS rowsmith_bench; CREATE TABLE rowsmith_bench ("Id" bigint, "FirstName" text, "LastName" text, "FirmName" text,
		"AddressLine1" text, "City" text, "State" text, "PostalCode" text, "PurchaseDate" date, "Account" text, "Qty" integer,
		"Price" decimal(10,2), "Discount" decimal(4,2), "FullName" text, "Zip" text, "PlusFour" text, "AddressCity" text)`
	tableTotals = `SELECT count(*), sum("Id"), sum("Qty"), sum(length("AddressLine1")), max("PurchaseDate"), max("Price"), max("Zip") FROM rowsmith_bench`
)

// client is a database's own program.
type client struct {
	name, url string
	// command is followed by some SQL.
	command, env []string
	// load and unload are the SQL that copies a CSV file in and out. The second is empty if there is none.
	load, unload string
}

func (c client) running(sql string) variant {
	return variant{command: append(slices.Clone(c.command), sql), env: c.env}
}

// clients returns SQLite's, and those of the servers that the environment names, as it does for the tests.
func (b *bench) clients(finished, out string) (clients []client, _ error) {
	if address := os.Getenv("ROWSMITH_TEST_POSTGRES"); address != "" {
		clients = append(clients, client{
			name: "PostgreSQL", url: address, command: []string{"psql", "-XAtq", address, "-c"},
			load: `\copy rowsmith_bench from '` + finished + `' csv header`, unload: `\copy rowsmith_bench to '` + out + `' csv header`,
		})
	}
	if address := os.Getenv("ROWSMITH_TEST_MARIADB"); address != "" {
		u, err := url.Parse(address)
		if err != nil {
			return nil, errors.New("ROWSMITH_TEST_MARIADB is not a URL")
		}
		password, _ := u.User.Password()
		clients = append(clients, client{
			name: "MariaDB", url: address, env: []string{"MYSQL_PWD=" + password},
			command: []string{
				"mariadb", "--no-defaults", "--local-infile", "--default-character-set=utf8mb4", "--init-command=SET sql_mode = 'ANSI_QUOTES'",
				"-N", "-h", u.Hostname(), "-P", u.Port(), "-u", u.User.Username(), strings.TrimPrefix(u.Path, "/"), "-e",
			},
			load: `LOAD DATA LOCAL INFILE '` + finished + `' INTO TABLE rowsmith_bench CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' ENCLOSED BY '"' IGNORE 1 LINES`,
		})
	}
	file := filepath.Join(b.dir, "bench.db")
	return append(clients, client{
		name: "SQLite", url: "sqlite:" + file, command: []string{"sqlite3", "-bail", file}, load: ".import --csv --skip 1 '" + finished + "' rowsmith_bench",
	}), nil
}

// databases races a script and a load against each database's own loading of the finished file, and the same for reading.
func (b *bench) databases(program) error {
	in, err := b.input(size{bytes: int64(b.megabytes * 1e6)}, workload{Data: "customers"})
	if err != nil {
		return err
	}
	finished, out := filepath.Join(b.dir, "finished.csv"), filepath.Join(b.dir, "out.csv")
	if _, err := b.output(b.binary, "apply", filepath.Join(b.module, "examples", "spectrum", "address.groovy"), in, "-o", finished); err != nil {
		return err
	}
	clients, err := b.clients(finished, out)
	if err != nil {
		return err
	}
	printHeader(fmt.Sprintf("%g MB of CSV through a script, against each database's client with no script", b.megabytes), "Database", "Work", "rowsmith", "Client", "Time")
	for _, c := range clients {
		if err := b.raceClient(c, in, finished, out); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

func (b *bench) raceClient(c client, in, finished, out string) error {
	flow := func(name string, params ...string) variant {
		command := []string{b.binary, "run", filepath.Join(b.module, "bench", "flows", "database", name)}
		for _, param := range params {
			command = append(command, "-p", param)
		}
		return variant{command: command, env: []string{"BENCH_DATABASE=" + c.url}}
	}
	ask := func(sql string) (string, error) {
		return b.output("env", slices.Concat(c.env, c.running(sql).command)...)
	}
	defer ask("DROP TABLE rowsmith_bench") //nolint:errcheck // an earlier error says more

	type work struct {
		name string
		// fresh says that it starts with an empty table, and reads that it writes out.
		fresh, reads bool
		peer         *work
		result
	}
	load := &work{name: "the client's load", fresh: true, result: result{variant: c.running(c.load)}}
	read := &work{name: "read", reads: true, result: result{variant: flow("read.yaml", "out="+out)}}
	own := []*work{
		{name: "append", fresh: true, peer: load, result: result{variant: flow("load.yaml", "in="+in)}},
		{name: "with errors", fresh: true, peer: load, result: result{variant: flow("reject.yaml", "in="+in, "out="+out)}},
		read,
		{name: "replace", peer: load, result: result{variant: flow("load.yaml", "in="+in, "mode=replace")}},
	}
	works := append([]*work{load}, own...)
	if c.unload != "" {
		read.peer = &work{name: "the client's read", reads: true, result: result{variant: c.running(c.unload)}}
		works = slices.Insert(works, slices.Index(works, read), read.peer)
	}
	var totals []string
	for _, w := range slices.Repeat(works, b.runs) {
		if w.fresh {
			if _, err := ask(emptyTable); err != nil {
				return err
			}
		}
		if err := b.measure(&w.result, out); err != nil {
			return err
		}
		total, err := ask(tableTotals) // which also spares either reader the first look at new rows
		if totals = append(totals, total); err == nil && total != totals[0] {
			err = fmt.Errorf("the table's totals are %s, not %s", total, totals[0])
		} else if err == nil && w.reads {
			err = sameRows(finished, out)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	for _, w := range own {
		if w.peer == nil {
			printRow(c.name, w.name, w.String(), "", "")
		} else {
			printRow(c.name, w.name, w.String(), seconds(w.peer.time), fmt.Sprintf("%.2fx", w.time.Seconds()/w.peer.time.Seconds()))
		}
	}
	return nil
}

// sameRows compares two CSV files in any order of their rows, which a table doesn't keep.
func sameRows(wantPath, gotPath string) error {
	var sums [2]uint64
	seed := maphash.MakeSeed()
	for i, path := range []string{wantPath, gotPath} {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		for rows := csv.NewReader(file); ; {
			row, err := rows.Read()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			sums[i] += maphash.String(seed, strings.Join(row, "\x00"))
		}
	}
	if sums[0] != sums[1] {
		return errors.New("the rows that were read are not those that were loaded")
	}
	return nil
}
