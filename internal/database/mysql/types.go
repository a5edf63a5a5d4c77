package mysql

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// declaration is a column's type, as in decimal(10,2) unsigned. For a time, scale is the digits of the seconds.
type declaration struct {
	kind        string
	size, scale int
	unsigned    bool
	// members is what an enum has between its brackets.
	members string
}

func parseDeclaration(text string) declaration {
	end := strings.IndexAny(text+" ", "( ")
	d := declaration{kind: strings.ToLower(text[:end]), scale: -1}
	if closer := strings.LastIndexByte(text, ')'); closer > end {
		d.members, text = text[end+1:closer], text[closer:]
	}
	d.unsigned = strings.Contains(text, "unsigned")
	size, scale, scaled := strings.Cut(d.members, ",")
	if d.size, _ = strconv.Atoi(size); scaled {
		d.scale, _ = strconv.Atoi(scale)
	} else if strings.Contains(d.kind, "time") {
		d.scale = d.size
	}
	return d
}

var geometries = []string{"geometry", "point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon", "geometrycollection", "geomcollection", "vector"}

func columnOf(d declaration) dbms.Column {
	const unsignedDigits, mostFloatScale = 20, 30
	switch {
	case d.kind == "tinyint" && d.size == 1 && !d.unsigned:
		return dbms.Column{Type: record.Boolean, Digits: 3}
	case d.kind == "bigint" && d.unsigned:
		return dbms.Column{Type: record.Decimal, Rounds: true, Digits: unsignedDigits}
	case strings.HasSuffix(d.kind, "blob") || slices.Contains(geometries, d.kind):
		return dbms.Column{Type: record.Bytes}
	case strings.HasSuffix(d.kind, "int"):
		return dbms.Column{Type: record.Integer}
	}
	switch d.kind {
	case "year":
		return dbms.Column{Type: record.Integer, Adapt: adaptYear}
	case "bit":
		return dbms.Column{Type: record.Decimal, Rounds: true, Digits: unsignedDigits, Parse: parseBits, Adapt: adaptBits}
	case "decimal":
		return dbms.Column{Type: record.Decimal, Rounds: true, Digits: d.size, Scale: d.scale}
	case "float", "double":
		return dbms.Column{Type: record.Number, Single: d.kind == "float", Rounds: d.scale >= 0 && d.scale <= mostFloatScale, Scale: d.scale, Adapt: adaptFinite}
	case "date":
		return dbms.Column{Type: record.Date, Special: dbms.Verbatim(hasZeros)}
	case "time":
		return dbms.Column{Type: record.Time, Rounds: true, Scale: d.scale, Special: dbms.Verbatim(func(text string) bool { return isDuration(text, d.scale) })}
	case "datetime", "timestamp":
		return dbms.Column{Type: record.Timestamp, Zoned: d.kind == "timestamp", Rounds: true, Scale: d.scale, Special: dbms.Verbatim(hasZeros)}
	case "binary", "varbinary":
		return dbms.Column{Type: record.Bytes, Length: d.size, Fixed: d.kind == "binary"}
	case "char", "varchar":
		return dbms.Column{Type: record.String, Length: d.size, Fixed: d.kind == "char"}
	case "enum", "set":
		return dbms.Column{Type: record.String, Adapt: memberOf(d)}
	}
	return dbms.Column{Type: record.String}
}

// hasZeros reports whether text is a date whose month or day is 00, with no fraction of a second that could be rounded.
func hasZeros(text string) bool {
	_, fraction, _ := strings.Cut(text, ".")
	return len(text) >= len("0000-00-00") && (text[4:8] == "-00-" || text[4] == '-' && text[7:10] == "-00") && strings.Trim(fraction, "0") == ""
}

// isDuration reports whether text is hours, minutes and seconds, with at most scale digits after the point.
func isDuration(text string, scale int) bool {
	hours, rest, _ := strings.Cut(strings.TrimPrefix(text, "-"), ":")
	_, isClock := date.ParseTime("00:" + rest)
	_, fraction, _ := strings.Cut(rest, ".")
	return isClock && len(rest) >= len("00:00") && hours != "" && strings.Trim(hours, "0123456789") == "" && len(fraction) <= scale
}

func adaptYear(v value.Value) (value.Value, error) {
	if year := v.Long(); year != 0 && year < 1901 {
		return v, errors.New("it is before 1901") // the server would add a century
	} else if year == 0 {
		return value.OfString("0000"), nil
	}
	return v, nil
}

func adaptFinite(v value.Value) (value.Value, error) {
	if f := v.Double(); math.IsNaN(f) || math.IsInf(f, 0) {
		return v, errors.New("MySQL has only finite numbers")
	}
	return v, nil
}

func parseBits(content string) (value.Value, bool) {
	return value.OfDecimal(decimal.FromBig(new(big.Int).SetBytes([]byte(content)), 0)), true
}

func adaptBits(v value.Value) (value.Value, error) {
	if bits := v.Decimal().Trunc().Unscaled(); !bits.IsUint64() {
		return v, errors.New("it is out of range")
	}
	return v, nil
}

// memberOf refuses a number that isn't a member, as the server would take it for a position.
func memberOf(d declaration) func(value.Value) (value.Value, error) {
	return func(v value.Value) (value.Value, error) {
		if _, isNumber := value.ParseNumber(v.Str()); isNumber && !strings.Contains(d.members, "'"+v.Str()+"'") {
			return v, errors.New("it is not one of the members")
		}
		return v, nil
	}
}

// appendText appends a value as the server reads it, in a session whose zone is UTC.
func appendText(dst []byte, v value.Value) []byte {
	switch v.Kind() {
	case value.Bool:
		return append(dst, '0'+byte(v.Long()))
	case value.Moment:
		return dbms.AppendTimestamp(dst, value.OfDateTime(v.Moment().UTC()))
	case value.DateTime:
		return dbms.AppendTimestamp(dst, v)
	}
	dst, _ = value.AppendText(dst, v)
	return dst
}

// typeFor returns the type of a new column. keys is how many the primary key has, if this is one of them, and else 0.
func (c *conn) typeFor(column dbms.NewColumn, keys int) string {
	const mostDigits, roomyDigits, mostScale, mostKeyCharacters = 65, 38, 30, 760
	switch {
	case column.Nanos:
	case column.Type == record.Integer:
		return "bigint"
	case column.Type == record.Number:
		return "double"
	case column.Type == record.Decimal && column.Digits > 0 && column.Digits <= mostDigits && column.Scale <= mostScale:
		if column.Surveyed {
			column.Digits = max(column.Digits, roomyDigits)
		}
		return fmt.Sprintf("decimal(%d,%d)", column.Digits, column.Scale)
	case column.Type == record.Boolean:
		return "tinyint(1)"
	case column.Type == record.Date:
		return "date"
	case column.Type == record.Time:
		return "time(6)"
	case column.Type == record.Timestamp && column.Zoned:
		return "timestamp(6)"
	case column.Type == record.Timestamp:
		return "datetime(6)"
	case column.Type == record.Bytes && keys > 0:
		return fmt.Sprintf("varbinary(%d)", mostKeyCharacters/keys)
	case column.Type == record.Bytes:
		return "longblob"
	}
	// A key tells apart all that the other databases do: case, accents and trailing blanks.
	switch {
	case keys == 0:
		return "longtext"
	case c.isMariaDB:
		return fmt.Sprintf("varchar(%d) COLLATE utf8mb4_nopad_bin", mostKeyCharacters/keys)
	}
	return fmt.Sprintf("varchar(%d) COLLATE utf8mb4_0900_bin", mostKeyCharacters/keys)
}
