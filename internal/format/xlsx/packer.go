package xlsx

// This file writes the ZIP archive, and packs the sheet on all cores.

import (
	"archive/zip"
	"hash/crc32"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/klauspost/pgzip"

	"github.com/rowsmith/rowsmith/internal/output"
)

const (
	packBlock      = 512 << 10
	mostPackBlocks = 16
	packLevel      = 2
)

// packer writes an archive whose bytes depend on nothing but its parts.
type packer struct {
	out       *output.File
	archive   *zip.Writer
	deflater  *pgzip.Writer
	abandoned atomic.Bool
}

func newPacker(out *output.File) *packer {
	p := &packer{out: out}
	p.archive = zip.NewWriter(p)
	p.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (_ io.WriteCloser, err error) {
		if p.deflater, err = pgzip.NewWriterLevel(&unwrapper{to: w, header: gzipHeader}, packLevel); err != nil {
			return nil, err
		}
		return p.deflater, p.deflater.SetConcurrency(packBlock, min(2*runtime.GOMAXPROCS(0), mostPackBlocks))
	})
	return p
}

// Write takes the archive's bytes.
func (p *packer) Write(b []byte) (int, error) {
	if p.abandoned.Load() {
		return len(b), nil
	}
	return len(b), p.out.Write(b)
}

// firstDOSDay is 1 January 1980, the earliest that an archive can say.
const firstDOSDay = 1<<5 | 1

// add writes a small part as it is, with its size before it, which readers of a stream need of such a part.
func (p *packer) add(name, content string) error {
	const version = 20
	size := uint64(len(content))
	header := &zip.FileHeader{
		Name: name, CreatorVersion: version, ReaderVersion: version, ModifiedDate: firstDOSDay, //nolint:staticcheck // CreateRaw ignores Modified
		CRC32: crc32.ChecksumIEEE([]byte(content)), CompressedSize64: size, UncompressedSize64: size,
	}
	w, err := p.archive.CreateRaw(header)
	if err == nil {
		_, err = io.WriteString(w, content)
	}
	return err
}

// start begins the one part that is packed.
func (p *packer) start(name string) (io.Writer, error) {
	return p.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
}

// abandon ends the packing, and writes nothing more.
func (p *packer) abandon() {
	if p.abandoned.Store(true); p.deflater != nil {
		p.deflater.Close()
	}
}

// The bytes that gzip puts around a deflated stream.
const (
	gzipHeader  = 10
	gzipTrailer = 8
)

// unwrapper hands on a gzip stream less its header and its trailer.
type unwrapper struct {
	to     io.Writer
	header int
	held   []byte
}

func (u *unwrapper) Write(p []byte) (int, error) {
	skipped := min(u.header, len(p))
	u.header, u.held = u.header-skipped, append(u.held, p[skipped:]...)
	ready := max(len(u.held)-gzipTrailer, 0)
	_, err := u.to.Write(u.held[:ready])
	u.held = u.held[:copy(u.held, u.held[ready:])]
	return len(p), err
}
