package output

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/lib/diskio"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// writeBackEvery is how many bytes are written between requests to start putting them on the disk.
const writeBackEvery = 4 << 20

// draft is the new content of a file, kept in the same folder until it takes the file's place.
type draft struct {
	file *os.File
	path string
	// claim has the draft's own path. Where the system allows, it has none until it is whole.
	claim *scratch.Claim

	written, requested int64
}

// newDraft starts the draft of path. old describes the file that is there, if there is one.
func newDraft(path string, old fs.FileInfo) (*draft, error) {
	mode := fs.FileMode(0o666)
	if old != nil {
		// A rename would replace even a file that its owner has made read-only.
		if err := checkWritable(path, old); err != nil {
			return nil, err
		}
		mode = 0o600
	}
	scratch.Sweep(filepath.Dir(path))
	d := &draft{path: path, file: scratch.Unnamed(filepath.Dir(path), mode)}
	if d.file == nil {
		if err := d.createNamed(mode); err != nil {
			return nil, err
		}
	}
	if old != nil {
		keepOwner(d.file, old)
		// A file system that has no permissions refuses, and then there are none to keep.
		_ = d.file.Chmod(old.Mode().Perm())
	}
	return d, nil
}

func (d *draft) createNamed(mode fs.FileMode) (err error) {
	if d.claim, err = scratch.New(filepath.Dir(d.path)); err != nil {
		return err
	}
	if d.file, err = os.OpenFile(d.claim.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err != nil {
		d.claim.Close()
	}
	return err
}

func (d *draft) write(p []byte) error {
	n, err := diskio.File{OS: d.file}.Write(p)
	d.written += int64(n)
	if whole := d.written / writeBackEvery * writeBackEvery; whole > d.requested {
		startWriteBack(d.file, d.requested, whole-d.requested)
		d.requested = whole
	}
	return err
}

// prepare does all that may need room on the disk, so that only the rename is left.
func (d *draft) prepare() (err error) {
	if err = d.file.Sync(); err == nil && d.claim == nil {
		if d.claim, err = scratch.New(filepath.Dir(d.path)); err == nil {
			err = scratch.Link(d.file, d.claim.Path)
		}
	}
	return cmp.Or(err, d.file.Close())
}

func (d *draft) commit() error {
	defer d.claim.Close()
	return scratch.Replace(d.claim.Path, d.path)
}

func (d *draft) discard() {
	d.file.Close()
	d.claim.Close()
}
