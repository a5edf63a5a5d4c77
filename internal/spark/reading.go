package spark

// This file finds the files of a read step, and their columns.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

// reading is a read step whose files the executors read.
type reading struct {
	step   *flow.Step
	opener *step.Opener
	inputs []*inputFile
	// united is the columns of all the files, and schema those with the row's number.
	united, schema record.Schema
}

// inputFile is one file of a read step.
type inputFile struct {
	file
	family     family
	compressed bool
	schema     record.Schema
	places     []int
	// opening is set for text that can be divided, and portions for JSON, which is divided before its columns are known.
	opening  *csv.Opening
	portions []portion
}

// family is the formats that are divided in the same way.
type family uint8

const (
	textFamily family = iota
	linesOfJSON
	arrayOfJSON
	parquetFamily
)

var families = map[string]family{"jsonl": linesOfJSON, "json": arrayOfJSON, "parquet": parquetFamily}

func (f family) isJSON() bool { return f == linesOfJSON || f == arrayOfJSON }

// describe returns nil for a step that this process must read itself.
func (r *run) describe(ctx context.Context, s *flow.Step) (_ *reading, err error) {
	if s.Read.Path.Value == "" {
		return nil, nil
	}
	rd := &reading{step: s}
	if rd.opener, err = r.whole.Env.NewOpener(s.Read); err != nil {
		return nil, err
	}
	if rd.inputs, err = r.findInputs(ctx, rd); err != nil || rd.inputs == nil {
		return nil, err
	}
	if err := r.surveyJSON(ctx, rd); err != nil {
		return nil, err
	}
	var names, notices []string
	for _, in := range rd.inputs {
		notice, err := r.openInput(ctx, rd, in)
		if err != nil {
			return nil, err
		}
		names, notices = append(names, in.name), append(notices, notice)
	}
	// Where no file has any columns, a local run takes them from the step's types.
	if !isURL(s.Read.Path.Value) && !slices.ContainsFunc(rd.inputs, func(in *inputFile) bool { return len(in.schema) > 0 }) {
		return nil, nil
	}
	series, err := engine.NewSeries(ctx, names, s.Read.FileField.Value, func(_ context.Context, i int) (engine.OpenSource, error) {
		return closing{engine.NewFrames(rd.inputs[i].schema, nil)}, nil
	})
	if err != nil {
		return nil, err
	}
	for i, in := range rd.inputs {
		in.places = series.Places(i)
	}
	numbered, err := rd.opener.Number(series, 0)
	if err != nil {
		return nil, err
	}
	if notice := step.FirstNotice(notices); notice != "" {
		r.log(s.Name.Value, notice)
	}
	rd.united, rd.schema = series.Schema(), numbered.Schema()
	return rd, nil
}

// findInputs returns none if the executors can't read them all.
func (r *run) findInputs(ctx context.Context, rd *reading) (inputs []*inputFile, err error) {
	read := rd.step.Read
	given := append(flow.List{read.Path}, read.Also...)
	remote := slices.ContainsFunc(given, func(path flow.Text) bool { return isURL(path.Value) })
	var files []file
	options := spreadReading
	if remote {
		files, err = r.findRemote(ctx, given)
	} else {
		files, err = r.findLocal(read)
		options += listingOptions
	}
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		own := rd.opener.For(f.name)
		if what, found := unlisted(own.File, read.GivenOptions(), options); found && remote {
			return nil, refuseURL(what, f.name)
		} else if found {
			return nil, nil
		}
		format, compressed := step.FormatOf(own.File)
		inputs = append(inputs, &inputFile{file: f, family: families[format], compressed: compressed})
	}
	return inputs, nil
}

// findLocal returns none unless they are all regular files.
func (r *run) findLocal(read *flow.Read) (files []file, _ error) {
	paths, err := r.whole.Env.Paths(read)
	for _, path := range paths {
		// The name of standard input, or of another descriptor, means another file on an executor.
		whole, _ := filepath.Abs(path)
		info, err := os.Stat(path)
		if path == flow.Stdio || err != nil || !info.Mode().IsRegular() || among("/dev /dev/fd /proc/self/fd", filepath.Dir(whole)) {
			return nil, nil
		}
		files = append(files, file{path, whole, info.Size()})
	}
	return files, err
}

func (r *run) findRemote(ctx context.Context, given flow.List) (files []file, _ error) {
	for _, pattern := range given {
		if !isURL(pattern.Value) {
			return nil, diag.Errorf(pattern.At, "the paths of one read step must all have a scheme, or none")
		}
		found, err := r.session.list(ctx, pattern.Value)
		if err != nil {
			return nil, diag.At(pattern.At, err)
		}
		if found, err = r.matching(ctx, pattern.Value, found); err != nil {
			return nil, diag.At(pattern.At, err)
		}
		files = append(files, found...)
	}
	return files, nil
}

// matching keeps of what Spark has listed what a local run would read.
func (r *run) matching(ctx context.Context, pattern string, found []file) ([]file, error) {
	if !strings.ContainsAny(pattern, "*?[{") {
		switch {
		case len(found) == 0:
			return nil, fmt.Errorf("can't read %s: no such file or directory", pattern)
		case found[0].isFolder():
			return r.partsIn(ctx, pattern)
		}
		return []file{{pattern, pattern, found[0].size}}, nil
	}
	hidden := func(name string) bool { return strings.HasPrefix(path.Base(name), ".") }
	found = slices.DeleteFunc(found, func(f file) bool { return f.isFolder() || hidden(f.name) && !hidden(pattern) })
	slices.SortFunc(found, func(a, b file) int { return cmp.Compare(a.name, b.name) })
	for _, s := range r.flow.Steps {
		if s.Write == nil {
			continue
		}
		if matches, _ := path.Match(pattern, s.Write.Path.Value); matches {
			return nil, fmt.Errorf("%s matches %s, which is an output; write that where the pattern doesn't reach", pattern, s.Write.Path.Value)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	return found, nil
}

// partsIn returns the parts of a folder, in order.
func (r *run) partsIn(ctx context.Context, folder string) (parts []file, _ error) {
	entries, err := r.session.entries(ctx, urlOf(folder))
	if err != nil {
		return nil, err
	}
	sizes := map[string]int64{}
	for _, entry := range entries {
		name := path.Base(entry.path)
		if entry.isFolder() {
			name += "/"
		}
		sizes[name] = entry.size
	}
	names, err := step.PartsAmong(folder, slices.Sorted(maps.Keys(sizes)))
	if err == nil && names == nil {
		err = fmt.Errorf("no file matches %s", strings.TrimSuffix(folder, "/"))
	}
	for _, name := range names {
		whole := strings.TrimRight(folder, "/") + "/" + name
		parts = append(parts, file{whole, whole, sizes[name]})
	}
	return parts, err
}

// openInput reads as much of a file as settles its columns, and returns its notice.
func (r *run) openInput(ctx context.Context, rd *reading, in *inputFile) (notice string, err error) {
	var source step.Source
	bytes := input.FromReader(in.name, r.session.open(ctx, in.file, 0))
	if in.family == parquetFamily {
		portions, err := parquet.Divide(readerAt{ctx, r.session, in.file}, in.size, in.size)
		if err != nil {
			return "", diag.At(rd.step.Read.Path.At, err)
		}
		if portions != nil {
			bytes = input.FromReader(in.name, r.session.stream(ctx, in.groups(portions[0])))
		}
	}
	if in.family.isJSON() {
		source, err = rd.opener.OpenJSON(bytes, in.portions[0].Keys, 1)
	} else {
		source, err = rd.opener.Open(ctx, bytes)
	}
	if err != nil {
		return "", err
	}
	defer source.Close()
	if text, ok := source.(*csv.Source); ok {
		if opening, ok := text.Opening(); ok && !in.compressed {
			in.opening = &opening
		}
		notice = text.Notice()
	}
	in.schema = source.Schema()
	return notice, nil
}

// groups returns the pieces of a Parquet file that has only some of this one's row groups.
func (f file) groups(p parquet.Portion) []piece {
	return slices.Concat([]piece{{literal: []byte(parquet.Magic)}}, f.pieces(p.Start, p.End), []piece{{literal: p.Footer}})
}
