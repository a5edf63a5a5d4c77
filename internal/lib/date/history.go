package date

import "time"

// history is a region's offsets through the years that data usually has, which is much quicker to search
// than the standard library's rules.
type history struct {
	// ends[i] is when eras[i] ends.
	ends []int64
	eras []era
	// first gives the era at the start of each stretch of about six months.
	first [(historyEnd-historyStart)>>stretchBits + 1]uint16
}

// era is a time during which a zone's offset stays the same.
type era struct{ offset, savings int32 }

const (
	historyStart = -2_208_988_800 // 1900
	historyEnd   = 4_102_444_800  // 2100
	stretchBits  = 24
)

func historyOf(rules *time.Location) *history {
	h := new(history)
	for at := int64(historyStart); at < historyEnd; {
		h.eras = append(h.eras, eraAt(rules, at))
		switch _, end := time.Unix(at, 0).In(rules).ZoneBounds(); {
		case end.IsZero():
			at = historyEnd
		case end.Unix() > at:
			at = end.Unix()
		default:
			// On the last day of a leap year the standard library can give an end that has already passed.
			at += SecondsPerDay
		}
		h.ends = append(h.ends, at)
	}
	for stretch := range h.first {
		h.first[stretch] = h.find(h.first[max(stretch-1, 0)], historyStart+int64(stretch)<<stretchBits)
	}
	return h
}

func (z *Zone) era(seconds int64) era {
	if z.rules == nil {
		return era{offset: z.offset}
	}
	if seconds < historyStart || seconds >= historyEnd {
		return eraAt(z.rules, seconds)
	}
	h := z.history()
	return h.eras[h.find(h.first[(seconds-historyStart)>>stretchBits], seconds)]
}

// find returns the era of an instant, looking from an earlier one on.
func (h *history) find(i uint16, seconds int64) uint16 {
	for h.ends[i] <= seconds {
		i++
	}
	return i
}

func eraAt(rules *time.Location, seconds int64) era {
	t := time.Unix(seconds, 0).In(rules)
	_, offset := t.Zone()
	return era{int32(offset), savingsAt(t)}
}

// nextStandard returns the offset after a spell of daylight saving, which has at most a few eras.
func nextStandard(t time.Time) int {
	for range 16 {
		if _, end := t.ZoneBounds(); t.IsDST() && !end.IsZero() {
			t = end
		}
	}
	_, offset := t.Zone()
	return offset
}

// savingsAt compares the offset with the last one of the other sort, standard or saving.
func savingsAt(t time.Time) int32 {
	_, offset := t.Zone()
	for earlier := t; ; {
		start, _ := earlier.ZoneBounds()
		if start.IsZero() {
			return 0
		}
		earlier = start.Add(-time.Second)
		_, before := earlier.Zone()
		switch saved := int32(offset - before); {
		case !t.IsDST() && earlier.IsDST():
			return max(saved, 0)
		case !t.IsDST():
			return 0
		case earlier.IsDST():
			continue
		case saved == -3600:
			return 0
		case saved == 1800 || saved == 1200 || saved == 7200 && nextStandard(t) == before:
			return saved
		default:
			return 3600
		}
	}
}
