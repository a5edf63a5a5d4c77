package plan

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // a pool lets go only at the second
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestFilesThatWaitTheirTurnHoldNoBuffers(t *testing.T) {
	const count, mostEach = 50, 16 << 10
	packers := map[string]func(io.Writer) io.WriteCloser{
		"gz":  func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"zst": func(w io.Writer) io.WriteCloser { packer, _ := zstd.NewWriter(w); return packer },
	}
	for format, text := range map[string]string{"csv": "n\n" + numbered("%d\n", 5000), "jsonl": numbered(`{"n":%d}`+"\n", 500)} {
		for ending, newPacker := range packers {
			var packed bytes.Buffer
			packer := newPacker(&packed)
			if _, err := io.WriteString(packer, text); err != nil || packer.Close() != nil {
				t.Fatal("can't compress", err)
			}
			files := map[string]string{}
			for i := range count {
				files[fmt.Sprintf("%d.%s.%s", i, format, ending)] = packed.String()
			}
			f := flowIn(t, "- read: {path: '*'}\n- write: {path: '-'}", files)
			before := liveBytes()
			p, err := Build(t.Context(), f, Options{Stdout: io.Discard})
			if err != nil {
				t.Fatal(err)
			}
			if each := (liveBytes() - before) / count; each > mostEach {
				t.Errorf("each %s.%s holds %d bytes", format, ending, each)
			}
			p.Close()
		}
	}
}
