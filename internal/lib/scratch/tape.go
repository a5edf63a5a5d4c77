package scratch

import (
	"io"
	"os"

	"github.com/rowsmith/rowsmith/internal/lib/diskio"
)

// Tape keeps bytes in a file under TMPDIR that has no name. The zero Tape is empty.
type Tape struct {
	file *os.File
	size int64
}

// Record adds bytes.
func (t *Tape) Record(p []byte) (err error) {
	if t.file == nil {
		if t.file, err = createFleeting(os.TempDir()); err != nil {
			return Explain(err)
		}
	}
	n, err := diskio.File{OS: t.file}.Write(p)
	t.size += int64(n)
	return Explain(err)
}

// Write is Record as an [io.Writer].
func (t *Tape) Write(p []byte) (int, error) {
	before := t.size
	err := t.Record(p)
	return int(t.size - before), err
}

// Size returns how many bytes were recorded.
func (t *Tape) Size() int64 { return t.size }

// Replay returns all that was recorded so far.
func (t *Tape) Replay() *io.SectionReader { return io.NewSectionReader(t.file, 0, t.size) }

// ReadAt fills p from an offset. Several goroutines may call it at once.
func (t *Tape) ReadAt(p []byte, offset int64) (int, error) {
	n, err := t.file.ReadAt(p, offset)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, Explain(err)
}

// Close discards the bytes, and leaves the tape empty.
func (t *Tape) Close() {
	if t.file != nil {
		t.file.Close()
	}
	*t = Tape{}
}
