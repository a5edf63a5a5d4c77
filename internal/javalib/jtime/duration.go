package jtime

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Duration is a java.time.Duration.
type Duration struct{ temporal.Duration }

// DurationClass is java.time.Duration.
var DurationClass = rt.ClassFor[*Duration]("java.time.Duration", AmountClass, rt.Comparable).Immutable()

// NewDuration returns a Duration, or throws.
func NewDuration(d temporal.Duration, err error) *Duration { return &Duration{Must(d, err)} }

// Class implements rt.Instance.
func (*Duration) Class() *rt.Class { return DurationClass }

// AppendText implements rt.Texter.
func (d *Duration) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, d.String()...) }

// Equal implements rt.Equaler.
func (d *Duration) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Duration)
	return ok && *o == *d
}

// Hash implements rt.Equaler.
func (d *Duration) Hash(*rt.Env) int32 { return rt.HashLong(d.Seconds) + 51*d.Nanos }

// Compare implements rt.Comparer.
func (d *Duration) Compare(_ *rt.Env, other value.Value) int {
	o, ok := other.Object().(*Duration)
	switch {
	case !ok:
		panic(NotComparable(d, other))
	case o.Seconds == d.Seconds:
		return int(d.Nanos - o.Nanos)
	}
	return d.Duration.Compare(o.Duration)
}

// Part implements Amount.
func (d *Duration) Part(u temporal.Unit) int64 {
	switch u {
	case temporal.Seconds:
		return d.Seconds
	case temporal.Nanos:
		return int64(d.Nanos)
	}
	panic(rt.Errorf(unsupportedTemporal, "Unsupported unit: %v", u))
}

// Sign is -1, 0 or 1.
func (d *Duration) Sign() int { return d.Duration.Compare(temporal.Duration{}) }

// Multiplied returns n times the duration.
func (d *Duration) Multiplied(n int64) *Duration { return NewDuration(d.Times(n)) }

// Divided returns the duration divided by n.
func (d *Duration) Divided(n int64) *Duration { return NewDuration(d.Divide(n)) }

// Moved returns the duration with n units added in a direction.
func (d *Duration) Moved(dir Direction, n int64, u temporal.Unit) *Duration {
	return d.sum(dir, Must(temporal.DurationIn(n, u)))
}

var durations = rt.NewPool[Duration]()

func (d *Duration) sum(dir Direction, other temporal.Duration) *Duration {
	return NewDuration(d.Plus(Must(other.Times(dir.Sign))))
}

// DurationBetween is the time from one Temporal to another.
func DurationBetween(start, end value.Value) *Duration {
	return NewDuration(temporal.DurationBetween(Read(start), Read(end)))
}

func declareDuration(lib *rt.Library) {
	lib.Class(AmountClass).Method("get", "How many of a unit the amount is made of.",
		Takes(rt.Pure2(func(a Amount, unit value.Value) int64 { return a.Part(UnitOf(unit)) }), UnitClass))
	for i, name := range [...]string{"addTo", "subtractFrom"} {
		dir := Directions[i]
		lib.Class(AmountClass).Method(name, "A date or time that is "+dir.Adverb+" by this amount.",
			Takes(rt.Pure2(func(a Amount, v value.Value) value.Value { return Result(a.AddTo(Read(v), dir.Sign)) }), rt.Temporal).Returns(rt.Temporal.Type()))
	}
	c := lib.Class(DurationClass)
	c.Constant("ZERO", "No time.", value.OfObject(&Duration{}))
	c.Static("of", "A number of a unit, of a day or less.",
		Takes(rt.Pure2(func(n int64, unit value.Value) *Duration { return NewDuration(temporal.DurationIn(n, UnitOf(unit))) }), UnitClass)).
		Example(usesTemporal+`Duration.of(90, ChronoUnit.MINUTES)`, "PT1H30M")
	c.Static("ofSeconds", "Some seconds and nanoseconds.", rt.Pure2(func(s, n int64) *Duration { return NewDuration(temporal.DurationOf(s, n)) }))
	c.Static("between", "The time from one date and time to another.", Takes(rt.Fn2(func(e *rt.Env, start, end value.Value) *Duration {
		return durations.Of(e, Duration{Must(temporal.DurationBetween(Read(start), Read(end)))})
	}), rt.Temporal, rt.Temporal)).
		Example(Uses+`Duration.between(LocalTime.of(9, 15), LocalTime.of(17, 0))`, "PT7H45M")
	c.Static("parse", "Reads a duration in ISO 8601.", rt.Pure1(func(s string) *Duration {
		d, ok := temporal.ParseDuration(s)
		if !ok {
			panic(unparsed("Text cannot be parsed to a Duration", s, 0))
		}
		return &Duration{d}
	})).Example(Uses+`Duration.parse('P1DT0.5S')`, "PT24H0.5S")
	declareDurationUnits(c)
	for _, dir := range Directions {
		c.Method(dir.Verb, "This "+dir.Verb+" another duration, or a number of a unit.", rt.Pure2(func(d, other *Duration) *Duration { return d.sum(dir, other.Duration) }),
			Takes(rt.Fn3(func(_ *rt.Env, d *Duration, n int64, unit value.Value) *Duration {
				return d.Moved(dir, n, UnitOf(unit))
			}), UnitClass))
	}
	c.Method("getSeconds", "The whole seconds, rounded down.", rt.Pure1(func(d *Duration) int64 { return d.Seconds })).Example(Uses+`Duration.ofMillis(-1500).seconds`, "-2")
	c.Method("getNano", "The nanoseconds beyond getSeconds.", rt.Pure1(func(d *Duration) int32 { return d.Nanos }))
	c.Method("withSeconds", "A copy with other seconds.", rt.Pure2(func(d *Duration, s int64) *Duration { return NewDuration(temporal.DurationOf(s, int64(d.Nanos))) }))
	c.Method("withNanos", "A copy with other nanoseconds.", rt.Pure2(func(d *Duration, n int32) *Duration {
		return NewDuration(temporal.Duration{Seconds: d.Seconds, Nanos: n}, temporal.NanoOfSecond.Check(int64(n)))
	}))
	c.Method("isZero", "Whether it is no time.", rt.Pure1(func(d *Duration) bool { return d.Sign() == 0 }))
	c.Method("isNegative", "Whether it is less than zero.", rt.Pure1(func(d *Duration) bool { return d.Sign() < 0 })).Example(Uses+`Duration.ofDays(-1).negative`, "true")
	c.Method("isPositive", "Whether it is more than zero.", rt.Pure1(func(d *Duration) bool { return d.Sign() > 0 }))
	c.Method("negated", "The duration with the other sign.", rt.Pure1(func(d *Duration) *Duration { return d.Multiplied(-1) })).Example(Uses+`Duration.ofMinutes(90).negated()`, "PT-1H-30M")
	c.Method("abs", "The duration without its sign.", rt.Pure1(func(d *Duration) *Duration { return d.Multiplied(int64(d.Sign() | 1)) }))
	c.Method("multipliedBy", "The duration times a number.", rt.Pure2((*Duration).Multiplied)).Example(Uses+`Duration.ofMinutes(45).multipliedBy(3)`, "PT2H15M")
	c.Method("dividedBy", "The duration divided by a number, or how many times another fits in it.", rt.Pure2((*Duration).Divided),
		rt.Pure2(func(d, other *Duration) int64 { return Must(d.Ratio(other.Duration)) })).Example(Uses+`Duration.ofHours(1).dividedBy(8)`, "PT7M30S")
	c.Method("truncatedTo", "A copy without what is smaller than a unit.",
		Takes(rt.Pure2(func(d *Duration, unit value.Value) *Duration { return NewDuration(d.Truncate(UnitOf(unit))) }), UnitClass))
}

func declareDurationUnits(c rt.Decl) {
	const sample = Uses + "Duration.ofSeconds(93784, 5000000)"
	for _, p := range [...]struct {
		unit             temporal.Unit
		perLarger        int64
		one, whole, part string
	}{
		{temporal.Days, 0, "PT24H", "1", "1"}, {temporal.Hours, 24, "PT1H", "26", "2"}, {temporal.Minutes, 60, "PT1M", "1563", "3"},
		{temporal.Seconds, 60, "PT1S", "93784", "4"}, {temporal.Millis, 1e3, "PT0.001S", "93784005", "5"},
		{temporal.Nanos, 1e9, "PT0.000000001S", "93784005000000", "5000000"},
	} {
		u, name := p.unit, p.unit.String()
		words := strings.ToLower(name)
		whole := func(d *Duration) int64 {
			if u >= temporal.Seconds {
				return d.Seconds / u.Length().Seconds
			}
			return Must(d.In(u))
		}
		part := rt.Pure1(func(d *Duration) int32 {
			if u < temporal.Seconds {
				return d.Nanos / u.Length().Nanos
			}
			return int32(whole(d) % p.perLarger)
		})
		if u == temporal.Days {
			part = rt.Pure1(whole)
		}
		c.Static("of"+name, "Some "+words+".", rt.Fn1(func(e *rt.Env, n int64) *Duration { return durations.Of(e, Duration{Must(temporal.DurationIn(n, u))}) })).
			Example(Uses+"Duration.of"+name+"(1)", p.one)
		c.Method("to"+name, "The whole "+words+" in it.", rt.Pure1(whole)).Example(sample+".to"+name+"()", p.whole)
		c.Method("to"+name+"Part", "The "+words+" that are left after larger units.", part).Example(sample+".to"+name+"Part()", p.part)
		for _, dir := range Directions {
			c.Method(dir.Verb+name, "This "+dir.Verb+" some "+words+".", rt.Pure2(func(d *Duration, n int64) *Duration { return d.Moved(dir, n, u) }))
		}
	}
}
