package step

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
)

func init() {
	define((*Env).newRead)
	define((*Env).newWrite)
}

func (e *Env) newRead(ctx context.Context, r *flow.Read, in Input) (Source, error) {
	if r.Database.Value != "" {
		return e.readDatabase(ctx, r, in)
	}
	if in.Unbound {
		_, err := readOptions(r)
		return nil, err
	}
	if e.Glances {
		if source, part := e.Glance(ctx, r); source != nil {
			e.Glanced = part
			return source, nil
		}
	}
	return e.OpenSource(ctx, r)
}

func (e *Env) newWrite(ctx context.Context, w *flow.Write, in Input) (engine.Target, error) {
	if w.Database.Value != "" {
		return e.writeDatabase(ctx, w, in)
	}
	return e.NewTarget(w.File)
}

// WhyUnread says why a check leaves a step's input alone, or is empty: reading a pipe would take rows that a run needs.
func (e *Env) WhyUnread(s *flow.Step) string {
	if url := databaseOf(s); url.Value != "" {
		return e.whyUnreached(url, s.Ends())
	}
	r := s.Read
	if r == nil {
		return ""
	}
	path, err := e.Flow.Locate(r.Path)
	if err != nil || e.isPattern(r.Path) && len(e.matches(r.Path)) > 0 {
		return ""
	} else if path == flow.Stdio {
		return "standard input isn't read"
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return path + " doesn't exist"
	case err == nil && !info.Mode().IsRegular() && !info.IsDir():
		return path + " is a pipe or a device"
	}
	return ""
}
