package transform

import (
	"cmp"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// zone is a cast's time zone, or the flow's if none is given.
type zone struct {
	rules *date.Zone
	given bool
}

func zoneOf(name flow.Text, host *sandbox.Host) (zone, error) {
	rules, err := date.LoadZone(cmp.Or(name.Value, host.Zone.String()))
	if err != nil {
		return zone{}, diag.At(name.At, err).Hint("give a name such as Europe/Paris, or an offset such as +01:00")
	}
	return zone{rules, name.Value != ""}, nil
}

// place returns a date or a timestamp as an instant in the zone, if one was given.
func (z zone) place(v value.Value) value.Value {
	if !z.given || v.Kind() == value.Time {
		return v
	}
	return value.OfMoment(z.instant(v))
}

func (z zone) instant(v value.Value) date.Moment {
	if v.Kind() == value.Moment {
		return z.rules.Show(v.Moment())
	}
	return z.rules.Resolve(wallClock(v))
}

// wallClock returns what a calendar and a clock show for a temporal value. A time is on the first day of 1970.
func wallClock(v value.Value) date.DateTime {
	switch v.Kind() {
	case value.Date:
		return v.Date().At(0)
	case value.Time:
		return date.Date(0).At(v.Time())
	case value.Moment:
		return v.Moment().Local()
	}
	return v.DateTime()
}

func partOf(v value.Value, t record.Type) value.Value {
	switch {
	case t == record.Date:
		return value.OfDate(wallClock(v).Date())
	case t == record.Time:
		return value.OfTime(wallClock(v).Time())
	case v.Kind() == value.Date:
		return value.OfDateTime(wallClock(v))
	}
	return v
}

// dateSpelling is a SimpleDateFormat. One whose pattern has no zone works in UTC, so that it spells wall-clock times.
type dateSpelling struct {
	pattern  *datefmt.Simple
	settings datefmt.Settings
	zoned    bool
}

func newDateSpelling(c *caster, host *sandbox.Host) (s *dateSpelling, err error) {
	s = &dateSpelling{zoned: strings.ContainsAny(record.Unquoted(c.Pattern.Value), "zZX")}
	if s.pattern, err = datefmt.CompileSimple(c.Pattern.Value); err != nil {
		return nil, diag.At(c.Pattern.At, err)
	}
	now := date.FromMillis(host.Now().UnixMilli()).UTC()
	s.settings = datefmt.Settings{Zone: calendar.UTC, Strict: !c.Lenient.Value, CenturyStart: now.Date().AddMonths(-80 * 12).At(0).AtOffset(0).Millis()}
	if s.zoned {
		s.settings.Zone = calendar.ZoneOf(c.zone.rules)
	}
	l, err := localeOf(c.Locale, host)
	if err == nil {
		s.settings.Names, err = datenames.For(l)
	}
	if err != nil {
		return nil, diag.At(cmp.Or(c.Locale, c.Pattern).At, err)
	}
	return s, nil
}

func (s *dateSpelling) read(c *caster, v value.Value, text string) value.Value {
	r, err := s.pattern.Parse(text, &s.settings)
	if err != nil {
		panic(failure(err))
	}
	if !r.OK || r.End == 0 || r.End < len(text) && s.settings.Strict {
		panic(c.misfit(v, "is not a %s of the form %s", c.to, s.pattern.Pattern))
	}
	// SimpleDateFormat's calendar is Julian before 1582, and a row's never is: it is the spelled day that counts.
	t := date.FromMillis(r.Millis).UTC()
	day, exists := t.Date().FromHybrid()
	if !exists && s.settings.Strict {
		panic(c.misfit(v, "is a day that only the Julian calendar has"))
	}
	if t = day.At(t.Time()); s.zoned {
		return value.OfMoment(c.zone.rules.Show(t.AtOffset(0)))
	}
	return value.OfDateTime(t)
}

func (s *dateSpelling) write(e *rt.Env, v value.Value, z zone) string {
	t := wallClock(v)
	if s.zoned {
		t = z.instant(v).UTC()
	}
	text, err := s.pattern.Append(e.Buffer(), t.Date().ToHybrid().At(t.Time()).AtOffset(0).Millis(), &s.settings)
	if err != nil {
		panic(failure(err))
	}
	return e.String(text)
}
