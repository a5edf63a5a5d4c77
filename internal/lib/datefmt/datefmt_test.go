package datefmt

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"

	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// everyday holds patterns that mean the same in both languages, and that the quick parser takes.
var everyday = []string{
	"yyyy-MM-dd", "MM/dd/yyyy", "M/d/yyyy H:mm", "yyyyMMdd", "yyyyMMddHHmmss", "dd-MMM-yyyy", "ddMMMyyyy", "d MMM yyyy HH", "yyyy-MM-dd'T'HH:mm:ss.SSS",
	"dd-MMM-yy", "yyMMdd", "M/d/yy h:mm a", "a hh dd.MM.yyyy", "yyyy-MM-dd'T'HH:mm:ssXXX", "dd/MMM/yyyy:HH:mm:ss Z", "yyyyMMddHHmmXX",
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func english() *Settings { return &Settings{Names: datenames.English(), Zone: calendar.UTC} }

// nearMiss returns a date's text with up to two bytes changed, added or dropped.
func nearMiss(t *rapid.T, pattern string, set *Settings) string {
	s := string(must(must(CompileSimple(pattern)).Append(nil, rapid.Int64Range(-2e13, 2e13).Draw(t, "millis"), set)))
	if rapid.Bool().Draw(t, "capitals") {
		s = strings.ToUpper(s)
	}
	for range rapid.IntRange(0, 2).Draw(t, "edits") {
		at := rapid.IntRange(0, len(s)-1).Draw(t, "at")
		s = s[:at] + rapid.StringMatching(`[-0-9 +:Ee]?`).Draw(t, "put") + s[at+rapid.IntRange(0, 1).Draw(t, "drop"):]
	}
	return s
}

func TestTheQuickParserAgreesWithTheFullOnes(t *testing.T) {
	for _, pattern := range everyday {
		simple, formatter := must(CompileSimple(pattern)), *must(Compile(pattern, datenames.English()))
		if simple.quick == nil || formatter.quick == nil {
			t.Fatalf("%s has no quick parser", pattern)
		}
		rapid.Check(t, func(t *rapid.T) {
			set := english()
			set.Zone = must(calendar.FindZone(rapid.SampledFrom([]string{"UTC", "America/St_Johns", "Asia/Tokyo"}).Draw(t, "zone")))
			set.CenturyStart = rapid.Int64Range(-1e12, 1e12).Draw(t, "century")
			text := nearMiss(t, pattern, set)
			set.Strict, formatter.Resolver = rapid.Bool().Draw(t, "strict"), Resolver(rapid.IntRange(0, 2).Draw(t, "resolver"))
			if got, want := must(simple.Parse(text, set)), must(simple.parseFully(text, *set)); got != want {
				t.Fatalf("Simple reads %q as %v, not %v", text, got, want)
			}
			for _, kind := range []temporal.Kind{temporal.LocalDate, temporal.LocalDateTime, temporal.OffsetDateTime, temporal.ZonedDateTime, temporal.Instant} {
				got, gotErr := formatter.ParseAs(text, kind)
				want, wantErr := formatter.parseFully(text, kind)
				if (gotErr == nil) != (wantErr == nil) || gotErr == nil && (got.Form != want.Form || got.String() != want.String()) {
					t.Fatalf("Formatter reads %q as %v (%v), not %v (%v)", text, got, gotErr, want, wantErr)
				}
			}
		})
	}
}

func TestAStrictFormatRefusesATimeThatClocksSkip(t *testing.T) {
	set := &Settings{Names: datenames.English(), Zone: must(calendar.FindZone("Europe/Paris")), Strict: true}
	for text, want := range map[string]bool{"2024-03-31 01:59": true, "2024-03-31 02:30": false, "2024-10-27 02:30": true} {
		if got := must(must(CompileSimple("yyyy-MM-dd HH:mm")).Parse(text, set)); got.OK != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestWhatIsFormattedParsesBack(t *testing.T) {
	const pattern = "EEEE d MMMM yyyy G, hh:mm:ss.SSS a XXX"
	simple, formatter := must(CompileSimple(pattern)), must(Compile(pattern, datenames.English()))
	rapid.Check(t, func(t *rapid.T) {
		millis, set := rapid.Int64Range(-2e14, 2e14).Draw(t, "millis"), english()
		set.Zone, set.Strict = must(calendar.FindZone("GMT-9:30")), true
		text := string(must(simple.Append(nil, millis, set)))
		if got := must(simple.Parse(text, english())); !got.OK || got.Millis != millis {
			t.Fatalf("Simple reads %q as %v", text, got)
		}
		v := temporal.FromMoment(set.Zone.Show(millis))
		text = string(must(formatter.Append(nil, v)))
		if got, err := formatter.ParseAs(text, v.Kind); err != nil || got != v {
			t.Fatalf("Formatter reads %q as %v: %v", text, got, err)
		}
	})
}

func TestUnsupportedLettersAreRefusedByName(t *testing.T) {
	for _, letter := range []string{"B", "g", "v"} {
		_, err := Compile("yyyy "+letter, datenames.English())
		if refusal, ok := errors.AsType[*datenames.Unsupported](err); !ok || !strings.HasSuffix(refusal.What, letter) {
			t.Errorf("%s: got %v", letter, err)
		}
	}
}

func TestFormattingAndParsingAllocateNothing(t *testing.T) {
	buffer, set := make([]byte, 0, 64), english()
	for pattern, text := range map[string]string{"MM/dd/yyyy HH:mm": "02/29/2024 13:05", "EEE, MMMM d yy h:mm a Z": "Thu, February 29 24 1:05 PM +0100"} {
		simple, formatter := must(CompileSimple(pattern)), must(Compile(pattern, set.Names))
		if n := testing.AllocsPerRun(10, func() {
			must(simple.Append(buffer, must(simple.Parse(text, set)).Millis, set))
			must(formatter.Append(buffer, temporal.FromMoment(must(formatter.ParseAs(text, temporal.LocalDateTime)).Moment())))
		}); n != 0 {
			t.Errorf("%s: %v allocations", pattern, n)
		}
	}
}

// FuzzPatterns shows that no pattern or text makes either language panic, or stop outside the text.
func FuzzPatterns(f *testing.F) {
	f.Add("yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2024-02-29T13:05:07.250+01:00")
	f.Add("[ppd ]MMM[ yy] z O VV", " 9 Feb 24 PST GMT+1 Europe/Paris")
	f.Add("YYYY-ww-u k a G", "2021-01-1 24 PM BC")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if len(pattern) > 100 {
			return
		}
		if simple, err := CompileSimple(pattern); err == nil {
			r, _ := simple.Parse(text, english())
			if r.End < 0 || r.End > len(text) {
				t.Errorf("stopped at %d", r.End)
			}
			must(simple.Append(nil, r.Millis, english()))
		}
		if formatter, err := Compile(pattern, datenames.English()); err == nil {
			if p, err := formatter.Parse(text); err == nil {
				v, _ := p.Fullest()
				_, _ = formatter.Append(nil, v)
			}
		}
	})
}

func BenchmarkEveryday(b *testing.B) {
	const pattern, text = "MM/dd/yyyy HH:mm:ss", "02/29/2024 13:05:07"
	buffer, set := make([]byte, 0, 64), english()
	simple, formatter := must(CompileSimple(pattern)), must(Compile(pattern, set.Names))
	v := temporal.FromDateTime(date.DateTime{Seconds: 1709211907})
	for name, f := range map[string]func(){
		"Simple.Parse":     func() { must(simple.Parse(text, set)) },
		"Simple.Append":    func() { must(simple.Append(buffer, 1709211907000, set)) },
		"Formatter.Parse":  func() { must(formatter.ParseAs(text, v.Kind)) },
		"Formatter.Append": func() { must(formatter.Append(buffer, v)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
}
