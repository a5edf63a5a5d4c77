package jtime

import (
	"errors"
	"time"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

var flowZones = rt.NewMemo(func(e *rt.Env, _ string, _ int) *calendar.Zone {
	zone, err := date.LoadZone(e.Host.Zone.String())
	if err != nil {
		panic(rt.Unsupportedf("the time zone %q", e.Host.Zone))
	}
	return calendar.ZoneOf(zone)
})

// FlowZone returns the flow's zone, which is what Java's default means in a script.
func FlowZone(e *rt.Env) *calendar.Zone {
	if e.Host.Zone == time.UTC {
		return calendar.UTC
	}
	return flowZones.Get(e, "", 0)
}

// FlowNames returns the words of the flow's locale.
func FlowNames(e *rt.Env) *datenames.Names {
	if e.Host.Locale == "en-US" {
		return datenames.English()
	}
	return NamesIn(jnumber.DefaultLocale(e))
}

// NamesIn returns the words of a locale, or refuses it.
func NamesIn(l *jnumber.Locale) *datenames.Names { return Must(datenames.For(l.Locale)) }

// Now reads the clock, to the microsecond as Java does. Whatever calls it must be declared Volatile.
func Now(e *rt.Env) date.Moment {
	now := e.Host.Now()
	return date.Moment{Seconds: now.Unix(), Nanos: int32(now.Nanosecond() / 1000 * 1000)}
}

// Refusal returns err if it names something that is not supported, and otherwise nil.
func Refusal(err error) error {
	if _, ok := errors.AsType[*datenames.Unsupported](err); ok {
		return err
	}
	return nil
}
