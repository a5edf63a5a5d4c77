package parquet

// This file divides a file between its row groups, so that each portion can go to another process.

import (
	"io"
	"math"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

// Magic is what a file starts with.
const Magic = magic

// Portion is some neighbouring row groups. Magic, the file's bytes from Start to End, and Footer make a file of them.
type Portion struct {
	Start, End int64
	Footer     []byte
	// Before is how many rows of the file precede its Rows.
	Before, Rows int64
}

// Divide returns a portion of no rows, and then one for each row group, or for as many as it takes to have so many bytes.
// It returns none if the footer can't be trusted: NewSource says why.
func Divide(file io.ReaderAt, size, least int64) ([]Portion, error) {
	whole, err := footerOf(file, size)
	if whole == nil {
		return nil, err
	}
	portions := []Portion{whole.portion(nil, 0, 0)}
	var (
		groups     []groupMeta
		rows       int64
		start, end = int64(math.MaxInt64), int64(0)
	)
	for i, group := range whole.Groups {
		if group.Rows != 0 {
			groups = append(groups, group)
			for _, chunk := range group.Chunks {
				start, end = min(start, chunk.Meta.start()), max(end, chunk.Meta.start()+chunk.Meta.PackedSize)
			}
		}
		if len(groups) == 0 || end-start < least && i < len(whole.Groups)-1 {
			continue
		}
		if start < int64(len(magic)) || end > size || end < start {
			return nil, nil
		}
		p := whole.portion(groups, start, end)
		p.Before, rows = rows, rows+p.Rows
		portions, groups, start, end = append(portions, p), nil, math.MaxInt64, 0
	}
	if rows != whole.Rows && whole.Rows != 0 {
		return nil, nil
	}
	return portions, nil
}

func footerOf(file io.ReaderAt, size int64) (*footer, error) {
	tail := make([]byte, 4+len(magic))
	if size -= int64(len(tail)); size < int64(len(magic)) {
		return nil, nil
	}
	if _, err := file.ReadAt(tail, size); err != nil {
		return nil, err
	}
	length := int64(le.Uint32(tail))
	if string(tail[4:]) != magic || length > min(size, column.MostMetadata) {
		return nil, nil
	}
	data, whole := make([]byte, length), &footer{}
	if _, err := file.ReadAt(data, size-length); err != nil {
		return nil, err
	}
	if _, err := readThrift(data, whole); err != nil || whole.Encryption.Valid {
		return nil, nil
	}
	return whole, nil
}

// portion moves some of the footer's groups to the start of a file.
func (f footer) portion(groups []groupMeta, start, end int64) Portion {
	f.Groups, f.Rows = append([]groupMeta{}, groups...), 0
	for _, group := range groups {
		f.Rows += group.Rows
		for i := range group.Chunks {
			meta := &group.Chunks[i].Meta
			if meta.DictionaryOffset != meta.start() {
				meta.DictionaryOffset = 0
			}
			for _, offset := range []*int64{&meta.DataOffset, &meta.DictionaryOffset} {
				if *offset > 0 {
					*offset -= start - int64(len(magic))
				}
			}
		}
	}
	encoded := appendThrift(nil, &f)
	return Portion{Start: start, End: end, Rows: f.Rows, Footer: append(le.AppendUint32(encoded, uint32(len(encoded))), magic...)}
}
