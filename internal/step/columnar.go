package step

// This file has Parquet and Arrow.

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

const columnarOptions = "compression date_order first_year"

func init() {
	formats = append(formats,
		format{name: "parquet", extensions: []string{"parquet", "parq", "pq"}, options: columnarOptions, open: openColumnar(parquet.NewSource), create: createParquet},
		format{name: "arrow", extensions: []string{"arrow", "feather", "ipc"}, options: columnarOptions, open: openColumnar(arrow.NewSource), create: createArrow(arrow.File)},
		format{name: "arrows", extensions: []string{"arrows"}, options: columnarOptions, open: openColumnar(arrow.NewSource), create: createArrow(arrow.Stream)},
	)
}

func openColumnar[S Source](open func(context.Context, *input.File, column.ReadOptions) (S, error)) func(*Env, context.Context, *input.File, *flow.Read, csv.ReadOptions) (Source, error) {
	return func(_ *Env, ctx context.Context, in *input.File, r *flow.Read, text csv.ReadOptions) (Source, error) {
		options := column.ReadOptions{Types: text.Types, Style: text.Style}
		regular, method := r.Path.Value != flow.Stdio && in.Size() >= 0, compressionOf(r.File)
		// People also name a Parquet file for how its pages are compressed, as in sales.parquet.gzip.
		if regular && (method == compression.None || parquet.IsAt(in.Name())) {
			options.Path = in.Name()
		} else {
			in.Decompress(method)
		}
		source, err := open(ctx, in, options)
		if err != nil {
			return nil, diag.At(r.Path.At, err)
		}
		return source, nil
	}
}

func createParquet(_ *Env, out *output.File, file flow.File) (engine.Target, error) {
	packing, err := parquet.ParseCompression(file.Compression.Value)
	if err != nil {
		return nil, diag.At(file.Compression.At, err)
	}
	return parquet.NewTarget(out, packing), nil
}

func createArrow(kind arrow.Kind) func(*Env, *output.File, flow.File) (engine.Target, error) {
	return func(_ *Env, out *output.File, file flow.File) (engine.Target, error) {
		packing, err := arrow.ParseCompression(file.Compression.Value)
		if err != nil {
			return nil, diag.At(file.Compression.At, err)
		}
		return arrow.NewTarget(out, kind, packing), nil
	}
}

// These are [engine.Deferring], as a program loads the columns that it reads.
func (*script) TakesDeferred() {}
func (*choice) TakesDeferred() {}
func (*head) TakesDeferred()   {}

// Rewrites implements engine.Rewriter: putRow may put anything in a column that keeps its shape.
func (s *script) Rewrites(shape *record.Shape) bool {
	p := s.program
	return slices.ContainsFunc(p.Writes, func(w tree.Write) bool { return p.Output[w.Column].Shape == shape && p.Opened[w.Column] == nil })
}
