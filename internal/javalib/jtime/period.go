package jtime

import (
	"math/bits"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Period is a java.time.Period.
type Period struct{ temporal.Period }

// PeriodClass is java.time.Period.
var PeriodClass = rt.ClassFor[*Period]("java.time.Period", AmountClass).Immutable()

// NewPeriod returns a Period, or throws.
func NewPeriod(p temporal.Period, err error) *Period { return &Period{Must(p, err)} }

// Class implements rt.Instance.
func (*Period) Class() *rt.Class { return PeriodClass }

// AppendText implements rt.Texter.
func (p *Period) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, p.String()...) }

// Equal implements rt.Equaler.
func (p *Period) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Period)
	return ok && *o == *p
}

// Hash implements rt.Equaler.
func (p *Period) Hash(*rt.Env) int32 {
	return p.Years + int32(bits.RotateLeft32(uint32(p.Months), 8)+bits.RotateLeft32(uint32(p.Days), 16))
}

// Part implements Amount.
func (p *Period) Part(u temporal.Unit) int64 { return int64(*p.part(u)) }

func (p *Period) part(u temporal.Unit) *int32 {
	switch u {
	case temporal.Years:
		return &p.Years
	case temporal.Months:
		return &p.Months
	case temporal.Days:
		return &p.Days
	}
	panic(rt.Errorf(unsupportedTemporal, "Unsupported unit: %v", u))
}

func (p *Period) with(u temporal.Unit, n int32) *Period {
	changed := *p
	*changed.part(u) = n
	return &changed
}

// Multiplied returns n times the period.
func (p *Period) Multiplied(n int32) *Period {
	return NewPeriod(temporal.Period{}.PlusTimes(p.Period, int64(n)))
}

// Moved returns the period with n years, months or days added in a direction.
func (p *Period) Moved(dir Direction, n int64, u temporal.Unit) *Period {
	return NewPeriod(p.PlusTimes(new(Period).with(u, int32(dir.Sign)).Period, n))
}

var periods = rt.NewPool[Period]()

func periodBetween(e *rt.Env, start, end date.Date) *Period {
	return periods.Of(e, Period{temporal.PeriodBetween(start, end)})
}

func declarePeriod(lib *rt.Library) {
	c := lib.Class(PeriodClass)
	c.Constant("ZERO", "No time.", value.OfObject(&Period{}))
	c.Static("of", "Some years, months and days.", rt.Fn3(func(_ *rt.Env, y, m, d int32) *Period { return &Period{temporal.Period{Years: y, Months: m, Days: d}} })).
		Example(Uses+`Period.of(1, 2, 3)`, "P1Y2M3D")
	c.Static("ofWeeks", "Seven days for each week.", rt.Pure1(func(n int32) *Period { return NewPeriod(temporal.PeriodOf(0, 0, 7*int64(n))) })).
		Example(Uses+`Period.ofWeeks(2)`, "P14D")
	c.Static("between", "The whole years and months from one date to another, and the days left.", rt.Fn2(periodBetween)).
		Example(Uses+`Period.between(LocalDate.of(1990, 5, 20), LocalDate.of(2024, 2, 29))`, "P33Y9M9D")
	c.Static("parse", "Reads a period in ISO 8601.", rt.Pure1(func(s string) *Period {
		p, ok := temporal.ParsePeriod(s)
		if !ok {
			panic(unparsed("Text cannot be parsed to a Period", s, 0))
		}
		return &Period{p}
	})).Example(Uses+`Period.parse('P1Y2W')`, "P1Y14D")
	for _, u := range [...]temporal.Unit{temporal.Years, temporal.Months, temporal.Days} {
		name := u.String()
		words := strings.ToLower(name)
		c.Static("of"+name, "Some "+words+".", rt.Pure1(func(n int32) *Period { return new(Period).with(u, n) })).Example(Uses+"Period.of"+name+"(3)", "P3"+name[:1])
		c.Method("get"+name, "The "+words+" part.", rt.Pure1(func(p *Period) int32 { return *p.part(u) })).Example(Uses+"Period.of(2, 2, 2)."+words, "2")
		c.Method("with"+name, "A copy with other "+words+".", rt.Pure2(func(p *Period, n int32) *Period { return p.with(u, n) }))
		for _, dir := range Directions {
			c.Method(dir.Verb+name, "This "+dir.Verb+" some "+words+".", rt.Pure2(func(p *Period, n int64) *Period { return p.Moved(dir, n, u) }))
		}
	}
	for _, dir := range Directions {
		c.Method(dir.Verb, "This "+dir.Verb+" another period, part by part.", rt.Pure2(func(p, q *Period) *Period { return NewPeriod(p.PlusTimes(q.Period, dir.Sign)) }))
	}
	c.Method("multipliedBy", "Each part times a number.", rt.Pure2((*Period).Multiplied))
	c.Method("negated", "Each part with the other sign.", rt.Pure1(func(p *Period) *Period { return p.Multiplied(-1) }))
	c.Method("normalized", "A copy with twelve months made a year.", rt.Pure1(func(p *Period) *Period {
		return NewPeriod(temporal.PeriodOf(p.TotalMonths()/12, p.TotalMonths()%12, int64(p.Days)))
	})).Example(Uses+`Period.of(0, 14, 40).normalized()`, "P1Y2M40D")
	c.Method("toTotalMonths", "The years and months, in months.", rt.Pure1(func(p *Period) int64 { return p.TotalMonths() })).Example(Uses+`Period.of(1, 2, 3).toTotalMonths()`, "14")
	c.Method("isZero", "Whether every part is zero.", rt.Pure1(func(p *Period) bool { return *p == Period{} }))
	c.Method("isNegative", "Whether any part is less than zero.", rt.Pure1(func(p *Period) bool { return p.Years|p.Months|p.Days < 0 }))
}
