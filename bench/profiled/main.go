// Profiled is rowsmith, but leaves a CPU profile of each run beside its own executable.
package main

import (
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/rowsmith/rowsmith/internal/cli"
	"github.com/rowsmith/rowsmith/internal/lib/ballast"
)

func main() {
	status, err := run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "profiled:", err)
		status = 1
	}
	os.Exit(status)
}

func run() (status int, _ error) {
	defer ballast.Hold()()
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	file, err := os.Create(fmt.Sprintf("%s-%d.prof", self, os.Getpid()))
	if err != nil {
		return 0, err
	}
	if err = pprof.StartCPUProfile(file); err != nil {
		return 0, err
	}
	status = cli.Main(os.Args[1:])
	pprof.StopCPUProfile()
	return status, file.Close()
}
