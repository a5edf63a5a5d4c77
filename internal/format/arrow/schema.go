package arrow

// This file writes a schema.

import (
	"cmp"
	"slices"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// AppendSchema appends the message that describes columns.
func AppendSchema(dst []byte, members []record.Member) []byte {
	w := newFlatWriter()
	return w.appendMessage(dst, schemaMessage, w.schema(members), 0)
}

func (w flatWriter) schema(members []record.Member) offset {
	return w.table(slots{schemaFields: (&schemaWriter{flatWriter: w}).fields(members)})
}

// schemaWriter numbers the dictionaries from 0, in the order of their fields.
type schemaWriter struct {
	flatWriter
	dictionaries int64
}

func (w *schemaWriter) fields(members []record.Member) offset {
	fields := make([]offset, len(members))
	for i := range members {
		fields[i] = w.field(members[i].Name, &members[i].Shape)
	}
	return w.tables(fields)
}

// partsOf returns the fields inside one of that shape.
func partsOf(s *record.Shape) []record.Member {
	switch {
	case s.Stored.Form == record.KeyValues:
		return []record.Member{{Name: "entries", Shape: *s.Item}}
	case s.Item != nil:
		return []record.Member{{Name: "item", Shape: *s.Item}}
	}
	return s.Members
}

// isIndexed reports whether a shape is written with a dictionary.
func isIndexed(s *record.Shape) bool {
	return s.Stored.IndexBits != 0 && !column.IsNested(s) && s.Stored.Form != record.AllNull
}

func (w *schemaWriter) field(name string, s *record.Shape) offset {
	kind, details := w.typeOf(s)
	field := slots{
		fieldName: w.CreateString(name), fieldNullable: !s.Stored.Required, fieldKind: byte(kind), fieldType: w.table(details),
		fieldChildren: w.fields(partsOf(s)),
	}
	if extension := map[record.Form]string{record.UUID: "arrow.uuid", record.JSON: "arrow.json"}[s.Stored.Form]; extension != "" {
		field[fieldMetadata] = w.tables([]offset{
			w.table(slots{w.CreateString(extensionKey), w.CreateString(extension)}),
			w.table(slots{w.CreateString("ARROW:extension:metadata"), w.CreateString("")}),
		})
	}
	if isIndexed(s) {
		field[fieldDictionary] = w.table(slots{encodingID: w.dictionaries, encodingIndex: w.table(slots{int32(s.Stored.IndexBits), !s.Stored.UnsignedIndex})})
		w.dictionaries++
	}
	return w.table(field)
}

func (w *schemaWriter) typeOf(s *record.Shape) (kind int64, details slots) {
	width, unit := widthOf(s), int16(slices.Index(units[:], column.Unit(s)))
	switch form := s.Stored.Form; {
	case form == record.AllNull:
		return nullKind, slots{}
	case form == record.KeyValues:
		return mapKind, slots{}
	case s.Type == record.Integer || form == record.Unsigned:
		return intKind, slots{int32(8 * width), form != record.Unsigned}
	case s.Type == record.Number:
		return floatKind, slots{int16(width / 4)}
	case s.Type == record.Decimal:
		return decimalKind, slots{int32(s.Digits), int32(s.Scale), int32(8 * width)}
	case s.Type == record.Boolean:
		return boolKind, slots{}
	case s.Type == record.Date:
		return dateKind, slots{int16(width / 8)}
	case s.Type == record.Time:
		return timeKind, slots{unit, int32(8 * width)}
	case s.Type == record.Timestamp && s.Zoned:
		return timestampKind, slots{unit, w.CreateString(cmp.Or(s.Stored.Zone, "UTC"))}
	case s.Type == record.Timestamp:
		return timestampKind, slots{unit}
	case s.Type == record.Record:
		return structKind, slots{}
	case s.Type == record.List && s.Stored.Size != 0:
		return fixedListKind, slots{int32(s.Stored.Size)}
	case width != 0:
		return fixedBinaryKind, slots{int32(width)}
	}
	for candidate, known := range varying {
		if known.of == s.Type && known.layout == s.Stored.Layout {
			kind = candidate
		}
	}
	return kind, slots{}
}
