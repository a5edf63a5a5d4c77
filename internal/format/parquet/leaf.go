package parquet

// This file turns the type of a leaf into a shape, and back.

import (
	"fmt"
	"reflect"
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// The most digits of a decimal that each size of integer holds.
const int32Digits, int64Digits = 9, 18

// convertedTypes returns what each annotation of older files means, by its number.
func convertedTypes(e *format.SchemaElement) []format.LogicalTypeValue {
	millis, micros := unitOf(1e3), unitOf(1e6)
	whole := func(bits int8, signed bool) *format.IntType { return &format.IntType{BitWidth: bits, IsSigned: signed} }
	return []format.LogicalTypeValue{
		deprecated.UTF8: &format.StringType{}, deprecated.Enum: &format.EnumType{}, deprecated.Json: &format.JsonType{}, deprecated.Bson: &format.BsonType{},
		deprecated.Map: &format.MapType{}, deprecated.MapKeyValue: &format.MapType{}, deprecated.List: &format.ListType{},
		deprecated.Decimal: &format.DecimalType{Scale: e.Scale.V, Precision: e.Precision.V}, deprecated.Date: &format.DateType{},
		deprecated.TimeMillis:      &format.TimeType{IsAdjustedToUTC: true, Unit: millis},
		deprecated.TimeMicros:      &format.TimeType{IsAdjustedToUTC: true, Unit: micros},
		deprecated.TimestampMillis: &format.TimestampType{IsAdjustedToUTC: true, Unit: millis},
		deprecated.TimestampMicros: &format.TimestampType{IsAdjustedToUTC: true, Unit: micros},
		deprecated.Uint8:           whole(8, false), deprecated.Uint16: whole(16, false), deprecated.Uint32: whole(32, false), deprecated.Uint64: whole(64, false),
		deprecated.Int8: whole(8, true), deprecated.Int16: whole(16, true), deprecated.Int32: whole(32, true), deprecated.Int64: whole(64, true),
	}
}

func logicalType(e *format.SchemaElement) format.LogicalTypeValue {
	if e.LogicalType.Value != nil || !e.ConvertedType.Valid {
		return e.LogicalType.Value
	}
	if all := convertedTypes(e); uint(e.ConvertedType.V) < uint(len(all)) {
		return all[e.ConvertedType.V]
	}
	return nil
}

// annotate gives an element a logical type, and for older readers the converted type that means the same.
func annotate(e *format.SchemaElement, logical format.LogicalTypeValue) {
	e.LogicalType.Value = logical
	if d, ok := logical.(*format.DecimalType); ok {
		e.Scale.Set(d.Scale)
		e.Precision.Set(d.Precision)
	}
	for converted, meaning := range convertedTypes(e) {
		if !e.ConvertedType.Valid && reflect.DeepEqual(meaning, logical) {
			e.ConvertedType.Set(deprecated.ConvertedType(converted))
		}
	}
}

func unitOf(ticks int64) format.TimeUnit {
	switch ticks {
	case 1e9:
		return format.TimeUnit{Value: &format.NanoSeconds{}}
	case 1e6:
		return format.TimeUnit{Value: &format.MicroSeconds{}}
	}
	return format.TimeUnit{Value: &format.MilliSeconds{}}
}

func ticking(t record.Type, unit format.TimeUnit) (record.Shape, bool) {
	if unit.Value == nil {
		return record.Shape{}, false
	}
	return column.Ticking(t, int64(time.Second/unit.Value.Duration())), true
}

func formed(t record.Type, form record.Form) record.Shape {
	return record.Shape{Type: t, Stored: record.Storage{Form: form}}
}

// plainScalar returns what a physical type is with no annotation.
func plainScalar(e *format.SchemaElement) (s column.Scalar, sound bool) {
	switch e.Type.V {
	case format.Boolean:
		s.Type, s.Width = record.Boolean, 1
	case format.Int32:
		s.Shape, s.Width = column.Whole(32, true), 4
	case format.Int64:
		s.Shape, s.Width = column.Whole(64, true), 8
	case format.Int96:
		s.Shape, s.Width = formed(record.Timestamp, record.Int96), 12
		s.Nanos = true
	case format.Float:
		s.Type, s.Stored.Bits, s.Width = record.Number, 32, 4
	case format.Double:
		s.Type, s.Width = record.Number, 8
	case format.ByteArray:
		s.Type, s.BigEndian = record.Bytes, true
	case format.FixedLenByteArray:
		s.Type, s.BigEndian, s.Width = record.Bytes, true, int(e.TypeLength.V)
		s.Stored.Size = s.Width
		return s, s.Width > 0 && s.Width <= column.MostBlock
	}
	return s, e.Type.Valid && s.Type != record.Undeclared
}

func scalarOf(name string, e *format.SchemaElement, logical format.LogicalTypeValue) (column.Scalar, error) {
	s, known := plainScalar(e)
	physical, fits := e.Type.V, true
	switch t := logical.(type) {
	case nil:
		if e.ConvertedType.Valid && e.ConvertedType.V == deprecated.Interval {
			return s, column.RefuseType(name, "interval")
		}
	case *format.StringType, *format.EnumType, *format.JsonType:
		forms := map[string]record.Form{"ENUM": record.Enum, "JSON": record.JSON}
		s.Shape, fits = formed(record.String, forms[t.String()]), physical == format.ByteArray
	case *format.BsonType:
		s.Stored.Form, fits = record.BSON, physical == format.ByteArray
	case *format.UUIDType:
		s.Shape, fits = formed(record.String, record.UUID), s.Width == 16
	case *format.NullType:
		s.Shape = formed(record.String, record.AllNull)
	case *format.Float16Type:
		s.Shape, fits = record.Shape{Type: record.Number, Stored: record.Storage{Bits: 16}}, s.Width == 2
	case *format.DateType:
		s.Shape, fits = record.Shape{Type: record.Date}, physical == format.Int32
	case *format.IntType:
		s.Shape = column.Whole(int(t.BitWidth), t.IsSigned)
		fits = physical == map[int8]format.Type{8: format.Int32, 16: format.Int32, 32: format.Int32, 64: format.Int64}[t.BitWidth] && physical != format.Boolean
	case *format.DecimalType:
		if t.Precision > column.MostDigits {
			return s, column.RefuseType(name, fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale))
		}
		fits = (s.Type == record.Integer || s.Type == record.Bytes) && t.Precision > 0 && t.Scale >= 0 && t.Scale <= t.Precision && s.Width <= column.MostDecimalBytes
		s.Shape = record.Shape{Type: record.Decimal, Digits: int(t.Precision), Scale: int(t.Scale), Stored: record.Storage{Size: s.Stored.Size}}
	case *format.TimeType:
		if s.Shape, fits = ticking(record.Time, t.Unit); t.IsAdjustedToUTC {
			s.Stored.Form = record.UTCTime
		}
		fits = fits && (physical == format.Int32 || physical == format.Int64)
	case *format.TimestampType:
		s.Shape, fits = ticking(record.Timestamp, t.Unit)
		s.Zoned, fits = t.IsAdjustedToUTC, fits && physical == format.Int64
	default:
		return s, column.RefuseType(name, t.String())
	}
	if !known || !fits {
		return s, fmt.Errorf("the type of column %q makes no sense", name)
	}
	return s, nil
}

// describeLeaf gives an element the type that holds a shape.
func describeLeaf(e *format.SchemaElement, s *record.Shape) {
	physical, size, logical := leafType(s)
	if e.Type.Set(physical); size != 0 {
		e.Type.Set(format.FixedLenByteArray)
		e.TypeLength.Set(int32(size))
	}
	if logical != nil {
		annotate(e, logical)
	}
}

// leafType returns a size in place of the physical type for values of a fixed length.
func leafType(s *record.Shape) (physical format.Type, size int, logical format.LogicalTypeValue) {
	form, bits, unit := s.Stored.Form, column.Bits(s), unitOf(column.Unit(s))
	whole := func(narrow bool) format.Type {
		if narrow {
			return format.Int32
		}
		return format.Int64
	}
	switch {
	case form == record.AllNull:
		return format.Int32, 0, &format.NullType{}
	case form == record.UUID:
		return 0, 16, &format.UUIDType{}
	case form == record.JSON:
		return format.ByteArray, 0, &format.JsonType{}
	case form == record.Enum:
		return format.ByteArray, 0, &format.EnumType{}
	case form == record.BSON:
		return format.ByteArray, 0, &format.BsonType{}
	case form == record.Int96:
		return format.Int96, 0, nil
	case form == record.Unsigned || s.Type == record.Integer && bits < 32:
		return whole(bits < 64), 0, &format.IntType{BitWidth: int8(bits), IsSigned: form != record.Unsigned}
	case s.Type == record.Integer:
		return whole(bits < 64), 0, nil
	case s.Type == record.Number && bits == 16:
		return 0, 2, &format.Float16Type{}
	case s.Type == record.Number && bits == 32:
		return format.Float, 0, nil
	case s.Type == record.Number:
		return format.Double, 0, nil
	case s.Type == record.Decimal:
		// Unlike Arrow's, the scale must be from 0 to the number of digits.
		scale := max(s.Scale, 0)
		digits := min(max(s.Digits-min(s.Scale, 0), scale), column.MostDigits)
		if size = s.Stored.Size; size != 0 || digits > int64Digits {
			size = max(size, column.DecimalBytes(digits))
		}
		return whole(digits <= int32Digits), size, &format.DecimalType{Precision: int32(digits), Scale: int32(min(scale, digits))}
	case s.Type == record.Boolean:
		return format.Boolean, 0, nil
	case s.Type == record.Date:
		return format.Int32, 0, &format.DateType{}
	case s.Type == record.Time:
		return whole(column.Unit(s) <= 1e3), 0, &format.TimeType{IsAdjustedToUTC: form == record.UTCTime, Unit: unit}
	case s.Type == record.Timestamp:
		return format.Int64, 0, &format.TimestampType{IsAdjustedToUTC: s.Zoned, Unit: unit}
	case s.Type == record.Bytes:
		return format.ByteArray, s.Stored.Size, nil
	}
	return format.ByteArray, 0, &format.StringType{}
}
