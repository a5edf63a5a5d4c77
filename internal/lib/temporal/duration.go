package temporal

import (
	"bytes"
	"math/big"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// Duration is a length of time.
type Duration struct {
	Seconds int64
	Nanos   int32 // from 0 to 999,999,999, even when Seconds is negative
}

// DurationOf returns the sum of some seconds and nanoseconds.
func DurationOf(seconds, nanos int64) (Duration, error) {
	var e exact
	d := Duration{e.add(seconds, date.FloorDiv(nanos, 1e9)), int32(date.FloorMod(nanos, 1e9))}
	return d, e.err
}

// DurationIn returns n units, of a day or less.
func DurationIn(n int64, u Unit) (Duration, error) {
	if u > Days {
		return Duration{}, &Error{Unsupported, "Unit must not have an estimated duration"}
	}
	return u.times(n)
}

// DurationBetween is the time from start to end.
func DurationBetween(start, end Value) (Duration, error) {
	end, err := end.As(start.Kind)
	if err != nil {
		return Duration{}, err
	}
	if !start.Kind.Counts(Seconds) {
		return Duration{}, unsupportedUnit(Seconds)
	}
	return start.elapsed(end), nil
}

// Plus returns the sum of two durations.
func (d Duration) Plus(other Duration) (Duration, error) {
	var e exact
	sum, err := DurationOf(e.add(d.Seconds, other.Seconds), int64(d.Nanos+other.Nanos))
	e.fail(err)
	return sum, e.err
}

// Times multiplies the duration.
func (d Duration) Times(n int64) (Duration, error) {
	var e exact
	if product, err := DurationOf(e.mul(d.Seconds, n), e.mul(int64(d.Nanos), n)); err == nil && e.err == nil {
		return product, nil
	}
	return durationOfNanos(new(big.Int).Mul(d.nanos(), big.NewInt(n)))
}

// Divide divides the duration, toward zero.
func (d Duration) Divide(n int64) (Duration, error) {
	if n == 0 {
		return d, &Error{Overflow, "Cannot divide by zero"}
	}
	if nanos, err := d.In(Nanos); err == nil && n > 0 {
		return DurationOf(0, nanos/n)
	}
	return durationOfNanos(new(big.Int).Quo(d.nanos(), big.NewInt(n)))
}

// Ratio counts how many whole times other fits in d.
func (d Duration) Ratio(other Duration) (int64, error) {
	if other == (Duration{}) {
		return 0, &Error{Overflow, "Division by zero"}
	}
	n := new(big.Int).Quo(d.nanos(), other.nanos())
	if !n.IsInt64() {
		return 0, &Error{Overflow, "Overflow"}
	}
	return n.Int64(), nil
}

func (d Duration) nanos() *big.Int {
	n := big.NewInt(d.Seconds)
	return n.Add(n.Mul(n, big.NewInt(1e9)), big.NewInt(int64(d.Nanos)))
}

func durationOfNanos(n *big.Int) (Duration, error) {
	seconds, nanos := new(big.Int).DivMod(n, big.NewInt(1e9), new(big.Int))
	if !seconds.IsInt64() {
		return Duration{}, &Error{Overflow, "Exceeds capacity of Duration: " + n.String()}
	}
	return Duration{seconds.Int64(), int32(nanos.Int64())}, nil
}

// split returns seconds and nanoseconds that have the same sign.
func (d Duration) split() (seconds, nanos int64) {
	if d.Seconds < 0 && d.Nanos > 0 {
		return d.Seconds + 1, int64(d.Nanos) - 1e9
	}
	return d.Seconds, int64(d.Nanos)
}

// In counts the whole units, of a day or less, in the duration, toward zero.
func (d Duration) In(u Unit) (int64, error) {
	seconds, nanos := d.split()
	if u >= Seconds {
		return seconds / u.Length().Seconds, nil
	}
	var e exact
	n := e.add(e.mul(seconds, 1e9/u.Nanos()), nanos/u.Nanos())
	return n, e.err
}

// Truncate drops the part of the duration that is smaller than a unit, toward zero.
func (d Duration) Truncate(u Unit) (Duration, error) {
	if u > Days {
		return d, &Error{Unsupported, "Unit is too large to be used for truncation"}
	}
	seconds, nanos := d.split()
	if u >= Seconds {
		return Duration{Seconds: seconds - seconds%u.Length().Seconds}, nil
	}
	return DurationOf(seconds, nanos-nanos%u.Nanos())
}

// Compare returns -1, 0 or 1 as d is shorter than, equal to or longer than other.
func (d Duration) Compare(other Duration) int { return date.DateTime(d).Compare(date.DateTime(other)) }

// AddTo returns v moved by the duration: later if sign is 1, earlier if it is -1.
func (d Duration) AddTo(v Value, sign int64) (Value, error) {
	var err error
	if d.Seconds != 0 {
		v, err = v.Plus(sign*d.Seconds, Seconds)
	}
	if d.Nanos != 0 && err == nil {
		v, err = v.Plus(sign*int64(d.Nanos), Nanos)
	}
	return v, err
}

// String gives the duration in ISO 8601, as PT1H30M.
func (d Duration) String() string {
	seconds, nanos := d.split()
	out := appendAmount(appendAmount([]byte("PT"), seconds/3600, 'H'), seconds/60%60, 'M')
	if seconds %= 60; seconds == 0 && nanos == 0 && len(out) > 2 {
		return string(out)
	}
	if seconds == 0 && nanos < 0 {
		out = append(out, '-')
	}
	out = strconv.AppendInt(out, seconds, 10)
	if nanos != 0 {
		out = bytes.TrimRight(date.AppendPadded(append(out, '.'), max(nanos, -nanos), 9), "0")
	}
	return string(append(out, 'S'))
}

func appendAmount(dst []byte, n int64, letter byte) []byte {
	if n == 0 {
		return dst
	}
	return append(strconv.AppendInt(dst, n, 10), letter)
}
