// Package output writes the bytes of a target, so that a file is always either the old one or the complete
// new one. Pipes and devices can't be replaced, and are written directly.
package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rowsmith/rowsmith/internal/lib/await"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/lib/diskio"
	"github.com/rowsmith/rowsmith/internal/lib/pipe"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// Errors that a caller may want to tell from the rest, with errors.Is.
var (
	ErrClosedPipe = errors.New("the program that was reading it has stopped")
	ErrDiskFull   = errors.New("the disk is full")
)

// File is an output. Its methods are called in order: Open, Write, Prepare, Commit, and always Close.
type File struct {
	name string
	ctx  context.Context

	// An open File has either a draft or a direct writer.
	draft  *draft
	direct io.Writer
	closer io.Closer
	// mayBlock says that a write can wait on another program, so cancelling mustn't wait for it.
	mayBlock bool

	method     compression.Method
	compressor *compressor

	// kept describes the old file that is being added to, and tail has the last bytes of its text.
	appends bool
	kept    fs.FileInfo
	tail    []byte
	turn    *scratch.Claim
	// made holds the folders that Open made, the innermost first.
	createsFolder bool
	made          []string
	// parts is set if the output is a folder.
	parts *parts
}

// ToPath returns the output to a path. Nothing is touched until Open.
func ToPath(path string) *File { return &File{name: path} }

// ToWriter returns an output that messages call name. It never closes w.
func ToWriter(name string, w io.Writer) *File { return &File{name: name, direct: w} }

// Name returns what messages call the output.
func (f *File) Name() string { return f.name }

// Open starts the output. Once ctx is cancelled, nothing waits on a pipe any more.
func (f *File) Open(ctx context.Context) error {
	f.ctx = ctx
	if f.direct == nil {
		if err := f.openPath(); err != nil {
			f.Close()
			return f.explain(err)
		}
	}
	if file, ok := f.direct.(*os.File); ok {
		info, err := file.Stat()
		if f.mayBlock = err != nil || !info.Mode().IsRegular(); f.mayBlock {
			pipe.Widen(file)
		} else {
			f.direct = diskio.File{OS: file}
		}
	}
	if f.method != compression.None {
		c, err := newCompressor(f)
		if err != nil {
			f.Close()
			return f.explain(err)
		}
		f.compressor = c
	}
	return nil
}

func (f *File) openPath() error {
	if f.createsFolder {
		if err := f.makeFolders(); err != nil {
			return err
		}
	}
	if f.parts != nil {
		return f.openParts()
	}
	path, err := Resolve(f.name)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isDescriptor(path):
		f.draft, err = newDraft(path, nil)
		return err
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case old.Mode().IsRegular() && !isDescriptor(path):
		if f.draft, err = newDraft(path, old); err == nil && f.appends {
			err = f.keepOld()
		}
		return err
	}
	file, err := await.Call(f.ctx, func() (*os.File, error) { return openDirect(path) })
	if err == nil {
		f.direct, f.closer = file, file
	}
	return err
}

// Write writes all of p. After an error p must not be used again: a write that was cut short may still read it.
func (f *File) Write(p []byte) error {
	if f.compressor == nil {
		return f.explain(f.write(p))
	}
	_, err := f.compressor.encoder.Write(p)
	return f.explain(err)
}

func (f *File) write(p []byte) (err error) {
	switch {
	case f.draft != nil:
		err = f.draft.write(p)
	case f.mayBlock:
		_, err = await.Call(f.ctx, func() (int, error) { return f.direct.Write(p) })
	default:
		_, err = f.direct.Write(p)
	}
	return err
}

// Prepare puts all that was written safely on the disk, and leaves the old file as it is.
func (f *File) Prepare() error {
	if c := f.compressor; c != nil {
		f.compressor = nil
		if err := c.encoder.Close(); err != nil {
			return f.explain(err)
		}
	}
	if f.parts != nil {
		return f.explain(f.prepareParts())
	}
	if f.draft == nil {
		return nil
	}
	err := f.draft.prepare()
	if err == nil && f.appends {
		err = f.checkUnchanged()
	}
	return f.explain(err)
}

// Commit puts the new file in the old one's place.
func (f *File) Commit() error {
	if f.parts != nil {
		return f.explain(f.parts.commit())
	}
	if f.draft == nil {
		return nil
	}
	defer f.turn.Close()
	return f.explain(f.draft.commit())
}

// CommitAll writes all that an open output is to hold, and commits it.
func (f *File) CommitAll(content []byte) error {
	if err := f.Write(content); err != nil {
		return err
	}
	if err := f.Prepare(); err != nil {
		return err
	}
	return f.Commit()
}

// WriteFile makes a file the old one or the complete new one.
func WriteFile(ctx context.Context, path string, content []byte) error {
	f := ToPath(path)
	if err := f.Open(ctx); err != nil {
		return err
	}
	defer f.Close()
	return f.CommitAll(content)
}

// Close discards whatever wasn't committed.
func (f *File) Close() {
	if f.compressor != nil {
		f.compressor.abandon()
	}
	if f.draft != nil {
		f.draft.discard()
	}
	if f.closer != nil {
		f.closer.Close()
	}
	f.turn.Close()
	f.parts.discard()
	f.removeFolders()
}

func (f *File) explain(err error) error {
	if err == nil || errors.Is(err, scratch.ErrUnkept) {
		return err
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if link, ok := errors.AsType[*os.LinkError](err); ok {
		err = link.Err
	}
	switch {
	case isClosedPipe(err) || errors.Is(err, io.ErrClosedPipe):
		err = ErrClosedPipe
	case isDiskFull(err):
		err = ErrDiskFull
	}
	return fmt.Errorf("can't write %s: %w", f.name, err)
}
