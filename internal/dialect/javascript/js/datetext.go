package js

import (
	"time"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// InvalidDate is the text of a date that holds no time.
const InvalidDate = "Invalid Date"

// AppendText implements rt.Texter: Thu Feb 29 2024 13:05:00 GMT-0500 (EST).
func (d *Date) AppendText(e *rt.Env, dst []byte) []byte {
	if !d.Valid() {
		return append(dst, InvalidDate...)
	}
	return d.AppendClock(e, append(d.AppendDay(e, dst), ' '))
}

// AppendDay appends a valid date as Thu Feb 29 2024.
func (d *Date) AppendDay(e *rt.Env, dst []byte) []byte {
	local := d.Moment(e).Local().Date()
	year, month, day := local.Civil()
	dst = append(append(dst, date.WeekdayNames[local.Weekday()-1][:3]...), ' ')
	dst = append(append(dst, date.MonthNames[month-1][:3]...), ' ')
	return appendYear(append(date.AppendPadded(dst, int64(day), 2), ' '), year)
}

// AppendClock appends a valid date as 13:05:00 GMT-0500 (EST).
func (d *Date) AppendClock(e *rt.Env, dst []byte) []byte {
	m := d.Moment(e)
	dst = append(appendSeconds(dst, m.Local()), " GMT"...)
	sign, minutes := byte('-'), int64(-m.Offset/60) // Rhino writes UTC as -0000
	if minutes < 0 {
		sign, minutes = '+', -minutes
	}
	dst = date.AppendPadded(append(dst, sign), minutes/60*100+minutes%60, 4)
	name, _ := time.Unix(m.Seconds, 0).In(e.Host.Zone).Zone()
	return append(append(append(dst, " ("...), name...), ')')
}

// AppendUTC appends a valid date as Thu, 29 Feb 2024 18:05:00 GMT.
func (d *Date) AppendUTC(dst []byte) []byte {
	t := date.FromMillis(int64(d.Millis)).UTC()
	year, month, day := t.Date().Civil()
	dst = append(append(dst, date.WeekdayNames[t.Date().Weekday()-1][:3]...), ", "...)
	dst = append(date.AppendPadded(dst, int64(day), 2), ' ')
	dst = appendYear(append(append(dst, date.MonthNames[month-1][:3]...), ' '), year)
	return append(appendSeconds(append(dst, ' '), t), " GMT"...)
}

// AppendISO appends a valid date as 2024-02-29T18:05:00.000Z.
func (d *Date) AppendISO(dst []byte) []byte {
	t := date.FromMillis(int64(d.Millis)).UTC()
	year, month, day := t.Date().Civil()
	switch {
	case year < 0:
		dst = date.AppendPadded(append(dst, '-'), int64(-year), 6)
	case year > 9999:
		dst = date.AppendPadded(append(dst, '+'), int64(year), 6)
	default:
		dst = appendYear(dst, year)
	}
	dst = date.AppendPadded(append(dst, '-'), int64(month), 2)
	dst = date.AppendPadded(append(dst, '-'), int64(day), 2)
	dst = appendSeconds(append(dst, 'T'), t)
	return append(date.AppendPadded(append(dst, '.'), int64(t.Nanos/1e6), 3), 'Z')
}

func appendYear(dst []byte, year int) []byte {
	if year < 0 {
		dst, year = append(dst, '-'), -year
	}
	return date.AppendPadded(dst, int64(year), 4)
}

func appendSeconds(dst []byte, t date.DateTime) []byte {
	return date.DateTime{Seconds: t.Seconds}.Time().Append(dst)
}
