package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// disk is the part of *os.Root that scripts use.
type disk interface {
	Stat(name string) (fs.FileInfo, error)
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Mkdir(name string, perm fs.FileMode) error
	MkdirAll(name string, perm fs.FileMode) error
	Remove(name string) error
	Rename(from, to string) error
	Chtimes(name string, accessed, modified time.Time) error
}

// wholeDisk is the disk under the grant Files.
type wholeDisk struct{}

func (wholeDisk) Stat(name string) (fs.FileInfo, error)        { return os.Stat(name) }
func (wholeDisk) Mkdir(name string, perm fs.FileMode) error    { return os.Mkdir(name, perm) }
func (wholeDisk) MkdirAll(name string, perm fs.FileMode) error { return os.MkdirAll(name, perm) }
func (wholeDisk) Remove(name string) error                     { return os.Remove(name) }
func (wholeDisk) Rename(from, to string) error                 { return os.Rename(from, to) }
func (wholeDisk) Chtimes(name string, a, m time.Time) error    { return os.Chtimes(name, a, m) }
func (wholeDisk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}

// Abs returns a script's path from the root of the disk. It keeps "..", which may follow a link.
func (h *Host) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	folder := h.Folder
	if !filepath.IsAbs(folder) {
		working, _ := os.Getwd()
		if folder == "" || folder == "." {
			folder = working
		} else {
			folder = working + string(filepath.Separator) + folder
		}
	}
	if path == "" {
		return folder
	}
	return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator) + path
}

// within returns a path as seen from Folder. Only the spelling is looked at here: os.Root does the guarding.
func (h *Host) within(path string) (string, bool) {
	if !filepath.IsAbs(path) {
		return path, true
	}
	spelled := h.Abs("")
	actual, _ := filepath.EvalSymlinks(spelled)
	for _, folder := range []string{spelled, actual} {
		rest, ok := strings.CutPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator)))
		if ok && folder != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
			return "." + rest, true
		}
	}
	return "", false
}

func outside(paths ...string) error {
	for i := range paths {
		paths[i] = diag.Quote(paths[i])
	}
	return &Denied{"the path " + strings.Join(paths, " or ") + " leads outside the flow's folder, which", Files}
}

// reach calls use with the disk that the run may see, and the names that paths have on it.
func (h *Host) reach(use func(d disk, names []string) error, paths ...string) error {
	if h.Outside != nil {
		return h.Outside()
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		var ok bool
		if path == "" {
			return &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
		} else if h.Grants&Files != 0 {
			names[i] = h.Abs(path)
		} else if names[i], ok = h.within(path); !ok {
			return outside(path)
		}
	}
	if h.Grants&Files != 0 {
		return use(wholeDisk{}, names)
	}
	root, err := os.OpenRoot(h.Abs(""))
	if err != nil {
		return err
	}
	defer root.Close()
	if err = use(root, names); escapes(root, err) {
		return outside(paths...)
	}
	return err
}

// escapes reports whether err is a root's refusal. Package os doesn't export that error, so this provokes one.
func escapes(root *os.Root, err error) bool {
	if err == nil {
		return false
	}
	_, refusal := root.Stat("..")
	return errors.Is(err, errors.Unwrap(refusal))
}

// change is reach for what alters the disk. A Dry host checks the paths, and then gives ErrDry.
func (h *Host) change(use func(d disk, names []string) error, paths ...string) error {
	if !h.Dry {
		return h.reach(use, paths...)
	}
	for _, path := range paths {
		if _, err := h.Stat(path); IsDenied(err) {
			return err
		}
	}
	return ErrDry
}

// IsDenied reports whether err is a *Denied.
func IsDenied(err error) bool {
	_, ok := errors.AsType[*Denied](err)
	return ok
}
