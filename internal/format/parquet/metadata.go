package parquet

// This file has the structs of the format's parquet.thrift, with only the fields that are used. Package format has
// them too, but writes a null count of 0 where it read none, and readers would then skip rows that are null.

import (
	"bytes"
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

type footer struct {
	Version      int32                              `thrift:"1,required"`
	Schema       thrift.Slice[format.SchemaElement] `thrift:"2,required"`
	Rows         int64                              `thrift:"3,required"`
	Groups       thrift.Slice[groupMeta]            `thrift:"4,required"`
	Pairs        thrift.Slice[pair]                 `thrift:"5,optional"`
	CreatedBy    string                             `thrift:"6,optional"`
	ColumnOrders thrift.Slice[format.ColumnOrder]   `thrift:"7,optional"`
	Encryption   thrift.Null[struct{}]              `thrift:"8,optional"`
}

type pair struct {
	Key   string `thrift:"1,required"`
	Value string `thrift:"2,optional"`
}

type groupMeta struct {
	Chunks     thrift.Slice[chunkPlace] `thrift:"1,required"`
	Size       int64                    `thrift:"2,required"`
	Rows       int64                    `thrift:"3,required"`
	Offset     int64                    `thrift:"5,optional"`
	PackedSize int64                    `thrift:"6,optional"`
}

type chunkPlace struct {
	Path   string    `thrift:"1,optional"`
	Offset int64     `thrift:"2,optional,writezero"`
	Meta   chunkMeta `thrift:"3,required"`
}

type chunkMeta struct {
	Type             format.Type                            `thrift:"1,required"`
	Encodings        thrift.Slice[format.Encoding]          `thrift:"2,required"`
	Path             thrift.Slice[string]                   `thrift:"3,required"`
	Codec            format.CompressionCodec                `thrift:"4,required"`
	Values           int64                                  `thrift:"5,required"`
	Size             int64                                  `thrift:"6,required"`
	PackedSize       int64                                  `thrift:"7,required"`
	DataOffset       int64                                  `thrift:"9,required"`
	DictionaryOffset int64                                  `thrift:"11,optional"`
	Statistics       statistics                             `thrift:"12,optional"`
	Pages            thrift.Slice[format.PageEncodingStats] `thrift:"13,optional"`
}

// start returns where the chunk's first page is. Some writers give an offset of 0 for a page that there isn't.
func (m *chunkMeta) start() int64 {
	if m.DictionaryOffset > 0 && (m.DictionaryOffset < m.DataOffset || m.DataOffset == 0) {
		return m.DictionaryOffset
	}
	return m.DataOffset
}

type statistics struct {
	Nulls      thrift.Null[int64]  `thrift:"3,optional"`
	Most       thrift.Null[string] `thrift:"5,optional"`
	Least      thrift.Null[string] `thrift:"6,optional"`
	MostExact  thrift.Null[bool]   `thrift:"7,optional"`
	LeastExact thrift.Null[bool]   `thrift:"8,optional"`
}

type pageHeader struct {
	Type       format.PageType               `thrift:"1,required"`
	Size       int32                         `thrift:"2,required"`
	PackedSize int32                         `thrift:"3,required"`
	Checksum   thrift.Null[int32]            `thrift:"4,optional"`
	First      thrift.Null[firstHeader]      `thrift:"5,optional"`
	Dictionary thrift.Null[dictionaryHeader] `thrift:"7,optional"`
	Second     thrift.Null[secondHeader]     `thrift:"8,optional"`
}

// firstHeader and secondHeader are for the two versions of a data page.
type firstHeader struct {
	Values      int32           `thrift:"1,required"`
	Encoding    format.Encoding `thrift:"2,required"`
	Definitions format.Encoding `thrift:"3,required"`
	Repetitions format.Encoding `thrift:"4,required"`
}

type secondHeader struct {
	Values          int32             `thrift:"1,required"`
	Encoding        format.Encoding   `thrift:"4,required"`
	DefinitionsSize int32             `thrift:"5,required"`
	RepetitionsSize int32             `thrift:"6,required"`
	Compressed      thrift.Null[bool] `thrift:"7,optional"`
}

type dictionaryHeader struct {
	Values   int32           `thrift:"1,required"`
	Encoding format.Encoding `thrift:"2,required"`
}

var protocol = new(thrift.CompactProtocol)

// thriftWriter encodes for one goroutine. The zero thriftWriter is ready.
type thriftWriter struct {
	buffer  bytes.Buffer
	encoder *thrift.Encoder
}

// append appends one of the structs above, which can't fail to encode.
func (w *thriftWriter) append(dst []byte, v any) []byte {
	if w.buffer.Reset(); w.encoder == nil {
		w.encoder = thrift.NewEncoder(protocol.NewWriter(&w.buffer))
	}
	if err := w.encoder.Encode(v); err != nil {
		panic(err)
	}
	return append(dst, w.buffer.Bytes()...)
}

func appendThrift(dst []byte, v any) []byte { return new(thriftWriter).append(dst, v) }

// readThrift decodes the struct that data starts with, and returns its size. Its strings borrow data.
func readThrift(data []byte, v any) (_ int, err error) {
	defer column.Garbled(&err)
	r := protocol.NewReaderFromBytes(data)
	if skim(protocol.NewReaderFromBytes(data), thrift.STRUCT, 0) != nil || thrift.NewDecoder(r).Decode(v) != nil {
		return 0, column.ErrGarbled
	}
	return r.BytesRead(), nil
}

// skim passes over a value, to show that its lists have the items they claim: the decoder would make room on trust.
func skim(r thrift.Reader, t thrift.Type, depth int) (err error) {
	const mostDepth, mostItems = 32, 1 << 20
	switch {
	case depth > mostDepth:
		return errors.ErrUnsupported
	case t == thrift.TRUE || t == thrift.FALSE || t == thrift.I8:
		_, err = r.ReadInt8()
	case t == thrift.I16 || t == thrift.I32 || t == thrift.I64:
		_, err = r.ReadInt64()
	case t == thrift.DOUBLE:
		_, err = r.ReadFloat64()
	case t == thrift.BINARY:
		_, err = r.ReadBytes()
	case t == thrift.LIST:
		var list thrift.List
		if list, err = r.ReadList(); list.Size > mostItems {
			return errors.ErrUnsupported
		}
		for i := int32(0); i < list.Size && err == nil; i++ {
			err = skim(r, list.Type, depth+1)
		}
	case t == thrift.STRUCT:
		for err == nil {
			var field thrift.Field
			if field, err = r.ReadField(); err != nil || field.Type == thrift.STOP {
				break
			} else if field.Type != thrift.TRUE && field.Type != thrift.FALSE { // a field's type holds its truth
				err = skim(r, field.Type, depth+1)
			}
		}
	default:
		return errors.ErrUnsupported
	}
	return err
}
