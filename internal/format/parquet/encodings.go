package parquet

// This file has parquet-go decode the values of a page. Its decoders take counts on trust and read past a run that is
// cut short, so the runs are first measured against the page's own count.

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/parquet-go/bitpack"
	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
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
		p.dictionary = p.chunk.dictionary
		p.indexes, err = decodeRuns((*rle.Encoding).DecodeInt32, &p.room.indexes, data[1:], int(data[0]), count)
	case encoding == format.RLE && leaf.physical == format.Boolean:
		if data, _, err = cutSized(data); err == nil {
			p.data, err = decodeLevels(&p.room.booleans, data, count, 1)
		}
	case encoding == format.DeltaBinaryPacked && isInteger:
		var numbers []int64
		numbers, _, err = decodeDeltas(data, count, 64)
		p.data = make([]byte, 0, len(numbers)*leaf.Width+8)
		for _, n := range numbers {
			p.data = le.AppendUint64(p.data, uint64(n))[:len(p.data)+leaf.Width]
		}
	case encoding == format.DeltaLengthByteArray && leaf.physical == format.ByteArray:
		return p.decodeLengths(new(delta.LengthByteArrayEncoding).DecodeByteArray, 1, data, count)
	case encoding == format.DeltaByteArray && isBytes:
		return p.decodeLengths(new(delta.ByteArrayEncoding).DecodeByteArray, 2, data, count)
	case encoding == format.ByteStreamSplit && leaf.Width > 0 && leaf.physical != format.Boolean:
		if len(data) != count*leaf.Width {
			return errShort
		}
		p.data, err = new(bytestreamsplit.Encoding).DecodeFixedLenByteArray(make([]byte, len(data)), data, leaf.Width)
	default:
		return refuseEncoding(leaf, encoding)
	}
	return err
}

func (p *page) decodePlain(data []byte, count int) error {
	switch leaf := p.chunk.leaf; {
	case leaf.physical == format.Boolean && count <= 8*len(data):
		p.room.booleans = slices.Grow(p.room.booleans[:0], count)[:count]
		p.data = p.room.booleans
		for i := range p.data {
			p.data[i] = data[i/8] >> (i % 8) & 1
		}
		return nil
	case count > len(data)/cmp.Or(leaf.Width, 4):
		return errShort
	case leaf.Width != 0:
		p.data = data
		return nil
	}
	// The values stay where they are. Their lengths are wiped, so that the whole is text if each of them is.
	offsets, at := append(slices.Grow(p.room.offsets[:0], count+1), 0), 0
	for range count {
		if len(data)-at < 4 || int64(le.Uint32(data[at:])) > int64(len(data)-at-4) {
			return errShort
		}
		size := int(le.Uint32(data[at:]))
		le.PutUint32(data[at:], 0)
		at += 4 + size
		offsets = append(offsets, uint32(at))
	}
	p.data, p.offsets, p.room.offsets, p.gap = data, offsets, offsets, 4
	p.text = p.holdsStrings() && utf8check.Valid(data[:at])
	return nil
}

func (p *page) holdsStrings() bool {
	return p.chunk.leaf.Type == record.String && p.chunk.leaf.Stored.Form != record.AllNull
}

type varyingDecoder func(dst, src []byte, offsets []uint32) ([]byte, []uint32, error)

// decodeVarying gives the page values whose length may vary.
func (p *page) decodeVarying(decode varyingDecoder, data []byte, count int) (err error) {
	defer column.Garbled(&err)
	if p.data, p.offsets, err = decode(nil, data, make([]uint32, 0, count+1)); err != nil || len(p.offsets) <= count {
		return errShort
	}
	leaf := p.chunk.leaf
	for i := 0; i <= count && leaf.Width != 0; i++ {
		if int(p.offsets[i]) != i*leaf.Width {
			return errShort
		}
	}
	p.text = p.holdsStrings() && isText(p.data, p.offsets)
	return nil
}

// isText reports whether each of the values that offsets mark is UTF-8.
func isText(data []byte, offsets []uint32) bool {
	return text.IsASCII(value.Borrow(data)) ||
		utf8check.Valid(data) && !slices.ContainsFunc(offsets, func(at uint32) bool { return int(at) < len(data) && !utf8.RuneStart(data[at]) })
}

// decodeLengths reads values that follow so many lists of lengths. The last list is of the bytes that follow.
func (p *page) decodeLengths(decode varyingDecoder, lists int, data []byte, count int) (err error) {
	var lengths []int64
	var total, stored int64
	rest := data
	for range lists {
		if lengths, rest, err = decodeDeltas(rest, count, 32); err != nil {
			return err
		}
		stored = 0
		for _, length := range lengths {
			stored += int64(uint32(length))
		}
		total += stored
	}
	if stored > int64(len(rest)) {
		return errShort
	} else if err := column.CheckBlock(total); err != nil {
		return err
	}
	return p.decodeVarying(decode, data[:len(data)-len(rest)+int(stored)], count)
}

// varints reads numbers from the front of data. Once that fails they are all 0.
type varints struct {
	data   []byte
	failed bool
}

func (v *varints) next() int {
	u, n := binary.Uvarint(v.data)
	if v.failed = v.failed || n <= 0; v.failed {
		return 0
	}
	v.data = v.data[n:]
	return int(min(u, math.MaxInt32))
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
func decodeDeltas(data []byte, count int, mostBits byte) ([]int64, []byte, error) {
	v := varints{data: data}
	block, parts, total, _ := v.next(), v.next(), v.next(), v.next()
	if v.failed || parts == 0 || block < parts || block%parts != 0 || total != count {
		return nil, nil, errShort
	}
	for size, left := block/parts, count-1; left > 0 && !v.failed; {
		v.next()
		for _, width := range v.take(parts, parts) {
			if left > 0 {
				v.take((min(size, left)*int(width)+7)/8, size*int(width)/8)
				left, v.failed = left-size, v.failed || width > mostBits
			}
		}
	}
	if v.failed {
		return nil, nil, errShort
	}
	numbers, err := new(delta.BinaryPackedEncoding).DecodeInt64(nil, data)
	return numbers, v.data, err
}

// decodeRuns reads count values from runs that are each of one value or bit-packed.
func decodeRuns[T byte | int32](decode func(*rle.Encoding, []T, []byte) ([]T, error), room *[]T, data []byte, width, count int) ([]T, error) {
	const mostSpare = 1 << 16
	v, size, total := varints{data: data}, 0, 0
	for total < count && !v.failed && width > 0 {
		header := v.next()
		n, least, whole := header>>1, (width+7)/8, (width+7)/8
		if header&1 != 0 {
			n, least, whole = 8*n, (min(8*n, count-total)*width+7)/8, n*width
		}
		size, total, v.failed = len(data)-len(v.data)+whole, total+n, v.failed || n == 0
		v.take(least, whole)
	}
	switch {
	case v.failed || total > count+mostSpare || width > 32:
		return nil, errShort
	case width == 0:
		return make([]T, count), nil
	}
	values, err := decode(&rle.Encoding{BitWidth: width}, slices.Grow((*room)[:0], total), slices.Grow(data, max(size-len(data), 0)+bitpack.PaddingInt32)[:size])
	*room = values
	return values[:min(count, len(values))], err
}

// isOneRun reports whether levels start with a run of count that are all the same.
func isOneRun(levels []byte, count int, level byte) bool {
	header, n := binary.Uvarint(levels)
	return n > 0 && n < len(levels) && header&1 == 0 && header>>1 >= uint64(count) && levels[n] == level
}
