package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

func (j job) sameOutput() error {
	if j.JSONLines {
		return sameObjects(j.reference, j.out)
	}
	return sameCells(j.reference, j.out, j.Doubles...)
}

// sameCells compares two CSV files cell by cell, as programs differ in where they put quotes,
// and in whether a whole number in a column of doubles ends in .0.
func sameCells(wantPath, gotPath string, doubles ...string) error {
	var header []string
	var readers [2]*csv.Reader
	for i, path := range []string{wantPath, gotPath} {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		readers[i] = csv.NewReader(expanded(file))
		readers[i].ReuseRecord = true
	}
	for row := 1; ; row++ {
		want, wantErr := readers[0].Read()
		got, gotErr := readers[1].Read()
		for _, err := range []error{wantErr, gotErr} {
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
		}
		if row == 1 {
			header = slices.Clone(want)
		}
		for _, name := range doubles {
			if i := slices.Index(header, name); i >= 0 && i < len(got) {
				got[i] = strings.TrimSuffix(got[i], ".0")
			}
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("row %d is %q, not %q", row, got, want)
		}
		if wantErr != nil {
			return nil
		}
	}
}

// sameObjects compares two files of JSON Lines by value, as programs differ in how they spell a number.
func sameObjects(wantPath, gotPath string) error {
	var decoders [2]*json.Decoder
	for i, path := range []string{wantPath, gotPath} {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		decoders[i] = json.NewDecoder(bufio.NewReaderSize(file, 1<<16))
	}
	for row := 1; decoders[0].More() || decoders[1].More(); row++ {
		var want, got any
		if err := errors.Join(decoders[0].Decode(&want), decoders[1].Decode(&got)); err != nil {
			return fmt.Errorf("row %d: %w", row, err)
		}
		if !reflect.DeepEqual(got, want) {
			return fmt.Errorf("row %d is %v, not %v", row, got, want)
		}
	}
	return nil
}

// sameRows has DuckDB compare two files row by row, as text.
func (b *bench) sameRows(ours, theirs string) error {
	if filepath.Ext(ours) == ".arrow" {
		if err := b.convert(ours, ours+".parquet"); err != nil {
			return err
		}
		ours += ".parquet"
	}
	digest := func(path string) (string, error) {
		source := sqlText(path)
		if filepath.Ext(path) == ".csv" {
			source = "read_csv(" + source + ", all_varchar = true)"
		}
		command := duckDBCommand("SELECT count(*), bit_xor(hash(t)) FROM (SELECT row_number() OVER () AS place, COLUMNS(*)::VARCHAR FROM %s) t", source)
		return b.output(command[0], command[1:]...)
	}
	want, err := digest(theirs)
	if err != nil {
		return err
	}
	got, err := digest(ours)
	if err == nil && got != want {
		err = fmt.Errorf("rowsmith's rows (%s) differ from DuckDB's (%s)", got, want)
	}
	return err
}
