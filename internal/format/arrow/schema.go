package arrow

// This file turns shapes into arrow-go's types, and back.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// AppendSchema appends the message that describes columns.
func AppendSchema(dst []byte, members []record.Member) []byte {
	payload, buffer := ipc.GetSchemaPayload(arrow.NewSchema(fieldsOf(members), nil), memory.DefaultAllocator), bytes.NewBuffer(dst)
	_, _ = payload.WritePayload(buffer) // memory takes all that it is given
	return buffer.Bytes()
}

// ReadSchema returns the columns that a schema message describes.
func ReadSchema(message []byte) ([]record.Member, error) {
	if len(message) >= 4 && le.Uint32(message) == continuation {
		message = message[4:]
	}
	if len(message) < 8 {
		return nil, column.ErrGarbled
	}
	_, fields, err := openReader(&messages{schema: message[4:], listed: true})
	return membersOf(fields), err
}

// units holds the ticks in a second, by [arrow.TimeUnit].
var units = [...]int64{1, 1e3, 1e6, 1e9}

var extensions = [...]string{record.UUID: "arrow.uuid", record.JSON: "arrow.json"}

// plainType is a type that has no parameters, and its shape.
type plainType struct {
	arrow.DataType
	shape record.Shape
}

func plainTypes() []plainType {
	stored := func(t record.Type, s record.Storage) record.Shape { return record.Shape{Type: t, Stored: s} }
	large, view := record.Storage{Layout: record.Large}, record.Storage{Layout: record.View}
	whole, fixed, varying := &arrow.PrimitiveTypes, &arrow.FixedWidthTypes, &arrow.BinaryTypes
	return []plainType{
		{arrow.Null, stored(record.String, record.Storage{Form: record.AllNull})}, {fixed.Boolean, record.Shape{Type: record.Boolean}},
		{whole.Int8, column.Whole(8, true)}, {whole.Int16, column.Whole(16, true)}, {whole.Int32, column.Whole(32, true)}, {whole.Int64, column.Whole(64, true)},
		{whole.Uint8, column.Whole(8, false)}, {whole.Uint16, column.Whole(16, false)}, {whole.Uint32, column.Whole(32, false)}, {whole.Uint64, column.Whole(64, false)},
		{fixed.Float16, stored(record.Number, record.Storage{Bits: 16})}, {whole.Float32, stored(record.Number, record.Storage{Bits: 32})},
		{whole.Float64, record.Shape{Type: record.Number}},
		{fixed.Date32, record.Shape{Type: record.Date}}, {fixed.Date64, stored(record.Date, record.Storage{Bits: 64})},
		{fixed.Time32s, column.Ticking(record.Time, 1)}, {fixed.Time32ms, column.Ticking(record.Time, 1e3)},
		{fixed.Time64us, column.Ticking(record.Time, 1e6)}, {fixed.Time64ns, column.Ticking(record.Time, 1e9)},
		{varying.String, record.Shape{Type: record.String}}, {varying.LargeString, stored(record.String, large)}, {varying.StringView, stored(record.String, view)},
		{varying.Binary, record.Shape{Type: record.Bytes}}, {varying.LargeBinary, stored(record.Bytes, large)}, {varying.BinaryView, stored(record.Bytes, view)},
	}
}

// lists holds the types of list whose length varies, by layout.
var lists = [...]arrow.Type{0: arrow.LIST, record.Large: arrow.LARGE_LIST, record.View: arrow.LIST_VIEW, record.Large | record.View: arrow.LARGE_LIST_VIEW}

// widthOf returns the bytes of each value, or 0 if that varies. A Boolean takes a byte.
func widthOf(t arrow.DataType) int {
	if fixed, ok := t.(arrow.FixedWidthDataType); ok {
		return (fixed.BitWidth() + 7) / 8
	}
	return 0
}

// field is a column of an input, or a part of one.
type field struct {
	column.Scalar
	name     string
	children []*field
}

func membersOf(fields []*field) []record.Member {
	members := make([]record.Member, len(fields))
	for i, f := range fields {
		members[i] = record.Member{Name: f.name, Shape: f.Shape}
	}
	return members
}

// openReader reads the schema that messages start with.
func openReader(m *messages) (*ipc.Reader, []*field, error) {
	r, err := ipc.NewReaderFromMessageReader(m, ipc.WithAllocator(m), ipc.WithEnsureNativeEndian(false))
	if err != nil {
		return nil, nil, m.explain(err)
	} else if !r.Schema().IsNativeEndian() {
		return nil, nil, column.Refusef("it is big-endian, which is not supported")
	}
	fields := make([]*field, r.Schema().NumFields())
	for i, from := range r.Schema().Fields() {
		if fields[i], err = readField(from.Name, from); err != nil {
			return nil, nil, err
		}
	}
	return r, fields, nil
}

// readField reads the column of that name, or a part of it.
func readField(name string, from arrow.Field) (f *field, err error) {
	if !utf8.ValidString(from.Name) {
		return nil, errors.New("a column's name is not UTF-8")
	}
	f, t := &field{name: from.Name}, from.Type
	extension, _ := from.Metadata.GetValue(ipc.ExtensionTypeKeyName)
	if known, ok := t.(arrow.ExtensionType); ok {
		extension, t = known.ExtensionName(), known.StorageType()
	}
	indexed, _ := t.(*arrow.DictionaryType)
	if indexed != nil {
		t = indexed.ValueType
	}
	if nested, ok := t.(arrow.NestedType); ok {
		for _, part := range nested.Fields() {
			child, err := readField(name, part)
			if f.children = append(f.children, child); err != nil {
				return nil, err
			}
		}
	}
	if f.Shape, err = shapeOf(name, t, f.children); err != nil {
		return nil, err
	}
	switch {
	case extension == extensions[record.UUID] && f.Type == record.Bytes && f.Stored.Size == 16:
		f.Shape = record.Shape{Type: record.String, Stored: record.Storage{Form: record.UUID}}
	case extension == extensions[record.JSON] && f.Type == record.String && f.Stored.Form == 0:
		f.Stored.Form = record.JSON
	case strings.HasSuffix(extension, "parquet.variant"):
		return nil, column.RefuseType(name, "variant")
	}
	if indexed != nil {
		f.Stored.IndexBits, f.Stored.UnsignedIndex = 8*widthOf(indexed.IndexType), arrow.IsUnsignedInteger(indexed.IndexType.ID())
	}
	f.Stored.Required, f.Width = !from.Nullable && f.Stored.Form != record.AllNull, widthOf(t)
	f.Zone, err = column.ZoneOf(name, &f.Shape)
	return f, err
}

func shapeOf(name string, t arrow.DataType, children []*field) (s record.Shape, _ error) {
	sound := true
	switch t := t.(type) {
	case arrow.DecimalType:
		s = record.Shape{Type: record.Decimal, Digits: int(t.GetPrecision()), Scale: int(t.GetScale())}
		if t.BitWidth() != decimalBits(&s) {
			s.Stored.Bits = t.BitWidth()
		}
		sound = s.Digits > 0 && s.Digits <= map[int]int{32: 9, 64: 18, 128: 38, 256: column.MostDigits}[t.BitWidth()] && max(s.Scale, -s.Scale) <= 1000
	case *arrow.TimestampType:
		if s = column.Ticking(record.Timestamp, units[t.Unit]); t.TimeZone != "UTC" {
			s.Stored.Zone = t.TimeZone
		}
		s.Zoned = t.TimeZone != ""
	case *arrow.FixedSizeBinaryType:
		s.Type, s.Stored.Size, sound = record.Bytes, t.ByteWidth, t.ByteWidth > 0 && t.ByteWidth <= column.MostBlock
	case *arrow.StructType:
		s = record.Shape{Type: record.Record, Members: membersOf(children)}
	case *arrow.MapType:
		s = column.MapOf(children[0].children[0].Shape, children[0].children[1].Shape)
	case *arrow.FixedSizeListType:
		s = record.Shape{Type: record.List, Item: &children[0].Shape, Stored: record.Storage{Size: int(t.Len())}}
		sound = t.Len() > 0 && t.Len() <= column.MostItems
	case arrow.ListLikeType:
		s = record.Shape{Type: record.List, Item: &children[0].Shape, Stored: record.Storage{Layout: record.Layout(slices.Index(lists[:], t.ID()))}}
	default:
		for _, plain := range plainTypes() {
			if arrow.TypeEqual(plain.DataType, t) {
				return plain.shape, nil
			}
		}
		return s, column.RefuseType(name, strings.ReplaceAll(t.Name(), "_", " "))
	}
	if !sound {
		return s, fmt.Errorf("the type of column %s makes no sense", diag.Quote(name))
	}
	return s, nil
}

func decimalBits(s *record.Shape) int {
	if s.Digits > 38 {
		return 256
	}
	return cmp.Or(s.Stored.Bits, 128)
}

// isIndexed reports whether a shape is written with a dictionary.
func isIndexed(s *record.Shape) bool {
	return s.Stored.IndexBits != 0 && !column.IsNested(s) && s.Stored.Form != record.AllNull
}

func fieldsOf(members []record.Member) []arrow.Field {
	fields := make([]arrow.Field, len(members))
	for i := range members {
		fields[i] = fieldOf(members[i].Name, &members[i].Shape)
	}
	return fields
}

func fieldOf(name string, s *record.Shape) arrow.Field {
	f := arrow.Field{Name: name, Type: typeOf(s), Nullable: !s.Stored.Required || s.Stored.Form == record.AllNull}
	if form := s.Stored.Form; form == record.UUID || form == record.JSON {
		f.Metadata = arrow.NewMetadata([]string{ipc.ExtensionTypeKeyName, ipc.ExtensionMetadataKeyName}, []string{extensions[form], ""})
	}
	if isIndexed(s) {
		f.Type = &arrow.DictionaryType{IndexType: typeOf(new(column.Whole(s.Stored.IndexBits, !s.Stored.UnsignedIndex))), ValueType: f.Type}
	}
	return f
}

// typeOf returns the type of a shape's values, whether or not they are in a dictionary.
func typeOf(s *record.Shape) arrow.DataType {
	like := record.Shape{Type: s.Type, Stored: record.Storage{Layout: s.Stored.Layout}}
	switch form, digits, scale := s.Stored.Form, int32(s.Digits), int32(s.Scale); {
	case form == record.AllNull:
		return arrow.Null
	case form == record.KeyValues:
		entry := fieldsOf(s.Item.Members)
		entry[0].Nullable = false
		return arrow.MapOfFields(entry[0], entry[1])
	case s.Type == record.Record:
		return arrow.StructOf(fieldsOf(s.Members)...)
	case s.Type == record.List && s.Stored.Size != 0:
		return arrow.FixedSizeListOfField(int32(s.Stored.Size), fieldOf("item", s.Item))
	case s.Type == record.List:
		item := fieldOf("item", s.Item)
		return []arrow.DataType{arrow.ListOfField(item), arrow.LargeListOfField(item), arrow.ListViewOfField(item), arrow.LargeListViewOfField(item)}[s.Stored.Layout]
	case form == record.UUID:
		return &arrow.FixedSizeBinaryType{ByteWidth: 16}
	case s.Type == record.Bytes && s.Stored.Size != 0:
		return &arrow.FixedSizeBinaryType{ByteWidth: s.Stored.Size}
	case s.Type == record.Integer || form == record.Unsigned:
		like = column.Whole(column.Bits(s), form != record.Unsigned)
	case s.Type == record.Decimal:
		return map[int]arrow.DataType{
			32: &arrow.Decimal32Type{Precision: digits, Scale: scale}, 64: &arrow.Decimal64Type{Precision: digits, Scale: scale},
			128: &arrow.Decimal128Type{Precision: digits, Scale: scale}, 256: &arrow.Decimal256Type{Precision: digits, Scale: scale},
		}[decimalBits(s)]
	case s.Type == record.Timestamp:
		t := &arrow.TimestampType{Unit: arrow.TimeUnit(slices.Index(units[:], column.Unit(s)))}
		if s.Zoned {
			t.TimeZone = cmp.Or(s.Stored.Zone, "UTC")
		}
		return t
	case s.Type == record.Time:
		like = column.Ticking(record.Time, column.Unit(s))
	case s.Type == record.Number:
		like.Stored.Bits = s.Stored.Bits % 64
	case s.Type == record.Date:
		like.Stored.Bits = s.Stored.Bits
	}
	all := plainTypes()
	return all[slices.IndexFunc(all, func(plain plainType) bool { return plain.shape.Equal(&like) })].DataType
}
