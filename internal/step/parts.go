package step

// This file has folders of parts, as Spark reads and writes them.

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/output"
)

// CutFolder returns an output without the slash that ends its path and so makes it a folder of parts, if it has one.
func CutFolder(file flow.File) (_ flow.File, inParts bool) {
	if bare := withoutSlash(file.Path.Value); bare != file.Path.Value && bare != "" && bare != flow.Stdio {
		file.Path.Value, inParts = bare, true
	}
	return file, inParts
}

func withoutSlash(path string) string {
	return strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == filepath.Separator })
}

// checkParts refuses what a folder that is replaced whole would lose.
func (e *Env) checkParts(folder flow.File) error {
	if folder.Append.Value {
		return diag.Errorf(folder.Path.At, "a folder of parts is replaced whole, so rows can't be appended to it")
	}
	own := filepath.Clean(e.Flow.Path(folder.Path))
	for _, path := range e.Flow.Outputs() {
		if path = filepath.Clean(path); path != own && path != flow.Stdio && output.Same(filepath.Dir(path), own) {
			return diag.Errorf(folder.Path.At, "this folder of parts is replaced whole, so it can't hold %s", path).Hint("write that beside it")
		}
	}
	return nil
}

// PartEnding returns how the names of an output's parts end, such as .csv.gz.
func PartEnding(file flow.File) string {
	file, _ = CutFolder(file)
	ending := ".txt"
	if f, _ := formatOf(file); f.extensions != nil {
		ending = "." + f.extensions[0]
	}
	return ending + compressedEnding(file)
}

func compressedEnding(file flow.File) string {
	return map[compression.Method]string{compression.Gzip: ".gz", compression.Zstd: ".zst"}[compressionOf(file)]
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && path != flow.Stdio
}

// partsIn returns the paths of a folder's parts.
func partsIn(folder string) (paths []string, _ error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("can't list %s: %w", folder, err)
	}
	var names []string
	for _, entry := range entries {
		if names = append(names, entry.Name()); isFolder(filepath.Join(folder, entry.Name())) {
			names[len(names)-1] += "/"
		}
	}
	names, err = PartsAmong(folder, names)
	for _, name := range names {
		paths = append(paths, withoutSlash(folder)+string(filepath.Separator)+name)
	}
	return paths, err
}

// PartsAmong returns, in order, those of a folder's entries that hold its rows. The name of a folder ends in a slash.
// One of those is refused, as it may stand for a column, or hold a log of which parts count.
func PartsAmong(folder string, names []string) (parts []string, _ error) {
	const hint = "name the files to read with a pattern, or with match and recurse"
	kind := func(name string) string {
		bare, _ := compression.Cut(name)
		return extension(bare)
	}
	for _, name := range names {
		switch {
		case strings.HasPrefix(name, ".rowsmith-"):
		case strings.HasSuffix(name, "/"):
			return nil, diag.WithHint(fmt.Errorf("can't read %s as a folder of parts: it holds the folder %s", folder, name), hint)
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_"):
		case parts != nil && kind(name) != kind(parts[0]):
			return nil, diag.WithHint(fmt.Errorf("can't read %s as a folder of parts: %s and %s are of different kinds", folder, parts[0], name), hint)
		default:
			parts = append(parts, name)
		}
	}
	number := func(name string) int {
		digits := strings.TrimPrefix(name, "part-")
		n, _ := strconv.Atoi(digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789"))])
		return n
	}
	slices.SortFunc(parts, func(a, b string) int { return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b)) })
	return parts, nil
}
