package spark

// This file takes rows through Spark's sort.
//
// A keyed row is a store.Record. Its key is that of a local sort, and then the row's place in the input, so that the
// sort is stable. Its body is how much of the key decides its bucket, and then the row after its length.

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
)

const (
	// mostSamples bounds the keys that a task reports.
	mostSamples = 128
	// A batch of rows that come from the sort, or that go to it, has at most so many, or about so many bytes.
	batchRows, batchBytes = 2048, 256 << 10
	// recordHeader is the bytes of a store.Record that say how long it is.
	recordHeader = 8
)

// keyer makes keyed rows.
type keyer struct {
	partition, order key.Columns
	// whole says that all of a key decides its bucket, and strict that a bad key isn't the step's to reject.
	whole, strict bool
	task          int
	out           *output
	// stride is how many rows there are for each sample.
	stride int64
}

func (w *worker) newKeyer(e *exit, schema record.Schema, out *output) (_ func([]byte, *record.Batch) ([]byte, error), err error) {
	s := stepNamed(w.flow, e.Step)
	ordering := s.Ordering
	if s.Sort != nil {
		ordering = flow.Ordering{OrderBy: s.Sort.By}
	}
	k := &keyer{whole: e.Whole, strict: s.Sort == nil, task: w.task.Number, out: out, stride: 1}
	k.partition, k.order, err = rowset.OrderingKeys(&ordering, schema)
	return k.encode, err
}

func (k *keyer) encode(dst []byte, b *record.Batch) (_ []byte, err error) {
	origin := slices.Index(k.out.Origins, b.Origin)
	if origin < 0 {
		origin, k.out.Origins = len(k.out.Origins), append(k.out.Origins, b.Origin)
	}
	for row := range b.Len {
		start := len(dst)
		dst, _, err = k.partition.Append(store.Open(dst), b, row)
		deciding := len(dst)
		if err == nil {
			dst, _, err = k.order.Append(dst, b, row)
		}
		if err != nil {
			if k.strict {
				err = &record.Fatal{Err: err}
			}
			b.Reject(row, err)
			return dst[:start], nil
		}
		if dst = binary.BigEndian.AppendUint64(dst, uint64(placeOf(k.task, k.out.Rows))); k.whole {
			deciding = len(dst)
		}
		k.sample(dst[start+recordHeader : deciding])
		body := len(dst)
		dst = binary.LittleEndian.AppendUint64(dst, uint64(deciding-start-recordHeader))
		dst = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(dst, int64(k.task)), int64(origin)), b.Lines[row])
		for column := range b.Columns {
			if dst, err = engine.AppendAt(dst, b, row, column); err != nil {
				return dst[:start], err
			}
		}
		binary.LittleEndian.PutUint32(dst[body+4:], uint32(len(dst)-body-8))
		store.Seal(dst, start, body)
	}
	return dst, nil
}

// placeOf returns a number that orders the rows of a stage as they came.
func placeOf(task int, row int64) int64 { return int64(task)<<40 | row }

func (k *keyer) sample(key []byte) {
	out := k.out
	if out.Rows%k.stride == 0 {
		out.Samples = append(out.Samples, bytes.Clone(key))
	}
	if out.Rows++; len(out.Samples) == mostSamples {
		for i := range mostSamples / 2 {
			out.Samples[i] = out.Samples[2*i]
		}
		out.Samples, k.stride = out.Samples[:mostSamples/2], 2*k.stride
	}
}

// unpack gives Spark each keyed row as a row of its own.
func (w *worker) unpack(out *rowWriter) error {
	bounds := w.job.Bounds
	// The empty key comes first in its bucket, which so starts with its task as any other stream does.
	for bucket := 0; w.task.Number == 0 && bucket <= len(bounds); bucket++ {
		out.add(bucket, nil, encode(task{Number: bucket}))
	}
	in, held := bufio.NewReader(w.in), make([]byte, 0, 2*batchBytes)
	for {
		header, err := in.Peek(recordHeader)
		if len(header) == 0 && errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		start := len(held)
		if held, err = appendRead(held, in, store.Record(header).Size()); err != nil {
			return err
		}
		keyed := store.Record(held[start:])
		bucket, isFirst := slices.BinarySearchFunc(bounds, keyed.Key()[:binary.LittleEndian.Uint32(keyed.Body())], bytes.Compare)
		if isFirst {
			bucket++
		}
		if out.add(bucket, keyed.Key(), keyed.Body()[4:]); len(held) >= batchBytes {
			if err := out.flush(); err != nil {
				return err
			}
			held = held[:0]
		}
	}
}

func appendRead(dst []byte, from io.Reader, n int) ([]byte, error) {
	dst = slices.Grow(dst, n)[:len(dst)+n]
	_, err := io.ReadFull(from, dst[len(dst)-n:])
	return dst, err
}

// sortedRows is the rows of one bucket, and its own reader.
type sortedRows struct {
	schema  record.Schema
	origins [][]string
	from    *bufio.Reader

	claimed []byte
	rows    int
}

func (s *sortedRows) Schema() record.Schema    { return s.schema }
func (s *sortedRows) Size() int64              { return -1 }
func (s *sortedRows) NewReader() engine.Reader { return s }

func (s *sortedRows) Next(context.Context) (int, error) {
	for s.claimed, s.rows = s.claimed[:0], 0; s.rows < batchRows && len(s.claimed) < batchBytes; s.rows++ {
		header, err := s.from.Peek(4)
		if err != nil && s.rows > 0 {
			break
		} else if err != nil {
			return 0, err
		}
		size := int(binary.LittleEndian.Uint32(header))
		_, _ = s.from.Discard(len(header)) // they have been peeked at
		if s.claimed, err = appendRead(s.claimed, s.from, size); err != nil {
			return 0, err
		}
	}
	return len(s.claimed), nil
}

func (s *sortedRows) Decode(b *record.Batch, _ bool) error {
	for range s.schema {
		b.Columns = append(b.Columns, record.Column{Values: b.NewValues(s.rows)})
	}
	d := engine.NewDecoder(s.claimed)
	for ; b.Len < s.rows; b.Len++ {
		if origin := s.origins[d.Int()][d.Int()]; b.Len == 0 {
			b.Origin = origin
		} else if origin != b.Origin {
			b.Origin = rowset.SeveralOrigins
		}
		b.Lines = append(b.Lines, d.Int())
		for column := range b.Columns {
			b.Columns[column].Values[b.Len] = d.Value(column)
		}
	}
	return nil
}
