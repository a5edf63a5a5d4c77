package output

// This file writes a folder of parts, as Spark and Hadoop do: files named part-00000 and on, and an empty _SUCCESS.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// SuccessMark is the empty file which says that a folder of parts is complete.
const SuccessMark = "_SUCCESS"

// PartName returns the name of a part. ending starts with a dot.
func PartName(number int, ending string) string { return fmt.Sprintf("part-%05d%s", number, ending) }

// CheckReplaceable refuses an old folder for having an entry of that name, unless Spark or this program may have put it there.
func CheckReplaceable(name string, isFolder bool) error {
	for _, start := range []string{"part-", ".part-", SuccessMark, "." + SuccessMark} {
		if !isFolder && strings.HasPrefix(name, start) {
			return nil
		}
	}
	return diag.WithHint(fmt.Errorf("it holds %s, which is not a part, and the folder is replaced whole", diag.Quote(name)),
		"give the output a folder of its own, or name a file")
}

// parts is a folder that is being made.
type parts struct {
	ending string
	// path is where it goes. It is made within claim, which is beside that.
	path  string
	claim *scratch.Claim
}

func (p *parts) fresh() string { return filepath.Join(p.claim.Path, "new") }

// InParts makes the output a folder, whose one part has a name with that ending. It is called before Open.
func (f *File) InParts(ending string) { f.parts = &parts{ending: ending} }

func (f *File) openParts() (err error) {
	p := f.parts
	if name := filepath.Base(f.name); name == "." || name == ".." {
		return errors.New("a folder of parts needs a name of its own")
	}
	if p.path, err = Resolve(f.name); err != nil {
		return err
	}
	old, err := p.old()
	if err != nil {
		return err
	}
	if p.claim, err = scratch.FolderIn(filepath.Dir(p.path), 0o777); err != nil {
		return err
	}
	// The new rows are never more open than the old.
	for _, path := range []string{p.fresh(), f.Scratch()} {
		if err := os.Mkdir(path, 0o777); err != nil {
			return err
		}
		if old == nil {
			continue
		}
		if folder, err := os.Open(path); err == nil {
			keepOwner(folder, old)
			_ = folder.Chmod(old.Mode() & (fs.ModePerm | fs.ModeSetgid)) // as for a file
			folder.Close()
		}
	}
	f.draft, err = newDraft(filepath.Join(p.fresh(), PartName(0, p.ending)), nil)
	return err
}

// old describes the folder that is to be replaced, if there is one.
func (p *parts) old() (fs.FileInfo, error) {
	old, err := os.Stat(p.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !old.IsDir():
		return nil, errors.New("it is a file, and not a folder")
	}
	entries, err := os.ReadDir(p.path)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = CheckReplaceable(entries[i].Name(), entries[i].IsDir())
	}
	if err != nil {
		return nil, err
	}
	return old, checkWritable(p.path, old)
}

// Scratch returns a folder in which others may write files for an open folder of parts to Adopt. Close removes it.
func (f *File) Scratch() string { return filepath.Join(f.parts.claim.Path, "tries") }

// Adopt makes those files the parts, in place of what was written.
func (f *File) Adopt(paths []string) error {
	f.draft.discard()
	f.draft = nil
	for i, path := range paths {
		err := syncPart(path)
		if err == nil {
			err = os.Rename(path, filepath.Join(f.parts.fresh(), PartName(i, f.parts.ending)))
		}
		if err != nil {
			return f.explain(err)
		}
	}
	return nil
}

// syncPart opens a part for writing, as Windows needs, unless it is another user's.
func syncPart(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrPermission) {
		file, err = os.Open(path)
	}
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func (f *File) prepareParts() error {
	if err := os.WriteFile(filepath.Join(f.parts.fresh(), SuccessMark), nil, 0o666); err != nil {
		return err
	}
	if f.draft != nil {
		if err := f.draft.prepare(); err != nil {
			return err
		}
		if err := f.draft.commit(); err != nil {
			return err
		}
	}
	scratch.Sync(f.parts.fresh())
	_, err := f.parts.old() // something may have been put there during the run
	return err
}

func (p *parts) commit() error {
	switch old, err := p.old(); {
	case err != nil:
		return err
	case old == nil:
		return scratch.Replace(p.fresh(), p.path)
	case exchange(p.fresh(), p.path) == nil:
		scratch.Sync(filepath.Dir(p.path))
		return nil
	}
	// No sweep takes this name, so a run that is killed between the two steps loses nothing.
	aside := p.claim.Path + ".old"
	if err := os.Rename(p.path, aside); err != nil {
		return err
	}
	err := scratch.Replace(p.fresh(), p.path)
	if err == nil {
		os.RemoveAll(aside)
	} else if os.Rename(aside, p.path) != nil {
		return fmt.Errorf("the old folder is now %s", aside)
	}
	return err
}

func (p *parts) discard() {
	if p != nil {
		p.claim.Close()
	}
}
