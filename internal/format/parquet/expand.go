package parquet

// This file decompresses pages, to no more than their stated size.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

// padding is the room after decompressed bytes, into which a decoder may look.
const padding = 64

// trusted is how many times its own size a block is believed to expand to, before it has.
const trusted = 64

// readAll returns the size bytes that r decompresses packed to. Memory is taken only as the bytes turn up.
func readAll(r io.Reader, packed []byte, size int) ([]byte, error) {
	out := make([]byte, 0, min(size, trusted*len(packed))+padding)
	for {
		out = slices.Grow(out, padding)
		n, err := r.Read(out[len(out):cap(out)])
		switch out = out[:len(out)+n]; {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, undecompressed(err)
		case len(out) > size || err != nil && len(out) < size:
			return nil, column.ErrSize
		case err != nil:
			return slices.Grow(out, padding), nil
		}
	}
}

// undecompressed words the error of a codec.
func undecompressed(err error) error { return fmt.Errorf("it can't be decompressed (%w)", err) }

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(0))
})

// unzstd is readAll for zstd.
func unzstd(room, packed []byte, size int) ([]byte, error) {
	if size > trusted*len(packed) && size > 4<<20 {
		r, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(column.MostBlock))
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return readAll(r, packed, size)
	}
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	out, err := decoder.DecodeAll(packed, roomFor(room, size)[:0:size+padding])
	if err != nil {
		return nil, undecompressed(err)
	} else if len(out) != size {
		return nil, column.ErrSize
	}
	return out, nil
}

// roomFor returns size bytes with padding after them, in room or else in new memory, with some to spare for the next page.
func roomFor(room []byte, size int) []byte {
	if cap(room) < size+padding {
		return make([]byte, size, size+size/16+padding)
	}
	return room[:size]
}

// mostRatio is more than a byte of Snappy or LZ4 can expand to.
const mostRatio = 256

// expand decompresses a page, into room or else new memory, with padding after it.
func expand(room []byte, codec format.CompressionCodec, packed []byte, size int) (out []byte, err error) {
	switch codec {
	case format.Zstd:
		return unzstd(room, packed, size)
	case format.Brotli:
		return readAll(brotli.NewReader(bytes.NewReader(packed)), packed, size)
	case format.Gzip:
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, undecompressed(err)
		}
		return readAll(r, packed, size)
	}
	if size > mostRatio*len(packed) {
		return nil, column.ErrSize
	}
	n := len(packed)
	switch out = roomFor(room, size); codec {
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
		return nil, undecompressed(err)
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
