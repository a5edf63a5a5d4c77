package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const mostLinks = 40

// Resolve follows symbolic links to the file that a path stands for, which needn't exist yet.
func Resolve(path string) (string, error) {
	for range mostLinks {
		folder, name := filepath.Split(path)
		if name == "" {
			return "", errors.New("that is not the name of a file")
		}
		real, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("there is no folder %s", filepath.Clean(folder))
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(real, name)
		link, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path, nil
		}
		if path = link; !filepath.IsAbs(link) {
			path = real + string(filepath.Separator) + link // Join would cancel ".." against a link
		}
	}
	return "", errors.New("its symbolic links form a loop")
}

// Same reports whether two paths are the same output.
func Same(a, b string) bool { return Identify(a).Is(Identify(b)) }

func canonical(path string) string {
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = here + string(filepath.Separator) + path
	}
	if real, err := Resolve(path); err == nil {
		return real
	}
	return filepath.Clean(path)
}
