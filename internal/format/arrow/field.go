package arrow

// This file reads a schema.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// field is a column of a file, or a part of one.
type field struct {
	column.Scalar
	name     string
	children []*field
	// index, unless it is nil, is the integer that stands for each value in the dictionary of that id.
	index *column.Scalar
	id    int64
}

// schemaReader reads the fields of one schema.
type schemaReader struct {
	count int
	// column is the name of the outermost field that is being read.
	column string
	// dictionaries holds the type of each dictionary's values, by id.
	dictionaries map[int64]*field
}

// ReadSchema returns the columns that a schema message describes.
func ReadSchema(message []byte) (_ []record.Member, err error) {
	defer column.Garbled(&err)
	if le.Uint32(message) == continuation {
		message = message[4:]
	}
	fields, err := new(schemaReader).read(rootOf(message[4:]).child(messageHeader))
	return membersOf(fields), err
}

func membersOf(fields []*field) []record.Member {
	members := make([]record.Member, len(fields))
	for i, f := range fields {
		members[i] = record.Member{Name: f.name, Shape: f.Shape}
	}
	return members
}

func (r *schemaReader) read(schema table) (_ []*field, err error) {
	defer column.Garbled(&err)
	if !schema.exists() {
		return nil, errors.New("it has no schema")
	}
	if schema.int(schemaEndianness, 2, 0) != 0 {
		return nil, column.Refusef("it is big-endian, which is not supported")
	}
	r.dictionaries = map[int64]*field{}
	return r.fields(schema, schemaFields, 0)
}

func (r *schemaReader) fields(parent table, slot, depth int) (fields []*field, err error) {
	for t := range parent.children(slot) {
		f := &field{name: t.text(fieldName)}
		if depth == 0 {
			r.column = f.name
		}
		if r.count++; r.count > column.MostColumns || depth > column.MostDepth {
			return nil, column.Refusef("it has more than %d columns, or they nest more than %d deep", column.MostColumns, column.MostDepth)
		}
		if !utf8.ValidString(f.name) {
			return nil, errors.New("a column's name is not UTF-8")
		}
		if f.children, err = r.fields(t, fieldChildren, depth+1); err == nil {
			err = r.describe(f, t)
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func (r *schemaReader) describe(f *field, t table) (err error) {
	if f.Shape, err = r.shape(t.int(fieldKind, 1, 0), t.child(fieldType), f.children); err != nil {
		return err
	}
	for pair := range t.children(fieldMetadata) {
		switch name := pair.text(1); {
		case pair.text(0) != extensionKey:
		case name == "arrow.uuid" && f.Type == record.Bytes && f.Stored.Size == 16:
			f.Shape = record.Shape{Type: record.String, Stored: record.Storage{Form: record.UUID}}
		case name == "arrow.json" && f.Type == record.String:
			f.Stored.Form = record.JSON
		case strings.HasSuffix(name, "parquet.variant"):
			return column.RefuseType(r.column, "variant")
		}
	}
	f.Stored.Required = t.int(fieldNullable, 1, 0) == 0 && f.Stored.Form != record.AllNull
	f.Width = widthOf(&f.Shape)
	if f.Zone, err = column.ZoneOf(r.column, &f.Shape); err != nil {
		return err
	}
	encoding := t.child(fieldDictionary)
	if !encoding.exists() {
		return nil
	}
	index := column.Whole(32, true)
	if given := encoding.child(encodingIndex); given.exists() {
		if index, err = r.shape(intKind, given, nil); err != nil {
			return err
		}
	}
	values := *f
	f.id, f.index = encoding.int(encodingID, 8, 0), &column.Scalar{Shape: index, Width: widthOf(&index)}
	if other := r.dictionaries[f.id]; other != nil && !other.Equal(&f.Shape) {
		return errors.New("columns of two types share a dictionary")
	}
	f.Stored.IndexBits, f.Stored.UnsignedIndex, r.dictionaries[f.id] = 8*f.index.Width, index.Stored.Form == record.Unsigned, &values
	return nil
}

// varying holds the types whose values vary in length.
var varying = map[int64]struct {
	of     record.Type
	layout record.Layout
}{
	stringKind: {record.String, 0}, largeStringKind: {record.String, record.Large}, stringViewKind: {record.String, record.View},
	binaryKind: {record.Bytes, 0}, largeBinaryKind: {record.Bytes, record.Large}, binaryViewKind: {record.Bytes, record.View},
	listKind: {record.List, 0}, largeListKind: {record.List, record.Large},
	listViewKind: {record.List, record.View}, largeListViewKind: {record.List, record.Large | record.View},
}

var refused = map[int64]string{intervalKind: "interval", unionKind: "union", durationKind: "duration", runEndKind: "run-end encoded"}

func (r *schemaReader) shape(kind int64, t table, children []*field) (s record.Shape, err error) {
	sound := len(children) == 0
	switch kind {
	case nullKind:
		s = record.Shape{Type: record.String, Stored: record.Storage{Form: record.AllNull}}
	case boolKind:
		s.Type = record.Boolean
	case intKind:
		bits := int(t.int(0, 4, 0))
		s, sound = column.Whole(bits, t.int(1, 1, 0) != 0), sound && (bits == 8 || bits == 16 || bits == 32 || bits == 64)
	case floatKind:
		s.Type, s.Stored.Bits = record.Number, []int{16, 32, 0}[t.int(0, 2, 0)]
	case decimalKind:
		s = record.Shape{Type: record.Decimal, Digits: int(t.int(0, 4, 0)), Scale: int(t.int(1, 4, 0))}
		bits := int(t.int(2, 4, 128))
		if bits != 8*widthOf(&s) {
			s.Stored.Bits = bits
		}
		sound = sound && s.Digits > 0 && s.Digits <= map[int]int{32: 9, 64: 18, 128: 38, 256: column.MostDigits}[bits] && max(s.Scale, -s.Scale) <= 1000
	case dateKind:
		s.Type, s.Stored.Bits = record.Date, []int{0, 64}[t.int(0, 2, 1)]
	case timeKind:
		s = column.Ticking(record.Time, units[t.int(0, 2, 1)])
		sound = sound && t.int(1, 4, 32) == int64(8*widthOf(&s))
	case timestampKind:
		s = column.Ticking(record.Timestamp, units[t.int(0, 2, 0)])
		if zone := t.text(1); zone != "UTC" {
			s.Stored.Zone = zone
		}
		s.Zoned = t.text(1) != ""
	case fixedBinaryKind:
		s.Type, s.Stored.Size = record.Bytes, int(t.int(0, 4, 0))
		sound = sound && s.Stored.Size > 0 && s.Stored.Size <= column.MostBlock
	case structKind:
		s, sound = record.Shape{Type: record.Record, Members: membersOf(children)}, true
	case mapKind:
		entry := children[0].children
		s, sound = column.MapOf(entry[0].Shape, entry[1].Shape), len(children) == 1 && len(entry) == 2 && children[0].index == nil
		entry[0].name, entry[1].name = "key", "value"
		children[0].Shape = *s.Item
	case fixedListKind:
		s = record.Shape{Type: record.List, Item: &children[0].Shape, Stored: record.Storage{Size: int(t.int(0, 4, 0))}}
		sound = len(children) == 1 && s.Stored.Size > 0 && s.Stored.Size <= column.MostItems
	default:
		known, ok := varying[kind]
		if !ok {
			return s, column.RefuseType(r.column, cmp.Or(refused[kind], fmt.Sprintf("number %d", kind)))
		}
		if s.Type, s.Stored.Layout = known.of, known.layout; s.Type == record.List {
			s.Item, sound = &children[0].Shape, len(children) == 1
		}
	}
	if !sound {
		return s, fmt.Errorf("the type of column %q makes no sense", r.column)
	}
	return s, nil
}

// widthOf returns the bytes of each value, or 0 if that varies.
func widthOf(s *record.Shape) int {
	switch {
	case s.Type == record.Integer || s.Type == record.Number || s.Type == record.Timestamp || s.Stored.Form == record.Unsigned:
		return column.Bits(s) / 8
	case s.Type == record.Decimal && s.Digits > 38:
		return 32
	case s.Type == record.Decimal:
		return cmp.Or(s.Stored.Bits/8, 16)
	case s.Type == record.Date:
		return cmp.Or(s.Stored.Bits/8, 4)
	case s.Type == record.Time && column.Unit(s) > 1000:
		return 8
	case s.Type == record.Time:
		return 4
	case s.Type == record.Boolean:
		return 1
	case s.Type == record.Bytes:
		return s.Stored.Size
	case s.Stored.Form == record.UUID:
		return 16
	}
	return 0
}

// offsetWidth returns the bytes of each offset of a list, a string or bytes.
func offsetWidth(s *record.Shape) int {
	if s.Stored.Layout&record.Large != 0 {
		return 8
	}
	return 4
}
