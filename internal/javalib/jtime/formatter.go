package jtime

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// formatter is a DateTimeFormatter. The constants are built only when a script uses them.
type formatter struct {
	built *datefmt.Formatter
	build func() *datefmt.Formatter
}

// parsed is the TemporalAccessor that a formatter's parse gives.
type parsed struct{ datefmt.Parsed }

type (
	formatStyleTag struct{}
	resolverTag    struct{}

	// FormatStyle is a constant of java.time.format.FormatStyle; its ordinal is a datenames.Style.
	FormatStyle = rt.Enum[formatStyleTag]
)

var (
	formatterClass   = rt.ClassFor[*formatter]("java.time.format.DateTimeFormatter").Immutable()
	parsedClass      = rt.ClassFor[*parsed]("java.time.format.Parsed", AccessorClass).Immutable()
	formatStyleClass = rt.NewEnum[formatStyleTag]("java.time.format.FormatStyle", []string{"FULL", "LONG", "MEDIUM", "SHORT"})
	resolverClass    = rt.NewEnum[resolverTag]("java.time.format.ResolverStyle", []string{"STRICT", "SMART", "LENIENT"})
)

func (*formatter) Class() *rt.Class                       { return formatterClass }
func (*parsed) Class() *rt.Class                          { return parsedClass }
func (p *parsed) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, p.String()...) }

func (f *formatter) get() *datefmt.Formatter {
	if f.built != nil {
		return f.built
	}
	return f.build()
}

func (f *formatter) changed(change func(*datefmt.Formatter)) *formatter {
	changed := *f.get()
	change(&changed)
	return &formatter{built: &changed}
}

// patterns holds a formatter for each pattern and locale; it is empty until ofPattern fills it.
var patterns = rt.NewMemo(func(_ *rt.Env, pattern string, _ int) *compiledPattern { return &compiledPattern{pattern: pattern} })

type compiledPattern struct {
	pattern string
	formatter
}

func ofPattern(e *rt.Env, pattern string, names *datenames.Names) *formatter {
	c := patterns.Get(e, pattern, names.ID)
	if c.built == nil {
		c.built = Must(datefmt.Compile(c.pattern, names))
	}
	return &c.formatter
}

// Pattern returns the formatter of a pattern in the flow's locale.
func Pattern(e *rt.Env, pattern string) *datefmt.Formatter {
	return ofPattern(e, pattern, FlowNames(e)).built
}

// CheckPattern refuses a pattern that has a letter which is not supported.
func CheckPattern(pattern string) error { return Refusal(new(datefmt.Builder).Pattern(pattern).Err()) }

// Localized returns the formatter of the flow's locale for a date, a time or both.
func Localized(e *rt.Env, day, clock datenames.Style) *datefmt.Formatter {
	return Pattern(e, FlowNames(e).Pattern(day, clock))
}

// Format formats a TemporalAccessor.
func Format(e *rt.Env, f *datefmt.Formatter, v value.Value) string {
	text, err := f.Append(e.Buffer(), Read(v))
	s := e.String(text)
	Check(err)
	return s
}

// parseISO reads a kind's own text, by the quick parsers where they are sure.
func parseISO(s string, kind temporal.Kind) (value.Value, error) {
	switch hasT := len(s) > 10 && s[10] == 'T'; {
	case kind == temporal.LocalDate:
		if d, ok := date.ParseDate(s); ok {
			return value.OfDate(d), nil
		}
	case kind == temporal.LocalTime:
		if t, ok := date.ParseTime(s); ok {
			return value.OfTime(t), nil
		}
	case kind == temporal.LocalDateTime && hasT:
		if t, ok := date.ParseDateTime(s); ok {
			return value.OfDateTime(t), nil
		}
	case kind.Has(temporal.InstantSeconds) && hasT && len(s) >= 20 && s[16] == ':' && (s[len(s)-1] == 'Z' || s[len(s)-3] == ':'):
		if m, ok := date.ParseMoment(s); ok {
			return Box(temporal.FromMoment(m).Keep(kind)), nil
		}
	}
	t, err := datefmt.Default[kind]().ParseAs(s, kind)
	if err != nil {
		return value.Nil, err
	}
	return Box(t), nil
}

// matched is Check, but gives false for a text that doesn't have the form that was wanted.
func matched(err error) bool {
	if unread, ok := err.(*datefmt.ParseError); ok && unread.Cause == nil { //nolint:errorlint // a wrapped one is thrown
		return false
	}
	Check(err)
	return true
}

// query parses a text and hands the result to each query in turn, until one takes it.
func query(e *rt.Env, args []value.Value) value.Value {
	text := args[1].Str()
	p := value.OfObject(&parsed{Must(args[0].Object().(*formatter).get().Parse(text))})
	var failure *rt.Exception
	for _, q := range args[2:] {
		var result value.Value
		if result, failure = attempt(e, q.Object().(*rt.Closure), p); failure == nil {
			return result
		}
	}
	cause := temporal.Invalidf("Unable to convert parsed text using any of the specified queries")
	if len(args) == 3 {
		cause = temporal.Invalidf("%s", failure.Message.Str())
	}
	panic(thrown(&datefmt.ParseError{Text: text, Cause: cause}))
}

// attempt calls a query, and returns the DateTimeException that it throws, if any.
func attempt(e *rt.Env, q *rt.Closure, p value.Value) (result value.Value, failure *rt.Exception) {
	mark := e.Mark()
	defer func() {
		r := recover()
		if x, ok := r.(*rt.Exception); ok && x.Class().Is(rt.DateTimeException) {
			e.Unwind(mark)
			failure = x
		} else if r != nil {
			panic(r)
		}
	}()
	return q.Call1(p), nil
}

func declareFormatter(lib *rt.Library) {
	lib.Class(formatStyleClass)
	lib.Class(resolverClass)
	dated := Dated(lib)
	dated.Static("parse", "Reads the class's own text, which is ISO 8601.", func(kind temporal.Kind) *rt.Impl {
		m := rt.Fn1(func(_ *rt.Env, s string) value.Value { return Must(parseISO(s, kind)) })
		return rt.Tried1(Gives(kind, m), rt.DateTimeParse, func(_ *rt.Env, s string) (value.Value, bool) {
			v, err := parseISO(s, kind)
			return v, matched(err)
		})
	}).Example(Uses+`LocalDate.parse('2024-02-29').dayOfYear`, "60")
	dated.But(temporal.Instant).Static("parse", "Reads a text with a formatter.", func(kind temporal.Kind) *rt.Impl {
		m := rt.Fn2(func(e *rt.Env, s string, f *formatter) value.Value { return BoxIn(e, Must(f.get().ParseAs(s, kind))) })
		return rt.Tried2(Gives(kind, m), rt.DateTimeParse, func(e *rt.Env, s string, f *formatter) (value.Value, bool) {
			t, err := f.get().ParseAs(s, kind)
			if !matched(err) {
				return value.Nil, false
			}
			return BoxIn(e, t), true
		})
	}).Example(usesFormat+`LocalDate.parse('29.02.2024', DateTimeFormatter.ofPattern('dd.MM.yyyy'))`, "2024-02-29")
	dated.But(temporal.Instant).Method("format", "The text that a formatter gives.", func(temporal.Kind) *rt.Impl {
		return rt.Fn2(func(e *rt.Env, v value.Value, f *formatter) string { return Format(e, f.get(), v) })
	}).Example(usesFormat+`LocalDate.of(2024, 2, 29).format(DateTimeFormatter.BASIC_ISO_DATE)`, "20240229")

	c := lib.Class(formatterClass)
	declareFormatterFactories(c)
	c.Method("format", "The text of a date or time.",
		Takes(rt.Fn2(func(e *rt.Env, f *formatter, v value.Value) string { return Format(e, f.get(), v) }), AccessorClass)).
		Example(usesFormat+`DateTimeFormatter.ofPattern('h:mm a').format(LocalTime.of(16, 15))`, "4:15 PM")
	closure := rt.ClosureClass.Type()
	c.Method("parse", "The fields of a text, or what a query such as LocalDate::from makes of them.",
		rt.Pure2(func(f *formatter, s string) *parsed { return &parsed{Must(f.get().Parse(s))} }), rt.FnN(query, rt.Any, rt.String.Type(), closure)).
		Example(usesFormat+`Month.from(DateTimeFormatter.ofPattern('MMM').parse('Oct'))`, "OCTOBER")
	c.Method("parseBest", "What the first query that fits makes of a text.", rt.Variadic(query, rt.Any, rt.String.Type(), closure, closure, closure))
	inLocale := func(f *formatter, l *jnumber.Locale) *formatter {
		return &formatter{built: Must(f.get().WithNames(NamesIn(l)))}
	}
	c.Method("withLocale", "A copy in another locale.", rt.Pure2(inLocale)).
		Example(usesFormat+`DateTimeFormatter.ofPattern('MMMM').withLocale(Locale.FRANCE).format(Month.AUGUST)`, "août")
	c.Method("localizedBy", "A copy in another locale.", rt.Pure2(inLocale))
	c.Method("getLocale", "The formatter's locale.", rt.Pure1(func(f *formatter) *jnumber.Locale { return &jnumber.Locale{Locale: f.get().Names().Locale} }))
	c.Method("withZone", "A copy that shows instants in a zone, and gives it to texts that have none.", rt.Pure2(func(f *formatter, z *Zone) *formatter {
		return f.changed(func(f *datefmt.Formatter) { f.Zone = z.Zone })
	})).Example(usesFormat+`DateTimeFormatter.ofPattern('HH:mm').withZone(ZoneId.of('Asia/Tokyo')).format(Instant.EPOCH)`, "09:00")
	c.Method("getZone", "The zone that withZone gave, or null.", rt.Pure1(func(f *formatter) value.Value {
		if zone := f.get().Zone; zone != nil {
			return value.OfObject(&Zone{zone})
		}
		return value.Nil
	}).Returns(ZoneClass.OrNull()))
	c.Method("withResolverStyle", "A copy that is strict, smart or lenient with fields out of range.", rt.Pure2(func(f *formatter, style *rt.Enum[resolverTag]) *formatter {
		return f.changed(func(f *datefmt.Formatter) { f.Resolver = datefmt.Resolver(style.Ordinal) })
	})).Example(usesFormat+`LocalDate.parse('2023-02-31', DateTimeFormatter.ISO_DATE.withResolverStyle(ResolverStyle.LENIENT))`, "2023-03-03")
	c.Method("getResolverStyle", "How fields out of range are treated.",
		rt.Pure1(func(f *formatter) *rt.Enum[resolverTag] {
			return rt.EnumAt[resolverTag](resolverClass, int(f.get().Resolver))
		}))
}

func declareFormatterFactories(c rt.Decl) {
	for _, constant := range [...]struct {
		name, looks string
		build       func() *datefmt.Formatter
	}{
		{"BASIC_ISO_DATE", "20240229", datefmt.BasicISODate},
		{"ISO_LOCAL_DATE", "2024-02-29", datefmt.ISOLocalDate},
		{"ISO_OFFSET_DATE", "2024-02-29+01:00", datefmt.ISOOffsetDate},
		{"ISO_DATE", "2024-02-29, with an offset if there is one", datefmt.ISODate},
		{"ISO_LOCAL_TIME", "16:15:00", datefmt.ISOLocalTime},
		{"ISO_OFFSET_TIME", "16:15:00+01:00", datefmt.ISOOffsetTime},
		{"ISO_TIME", "16:15:00, with an offset if there is one", datefmt.ISOTime},
		{"ISO_LOCAL_DATE_TIME", "2024-02-29T16:15:00", datefmt.ISOLocalDateTime},
		{"ISO_OFFSET_DATE_TIME", "2024-02-29T16:15:00+01:00", datefmt.ISOOffsetDateTime},
		{"ISO_ZONED_DATE_TIME", "2024-02-29T16:15:00+01:00[Europe/Paris]", datefmt.ISOZonedDateTime},
		{"ISO_DATE_TIME", "2024-02-29T16:15:00, with an offset and a zone if there are any", datefmt.ISODateTime},
		{"ISO_ORDINAL_DATE", "2024-060", datefmt.ISOOrdinalDate},
		{"ISO_WEEK_DATE", "2024-W09-4", datefmt.ISOWeekDate},
		{"ISO_INSTANT", "2024-02-29T15:15:00Z", datefmt.ISOInstant},
		{"RFC_1123_DATE_TIME", "Thu, 29 Feb 2024 15:15:00 GMT", datefmt.RFC1123DateTime},
	} {
		c.Constant(constant.name, "The form "+constant.looks+".", value.OfObject(&formatter{build: constant.build}))
	}
	c.Static("ofPattern", "The formatter of a pattern, in the flow's locale or another. The letters B, g and v are not supported.",
		rt.Fn1(func(e *rt.Env, pattern string) *formatter { return ofPattern(e, pattern, FlowNames(e)) }).Check(0, CheckPattern),
		rt.Fn2(func(e *rt.Env, pattern string, l *jnumber.Locale) *formatter {
			return ofPattern(e, pattern, NamesIn(l))
		}).Check(0, CheckPattern)).
		Example(usesFormat+`DateTimeFormatter.ofPattern('EEE, d MMM yyyy').format(LocalDate.of(2024, 2, 29))`, "Thu, 29 Feb 2024")
	localized := func(e *rt.Env, day, clock datenames.Style) *formatter {
		return &formatter{built: Must(new(datefmt.Builder).Localized(day, clock).Formatter(FlowNames(e)))}
	}
	both := func(e *rt.Env, day, clock *FormatStyle) *formatter {
		return localized(e, datenames.Style(day.Ordinal), datenames.Style(clock.Ordinal))
	}
	c.Static("ofLocalizedDate", "The locale's own form of a date.",
		rt.Fn1(func(e *rt.Env, s *FormatStyle) *formatter {
			return localized(e, datenames.Style(s.Ordinal), datenames.NoStyle)
		})).
		Example(usesFormat+`DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG).format(LocalDate.of(2024, 2, 29))`, "February 29, 2024")
	c.Static("ofLocalizedTime", "The locale's own form of a time.",
		rt.Fn1(func(e *rt.Env, s *FormatStyle) *formatter {
			return localized(e, datenames.NoStyle, datenames.Style(s.Ordinal))
		}))
	c.Static("ofLocalizedDateTime", "The locale's own form of a date and time.", rt.Fn1(func(e *rt.Env, s *FormatStyle) *formatter { return both(e, s, s) }), rt.Fn2(both))
}
