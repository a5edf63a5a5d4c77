package main

import (
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	univocity    = "com.univocity:univocity-parsers:2.9.1"
	univocityJar = "univocity-parsers-2.9.1.jar"
)

// univocityJar returns the CSV library of the peers on the JVM, which it fetches once.
func (b *bench) univocityJar() (jar string, err error) {
	tools := filepath.Join(b.module, ".tools")
	jar = filepath.Join(tools, univocityJar)
	if _, err = os.Stat(jar); err != nil {
		_, err = b.output("mvn", "-B", "-q", "dependency:copy", "-Dartifact="+univocity, "-DoutputDirectory="+tools)
	}
	return jar, err
}

func (b *bench) groovy() (program, error) {
	version, err := b.output("groovy", "--version")
	if err != nil {
		return program{}, err
	}
	jar, err := b.univocityJar()
	if err != nil {
		return program{}, err
	}
	harness := filepath.Join(b.module, "bench", "RunRows.groovy")
	return program{"Groovy", version, func(j job) ([]variant, error) {
		header, err := readHeader(j.reference)
		numbers := strings.Join(slices.Sorted(maps.Keys(j.Numbers)), ",")
		return []variant{{
			command: []string{"groovy", "-cp", jar, harness, j.Script, j.in, j.out, strings.Join(header, ","), numbers},
			// This also keeps out any options in the environment that would hold the JIT back.
			env: []string{"JAVA_OPTS=-XX:+UseParallelGC"},
		}}, err
	}, func(w workload) bool { return filepath.Ext(w.Script) == ".groovy" && !w.NoJVM }}, nil
}

func readHeader(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return csv.NewReader(file).Read()
}

// rhinoJar is where Debian's rhino package puts it.
const rhinoJar = "/usr/share/java/js.jar"

func (b *bench) rhino() (program, error) {
	if _, err := os.Stat(rhinoJar); err != nil {
		return program{}, err
	}
	csvJar, err := b.univocityJar()
	if err != nil {
		return program{}, err
	}
	classes := strings.Join([]string{rhinoJar, csvJar, b.dir}, string(filepath.ListSeparator))
	if _, err := b.output("javac", "-cp", classes, "-d", b.dir, filepath.Join(b.module, "bench", "RunRhino.java")); err != nil {
		return program{}, err
	}
	version, err := b.output("java", "--version")
	version, _, _ = strings.Cut(version, "\n")
	return program{"Rhino", rhinoJar + " on " + version, func(j job) ([]variant, error) {
		header, err := readHeader(j.reference)
		numbers := strings.Join(slices.Sorted(maps.Keys(j.Numbers)), ",")
		command := []string{"java", "-XX:+UseParallelGC", "-cp", classes, "RunRhino", j.Script, j.Start, j.in, j.out, strings.Join(header, ","), numbers}
		return []variant{{command: append(command, j.Flags...), env: []string{"JAVA_TOOL_OPTIONS="}}}, err
	}, func(w workload) bool { return filepath.Ext(w.Script) == ".js" && !w.NoJVM }}, err
}
