package step

import (
	"os"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/output"
)

// leastGuessed is the bytes of input from which a pass over the rows costs more than building a flow again.
const leastGuessed = 2 << 20

// IsWorthGuessing reports whether a flow has an input or an output that only all rows can settle, and can be run again
// as if it had never been: it reads and replaces regular files, and does nothing else outside its scripts.
func IsWorthGuessing(f *flow.Flow) bool {
	var (
		e     = &Env{Flow: f}
		size  int64
		gains bool
	)
	for _, s := range f.Steps {
		fromTarget := func(link flow.Link) bool { return link.Ends() }
		switch {
		case databaseOf(s).Value != "" || s.UDF != nil || s.SQL != nil || slices.ContainsFunc(slices.Concat(s.Inputs, s.Pipes), fromTarget):
			return false
		case s.Write != nil:
			target, _ := e.NewTarget(s.Write.File)
			_, guesses := target.(engine.Guessing)
			gains = gains || guesses
		case s.Read == nil && (s.Starts() || s.Ends()):
			return false
		case s.Read != nil:
			paths, err := e.pathsOf(s.Read)
			if err != nil {
				return false
			}
			for _, path := range paths {
				info, err := os.Stat(path)
				if err != nil || isInherited(path) || !info.Mode().IsRegular() {
					return false
				}
				file := s.Read.File
				file.Path.Value = path
				size, gains = size+info.Size(), gains || info.Size() > leastGuessed && layoutOf(file) != 0
			}
		}
	}
	return gains && size >= leastGuessed && !slices.ContainsFunc(f.Outputs(), func(path string) bool {
		return path == flow.Stdio || !output.IsReplaced(path)
	})
}

// isInherited reports whether a path names a file that is already open. On macOS, opening that again doesn't rewind it.
func isInherited(path string) bool {
	return path == flow.Stdio || path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/")
}
