package usage

import (
	"math/bits"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
)

// option is a set of a number's display options.
type option uint32

// numberOptions has the letter of each option, in their order.
const numberOptions = "kmbta-%pABcCELMNRS"

const (
	thousands option = 1 << iota
	millions
	billions
	trillions
	abbreviated
	minusAfter
	percentSign
	percentage
	absolute
	brackets
	noCommas
	withCommas
	scientific
	leadingZeros
	floatingDollar
	fixedDollar
	credit
	blankZero
)

func (f *Format) has(any option) bool { return f.options&any != 0 }

// RoundsAtPlaces reports whether a number is shown rounded at its own Places, with no option that moves the point.
func (f *Format) RoundsAtPlaces() bool {
	return !f.has(thousands | millions | billions | trillions | abbreviated | percentage | scientific)
}

func (f *Format) commas() bool {
	return !f.has(noCommas|scientific) && (f.has(withCommas|floatingDollar|fixedDollar) || f.Kind == Double || f.Unrounded)
}

// wholeWidth is the room before the point.
func (f *Format) wholeWidth() int {
	if f.Places > 0 {
		return f.Width - f.Places - 1
	}
	return f.Width
}

// ShownWidth returns the width of a number's column: the format's, and room for what its options add.
func (f *Format) ShownWidth() int {
	width := f.Width
	if f.commas() {
		width += max(f.wholeWidth()-1, 0) / 3
	}
	const oneWide = thousands | millions | billions | trillions | abbreviated | minusAfter | percentSign | percentage | floatingDollar | fixedDollar
	count := func(among option) int { return bits.OnesCount32(uint32(f.options & among)) }
	return width + count(oneWide) + 2*count(brackets) + 3*count(credit)
}

// AppendNumber appends n as a report shows it, right-aligned in ShownWidth. A number that is too wide is asterisks.
func (f *Format) AppendNumber(dst []byte, n decimal.Decimal) []byte {
	var room [96]byte
	shown, width := f.appendBare(room[:0], n), f.ShownWidth()
	if f.has(fixedDollar) && len(shown) < width {
		dst, width = append(dst, '$'), width-1
	}
	fill, count := byte(' '), width-len(shown)
	if count < 0 {
		fill, count, shown = '*', width, nil
	}
	for range count {
		dst = append(dst, fill)
	}
	return append(dst, shown...)
}

// scaled applies the options that move the point, and returns what they put after the number.
func (f *Format) scaled(n decimal.Decimal) (_ decimal.Decimal, suffix string) {
	groups := 0
	for i := range 4 {
		if f.has(thousands<<i) || f.has(abbreviated) && n.Abs().Cmp(decimal.New(1, int32(-3*i-3))) >= 0 {
			groups, suffix = i+1, "KMBT"[i:i+1]
		}
	}
	if f.has(percentage) {
		n = n.ScaleByPowerOfTen(2)
	}
	if f.has(percentSign | percentage) {
		suffix = "%"
	}
	if f.Kind == Integer {
		n = n.ScaleByPowerOfTen(-f.Places)
	}
	return n.ScaleByPowerOfTen(-3 * groups), suffix
}

func (f *Format) appendBare(dst []byte, n decimal.Decimal) []byte {
	n, suffix := f.scaled(n)
	if f.has(scientific) {
		return f.appendScientific(dst, n)
	}
	if n, _ = n.SetScale(int32(f.Places), decimal.HalfUp); n.IsZero() && f.has(blankZero) {
		return dst
	}
	before, after := f.signs(n.Sign() < 0 && !f.has(absolute))
	if dst = append(dst, before...); f.has(floatingDollar) {
		dst = append(dst, '$')
	}
	var room [32]byte
	digits, commas := n.AppendDigits(room[:0]), f.commas()
	size := max(len(digits), f.Places)
	if f.has(leadingZeros) {
		size = max(size, f.Places+f.wholeWidth()-len(before))
	}
	for left := size; left > 0; left-- {
		if whole := left - f.Places; whole == 0 {
			dst = append(dst, '.')
		} else if commas && whole > 0 && whole%3 == 0 && left < size {
			dst = append(dst, ',')
		}
		if left > len(digits) {
			dst = append(dst, '0')
		} else {
			dst = append(dst, digits[len(digits)-left])
		}
	}
	return append(append(dst, suffix...), after...)
}

// signs returns what stands on each side of a number. A positive one keeps the room on its right.
func (f *Format) signs(negative bool) (before, after string) {
	switch before = "-"; {
	case f.has(brackets):
		before, after = "(", ")"
	case f.has(credit):
		before, after = "", " CR"
	case f.has(minusAfter):
		before, after = "", "-"
	}
	if !negative {
		return "", "   "[:len(after)]
	}
	return before, after
}

// appendScientific appends the form 0.12345D+04.
func (f *Format) appendScientific(dst []byte, n decimal.Decimal) []byte {
	exponent := 0
	if n, _ = n.Round(max(f.Places, 1), decimal.HalfUp); !n.IsZero() {
		exponent = n.Precision() - int(n.Scale())
	}
	n, _ = n.ScaleByPowerOfTen(-exponent).SetScale(int32(max(f.Places, 1)), decimal.HalfUp)
	letter, sign := byte('E'), byte('+')
	if f.Kind == Double {
		letter = 'D'
	}
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	return date.AppendPadded(append(n.AppendPlain(dst), letter, sign), int64(exponent), 2)
}
