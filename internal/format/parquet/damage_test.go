package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// sampleFile returns the bytes of a small file, and its rows.
func sampleFile(t testing.TB, extension, compression string) ([]byte, []string) {
	source, path := sampleTable(9, 5), filepath.Join(t.TempDir(), "sample"+extension)
	must(t, drain(source, leaveAlone, newTarget(t, path, compression), 1))
	data, err := os.ReadFile(path)
	must(t, err)
	return data, source.spelled()
}

// readDamaged returns the rows of a file, and fails the test if reading it goes wrong in any but the proper way.
func readDamaged(t testing.TB, path string, data []byte) ([]string, error) {
	must(t, os.WriteFile(path, data, 0o644))
	rows, err := readRows(path)
	if bug, is := errors.AsType[*diag.Bug](err); is || err != nil && !strings.Contains(err.Error(), path) {
		t.Fatalf("%v %+v\n%q", err, bug, data)
	}
	return rows, err
}

func TestAFileThatIsCutAnywhereIsRefused(t *testing.T) {
	for _, extension := range extensions {
		data, _ := sampleFile(t, extension, "")
		path := filepath.Join(t.TempDir(), "cut"+extension)
		for size := range data {
			if _, err := readDamaged(t, path, data[:size]); err == nil {
				t.Fatalf("the first %d of the %d bytes of %s were taken for all", size, len(data), extension)
			}
		}
	}
}

func TestNoChangedByteCausesAPanicOrTakesMuchMemory(t *testing.T) {
	for _, c := range [][2]string{{".parquet", "snappy"}, {".arrow", "none"}, {".arrows", "zstd"}} {
		data, want := sampleFile(t, c[0], c[1])
		path := filepath.Join(t.TempDir(), "changed"+c[0])
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for at := range data {
			changed := slices.Clone(data)
			changed[at] ^= []byte{0x7F, 0x01, 0xFF}[at%3]
			// Only Parquet's pages have checksums.
			rows, err := readDamaged(t, path, changed)
			if inPages := c[0] == ".parquet" && at < len(data)-8-int(le.Uint32(data[len(data)-8:])); inPages && err == nil && !slices.Equal(rows, want) {
				t.Errorf("with byte %d changed, the rows are %q", at, rows)
			}
		}
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 256<<20 {
			t.Errorf("%s took %d MB in all", c[0], (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestNoChangedByteOfArrowsOwnLayoutsCausesAPanic(t *testing.T) {
	text, one := value.OfString("longer than a view holds"), value.OfLong(1)
	source := &table{step: 2, rows: make([][]value.Value, 2)}
	for i, c := range []struct {
		shape record.Shape
		v     value.Value
	}{
		{record.Shape{Type: record.String, Stored: record.Storage{IndexBits: 8}}, text},
		{record.Shape{Type: record.String, Stored: record.Storage{Layout: record.View}}, text},
		{record.Shape{Type: record.List, Item: &record.Shape{Type: record.Integer}, Stored: record.Storage{Layout: record.View}}, value.OfList([]value.Value{one})},
		{record.Shape{Type: record.List, Item: &record.Shape{Type: record.Integer}, Stored: record.Storage{Size: 1}}, value.OfList([]value.Value{one})},
		{column.MapOf(record.Shape{Type: record.String}, record.Shape{Type: record.Integer}), value.OfRecord([]value.Member{{Name: "k", Value: one}})},
	} {
		source.schema = append(source.schema, record.Field{Name: fmt.Sprint(i), Type: c.shape.Type, Shape: &c.shape})
		source.rows[0], source.rows[1] = append(source.rows[0], c.v), append(source.rows[1], value.Nil)
	}
	path := filepath.Join(t.TempDir(), "layouts.arrows")
	must(t, drain(source, leaveAlone, newTarget(t, path, ""), 1))
	data, err := os.ReadFile(path)
	must(t, err)
	for at := range data {
		changed := slices.Clone(data)
		changed[at] ^= []byte{0x7F, 0x01, 0xFF}[at%3]
		_, _ = readDamaged(t, path, changed)
	}
}

func TestADamagedPageIsNotCopied(t *testing.T) {
	data, _ := sampleFile(t, ".parquet", "none")
	data[bytes.Index(data, []byte("é3"))]++
	dir := t.TempDir()
	from := filepath.Join(dir, "from.parquet")
	must(t, os.WriteFile(from, data, 0o644))
	err := transfer(from, false, leaveAlone, newTarget(t, filepath.Join(dir, "to.parquet"), ""), 1)
	if err == nil || !strings.Contains(err.Error(), `(row group 1, column "text"): its checksum is wrong`) {
		t.Errorf("got %v", err)
	}
}

func fuzzReading(f *testing.F, extension string) {
	for _, compression := range []string{"none", "lz4", "zstd"} {
		data, _ := sampleFile(f, extension, compression)
		f.Add(data)
	}
	path := filepath.Join(f.TempDir(), "fuzzed"+extension)
	f.Fuzz(func(t *testing.T, data []byte) { _, _ = readDamaged(t, path, data) })
}

func FuzzParquet(f *testing.F)     { fuzzReading(f, ".parquet") }
func FuzzArrowFile(f *testing.F)   { fuzzReading(f, ".arrow") }
func FuzzArrowStream(f *testing.F) { fuzzReading(f, ".arrows") }

// FuzzPage reaches the decoders, which a page's checksum keeps FuzzParquet from.
func FuzzPage(f *testing.F) {
	shapes := []record.Shape{
		{Type: record.String}, {Type: record.Boolean}, column.Whole(32, true), {Type: record.Decimal, Digits: 30}, {Type: record.Number},
	}
	for encoding := range byte(10) {
		f.Add(encoding, encoding, byte(3), []byte("\x05\x07"), []byte("\x80\x01\x04\x03\x02\x02\x00\x00\x00\x00abcdef"))
	}
	f.Fuzz(func(t *testing.T, shape, encoding, levels byte, definitions, data []byte) {
		_, schema, err := layOut([]record.Member{{Name: "x", Shape: shapes[int(shape)%len(shapes)]}})
		must(t, err)
		c := &chunk{leaf: schema.leaves[0], group: &group{source: &Source{file: &column.File{}}}, dictionary: make([]value.Value, 2)}
		p := &page{chunk: c, levels: int(levels)}
		if p.decodeParts(nil, definitions, format.Encoding(encoding), slices.Clone(data)) == nil {
			_ = p.spread(make([]value.Value, levels), 0, &value.Arena{})
		}
	})
}

func TestRunsThatDoNotMatchTheirPageAreRefusedBeforeRoomIsMadeForThem(t *testing.T) {
	for name, c := range map[string]struct {
		shape    record.Shape
		encoding format.Encoding
		data     string
	}{
		"a run of a billion indexes": {column.Whole(64, true), format.RLEDictionary, "\x01\xfe\xff\xff\xff\x07\x01"},
		"too few indexes":            {column.Whole(64, true), format.RLEDictionary, "\x08\x03\x01\x01"},
		"two billion deltas":         {column.Whole(64, true), format.DeltaBinaryPacked, "\x80\x01\x04\xff\xff\xff\xff\x07\x00"},
		"deltas cut short":           {column.Whole(64, true), format.DeltaBinaryPacked, "\x80\x01\x04\x03\x00\x00\x08\x00\x00\x00\x01"},
		"two billion suffixes":       {record.Shape{Type: record.String}, format.DeltaByteArray, "\x80\x01\x04\x03\x00\x00\x00\x00\x00\x00\x80\x01\x04\xff\xff\xff\xff\x07\x00"},
		"text past the end":          {record.Shape{Type: record.String}, format.Plain, "\x00\x00\x00\x00\x00\x00\x00\x00\x05\x00\x00\x00a"},
	} {
		_, schema, err := layOut([]record.Member{{Name: "x", Shape: c.shape}})
		must(t, err)
		p := &page{chunk: &chunk{leaf: schema.leaves[0]}}
		if p.decodeValues(c.encoding, slices.Grow([]byte(c.data), padding), 3) == nil {
			t.Errorf("%s passed", name)
		}
	}
}

func TestAPageWithNoChecksumIsCopiedOnlyIfItDecompresses(t *testing.T) {
	page := bytes.Repeat([]byte("abcd"), 50)
	c, packed := &chunk{meta: &chunkMeta{Codec: format.Snappy}}, (&compressor{codec: format.Snappy}).compress(page)
	header := &pageHeader{Size: int32(len(page))}
	must(t, c.checkPage(header, packed))
	if clear(packed[3:]); c.checkPage(header, packed) == nil {
		t.Error("a page that was wiped passed")
	}
}
