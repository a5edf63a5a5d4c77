package builtin

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

func declareDateTran(t *table) {
	t.define("DATETRAN(date, order, options, language, length, output)", "A date as text in a language such as 'EN' or 'FR'. The order is like '(DMYY)'. The options, also in parentheses, are "+
		"t, tr, T or TR for the month's name; w, wr, W or WR for the weekday before, and x, xr, X or XR after; m and d to drop zeros, dp for a point and do for an ordinal; "+
		"B . - / or | between the parts; c for a comma by a name, D after the day and Y after the year; and e for \"de\".", translateDate).
		Example(`DATETRAN('2024-03-01', '(MDYY)', '(wrctrdoD)', 'EN', 40, 'A40')`, "Friday, March 1st, 2024").
		Example(`DATETRAN('2024-08-15', '(DMYY)', '(tre)', 'ES', 40, 'A40')`, "15 de agosto de 2024")
}

// translation is DATETRAN's constant arguments.
type translation struct {
	parts, separator string
	// month and weekday are the options that ask for names, and day the one that drops a zero.
	month, weekday, day                      string
	bareMonth, commaAfterDay, commaAfterYear bool
	commaAfterMonth, commaAtWeekday, de      bool
}

var translationOptions = strings.Fields("tr TR wr WR xr XR dp do t T w W x X m d B . - / | c D Y e")

func (t *translation) parse(options string) bool {
	for before := ""; options != ""; options = options[len(before):] {
		option := ""
		for _, known := range translationOptions {
			if option == "" && strings.HasPrefix(options, known) {
				option = known
			}
		}
		switch option {
		case "":
			return false
		case "t", "tr", "T", "TR":
			t.month = option
		case "d", "dp", "do":
			t.day = option
		case "B", ".", "-", "/", "|":
			t.separator = option
		case "c":
			afterMonth := before != "" && before == t.month
			t.commaAfterMonth, t.commaAtWeekday = t.commaAfterMonth || afterMonth, t.commaAtWeekday || !afterMonth
		case "m", "D", "Y", "e":
			*map[string]*bool{"m": &t.bareMonth, "D": &t.commaAfterDay, "Y": &t.commaAfterYear, "e": &t.de}[option] = true
		default:
			t.weekday = option
		}
		before = option
	}
	if t.separator == "" && t.month != "" {
		t.separator = "B"
	}
	t.separator = strings.NewReplacer("B", " ", "|", "").Replace(cmp.Or(t.separator, "/"))
	return true
}

func languageNames(code string) (*datenames.Names, error) {
	return datenames.For(locale.New(strings.ToLower(cmp.Or(chars.TrimEnd(code), "en")), ""))
}

var namesByLanguage = rt.NewMemo(func(_ *rt.Env, code string, _ int) *datenames.Names {
	names, err := languageNames(code)
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	return names
})

func translateDate(c *call) operand.Operand {
	layout, ok := usage.ParseLayout(c.options(1, "an order"), c.Settings.Window)
	if !ok || strings.ContainsAny(layout.Parts, "QJ") {
		operand.Refusef(c.args.At(1), "DATETRAN's order is like '(YYMD)', '(MYY)', '(DM)', '(M)' or '(W)'")
	}
	t := &translation{parts: layout.Parts}
	if !t.parse(c.options(2, "options")) {
		operand.Refusef(c.args.At(2), "DATETRAN's options are %s", strings.Join(translationOptions, " "))
	}
	if language := c.text(3); language.Constant {
		if _, err := languageNames(language.Spelling); err != nil {
			operand.Refuse(diag.At(language.At, err))
		}
	}
	return c.textOut(c.apply(rt.Fn3(func(e *rt.Env, days int64, language string, length int64) string {
		if days == 0 {
			return ""
		}
		return chars.Head(e.String(t.append(e.Buffer(), operand.DayOf(days), namesByLanguage.Get(e, language, 0))), length)
	}), c.days(0), c.text(3).X, c.long(4)), c.known(4))
}

// appendName appends a name as an option asks for it: in full if it has two letters, and in capitals if it is.
func appendName(dst []byte, names *datenames.Names, subject datenames.Subject, n int, option string) []byte {
	name := strings.TrimSuffix(names.List(subject, datenames.Short)[n-1], ".")
	if len(option) == 2 {
		name = names.List(subject, datenames.Full)[n-1]
	}
	if option[0] < 'a' {
		if out, changed := text.UpperEach(dst, name); changed {
			return out
		}
	}
	return append(dst, name...)
}

func (t *translation) append(dst []byte, d date.Date, names *datenames.Names) []byte {
	weekday := func(dst []byte) []byte { return appendName(dst, names, datenames.Weekdays, d.Weekday(), t.weekday) }
	gap := " "
	if t.commaAtWeekday {
		gap = ", "
	}
	switch {
	case t.parts == "W" && t.weekday == "":
		return append(dst, '0'+byte(d.Weekday()))
	case t.parts == "W":
		return weekday(dst)
	case t.weekday == "":
		return t.appendParts(dst, d, names)
	case t.weekday[0]|0x20 == 'w':
		return t.appendParts(append(weekday(dst), gap...), d, names)
	}
	return weekday(append(t.appendParts(dst, d, names), gap...))
}

func (t *translation) appendParts(dst []byte, d date.Date, names *datenames.Names) []byte {
	year, month, day := d.Civil()
	for i, part := range t.parts {
		comma := t.commaAfterYear
		switch {
		case part == 'M' && t.month != "":
			dst, comma = appendName(dst, names, datenames.Months, month, t.month), t.commaAfterMonth
		case part == 'M':
			dst, comma = appendBlanked(dst, month, t.bareMonth), false
		case part == 'D' && len(t.day) == 2:
			dst, comma = append(strconv.AppendInt(dst, int64(day), 10), t.dayEnding(day, names)...), t.commaAfterDay
		case part == 'D':
			dst, comma = appendBlanked(dst, day, t.day != ""), t.commaAfterDay
		case part == 'C':
			dst = date.AppendYear(dst, year)
		default:
			dst = date.AppendPair(dst, year%100)
		}
		switch {
		case i == len(t.parts)-1:
		case t.de && t.month != "" && t.month[0] < 'a':
			dst = append(dst, " DE "...)
		case t.de:
			dst = append(dst, " de "...)
		case comma:
			dst = append(dst, ", "...)
		default:
			dst = append(dst, t.separator...)
		}
	}
	return dst
}

// appendBlanked appends two digits, or if blanked a blank in place of a first zero.
func appendBlanked(dst []byte, n int, blanked bool) []byte {
	if blanked && n < 10 {
		return append(dst, ' ', byte('0'+n))
	}
	return date.AppendPair(dst, n)
}

func (t *translation) dayEnding(day int, names *datenames.Names) string {
	switch {
	case t.day == "dp":
		return "."
	case names.Locale.Language != "en":
		return ""
	case day%10 > 3 || day/10 == 1:
		return "th"
	}
	return [...]string{"th", "st", "nd", "rd"}[day%10]
}
