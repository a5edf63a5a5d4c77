package spark

// This file is a worker's end of the pipes to the driver's Python, which carry Arrow streams.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	outputs "github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Serve does one task on an executor, whose shipped files are in sparkFiles. What is wrong with the flow or its rows goes
// in the task's report. An error is for Spark to try the task again.
func Serve(ctx context.Context, stdin io.Reader, stdout io.Writer, sparkFiles string) error {
	in, err := openColumn(ctx, stdin)
	if err != nil {
		return err
	}
	out := &rowWriter{target: arrow.NewTarget(outputs.ToWriter("the pipe to Spark", stdout), arrow.Stream, arrow.None)}
	defer out.target.Close()
	if err := out.target.Open(ctx, workerOutput); err != nil {
		return err
	}
	w := &worker{job: &job{}, in: in, patterns: patterns{}, put: out.put}
	if err := decode(in, w.job); err != nil || w.job.Version != version() {
		return fmt.Errorf("the program that the executors were given is version %s, and not that of the one which submitted the flow", version())
	}
	if err := decode(in, &w.task); err != nil {
		return err
	}
	if w.job.Duty == unpackKeyed {
		err = w.unpack(out)
	} else {
		err = w.serve(ctx, out, sparkFiles)
	}
	if err == nil {
		err = out.flush()
	}
	if err != nil {
		return err
	}
	return out.target.Prepare()
}

func (w *worker) serve(ctx context.Context, out *rowWriter, sparkFiles string) (err error) {
	if sparkFiles, err = filepath.Abs(sparkFiles); err != nil {
		return err
	}
	// Spark clears its own folder, even of a task that it has killed.
	if w.folder, err = os.MkdirTemp(sparkFiles, "rowsmith-task-"); err != nil {
		return err
	}
	defer os.RemoveAll(w.folder)
	if w.flow, err = w.job.Flow.load(w.folder, sparkFiles); err != nil {
		return err
	}
	w.side = func(blobs []blob) io.Reader {
		return &chunks{next: func() (data []byte, err error) {
			if len(blobs) == 0 {
				return nil, io.EOF
			}
			data, err = os.ReadFile(filepath.Join(sparkFiles, blobs[0].Name))
			blobs = blobs[1:]
			return data, err
		}}
	}
	rep := w.perform(ctx)
	// A stream that was cut off is no failure of the flow's.
	if _, err := io.Copy(io.Discard, w.in); err != nil {
		return err
	}
	// The survey of JSON needs every report to say where a failure is.
	return out.put("", encode(rep), rep.Failure != nil && w.job.Duty != surveyJSON)
}

// openColumn returns the values of a stream's one column, end to end.
func openColumn(ctx context.Context, stream io.Reader) (io.Reader, error) {
	source, err := arrow.NewSource(ctx, input.FromReader("the pipe from Spark", stream), column.ReadOptions{})
	if err != nil {
		return nil, err
	}
	var (
		b      record.Batch
		joined []byte
	)
	reader := source.NewReader()
	return &chunks{next: func() ([]byte, error) {
		_, err := reader.Next(ctx)
		if b.Reset(); err == nil {
			err = reader.Decode(&b, false)
		}
		if err == nil && len(b.Rejects) > 0 {
			err = b.Rejects[0].Err
		}
		joined = joined[:0]
		for row := range b.Len {
			joined = append(joined, b.Value(row, 0).Str()...)
		}
		return joined, err
	}}, nil
}

// workerOutput is the columns of what a worker gives. For a sort, a key is what Spark sorts a bucket by. Otherwise they are
// as the Store of Job.java takes them.
var workerOutput = record.Schema{{Name: "bucket", Type: record.Integer}, {Name: "key", Type: record.Bytes}, {Name: "data", Type: record.Bytes}}

// rowWriter gathers rows into Arrow batches.
type rowWriter struct {
	target  *arrow.Target
	encoder engine.Encoder
	values  [3][]value.Value
	lines   []int64
	encoded []byte
}

// add takes a row, whose bytes it borrows until flush.
func (w *rowWriter) add(bucket int, key, data []byte) {
	for i, v := range [...]value.Value{value.OfLong(int64(bucket)), value.OfBytes(value.Borrow(key)), value.OfBytes(value.Borrow(data))} {
		w.values[i] = append(w.values[i], v)
	}
	w.lines = append(w.lines, 0)
}

func (w *rowWriter) put(path string, data []byte, flag bool) error {
	bucket := 0
	if flag {
		bucket = 1
	}
	w.add(bucket, []byte(path), data)
	return w.flush()
}

func (w *rowWriter) flush() (err error) {
	if len(w.lines) == 0 {
		return nil
	}
	if w.encoder == nil {
		w.encoder = w.target.NewEncoder()
	}
	b := record.Batch{Len: len(w.lines), Lines: w.lines}
	for i, values := range w.values {
		b.Columns, w.values[i] = append(b.Columns, record.Column{Values: values}), values[:0]
	}
	w.lines = w.lines[:0]
	if w.encoded, err = w.encoder.Encode(w.encoded[:0], &b, false); err != nil {
		return err
	}
	if len(b.Rejects) > 0 {
		return errors.Join(errors.New("a row is too large for Spark"), b.Rejects[0].Err)
	}
	return w.target.Write(w.encoded)
}
