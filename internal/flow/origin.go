package flow

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Origin is where a flow or a job came from.
type Origin struct {
	// Dir is the folder that paths are relative to.
	Dir string `json:"-"`
	// Files holds scripts that aren't on the disk, by the paths that the flow gives them.
	Files map[string]string `json:"-"`
	// Confine, unless it is empty, is a folder outside which it may name no file.
	Confine string `json:"-"`
	// Secrets holds what the file took from the environment.
	Secrets Secrets `json:"-"`
	// Facts holds what each ${now:..} and ${host:..} stood for. A flow that is parsed again with them has the same values.
	Facts map[string]string `json:"-"`
	// Scripts, unless it is nil, remembers what reading each script's file gave, so that none is read twice.
	Scripts *sync.Map `json:"-"`
}

// Path returns a path of the flow as it is seen from the working folder, to show or to compare. One that is to be
// opened comes from Locate.
func (o *Origin) Path(t Text) string {
	if t.Value == Stdio || filepath.IsAbs(t.Value) || o.Dir == "" || o.Dir == "." {
		return t.Value
	}
	// filepath.Join would drop "link/..", which isn't the same place.
	return o.Dir + string(filepath.Separator) + t.Value
}

// Locate is Path for a file or a folder that is to be opened. It refuses one that is outside Confine.
func (o *Origin) Locate(t Text) (string, error) {
	path := o.Path(t)
	if err := o.Confined(path); err != nil {
		return "", diag.At(t.At, err)
	}
	return path, nil
}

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
