package designer

import (
	"context"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle"
)

type imported struct {
	answer
	Written []string `json:"written,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// importKettle translates the file at Path into the folder To. It replaces no file.
func (t *task) importKettle(ctx context.Context) any {
	if err := t.origin.Confined(t.Path); err != nil {
		return t.failure(err)
	}
	place := func(name string) string {
		return path.Join(t.To, strings.TrimSuffix(path.Base(name), path.Ext(name))+".yaml")
	}
	translation, err := kettle.Translate(t.Path, kettle.Options{Place: place})
	if err != nil {
		return t.failure(err)
	}
	translation.Verify(ctx)
	root, err := os.OpenRoot(t.origin.Confine)
	if err != nil {
		return t.failure(err)
	}
	defer root.Close()
	texts := map[string]string{place(t.Path): translation.Text}
	for name, text := range translation.Files {
		texts[path.Join(t.To, name)] = text
	}
	var out imported
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if _, err := newFolder(root).replace(name, strings.NewReader(texts[name]), ""); err != nil {
			out.answer = t.failure(failed("write", name, err))
			break
		}
		out.Written = append(out.Written, name)
	}
	for _, gap := range translation.Gaps {
		out.Notes = append(out.Notes, gap.String())
	}
	return out
}
