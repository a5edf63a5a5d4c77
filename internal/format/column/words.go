package column

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// This file is the quick way to add the usual numbers, dates and booleans, which take a word at most.

// wordDigits is how many digits always fit in a word.
const wordDigits = 18

var powersOfTen = [wordDigits + 1]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// addWords adds the rows from one on, and returns the first that needs more thought.
func (v *Vector) addWords(b *record.Batch, column int, field *record.Field, row int) int {
	c, style := &b.Columns[column], &field.Sample.Style
	plain := style.PlainNumbers() && style.Patterns == nil && field.Type == v.Type
	if v.Width == 0 || v.Width > 8 || v.BigEndian || v.Stored.Form != 0 || c.Values == nil && !plain {
		return row
	}
	data, present := slices.Grow(v.Data, (b.Len-row)*v.Width+8), v.Present
	for ; row < b.Len; row++ {
		var word int64
		var ok bool
		if c.Values == nil {
			word, ok = v.wordOfCell(b.Text.Raw(row, c.Cell))
		} else if x := &c.Values[row]; x.Kind() != value.Cell {
			word, ok = v.wordOf(x)
		} else if plain {
			word, ok = v.wordOfCell(x.Str())
		}
		if !ok {
			break
		}
		data, present = le.AppendUint64(data, uint64(word))[:len(data)+v.Width], append(present, 1)
	}
	v.Data, v.Present = data, present
	return row
}

func (s *Scalar) wordOfCell(cell string) (int64, bool) {
	switch {
	case cell == "" || cell[0] == '"':
	case s.Type == record.Date:
		d, ok := date.ParseDate(cell)
		return int64(d), ok && s.Width == 4
	case s.Type == record.Boolean:
		if cell == "true" {
			return 1, true
		}
		return 0, cell == "false"
	case len(cell) <= wordDigits:
		if d, ok := decimal.Parse(cell); ok {
			return s.wordOfDecimal(d)
		}
	}
	return 0, false
}

func (s *Scalar) wordOf(x *value.Value) (int64, bool) {
	switch x.Kind() {
	case value.Long, value.Decimal, value.Exact:
		return s.wordOfDecimal(x.Decimal())
	case value.Double:
		return x.Long(), s.Type == record.Number && s.Width == 8
	case value.Date:
		return x.Long(), s.Type == record.Date && s.Width == 4 && x.Long() == int64(int32(x.Long()))
	case value.Bool:
		return x.Long(), s.Type == record.Boolean
	}
	return 0, false
}

func (s *Scalar) wordOfDecimal(d decimal.Decimal) (int64, bool) {
	wide, n, scale := d.Parts()
	if s.Type == record.Integer {
		return n, wide == nil && scale == 0 && n>>(Bits(&s.Shape)-1) == n>>63
	}
	zeros := s.Scale - int(scale)
	if s.Type != record.Decimal || wide != nil || s.Digits > wordDigits || zeros < 0 || zeros > s.Digits {
		return 0, false
	}
	bound := powersOfTen[s.Digits-zeros]
	return n * powersOfTen[zeros], n < bound && n > -bound
}
