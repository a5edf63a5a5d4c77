package step

import (
	"context"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Noted is a Source that may have passed over something in opening, which the user must be told.
type Noted interface {
	// Notice returns one line, or nothing.
	Notice() string
}

// OpenSource opens the file of a read step, and reads as much of it as settles its columns.
func (e *Env) OpenSource(ctx context.Context, r *flow.Read) (Source, error) {
	options, err := readOptions(r)
	if err != nil {
		return nil, err
	}
	if options.Describe, err = e.describer(r); err != nil {
		return nil, err
	}
	if e.IsPattern(r.Path) || r.FileField.Value != "" {
		return e.openFiles(ctx, r, options)
	}
	return e.openDescribed(ctx, e.Flow.Path(r.Path), r, options)
}

func (e *Env) openDescribed(ctx context.Context, path string, r *flow.Read, options csv.ReadOptions) (Source, error) {
	source, err := e.openFile(ctx, path, r, options)
	if err == nil {
		err = describeTyped(source, options.Describe)
	}
	if err != nil {
		return nil, err
	}
	return source, nil
}

func (e *Env) openFile(ctx context.Context, path string, r *flow.Read, options csv.ReadOptions) (_ Source, err error) {
	var in *input.File
	if path == flow.Stdio {
		in = input.FromReader("standard input", e.Stdin)
	} else if in, err = input.Open(ctx, path); err != nil {
		return nil, diag.At(r.Path.At, err)
	}
	if f, _ := formatOf(r.File); f.open != nil {
		return f.open(e, ctx, in, r, options)
	}
	if layoutOf(r.File) != 0 {
		return openJSON(ctx, in, r, options)
	}
	in.Decompress(compressionOf(r.File))
	source, err := csv.NewSource(ctx, in, options)
	if err != nil {
		return nil, diag.At(r.Path.At, err)
	}
	return source, nil
}

func readOptions(r *flow.Read) (csv.ReadOptions, error) {
	delimiter, err := delimiterOf(r.File)
	options := csv.ReadOptions{Delimiter: delimiter, NoHeader: r.Header.Off(), Encoding: r.Encoding.Value}
	if err != nil {
		return options, err
	}
	if r.Encoding.Value != "" {
		// With nothing to read, only the options can be at fault.
		if _, err := csv.NewSource(context.Background(), input.FromReader("", strings.NewReader("")), options); err != nil {
			return options, diag.At(r.Encoding.At, err)
		}
	}
	if options.Style, err = styleOf(r); err != nil {
		return options, err
	}
	if options.Layout, err = textLayoutOf(r.File, delimiter); err != nil {
		return options, err
	}
	if r.LineEnding.Value != "" {
		return options, diag.Errorf(r.LineEnding.At, "line_ending is for writing; any ending is read")
	}
	if layoutOf(r.File) != 0 && r.Skip.Set {
		return options, diag.Errorf(r.Path.At, "JSON has no lines to skip")
	}
	if r.Skip.Set {
		options.Skip = &r.Skip.Value
	}
	options.Types = map[string]record.Type{}
	for _, pair := range r.Types {
		if _, isFormat := usageOf(pair.Value.Value); isFormat {
			continue
		}
		t, err := record.ParseType(pair.Value.Value)
		if err != nil {
			return options, diag.At(pair.Value.At, err).Hint("a FOCUS format such as A17, P12.2 or YYMD is a type too")
		}
		if first, given := options.Types[pair.Key.Value]; given && first != t {
			return options, diag.Errorf(pair.Key.At, "%s is declared as both %s and %s", diag.Quote(pair.Key.Value), first, t)
		}
		options.Types[pair.Key.Value] = t
	}
	return options, nil
}
