package database

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

// spool is a result that has been read to its end, so that its connection is free. All but its last chunk is in a
// temporary file. The zero spool is empty.
type spool struct {
	file   *os.File
	chunks int
	last   dbms.Chunk
}

func (s *spool) fill(cursor dbms.Cursor) error {
	for {
		s.last.Reset()
		if err := cursor.Fetch(&s.last); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := s.write(); err != nil {
			return diag.WithHint(fmt.Errorf("can't keep rows in a temporary file: %w", err), "set TMPDIR to a folder with room for them")
		}
	}
	if s.file == nil {
		return nil
	}
	_, err := s.file.Seek(0, io.SeekStart)
	return err
}

func (s *spool) write() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "rowsmith-spool-"); err != nil {
			return err
		}
		os.Remove(s.file.Name()) // where the system refuses, close tries again
	}
	s.chunks++
	if err := binary.Write(s.file, binary.LittleEndian, [2]int64{int64(s.last.Rows), int64(len(s.last.Data))}); err != nil {
		return err
	}
	_, err = s.file.Write(s.last.Data)
	return err
}

func (s *spool) Fetch(chunk *dbms.Chunk) error {
	if s.chunks == 0 {
		*chunk, s.last = s.last, dbms.Chunk{}
		return io.EOF
	}
	s.chunks--
	var sizes [2]int64
	err := binary.Read(s.file, binary.LittleEndian, &sizes)
	if chunk.Rows, chunk.Data = int(sizes[0]), slices.Grow(chunk.Data, int(sizes[1]))[:sizes[1]]; err == nil {
		_, err = io.ReadFull(s.file, chunk.Data)
	}
	if err != nil {
		return fmt.Errorf("can't read back a temporary file: %v", err) //nolint:errorlint // its early end is not that of the rows
	}
	return nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
	*s = spool{}
}
