package engine

import (
	"context"
	"encoding/binary"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// spool holds batches, as frames, in a temporary file. The zero spool is empty. It is written whole and then read once.
type spool struct {
	tape  scratch.Tape
	read  int64
	shelf shelf
}

func (s *spool) write(frames []byte) error { return s.tape.Record(frames) }
func (s *spool) close()                    { s.tape.Close() }
func (s *spool) newReader() Reader         { return &spoolReader{spool: s} }

type spoolReader struct {
	spool *spool
	frame []byte
}

func (r *spoolReader) Next(context.Context) (int, error) {
	if r.spool.read == r.spool.tape.Size() {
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
	_, err := r.spool.tape.ReadAt(r.frame, r.spool.read)
	r.spool.read += int64(n)
	return err
}

func (r *spoolReader) Decode(b *record.Batch, _ bool) error {
	decodeFrame(r.frame, b, &r.spool.shelf)
	return nil
}
