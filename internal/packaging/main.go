// Packaging writes the files that go with the program in a release: the man page, completion scripts, and the licences of
// the libraries in it. Its argument is the folder to write them in.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/packaging DIR")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func write(dir string) error {
	return errors.Join(writeCompletions(filepath.Join(dir, "completions")), writeManual(dir), writeLicences(dir))
}

func writeCompletions(dir string) error {
	root := cli.Root()
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(dir, "rowsmith.bash"), true),
		root.GenZshCompletionFile(filepath.Join(dir, "_rowsmith")),
		root.GenFishCompletionFile(filepath.Join(dir, "rowsmith.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(dir, "rowsmith.ps1")),
	)
}
