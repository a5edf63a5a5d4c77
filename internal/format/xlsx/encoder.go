package xlsx

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// rowMark stands for a row's number. XML has no such byte.
	rowMark    = "\x01"
	rowOpening = `<row r="` + rowMark + `">`
	rowClosing = "</row>"
	// generalDigits is how many a whole number may have before the general format gives it an exponent.
	generalDigits = 11
)

type encoder struct {
	*Target
	written []int32
	scratch []byte
}

// NewEncoder returns one worker's encoder.
func (t *Target) NewEncoder() engine.Encoder { return &encoder{Target: t} }

func (e *encoder) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	return record.EncodeRows(dst, b, keepGoing, &e.written, e.appendRow), nil
}

func (e *encoder) appendRow(dst []byte, b *record.Batch, row int) (_ []byte, err error) {
	dst = append(dst, rowOpening...)
	for column := range b.Columns {
		v := b.Value(row, column)
		if v.Kind() == value.Cell {
			v, err = e.schema[column].Typed(v.Str())
		}
		if err == nil && !v.IsNull() {
			dst, err = e.appendValue(append(dst, e.openings[column]...), v, e.own[column])
		}
		if err != nil {
			return nil, fmt.Errorf("field %s can't be written: %w", diag.Quote(e.schema[column].Name), err)
		}
	}
	return append(dst, rowClosing...), nil
}

// appendValue ends a cell whose place has been appended. What Excel's numbers would change is written as text.
func (e *encoder) appendValue(dst []byte, v value.Value, own int) (_ []byte, err error) {
	switch kind := v.Kind(); kind {
	case value.String:
		return appendString(dst, v.Str(), generalStyle)
	case value.Bool:
		if v.Bool() {
			return append(dst, ` t="b"><v>1</v></c>`...), nil
		}
		return append(dst, ` t="b"><v>0</v></c>`...), nil
	case value.Double:
		f := v.Double()
		if math.IsNaN(f) || math.IsInf(f, 0) {
			shown, _ := value.AppendText(nil, v)
			return dst, errors.New("an Excel cell can't hold " + string(shown))
		}
		if f == 0 || math.Abs(f) >= 0x1p-1022 {
			dst, _ = value.AppendText(e.openNumber(dst, own, e.numberStyle(generalStyle)), v)
			return closeNumber(dst), nil
		}
	case value.Long, value.Decimal, value.Exact:
		if style, fits := styleOfDecimal(v.Decimal()); fits {
			return closeNumber(v.Decimal().AppendPlain(e.openNumber(dst, own, e.numberStyle(style)))), nil
		}
		if scale := v.Decimal().Scale(); max(scale, -scale) > MostCharacters {
			return dst, errTooLong
		}
	case value.Date, value.Time, value.DateTime, value.Moment:
		if serial, style, fits := e.serialOf(v); fits {
			return closeNumber(strconv.AppendFloat(e.openNumber(dst, own, style), serial, 'f', -1, 64)), nil
		}
	}
	if e.scratch, err = value.AppendText(e.scratch[:0], v); err != nil {
		return dst, err
	}
	return appendString(dst, value.Borrow(e.scratch), generalStyle)
}

func (e *encoder) numberStyle(usual int) int {
	if e.options.Number != "" {
		return numberStyle
	}
	return usual
}

// styleOfDecimal returns the style that shows all of a number's digits, if Excel keeps them.
func styleOfDecimal(d decimal.Decimal) (style int, fits bool) {
	digits, scale := d.Precision(), int(d.Scale())
	bare := d
	if scale > 0 {
		bare = d.StripZerosTo(0)
	}
	switch {
	case digits-scale > safeDigits || bare.Precision() > safeDigits || scale > 10*mostPlaces:
		return 0, false
	case scale <= mostPlaces && (int(bare.Scale()) < scale || digits-scale > generalDigits):
		return placesStyle + max(scale, 0), true
	}
	return generalStyle, true
}

// serialOf returns a date or a time as Excel counts it, unless it is too early, too late or too fine for that.
func (e *encoder) serialOf(v value.Value) (serial float64, style int, fits bool) {
	var t date.DateTime
	switch v.Kind() {
	case value.Date:
		t, style = v.Date().At(0), dateStyle
	case value.Time:
		t, style = date.Date(0).At(v.Time()), timeStyle
	case value.DateTime:
		t, style = v.DateTime(), timestampStyle
	default:
		offset := int(v.Moment().Offset)
		if offset%quarterSeconds != 0 || max(offset, -offset) > date.MaxOffset {
			return 0, 0, false
		}
		t, style = v.Moment().Local(), e.styles.ofOffset(offset/quarterSeconds)
	}
	days := int64(t.Date()) - zeroOf1900
	switch {
	case t.Date() < firstDay || t.Date() > lastDay || t.Time()%date.Millisecond != 0:
		return 0, 0, false
	case style == timeStyle:
		days = 0
	case days <= falseLeap:
		days--
	}
	if t.Nanos != 0 {
		style++
	}
	return float64(days*dayMillis+int64(t.Time()/date.Millisecond)) / dayMillis, style, true
}

func (e *encoder) openNumber(dst []byte, own, style int) []byte {
	if own != 0 {
		style = own
	}
	e.styles.use(style)
	return append(appendStyle(dst, style), "><v>"...)
}

func closeNumber(dst []byte) []byte { return append(dst, "</v></c>"...) }

func appendStyle(dst []byte, style int) []byte {
	if style == generalStyle {
		return dst
	}
	return append(strconv.AppendInt(append(dst, ` s="`...), int64(style), 10), '"')
}

var errTooLong = errors.New("its text is longer than the 32,767 characters that an Excel cell holds")

func appendString(dst []byte, s string, style int) (_ []byte, err error) {
	if len(s) > MostCharacters && text.Len(s) > MostCharacters {
		return dst, errTooLong
	}
	opening := ` t="inlineStr"><is><t>`
	if s != "" {
		if c := s[0]; style == generalStyle && (c == '=' || c == '+' || c == '-' || c == '@') {
			style = quotedStyle
		}
		if s[0] <= ' ' || s[len(s)-1] <= ' ' {
			opening = ` t="inlineStr"><is><t xml:space="preserve">`
		}
	}
	dst, err = appendEscaped(append(appendStyle(dst, style), opening...), s)
	return append(dst, "</t></is></c>"...), err
}
