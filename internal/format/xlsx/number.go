package xlsx

// This file reads a cell's number as Excel shows it: in 15 digits, or as a date or a time.

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Days from 1970. Excel has a 29 February 1900, its day 60, so its days before that count from one later.
const (
	zeroOf1900 = -25569
	zeroOf1904 = -24107
	falseLeap  = 60
	firstDay   = zeroOf1900 + 2
	lastDay    = 2932896 // 9999-12-31
)

// mostPlaces is how many a number format may show. A number with more, or as many before the point, is read as a double.
const mostPlaces = 30

// setNumber makes c the number that s spells. scratch is where a text may be put.
func (c *cell) setNumber(s string, l *look, from1904 bool, scratch *[]byte) error {
	if l.day || l.clock {
		if serial, err := strconv.ParseFloat(s, 64); err == nil && c.setSerial(serial, l, from1904, scratch) {
			return nil
		}
	}
	if !c.setShort(s) && !c.setLong(s, scratch) {
		return fmt.Errorf("%s is not a number", diag.Quote(s))
	}
	// Some programs spell 3 as 3.0, so last zeros count only if the format has just as many.
	for c.kind == fraction && c.n%10 == 0 && c.scale != l.places {
		if c.n, c.scale = c.n/10, c.scale-1; c.scale == 0 {
			c.kind = whole
		}
	}
	if l.padding != "" && c.kind == whole && c.n >= 0 {
		var digits [20]byte
		*scratch = appendPadded((*scratch)[:0], string(strconv.AppendInt(digits[:0], c.n, 10)), l.padding)
		c.kind, c.text = spelled, value.Borrow(*scratch)
	}
	return nil
}

// setShort takes a number of plain digits that Excel shows all of.
func (c *cell) setShort(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	var n int64
	point := -1
	for i := range len(digits) {
		if d := digits[i] - '0'; d <= 9 && n < 1e14 {
			n = n*10 + int64(d)
		} else if digits[i] != '.' || point >= 0 || i == len(digits)-1 {
			return false
		} else {
			point = i
		}
	}
	if c.kind, c.n = whole, n; len(digits) < len(s) {
		c.n = -n
	}
	if point >= 0 {
		c.kind, c.scale = fraction, int8(len(digits)-1-point)
	}
	return digits != "" && len(digits) <= mostPlaces
}

// setLong takes any other. A whole number that is spelled in full keeps all its digits, as it may be an id.
func (c *cell) setLong(s string, scratch *[]byte) bool {
	s = value.Trim(s)
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		c.kind, c.text = spelled, s
		return err == nil
	}
	var room [32]byte
	rounded := strconv.AppendFloat(room[:0], f, 'e', safeDigits-1, 64)
	if size := math.Abs(f); size >= 1e30 || size < 1e-15 && size != 0 {
		if shown, err := strconv.ParseFloat(string(rounded), 64); err == nil {
			f = shown
		}
		c.kind, c.n = double, int64(math.Float64bits(f))
		return true
	}
	d, ok := decimal.Decimal{}, false
	if !strings.ContainsAny(s, ".eE") {
		d, ok = decimal.Parse(s)
	}
	if !ok {
		d, _ = decimal.Parse(string(rounded))
		d = d.StripZeros().Pad(0)
	}
	big, n, scale := d.Parts()
	switch c.kind, c.n, c.scale = whole, n, int8(scale); {
	case big != nil:
		*scratch = d.AppendPlain((*scratch)[:0])
		c.kind, c.text = wide, value.Borrow(*scratch)
	case scale > 0:
		c.kind = fraction
	}
	return true
}

// setSerial takes a count of days, to the millisecond, unless it is one that Excel shows no date or time for.
func (c *cell) setSerial(serial float64, l *look, from1904 bool, scratch *[]byte) bool {
	zero := int64(zeroOf1900)
	if from1904 {
		zero = zeroOf1904
	}
	if !(serial >= 0 && serial < float64(lastDay+1-zero)) {
		return false
	}
	millis := int64(math.Round(serial * dayMillis))
	days, rest := millis/dayMillis, millis%dayMillis
	switch {
	case days == 0 && l.clock && (!l.day || !from1904):
		c.kind, c.n = clock, rest
		return true
	case l.elapsed:
		hours := strconv.AppendInt((*scratch)[:0], millis/3_600_000, 10)
		*scratch = append(hours, (date.Time(rest) * date.Millisecond).String()[2:]...)
		c.kind, c.text = spelled, value.Borrow(*scratch)
		return true
	case from1904 || days > falseLeap:
	case days == 0 || days == falseLeap:
		return false
	default:
		days++
	}
	switch days += zero; {
	case l.zoned:
		c.kind, c.n, c.scale = moment, days*dayMillis+rest, l.quarters
	case rest == 0 && !l.clock:
		c.kind, c.n = day, days
	default:
		c.kind, c.n = timestamp, days*dayMillis+rest
	}
	return true
}

// setISO makes c the date or time of a cell that spells one in ISO 8601. What is finer or odder stays as it is spelled.
func (c *cell) setISO(s string, l *look) {
	c.kind, c.text = spelled, s
	if v, ok := record.Time.Parse(strings.TrimPrefix(s, "T")); ok && !v.IsNull() && v.Time()%date.Millisecond == 0 {
		c.kind, c.n, c.text = clock, int64(v.Time()/date.Millisecond), ""
	}
	v, ok := record.Timestamp.Parse(strings.TrimSuffix(s, "Z"))
	if !ok || v.Kind() != value.DateTime || v.DateTime().Time()%date.Millisecond != 0 || v.DateTime().Date() > lastDay || s[0] == '-' {
		return
	}
	if c.kind, c.n, c.text = timestamp, v.DateTime().AtOffset(0).Millis(), ""; c.n%dayMillis == 0 && !l.clock {
		c.kind, c.n = day, c.n/dayMillis
	}
}
