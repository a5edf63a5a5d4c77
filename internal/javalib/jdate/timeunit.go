package jdate

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/checked"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type (
	timeUnitTag struct{}
	timeUnit    = rt.Enum[timeUnitTag]
)

var (
	timeUnitClass = rt.NewEnum[timeUnitTag]("java.util.concurrent.TimeUnit",
		[]string{"NANOSECONDS", "MICROSECONDS", "MILLISECONDS", "SECONDS", "MINUTES", "HOURS", "DAYS"})
	timeUnits = [...]temporal.Unit{temporal.Nanos, temporal.Micros, temporal.Millis, temporal.Seconds, temporal.Minutes, temporal.Hours, temporal.Days}
)

// convert counts the whole units to in n of from. A count too large for a long is the nearest that fits.
func convert(n int64, from, to temporal.Unit) int64 {
	if from <= to {
		return n / (to.Nanos() / from.Nanos())
	}
	if product, fits := checked.Mul(n, from.Nanos()/to.Nanos()); fits {
		return product
	}
	return saturated(n)
}

func saturated(sign int64) int64 { return sign>>63 ^ math.MaxInt64 }

func declareTimeUnit(lib *rt.Library) {
	const uses = "import java.util.concurrent.TimeUnit; "
	c := lib.Class(timeUnitClass)
	for i, to := range timeUnits {
		c.Method("to"+to.String(), "How many whole "+to.String()+" there are in some of this unit.",
			rt.Pure2(func(from *timeUnit, n int64) int64 { return convert(n, timeUnits[from.Ordinal], to) })).
			Example(uses+"TimeUnit.HOURS.to"+to.String()+"(25)", [...]string{"90000000000000", "90000000000", "90000000", "90000", "1500", "25", "1"}[i])
	}
	c.Method("convert", "How many of this unit there are in some of another, or in a Duration.",
		rt.Fn3(func(_ *rt.Env, to *timeUnit, n int64, from *timeUnit) int64 {
			return convert(n, timeUnits[from.Ordinal], timeUnits[to.Ordinal])
		}),
		rt.Pure2(func(to *timeUnit, d *jtime.Duration) int64 {
			if n, err := d.In(timeUnits[to.Ordinal]); err == nil {
				return n
			}
			return saturated(d.Seconds)
		})).Example(uses+"TimeUnit.DAYS.convert(172800000, TimeUnit.MILLISECONDS)", "2")
	c.Method("toChronoUnit", "The same unit, in java.time.",
		rt.Pure1(func(u *timeUnit) value.Value { return jtime.ChronoUnitClass.Constants[timeUnits[u.Ordinal]] }).Returns(jtime.ChronoUnitClass.Type()))
}
