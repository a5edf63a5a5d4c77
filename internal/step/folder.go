package step

// This file finds the files that a read step names.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
)

// isPattern reports whether a path has wildcards, and isn't itself the name of a file.
func (e *Env) isPattern(path flow.Text) bool {
	if !strings.ContainsAny(path.Value, "*?[") {
		return false
	}
	_, err := os.Lstat(e.Flow.Path(path))
	return err != nil
}

// matches returns the files that a pattern matches, in the order of their paths. As in a shell, a name that
// starts with a dot must be asked for. So must the ~$ file that Excel keeps beside an open workbook.
func (e *Env) matches(pattern flow.Text) []string {
	literal := flow.Origin{Dir: strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(e.Flow.Dir)}
	paths, _ := filepath.Glob(literal.Path(pattern)) // a malformed pattern matches nothing
	hidden := func(path string) bool {
		return strings.HasPrefix(filepath.Base(path), ".") || strings.HasPrefix(filepath.Base(path), "~$")
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && !info.Mode().IsRegular() || hidden(path) && !hidden(pattern.Value)
	})
}

// namesSeveral reports whether a step may read some other number of files than one.
func (e *Env) namesSeveral(r *flow.Read) bool {
	return e.isPattern(r.Path) || len(r.Also) > 0 || r.Optional.Value || listsFolders(r) || isFolder(e.Flow.Path(r.Path))
}

func listsFolders(r *flow.Read) bool {
	return r.Match.Value != "" || r.Exclude.Value != "" || r.Recurse.Value
}

// pathsOf returns the files that a step reads, in order.
func (e *Env) pathsOf(r *flow.Read) (all []string, _ error) {
	for _, given := range append(flow.List{r.Path}, r.Also...) {
		path, err := e.Flow.Locate(given)
		if err != nil {
			return nil, err
		}
		paths := []string{path}
		_, missing := os.Stat(path)
		switch {
		case path == flow.Stdio && len(r.Also) > 0:
			err = errors.New("standard input can't be one of several inputs")
		case path == flow.Stdio:
		case e.isPattern(given) && !listsFolders(r):
			paths = e.matches(given)
			err = e.checkMatches(r, given, paths)
		case r.Optional.Value && errors.Is(missing, fs.ErrNotExist):
			paths = nil
		case listsFolders(r):
			if paths, err = filesIn(path, r); err == nil {
				err = e.checkMatches(r, given, paths)
			}
		case isFolder(path):
			if paths, err = partsIn(path); err == nil {
				err = e.checkMatches(r, given, paths)
			}
		case given != r.Path:
			err = e.checkMatches(r, given, paths)
		}
		if err != nil {
			return nil, diag.At(given.At, err)
		}
		all = append(all, paths...)
	}
	return all, nil
}

func wholeName(expression flow.Text) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(expression.Value); err != nil {
		return nil, diag.At(expression.At, err)
	}
	return regexp.Compile("^(?:" + expression.Value + ")$")
}

// filesIn returns the files of a folder whose names the step takes.
func filesIn(folder string, r *flow.Read) (paths []string, _ error) {
	match, err := wholeName(r.Match)
	if err != nil {
		return nil, err
	}
	exclude, err := wholeName(r.Exclude)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s, which match, exclude and recurse need", folder)
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("can't list %s: %w", folder, err)
		case entry.IsDir() && path != "." && !r.Recurse.Value:
			return fs.SkipDir
		case (r.Match.Value == "" || match.MatchString(entry.Name())) && !exclude.MatchString(entry.Name()):
			if info, err := os.Stat(filepath.Join(folder, path)); err != nil || info.Mode().IsRegular() {
				paths = append(paths, filepath.Join(folder, path))
			}
		}
		return nil
	})
	return paths, err
}

// checkMatches refuses a pattern that matches nothing, or that matches an output, whose rows would come twice.
func (e *Env) checkMatches(r *flow.Read, pattern flow.Text, paths []string) error {
	if len(paths) == 0 && !r.Optional.Value {
		return fmt.Errorf("no file matches %s", filepath.Join(e.Flow.Path(pattern), r.Match.Value))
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
	for i := 0; i < len(paths) && len(outputs) > 0; i++ {
		path := paths[i]
		info, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(outputs, func(out os.FileInfo) bool { return os.SameFile(info, out) }) {
			return fmt.Errorf("%s matches %s, which is an output; write that where the pattern doesn't reach", pattern.Value, path)
		}
	}
	return nil
}
