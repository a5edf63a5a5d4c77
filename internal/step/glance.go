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
	"github.com/rowsmith/rowsmith/internal/lib/compression"
)

const (
	// JSON files of up to quickBytes in all are opened whole. Of more, glanceBytes are.
	quickBytes  = 8 << 20
	glanceBytes = 1 << 20
	glanceFiles = 20
	// usualRatio is about how many times smaller JSON is once compressed.
	usualRatio = 6
)

// Glance opens the start of a big JSON file, or the first of many files, and says which part that is. It returns no
// source for any other input, nor after an error: the rest of the input may cure that, and if not, opening it all says so.
func (e *Env) Glance(ctx context.Context, r *flow.Read) (source Source, part string) {
	if r.Path.Value == "" || r.Path.Value == flow.Stdio {
		return nil, ""
	}
	all, err := e.pathsOf(r)
	if err != nil {
		return nil, ""
	}
	paths, head := e.firstOf(ctx, r.File, all)
	switch {
	case head != nil:
		source, err = e.openHead(ctx, *r, paths[0], head)
		part = fmt.Sprintf("the first %d MB of %s", glanceBytes>>20, paths[0])
	case len(paths) < len(all):
		source, err = e.openOnly(ctx, r, paths)
		part = fmt.Sprintf("the first %d of its %d files", len(paths), len(all))
	}
	if err != nil {
		return nil, ""
	}
	return source, part
}

// firstOf returns the files that are quick to open. If not even one is, it returns the first, and its head.
func (e *Env) firstOf(ctx context.Context, file flow.File, all []string) (paths []string, head []byte) {
	paths, size := all[:min(len(all), glanceFiles)], int64(0)
	for i, path := range paths {
		file.Path.Value = path
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && layoutOf(file) != 0 {
			if size += info.Size(); compressionOf(file) != compression.None {
				size += (usualRatio - 1) * info.Size()
			}
		}
		if size > quickBytes && i > 0 {
			return paths[:i], nil
		} else if size > quickBytes {
			return paths[:1], e.headOfJSON(ctx, file)
		}
	}
	return paths, nil
}

// openOnly opens some of a step's files, whose paths are seen from the working folder.
func (e *Env) openOnly(ctx context.Context, r *flow.Read, paths []string) (Source, error) {
	env, here, some := *e, *e.Flow, withPath(r, flow.Text{Value: paths[0]})
	for _, path := range paths[1:] {
		some.Also = append(some.Also, flow.Text{Value: path})
	}
	if r.Master.Value != "" {
		some.Master.Value = e.Flow.Path(r.Master)
	}
	env.Flow, here.Dir = &here, ""
	return env.OpenSource(ctx, some)
}

func (e *Env) openHead(ctx context.Context, r flow.Read, path string, head []byte) (Source, error) {
	r.Path.Value = path
	options, err := readOptionsIn(e.Flow, &r)
	if err == nil {
		options.Describe, err = e.describer(&r)
	}
	if err != nil {
		return nil, err
	}
	// As standard input, it is neither opened again nor taken to be compressed.
	f, _ := formatOf(r.File)
	r.Path.Value, r.Format.Value = flow.Stdio, f.name
	series, err := engine.NewSeries(ctx, []string{path}, r.FileField.Value, func(ctx context.Context, _ int) (engine.OpenSource, error) {
		source, err := e.openJSON(ctx, input.FromReader(path, bytes.NewReader(head)), &r, options)
		if err != nil {
			return nil, err
		}
		return source, describeTyped(source, options.Describe)
	})
	if err != nil {
		return nil, err
	}
	if r.RowField.Value != "" {
		return numberRows(series, r.RowField)
	}
	return series, nil
}

// headOfJSON returns the first records of a file as a whole file, or nil if it can't.
func (e *Env) headOfJSON(ctx context.Context, file flow.File) []byte {
	in, err := e.input(ctx, file.Path.Value)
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
