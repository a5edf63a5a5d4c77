package main

import (
	"fmt"
	"path/filepath"
)

// program is rowsmith or a peer.
type program struct {
	name, version string
	// variants returns the ways in which the program can do a job.
	variants func(job) ([]variant, error)
	// runs, if not nil, reports whether it can do a workload at all.
	runs func(workload) bool
}

// job is a workload over one input.
type job struct {
	workload
	in, out string
	// reference is rowsmith's output, once there is one.
	reference string
}

type variant struct {
	name    string
	command []string
	env     []string
}

// programs returns rowsmith, then the peers.
func (b *bench) programs() ([]program, error) {
	known := map[string]func() (program, error){"rowsmith": b.rowsmith, "duckdb": b.duckDB, "groovy": b.groovy, "rhino": b.rhino, "java": b.java}
	var programs []program
	for _, name := range append([]string{"rowsmith"}, b.peers...) {
		if known[name] == nil {
			return nil, fmt.Errorf("unknown peer %q: the peers are duckdb, groovy, rhino and java", name)
		}
		p, err := known[name]()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		programs = append(programs, p)
	}
	return programs, nil
}

func (b *bench) rowsmith() (program, error) {
	if b.binary == "" {
		b.binary = filepath.Join(b.dir, "rowsmith")
		if _, err := b.output("go", "build", "-o", b.binary, filepath.Join(b.module, "cmd", "rowsmith")); err != nil {
			return program{}, err
		}
	}
	version, err := b.output(b.binary, "--version")
	return program{"rowsmith", version, func(j job) ([]variant, error) {
		if j.Plugin != nil {
			return b.pluginVariants(j)
		}
		command := append([]string{b.binary, "apply", j.Script, j.in, "-o", j.out}, j.Flags...)
		if j.Start != "" {
			command = append(command, "--start", j.Start)
		}
		return []variant{{command: command}}, nil
	}, nil}, err
}
