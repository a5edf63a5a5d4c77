// Package input opens the bytes that a source reads: a file, a pipe or any reader.
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/await"
	"github.com/rowsmith/rowsmith/internal/lib/compression"
	"github.com/rowsmith/rowsmith/internal/lib/diskio"
	"github.com/rowsmith/rowsmith/internal/lib/pipe"
)

// File is an open input.
type File struct {
	name   string
	reader io.Reader
	closer io.Closer
	size   int64
	// expander, unless it is nil, is the reader, and decompresses.
	expander *compression.Reader
	method   compression.Method
	// opened, unless it is nil, is how a regular file stood when Open opened it.
	opened fs.FileInfo
}

// Open opens a path. It gives up when ctx is cancelled, as a named pipe opens only once it has a writer.
func Open(ctx context.Context, path string) (*File, error) {
	var file *os.File
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() {
		file, err = os.Open(path)
	} else {
		info = nil
		file, err = await.Call(ctx, func() (*os.File, error) { return os.Open(path) })
	}
	if err != nil {
		return nil, readError(path, err)
	}
	f := FromReader(path, file)
	f.closer, f.opened = file, info
	return f, nil
}

// CanReopen reports whether the input is a regular file that Open opened.
func (f *File) CanReopen() bool { return f.opened != nil }

// Reopen returns such a file at its start again, or nil unless it is still as it was.
func (f *File) Reopen(ctx context.Context) *File {
	again, err := Open(ctx, f.name)
	if err != nil {
		return nil
	}
	if now := again.opened; now == nil || !os.SameFile(now, f.opened) || now.Size() != f.opened.Size() || !now.ModTime().Equal(f.opened.ModTime()) {
		again.Close()
		return nil
	}
	again.Decompress(f.method)
	return again
}

// FromReader returns an input that messages call name. It never closes r.
func FromReader(name string, r io.Reader) *File {
	f := &File{name: name, reader: r, size: -1}
	file, ok := r.(*os.File)
	if !ok {
		return f
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		pipe.Widen(file)
	} else if at, err := file.Seek(0, io.SeekCurrent); err == nil {
		f.reader, f.size = diskio.File{OS: file}, max(0, info.Size()-at)
	}
	return f
}

// Decompress has the bytes decompressed. It is called before any are read.
func (f *File) Decompress(method compression.Method) {
	if method != compression.None {
		f.expander = method.NewReader(f.reader, f.size >= 0)
		f.reader, f.method = f.expander, method
	}
}

// At returns the bytes of a regular file that isn't compressed, for reading in any order, or else nil. It is called
// before any are read.
func (f *File) At() *io.SectionReader {
	file, ok := f.reader.(diskio.File)
	if !ok {
		return nil
	}
	start, err := file.OS.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	return io.NewSectionReader(file.OS, start, f.size)
}

// Name returns what messages call the input.
func (f *File) Name() string { return f.name }

// Size returns the bytes that the input held when it was opened, or -1 if it is compressed or isn't a regular file.
func (f *File) Size() int64 {
	if f.expander != nil {
		return -1
	}
	return f.size
}

// Fill reads until p is full, however the bytes are delivered, or returns io.EOF with what was left.
// After any other error p must not be used again: a read that ctx cut short may still write to it.
func (f *File) Fill(ctx context.Context, p []byte) (n int, err error) {
	if f.size >= 0 {
		n, err = f.fill(p)
	} else {
		n, err = await.Call(ctx, func() (int, error) { return f.fill(p) })
	}
	if IsEnd(err) {
		// An input may be the output, and Windows won't replace a file that is open.
		f.Close()
		f.reader = strings.NewReader("")
	}
	return n, err
}

func (f *File) fill(p []byte) (filled int, err error) {
	for filled < len(p) && err == nil {
		var n int
		n, err = f.reader.Read(p[filled:])
		filled += n
	}
	if err != nil && !IsEnd(err) {
		err = readError(f.name, err)
	}
	return filled, err
}

// IsEnd reports whether err is the end of an input. A failure that merely wraps io.EOF is not.
func IsEnd(err error) bool { return err == io.EOF } //nolint:errorlint // that is the point

// Close closes a file that Open opened.
func (f *File) Close() error {
	if f.expander != nil {
		f.expander.Close()
	}
	if f.closer == nil {
		return nil
	}
	closer := f.closer
	f.closer = nil
	return closer.Close()
}

func readError(name string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return fmt.Errorf("can't read %s: %w", name, err)
}
