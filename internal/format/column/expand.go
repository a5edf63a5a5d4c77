package column

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Padding is the room after decompressed bytes, into which a decoder may look.
const Padding = 64

// trusted is how many times its own size a block is believed to expand to, before it has.
const trusted = 64

// ErrSize is the error for a block that doesn't decompress to the size it states.
var ErrSize = errors.New("it doesn't decompress to the size that it states")

// CheckBlock refuses the stated size of a page or a buffer.
func CheckBlock(size int64) error {
	if size < 0 || size > MostBlock {
		return Excessf("it states a size of %d bytes, and the limit is 1 GB", size)
	}
	return nil
}

// Expand returns the size bytes that r decompresses packed to. Memory is taken only as the bytes turn up.
func Expand(r io.Reader, packed []byte, size int) ([]byte, error) {
	out := make([]byte, 0, min(size, trusted*len(packed))+Padding)
	for {
		out = slices.Grow(out, Padding)
		n, err := r.Read(out[len(out):cap(out)])
		switch out = out[:len(out)+n]; {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, Undecompressed(err)
		case len(out) > size || err != nil && len(out) < size:
			return nil, ErrSize
		case err != nil:
			return slices.Grow(out, Padding), nil
		}
	}
}

// Undecompressed words the error of a codec.
func Undecompressed(err error) error { return fmt.Errorf("it can't be decompressed (%w)", err) }

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(0))
})

// Unzstd is Expand for zstd.
func Unzstd(packed []byte, size int) ([]byte, error) {
	if size > trusted*len(packed) && size > 4<<20 {
		r, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MostBlock))
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return Expand(r, packed, size)
	}
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	out, err := decoder.DecodeAll(packed, make([]byte, 0, size+Padding))
	if err != nil {
		return nil, Undecompressed(err)
	} else if len(out) != size {
		return nil, ErrSize
	}
	return out, nil
}

var zstdEncoder = sync.OnceValue(func() *zstd.Encoder {
	// Only an option can be refused, and these are fixed.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true), zstd.WithWindowSize(1<<20))
	return encoder
})

// AppendZstd appends src as one frame.
func AppendZstd(dst, src []byte) []byte { return zstdEncoder().EncodeAll(src, dst) }
