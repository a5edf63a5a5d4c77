package kettle

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/output"
)

// Import writes translations in a folder.
type Import struct {
	Folder string
	// Given holds variables from outside the files, which become the defaults of their parameters.
	Given map[string]string
	// Allow, if it is set, may refuse to let a file be read or written.
	Allow func(path string) error

	// root is the folder whose tree is mirrored. places holds where each file goes, by its absolute path.
	root   string
	places map[string]string
	taken  map[string]bool
}

// Imported is what became of one file.
type Imported struct {
	*Translation
	// Place is empty if the file couldn't be read.
	Path, Place string
	// Kept lists the new names of files that were in the way.
	Kept []string
}

// Files returns the files that a path stands for: itself, or those in and below a folder.
func Files(path string) ([]string, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		paths, err := find(path)
		if err != nil || len(paths) > 0 {
			return paths, err
		}
		return nil, notKettle("the folder %s holds no Kettle or Hop file", path)
	} else if !Is(path) {
		return nil, notKettle("%s is neither a folder nor a Kettle or Hop file", path)
	}
	return []string{path}, nil
}

func notKettle(format, path string) error {
	return diag.WithHint(fmt.Errorf(format, path), "their extensions are .%s", strings.Join(Extensions(), ", ."))
}

// Run imports paths, which Files gave for root, and the files that their jobs run. It reports each as it is written.
func (im *Import) Run(ctx context.Context, root string, paths []string, report func(Imported) error) (err error) {
	if slices.Contains(paths, root) {
		root = filepath.Dir(root)
	}
	if im.root, err = filepath.Abs(root); err != nil {
		return err
	}
	im.places, im.taken = map[string]string{}, map[string]bool{}
	done := map[string]bool{}
	for ; len(paths) > 0 && err == nil; paths = paths[1:] {
		file := Imported{Path: paths[0], Place: im.place(paths[0])}
		if done[file.Place] {
			continue
		}
		if done[file.Place] = true; im.Allow != nil {
			if err := cmp.Or(im.Allow(file.Path), im.Allow(file.Place)); err != nil {
				return err
			}
		}
		file.Translation = Examine(ctx, file.Path, Options{Given: im.Given, Place: im.place, Allow: im.Allow})
		if err = file.write(ctx); err == nil {
			err = cmp.Or(report(file), ctx.Err())
		}
		paths = append(paths, file.Runs...)
	}
	return err
}

// place returns where a file's translation goes. One from outside the root keeps the name of its own folder.
func (im *Import) place(path string) string {
	path, _ = filepath.Abs(path)
	if im.places[path] == "" {
		within, err := filepath.Rel(im.root, path)
		if err != nil || !filepath.IsLocal(within) {
			within = filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
		}
		stem := filepath.Join(im.Folder, strings.TrimSuffix(within, filepath.Ext(within)))
		place := stem + ".yaml"
		for n := 2; im.taken[strings.ToLower(place)]; n++ {
			place = fmt.Sprintf("%s-%d.yaml", stem, n)
		}
		im.places[path], im.taken[strings.ToLower(place)] = place, true
	}
	return im.places[path]
}

func (f *Imported) write(ctx context.Context) error {
	if f.Text == "" {
		f.Place = ""
		return nil
	}
	folder := filepath.Dir(f.Place)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(f.Files)) {
		if err := f.writeKeepingOld(ctx, filepath.Join(folder, name), f.Files[name]); err != nil {
			return err
		}
	}
	return f.writeKeepingOld(ctx, f.Place, f.Text)
}

// writeKeepingOld writes a file. One that is there and differs may have been edited, so it gets another name.
func (f *Imported) writeKeepingOld(ctx context.Context, path, text string) error {
	if old, err := os.ReadFile(path); err == nil && string(old) == text {
		return nil
	} else if err == nil {
		kept := path + ".old"
		for n := 2; exists(kept); n++ {
			kept = fmt.Sprintf("%s.old%d", path, n)
		}
		if err := os.Rename(path, kept); err != nil {
			return err
		}
		f.Kept = append(f.Kept, kept)
	}
	return output.WriteFile(ctx, path, []byte(text))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
