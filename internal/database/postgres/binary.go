package postgres

// This file has the binary format of COPY, which saves the server a quarter of its work.

import (
	"encoding/binary"
	"math"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	binaryHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	binaryTrailer = "\xff\xff"
	// epoch is 2000-01-01, from which dates and timestamps count.
	epoch = 10957
)

var big = binary.BigEndian

func hasBinary(column *dbms.Column) bool {
	switch column.Native {
	case oidBool, oidBytea, oidInt2, oidInt4, oidInt8, oidFloat4, oidFloat8, oidNumeric, oidText, oidVarchar, oidBpchar, oidJSON,
		oidDate, oidTime, oidTimestamp, oidTimestamptz:
		return true
	}
	return false
}

func appendBinaryRow(dst []byte, row []value.Value, columns []*dbms.Column) []byte {
	dst = big.AppendUint16(dst, uint16(len(row)))
	for i, v := range row {
		if v.IsNull() {
			dst = big.AppendUint32(dst, math.MaxUint32)
			continue
		}
		switch columns[i].Native {
		case oidBool:
			dst = append(dst, 0, 0, 0, 1, byte(v.Long()))
		case oidInt2:
			dst = big.AppendUint16(append(dst, 0, 0, 0, 2), uint16(v.Long()))
		case oidInt4:
			dst = append32(dst, uint32(v.Long()))
		case oidInt8:
			dst = append64(dst, uint64(v.Long()))
		case oidFloat4:
			dst = append32(dst, math.Float32bits(float32(v.Double())))
		case oidFloat8:
			dst = append64(dst, math.Float64bits(v.Double()))
		case oidNumeric:
			dst = appendNumeric(dst, v)
		case oidDate:
			dst = append32(dst, uint32(daysOf(v)))
		case oidTime, oidTimestamp, oidTimestamptz:
			dst = append64(dst, uint64(microsOf(v)))
		default:
			dst = append(big.AppendUint32(dst, uint32(len(v.Str()))), v.Str()...)
		}
	}
	return dst
}

func append32(dst []byte, n uint32) []byte { return big.AppendUint64(dst, 4<<32|uint64(n)) }
func append64(dst []byte, n uint64) []byte { return big.AppendUint64(append(dst, 0, 0, 0, 8), n) }

// daysOf leaves it to the server to refuse a date that is too distant. The very ends of the range are the infinities.
func daysOf(v value.Value) int64 {
	switch {
	case v.Kind() == value.Date:
		return min(max(int64(v.Date())-epoch, math.MinInt32+1), math.MaxInt32-1)
	case v.Str() == "infinity":
		return math.MaxInt32
	}
	return math.MinInt32
}

func microsOf(v value.Value) int64 {
	const farthest = math.MaxInt64/1_000_000 - 1
	var t date.DateTime
	switch v.Kind() {
	case value.Time:
		return int64(v.Time()) / 1000
	case value.DateTime:
		t = v.DateTime()
	case value.Moment:
		t = v.Moment().UTC()
	default:
		return map[string]int64{"infinity": math.MaxInt64, "-infinity": math.MinInt64, endOfDay: int64(date.Day) / 1000}[v.Str()]
	}
	return min(max(t.Seconds-epoch*date.SecondsPerDay, -farthest), farthest)*1_000_000 + int64(t.Nanos)/1000
}

// The signs of a numeric.
const (
	negative         = 0x4000
	notANumber       = 0xC000
	infinite         = 0xD000
	negativeInfinite = 0xF000
)

// appendNumeric appends the number of digits in base 10,000, the weight of the first, the sign, the scale and the digits.
func appendNumeric(dst []byte, v value.Value) []byte {
	if v.Kind() == value.String {
		sign := map[string]uint64{"NaN": notANumber, "Infinity": infinite, "-Infinity": negativeInfinite}[v.Str()]
		return append64(dst, sign<<16)
	}
	d := v.Decimal().Pad(0)
	var room [40]byte
	digits, scale, sign := d.AppendDigits(room[:0]), int(d.Scale()), uint64(0)
	if d.Sign() < 0 {
		sign = negative
	}
	after := (scale + 3) / 4
	digits = append(digits, "000"[:4*after-scale]...)
	groups := (len(digits) + 3) / 4
	dst = big.AppendUint32(dst, uint32(8+2*groups))
	dst = big.AppendUint64(dst, uint64(groups)<<48|uint64(uint16(groups-after-1))<<32|sign<<16|uint64(min(scale, math.MaxUint16)))
	for size := len(digits) - 4*(groups-1); len(digits) > 0; digits, size = digits[size:], 4 {
		var group uint16
		for _, digit := range digits[:size] {
			group = 10*group + uint16(digit-'0')
		}
		dst = big.AppendUint16(dst, group)
	}
	return dst
}
