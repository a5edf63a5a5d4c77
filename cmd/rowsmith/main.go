// Rowsmith runs row-by-row ETL scripts over files. Run it with --help for its commands.
package main

import (
	"os"
	"runtime/debug"
	"time"

	"github.com/rowsmith/rowsmith/internal/cli"
	"github.com/rowsmith/rowsmith/internal/lib/ballast"
)

func main() { os.Exit(run()) }

func run() int {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		// Making the ballast would start the first collection, which a short run can do without. So for a moment, GOGC
		// scales Go's least goal of 4 MB to what the goal will be afterwards.
		usual := debug.SetGCPercent(100 + 100*2*ballast.Size/(4<<20))
		defer ballast.Hold()()
		time.AfterFunc(20*time.Millisecond, func() { debug.SetGCPercent(usual) })
	}
	return cli.Main(os.Args[1:])
}
