package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/output"
)

// draft is a new file, which is built in a hidden folder beside its place so that a killed run leaves nothing there.
type draft struct {
	path  string
	claim *scratch.Claim
}

// newDraft returns nil if the file exists. It waits for any other run that is creating it.
func newDraft(ctx context.Context, path string) (_ *draft, err error) {
	d := &draft{}
	if d.path, err = output.Resolve(path); err != nil {
		return nil, err
	}
	if scratch.Sweep(filepath.Dir(d.path)); d.checkFree() != nil {
		return nil, nil
	}
	if d.claim, err = scratch.Turn(ctx, d.path); err != nil {
		return nil, err
	}
	if d.checkFree() != nil {
		d.close()
		return nil, nil
	}
	if err := os.Mkdir(d.claim.Path, 0o777); err != nil {
		return d, err
	}
	return d, createEmpty(d.file())
}

func (d *draft) file() string { return filepath.Join(d.claim.Path, "database") }

func (d *draft) checkFree() error {
	if _, err := os.Lstat(d.path); !errors.Is(err, fs.ErrNotExist) {
		return errors.New("another program has created it meanwhile; run again")
	}
	return nil
}

// publish puts the file, which is closed, in its place.
func (d *draft) publish() error {
	defer d.close()
	if err := d.checkFree(); err != nil {
		return err
	}
	// SQLite would apply to this file what was left of a deleted one of that name.
	for _, suffix := range []string{"-journal", "-wal", "-shm"} {
		os.Remove(d.path + suffix)
	}
	return scratch.Replace(d.file(), d.path)
}

// close discards a draft that wasn't published. d may be nil.
func (d *draft) close() {
	if d != nil {
		d.claim.Close()
	}
}
