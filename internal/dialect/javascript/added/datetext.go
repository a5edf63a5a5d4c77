package added

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareDateText(t *table) {
	parse := t.define("str2date", "str2date(text[, mask[, language[, zone]]]): the date that a text starts with, by a SimpleDateFormat mask. "+
		"A part that is out of range carries over.",
		spec{params: "S SSS", call: func(a args) value.Value {
			return value.OfObject(parseDate(a.e, a.text(0), a.dateFormat()))
		}}, rt.Fn2(func(e *rt.Env, s, mask string) *js.Date { return parseDate(e, s, masks.Get(e, mask, 0)) }).Check(1, supportedMask)).
		Example(`date2str(str2date('2009-13-45 junk', 'yyyy-MM-dd'), 'yyyy-MM-dd')`, "2010-02-14").
		Example(`str2date('1 janvier 1970 01', 'd MMMM yyyy HH', 'fr', 'Europe/Paris').getTime()`, "0")
	for _, m := range parse.Impls {
		rt.TriedN(m, js.Thrown, func(e *rt.Env, v []value.Value) (value.Value, bool) {
			if len(v) != 2 || v[0].Kind() != value.String || v[1].Kind() != value.String {
				return m.Call(e, v), true
			}
			millis, ok := masks.Get(e, v[1].Str(), 0).Read(e, v[0].Str())
			if !ok {
				return value.Nil, false
			}
			return value.OfObject(newDate(e, millis)), true
		})
	}
	t.define("date2str", "date2str(date[, mask[, language[, zone]]]): a date as text, by a SimpleDateFormat mask.",
		spec{params: "D SSS", call: func(a args) value.Value { return value.OfString(formatDate(a.e, a.date(0), a.dateFormat())) }},
		rt.Fn2(func(e *rt.Env, d *js.Date, mask string) string {
			return formatDate(e, millisOf(d), masks.Get(e, mask, 0))
		}).Check(1, supportedMask)).
		Example(`date2str(new Date(2009, 6, 23, 14, 46))`, "7/23/09 2:46 PM").Example(`date2str(new Date(2009, 6, 23), 'EEEE', 'de')`, "Donnerstag")
}

func supportedMask(mask string) error {
	_, err := datefmt.CompileSimple(mask)
	return jtime.Refusal(err)
}

type dateFormat struct {
	jdate.SimpleFormat
	pattern *datefmt.Simple
}

var (
	masks = rt.NewMemo(func(e *rt.Env, mask string, _ int) *dateFormat {
		if _, err := datefmt.CompileSimple(mask); err != nil && jtime.Refusal(err) == nil {
			panic(js.Errorf(js.InternalError, "%s is not a mask for dates: %v", diag.Quote(mask), err))
		}
		return &dateFormat{jdate.FormatOf(e, mask), jdate.Pattern(e, mask)}
	})
	zones = rt.NewMemo(func(_ *rt.Env, id string, _ int) *calendar.Zone { return jtime.Must(calendar.FindZone(id)) })
	// localised is room for a format in another language or zone than the flow's.
	localised = rt.NewMemo(func(*rt.Env, string, int) *dateFormat { return new(dateFormat) })
)

// dateFormat returns the format that the arguments after the first describe.
func (a args) dateFormat() *dateFormat {
	switch len(a.values) {
	case 1:
		return masks.Get(a.e, ShortDateMask(a.e), 0)
	case 2:
		return masks.Get(a.e, a.text(1), 0)
	}
	l := language(a.e, a.text(2))
	if l == nil {
		a.fail("needs a language of two letters, not %s", diag.Quote(a.text(2)))
	}
	f := localised.Get(a.e, "", 0)
	*f = *masks.Get(a.e, a.text(1), 0)
	if f.Names = jtime.NamesIn(l); a.has(3) {
		f.Zone = zones.Get(a.e, a.text(3), 0)
	}
	return f
}

func parseDate(e *rt.Env, s string, f *dateFormat) *js.Date {
	millis, ok := f.Read(e, s)
	if !ok {
		panic(js.Errorf(js.InternalError, "%s is not a date of the form %s", diag.Quote(s), f.pattern.Pattern))
	}
	return newDate(e, millis)
}

func formatDate(e *rt.Env, millis int64, f *dateFormat) string {
	return jdate.Format(e, f.pattern, millis, &f.Settings)
}

// ShortDateMask returns the mask that is used where a script gives none.
func ShortDateMask(e *rt.Env) string {
	if jnumber.DefaultLocale(e).Locale == locale.Default {
		return "M/d/yy h:mm a" // as in Java 8, on which Kettle runs
	}
	return jtime.FlowNames(e).SimplePattern(jdate.Short, jdate.Short)
}
