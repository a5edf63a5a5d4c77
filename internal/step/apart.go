package step

// This file opens and writes a step's files for a run that is spread over several processes, which get them as bytes.

import (
	"context"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/record"
)

// FormatOf returns the name of a file's format, or nothing if it has none, and whether the file is compressed.
func FormatOf(file flow.File) (name string, compressed bool) {
	file, _ = CutFolder(file)
	f, _ := formatOf(file)
	return f.name, compressionOf(file) != compression.None
}

// Paths returns the files on this machine that a read step reads, in order.
func (e *Env) Paths(r *flow.Read) ([]string, error) { return e.pathsOf(r) }

// FirstNotice returns the one notice that stands for those of a step's files.
func FirstNotice(notices []string) string { return firstNotice(slices.Clone(notices)) }

// Opener opens the files of a read step. It goes by the name of each input, which need not be on this machine.
type Opener struct {
	env     *Env
	read    *flow.Read
	options csv.ReadOptions
}

// NewOpener checks a step's options.
func (e *Env) NewOpener(r *flow.Read) (*Opener, error) {
	options, err := readOptionsIn(e.Flow, r)
	if err == nil {
		options.Describe, err = e.describer(r)
	}
	return &Opener{e, r, options}, err
}

// For returns the step as it would be if it named only that file.
func (o *Opener) For(name string) *flow.Read {
	file := *o.read
	file.Path.Value = name
	return &file
}

// Open returns the rows of one file, with its own columns.
func (o *Opener) Open(ctx context.Context, in *input.File) (Source, error) {
	file, options := o.For(in.Name()), o.options
	own, err := readOptions(file)
	if err != nil {
		return nil, err
	}
	options.Delimiter = own.Delimiter
	source, err := o.env.openInput(ctx, in, file, options)
	if err != nil {
		return nil, err
	}
	return source, describeTyped(source, options.Describe)
}

// SurveyJSON is json.Survey.
func (o *Opener) SurveyJSON(ctx context.Context, in *input.File, line int64) (found json.Findings, bad, fatal error) {
	file := o.For(in.Name()).File
	in.Decompress(compressionOf(file))
	defer in.Close()
	return json.Survey(ctx, in, layoutOf(file), line)
}

// OpenJSON is json.NewPortion.
func (o *Opener) OpenJSON(in *input.File, columns record.Schema, line int64) (Source, error) {
	file := o.For(in.Name())
	if _, err := readOptions(file); err != nil {
		return nil, err
	}
	in.Decompress(compressionOf(file.File))
	source, err := json.NewPortion(in, columns, line, json.ReadOptions{Layout: layoutOf(file.File), Types: o.options.Types, Dates: o.options.Style, Patterns: o.options.Patterns})
	if err != nil {
		return nil, diag.At(file.Path.At, err)
	}
	return source, describeTyped(source, o.options.Describe)
}

// Number adds the step's row_field, if it has one, to rows that follow so many. It owns the source from then on.
func (o *Opener) Number(source Source, before int64) (Source, error) {
	if o.read.RowField.Value == "" {
		return source, nil
	}
	source, err := numberRows(source, o.read.RowField)
	if n, ok := source.(*numbered); ok {
		n.count <- before + <-n.count
	}
	return source, err
}

// NewTargetTo is NewTarget, but what the file or one part would hold goes to w.
func (e *Env) NewTargetTo(w io.Writer, file flow.File) (engine.Target, error) {
	own := *e
	file, _ = CutFolder(file)
	f, err := formatOf(file)
	if err != nil {
		return nil, err
	}
	file.Format.Value = f.name + compressedEnding(file)
	file.Path.Value, file.CreateFolder, own.Stdout = flow.Stdio, flow.Switch{}, w
	return own.NewTarget(file)
}
