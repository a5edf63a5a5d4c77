package date

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // zones load on hosts that have no zone files
)

// Zone is a time zone: a fixed offset, or a region whose offset changes. It is immutable.
type Zone struct {
	name    string
	rules   *time.Location // nil for a fixed offset
	offset  int32
	history func() *history
}

// UTC is the zone named UTC.
var UTC = &Zone{name: "UTC"}

var regions sync.Map // name to *Zone; only names that exist are kept

// FixedZone returns a zone whose offset, in seconds, never changes.
func FixedZone(name string, offset int32) *Zone { return &Zone{name: name, offset: offset} }

// OffsetZone returns a fixed zone named for its offset: Z or +01:00.
func OffsetZone(offset int32) *Zone {
	if i := uint32(offset+MaxOffset) / quarterHour; offset%quarterHour == 0 && i <= 2*MaxOffset/quarterHour {
		return quarterHourZones()[i]
	}
	return newOffsetZone(offset)
}

func newOffsetZone(offset int32) *Zone { return FixedZone(string(AppendOffset(nil, offset)), offset) }

const quarterHour = 900

var quarterHourZones = sync.OnceValue(func() (zones []*Zone) {
	for offset := int32(-MaxOffset); offset <= MaxOffset; offset += quarterHour {
		zones = append(zones, newOffsetZone(offset))
	}
	return zones
})

// LoadZone finds a zone by its name in the tz database, such as Europe/Paris, or by an offset:
// Z, +01:00, UTC+1 or GMT-05:30.
func LoadZone(name string) (*Zone, error) {
	if name == "UTC" {
		return UTC, nil
	}
	if z, ok := regions.Load(name); ok {
		return z.(*Zone), nil
	}
	if z := offsetZone(name); z != nil {
		return z, nil
	}
	if isRegionName(name) {
		if rules, err := time.LoadLocation(name); err == nil {
			z := &Zone{name: strings.Clone(name), rules: rules, history: sync.OnceValue(func() *history { return historyOf(rules) })}
			regions.Store(z.name, z)
			return z, nil
		}
	}
	return nil, fmt.Errorf("unknown time zone %q", name)
}

// isRegionName keeps out the names that stand for the host's own zone (Local, localtime), and paths.
func isRegionName(name string) bool {
	return name != "" && name != "Local" && name != "Factory" && name[0] >= 'A' && name[0] <= 'Z' &&
		!strings.ContainsAny(name, ".\\") && !strings.Contains(name, "//")
}

func offsetZone(name string) *Zone {
	for _, prefix := range [...]string{"", "UTC", "GMT", "UT"} {
		rest, ok := strings.CutPrefix(name, prefix)
		if !ok || rest == "Z" && prefix != "" {
			continue
		}
		if len(rest) == 2 {
			rest = rest[:1] + "0" + rest[1:]
		}
		switch offset, ok := ParseOffset(rest); {
		case prefix != "" && offset == 0 && (ok || rest == ""):
			return FixedZone(prefix, 0)
		case ok:
			return FixedZone(string(AppendOffset([]byte(prefix), offset)), offset)
		}
	}
	return nil
}

// Name is the zone's name.
func (z *Zone) Name() string { return z.name }

// Fixed reports whether the zone was made from an offset and not from a region's rules.
func (z *Zone) Fixed() bool { return z.rules == nil }

// Offset is how many seconds the zone is ahead of UTC at an instant.
func (z *Zone) Offset(seconds int64) int32 {
	if z.rules == nil {
		return z.offset
	}
	return z.era(seconds).offset
}

// Show returns the same instant at the zone's offset.
func (z *Zone) Show(m Moment) Moment { return Moment{m.Seconds, m.Nanos, z.Offset(m.Seconds)} }

// Resolve finds the moment when the zone's clocks show t. If they show it twice, it is the
// earlier; if they skip it, t moves forward by the length of the gap.
func (z *Zone) Resolve(t DateTime) Moment {
	earlier, _ := z.ResolveBoth(t)
	return earlier
}

// StartOf finds the first moment of a day, which is the end of the gap if the zone's clocks skip midnight.
func (z *Zone) StartOf(d Date) Moment {
	m := z.Resolve(d.At(0))
	gap := int(m.Local().Seconds - d.At(0).Seconds)
	back := sort.Search(gap, func(i int) bool { return z.Offset(m.Seconds-int64(i)-1) != m.Offset })
	return m.Add(-int64(back), 0)
}

// ResolveBoth is Resolve with the later moment too. They differ only if the clocks show t twice.
func (z *Zone) ResolveBoth(t DateTime) (earlier, later Moment) {
	if z.rules == nil {
		m := t.AtOffset(z.offset)
		return m, m
	}
	earlier = t.AtOffset(z.Offset(t.Seconds - SecondsPerDay))
	later = t.AtOffset(z.Offset(t.Seconds + SecondsPerDay))
	if earlier == later {
		return earlier, later
	}
	shown := z.Show(earlier)
	switch {
	case z.Show(later) != later:
		return shown, shown
	case shown != earlier:
		return later, later
	}
	return earlier, later
}

// Savings is how many seconds of the zone's offset are daylight saving at an instant. It is never
// negative: where the tz database calls winter the exception, as in Dublin, summer counts as saving.
func (z *Zone) Savings(seconds int64) int32 { return z.era(seconds).savings }
