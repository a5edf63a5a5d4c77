package step

import (
	"context"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/input"
)

// layoutOf returns how a JSON file is laid out, or 0 for a file of another format.
func layoutOf(file flow.File) json.Layout {
	f, _ := formatOf(file)
	return map[string]json.Layout{"json": json.Array, "jsonl": json.Lines}[f.name]
}

// checkJSON refuses, for a JSON file, what its options can't be.
func checkJSON(file flow.File, given flow.List, reading bool) error {
	if layoutOf(file) == 0 {
		return nil
	}
	if encoding := strings.ToLower(file.Encoding.Value); encoding != "" && encoding != "utf-8" && encoding != "utf8" {
		return diag.Errorf(file.Encoding.At, "JSON is always UTF-8, and can't be %s", diag.Quote(file.Encoding.Value))
	}
	for _, option := range given {
		if !reading && among(patternOptions, option.Value) {
			return diag.Errorf(option.At, "JSON is written with no patterns").Hint("format the values in a script")
		}
	}
	return nil
}

// openJSON returns the source for in, of which nothing has been read.
func (e *Env) openJSON(ctx context.Context, in *input.File, r *flow.Read, text csv.ReadOptions) (Source, error) {
	file := r.File
	var reopen json.Reopen
	if file.Path.Value != flow.Stdio && in.Size() >= 0 {
		reopen = func(ctx context.Context) (*input.File, error) {
			again, err := input.Open(ctx, in.Name())
			if err == nil {
				again.Decompress(compressionOf(file))
			}
			return again, err
		}
	}
	in.Decompress(compressionOf(file))
	options := json.ReadOptions{Layout: layoutOf(file), Types: text.Types, Dates: text.Style, Patterns: text.Patterns, Tentative: e.Tentative}
	source, err := json.NewSource(ctx, in, reopen, options)
	if err != nil {
		return nil, diag.At(file.Path.At, err)
	}
	return source, nil
}
