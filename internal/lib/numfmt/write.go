package numfmt

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
)

// AppendDecimal appends d. Only the rounding mode Unnecessary can fail.
func (f *Format) AppendDecimal(dst []byte, d decimal.Decimal) ([]byte, error) {
	if f.Multiplier != 1 {
		d = d.Mul(decimal.New(int64(f.Multiplier), 0))
	}
	rounded, err := f.round(d, f.Mode)
	if err != nil {
		return dst, err
	}
	return f.appendRounded(dst, rounded, d.Sign() < 0, f.MinWhole, f.MinFraction), nil
}

// AppendFloat appends x. As in Java, the digits are those that identify the double, and its exact value decides a tie:
// 0.15 is a little under, and rounds to 0.1. Only the rounding mode Unnecessary can fail.
func (f *Format) AppendFloat(dst []byte, x float64) ([]byte, error) {
	if math.IsNaN(x) {
		return append(dst, f.symbols.NaN...), nil
	}
	negative := math.Signbit(x) != (f.Multiplier < 0)
	if x *= float64(f.Multiplier); math.IsInf(x, 0) || math.IsNaN(x) {
		prefix, suffix := f.affixes(negative)
		return append(append(append(dst, prefix...), f.symbols.Infinity...), suffix...), nil
	}
	rounded, err := f.roundFloat(x)
	if err != nil {
		return dst, err
	}
	return f.appendRounded(dst, rounded, negative, min(f.MinWhole, doubleWholeDigits), min(f.MinFraction, doubleFractionDigits)), nil
}

func (f *Format) roundFloat(x float64) (decimal.Decimal, error) {
	if d, ok := decimal.Nearest(x, f.MaxFraction); ok && f.roundsToNearest() && f.exponentDigits == 0 {
		return d, nil
	}
	d := formatDigits(x)
	return f.round(d, f.modeFor(x, d))
}

func (f *Format) roundsToNearest() bool {
	return f.Mode == decimal.HalfEven || f.Mode == decimal.HalfUp || f.Mode == decimal.HalfDown
}

// formatDigits returns the digits that DecimalFormat sees in x. They are the shortest, except that a double between
// 2^53 and 2^63 shows the digits of its integer, less those that its spacing makes meaningless.
func formatDigits(x float64) decimal.Decimal {
	if size := math.Abs(x); size < 1<<53 || size >= 1<<63 {
		return decimal.Shortest(x, 64)
	}
	_, exponent := math.Frexp(x)
	meaningless := max(0, int32(float64(exponent-55)*math.Ln2/math.Ln10))
	d, _ := decimal.New(int64(x), 0).SetScale(-meaningless, decimal.HalfUp)
	return d.StripZeros()
}

// modeFor returns the mode that rounds d, the digits of x, as the format's mode would round x itself.
func (f *Format) modeFor(x float64, d decimal.Decimal) decimal.Mode {
	_, coef, scale := d.Parts()
	dropped := int(scale) - f.MaxFraction
	if f.exponentDigits > 0 {
		dropped = d.Precision() - f.significantDigits()
	}
	if dropped != 1 || coef%5 != 0 || !f.roundsToNearest() {
		return f.Mode
	}
	if (coef == 5 || coef == -5) && scale > 3 && !f.isStandard() {
		// Java reads these as "5.0E-4", and the 0 hides the tie from it.
		if f.Mode == decimal.HalfUp {
			return decimal.Up
		}
		return decimal.Down
	}
	if scale <= 0 && math.Abs(x) < 1<<63 {
		// Java doesn't notice that the digits of a whole double are exact, so 1250 is 1.3E3 in all three modes.
		return decimal.Up
	}
	var excess float64
	if scale >= 0 && scale <= 22 && d.Precision() <= 15 {
		excess = math.FMA(x, math.Pow10(int(scale)), -float64(coef))
	} else {
		excess = float64(decimal.FromFloatExact(x).Cmp(d))
	}
	switch {
	case excess > 0:
		return decimal.Ceiling
	case excess < 0:
		return decimal.Floor
	}
	return f.Mode
}

// isStandard reports whether the digits are those of "#,##0.###", for which Java has a separate, exact routine.
func (f *Format) isStandard() bool {
	return f.Mode == decimal.HalfEven && f.Grouping && f.GroupSize == 3 && f.Multiplier == 1 && !f.AlwaysPoint && !f.money &&
		f.MinWhole == 1 && f.MaxWhole >= 10 && f.MinFraction == 0 && f.MaxFraction == 3
}

func (f *Format) significantDigits() int { return f.MaxWhole + f.MaxFraction }

func (f *Format) round(d decimal.Decimal, mode decimal.Mode) (decimal.Decimal, error) {
	if f.exponentDigits > 0 {
		return d.Round(f.significantDigits(), mode)
	}
	if int(d.Scale()) <= f.MaxFraction {
		return d, nil
	}
	if int(d.Scale())-d.Precision() > f.MaxFraction {
		// Whatever the mode, Java drops a number that is below a tenth of the last place.
		return decimal.Decimal{}, nil
	}
	return d.SetScale(int32(f.MaxFraction), mode)
}

func (f *Format) affixes(negative bool) (prefix, suffix string) {
	if negative {
		return f.NegativePrefix.text, f.NegativeSuffix.text
	}
	return f.Prefix.text, f.Suffix.text
}

// digitRun is a number as its digits, with no zeros at either end, and the count of places before the point.
type digitRun struct {
	digits []byte
	point  int
}

// at returns the digit i places from the first, where all beyond the run are 0.
func (r digitRun) at(i int) rune {
	if uint(i) < uint(len(r.digits)) {
		return rune(r.digits[i] - '0')
	}
	return 0
}

func (f *Format) appendRounded(dst []byte, d decimal.Decimal, negative bool, minWhole, minFraction int) []byte {
	if dst, ok := f.appendEveryday(dst, d, negative, minWhole, minFraction); ok {
		return dst
	}
	var (
		buf [24]byte
		run digitRun
	)
	if !d.IsZero() {
		digits := d.AppendDigits(buf[:0])
		point := len(digits) - int(d.Scale())
		for digits[len(digits)-1] == '0' {
			digits = digits[:len(digits)-1]
		}
		run = digitRun{digits, point}
	}
	prefix, suffix := f.affixes(negative)
	dst = append(dst, prefix...)
	if f.exponentDigits > 0 {
		dst = f.appendScientific(dst, run, minWhole, minFraction)
	} else {
		dst = f.appendFixed(dst, run, minWhole, minFraction)
	}
	return append(dst, suffix...)
}

// appendEveryday is a shortcut for a number of 64 bits, with ASCII's digits and marks and no exponent.
func (f *Format) appendEveryday(dst []byte, d decimal.Decimal, negative bool, minWhole, minFraction int) (_ []byte, ok bool) {
	const most = 19
	wide, coef, scale := d.Parts()
	point, group := f.separators()
	if wide != nil || uint32(scale) > most || max(minWhole, minFraction) > most || f.MaxWhole < most || f.exponentDigits > 0 ||
		f.symbols.Zero != '0' || point >= utf8.RuneSelf || f.Grouping && group >= utf8.RuneSelf {
		return dst, false
	}
	var room [64]byte
	at, n, fraction := len(room), uint64(max(coef, -coef)), int(scale)
	put := func(c byte) {
		at--
		room[at&63] = c
	}
	for ; fraction > minFraction && n%10 == 0; fraction-- {
		n /= 10
	}
	for range minFraction - fraction {
		put('0')
	}
	for range fraction {
		put('0' + byte(n%10))
		n /= 10
	}
	if at == len(room) {
		minWhole = max(minWhole, 1)
	}
	if at < len(room) || f.AlwaysPoint {
		put(byte(point))
	}
	for untilGroup := f.GroupSize; n > 0 || minWhole > 0; n, minWhole, untilGroup = n/10, minWhole-1, untilGroup-1 {
		if untilGroup == 0 && f.Grouping && f.GroupSize > 0 {
			put(byte(group))
			untilGroup = f.GroupSize
		}
		put('0' + byte(n%10))
	}
	prefix, suffix := f.affixes(negative)
	if prefix != "" {
		dst = append(dst, prefix...)
	}
	if dst = append(dst, room[at:]...); suffix != "" {
		dst = append(dst, suffix...)
	}
	return dst, true
}

func (f *Format) appendFixed(dst []byte, run digitRun, minWhole, minFraction int) []byte {
	point, group := f.separators()
	zero := f.symbols.Zero
	whole := min(max(minWhole, run.point), f.MaxWhole)
	fraction := max(minFraction, len(run.digits)-run.point)
	decimal.CheckDigits(int64(whole) + int64(fraction))
	untilGroup := -1
	if f.Grouping && f.GroupSize > 0 {
		untilGroup = (whole-1)%f.GroupSize + 1
	}
	for i := run.point - whole; i < run.point; i++ {
		if untilGroup == 0 {
			dst, untilGroup = utf8.AppendRune(dst, group), f.GroupSize
		}
		untilGroup--
		dst = utf8.AppendRune(dst, zero+run.at(i))
	}
	if whole == 0 && fraction == 0 {
		dst = utf8.AppendRune(dst, zero)
	}
	if fraction > 0 || f.AlwaysPoint {
		dst = utf8.AppendRune(dst, point)
	}
	for i := range fraction {
		dst = utf8.AppendRune(dst, zero+run.at(run.point+i))
	}
	return dst
}

func (f *Format) appendScientific(dst []byte, run digitRun, minWhole, minFraction int) []byte {
	whole := minWhole
	if step := f.MaxWhole; step > 1 && step > minWhole {
		// "##0.0E0" keeps the exponent a multiple of three.
		whole = 1
		if len(run.digits) > 0 {
			whole += ((run.point-1)%step + step) % step
		}
	}
	point, _ := f.separators()
	zero := f.symbols.Zero
	total := max(len(run.digits), minWhole+minFraction, whole)
	decimal.CheckDigits(int64(total))
	for i := range total {
		if i == whole {
			dst = utf8.AppendRune(dst, point)
		}
		dst = utf8.AppendRune(dst, zero+run.at(i))
	}
	if f.AlwaysPoint && total == whole {
		dst = utf8.AppendRune(dst, point)
	}
	dst = append(dst, f.symbols.Exponent...)
	exponent := run.point - whole
	if len(run.digits) == 0 {
		exponent = 0
	} else if exponent < 0 {
		dst, exponent = utf8.AppendRune(dst, f.symbols.Minus), -exponent
	}
	var buf [24]byte
	text := digitRun{digits: strconv.AppendInt(buf[:0], int64(exponent), 10)}
	for i := min(0, len(text.digits)-f.exponentDigits); i < len(text.digits); i++ {
		dst = utf8.AppendRune(dst, zero+text.at(i))
	}
	return dst
}
