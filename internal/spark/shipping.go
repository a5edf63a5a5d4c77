package spark

// This file takes a flow, with all the files that it needs, to the executors.

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plugin"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// shippedFlow is all that it takes to load a flow again elsewhere.
type shippedFlow struct {
	Source diag.Source
	Dir    string
	Policy sandbox.Policy
	// Files holds the scripts, function files and Master Files, and Environment the variables that the flow names.
	Params, Facts, Files, Environment map[string]string
	// Plugins holds the name under which each file of the plug-ins was shipped, by its path from their folder.
	Plugins map[string]string
}

func packFlow(f *flow.Flow, policy sandbox.Policy) shippedFlow {
	packed := shippedFlow{
		Source: *f.At.Source, Dir: f.Dir, Policy: policy, Params: f.Params, Facts: f.Facts,
		Files: map[string]string{}, Environment: map[string]string{}, Plugins: map[string]string{},
	}
	paths := slices.Clone(f.Functions)
	for _, s := range f.Steps {
		for _, script := range s.Scripts() {
			paths = append(paths, script.File)
		}
		if s.Read != nil {
			paths = append(paths, s.Read.Master)
		}
	}
	for _, path := range paths {
		// Binding refuses one that can't be read.
		if src, err := f.Source(flow.Script{File: path}); path.Value != "" && err == nil {
			packed.Files[path.Value] = src.Text
		}
	}
	for _, found := range regexp.MustCompile(`\$\{env:([^}]*)\}`).FindAllStringSubmatch(f.At.Source.Text, -1) {
		if value, set := os.LookupEnv(found[1]); set {
			packed.Environment[found[1]] = value
		}
	}
	return packed
}

// shipPlugins ships the plug-in folder, and the library beside it, if the flow calls a plug-in.
func (r *run) shipPlugins(ctx context.Context) error {
	if !slices.ContainsFunc(r.flow.Steps, func(s *flow.Step) bool { return s.UDF != nil }) {
		return nil
	}
	folder := cmp.Or(r.flow.Plugins, r.flow.Path(flow.Text{Value: plugin.DefaultFolder}))
	for _, within := range []string{".", filepath.Join("..", plugin.SharedFolder)} {
		root := filepath.Join(folder, within)
		err := fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, _ error) (err error) {
			if strings.HasPrefix(filepath.Base(path), ".") {
				return nil
			}
			if info, missing := os.Stat(filepath.Join(root, path)); missing == nil && info.Mode().IsRegular() {
				r.shipped.Plugins[filepath.Join(within, path)], err = r.session.ship(ctx, filepath.Join(root, path))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// load returns the flow, on an executor. Its plug-ins are laid out in folder, from Spark's files.
func (s *shippedFlow) load(folder, sparkFiles string) (*flow.Flow, error) {
	for name, value := range s.Environment {
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	d, err := flow.ParseDocument(&s.Source, flow.Origin{Dir: s.Dir, Files: s.Files, Facts: s.Facts}, flow.Given{Params: s.Params})
	if err != nil {
		return nil, err
	}
	d.Flow.Plugins = filepath.Join(folder, plugin.DefaultFolder)
	for _, path := range slices.Sorted(maps.Keys(s.Plugins)) {
		link := filepath.Join(d.Flow.Plugins, path)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(filepath.Join(sparkFiles, s.Plugins[path]), link)); err != nil {
			return nil, err
		}
	}
	return d.Flow, nil
}

// errorOf returns a worker's fault, with the name that a script's file has here.
func (r *run) errorOf(f *fault) error {
	if f == nil {
		return nil
	}
	if src := f.At.Source; src != nil && r.shipped.Files[src.Name] == src.Text {
		src.Name = r.flow.Path(flow.Text{Value: src.Name})
	}
	r.rejectable = f.Rejectable
	return &diag.Error{Span: f.At, Message: f.Message, Hints: f.Hints}
}
