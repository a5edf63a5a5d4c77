package output

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// tailBytes is enough for a line break in any encoding.
const tailBytes = 4

// Append has the new file start with the bytes of the old one. It is called before Open.
func (f *File) Append() { f.appends = true }

// Tail returns, after Open, the last few bytes of the text that is being added to. It is empty if there is none.
func (f *File) Tail() []byte { return f.tail }

// Old opens the text that is being added to.
func (f *File) Old(ctx context.Context) (*input.File, error) {
	in, err := input.Open(ctx, f.name)
	if err == nil {
		in.Decompress(f.method)
	}
	return in, err
}

// keepOld starts the draft with the old file. Both gzip and zstd read joined streams as one.
func (f *File) keepOld() error {
	old, err := os.Open(f.draft.path)
	if err != nil {
		return err
	}
	defer old.Close()
	if f.kept, err = old.Stat(); err != nil || f.kept.Size() == 0 {
		return err
	}
	if f.draft.written, err = io.Copy(f.draft.file, old); err != nil {
		return err
	}
	var text io.Reader = io.NewSectionReader(old, max(f.kept.Size()-tailBytes, 0), tailBytes)
	if f.method != compression.None {
		expander := f.method.NewReader(io.NewSectionReader(old, 0, f.kept.Size()), false)
		defer expander.Close()
		text = expander
	}
	_, err = io.Copy((*tail)(&f.tail), text)
	return err
}

// tail is a writer that keeps only the last bytes.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	joined := append(*t, p[max(len(p)-tailBytes, 0):]...)
	*t = slices.Clone(joined[max(len(joined)-tailBytes, 0):])
	return len(p), nil
}

// checkUnchanged keeps the commit from dropping what another program has added meanwhile. No other run can add
// anything from then until the commit.
func (f *File) checkUnchanged() (err error) {
	if f.turn, err = scratch.Turn(f.ctx, f.draft.path); err != nil {
		return err
	}
	now, err := os.Stat(f.draft.path)
	if f.kept == nil && errors.Is(err, fs.ErrNotExist) ||
		f.kept != nil && err == nil && os.SameFile(now, f.kept) && now.Size() == f.kept.Size() && now.ModTime().Equal(f.kept.ModTime()) {
		return nil
	}
	return errors.New("another program changed it while rows were being appended; run again")
}
