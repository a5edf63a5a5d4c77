package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// workload is a folder's workload.json. Its paths are relative to the folder.
type workload struct {
	name string
	// Script is what rowsmith runs, and the JVM too if it is Groovy.
	Script string `json:"script"`
	// Plugin, if not nil, is run in place of a script.
	Plugin *plugin `json:"plugin"`
	// Start is JavaScript's start script, if there is one.
	Start string `json:"start"`
	// Doubles lists the output's columns in which 8.0 and 8 are the same.
	Doubles []string `json:"doubles"`
	// Flags is what else rowsmith apply is given.
	Flags []string `json:"flags"`
	// Functions lists the function files that the script calls.
	Functions []string `json:"functions"`
	// Data names one of the tables. The default is customers.
	Data string `json:"data"`
	// Queries are ways to say the same in SQL, over a table called input. The fastest counts.
	Queries []string `json:"queries"`
	// Numbers gives the SQL type of each column that the script uses as a number. rowsmith isn't told.
	Numbers map[string]string `json:"numbers"`
	// Quoted puts every cell of the input in quotes.
	Quoted bool `json:"quoted"`
	// Compression is gz or zst, for both the input and the output.
	Compression string `json:"compression"`
	// JSONLines has the same rows read and written as JSON Lines, with the Numbers as JSON's.
	JSONLines bool `json:"jsonLines"`
	// NoJVM leaves out the peers on the JVM, whose harnesses have only plain CSV and plain fields.
	NoJVM bool `json:"noJVM"`
}

// loadWorkloads reads the named folders of dir, or all of them.
func loadWorkloads(dir string, names []string) ([]workload, error) {
	if len(names) == 0 {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			names = append(names, e.Name())
		}
	}
	var workloads []workload
	for _, name := range names {
		w := workload{name: name, Data: "customers"}
		data, err := os.ReadFile(filepath.Join(dir, name, "workload.json"))
		if err == nil {
			err = json.Unmarshal(data, &w)
		}
		if _, known := tables[w.Data]; err == nil && !known {
			err = fmt.Errorf("there is no data called %q", w.Data)
		}
		if err != nil {
			return nil, fmt.Errorf("workload %s: %w", name, err)
		}
		w.NoJVM = w.NoJVM || w.extension() != ".csv"
		w.Script = filepath.Join(dir, name, w.Script)
		if w.Start != "" {
			w.Start = filepath.Join(dir, name, w.Start)
		}
		for _, file := range w.Functions {
			w.Flags = append(w.Flags, "--functions", filepath.Join(dir, name, file))
		}
		for i, query := range w.Queries {
			w.Queries[i] = filepath.Join(dir, name, query)
		}
		workloads = append(workloads, w)
	}
	return workloads, nil
}

// extension returns that of the workload's input and output.
func (w workload) extension() string {
	if w.JSONLines {
		return ".jsonl"
	}
	if w.Compression != "" {
		return ".csv." + w.Compression
	}
	return ".csv"
}
