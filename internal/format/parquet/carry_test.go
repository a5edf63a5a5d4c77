package parquet

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func sampleTable(rows, step int) *table {
	t := &table{step: step, schema: record.Schema{{Name: "id", Type: record.Integer}, {Name: "text", Type: record.String}, {Name: "list"}}}
	t.schema[2].Settle(record.Shape{Type: record.List, Item: &record.Shape{Type: record.Integer}})
	for i := range rows {
		items := []value.Value{value.OfLong(int64(i % 5)), value.Nil}
		t.rows = append(t.rows, []value.Value{value.OfLong(int64(i)), value.OfString(fmt.Sprint("é", i%7)), value.OfList(items[:i%3])})
	}
	return t
}

// repeat returns a step that gives each row so many times, by its line, and makes a new column of the first.
func repeat(times func(line int64) int) func(*record.Batch) error {
	return func(b *record.Batch) error {
		var rows []int32
		for row, line := range b.Lines {
			rows = append(rows, slices.Repeat([]int32{int32(row)}, times(line))...)
		}
		b.Select(rows)
		b.Load(0)
		b.Columns[0].Deferred = false
		return nil
	}
}

func TestAChunkIsCopiedOnlyIfItsRowsComeOneToOne(t *testing.T) {
	const rows, step = 3*4096 + 100, 4096
	dir, source := t.TempDir(), sampleTable(rows, 1000)
	from := filepath.Join(dir, "from.parquet")
	must(t, drain(source, leaveAlone, newTarget(t, from, "zstd"), 1))
	for name, changed := range map[string]func(line int64) int{
		"none":                    func(int64) int { return 1 },
		"first dropped":           func(line int64) int { return int(min(line-1, 1)) },
		"last dropped":            func(line int64) int { return int(min(rows-line, 1)) },
		"last batch dropped":      func(line int64) int { return 1 - int((line-1)/(3*step)) },
		"every other batch":       func(line int64) int { return int((line - 1) / step % 2) },
		"one doubled, one absent": func(line int64) int { return 1 + map[int64]int{9000: 1, 9001: -1}[line] },
	} {
		var want []string
		for i, row := range source.spelled() {
			want = append(want, slices.Repeat([]string{row}, changed(int64(i+1)))...)
		}
		var files [2][]byte
		to := filepath.Join(dir, "to.parquet")
		for i, workers := range []int{1, 4} {
			must(t, transfer(from, false, repeat(changed), newTarget(t, to, ""), workers))
			files[i], _ = os.ReadFile(to)
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("%s: the file depends on the number of workers", name)
		}
		if got, err := readRows(to); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: read %d rows, %v; want %d others", name, len(got), err, len(want))
		}
		// Only a chunk that was copied has the input's codec.
		if got := footerAt(t, to).Groups[0].Chunks[2].Meta.Codec; (got == codecs["zstd"]) != (name == "none") {
			t.Errorf("%s: the list's codec is %s", name, got)
		}
	}
}

func footerAt(t *testing.T, path string) *footer {
	source, err := openSource(path, false)
	must(t, err)
	defer source.Close()
	return &source.(*Source).footer
}

func TestARowGroupLargerThanMemoryHoldsIsWrittenWhole(t *testing.T) {
	source, noise := &table{step: 2, schema: record.Schema{{Name: "n", Type: record.Integer}, {Name: "blob", Type: record.Bytes}}}, rand.NewChaCha8([32]byte{})
	for i := range 20 {
		blob := make([]byte, mostHeld/8)
		_, _ = noise.Read(blob)
		source.rows = append(source.rows, []value.Value{value.OfLong(int64(i)), value.OfBytes(string(blob))})
	}
	path := filepath.Join(t.TempDir(), "large.parquet")
	must(t, drain(source, leaveAlone, newTarget(t, path, "none"), 1))
	if got, err := readRows(path); err != nil || !slices.Equal(got, source.spelled()) || len(footerAt(t, path).Groups) != 1 {
		t.Errorf("read %d other rows, %v", len(got), err)
	}
}

func TestACopiedChunkGainsNoCountOfNulls(t *testing.T) {
	var back chunkMeta
	_, err := readThrift(appendThrift(nil, &chunkMeta{Encodings: []format.Encoding{}, Path: []string{}}), &back)
	if err != nil || back.Statistics != (statistics{}) {
		t.Errorf("the statistics are %+v, %v", back.Statistics, err)
	}
}
