package calendar

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
)

// Zone is a time zone as java.util.TimeZone has it. It is immutable.
type Zone struct {
	ID    string
	Rules *date.Zone
	// Standard is today's offset in winter, and Savings what summer adds, in seconds.
	Standard, Savings int32
}

// UTC and GMT differ only in name.
var (
	UTC = &Zone{ID: "UTC", Rules: date.UTC}
	GMT = &Zone{ID: "GMT", Rules: date.FixedZone("GMT", 0)}
)

// java.util knows no history before 1900, and uses today's standard offset there.
const startOf1900 = -2_208_988_800

var (
	known    sync.Map // ID to *Zone
	customID = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^GMT([-+])(\d\d?)(?::(\d\d)(?::(\d\d))?)?$|^GMT([-+])(\d\d?)(\d\d)$`)
	})
)

// FindZone returns the zone with an ID such as Europe/Paris, PST or GMT+5:30. As in Java, any other ID
// gives GMT. The error is for a zone that Java has and the tz database lacks.
func FindZone(id string) (*Zone, error) {
	switch id {
	case "UTC":
		return UTC, nil
	case "GMT":
		return GMT, nil
	}
	if z, ok := known.Load(id); ok {
		return z.(*Zone), nil
	}
	listed := datenames.FindZone(id)
	if listed == nil {
		return customZone(id), nil
	}
	rules, err := date.LoadZone(listed.Region)
	if err != nil {
		return nil, &datenames.Unsupported{What: "the time zone " + id}
	}
	z := &Zone{listed.ID, rules, listed.Standard, listed.Savings}
	known.Store(z.ID, z)
	return z, nil
}

func customZone(id string) *Zone {
	groups := customID().FindStringSubmatch(id)
	if groups == nil {
		return GMT
	}
	h, _ := strconv.Atoi(groups[2] + groups[6])
	m, _ := strconv.Atoi(groups[3] + groups[7])
	s, _ := strconv.Atoi(groups[4])
	if h > 23 || m > 59 || s > 59 {
		return GMT
	}
	sign, offset := groups[1]+groups[5], int32(h*3600+m*60+s)
	if sign == "-" {
		offset = -offset
	}
	id = fmt.Sprintf("GMT%s%02d:%02d", sign, h, m)
	if s != 0 {
		id += fmt.Sprintf(":%02d", s)
	}
	if offset == 0 {
		return &Zone{ID: id, Rules: GMT.Rules}
	}
	return &Zone{ID: id, Rules: date.FixedZone(id, offset), Standard: offset}
}

// ZoneOf returns the Zone that has a zone's rules.
func ZoneOf(rules *date.Zone) *Zone {
	name := rules.Name()
	if rules == date.UTC || name == "Z" {
		return UTC
	}
	if sign := strings.IndexAny(name, "+-"); rules.Fixed() && sign >= 0 {
		return customZone("GMT" + name[sign:])
	}
	if z, err := FindZone(name); err == nil && (z != GMT || rules.Fixed()) {
		return z
	}
	// A zone newer than the table.
	return &Zone{ID: name, Rules: rules, Standard: rules.Offset(0)}
}

// Offset is how many seconds the zone is ahead of UTC at an instant in milliseconds.
func (z *Zone) Offset(millis int64) int32 {
	if z.Rules.Fixed() || millis < startOf1900*1000 {
		return z.Standard
	}
	return z.Rules.Offset(date.FloorDiv(millis, 1000))
}

// Saved is how many seconds of Offset are daylight saving.
func (z *Zone) Saved(millis int64) int32 {
	if z.Rules.Fixed() || millis < startOf1900*1000 {
		return 0
	}
	return z.Rules.Savings(date.FloorDiv(millis, 1000))
}

// Show returns an instant in milliseconds at the zone's offset.
func (z *Zone) Show(millis int64) date.Moment {
	m := date.FromMillis(millis)
	if m.Offset = z.Standard; !z.Rules.Fixed() {
		m.Offset = z.Offset(millis)
	}
	return m
}

// Resolve finds the instant, in milliseconds, when the zone's clocks show t. If they show it twice,
// it is the later; if they skip it, t moves forward by the length of the gap.
func (z *Zone) Resolve(t date.DateTime) int64 {
	if m := t.AtOffset(z.Standard); z.Rules.Fixed() || m.Seconds < startOf1900 {
		return m.Millis()
	}
	_, later := z.Rules.ResolveBoth(t)
	return later.Millis()
}
