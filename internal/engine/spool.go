package engine

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// spool holds batches, as frames, in a temporary file that has no name, so that nothing can leave it behind.
// The zero spool is empty. It is written whole and then read once.
type spool struct {
	file *os.File
	// named says that the system wouldn't remove the file while it is open.
	named      bool
	size, read int64
	shelf      shelf
}

func (s *spool) write(frames []byte) error {
	if s.file == nil {
		file, err := os.CreateTemp("", "rowsmith-spool-")
		if err != nil {
			return spoolError(err)
		}
		s.file, s.named = file, os.Remove(file.Name()) != nil
	}
	n, err := s.file.Write(frames)
	s.size += int64(n)
	return spoolError(err)
}

func (s *spool) close() {
	if s.file == nil {
		return
	}
	s.file.Close()
	if s.named {
		os.Remove(s.file.Name())
	}
	s.file = nil
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	if path, ok := err.(*os.PathError); ok { //nolint:errorlint // only the outermost error has the useless name
		err = path.Err
	}
	err = fmt.Errorf("can't keep rows in a temporary file in %s: %w", os.TempDir(), err)
	return diag.WithHint(err, "set TMPDIR to a folder with room for them")
}

func (s *spool) newReader() Reader { return &spoolReader{spool: s} }

type spoolReader struct {
	spool *spool
	frame []byte
}

func (r *spoolReader) Next(context.Context) (int, error) {
	if r.spool.read == r.spool.size {
		return 0, io.EOF
	}
	if value.Poison {
		value.Spoil(r.frame)
	}
	if err := r.take(frameHeader); err != nil {
		return 0, err
	}
	err := r.take(int(binary.LittleEndian.Uint64(r.frame)))
	return len(r.frame), err
}

func (r *spoolReader) take(n int) error {
	r.frame = slices.Grow(r.frame[:0], n)[:n]
	_, err := io.ReadFull(io.NewSectionReader(r.spool.file, r.spool.read, int64(n)), r.frame)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	r.spool.read += int64(n)
	return spoolError(err)
}

func (r *spoolReader) Decode(b *record.Batch, _ bool) error {
	decodeFrame(r.frame, b, &r.spool.shelf)
	return nil
}
