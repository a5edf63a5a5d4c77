package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// CreateFolder has the file's folder made if there is none. It is called before Open.
func (f *File) CreateFolder() { f.createsFolder = true }

func (f *File) makeFolders() error {
	folder := filepath.Dir(f.name)
	for missing := folder; missing != filepath.Dir(missing); missing = filepath.Dir(missing) {
		if _, err := os.Lstat(missing); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		f.made = append(f.made, missing)
	}
	return os.MkdirAll(folder, 0o777)
}

// removeFolders removes the folders that were made, unless something is in them.
func (f *File) removeFolders() {
	for _, folder := range f.made {
		os.Remove(folder)
	}
	f.made = nil
}
