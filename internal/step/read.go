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

func noticeOf(source Source) string {
	if noted, ok := source.(Noted); ok {
		return noted.Notice()
	}
	return ""
}

// OpenSource opens the file of a read step, and reads as much of it as settles its columns.
func (e *Env) OpenSource(ctx context.Context, r *flow.Read) (Source, error) {
	source, err := e.openUnnumbered(ctx, r)
	if err != nil {
		return nil, err
	}
	if source = withDeclaredColumns(source, r); r.RowField.Value == "" {
		return source, nil
	}
	return numberRows(source, r.RowField)
}

func (e *Env) openUnnumbered(ctx context.Context, r *flow.Read) (Source, error) {
	options, err := readOptionsIn(e.Flow, r)
	if err != nil {
		return nil, err
	}
	if options.Describe, err = e.describer(r); err != nil {
		return nil, err
	}
	if e.namesSeveral(r) || r.FileField.Value != "" {
		return e.openFiles(ctx, r, options)
	}
	return e.openDescribed(ctx, e.Flow.Path(r.Path), r, options)
}

func (e *Env) openDescribed(ctx context.Context, path string, r *flow.Read, options csv.ReadOptions) (Source, error) {
	in, err := e.input(ctx, path)
	if err != nil {
		return nil, diag.At(r.Path.At, err)
	}
	source, err := e.openInput(ctx, in, r, options)
	if err == nil {
		err = describeTyped(source, options.Describe)
	}
	if err != nil {
		return nil, err
	}
	return source, nil
}

// input opens a path that is seen from the working folder. Every file that a step reads rows from comes from here.
func (e *Env) input(ctx context.Context, path string) (*input.File, error) {
	if path == flow.Stdio {
		return input.FromReader("standard input", e.Stdin), nil
	}
	if err := e.Flow.Confined(path); err != nil {
		return nil, err
	}
	return input.Open(ctx, path)
}

func (e *Env) openInput(ctx context.Context, in *input.File, r *flow.Read, options csv.ReadOptions) (Source, error) {
	if f, _ := formatOf(r.File); f.open != nil {
		return f.open(e, ctx, in, r, options)
	}
	if layoutOf(r.File) != 0 {
		return e.openJSON(ctx, in, r, options)
	}
	in.Decompress(compressionOf(r.File))
	source, err := csv.NewSource(ctx, in, options)
	if err != nil {
		return nil, diag.At(r.Path.At, err)
	}
	return source, nil
}

// readOptions checks a step's options, and returns them as they would be in the default zone and locale.
func readOptions(r *flow.Read) (csv.ReadOptions, error) { return readOptionsIn(&flow.Flow{}, r) }

func readOptionsIn(in *flow.Flow, r *flow.Read) (csv.ReadOptions, error) {
	options := csv.ReadOptions{
		NoHeader: r.Header.Off(), Encoding: r.Encoding.Value, Columns: r.Columns.Values(), PadShort: r.PadShort.Value, CutLong: r.CutLong.Value,
		KeepBlank: r.SkipBlank.Off(),
	}
	f, err := checkedFormat(r.File, r.GivenOptions(), true)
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
	if options.Delimiter, options.Layout, err = textLayoutOf(r.File, f); err != nil {
		return options, err
	}
	if err := checkTable(r, options.Layout); err != nil {
		return options, err
	}
	if options.Footer = int(r.SkipFooter.Value); r.Skip.Set {
		options.Skip = &r.Skip.Value
	}
	if err := addPatterns(&options, in, r); err != nil {
		return options, err
	}
	options.Types, err = declaredTypes(r)
	return options, err
}

func checkTable(r *flow.Read, layout csv.Layout) error {
	switch names := r.Columns.Values(); {
	case layout.NoDelimiter:
		return diag.Errorf(r.Delimiter.At, "cells with no delimiter can't be told apart").Hint("read the file as the format lines, or as fixed")
	case r.SkipFooter.Value > csv.MostFooterLines:
		return diag.Errorf(r.Path.At, "a footer has at most %d lines, not %d", csv.MostFooterLines, r.SkipFooter.Value)
	case len(names) > 0 && len(layout.Widths) > 0:
		return diag.Errorf(r.Columns[0].At, "the widths name the columns already")
	case len(names) > 1 && layout.Lines:
		return diag.Errorf(r.Columns[1].At, "a file of lines has one column")
	}
	seen := map[string]bool{}
	for _, name := range r.Columns {
		if seen[name.Value] {
			return diag.Errorf(name.At, "two columns are called %s", diag.Quote(name.Value))
		}
		seen[name.Value] = true
	}
	return nil
}

func addPatterns(options *csv.ReadOptions, in *flow.Flow, r *flow.Read) error {
	maker, err := newPatternMaker(in, r.File)
	if err != nil {
		return err
	}
	maker.reading, maker.region.FirstYear = true, int(options.Style.FirstYear)
	all, columns, err := maker.patterns(r.File)
	options.Style, options.Patterns = options.Style.With(all), columns
	return err
}

func declaredTypes(r *flow.Read) (map[string]record.Type, error) {
	types := map[string]record.Type{}
	for _, pair := range r.Types {
		if _, isFormat := usageOf(pair.Value.Value); isFormat {
			continue
		}
		t, err := record.ParseType(pair.Value.Value)
		if err != nil {
			return nil, diag.At(pair.Value.At, err).Hint("a FOCUS format such as A17, P12.2 or YYMD is a type too")
		}
		if first, given := types[pair.Key.Value]; given && first != t {
			return nil, diag.Errorf(pair.Key.At, "%s is declared as both %s and %s", diag.Quote(pair.Key.Value), first, t)
		}
		types[pair.Key.Value] = t
	}
	return types, nil
}
