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
	// The frame that was claimed has size bytes, at that offset.
	at    int64
	size  int
	frame []byte
}

func (r *spoolReader) Next(context.Context) (int, error) {
	if r.spool.read == r.spool.tape.Size() {
		return 0, io.EOF
	}
	var header [frameHeader]byte
	if _, err := r.spool.tape.ReadAt(header[:], r.spool.read); err != nil {
		return 0, err
	}
	r.at, r.size = r.spool.read+frameHeader, int(binary.LittleEndian.Uint64(header[:]))
	r.spool.read = r.at + int64(r.size)
	return r.size, nil
}

func (r *spoolReader) Decode(b *record.Batch, _ bool) error {
	if value.Poison {
		value.Spoil(r.frame)
	}
	r.frame = slices.Grow(r.frame[:0], r.size)[:r.size]
	if _, err := r.spool.tape.ReadAt(r.frame, r.at); err != nil {
		return err
	}
	decodeFrame(r.frame, b, &r.spool.shelf)
	return nil
}
