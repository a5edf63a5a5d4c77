package jdate

import (
	"cmp"
	"sync"

	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Date is a java.util.Date, or one of its subclasses in java.sql.
type Date struct {
	millis int64
	// pending holds what the setters changed. As in Java, nothing carries over until the date is read,
	// so setMonth(1) and then setDate(15) on January 31 gives February 15.
	pending *wallClock
	// fine is a Timestamp's nanoseconds beyond the millisecond.
	fine int32
	kind Kind
}

// Kind is which class a Date is of.
type Kind uint8

// The kinds.
const (
	Util Kind = iota
	SQLDate
	SQLTime
	Timestamp
)

// The classes of dates.
var (
	DateClass = rt.ClassFor[*Date]("java.util.Date", rt.Comparable)
	Classes   = [...]*rt.Class{
		Util: DateClass, SQLDate: rt.NewClass("java.sql.Date", DateClass), SQLTime: rt.NewClass("java.sql.Time", DateClass),
		Timestamp: rt.NewClass("java.sql.Timestamp", DateClass),
	}
)

// A field that holds a date or a timestamp may stand for a Date.
func init() {
	DateClass.Accept(func(e *rt.Env, v value.Value) value.Value {
		if v = e.ReadTemporal(v); v.IsNull() || v.Kind() == value.Time {
			return v
		}
		return value.OfObject(New(e, Util, MillisOf(e, jtime.Read(v))))
	}, rt.Cell, rt.LocalDate, rt.LocalDateTime, rt.OffsetDateTime)
}

var dates = rt.NewPool[Date]()

// New returns a Date of a kind, some milliseconds after 1970 began.
func New(e *rt.Env, kind Kind, millis int64) *Date {
	return dates.Of(e, Date{kind: kind, millis: millis})
}

// MillisOf returns the instant of a value that has one, and otherwise that when the flow's clocks show
// the same year, month, day and time.
func MillisOf(e *rt.Env, t temporal.Value) int64 {
	if t.Kind.Has(temporal.InstantSeconds) {
		return jtime.EpochMillis(t)
	}
	t.Date = t.Date.ToHybrid()
	return jtime.FlowZone(e).Resolve(t.Local())
}

// Local returns the year, month, day and time that a zone's clocks show at an instant.
func Local(millis int64, zone *calendar.Zone) date.DateTime {
	t := zone.Show(millis).Local()
	if t.Date() >= date.GregorianStart {
		return t
	}
	y, m, d := t.Date().HybridCivil()
	return jtime.Must(temporal.DateOf(int64(y), int64(m), int64(d))).At(t.Time())
}

// Kind is which class the date is of.
func (d *Date) Kind() Kind { return d.kind }

// Millis counts the milliseconds from 1970.
func (d *Date) Millis(e *rt.Env) int64 {
	if d.pending != nil {
		d.millis, d.pending = d.pending.millis(jtime.FlowZone(e)), nil
	}
	return d.millis
}

// SetMillis moves the date to an instant.
func (d *Date) SetMillis(millis int64) { *d = Date{millis: millis, kind: d.kind} }

// Moved returns a date of the same class, and the same nanoseconds within the millisecond, at another instant.
func (d *Date) Moved(e *rt.Env, millis int64) *Date {
	moved := New(e, d.kind, millis)
	moved.fine = d.fine
	return moved
}

// Local is what the flow's clocks show at the date.
func (d *Date) Local(e *rt.Env) date.DateTime {
	t := Local(d.Millis(e), jtime.FlowZone(e))
	t.Nanos += d.fine
	return t
}

// Instant implements jtime.Legacy.
func (d *Date) Instant(e *rt.Env) (int64, *calendar.Zone) { return d.Millis(e), jtime.FlowZone(e) }

// Class implements rt.Instance.
func (d *Date) Class() *rt.Class { return Classes[d.kind] }

var textPatterns = sync.OnceValue(func() (patterns [len(Classes)]*datefmt.Simple) {
	for kind, pattern := range [...]string{Util: TextPattern[:len(TextPattern)-3], SQLDate: "yyyy-MM-dd", SQLTime: "HH:mm:ss", Timestamp: "yyyy-MM-dd HH:mm:ss."} {
		patterns[kind] = jtime.Must(datefmt.CompileSimple(pattern))
	}
	return patterns
})

// TextPattern reads what a Date's toString gives. That differs in not padding the year.
const TextPattern = "EEE MMM dd HH:mm:ss zzz yyyy"

// AppendText implements rt.Texter.
func (d *Date) AppendText(e *rt.Env, dst []byte) []byte {
	dst = jtime.Must(textPatterns()[d.kind].Append(dst, d.Millis(e), &datefmt.Settings{Names: datenames.English(), Zone: jtime.FlowZone(e)}))
	if d.kind == Timestamp {
		dst = date.AppendPadded(dst, int64(d.nanos(e)), 9)
		for dst[len(dst)-1] == '0' && dst[len(dst)-2] != '.' {
			dst = dst[:len(dst)-1]
		}
	}
	return dst
}

func (d *Date) nanos(e *rt.Env) int32 { return date.FromMillis(d.Millis(e)).Nanos + d.fine }

// Equal implements rt.Equaler. A Timestamp equals only another Timestamp.
func (d *Date) Equal(e *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Date)
	return ok && (d.kind != Timestamp || o.kind == Timestamp) && d.compare(e, o) == 0
}

// Hash implements rt.Equaler.
func (d *Date) Hash(e *rt.Env) int32 { return rt.HashLong(d.Millis(e)) }

// Compare implements rt.Comparer.
func (d *Date) Compare(e *rt.Env, other value.Value) int {
	o, ok := other.Object().(*Date)
	if !ok {
		panic(jtime.NotComparable(d, other))
	}
	return d.compare(e, o)
}

func (d *Date) compare(e *rt.Env, other *Date) int {
	order := cmp.Compare(d.Millis(e), other.Millis(e))
	if order == 0 && d.kind == Timestamp {
		return cmp.Compare(d.fine, other.fine)
	}
	return order
}

// order is compare for before and after, which see what is below a millisecond only between two Timestamps.
func (d *Date) order(e *rt.Env, other *Date) int {
	if other.kind != Timestamp {
		return cmp.Compare(d.Millis(e), other.Millis(e))
	}
	return d.compare(e, other)
}

// Export implements rt.Exporter: a Date is what the flow's clocks show, as much of it as its class is for.
func (d *Date) Export(e *rt.Env) value.Value {
	switch t := d.Local(e); d.kind {
	case SQLDate:
		return value.OfDate(t.Date())
	case SQLTime:
		return value.OfTime(t.Time())
	default:
		return value.OfDateTime(t)
	}
}

func (d *Date) toInstant(e *rt.Env) value.Value {
	if d.kind == SQLDate || d.kind == SQLTime {
		panic(rt.NewException(rt.UnsupportedOperation).Explain("a %s has no toInstant()", d.Class().Name))
	}
	return jtime.BoxIn(e, temporal.FromInstant(date.FromMillis(d.Millis(e)).Add(0, int64(d.fine))))
}

// WithEnv declares a method of Date that takes nothing else.
func WithEnv[R any](f func(*Date, *rt.Env) R) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, d *Date) R { return f(d, e) })
}

func ofMillis(kind Kind) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, millis int64) *Date { return New(e, kind, millis) }).Returns(Classes[kind].Type())
}

func parseLoose(e *rt.Env, s string) int64 {
	millis, ok := datefmt.ParseLoose(s, jtime.FlowZone(e), date.FromMillis(centuryStart.Get(e, "", 0)).UTC().Date().Year())
	if !ok {
		panic(rt.NewException(rt.IllegalArgument).Explain("%q is not a date that Java reads without a pattern; try Date.parse(pattern, text)", s))
	}
	return millis
}

// ofCell takes a number as milliseconds and anything else as text. No text that Java reads is a number.
func ofCell(e *rt.Env, cell value.Value) *Date {
	if _, numeric := value.ParseNumber(cell.Str()); numeric || cell.Str() == "" {
		return New(e, Util, rt.Convert(e, cell, rt.Long.Type()).Long())
	}
	return New(e, Util, parseLoose(e, cell.Str()))
}

func declareDate(lib *rt.Library) {
	c := lib.Class(DateClass)
	c.New("The present.", rt.Fn0(func(e *rt.Env) *Date { return New(e, Util, jtime.Now(e).Millis()) })).Volatile()
	c.New("The instant some milliseconds after 1970 began.", ofMillis(Util)).Example(`new Date(86400000L)`, "Fri Jan 02 00:00:00 UTC 1970")
	c.New("Reads a date with no pattern, such as 12/23/2013 4:15 PM or 23 Dec 2013 16:15 GMT.",
		rt.Fn1(func(e *rt.Env, s string) *Date { return New(e, Util, parseLoose(e, s)) }), rt.Fn1(ofCell).Takes(0, rt.Cell.Type())).Example(`new Date('12/23/2013 4:15 PM')`, "Mon Dec 23 16:15:00 UTC 2013")
	c.Static("parse", "The milliseconds from 1970 to a date that is read with no pattern.", rt.Fn1(parseLoose)).Example(`Date.parse('2 Jan 1970 GMT')`, "86400000")
	c.Static("from", "The Date of an Instant.",
		jtime.Takes(rt.Fn1(func(e *rt.Env, v value.Value) *Date { return New(e, Util, jtime.EpochMillis(jtime.Read(v))) }), jtime.InstantClass)).
		Example(`Date.from(java.time.Instant.EPOCH).time`, "0")
	c.Method("getTime", "The milliseconds from 1970.", WithEnv((*Date).Millis)).Example(`new Date(124, 1, 29).time`, "1709164800000")
	c.Method("setTime", "Moves the date to some milliseconds after 1970 began.", rt.Proc2(func(_ *rt.Env, d *Date, millis int64) { d.SetMillis(millis) })).Mutates()
	c.Method("before", "Whether this is earlier than another.", rt.Fn2(func(e *rt.Env, d, other *Date) bool { return d.order(e, other) < 0 })).
		Example(`new Date(0).before(new Date(1))`, "true")
	c.Method("after", "Whether this is later than another.", rt.Fn2(func(e *rt.Env, d, other *Date) bool { return d.order(e, other) > 0 })).
		Example(`new Date(0).after(new Date(0))`, "false")
	c.Method("clone", "A copy.", rt.Fn1(func(e *rt.Env, d *Date) *Date { return d.Moved(e, d.Millis(e)) }))
	c.Method("toInstant", "The same instant, in java.time.", jtime.Gives(temporal.Instant, WithEnv((*Date).toInstant))).
		Example(`new Date(1500).toInstant()`, "1970-01-01T00:00:01.500Z")
	c.Method("toGMTString", "The date in GMT, as 1 Jan 1970 00:00:00 GMT.", rt.Fn1(func(e *rt.Env, d *Date) string {
		return Format(e, Pattern(e, "d MMM y HH:mm:ss 'GMT'"), d.Millis(e), &datefmt.Settings{Names: datenames.English(), Zone: calendar.GMT})
	})).Example(`new Date(0).toGMTString()`, "1 Jan 1970 00:00:00 GMT")
}
