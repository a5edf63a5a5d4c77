package spark

// This file has the targets through which a worker stores blobs.

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

// blobSize is about how large a blob is at most. Each passes through an executor's heap in one piece.
const blobSize = 8 << 20

// The names of a task's outputs, apart from its exits.
const logOutput = "log"

func rejectsOutput(file int) string    { return "rejects " + strconv.Itoa(file) }
func writtenOutput(step string) string { return "write " + step }

// sink gathers bytes into blobs. What one Write is given stays together.
type sink struct {
	*output
	put    func(name string, data []byte) error
	size   int
	buffer []byte
}

func (w *worker) newSink(name string) *sink {
	w.report.Outputs[name] = &output{}
	return &sink{output: w.report.Outputs[name], put: w.put, size: w.job.BlobSize}
}

func (s *sink) Write(p []byte) (int, error) {
	if s.buffer = append(s.buffer, p...); len(s.buffer) < s.size {
		return len(p), nil
	}
	return len(p), s.flush()
}

// flush stores a blob under a name that no other try of the task has.
func (s *sink) flush() error {
	if len(s.buffer) == 0 {
		return nil
	}
	b, data := blob{"blob-" + unique(), int64(len(s.buffer))}, s.buffer
	s.Blobs, s.buffer = append(s.Blobs, b), s.buffer[:0]
	return s.put(b.Name, data)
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
func (t *exitTarget) Prepare() error             { return t.sink.flush() }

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
	t.sink.Fits = make([]record.Fit, len(e.Survey))
	t.encode = func(dst []byte, b *record.Batch) ([]byte, error) {
		for i, column := range e.Survey {
			for fit, row := &t.sink.Fits[i], 0; row < b.Len && !fit.IsText(); row++ {
				fit.Add(b.Value(row, column), &schema[column], b.Lines[row])
			}
		}
		return engine.AppendFrame(dst, b)
	}
	return t, nil
}

// newWritten returns the target of a write step. settled is nil unless its columns had to be surveyed.
func (w *worker) newWritten(s *flow.Step, settled record.Schema) (_ engine.Target, err error) {
	t := written{sink: w.newSink(writtenOutput(s.Name.Value)), settled: settled}
	if format, _ := step.FormatOf(s.Write.File); format == "parquet" {
		t.Target, err = w.part.Env.NewTargetTo(t.sink, s.Write.File)
		return writtenParquet{t}, err
	}
	t.Target, err = w.part.Env.NewTargetTo(io.Discard, s.Write.File)
	return t, err
}

// written stores what a target's encoders give, for the same target to take where the file is put together.
type written struct {
	engine.Target
	sink    *sink
	settled record.Schema
}

func (t written) Open(ctx context.Context, schema record.Schema) error {
	err := t.Target.Open(ctx, schema)
	if err == nil && len(t.settled) > 0 {
		t.Target.(engine.TypedTarget).Settle(t.settled)
	}
	return err
}

func (t written) Write(encoded []byte) error {
	_, err := t.sink.Write(encoded)
	return err
}

func (t written) Prepare() error { return t.sink.flush() }

// writtenParquet stores a whole file, as the encoders of Parquet leave much to their target.
type writtenParquet struct{ written }

func (writtenParquet) TakesDeferred()               {}
func (t writtenParquet) Write(encoded []byte) error { return t.Target.Write(encoded) }

func (t writtenParquet) Prepare() error {
	if err := t.Target.Prepare(); err != nil {
		return err
	}
	return t.sink.flush()
}
