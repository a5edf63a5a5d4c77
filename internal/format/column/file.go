package column

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// File is an input that is read at any offset, by any goroutine. It can still be read once it is closed, as columns
// are decoded and copied after the last rows have been claimed.
type File struct {
	Name string
	Size int64

	// copied holds the bytes of a pipe. Without it, info identifies the file at Name.
	copied io.ReaderAt
	info   os.FileInfo
	mu     sync.RWMutex
	open   *os.File
}

// Mapping is bytes of a file that are read only as they are looked at. That faults if the file has shrunk.
type Mapping []byte

// OpenFile opens a regular file.
func OpenFile(path string) (*File, error) {
	f := &File{Name: path}
	var err error
	if f.open, err = os.Open(path); err != nil {
		return nil, f.unreadable(err)
	}
	if f.info, err = f.open.Stat(); err != nil {
		f.Close()
		return nil, f.unreadable(err)
	}
	f.Size = f.info.Size()
	return f, nil
}

// CopyFile keeps in a temporary file what has been read of an input, and all the rest.
func CopyFile(ctx context.Context, in *input.File, read []byte) (*File, error) {
	tape, buffer := &scratch.Tape{}, make([]byte, 256<<10)
	err := tape.Record(read)
	for n, failure := 0, error(nil); err == nil; {
		if n, failure = in.Fill(ctx, buffer); failure != nil && !input.IsEnd(failure) {
			err = failure
		} else if err = tape.Record(buffer[:n]); err == nil && failure != nil {
			copied := tape.Replay()
			f := &File{Name: in.Name(), Size: copied.Size(), copied: copied}
			runtime.AddCleanup(f, (*scratch.Tape).Close, tape)
			return f, nil
		}
	}
	tape.Close()
	return nil, err
}

// Holds reports whether the file has n bytes at an offset.
func (f *File) Holds(offset, n int64) bool {
	return offset >= 0 && n >= 0 && offset <= f.Size && n <= f.Size-offset
}

// ReadAt fills p.
func (f *File) ReadAt(p []byte, offset int64) error {
	if !f.Holds(offset, int64(len(p))) {
		return CutShort(f.Name, f.Size)
	}
	if len(p) == 0 {
		return nil
	}
	f.mu.RLock()
	defer f.mu.RUnlock()
	from := f.copied
	if f.open != nil {
		from = f.open
	} else if from == nil {
		again, err := os.Open(f.Name)
		if err != nil {
			return f.unreadable(err)
		}
		defer again.Close()
		if now, err := again.Stat(); err != nil || !os.SameFile(now, f.info) || !now.ModTime().Equal(f.info.ModTime()) {
			return f.unreadable(io.EOF)
		}
		from = again
	}
	_, err := from.ReadAt(p, offset)
	return f.unreadable(err)
}

// Read returns n bytes in memory of their own.
func (f *File) Read(offset, n int64) ([]byte, error) {
	if !f.Holds(offset, n) {
		return nil, CutShort(f.Name, f.Size)
	}
	p := make([]byte, n)
	return p, f.ReadAt(p, offset)
}

// Release follows the last rows. An input may be the output, and Windows won't replace a file that is open.
func (f *File) Release() {
	if runtime.GOOS == "windows" {
		f.Close()
	}
}

// Close gives up the file's descriptor.
func (f *File) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	open := f.open
	if f.open = nil; open == nil {
		return nil
	}
	return open.Close()
}

func (f *File) unreadable(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF):
		return placed{fmt.Errorf("%s changed during the run", f.Name)}
	}
	return placed{fmt.Errorf("can't read %s: %w", f.Name, err)}
}
