package postgres

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The OIDs of built-in types, which never change.
const (
	oidBool        = 16
	oidBytea       = 17
	oidChar        = 18
	oidName        = 19
	oidInt8        = 20
	oidInt2        = 21
	oidInt4        = 23
	oidText        = 25
	oidOID         = 26
	oidJSON        = 114
	oidFloat4      = 700
	oidFloat8      = 701
	oidMoney       = 790
	oidBpchar      = 1042
	oidVarchar     = 1043
	oidDate        = 1082
	oidTime        = 1083
	oidTimestamp   = 1114
	oidTimestamptz = 1184
	oidInterval    = 1186
	oidTimetz      = 1266
	oidNumeric     = 1700
)

const (
	// modifierBias is added to the length or the precision in a type's modifier.
	modifierBias = 4
	// longestName is in bytes. The server cuts a longer one without a word.
	longestName = 63
	microDigits = 6
	endOfDay    = "24:00:00"
)

// distant reads the server's text for a date or a timestamp outside the years 1 to 9999.
func distant(text string) (value.Value, bool) {
	const cycleYears, cycleDays = 400, 146097
	if text == "infinity" || text == "-infinity" {
		return value.OfString(text), true
	}
	text, before := strings.CutSuffix(text, " BC")
	if !before && len(text) > 4 && text[4] == '-' {
		return value.Nil, false
	}
	digits, rest, _ := strings.Cut(text, "-")
	year, err := strconv.ParseInt(digits, 10, 24)
	if before {
		year = 1 - year
	}
	cycles := date.FloorDiv(year-2000, cycleYears)
	v, ok := record.Timestamp.Parse(fmt.Sprintf("%d-%s", year-cycles*cycleYears, rest))
	switch shift := cycles * cycleDays * date.SecondsPerDay; {
	case !ok || err != nil || len(digits) < 4:
		return value.Nil, false
	case v.Kind() == value.Moment:
		return value.OfMoment(v.Moment().Add(shift, 0)), true
	default:
		return value.OfDateTime(v.DateTime().Add(shift, 0)), true
	}
}

func isNonFinite(text string) bool { return text == "NaN" || text == "Infinity" || text == "-Infinity" }

// columnOf describes a type. Any that has no like among ours is text.
func (c *conn) columnOf(ctx context.Context, oid uint32, modifier int) (column dbms.Column, err error) {
	defer func() { column.Native = cmp.Or(column.Native, oid) }() // a domain has that of its base type
	fraction := microDigits
	if modifier >= 0 {
		fraction = min(modifier&0xFFFF, microDigits)
	}
	switch oid {
	case oidBool:
		return dbms.Column{Type: record.Boolean, Parse: func(text string) (value.Value, bool) { return value.OfBool(text == "t"), true }}, nil
	case oidBytea:
		return dbms.Column{Type: record.Bytes, Parse: parseBytes}, nil
	case oidInt2:
		return dbms.Column{Type: record.Integer, Adapt: within(math.MinInt16, math.MaxInt16)}, nil
	case oidInt4:
		return dbms.Column{Type: record.Integer, Adapt: within(math.MinInt32, math.MaxInt32)}, nil
	case oidOID:
		return dbms.Column{Type: record.Integer, Adapt: within(0, math.MaxUint32)}, nil
	case oidInt8:
		return dbms.Column{Type: record.Integer}, nil
	case oidFloat4, oidFloat8:
		return dbms.Column{Type: record.Number, Single: oid == oidFloat4}, nil
	case oidNumeric:
		column = dbms.Column{Type: record.Decimal, Special: dbms.Verbatim(isNonFinite)}
		if m := modifier - modifierBias; m >= 0 {
			column.Rounds, column.Digits, column.Scale = true, m>>16, (m&0x7FF^0x400)-0x400
		}
		return column, nil
	case oidMoney:
		return c.money(ctx)
	case oidText, oidJSON:
		return dbms.Column{Type: record.String}, nil
	case oidVarchar, oidBpchar:
		return dbms.Column{Type: record.String, Length: max(modifier-modifierBias, 0), Fixed: oid == oidBpchar}, nil
	case oidChar:
		return dbms.Column{Type: record.String, Adapt: atMostBytes(1)}, nil
	case oidName:
		return dbms.Column{Type: record.String, Adapt: atMostBytes(longestName)}, nil
	case oidInterval, oidTimetz:
		return dbms.Column{Type: record.String, Adapt: atMostFraction(fraction)}, nil
	case oidDate:
		return dbms.Column{Type: record.Date, Special: distant}, nil
	case oidTime:
		return dbms.Column{Type: record.Time, Rounds: true, Scale: fraction, Special: dbms.Verbatim(func(text string) bool { return text == endOfDay })}, nil
	case oidTimestamp, oidTimestamptz:
		return dbms.Column{Type: record.Timestamp, Zoned: oid == oidTimestamptz, Rounds: true, Scale: fraction, Special: distant}, nil
	}
	return c.derived(ctx, oid, modifier)
}

// derived describes a domain by its base type, and an array by its items'.
func (c *conn) derived(ctx context.Context, oid uint32, modifier int) (dbms.Column, error) {
	if c.types[oid] == nil {
		rows, err := dbms.Ask(ctx, c, `SELECT typbasetype, typtypmod,
			CASE WHEN typoutput = 'array_out'::regproc AND typdelim = ',' THEN typelem ELSE 0 END FROM pg_catalog.pg_type WHERE oid = ?`, strconv.Itoa(int(oid)))
		if err != nil || len(rows) == 0 {
			return dbms.Column{Type: record.String}, err
		}
		c.types[oid] = rows[0]
	}
	switch base, item := number(c.types[oid][0]), number(c.types[oid][2]); {
	case base != 0:
		return c.columnOf(ctx, uint32(base), number(c.types[oid][1]))
	case item != 0:
		items, err := c.columnOf(ctx, uint32(item), modifier)
		return dbms.Column{Type: record.List, Item: &items, Parse: func(text string) (value.Value, bool) { return parseArray(text, &items) }}, err
	}
	return dbms.Column{Type: record.String}, nil
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// money describes a type whose text and scale depend on the server's locale.
func (c *conn) money(ctx context.Context) (dbms.Column, error) {
	rows, err := dbms.Ask(ctx, c, "SELECT scale(0::money::numeric), 1::money::text")
	if err != nil {
		return dbms.Column{}, err
	}
	scale, one := number(rows[0][0]), rows[0][1]
	point := "."
	if _, after, _ := strings.Cut(one, "1"); scale > 0 && after != "" {
		point = after[:1]
	}
	return dbms.Column{
		Type: record.Decimal, Rounds: true, Digits: 19, Scale: scale,
		Parse: func(text string) (value.Value, bool) {
			d, ok := decimal.Parse(strings.Map(func(r rune) rune {
				if r < '0' || r > '9' {
					return -1
				}
				return r
			}, text))
			if strings.ContainsAny(text, "-(") {
				d = d.Neg()
			}
			return value.OfDecimal(d.MovePoint(-scale)), ok
		},
		Adapt: func(v value.Value) (value.Value, error) {
			return value.OfString(strings.Replace(string(v.Decimal().AppendPlain(nil)), ".", point, 1)), nil
		},
	}, nil
}

func within(least, most int64) func(value.Value) (value.Value, error) {
	return func(v value.Value) (value.Value, error) {
		if v.Long() < least || v.Long() > most {
			return v, errors.New("it is out of range")
		}
		return v, nil
	}
}

func atMostBytes(most int) func(value.Value) (value.Value, error) {
	return func(v value.Value) (value.Value, error) {
		if len(v.Str()) > most {
			return v, fmt.Errorf("it is too long, at %d bytes", len(v.Str()))
		}
		return v, nil
	}
}

// atMostFraction refuses text whose seconds have more digits after the point.
func atMostFraction(most int) func(value.Value) (value.Value, error) {
	return func(v value.Value) (value.Value, error) {
		clock := v.Str()[strings.LastIndexByte(v.Str(), '.')+1:]
		rest := strings.TrimLeft(clock, "0123456789")
		if strings.Contains(v.Str(), ":") && len(clock) < len(v.Str()) && len(strings.TrimRight(clock[:len(clock)-len(rest)], "0")) > most {
			return v, errors.New("its seconds would be rounded")
		}
		return v, nil
	}
}

func parseBytes(text string) (value.Value, bool) {
	content, err := hex.DecodeString(strings.TrimPrefix(text, `\x`))
	return value.OfBytes(value.Borrow(content)), err == nil
}

// appendText appends a value as the server reads it.
func appendText(dst []byte, v value.Value) []byte {
	start := len(dst)
	switch v.Kind() {
	case value.Bytes:
		return hex.AppendEncode(append(dst, `\x`...), []byte(v.Str()))
	case value.List:
		return appendArray(dst, v)
	case value.Date, value.DateTime, value.Moment:
		if dst, _ = value.AppendText(dst, v); dst[start] > '0' {
			return dst
		}
		text := string(dst[start:])
		end := 1 + strings.IndexByte(text[1:], '-')
		year := number(text[:end])
		if year <= 0 {
			return fmt.Appendf(dst[:start], "%04d%s BC", 1-year, text[end:])
		}
		return fmt.Appendf(dst[:start], "%04d%s", year, text[end:])
	}
	dst, _ = value.AppendText(dst, v)
	return dst
}

func typeFor(c dbms.NewColumn) string {
	const mostDigits = 1000
	switch {
	case c.Nanos:
	case c.Type == record.Integer:
		return "bigint"
	case c.Type == record.Number:
		return "double precision"
	case c.Type == record.Decimal && !c.Surveyed && c.Digits > 0 && c.Digits <= mostDigits:
		return fmt.Sprintf("numeric(%d,%d)", c.Digits, c.Scale)
	case c.Type == record.Decimal:
		return "numeric"
	case c.Type == record.Bytes:
		return "bytea"
	case c.Type == record.Timestamp && c.Zoned:
		return "timestamptz"
	case c.Type >= record.Boolean && c.Type <= record.Timestamp:
		return c.Type.String()
	case c.Type == record.List || c.Type == record.Record:
		return "json" // jsonb would reorder the keys
	}
	return "text"
}
