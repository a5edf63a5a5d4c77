package step

// This file has Parquet and Arrow.

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

func init() {
	formats = append(formats,
		format{name: "parquet", extensions: []string{"parquet", "parq", "pq"}, open: openColumnar(parquet.NewSource), create: createParquet},
		format{name: "arrow", extensions: []string{"arrow", "feather", "ipc"}, open: openColumnar(arrow.NewSource), create: createArrow(arrow.File)},
		format{name: "arrows", extensions: []string{"arrows"}, open: openColumnar(arrow.NewSource), create: createArrow(arrow.Stream)},
	)
}

func openColumnar[S Source](open func(context.Context, *input.File, column.ReadOptions) (S, error)) func(*Env, context.Context, *input.File, *flow.Read, csv.ReadOptions) (Source, error) {
	return func(_ *Env, ctx context.Context, in *input.File, r *flow.Read, text csv.ReadOptions) (Source, error) {
		options := column.ReadOptions{Types: text.Types, Style: text.Style}
		if in.Decompress(compressionOf(r.File)); r.Path.Value != flow.Stdio && in.Size() >= 0 {
			options.Path = in.Name()
		}
		source, err := open(ctx, in, options)
		if err != nil {
			return nil, diag.At(r.Path.At, err)
		}
		return source, nil
	}
}

func createParquet(_ *Env, out *output.File, file flow.File) (engine.Target, error) {
	compression, err := parquet.ParseCompression("")
	if err != nil {
		return nil, diag.At(file.Path.At, err)
	}
	return parquet.NewTarget(out, compression), nil
}

func createArrow(kind arrow.Kind) func(*Env, *output.File, flow.File) (engine.Target, error) {
	return func(_ *Env, out *output.File, file flow.File) (engine.Target, error) {
		compression, err := arrow.ParseCompression("")
		if err != nil {
			return nil, diag.At(file.Path.At, err)
		}
		return arrow.NewTarget(out, kind, compression), nil
	}
}

// TakesDeferred implements [engine.Deferring]: a program loads the columns that it reads.
func (*script) TakesDeferred() {}

// Hold keeps rows with all their values.
func (w *scriptWorker) Hold(b *record.Batch) error {
	if err := b.LoadAll(); err != nil {
		return err
	}
	return w.Holding.Hold(b)
}
