package designer

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/kettle"
)

type imported struct {
	answer
	Written []string `json:"written,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// importKettle translates the file at Path, and those that it runs, into the folder To.
func (t *task) importKettle(ctx context.Context) any {
	var out imported
	importer := &kettle.Import{Folder: t.To, Allow: t.origin.Confined}
	err := importer.Run(ctx, t.Path, []string{t.Path}, func(file kettle.Imported) error {
		if file.Place != "" {
			out.Written = append(out.Written, filepath.ToSlash(file.Place))
		}
		for _, gap := range file.Gaps {
			out.Notes = append(out.Notes, fmt.Sprintf("%s: %s", filepath.Base(file.Path), gap))
		}
		for _, kept := range file.Kept {
			out.Notes = append(out.Notes, "A file that was in the way is now "+kept)
		}
		return nil
	})
	out.answer = t.failure(err)
	return out
}
