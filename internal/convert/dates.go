package convert

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/value"
)

// dates reads and writes dates as text.
type dates struct {
	// zone is the flow's, in which a timestamp without an offset is.
	zone *calendar.Zone
	// steady says that its clocks never change, so every time on them exists.
	steady   bool
	settings datefmt.Settings
	date     *datefmt.Simple
	// In a Timestamp's mask, a run of S is that many digits of the fraction. before and after are the rest of it.
	before, after *datefmt.Simple
	digits        int
	unfit         error
	// plain is date, if that is the mask of every value and the zones make no difference.
	plain *datefmt.Simple
}

func (d *dates) prepare(rule Rule, world World) error {
	d.zone, d.steady = calendar.UTC, true
	if world.Zone != nil {
		rules, err := date.LoadZone(world.Zone.String())
		if err != nil {
			return err
		}
		d.zone, d.steady = calendar.ZoneOf(rules), rules.Fixed()
	}
	d.settings = datefmt.Settings{Zone: d.zone, Strict: !rule.Lenient, CenturyStart: world.Now.AddDate(-80, 0, 0).UnixMilli()}
	where, err := locale.Parse(cmp.Or(rule.Locale, world.Locale, locale.Default.Tag()))
	if err == nil {
		d.settings.Names, err = datenames.For(where)
	}
	if err == nil && rule.Zone != "" {
		d.settings.Zone, err = calendar.FindZone(rule.Zone)
	}
	if err != nil {
		return err
	}
	dateMask, timestampMask := cmp.Or(rule.Mask, Date.DefaultMask()), cmp.Or(rule.Mask, Timestamp.DefaultMask())
	if rule.Java {
		dateMask, timestampMask = "EEE MMM dd HH:mm:ss zzz y", jdbcForm+".SSSSSSSSS"
	}
	if d.date, err = datefmt.CompileSimple(dateMask); err != nil {
		d.unfit = fmt.Errorf("%s is not a mask for dates: %w", diag.Quote(rule.Mask), err)
		return nil
	}
	if d.steady && rule.Zone == "" && !rule.Java && (rule.Mask != "" || rule.To == Date || rule.To == String && rule.Was == Date) {
		d.plain = d.date
	}
	before, after := splitAtFraction(timestampMask)
	d.digits = len(after) - len(strings.TrimLeft(after, "S"))
	if d.before, err = datefmt.CompileSimple(before); err == nil {
		d.after, err = datefmt.CompileSimple(after[d.digits:])
	}
	return err
}

func splitAtFraction(mask string) (before, rest string) {
	quoted := false
	for i, c := range mask {
		if quoted = quoted != (c == '\''); c == 'S' && !quoted {
			return mask[:i], mask[i:]
		}
	}
	return mask, ""
}

// wallClock follows Java, which spells early days by the Julian calendar, and JDBC, which stores them as they are spelled.
func (d *dates) wallClock(millis, nanos int64) (value.Value, error) {
	t := d.zone.Show(millis).Local()
	day, ok := t.Date().FromHybrid()
	if !ok {
		year, _, _ := day.Civil()
		return value.Nil, fmt.Errorf("is February 29 of %d, which only the Julian calendar has", year)
	}
	return value.OfDateTime(day.At(t.Time()).Add(0, nanos)), nil
}

// instant returns the milliseconds since 1970, and the nanoseconds within the second.
func (d *dates) instant(v value.Value) (millis int64, nanos int) {
	var t date.DateTime
	switch v.Kind() {
	case value.Moment:
		return v.Moment().Millis(), v.Moment().UTC().Time().Nanos()
	case value.Date:
		t = v.Date().At(0)
	case value.Time:
		t = date.Date(0).At(v.Time())
	default:
		t = v.DateTime()
	}
	return d.zone.Resolve(t.Date().ToHybrid().At(t.Time())), t.Time().Nanos()
}

func (d *dates) read(s string, to Type) (value.Value, error) {
	if d.unfit != nil {
		return value.Nil, fmt.Errorf("can't be read: %w", d.unfit)
	}
	pattern := d.date
	if to == Timestamp {
		// Kettle tries JDBC's own form before the mask.
		if t, ok := date.ParseDateTime(s); ok && len(s) >= len(jdbcForm) && s[len("yyyy-MM-dd")] == ' ' {
			return value.OfDateTime(t), nil
		}
		pattern = d.before
	}
	reading, err := pattern.Parse(s, &d.settings)
	if err != nil {
		return value.Nil, fmt.Errorf("can't be read: %w", err)
	}
	nanos, hasFraction := int64(0), true
	if reading.OK && to == Timestamp && d.digits > 0 {
		nanos, hasFraction = fraction(s[reading.End:], d.digits, d.after.Pattern)
	}
	if !reading.OK || !hasFraction {
		mask := pattern.Pattern
		if to == Timestamp {
			mask += strings.Repeat("S", d.digits) + d.after.Pattern
		}
		return value.Nil, fmt.Errorf("is %s, which is not a date of the form %s", diag.Quote(s), diag.Quote(mask))
	}
	return d.wallClock(reading.Millis, nanos)
}

// readPlain is a shortcut for read.
func (d *dates) readPlain(s string, to Type) (value.Value, bool) {
	if d.plain == nil || to == Timestamp && (d.digits > 0 || len(s) >= len(jdbcForm) && d.plain.Pattern != jdbcForm) {
		return value.Nil, false
	}
	t, ok := d.plain.ReadWall(s)
	return value.OfDateTime(t), ok
}

const jdbcForm = "yyyy-MM-dd HH:mm:ss"

// fraction reads the digits after the point as nanoseconds. Only fixed text may follow them in the mask.
func fraction(s string, digits int, after string) (nanos int64, ok bool) {
	n, scale := 0, int64(100_000_000)
	for ; n < min(len(s), digits) && s[n] >= '0' && s[n] <= '9'; n++ {
		nanos, scale = nanos+int64(s[n]-'0')*scale, scale/10
	}
	return nanos, n > 0 && (after == "" || strings.HasPrefix(s[n:], strings.ReplaceAll(after, "'", "")))
}

func (d *dates) spell(dst []byte, v value.Value, was Type) (spelled []byte, err error) {
	if d.plain != nil && v.Kind() == value.DateTime {
		if spelled, ok := d.plain.AppendWall(dst, v.DateTime()); ok {
			return spelled, nil
		}
	}
	millis, nanos := d.instant(v)
	switch {
	case d.unfit != nil:
		err = d.unfit
	case was == Date || was != Timestamp && (v.Kind() == value.Date || v.Kind() == value.Time):
		spelled, err = d.date.Append(dst, millis, &d.settings)
	default:
		if spelled, err = d.before.Append(dst, millis, &d.settings); err == nil {
			spelled = date.AppendPadded(spelled, int64(nanos), 9)
			spelled, err = d.after.Append(spelled[:len(spelled)-max(9-d.digits, 0)], millis, &d.settings)
		}
	}
	if err != nil {
		return dst, fmt.Errorf("can't be written: %w", err)
	}
	return spelled, nil
}

// spellAsJava is spell, less the zeros that end a Timestamp's fraction.
func (d *dates) spellAsJava(dst []byte, v value.Value, was Type) ([]byte, error) {
	spelled, err := d.spell(dst, v, was)
	if point := len(spelled) - len(".SSSSSSSSS"); err == nil && spelled[point] == '.' {
		for len(spelled) > point+2 && spelled[len(spelled)-1] == '0' {
			spelled = spelled[:len(spelled)-1]
		}
	}
	return spelled, err
}

// IsDate reports whether a value is a Date as it is, in a zone whose clocks never change.
func IsDate(v value.Value) bool {
	t := v.DateTime()
	return v.Kind() == value.DateTime && t.Nanos%1_000_000 == 0 && t.Seconds >= int64(date.GregorianStart)*date.SecondsPerDay
}

func (c *Converter) fromDate(v value.Value) (value.Value, error) {
	if c.dates.steady && c.rule.To == Date && IsDate(v) {
		return v, nil
	}
	millis, nanos := c.dates.instant(v)
	switch c.rule.To {
	case Date:
		return c.dates.wallClock(millis, 0)
	case Timestamp:
		return c.dates.wallClock(millis, int64(nanos%1_000_000))
	case Integer, Number, BigNumber:
		return c.fromNumber(value.OfLong(millis))
	}
	return value.Nil, c.misfit(v)
}
