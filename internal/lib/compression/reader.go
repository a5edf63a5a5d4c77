package compression

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// The stated limits. Once a file has given freeBytes, it may grow at most mostRatio times.
const (
	freeBytes  = 256 << 20
	mostRatio  = 1000
	mostWindow = 128 << 20
)

// Reader decompresses a stream.
type Reader struct {
	method Method
	source source
	ahead  bool

	decoder io.Reader
	given   int64
	err     error
}

// source is the compressed bytes. A decoder that works ahead reads them on another goroutine.
type source struct {
	reader io.Reader
	taken  atomic.Int64
	failed atomic.Pointer[error]
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.reader.Read(p)
	s.taken.Add(int64(n))
	if err != nil && !errors.Is(err, io.EOF) {
		s.failed.Store(&err)
	}
	return n, err
}

// NewReader returns what decompresses r. It reads nothing yet. ahead lets it work ahead on other cores,
// which suits only an r that never waits for long; then it must be closed.
func (m Method) NewReader(r io.Reader, ahead bool) *Reader {
	return &Reader{method: m, source: source{reader: r}, ahead: ahead}
}

func (r *Reader) Read(p []byte) (n int, err error) {
	if r.decoder == nil && r.err == nil {
		r.err = r.start()
	}
	if r.err != nil {
		return 0, r.err
	}
	n, err = r.decoder.Read(p)
	switch r.given += int64(n); {
	case r.given > freeBytes && r.given/mostRatio > r.source.taken.Load():
		r.err = fmt.Errorf("it grows more than %d times when decompressed, the most that a file may; if you trust it, decompress it first", mostRatio)
	case err == io.EOF: //nolint:errorlint // a failure may wrap io.EOF
		r.err = err
	case err != nil:
		r.err = r.explain(err)
	}
	return n, r.err
}

func (r *Reader) start() error {
	buffered := bufio.NewReaderSize(&r.source, 128<<10)
	head, err := buffered.Peek(4)
	if err != nil {
		return r.explain(err)
	}
	if !r.method.opens(head) {
		return fmt.Errorf("it is not a %s file, as its name or format says", r.method)
	}
	var decoder io.Reader
	if r.method == Gzip {
		decoder, err = gzip.NewReader(buffered)
	} else {
		workers := 1
		if r.ahead {
			workers = 2
		}
		decoder, err = zstd.NewReader(buffered, zstd.WithDecoderConcurrency(workers), zstd.WithDecoderMaxWindow(mostWindow), zstd.WithDecoderLowmem(false))
	}
	if err != nil {
		return r.explain(err)
	}
	r.decoder = decoder
	return nil
}

// opens reports whether a file of the method can start with these four bytes.
func (m Method) opens(head []byte) bool {
	if m == Gzip {
		return string(head[:2]) == "\x1f\x8b"
	}
	skippable := head[0]&0xF0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18"
	return skippable || string(head) == "\x28\xb5\x2f\xfd"
}

func (r *Reader) explain(err error) error {
	switch failed := r.source.failed.Load(); {
	case failed != nil:
		return *failed
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return fmt.Errorf("the %s data is cut short after %d bytes; get the whole file", r.method, r.source.taken.Load())
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd data is damaged, or needs a window of more than %d MB, the most that a file may", mostWindow>>20)
	}
	return fmt.Errorf("the %s data is damaged, as found after %d bytes of text (%w)", r.method, r.given, err)
}

// Close ends any work ahead, and then lets go of the decoder, whose window may take megabytes.
func (r *Reader) Close() {
	if !r.ahead {
		return
	}
	if decoder, ok := r.decoder.(*zstd.Decoder); ok {
		decoder.Close()
	}
	r.decoder, r.err = nil, fs.ErrClosed
}
