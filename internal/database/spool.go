package database

import (
	"errors"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
)

// spool is a result that has been read to its end, so that its connection is free. All but its last chunk is in a
// temporary file. The zero spool is empty.
type spool struct {
	tape scratch.Tape
	// sizes has an entry for each chunk on the tape that is yet to be fetched, from the offset read on.
	sizes []chunkSize
	read  int64
	last  dbms.Chunk
}

type chunkSize struct{ rows, bytes int }

func (s *spool) fill(cursor dbms.Cursor) error {
	for {
		s.last.Reset()
		if err := cursor.Fetch(&s.last); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.sizes = append(s.sizes, chunkSize{s.last.Rows, len(s.last.Data)})
		if err := s.tape.Record(s.last.Data); err != nil {
			return err
		}
	}
}

func (s *spool) Fetch(chunk *dbms.Chunk) error {
	if len(s.sizes) == 0 {
		*chunk, s.last = s.last, dbms.Chunk{}
		return io.EOF
	}
	size := s.sizes[0]
	chunk.Rows, chunk.Data = size.rows, slices.Grow(chunk.Data, size.bytes)[:size.bytes]
	_, err := s.tape.ReadAt(chunk.Data, s.read)
	s.sizes, s.read = s.sizes[1:], s.read+int64(size.bytes)
	return err
}

func (s *spool) close() {
	s.tape.Close()
	*s = spool{}
}
