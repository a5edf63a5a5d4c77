package parquet

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/compress/brotli"
	"github.com/parquet-go/parquet-go/compress/gzip"
	"github.com/parquet-go/parquet-go/compress/lz4"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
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

var compressors = [...]compress.Codec{
	format.Zstd: &zstd.Codec{Level: zstd.SpeedFastest}, format.Lz4Raw: &lz4.Codec{Level: lz4.Fastest},
	format.Gzip: &gzip.Codec{Level: gzip.DefaultCompression}, format.Brotli: &brotli.Codec{Quality: 4},
}

// compressor compresses pages for one goroutine.
type compressor struct {
	codec  format.CompressionCodec
	packed []byte
	header pageHeader
	thrift thriftWriter
}

// compress returns bytes that are good until the next call.
func (c *compressor) compress(page []byte) []byte {
	switch room := c.packed[:cap(c.packed)]; c.codec {
	case format.Uncompressed:
		return page
	case format.Snappy:
		c.packed = s2.EncodeSnappy(room, page)
	default:
		c.packed, _ = compressors[c.codec].Encode(room, page) // it goes to memory, so nothing can fail
	}
	return c.packed
}

// appendPage appends a page, and returns too the bytes that it would take uncompressed.
func (c *compressor) appendPage(dst []byte, header pageHeader, page []byte) ([]byte, int) {
	packed := c.compress(page)
	header.Size, header.PackedSize = int32(len(page)), int32(len(packed))
	header.Checksum.Set(int32(crc32.ChecksumIEEE(packed)))
	start := len(dst)
	c.header = header
	dst = c.thrift.append(dst, &c.header)
	return append(dst, packed...), len(dst) - start + len(page)
}
