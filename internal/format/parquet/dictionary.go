package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/hashprobe"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/value"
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

// appendTo appends the values in the PLAIN encoding.
func (s *stored) appendTo(dst []byte) []byte {
	if s.width != 0 {
		return append(dst, s.data...)
	}
	start := uint32(0)
	for _, end := range s.ends {
		dst, start = append(le.AppendUint32(dst, end-start), s.data[start:end]...), end
	}
	return dst
}

// add appends a value.
func (s *stored) add(v []byte) {
	if s.data = append(s.data, v...); s.width == 0 {
		s.ends = append(s.ends, uint32(len(s.data)))
	}
}

func (s *stored) reset(width int) { s.data, s.width, s.ends = s.data[:0], width, s.ends[:0] }

func bytesType(width int) parquet.Type {
	if width == 0 {
		return parquet.ByteArrayType
	}
	return parquet.FixedLenByteArrayType(width)
}

// dictionary numbers distinct values in the order that they come. Numbers count as their bits, so that -0 isn't 0.
type dictionary struct {
	distinct stored
	// Values of 4 or 8 bytes are found in table, by way of words, and any others in index.
	table *hashprobe.Uint64Table
	words []uint64
	index keyed.Index
}

func (d *dictionary) reset(width int) {
	if d.distinct.reset(width); width != 4 && width != 8 {
		d.index.Reset()
	} else if d.table == nil {
		d.table = hashprobe.NewUint64Table(0, 0.75)
	} else {
		d.table.Reset()
	}
}

// number fills numbers with those of the values from first on, which are added if they are new.
func (d *dictionary) number(numbers []int32, values *stored, first int) {
	if values.width != 4 && values.width != 8 {
		for i := range numbers {
			v := values.at(first + i)
			number, added := d.index.Number(keyed.Hash(value.Borrow(v)), value.Borrow(v))
			if numbers[i] = int32(number); added {
				d.distinct.add(v)
			}
		}
		return
	}
	d.words = slices.Grow(d.words[:0], len(numbers))[:len(numbers)]
	for i := range d.words {
		d.words[i] = uint64(column.Int(values.data, values.width, first+i))
	}
	next := int32(d.table.Len())
	if len(numbers) == 0 || d.table.Probe(d.words, numbers) == 0 {
		return
	}
	for i, number := range numbers {
		if number == next {
			d.distinct.data, next = le.AppendUint64(d.distinct.data, d.words[i])[:len(d.distinct.data)+values.width], next+1
		}
	}
}
