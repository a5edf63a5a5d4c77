package step

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
)

// IsPattern reports whether a path has wildcards, and isn't itself the name of a file.
func (e *Env) IsPattern(path flow.Text) bool {
	if !strings.ContainsAny(path.Value, "*?[") {
		return false
	}
	_, err := os.Lstat(e.Flow.Path(path))
	return err != nil
}

// Matches returns the files that a pattern matches, in the order of their paths. As in a shell, a name that
// starts with a dot must be asked for.
func (e *Env) Matches(pattern flow.Text) []string {
	literal := flow.Origin{Dir: strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(e.Flow.Dir)}
	paths, _ := filepath.Glob(literal.Path(pattern)) // a malformed pattern matches nothing
	hidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && !info.Mode().IsRegular() || hidden(path) && !hidden(pattern.Value)
	})
}

// files is the source for a pattern, or for a file whose path is wanted as a field.
type files struct {
	*engine.Series
	notice string
}

func (f files) Notice() string { return f.notice }

func (e *Env) openFiles(ctx context.Context, r *flow.Read, options csv.ReadOptions) (_ Source, err error) {
	paths, pattern := []string{e.Flow.Path(r.Path)}, e.IsPattern(r.Path)
	if pattern {
		paths = e.Matches(r.Path)
		if err := e.checkMatches(r, paths); err != nil {
			return nil, diag.At(r.Path.At, err)
		}
	}
	notices := make([]string, len(paths))
	series, err := engine.NewSeries(ctx, paths, r.FileField.Value, func(ctx context.Context, i int) (engine.OpenSource, error) {
		file := *r
		file.Path.Value = paths[i]
		own, err := readOptions(&file)
		if err != nil {
			return nil, err
		}
		options.Delimiter = own.Delimiter
		source, err := e.openDescribed(ctx, paths[i], &file, options)
		if noted, ok := source.(Noted); ok {
			notices[i] = noted.Notice()
		}
		return source, err
	})
	if err != nil {
		return nil, err
	}
	return files{series, firstNotice(slices.Clone(notices))}, nil
}

func firstNotice(notices []string) string {
	switch notices = slices.DeleteFunc(notices, func(s string) bool { return s == "" }); len(notices) {
	case 0:
		return ""
	case 1:
		return notices[0]
	}
	return fmt.Sprintf("%s; in all, %d files have a title", notices[0], len(notices))
}

// checkMatches refuses a pattern that matches nothing, or that matches an output, whose rows would come twice.
func (e *Env) checkMatches(r *flow.Read, paths []string) error {
	if len(paths) == 0 {
		return fmt.Errorf("no file matches %s", e.Flow.Path(r.Path))
	}
	var outputs []os.FileInfo
	for _, path := range e.Flow.Outputs() {
		info, err := os.Stat(path)
		if stdout, ok := e.Stdout.(*os.File); ok && path == flow.Stdio {
			info, err = stdout.Stat()
		}
		if err == nil {
			outputs = append(outputs, info)
		}
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(outputs, func(out os.FileInfo) bool { return os.SameFile(info, out) }) {
			return fmt.Errorf("%s matches %s, which is an output; write that where the pattern doesn't reach", r.Path.Value, path)
		}
	}
	return nil
}
