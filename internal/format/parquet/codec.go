package parquet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

// Compression is how pages are compressed. The zero Compression is Snappy, but lets copied columns stay as they are.
type Compression struct {
	codec format.CompressionCodec
	// given says that codec is for the pages that are encoded, and everywhere that it is for copied ones too.
	given, everywhere bool
}

var codecs = map[string]format.CompressionCodec{
	"none": format.Uncompressed, "snappy": format.Snappy, "zstd": format.Zstd, "gzip": format.Gzip, "lz4": format.Lz4Raw, "brotli": format.Brotli,
}

// ParseCompression returns the compression of that name, which may be empty.
func ParseCompression(name string) (Compression, error) {
	codec, given := codecs[strings.ToLower(name)]
	if !given && name != "" {
		return Compression{}, fmt.Errorf("the compression of Parquet is snappy, zstd, gzip, lz4, brotli or none, not %q", name)
	}
	return Compression{codec, given, given}, nil
}

func (c Compression) written() format.CompressionCodec {
	if !c.given {
		return format.Snappy
	}
	return c.codec
}

// mostRatio is more than a byte of Snappy or LZ4 can expand to.
const mostRatio = 256

// expand decompresses a page, into room or else new memory, with padding after it.
func expand(room []byte, codec format.CompressionCodec, packed []byte, size int) (out []byte, err error) {
	switch codec {
	case format.Zstd:
		return column.Unzstd(packed, size)
	case format.Brotli:
		return column.Expand(brotli.NewReader(bytes.NewReader(packed)), packed, size)
	case format.Gzip:
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, column.Undecompressed(err)
		}
		return column.Expand(r, packed, size)
	}
	if size > mostRatio*len(packed) {
		return nil, column.ErrSize
	}
	n := len(packed)
	switch out = slices.Grow(room[:0], size+column.Padding)[:size]; codec {
	case format.Uncompressed:
		copy(out, packed)
	case format.Snappy:
		if n, err = s2.DecodedLen(packed); err == nil && n == size {
			_, err = s2.Decode(out, packed)
		}
	default:
		if n = size; codec == format.Lz4Raw || !expandHadoop(out, packed) {
			n, err = lz4.UncompressBlock(packed, out)
		}
	}
	if err != nil {
		return nil, column.Undecompressed(err)
	} else if n != size {
		return nil, column.ErrSize
	}
	return out, nil
}

// expandHadoop reads blocks that each have their two sizes before them, as most writers of the old LZ4 codec did.
func expandHadoop(out, packed []byte) bool {
	for len(packed) >= 8 {
		size, packedSize := int64(binary.BigEndian.Uint32(packed)), int64(binary.BigEndian.Uint32(packed[4:]))
		if packed = packed[8:]; size > int64(len(out)) || packedSize > int64(len(packed)) {
			return false
		}
		if n, err := lz4.UncompressBlock(packed[:packedSize], out[:size]); err != nil || int64(n) != size {
			return false
		}
		out, packed = out[size:], packed[packedSize:]
	}
	return len(out)+len(packed) == 0
}

// compressor compresses pages for one goroutine.
type compressor struct {
	codec  format.CompressionCodec
	packed []byte
	lz4    *lz4.Compressor
	stream interface {
		io.WriteCloser
		Reset(io.Writer)
	}
}

// compress returns bytes that are good until the next call. They go to memory with room enough, so nothing can fail.
func (c *compressor) compress(page []byte) []byte {
	switch c.codec {
	case format.Uncompressed:
		return page
	case format.Snappy:
		c.packed = s2.EncodeSnappy(c.room(s2.MaxEncodedLen(len(page))), page)
	case format.Zstd:
		c.packed = column.AppendZstd(c.packed[:0], page)
	case format.Lz4Raw:
		if c.lz4 == nil {
			c.lz4 = new(lz4.Compressor)
		}
		n, _ := c.lz4.CompressBlock(page, c.room(lz4.CompressBlockBound(len(page))))
		c.packed = c.packed[:n]
	default:
		if c.stream == nil && c.codec == format.Gzip {
			c.stream = gzip.NewWriter(nil)
		} else if c.stream == nil {
			c.stream = brotli.NewWriterLevel(nil, 4)
		}
		buffer := bytes.NewBuffer(c.packed[:0])
		c.stream.Reset(buffer)
		_, _ = c.stream.Write(page)
		_ = c.stream.Close()
		c.packed = buffer.Bytes()
	}
	return c.packed
}

func (c *compressor) room(n int) []byte {
	c.packed = slices.Grow(c.packed[:0], n)[:n]
	return c.packed
}

// appendPage appends a page, and returns too the bytes that it would take uncompressed.
func (c *compressor) appendPage(dst []byte, header pageHeader, page []byte) ([]byte, int) {
	packed := c.compress(page)
	header.Size, header.PackedSize = int32(len(page)), int32(len(packed))
	header.Checksum.Set(int32(crc32.ChecksumIEEE(packed)))
	start := len(dst)
	dst = appendThrift(dst, &header)
	return append(dst, packed...), len(dst) - start + len(page)
}
