package date

import "math/bits"

// Workweek has a bit for each working day, from Monday's 1<<1 to Sunday's 1<<7. It has at least one.
type Workweek uint8

// MondayToFriday is the usual Workweek.
const MondayToFriday Workweek = 0b0011_1110

// Has reports whether d is a working day.
func (w Workweek) Has(d Date) bool { return w>>d.Weekday()&1 != 0 }

func (w Workweek) size() int64 { return int64(bits.OnesCount8(uint8(w))) }

// Nearest returns d or the first working day from it, in steps of 1 or -1.
func (w Workweek) Nearest(d, step Date) Date {
	for !w.Has(d) {
		d += step
	}
	return d
}

// Add counts n working days on or back. A day off first moves to a working day, so the day after Saturday is Tuesday.
func (w Workweek) Add(d Date, n int64) Date {
	step := Date(1)
	if n < 0 {
		step, n = -1, -n
	}
	d = w.Nearest(d, step) + step*Date(n/w.size()*7)
	for range n % w.size() {
		d = w.Nearest(d+step, step)
	}
	return d
}

// Count returns how many of n days, from first on, are working days.
func (w Workweek) Count(first Date, n int64) int64 {
	week := uint16(w >> 1)
	fromFirst := (week | week<<7) >> (first.Weekday() - 1)
	return n/7*w.size() + int64(bits.OnesCount16(fromFirst&(1<<(n%7)-1)))
}
