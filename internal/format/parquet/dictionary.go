package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/encoding/plain"
)

// stored is a leaf's values, one after another.
type stored struct {
	data []byte
	// width is the bytes of each, or 0 if that varies. ends then holds where each one ends.
	width int
	ends  []uint32
}

func (s *stored) len() int {
	if s.width == 0 {
		return len(s.ends)
	}
	return len(s.data) / s.width
}

func (s *stored) at(i int) []byte {
	switch {
	case s.width != 0:
		return s.data[i*s.width:][:s.width]
	case i == 0:
		return s.data[:s.ends[0]]
	}
	return s.data[s.ends[i-1]:s.ends[i]]
}

func (s *stored) as(t parquet.Type) encoding.Values {
	return t.NewValues(s.data, append(make([]uint32, 1, 1+len(s.ends)), s.ends...))
}

// appendTo appends the values in the PLAIN encoding.
func (s *stored) appendTo(dst []byte) []byte {
	if s.width != 0 {
		return append(dst, s.data...)
	}
	dst = slices.Grow(dst, len(s.data)+plain.ByteArrayLengthSize*len(s.ends))
	encoded, _ := parquet.ByteArrayType.Encode(dst[len(dst):], s.as(parquet.ByteArrayType), new(plain.Encoding)) // any bytes will do
	return append(dst, encoded...)
}

func bytesType(width int) parquet.Type {
	if width == 0 {
		return parquet.ByteArrayType
	}
	return parquet.FixedLenByteArrayType(width)
}

// dictionary numbers distinct values in the order that they come. Numbers count as their bits, so that -0 isn't 0.
type dictionary struct {
	table parquet.Dictionary
	width int
	boxed []parquet.Value
}

func (d *dictionary) reset(width int) {
	if d.table != nil {
		d.table.Reset()
		return
	}
	t := bytesType(width)
	if width == 4 || width == 8 {
		t = parquet.Int(8 * width).Type()
	}
	d.table, d.width = t.NewDictionary(0, 0, t.NewValues(nil, nil)), width
}

// number fills numbers with those of the values from first on, which are added if they are new.
func (d *dictionary) number(numbers []int32, values *stored, first int) {
	if len(numbers) == 0 {
		return // Insert would make a pointer that isn't valid
	}
	d.boxed = slices.Grow(d.boxed[:0], len(numbers))[:len(numbers)]
	for i := range d.boxed {
		switch v := values.at(first + i); d.width {
		case 4:
			d.boxed[i] = parquet.Int32Value(int32(le.Uint32(v)))
		case 8:
			d.boxed[i] = parquet.Int64Value(int64(le.Uint64(v)))
		case 0:
			d.boxed[i] = parquet.ByteArrayValue(v)
		default:
			d.boxed[i] = parquet.FixedLenByteArrayValue(v)
		}
	}
	d.table.Insert(numbers, d.boxed)
}

// values borrows the distinct values.
func (d *dictionary) values() *stored {
	all := d.table.Page().Data()
	data, offsets := all.Data()
	return &stored{data, d.width, offsets[min(1, len(offsets)):]}
}
