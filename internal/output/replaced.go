package output

import (
	"errors"
	"io/fs"
	"os"
)

// IsReplaced reports whether an output to a path shows nothing until it is committed, as a pipe or a device would.
func IsReplaced(path string) bool {
	path, err := Resolve(path)
	if err != nil || isDescriptor(path) {
		return false
	}
	old, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && old.Mode().IsRegular()
}
