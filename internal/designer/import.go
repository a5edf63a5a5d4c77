package designer

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle"
)

type imported struct {
	answer
	Written []string `json:"written,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// importKettle translates the file at Path, and those that it runs, into the folder To. It replaces no file.
func (t *task) importKettle(ctx context.Context) any {
	root, err := os.OpenRoot(t.origin.Confine)
	if err != nil {
		return t.failure(err)
	}
	defer root.Close()
	places := map[string]string{}
	place := func(name string) string {
		name, _ = filepath.Abs(name)
		stem := path.Join(t.To, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
		for n, suffix := 2, ""; places[name] == ""; n, suffix = n+1, fmt.Sprintf("-%d", n) {
			if free := stem + suffix + ".yaml"; !slices.Contains(slices.Collect(maps.Values(places)), free) {
				places[name] = free
			}
		}
		return places[name]
	}

	var out imported
	texts := map[string]string{}
	for waiting := []string{t.Path}; len(waiting) > 0; waiting = waiting[1:] {
		name := waiting[0]
		if _, done := texts[place(name)]; done {
			continue
		}
		if err := t.origin.Confined(name); err != nil {
			return t.failure(err)
		}
		translation := kettle.Examine(ctx, name, kettle.Options{Given: t.Inherited, Place: place})
		for _, gap := range translation.Gaps {
			out.Notes = append(out.Notes, filepath.Base(name)+": "+gap.String())
		}
		if translation.Text == "" {
			continue
		}
		texts[place(name)], waiting = translation.Text, append(waiting, translation.Runs...)
		out.Written = append(out.Written, place(name))
		for script, text := range translation.Files {
			texts[path.Join(t.To, script)] = text
		}
	}
	names := slices.Sorted(maps.Keys(texts))
	for _, name := range names {
		if _, err := root.Lstat(name); err == nil {
			return t.failure(fmt.Errorf("there is already a file %s; import into another folder", name))
		}
	}
	for _, name := range names {
		if _, err := newFolder(root).replace(name, strings.NewReader(texts[name]), ""); err != nil {
			return t.failure(failed("write", name, err))
		}
	}
	return out
}
