package step

// This file opens only the start of an input whose columns take long to find.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/input"
)

const (
	// JSON files of up to quickBytes in all are opened whole. Of more, glanceBytes are.
	quickBytes  = 8 << 20
	glanceBytes = 1 << 20
	glanceFiles = 20
)

// Glance opens the start of a big JSON file, or the first of a pattern's many files, and says which part that is.
// For any other input it returns no source.
func (e *Env) Glance(ctx context.Context, r *flow.Read) (_ Source, part string) {
	if r.Path.Value == "" || r.Path.Value == flow.Stdio {
		return nil, ""
	}
	all := []string{e.Flow.Path(r.Path)}
	if e.IsPattern(r.Path) {
		all = e.Matches(r.Path)
	}
	paths, size := all[:min(len(all), glanceFiles)], int64(0)
	var head []byte
	for i, path := range paths {
		file := r.File
		file.Path.Value = path
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || layoutOf(file) == 0 {
			continue
		}
		if size += info.Size(); size > quickBytes {
			if paths = paths[:max(i, 1)]; i == 0 {
				head = headOfJSON(ctx, file)
			}
			break
		}
	}
	switch {
	case head != nil:
		part = fmt.Sprintf("the first %d MB of %s", glanceBytes>>20, paths[0])
	case len(paths) < len(all):
		part = fmt.Sprintf("the first %d of its %d files", len(paths), len(all))
	default:
		return nil, ""
	}
	series, err := engine.NewSeries(ctx, paths, r.FileField.Value, func(ctx context.Context, i int) (engine.OpenSource, error) {
		file := *r
		file.Path.Value = paths[i]
		options, err := readOptions(&file)
		if err == nil {
			options.Describe, err = e.describer(r)
		}
		if err != nil {
			return nil, err
		}
		if head == nil {
			return e.openDescribed(ctx, paths[i], &file, options)
		}
		f, _ := formatOf(file.File)
		file.Path.Value, file.Format.Value = flow.Stdio, f.name
		source, err := openJSON(ctx, input.FromReader(paths[i], bytes.NewReader(head)), &file, options)
		if err != nil {
			return nil, err
		}
		return source, describeTyped(source, options.Describe)
	})
	if err != nil {
		return nil, "" // the rest of the input may cure it, and if not, opening that says so
	}
	return series, part
}

// headOfJSON returns the first records of a file as a whole file, or nil if it can't.
func headOfJSON(ctx context.Context, file flow.File) []byte {
	in, err := input.Open(ctx, file.Path.Value)
	if err != nil {
		return nil
	}
	defer in.Close()
	in.Decompress(compressionOf(file))
	head := make([]byte, glanceBytes)
	for filled := 0; filled < len(head); {
		n, err := in.Fill(ctx, head[filled:])
		if filled += n; err != nil {
			return nil
		}
	}
	head = bytes.TrimPrefix(head, []byte("\uFEFF"))
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("[")) {
		if end := bytes.LastIndex(head, []byte("\n{")); end > 0 {
			return head[:end+1]
		}
		return nil
	}
	decoder, end := json.NewDecoder(bytes.NewReader(head)), int64(0)
	var item json.RawMessage
	for _, err = decoder.Token(); err == nil; {
		if err = decoder.Decode(&item); err == nil {
			end = decoder.InputOffset()
		}
	}
	if end == 0 || !slices.Contains([]error{io.EOF, io.ErrUnexpectedEOF}, err) {
		return nil
	}
	return append(head[:end], ']')
}
