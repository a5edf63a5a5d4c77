package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const program = "github.com/rowsmith/rowsmith/cmd/rowsmith"

var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)([.-]|$)`)

// writeLicences gathers the licence files of each module in the program, and of the designer's libraries. Go's own licence
// is that of the golang.org/x modules.
func writeLicences(dir string) error {
	listed, err := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}\t{{.Dir}}{{end}}", program).Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	var all bytes.Buffer
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		name, folder, _ := strings.Cut(strings.TrimSpace(module), "\t")
		paths, err := licencesIn(folder)
		if strings.HasPrefix(program, name) {
			name, paths = "The designer's libraries", []string{filepath.Join(folder, "internal/designer/dist/licenses.txt")}
		}
		if err != nil {
			return err
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&all, "==== %s: %s\n\n%s\n", name, filepath.Base(path), text)
		}
	}
	return os.WriteFile(filepath.Join(dir, "THIRD-PARTY-LICENSES"), all.Bytes(), 0o644)
}

func licencesIn(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if licenceFile.MatchString(entry.Name()) && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if err == nil && paths == nil {
		err = fmt.Errorf("%s has no licence file", folder)
	}
	return paths, err
}
