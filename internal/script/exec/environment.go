package exec

import "github.com/rowsmith/rowsmith/internal/script/rt"

// Env returns the state in which the worker runs, for a dialect to read what its functions left there.
func (w *Worker) Env() *rt.Env { return w.env }
