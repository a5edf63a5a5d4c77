package spark

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	outputs "github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// TestMain lets the executors run this program as their worker.
func TestMain(m *testing.M) {
	if value.Poison = true; len(os.Args) == 3 && os.Args[1] == "spark-worker" {
		if err := Serve(context.Background(), os.Stdin, os.Stdout, os.Args[2]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		killExecutorIfAsked()
		return
	}
	m.Run()
}

// standIn does what the driver does, with no Spark: it calls the workers one by one, over the same Arrow streams. It
// runs every third task twice, as a retry would.
type standIn struct {
	files string
	// calls counts the requests, and tasks the workers.
	calls, tasks int
}

func newStandIn(t testing.TB) (*Session, *standIn) {
	s, err := newSession(Settings{Stderr: &transcript{}})
	must(t, err)
	t.Cleanup(s.Close)
	cluster := &standIn{files: t.TempDir()}
	s.cluster, s.program = cluster, "rowsmith"
	return s, cluster
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (*standIn) close() {}

func (c *standIn) call(ctx context.Context, method string, arguments map[string]any, reply any) (err error) {
	switch c.calls++; method {
	case "cores":
		*reply.(*int) = 2
	case "connect":
		*reply.(*bool) = false
	case "ship":
		path := arguments["path"].(string)
		return copyFile(path, filepath.Join(c.files, filepath.Base(path)))
	case "run":
		*reply.(*[][]byte), err = c.run(ctx, arguments)
	default:
		err = errors.New("only real Spark can " + method)
	}
	return err
}

type sparkRow struct {
	bucket    int64
	key, data []byte
}

func (c *standIn) run(ctx context.Context, arguments map[string]any) (results [][]byte, _ error) {
	var rows []sparkRow
	for _, line := range arguments["tasks"].([]string) {
		var pieces []piece
		for word := range strings.FieldsSeq(line) {
			text, place, isRange := strings.Cut(word, ":")
			data, err := base64.StdEncoding.DecodeString(text)
			p := piece{literal: data}
			if isRange && err == nil {
				p.path = string(data)
				_, err = fmt.Sscanf(place, "%d:%d", &p.offset, &p.length)
			}
			if pieces = append(pieces, p); err != nil {
				return nil, err
			}
		}
		data, err := io.ReadAll((&Session{}).stream(ctx, pieces))
		if err != nil {
			return nil, err
		}
		given, err := c.work(ctx, arguments["job"].([]byte), data)
		if rows = append(rows, given...); err != nil {
			return nil, err
		}
	}
	if buckets := make([][]byte, arguments["buckets"].(int)); len(buckets) > 0 {
		slices.SortFunc(rows, func(a, b sparkRow) int { return bytes.Compare(a.key, b.key) })
		for _, row := range rows {
			buckets[row.bucket] = append(buckets[row.bucket], row.data...)
		}
		rows = nil
		for _, data := range buckets {
			given, err := c.work(ctx, arguments["sorted_job"].([]byte), data)
			if rows = append(rows, given...); err != nil {
				return nil, err
			}
		}
	}
	for _, row := range rows {
		if len(row.key) > 0 {
			if err := appendTo(string(row.key), row.data); err != nil {
				return nil, err
			}
		} else if results = append(results, row.data); row.bucket != 0 {
			break
		}
	}
	return results, nil
}

func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (c *standIn) work(ctx context.Context, job, data []byte) (rows []sparkRow, _ error) {
	var in, out bytes.Buffer
	b := record.Batch{Len: 2, Lines: []int64{1, 2}, Columns: []record.Column{{Values: []value.Value{value.OfBytes(string(job)), value.OfBytes(string(data))}}}}
	stream := arrow.NewTarget(outputs.ToWriter("input", &in), arrow.Stream, arrow.None)
	err := stream.Open(ctx, record.Schema{{Name: "data", Type: record.Bytes}})
	encoded, lost := stream.NewEncoder().Encode(nil, &b, false)
	err = errors.Join(err, lost, stream.Write(encoded), stream.Prepare())
	if c.tasks++; c.tasks%3 == 0 {
		err = errors.Join(err, Serve(ctx, bytes.NewReader(in.Bytes()), io.Discard, c.files))
	}
	if err := errors.Join(err, Serve(ctx, &in, &out, c.files)); err != nil {
		return nil, err
	}
	source, err := arrow.NewSource(ctx, input.FromReader("output", &out), column.ReadOptions{})
	if err != nil {
		return nil, err
	}
	err = eachBatch(ctx, source, false, false, func(b *record.Batch) error {
		for row := range b.Len {
			rows = append(rows, sparkRow{b.Value(row, 0).Long(), []byte(b.Value(row, 1).Str()), []byte(b.Value(row, 2).Str())})
		}
		return nil
	})
	return rows, err
}
