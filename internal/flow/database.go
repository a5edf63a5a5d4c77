package flow

import "github.com/rowsmith/rowsmith/internal/diag"

// Statements holds the kinds of step that run a database's SQL for each row.
type Statements struct{}

// ReadDatabase holds the keys of a read step that reads a database.
type ReadDatabase struct{}

// WriteDatabase holds the keys of a write step that loads a database.
type WriteDatabase struct{}

func (r *Read) check(at diag.Span) error  { return needPath(r.File, "read", at) }
func (w *Write) check(at diag.Span) error { return needPath(w.File, "write", at) }

func needPath(file File, kind string, at diag.Span) error {
	if file.Path.Value == "" {
		return diag.Errorf(at, "%s needs the key %q", kind, "path")
	}
	return nil
}
