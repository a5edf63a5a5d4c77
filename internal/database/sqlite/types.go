package sqlite

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostDigits is how many a decimal can have and be stored as a number, which is a double.
const mostDigits = 15

// wideDecimal is the type of a column of longer ones. The word TEXT stops SQLite from converting them.
const wideDecimal = "DECIMAL_TEXT"

var errNaN = errors.New("SQLite stores NaN as null")

// columnOf goes by the words of a declared type, as SQLite's own rules of affinity do.
func columnOf(name, declared string) dbms.Column {
	c := dbms.Column{Name: name, Declared: declared, Type: record.Any, Loose: true}
	words, sizes, _ := strings.Cut(strings.ToUpper(declared), "(")
	first, second, _ := strings.Cut(strings.TrimRight(sizes, ") "), ",")
	size, _ := strconv.Atoi(strings.TrimSpace(first))
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(words, part) })
	}
	switch words = strings.TrimSpace(words); {
	case words == wideDecimal:
		c.Type = record.Decimal
	case has("INTERVAL", "POINT"):
		c.Adapt = adaptNumeric
	case has("INT"):
		c.Type = record.Integer
	case has("CHAR", "CLOB", "TEXT"):
		c.Type, c.Length, c.Fixed = record.String, size, !has("VAR", "TEXT", "CLOB")
	case has("BLOB"):
		c.Type = record.Bytes
	case words == "":
		c.Adapt = adaptUntyped
	case has("REAL", "FLOA", "DOUB"): //nolint:misspell // SQLite looks for just these letters
		c.Type, c.Adapt = record.Number, adaptNumeric
	case has("BOOL"):
		c.Type = record.Boolean
	case has("DATETIME", "TIMESTAMP"):
		c.Type = record.Timestamp
	case words == "DATE":
		c.Type = record.Date
	case words == "TIME":
		c.Type = record.Time
	case has("DEC", "NUM", "MONEY"):
		c.Type, c.Digits, c.Adapt = record.Decimal, size, adaptNumeric
		c.Scale, _ = strconv.Atoi(strings.TrimSpace(second))
		c.Scale = min(c.Scale, 2*mostDigits)
	default:
		c.Adapt = adaptNumeric
	}
	return c
}

// adaptNumeric is for a column that turns whatever looks like a number into an integer or a double.
func adaptNumeric(v value.Value) (value.Value, error) {
	switch kind := v.Kind(); {
	case kind == value.Double && math.IsNaN(v.Double()):
		return v, errNaN
	case kind.IsDecimal():
		d := v.Decimal()
		if n, whole := d.Int64(); whole {
			return value.OfLong(n), nil
		}
		if f := d.Float64(); dbms.Survives(d, f, 64) {
			return value.OfDouble(f), nil
		}
		return v, fmt.Errorf("SQLite would keep only %d of its digits, unless the column's type is TEXT or %s", mostDigits, wideDecimal)
	case kind == value.String:
		if d, ok := value.ParseNumber(strings.TrimSpace(v.Str())); ok {
			number, err := adaptNumeric(value.OfDecimal(d))
			if spelled, _ := value.AppendText(nil, number); err != nil || string(spelled) != v.Str() {
				return v, errors.New("SQLite would turn it into a number that is spelled differently")
			}
		}
	case kind == value.List || kind == value.Record:
		_, err := value.AppendJSON(nil, v)
		return v, err
	}
	return v, nil
}

// adaptUntyped is for a column that stores what it is given. A decimal that a double can't hold goes as text.
func adaptUntyped(v value.Value) (value.Value, error) {
	if v.Kind() == value.String {
		return v, nil
	}
	number, err := adaptNumeric(v)
	if err != nil && v.Kind().IsDecimal() {
		return v, nil
	}
	return number, err
}

func typeFor(c dbms.NewColumn) string {
	switch c.Type {
	case record.Decimal:
		switch {
		case c.Digits == 0 || c.Digits > mostDigits:
			return wideDecimal
		case c.Shortest:
			return "DECIMAL"
		case c.Surveyed:
			c.Digits = mostDigits
		}
		return fmt.Sprintf("DECIMAL(%d,%d)", c.Digits, c.Scale)
	case record.Number:
		return "REAL"
	case record.Bytes:
		return "BLOB"
	case record.Integer, record.Boolean, record.Date, record.Time, record.Timestamp:
		return strings.ToUpper(c.Type.String())
	}
	return "TEXT"
}
