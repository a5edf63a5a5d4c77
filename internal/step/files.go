package step

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/input"
)

// files is the source for a pattern, or for a file whose path is wanted as a field.
type files struct {
	*engine.Series
	notice string
}

func (f files) Notice() string { return f.notice }

func (e *Env) openFiles(ctx context.Context, r *flow.Read, options csv.ReadOptions) (_ Source, err error) {
	paths, err := e.pathsOf(r)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return openNothing(ctx, r, options)
	}
	notices := make([]string, len(paths))
	var delimiters sync.Map
	series, err := engine.NewSeries(ctx, paths, r.FileField.Value, func(ctx context.Context, i int) (engine.OpenSource, error) {
		file := *r
		file.Path.Value = paths[i]
		// What the options come to depends only on the format, which may be in the name.
		f, err := formatOf(file.File)
		delimiter, checked := delimiters.Load(f.name)
		if err != nil || !checked {
			own, err := readOptions(&file)
			if err != nil {
				return nil, err
			}
			delimiter, _ = delimiters.LoadOrStore(f.name, own.Delimiter)
		}
		options := options // files are opened side by side
		options.Delimiter = delimiter.(byte)
		source, err := e.openDescribed(ctx, paths[i], &file, options)
		notices[i] = noticeOf(source)
		return source, err
	})
	if err != nil {
		return nil, err
	}
	return files{series, firstNotice(slices.Clone(notices))}, nil
}

func firstNotice(notices []string) string {
	switch notices = slices.DeleteFunc(notices, func(s string) bool { return s == "" }); len(notices) {
	case 0:
		return ""
	case 1:
		return notices[0]
	}
	return fmt.Sprintf("%s; in all, %d inputs have such a notice", notices[0], len(notices))
}

// openNothing returns a source with no rows, and the columns that the step names.
func openNothing(ctx context.Context, r *flow.Read, options csv.ReadOptions) (Source, error) {
	if r.SheetField.Value != "" {
		options.Columns = append(options.Columns, r.SheetField.Value)
	}
	return engine.NewSeries(ctx, []string{r.Path.Value}, r.FileField.Value, func(ctx context.Context, _ int) (engine.OpenSource, error) {
		return csv.NewSource(ctx, input.FromReader(r.Path.Value, strings.NewReader("")), options)
	})
}
