package flow

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Confined refuses a path, seen from the working folder, that leads out of Confine by ".." or by a link.
func (o *Origin) Confined(path string) error {
	folder := o.Confine
	if folder == "" {
		return nil
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	outside := fmt.Errorf("%s is outside the folder that is being served", path)
	// Neither path is cleaned, as that would drop "link/..".
	top, _ := filepath.Abs(folder)
	if !filepath.IsAbs(path) {
		working, _ := os.Getwd()
		path = working + string(filepath.Separator) + path
	}
	rest, below := strings.CutPrefix(path, strings.TrimSuffix(top, string(filepath.Separator))+string(filepath.Separator))
	if !below || !filepath.IsLocal(rest) {
		return outside
	}
	if _, err := root.Stat(rest); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return outside
	}
	return nil
}
