package spark

// This file has the targets through which a worker stores blobs.

import (
	"bufio"
	"encoding/binary"
	"io"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/query"
	"github.com/rowsmith/rowsmith/internal/record"
)

// blobSize is about how large a blob is at most. Each passes through an executor's heap in one piece.
const blobSize = 8 << 20

// The names of a task's outputs, apart from its exits.
const logOutput, parcelsOutput = "log", "parcels"

func rejectsOutput(file int) string    { return "rejects " + strconv.Itoa(file) }
func writtenOutput(step string) string { return "write " + step }

// putter stores bytes at a path. more says that the file goes on.
type putter func(path string, data []byte, more bool) error

// sink gathers bytes into blobs, under names that no other try of the task has. What one Write is given stays together.
type sink struct {
	*output
	put    putter
	folder string
	size   int
	// single says that it makes one blob, whatever its size.
	single bool

	buffer []byte
	rows   int64
}

func (w *worker) newSink(name string) *sink {
	w.report.Outputs[name] = &output{}
	return &sink{output: w.report.Outputs[name], put: w.put, folder: w.job.Staging, size: w.job.BlobSize}
}

func (s *sink) Write(p []byte) (int, error) {
	if s.buffer = append(s.buffer, p...); len(s.buffer) < s.size {
		return len(p), nil
	}
	return len(p), s.flush(s.single)
}

// writeRows is Write for blobs that count their rows.
func (s *sink) writeRows(p []byte, rows int) error {
	s.rows += int64(rows)
	_, err := s.Write(p)
	return err
}

// close ends the blob. Unless the sink is single, it may then be given more.
func (s *sink) close() error {
	if len(s.buffer) == 0 && !s.single {
		return nil
	}
	return s.flush(false)
}

func (s *sink) flush(more bool) error {
	if !s.single || s.Blobs == nil {
		s.Blobs = append(s.Blobs, blob{Name: "blob-" + unique()})
	}
	b, data := &s.Blobs[len(s.Blobs)-1], s.buffer
	b.Size, b.Rows, s.buffer, s.rows = b.Size+int64(len(data)), s.rows, s.buffer[:0], 0
	if s.folder == "" {
		return s.put(b.Name, data, more)
	}
	return s.put(s.folder+"/"+b.Name, data, more)
}

func appendText(dst []byte, text string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func appendLogLine(dst []byte, step, line string) []byte {
	return appendText(appendText(dst, step), line)
}

func readLogLine(from *bufio.Reader) (step, line string, err error) {
	for _, text := range []*string{&step, &line} {
		size, err := binary.ReadUvarint(from)
		if err != nil {
			return "", "", err
		}
		bytes := make([]byte, size)
		if _, err := io.ReadFull(from, bytes); err != nil {
			return "", "", err
		}
		*text = string(bytes)
	}
	return step, line, nil
}

// exitTarget stores what encode makes of each batch.
type exitTarget struct {
	lent
	sink   *sink
	encode func(dst []byte, b *record.Batch) ([]byte, error)
}

func (t *exitTarget) NewEncoder() engine.Encoder { return t }
func (t *exitTarget) Prepare() error             { return t.sink.close() }

func (t *exitTarget) Encode(dst []byte, b *record.Batch, _ bool) ([]byte, error) {
	return t.encode(dst, b)
}

func (t *exitTarget) Write(encoded []byte) error {
	_, err := t.sink.Write(encoded)
	return err
}

// rejectsTarget stands for a file of rejects, which the engine treats by whether it is typed.
type rejectsTarget struct {
	*exitTarget
	typed bool
}

func (t rejectsTarget) Unsettled(*record.Field, bool) bool { return t.typed }
func (rejectsTarget) Settle(record.Schema)                 {}

func (w *worker) newExit(e *exit) (_ engine.Target, err error) {
	t, schema := &exitTarget{sink: w.newSink(e.Name)}, w.nodes[e.Port].Schema()
	switch e.Form {
	case table:
		return w.newTable(e, t.sink), nil
	case keyed:
		t.encode, err = w.newKeyer(e, schema, t.sink.output)
		return t, err
	}
	t.sink.Fits, t.sink.Spellings = make([]record.Quantities, len(e.Survey)), make([]query.Spellings, len(e.Watched))
	var watchers []func(string)
	for i := range e.Watched {
		watchers = append(watchers, t.sink.Spellings[i].Watch())
	}
	t.encode = func(dst []byte, b *record.Batch) ([]byte, error) {
		for i, column := range e.Watched {
			for row := range b.Len {
				if v := b.Value(row, column); v.Kind().IsText() {
					watchers[i](v.Str())
				}
			}
		}
		for i, column := range e.Survey {
			for fit, row := &t.sink.Fits[i], 0; row < b.Len && !fit.IsText(); row++ {
				if v := b.Value(row, column); e.Computed {
					fit.Add(v, &schema[column], b.Lines[row])
				} else {
					fit.Fit.Add(v, &schema[column], b.Lines[row])
				}
			}
		}
		return engine.AppendFrame(dst, b)
	}
	return t, nil
}
