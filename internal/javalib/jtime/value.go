package jtime

import (
	"math/bits"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The interfaces of dates and times, and the classes that are objects.
var (
	AccessorClass = rt.NewClass("java.time.temporal.TemporalAccessor").Immutable().Accept((*rt.Env).ReadTemporal, rt.Cell).
			ImplementedBy(rt.Temporal, rt.LocalDate, rt.LocalTime, rt.LocalDateTime, rt.OffsetDateTime)
	adjusterClass = rt.NewClass("java.time.temporal.TemporalAdjuster").Immutable().
			ImplementedBy(rt.LocalDate, rt.LocalTime, rt.LocalDateTime, rt.OffsetDateTime)

	ZonedClass     = rt.NewClass("java.time.ZonedDateTime", rt.Temporal, AccessorClass, rt.Comparable).Immutable()
	InstantClass   = temporalClass("Instant")
	YearMonthClass = temporalClass("YearMonth")
	YearClass      = temporalClass("Year")
	MonthDayClass  = rt.NewClass("java.time.MonthDay", AccessorClass, adjusterClass, rt.Comparable).Immutable()

	// Classes gives the class of each kind.
	Classes = [temporal.KindCount]*rt.Class{
		temporal.LocalDate: rt.LocalDate, temporal.LocalTime: rt.LocalTime, temporal.LocalDateTime: rt.LocalDateTime,
		temporal.OffsetDateTime: rt.OffsetDateTime, temporal.ZonedDateTime: ZonedClass, temporal.Instant: InstantClass,
		temporal.OffsetTime: temporalClass("OffsetTime"), temporal.YearMonth: YearMonthClass, temporal.MonthDay: MonthDayClass,
		temporal.YearOnly: YearClass, temporal.MonthOnly: MonthClass, temporal.WeekdayOnly: WeekdayClass, temporal.OffsetOnly: OffsetClass,
	}
)

func temporalClass(name string) *rt.Class {
	return rt.NewClass("java.time."+name, rt.Temporal, AccessorClass, adjusterClass, rt.Comparable).Immutable()
}

// A timestamp field may stand for an Instant or a ZonedDateTime.
func init() {
	for _, kind := range [...]temporal.Kind{temporal.Instant, temporal.ZonedDateTime} {
		Classes[kind].Accept(func(e *rt.Env, v value.Value) value.Value {
			if v = e.ReadTemporal(v); v.IsNull() || v.Kind() == value.Time {
				return v
			}
			t := Read(v)
			if t.Kind != temporal.OffsetDateTime {
				t = t.AtZone(FlowZone(e).Rules)
			}
			return Box(t.Keep(kind))
		}, rt.Cell, rt.OffsetDateTime)
	}
}

// boxed is a date or time that has no kind of value, and is no enum or zone.
type boxed struct{ temporal.Value }

// Read returns what a TemporalAccessor holds.
func Read(v value.Value) temporal.Value {
	switch v.Kind() {
	case value.Date:
		return temporal.FromDate(v.Date())
	case value.DateTime:
		return temporal.FromDateTime(v.DateTime())
	case value.Time:
		return temporal.FromTime(v.Time())
	case value.Moment:
		return temporal.FromMoment(v.Moment())
	}
	switch o := v.Object().(type) {
	case *boxed:
		return o.Value
	case *month:
		return temporal.FromMonth(o.Ordinal + 1)
	case *weekday:
		return temporal.FromWeekday(o.Ordinal + 1)
	case *Zone:
		return temporal.Value{Form: temporal.Form{Kind: temporal.OffsetOnly, Offset: o.Offset(0)}}
	case *parsed:
		if t, ok := o.Fullest(); ok {
			return t
		}
	}
	panic(rt.Unsupportedf("using a %s as a date or a time", rt.ClassOf(v).Simple()))
}

// Box returns a date or time as a script's value.
func Box(t temporal.Value) value.Value {
	switch t.Kind {
	case temporal.LocalDate:
		return value.OfDate(t.Date)
	case temporal.LocalDateTime:
		return value.OfDateTime(t.Local())
	case temporal.LocalTime:
		return value.OfTime(t.Time)
	case temporal.OffsetDateTime:
		return value.OfMoment(t.Moment())
	case temporal.MonthOnly:
		return MonthClass.Constants[t.Field(temporal.MonthOfYear)-1]
	case temporal.WeekdayOnly:
		return WeekdayClass.Constants[t.Date.Weekday()-1]
	case temporal.OffsetOnly:
		return value.OfObject(&Zone{date.OffsetZone(t.Offset)})
	}
	return value.OfObject(&boxed{t})
}

var boxes = rt.NewPool[boxed]()

// BoxIn is Box for a value that needn't outlast the row's other objects.
func BoxIn(e *rt.Env, t temporal.Value) value.Value {
	if t.Kind >= temporal.ZonedDateTime && t.Kind <= temporal.YearOnly {
		return value.OfObject(boxes.Of(e, boxed{t}))
	}
	return Box(t)
}

// Result is Box for what may have failed.
func Result(t temporal.Value, err error) value.Value {
	Check(err)
	return Box(t)
}

func (b *boxed) Class() *rt.Class { return Classes[b.Kind] }

func (b *boxed) AppendText(_ *rt.Env, dst []byte) []byte { return b.Append(dst) }

func (b *boxed) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*boxed)
	return ok && o.Kind == b.Kind && b.Value.Compare(o.Value) == 0
}

func (b *boxed) Compare(_ *rt.Env, other value.Value) int {
	if o, ok := other.Object().(*boxed); ok && o.Kind == b.Kind {
		return b.Value.Compare(o.Value)
	}
	panic(NotComparable(b, other))
}

// NotComparable returns the exception for compareTo with a value of another class.
func NotComparable(self rt.Instance, other value.Value) *rt.Exception {
	return rt.Errorf(rt.ClassCast, "class %s cannot be cast to class %s", rt.ClassOf(other).Name, self.Class().Name)
}

func (b *boxed) Hash(e *rt.Env) int32 {
	y, m, d := b.Date.Civil()
	switch b.Kind {
	case temporal.Instant:
		return rt.HashLong(b.Moment().Seconds) + 51*b.Moment().Nanos
	case temporal.ZonedDateTime:
		return rt.Hash(e, value.OfMoment(b.Moment())) ^ int32(bits.RotateLeft32(uint32(hashZone(b.Zone)), 3))
	case temporal.OffsetTime:
		return rt.HashLong(int64(b.Time)) ^ b.Offset
	case temporal.YearMonth:
		return int32(y ^ m<<27)
	case temporal.MonthDay:
		return int32(m<<6 + d)
	}
	return int32(y)
}

func hashZone(z *date.Zone) int32 {
	if temporal.IsOffset(z) {
		return z.Offset(0)
	}
	return text.Hash(z.Name())
}

// Export stores an instant as a timestamp, a Year as an integer, and the rest as text.
func (b *boxed) Export(e *rt.Env) value.Value {
	switch {
	case b.Kind.Has(temporal.InstantSeconds):
		return value.OfMoment(b.Moment())
	case b.Kind == temporal.YearOnly:
		return value.OfLong(b.Field(temporal.Year))
	}
	return value.OfString(e.String(b.Append(e.Buffer())))
}
