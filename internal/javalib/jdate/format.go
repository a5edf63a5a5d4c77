package jdate

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// SimpleFormat is a java.text.SimpleDateFormat.
type SimpleFormat struct {
	pattern *datefmt.Simple
	datefmt.Settings
	hasCentury bool
	// strayed says that parse has read another zone's name. Java's format then takes on that zone. Here parse
	// changes nothing, so that rows can share a format, and whatever would show the difference is refused.
	strayed bool
}

var (
	dateFormatClass   = rt.NewClass("java.text.DateFormat")
	simpleFormatClass = rt.ClassFor[*SimpleFormat]("java.text.SimpleDateFormat", dateFormatClass)

	patterns = rt.NewMemo(func(_ *rt.Env, pattern string, _ int) *datefmt.Simple {
		return jtime.Must(datefmt.CompileSimple(pattern))
	})
	// Two-digit years count from 80 years ago. The clock is read once for each worker, as if every format
	// had been made when the run began, so parsing needn't be volatile.
	centuryStart = rt.NewMemo(func(e *rt.Env, _ string, _ int) int64 {
		now := jtime.Now(e).UTC()
		return now.Date().AddMonths(-80 * 12).At(now.Time()).AtOffset(0).Millis()
	})
)

var formats = rt.NewPool[SimpleFormat]()

// Pattern returns a compiled SimpleDateFormat pattern.
func Pattern(e *rt.Env, pattern string) *datefmt.Simple { return patterns.Get(e, pattern, 0) }

// FormatOf returns a format in the flow's zone and locale.
func FormatOf(e *rt.Env, pattern string) (f SimpleFormat) {
	f.reset(e, pattern, jtime.FlowNames(e))
	return f
}

// reset fills f in place, as a format is too large to copy cheaply, and returns it.
func (f *SimpleFormat) reset(e *rt.Env, pattern string, names *datenames.Names) *SimpleFormat {
	*f = SimpleFormat{}
	f.pattern, f.Names, f.Zone = Pattern(e, pattern), names, jtime.FlowZone(e)
	return f
}

// Class implements rt.Instance.
func (*SimpleFormat) Class() *rt.Class { return simpleFormatClass }

// Format returns the text of an instant.
func Format(e *rt.Env, pattern *datefmt.Simple, millis int64, settings *datefmt.Settings) string {
	out, err := pattern.Append(e.Buffer(), millis, settings)
	s := e.String(out)
	jtime.Check(err)
	return s
}

func (f *SimpleFormat) zone() *calendar.Zone {
	if f.strayed {
		panic(rt.Unsupportedf("formatting with a SimpleDateFormat that has parsed the name of another zone, without calling setTimeZone first,"))
	}
	return f.Zone
}

// Text returns the text of an instant.
func (f *SimpleFormat) Text(e *rt.Env, millis int64) string {
	f.zone()
	return Format(e, f.pattern, millis, &f.Settings)
}

func formatAny(e *rt.Env, f *SimpleFormat, v value.Value) string {
	if !v.Kind().IsNumber() {
		panic(rt.Errorf(rt.IllegalArgument, "Cannot format given Object as a Date").Explain("a date format was given a %v and not a date", rt.ClassOf(v).Type()))
	}
	return f.Text(e, v.AsLong())
}

func (f *SimpleFormat) read(e *rt.Env, s string) datefmt.Reading {
	if f.pattern.ShortYear && !f.hasCentury {
		f.CenturyStart, f.hasCentury = centuryStart.Get(e, "", 0), true
	}
	r := jtime.Must(f.pattern.Parse(s, &f.Settings))
	if r.Zone != nil && r.Zone.ID != f.Zone.ID {
		f.strayed = true
	}
	return r
}

// Read is Parse for a caller that has its own error. It gives milliseconds.
func (f *SimpleFormat) Read(e *rt.Env, s string) (int64, bool) {
	r := f.read(e, s)
	return r.Millis, r.OK && r.End > 0
}

// TryParse is the Trial of Parse.
func TryParse(e *rt.Env, f *SimpleFormat, s string) (*Date, bool) {
	millis, ok := f.Read(e, s)
	if !ok {
		return nil, false
	}
	return New(e, Util, millis), true
}

// Parse reads a date from the start of a text, or throws.
func Parse(e *rt.Env, f *SimpleFormat, s string) *Date {
	r := f.read(e, s)
	if !r.OK || r.End == 0 {
		x := rt.NewException(rt.ParseException)
		x.Message = value.OfString(`Unparseable date: "` + s + `"`)
		x.Fields = []value.Value{value.OfInt(int32(text.Len(s[:r.End])))}
		quoted, pattern := x.Message.Str()[len(`Unparseable date: "`):][:len(s)], f.pattern.Pattern
		panic(x.ExplainLater(func() string { return fmt.Sprintf("%q is not a date of the form %s", quoted, pattern) }))
	}
	return New(e, Util, r.Millis)
}

func parseAt(e *rt.Env, f *SimpleFormat, s string, at *jnumber.ParsePosition) value.Value {
	rest, _ := at.Rest(e, s)
	r := f.read(e, rest)
	end := at.Index + int32(text.Len(rest[:r.End]))
	if !r.OK {
		at.ErrorIndex = end
		return value.Nil
	}
	at.Index = end
	return value.OfObject(New(e, Util, r.Millis))
}

// The styles of DateFormat.
const (
	Medium datenames.Style = 2
	Short  datenames.Style = 3
)

// styledIn returns a locale's own format for a date, a time or both.
func styledIn(e *rt.Env, names *datenames.Names, day, clock datenames.Style) *SimpleFormat {
	return formats.New(e).reset(e, names.SimplePattern(day, clock), names)
}

// styled returns the overloads that take no style, a style for each part that is wanted, and those and a locale.
func styled(wantDay, wantClock bool) []*rt.Impl {
	count := 1
	if wantDay && wantClock {
		count = 2
	}
	build := func(e *rt.Env, args []value.Value) *SimpleFormat {
		in := jnumber.DefaultLocale(e)
		if len(args) > count {
			in = args[count].Object().(*jnumber.Locale)
		}
		style := func(wanted bool, i int, part string) datenames.Style {
			switch {
			case !wanted:
				return datenames.NoStyle
			case len(args) == 0:
				return Medium
			case uint32(args[i].Int()) > uint32(Short):
				panic(rt.Errorf(rt.IllegalArgument, "Illegal %s style %d", part, args[i].Int()))
			}
			return datenames.Style(args[i].Int())
		}
		return styledIn(e, jtime.NamesIn(in), style(wantDay, 0, "date"), style(wantClock, count-1, "time"))
	}
	return []*rt.Impl{rt.FnN(build), rt.FnN(build, jtime.Ints(count)...), rt.FnN(build, append(jtime.Ints(count), jnumber.LocaleClass.Type())...)}
}

func declareFormat(lib *rt.Library) {
	const uses = "import java.text.*; "
	short := func(e *rt.Env) *SimpleFormat { return styledIn(e, jtime.FlowNames(e), Short, Short) }
	c := lib.Class(dateFormatClass)
	for style, name := range [...]string{"FULL", "LONG", "MEDIUM", "SHORT"} {
		c.Constant(name, "A style.", value.OfInt(int32(style)))
	}
	c.Constant("DEFAULT", "The medium style.", value.OfInt(int32(Medium)))
	c.Static("getInstance", "The locale's short form of a date and time.", rt.Fn0(short))
	c.Static("getDateInstance", "A locale's own form of a date.", styled(true, false)...).
		Example(uses+`DateFormat.getDateInstance(DateFormat.LONG, Locale.GERMANY).format(new Date(0))`, "1. Januar 1970")
	c.Static("getTimeInstance", "A locale's own form of a time.", styled(false, true)...).
		Example(uses+`DateFormat.getTimeInstance(DateFormat.SHORT, Locale.UK).format(new Date(0))`, "00:00")
	c.Static("getDateTimeInstance", "A locale's own form of a date and time.", styled(true, true)...)
	c.Method("format", "The text of a Date, or of some milliseconds after 1970 began.",
		rt.Fn2(func(e *rt.Env, f *SimpleFormat, d *Date) string { return f.Text(e, d.Millis(e)) }), rt.Fn2(formatAny)).
		Example(uses+`new SimpleDateFormat('EEE, d MMM yyyy h:mm a').format(new Date(0))`, "Thu, 1 Jan 1970 12:00 AM")
	for _, name := range [...]string{"parse", "parseObject"} {
		c.Method(name, "Reads a date from the start of a text, and ignores the rest.", rt.Tried2(rt.Fn2(Parse), rt.ParseException, TryParse)).
			Example(uses+`new SimpleDateFormat('MM/dd/yyyy').`+name+`('2/30/2024 or so')`, "Fri Mar 01 00:00:00 UTC 2024")
		c.Method(name, "Reads a date from a position and moves it on, or gives null.", rt.Fn3(parseAt).Returns(DateClass.OrNull())).Mutates().
			Example(uses+`def p = new ParsePosition(3); new SimpleDateFormat('yyyy').`+name+`('in 2024.', p); p.index`, "7")
	}
	c.Method("setLenient", "Says whether fields that are out of range carry over, or are an error.",
		rt.Proc2(func(_ *rt.Env, f *SimpleFormat, on bool) { f.Strict = !on })).Mutates()
	c.Method("isLenient", "Whether fields that are out of range carry over.", rt.Pure1(func(f *SimpleFormat) bool { return !f.Strict }))
	c.Method("setTimeZone", "Changes the zone.", rt.Proc2(func(_ *rt.Env, f *SimpleFormat, z *TimeZone) { f.Zone, f.strayed = z.Zone, false })).Mutates().
		Example(uses+`def f = new SimpleDateFormat('HH:mm z'); f.timeZone = TimeZone.getTimeZone('America/Denver'); f.format(new Date(0))`, "17:00 MST")
	c.Method("getTimeZone", "The zone.", rt.Pure1(func(f *SimpleFormat) *TimeZone { return &TimeZone{f.zone()} }))
	c.Method("clone", "A copy.", rt.Pure1(func(f *SimpleFormat) *SimpleFormat { return new(*f) }))

	lib.Class(rt.ParseException).Method("getErrorOffset", "Where in the text parsing failed.", jtime.Fact(0, value.OfInt(0)))

	c = lib.Class(simpleFormatClass)
	c.New("The format of a pattern, in the flow's locale or another.", rt.Fn0(short),
		rt.Fn1(func(e *rt.Env, pattern string) *SimpleFormat {
			return formats.New(e).reset(e, pattern, jtime.FlowNames(e))
		}),
		rt.Fn2(func(e *rt.Env, pattern string, l *jnumber.Locale) *SimpleFormat {
			return formats.New(e).reset(e, pattern, jtime.NamesIn(l))
		})).
		Example(uses+`new SimpleDateFormat('EEEE d MMMM', Locale.FRANCE).format(new Date(0))`, "jeudi 1 janvier")
	c.Method("toPattern", "The pattern.", rt.Pure1(func(f *SimpleFormat) string { return f.pattern.Pattern }))
	c.Method("applyPattern", "Changes the pattern.", rt.Proc2(func(e *rt.Env, f *SimpleFormat, pattern string) { f.pattern = Pattern(e, pattern) })).Mutates()
	c.Method("set2DigitYearStart", "Sets the start of the hundred years that two-digit years fall in; it is 80 years ago otherwise.",
		rt.Proc2(func(e *rt.Env, f *SimpleFormat, d *Date) { f.CenturyStart, f.hasCentury = d.Millis(e), true })).Mutates().
		Example(uses+`def f = new SimpleDateFormat('yy'); f.set2DigitYearStart(new Date(0, 0, 1)); f.parse('24').year`, "24")
}
