package arrow

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The tests in package parquet cover both formats: round trips, damage, and what other programs read and write.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeBatches writes a column of text that has a batch for each list.
func writeBatches(t *testing.T, w io.Writer, kind Kind, shape record.Shape, batches ...[]string) (rejects []record.Reject) {
	schema := record.Schema{{Name: "x"}}
	schema[0].Settle(shape)
	target := NewTarget(output.ToWriter("out", w), kind, None)
	must(t, target.Open(t.Context(), schema))
	defer target.Close()
	for _, texts := range batches {
		b := &record.Batch{Len: len(texts), Columns: make([]record.Column, 1), Lines: make([]int64, len(texts))}
		for _, text := range texts {
			b.Columns[0].Values = append(b.Columns[0].Values, value.OfString(text))
		}
		encoded, err := target.NewEncoder().Encode(nil, b, true)
		must(t, err)
		must(t, target.Write(encoded))
		rejects = append(rejects, b.Rejects...)
	}
	must(t, target.Prepare())
	return rejects
}

func TestAStreamGivesABatchBeforeAnyMoreHasCome(t *testing.T) {
	var stream bytes.Buffer
	writeBatches(t, &stream, Stream, record.Shape{Type: record.String}, []string{"a", "b"})
	source, err := NewSource(t.Context(), input.FromReader("in", bytes.NewReader(stream.Bytes()[:stream.Len()-8])), column.ReadOptions{})
	must(t, err)
	defer source.Close()
	reader, b := source.NewReader(), &record.Batch{}
	_, err = reader.Next(t.Context())
	must(t, err)
	must(t, reader.Decode(b, false))
	if values := b.Columns[0].Values; len(values) != 2 || values[1].Str() != "b" {
		t.Errorf("got %v", values)
	}
	if _, err = reader.Next(t.Context()); err == nil || !strings.Contains(err.Error(), "in is cut short") {
		t.Errorf("with no end mark, got %v", err)
	}
}

func TestOneStreamAfterAnotherIsNotTakenForTheFirst(t *testing.T) {
	var streams bytes.Buffer
	for range 2 {
		writeBatches(t, &streams, Stream, record.Shape{Type: record.String})
	}
	source, err := NewSource(t.Context(), input.FromReader("in", &streams), column.ReadOptions{})
	must(t, err)
	defer source.Close()
	if _, err = source.NewReader().Next(t.Context()); err == nil || !strings.Contains(err.Error(), "more bytes follow") {
		t.Errorf("got %v", err)
	}
}

func TestAFileHasOneDictionaryAndAStreamOneForEachBatch(t *testing.T) {
	var batches [2][]string
	for i := range 130 {
		batches[i%2] = append(batches[i%2], strings.Repeat("a", i))
	}
	shape := record.Shape{Type: record.String, Stored: record.Storage{IndexBits: 8}}
	for kind, want := range map[Kind]int{File: 2, Stream: 0} {
		if got := writeBatches(t, io.Discard, kind, shape, batches[:]...); len(got) != want {
			t.Errorf("kind %d rejected %v", kind, got)
		}
	}
}

func TestListsOfAWrongSizeAreRefusedBeforeRoomIsMadeForThem(t *testing.T) {
	schema := func(size int) record.Schema {
		s := record.Schema{{Name: "x"}}
		s[0].Settle(record.Shape{Type: record.List, Item: &record.Shape{Type: record.Number}, Stored: record.Storage{Size: size}})
		return s
	}
	encode := func(size int) ([]byte, error) {
		target := NewTarget(output.ToWriter("out", io.Discard), Stream, None)
		must(t, target.Open(t.Context(), schema(size)))
		return target.NewEncoder().Encode(nil, &record.Batch{Len: 9, Columns: []record.Column{{Values: make([]value.Value, 9)}}}, false)
	}
	if _, err := encode(column.MostItems); err == nil || !strings.Contains(err.Error(), "more than 1 GB") {
		t.Errorf("writing: got %v", err)
	}
	pairs, err := encode(2)
	must(t, err)
	members, err := column.Members(schema(column.MostItems))
	must(t, err)
	source, err := NewSource(t.Context(), input.FromReader("in", bytes.NewReader(append(AppendSchema(nil, members), pairs...))), column.ReadOptions{})
	must(t, err)
	if _, err = source.NewReader().Next(t.Context()); !errors.Is(err, errMisfit) {
		t.Errorf("reading: got %v", err)
	}
}

func TestALargeBatchIsReadFromItsFileUntilThatShrinks(t *testing.T) {
	texts := make([]string, 2*leastMapped>>10)
	for i := range texts {
		texts[i] = fmt.Sprintf("%1024d", i)
	}
	var file bytes.Buffer
	writeBatches(t, &file, File, record.Shape{Type: record.String}, texts)
	path := filepath.Join(t.TempDir(), "large.arrow")
	must(t, os.WriteFile(path, file.Bytes(), 0o644))
	source, err := NewSource(t.Context(), input.FromReader(path, &file), column.ReadOptions{Path: path})
	must(t, err)
	defer source.Close()
	reader, b := source.NewReader(), &record.Batch{}
	_, err = reader.Next(t.Context())
	must(t, err)
	must(t, reader.Decode(b, false))
	if source.batch.mapping == nil {
		t.Skip("files aren't mapped on this system")
	}
	must(t, os.Truncate(path, 0))
	if last := b.Len - 1; b.Value(last, 0).Str() != texts[last] {
		t.Errorf("got %q", b.Value(last, 0).Str())
	}
	_, err = reader.Next(t.Context())
	must(t, err)
	if err = reader.Decode(&record.Batch{}, false); err == nil || !strings.Contains(err.Error(), "large.arrow is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestListsMayNestAsDeepAsTheLimitSays(t *testing.T) {
	shape, v := record.Shape{Type: record.Integer}, value.OfLong(1)
	for depth := 1; depth <= mostDepth+1; depth++ {
		if shape, v = (record.Shape{Type: record.List, Item: new(shape)}), value.OfList([]value.Value{v}); depth < mostDepth {
			continue
		}
		var stream bytes.Buffer
		target := NewTarget(output.ToWriter("out", &stream), Stream, None)
		must(t, target.Open(t.Context(), record.Schema{{Name: "x", Type: record.List, Shape: &shape}}))
		encoded, err := target.NewEncoder().Encode(nil, &record.Batch{Len: 1, Columns: []record.Column{{Values: []value.Value{v}}}}, false)
		if depth > mostDepth {
			if err == nil || !strings.Contains(err.Error(), "nest more than 63 deep") {
				t.Errorf("got %v", err)
			}
			break
		}
		must(t, errors.Join(err, target.Write(encoded), target.Prepare()))
		source, err := NewSource(t.Context(), input.FromReader("in", &stream), column.ReadOptions{})
		must(t, err)
		_, err = source.NewReader().Next(t.Context())
		must(t, err)
	}
}
