package date

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestCalendarAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := Date(rapid.Int64Range(int64(MinDate), int64(MaxDate)).Draw(t, "day"))
		want := time.Unix(int64(d)*SecondsPerDay, 0).UTC()
		y, m, day := d.Civil()
		if y != want.Year() || m != int(want.Month()) || day != want.Day() || Of(y, m, day) != d || !Valid(y, m, day) ||
			d.Weekday()%7 != int(want.Weekday()) || d.YearDay() != want.YearDay() {
			t.Fatalf("%v, want %v", d, want)
		}
	})
}

func TestMonthArithmeticKeepsToShortMonths(t *testing.T) {
	for got, want := range map[Date]string{
		Of(2024, 1, 31).AddMonths(1): "2024-02-29", Of(2024, 3, 31).AddMonths(-13): "2023-02-28",
		Of(2024, 14, 0): "2025-01-31", MinDate: "-999999999-01-01", MaxDate: "+999999999-12-31",
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestMomentsSurviveTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Moment{
			Seconds: rapid.Int64Range(-62e9, 253e9).Draw(t, "seconds"),
			Nanos:   rapid.Int32Range(0, 999_999_999).Draw(t, "nanos"),
			Offset:  rapid.Int32Range(-MaxOffset, MaxOffset).Draw(t, "offset"),
		}
		if got, ok := ParseMoment(m.String()); !ok || got != m {
			t.Fatalf("%v came back as %v, %v", m, got, ok)
		}
	})
}

func TestMalformedTextIsRefused(t *testing.T) {
	for _, s := range []string{
		"2023-02-29T10:00Z", "20x3-01-01T10:00Z", "2023-01-01T24:00Z", "2023-01-01T10:00:60Z", "2023-01-01T10:00:00.Z",
		"2023-01-01T10:00:00", "2023-01-01T10:00+19:00", "2023-01-01_10:00Z", "2023-1-1T10:00:00Z", "2023-01-01T10:00Zx", "",
	} {
		if m, ok := ParseMoment(s); ok {
			t.Errorf("%q read as %v", s, m)
		}
	}
}

func TestGapsMoveForwardAndOverlapsTakeTheEarlierOffset(t *testing.T) {
	for _, c := range [][3]string{
		{"America/New_York", "2024-03-10 02:30", "2024-03-10T03:30:00-04:00"},
		{"America/New_York", "2024-03-10 03:30", "2024-03-10T03:30:00-04:00"},
		{"America/New_York", "2024-11-03 01:30", "2024-11-03T01:30:00-04:00"},
		{"Pacific/Apia", "2011-12-30 12:00", "2011-12-31T12:00:00+14:00"},
		{"UTC+1", "2024-01-01 00:00", "2024-01-01T00:00:00+01:00"},
	} {
		zone, err := LoadZone(c[0])
		if err != nil {
			t.Fatal(err)
		}
		local, _ := ParseDateTime(c[1])
		if got := zone.Resolve(local).String(); got != c[2] {
			t.Errorf("%s in %s: got %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestTheHostsZoneHasNoName(t *testing.T) {
	for _, name := range []string{"", "Local", "localtime", "../UTC", "Mars/Olympus"} {
		if _, err := LoadZone(name); err == nil {
			t.Errorf("%q loaded", name)
		}
	}
}

func TestWeeksAgreeWithISO8601(t *testing.T) {
	for d := Of(1998, 12, 1); d < Of(2030, 1, 1); d++ {
		wantYear, wantWeek := time.Unix(int64(d)*SecondsPerDay, 0).UTC().ISOWeek()
		if year, week := ISOWeeks.YearWeek(d); year != wantYear || week != wantWeek {
			t.Fatalf("%v: week %d of %d, want %d of %d", d, week, year, wantWeek, wantYear)
		}
	}
}

func TestTheHybridCalendarIsJulianBefore1582(t *testing.T) {
	if HybridOf(1582, 10, 4)+1 != Of(1582, 10, 15) || HybridOf(1, 1, 1) != Of(0, 12, 30) {
		t.Error("the calendars do not meet where they should")
	}
	for d := Of(-410, 1, 1); d < Of(1700, 1, 1); d++ {
		if y, m, day := d.HybridCivil(); HybridOf(y, m, day) != d || day > HybridDaysIn(y, m) {
			t.Fatalf("%v became %d-%d-%d", d, y, m, day)
		}
	}
}

func TestOffsetsAgreeWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"America/Sao_Paulo", "Europe/London", "Australia/Lord_Howe", "Asia/Tokyo"}).Draw(t, "zone")
		zone, _ := LoadZone(name)
		for at := rapid.Int64Range(-3e9, -2.9e9).Draw(t, "start"); at < 5e9; at += 9_999_991 {
			if _, want := time.Unix(at, 0).In(zone.rules).Zone(); zone.Offset(at) != int32(want) {
				t.Fatalf("at %d: got %d, want %d", at, zone.Offset(at), want)
			}
		}
	})
}

func TestSummerIsTheTimeOfSaving(t *testing.T) {
	for _, name := range []string{"America/New_York", "Europe/Dublin"} {
		zone, _ := LoadZone(name)
		winter, summer := zone.Savings(Of(2024, 1, 15).At(0).Seconds), zone.Savings(Of(2024, 7, 15).At(0).Seconds)
		if winter != 0 || summer != 3600 {
			t.Errorf("%s saves %d in winter and %d in summer", name, winter, summer)
		}
	}
}

func TestWorkingDaysAreCountedAsAWalkCountsThem(t *testing.T) {
	for w := Workweek(2); w != 0; w += 2 {
		for first := range Date(7) {
			var want int64
			for n := range int64(17) {
				if got := w.Count(first, n); got != want {
					t.Fatalf("%08b has %d of %d days from %v, not %d", w, got, n, first, want)
				}
				if w.Has(first.AddDays(n)) {
					want++
				}
			}
		}
	}
}
