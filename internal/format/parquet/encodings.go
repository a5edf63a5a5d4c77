package parquet

// This file decodes the values of a page. Unlike a library's decoders, these are told how many values there are, so
// damaged bytes can't make them take more memory.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/parquet-go/bitpack"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

const oldDictionary = format.PlainDictionary //nolint:staticcheck // many programs still write it

func (p *page) decodeValues(encoding format.Encoding, data []byte, count int) (err error) {
	leaf := p.chunk.leaf
	isInteger := leaf.physical == format.Int32 || leaf.physical == format.Int64
	isBytes := leaf.physical == format.ByteArray || leaf.physical == format.FixedLenByteArray
	switch {
	case encoding == format.Plain:
		return p.decodePlain(data, count)
	case encoding == format.RLEDictionary || encoding == oldDictionary:
		if len(data) == 0 {
			return errShort
		}
		p.indexes, p.dictionary = make([]uint32, count), p.chunk.dictionary
		return decodeHybrid(p.indexes, data[1:], int(data[0]))
	case encoding == format.RLE && leaf.physical == format.Boolean:
		if data, _, err = cutSized(data); err == nil {
			p.data, err = decodeLevels(data, count, 1)
		}
	case encoding == format.DeltaBinaryPacked && isInteger:
		var numbers []int64
		numbers, _, err = decodeDeltas(data, count)
		p.data = make([]byte, 0, len(numbers)*leaf.Width+8)
		for _, n := range numbers {
			p.data = le.AppendUint64(p.data, uint64(n))[:len(p.data)+leaf.Width]
		}
	case encoding == format.DeltaLengthByteArray && leaf.physical == format.ByteArray:
		return p.decodeSuffixes(nil, data, count)
	case encoding == format.DeltaByteArray && isBytes:
		var prefixes []int64
		if prefixes, data, err = decodeDeltas(data, count); err == nil {
			err = p.decodeSuffixes(prefixes, data, count)
		}
	case encoding == format.ByteStreamSplit && leaf.Width > 0 && leaf.physical != format.Boolean:
		if len(data) != count*leaf.Width {
			return errShort
		}
		p.data = make([]byte, len(data))
		for stream := range leaf.Width {
			for i, b := range data[stream*count:][:count] {
				p.data[i*leaf.Width+stream] = b
			}
		}
	default:
		return refuseEncoding(leaf, encoding)
	}
	return err
}

func (p *page) decodePlain(data []byte, count int) error {
	switch leaf := p.chunk.leaf; {
	case leaf.physical == format.Boolean && count <= 8*len(data):
		p.data = make([]byte, count)
		unpackSmall(p.data, data, 1)
		return nil
	case count > len(data)/cmp.Or(leaf.Width, 4):
		return errShort
	case leaf.Width != 0:
		p.data = data
		return nil
	}
	offsets, at, lengths := make([]uint32, count+1), int64(4), uint32(0)
	for i := range count {
		if at > int64(len(data)) {
			return errShort
		}
		length := le.Uint32(data[at-4:])
		offsets[i], at, lengths = uint32(at), at+int64(length)+4, lengths|length
	}
	if at-4 > int64(len(data)) {
		return errShort
	}
	offsets[count] = uint32(at)
	p.setVarying(data, offsets, 4, lengths < utf8.RuneSelf)
	return nil
}

// decodeSuffixes reads lengths and then bytes. With prefixes, each value starts with so much of the one before it.
func (p *page) decodeSuffixes(prefixes []int64, data []byte, count int) error {
	lengths, data, err := decodeDeltas(data, count)
	if err != nil {
		return err
	}
	offsets := make([]uint32, count+1)
	var taken, total, last int64
	for i, length := range lengths {
		var prefix int64
		if prefixes != nil {
			prefix = int64(int32(prefixes[i]))
		}
		length = int64(int32(length))
		if taken += length; length < 0 || prefix < 0 || prefix > last || taken > int64(len(data)) {
			return errShort
		}
		if last, total = prefix+length, total+prefix+length; p.chunk.leaf.Width != 0 && last != int64(p.chunk.leaf.Width) {
			return errShort
		}
		if offsets[i+1] = uint32(total); total > column.MostBlock {
			return column.CheckBlock(total)
		}
	}
	if prefixes != nil {
		whole := make([]byte, 0, total)
		for i := range count {
			length := int32(lengths[i])
			whole = append(append(whole, whole[offsets[max(i-1, 0)]:][:int32(prefixes[i])]...), data[:length]...)
			data = data[length:]
		}
		data = whole
	}
	p.setVarying(data, offsets, 0, false)
	return nil
}

// varints reads numbers from the front of data. Once that fails they are all 0.
type varints struct {
	data   []byte
	failed bool
}

func (v *varints) unsigned() uint64 {
	u, n := binary.Uvarint(v.data)
	if v.failed = v.failed || n <= 0; v.failed {
		return 0
	}
	v.data = v.data[n:]
	return u
}

func (v *varints) signed() int64 {
	u := v.unsigned()
	return int64(u>>1) ^ -int64(u&1)
}

// take returns up to n bytes, of which there must be least. A writer needn't pad its last run.
func (v *varints) take(least, n int) []byte {
	if v.failed = v.failed || len(v.data) < least; v.failed {
		return nil
	}
	taken := v.data[:min(n, len(v.data))]
	v.data = v.data[len(taken):]
	return taken
}

// decodeDeltas reads DELTA_BINARY_PACKED, and returns too what follows it.
func decodeDeltas(data []byte, count int) ([]int64, []byte, error) {
	v := varints{data: data}
	block, parts, total, first := v.unsigned(), v.unsigned(), v.unsigned(), v.signed()
	if v.failed || block > math.MaxInt32 || parts == 0 || block%parts != 0 || block/parts%8 != 0 || block == 0 || total != uint64(count) {
		return nil, nil, errShort
	}
	numbers, size := append(make([]int64, 0, count), first), int(block/parts)
	for len(numbers) < count && !v.failed {
		least := v.signed()
		for _, width := range v.take(int(parts), int(parts)) {
			at, n := len(numbers), min(size, count-len(numbers))
			if n == 0 {
				break
			}
			packed := v.take((n*int(width)+7)/8, size*int(width)/8)
			if v.failed || width > 64 {
				return nil, nil, errShort
			}
			if numbers = numbers[:at+n]; width > 0 {
				bitpack.Unpack(numbers[at:], slices.Grow(packed, bitpack.PaddingInt64), uint(width))
			}
			for i := at; i < at+n; i++ {
				numbers[i] += numbers[i-1] + least
			}
		}
	}
	if v.failed {
		return nil, nil, errShort
	}
	return numbers, v.data, nil
}

// decodeHybrid fills dst, which is zero, from runs that are each of one value or bit-packed.
func decodeHybrid[T byte | uint32](dst []T, data []byte, width int) error {
	if width > 32 {
		return errors.New("its values are more than 32 bits wide")
	}
	for v := (varints{data: data}); len(dst) > 0 && width > 0; {
		header := v.unsigned()
		n := int(min(header>>1, math.MaxInt32))
		if header&1 == 0 {
			var word [4]byte
			copy(word[:], v.take((width+7)/8, (width+7)/8))
			repeated := le.Uint32(word[:])
			if v.failed || uint64(repeated)>>width != 0 {
				return errShort
			}
			n = min(n, len(dst))
			for i := range dst[:n] {
				dst[i] = T(repeated)
			}
			dst = dst[n:]
			continue
		}
		part := dst[:min(8*n, len(dst))]
		packed := v.take((len(part)*width+7)/8, n*width)
		if dst = dst[len(part):]; v.failed {
			return errShort
		}
		switch part := any(part).(type) {
		case []byte:
			unpackSmall(part, packed, width)
		case []uint32:
			bitpack.Unpack(part, slices.Grow(packed, bitpack.PaddingInt32), uint(width))
		}
	}
	return nil
}

// unpackSmall reads values of up to 8 bits, the lowest first.
func unpackSmall(dst, packed []byte, width int) {
	var held, count uint
	for i := range dst {
		if count < uint(width) {
			held, count, packed = held|uint(packed[0])<<count, count+8, packed[1:]
		}
		dst[i], held, count = byte(held&(1<<width-1)), held>>width, count-uint(width)
	}
}

// isOneRun reports whether levels start with a run of count that are all the same.
func isOneRun(levels []byte, count int, level byte) bool {
	header, n := binary.Uvarint(levels)
	return n > 0 && n < len(levels) && header&1 == 0 && header>>1 >= uint64(count) && levels[n] == level
}
