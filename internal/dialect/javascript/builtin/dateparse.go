package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// ParseDate is Date.parse, which reads ISO 8601 and dates such as 12/31/2024 and Dec 31, 2024 4:15 PM EST.
// As in Rhino, an ISO time with no offset is in UTC, and the T can't be a blank.
func ParseDate(e *rt.Env, s string) float64 {
	if millis, ok := parseISO(s); ok {
		return js.Clip(millis)
	}
	r := wordyDate{rest: s, parts: js.Parts{unread, unread, unread, unread, unread, unread}}
	for r.rest != "" {
		if !r.step() {
			return math.NaN()
		}
	}
	if slices.Contains(r.parts[:js.Hours], unread) {
		return math.NaN()
	}
	for i := js.Hours; i <= js.Seconds; i++ {
		r.parts[i] = max(r.parts[i], 0)
	}
	if r.zoned {
		return js.Clip(r.parts.UTC() - r.offset*6e4)
	}
	return js.Clip(r.parts.Local(e))
}

// isoText is what is left of an ISO 8601 date.
type isoText string

// part reads a mark and then exactly so many digits, if they are there.
func (t *isoText) part(mark string, digits int, into *float64) bool {
	rest, ok := strings.CutPrefix(string(*t), mark)
	if !ok || len(rest) < digits {
		return false
	}
	n, size := js.LeadingInteger(rest[:digits], 10)
	if size == digits {
		*t, *into = isoText(rest[digits:]), n
	}
	return size == digits
}

func parseISO(s string) (millis float64, ok bool) {
	t, p := isoText(s), js.Parts{js.Month: 1, js.Day: 1}
	if t.part("-", 6, &p[js.Year]) {
		p[js.Year] = -p[js.Year]
	} else if !t.part("+", 6, &p[js.Year]) && !t.part("", 4, &p[js.Year]) {
		return 0, false
	}
	_ = t.part("-", 2, &p[js.Month]) && t.part("-", 2, &p[js.Day])
	var offset float64
	if t.part("T", 2, &p[js.Hours]) {
		if !t.part(":", 2, &p[js.Minutes]) {
			return 0, false
		}
		_ = t.part(":", 2, &p[js.Seconds]) && t.part(".", 3, &p[js.Milliseconds])
		offset = t.offset()
	}
	midnight := p[js.Hours] == 24 && p[js.Minutes]+p[js.Seconds]+p[js.Milliseconds] == 0
	ok = t == "" && date.Valid(int(p[js.Year]), int(p[js.Month]), int(p[js.Day])) &&
		(p[js.Hours] < 24 || midnight) && p[js.Minutes] < 60 && p[js.Seconds] < 60
	p[js.Month]--
	return p.UTC() - offset*6e4, ok
}

// offset reads any offset from UTC, in minutes. It is NaN if it is wrong.
func (t *isoText) offset() float64 {
	var hours, minutes float64
	sign := 1.0
	switch {
	case *t == "Z" || *t == "":
		*t = ""
		return 0
	case t.part("-", 2, &hours):
		sign = -1
	case !t.part("+", 2, &hours):
		return math.NaN()
	}
	if !t.part(":", 2, &minutes) && !t.part("", 2, &minutes) || hours > 23 || minutes > 59 {
		return math.NaN()
	}
	return sign * (60*hours + minutes)
}

const unread = -1

// wordyDate reads a date in which each number is placed by the marks around it and by what is still unread.
type wordyDate struct {
	rest  string
	parts js.Parts
	// mark is the sign or separator before the next number.
	mark byte
	// offset is in minutes ahead of UTC, and signed says that it was given as a number.
	offset        float64
	zoned, signed bool
}

// step reads one number, word, mark or comment, and reports whether it fits.
func (r *wordyDate) step() bool {
	c := r.rest[0]
	if n, size := js.LeadingInteger(r.rest, 10); size > 0 {
		mark := r.mark
		r.rest, r.mark = r.rest[size:], 0
		return r.number(n, mark)
	}
	if rest := strings.TrimLeftFunc(r.rest, func(c rune) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }); rest != r.rest {
		word := strings.ToLower(strings.TrimSuffix(r.rest, rest))
		r.rest = rest
		return len(word) > 1 && r.word(word)
	}
	switch r.rest = r.rest[1:]; {
	case c == '(':
		for depth := 1; depth > 0 && r.rest != ""; r.rest = r.rest[1:] {
			depth += strings.Count(r.rest[:1], "(") - strings.Count(r.rest[:1], ")")
		}
	case c == '/' || c == ':' || c == '+' || c == '-' && r.rest != "" && r.rest[0]-'0' < 10:
		r.mark = c
	default:
		return c <= ' ' || c == ',' || c == '-'
	}
	return true
}

// fill puts n in the first of some parts that is unread.
func (r *wordyDate) fill(n float64, places ...int) bool {
	i := slices.IndexFunc(places, func(place int) bool { return r.parts[place] == unread })
	if i >= 0 {
		r.parts[places[i]] = n
	}
	return i >= 0
}

func (r *wordyDate) number(n float64, before byte) bool {
	p, after := &r.parts, byte(' ')
	if r.rest != "" {
		after = max(r.rest[0], ' ')
	}
	switch {
	case before == '+' || before == '-':
		return r.numericOffset(n, before)
	case n >= 70 || before == '/' && p[js.Month] != unread && p[js.Day] != unread && p[js.Year] == unread:
		return strings.IndexByte(" ,/", after) >= 0 && r.fill(fullYear(n), js.Year)
	case after == ':':
		return r.fill(n, js.Hours, js.Minutes)
	case after == '/':
		return r.fill(n-1, js.Month) || r.fill(n, js.Day)
	case strings.IndexByte(" ,-", after) < 0:
		return false
	case r.signed && n < 60:
		if r.offset > 0 {
			n = -n
		}
		r.offset -= n
		return true
	case p[js.Hours] != unread:
		return r.fill(n, js.Minutes, js.Seconds, js.Day)
	}
	return r.fill(n, js.Day)
}

// numericOffset takes hours, as in GMT-3, or hours and minutes, as in GMT-0330.
func (r *wordyDate) numericOffset(n float64, sign byte) bool {
	minutes := math.Floor(n/100)*60 + math.Mod(n, 100)
	if n < 24 {
		minutes = n * 60
	}
	if sign == '-' {
		minutes = -minutes
	}
	first := r.offset == 0
	r.offset, r.zoned, r.signed = minutes, true, true
	return first
}

// dateWords are the words of a date. The first that starts with what is written counts.
var dateWords = [...]string{
	"am", "pm", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
	"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december",
	"gmt", "ut", "utc", "est", "edt", "cst", "cdt", "mst", "mdt", "pst", "pdt",
}

func (r *wordyDate) word(written string) bool {
	const firstWeekday, firstMonth, firstZone = 2, 9, 21
	hour := &r.parts[js.Hours]
	switch i := slices.IndexFunc(dateWords[:], func(word string) bool { return strings.HasPrefix(word, written) }); {
	case i < 0 || i < firstWeekday && (*hour == unread || *hour > 12):
		return false
	case i < firstWeekday:
		*hour = math.Mod(*hour, 12) + float64(12*i)
	case i >= firstZone:
		r.offset, r.zoned = -60*[...]float64{0, 0, 0, 5, 4, 6, 5, 7, 6, 8, 7}[i-firstZone], true
	case i >= firstMonth:
		return r.fill(float64(i-firstMonth), js.Month)
	}
	return true
}
