package convert

import (
	"strings"
	"testing"
	"time"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestValuesConvertAsInKettle(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		from       record.Type
		text, want string
		rule       Rule
		world      World
	}{
		{from: record.Number, text: "2.5", rule: Rule{To: Integer}, want: "3"},
		{from: record.Number, text: "-2.5", rule: Rule{To: Integer}, want: "-2"},
		{from: record.Decimal, text: "2.9", rule: Rule{To: Integer}, want: "2"},
		{from: record.Number, text: "1e30", rule: Rule{To: Integer}, want: "doesn't fit an Integer"},
		{from: record.Number, text: "3", rule: Rule{To: BigNumber}, want: "3.0"},
		{from: record.Number, text: "0.5", rule: Rule{To: Boolean}, want: "false"},
		{from: record.Boolean, text: "true", rule: Rule{To: Number}, want: "1"},
		{from: record.String, text: "1,234", rule: Rule{To: Integer}, want: "not a number of the form"},
		{from: record.String, text: "12 kg", rule: Rule{To: Integer, LenientNumber: true}, want: "12"},
		{from: record.String, text: "x", rule: Rule{To: Integer, NullIfBad: true}, want: ""},
		{from: record.String, text: "1e5", rule: Rule{To: BigNumber}, want: "100000"},
		{from: record.String, text: "1,5", rule: Rule{To: Number}, world: World{Locale: "de-DE"}, want: "1.5"},
		{from: record.String, text: "no", rule: Rule{To: Boolean}, want: "false"},
		{from: record.String, text: "2020-01-02 03:04:05.5", rule: Rule{To: Timestamp, Mask: "dd/MM"}, want: "2020-01-02T03:04:05.500"},
		{from: record.String, text: "2020/01/02 03:04:05.000001", rule: Rule{To: Timestamp}, want: "2020-01-02T03:04:05.000001"},
		{from: record.String, text: "0001-01-01", rule: Rule{To: Date, Mask: "yyyy-MM-dd"}, want: "0001-01-01T00:00:00"},
		{from: record.String, text: "1500-02-29", rule: Rule{To: Date, Mask: "yyyy-MM-dd"}, want: "February 29 of 1500, which only the Julian"},
		{from: record.String, text: "12:00", rule: Rule{To: Date, Mask: "HH:mm", Zone: "Asia/Tokyo"}, want: "1970-01-01T03:00:00"},
		{from: record.Timestamp, text: "1970-01-01T01:00:01", rule: Rule{To: Integer}, world: World{Zone: paris}, want: "1000"},
		{from: record.Date, text: "2020-01-02", rule: Rule{To: String}, want: "2020/01/02 00:00:00.000"},
		{from: record.Date, text: "2020-01-02", rule: Rule{To: Boolean}, want: "can't become a Kettle Boolean"},
		{from: record.Integer, text: "7", rule: Rule{To: String, Cells: true}, want: "7.0"},
		{from: record.String, text: "7", rule: Rule{To: Integer, Strict: true}, want: "can't become a Kettle Integer"},
		{from: record.Integer, text: "7", rule: Rule{To: Unknown}, want: "7"},
	} {
		converter, err := New(c.rule, c.world)
		if err != nil {
			t.Fatal(err)
		}
		v, _ := c.from.Parse(c.text)
		v, err = converter.Convert(v, new(value.Arena))
		got, _ := value.AppendText(nil, v)
		if err == nil && string(got) != c.want || err != nil && (c.want == "" || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s %q by %+v gives %q, %v, not %q", c.from, c.text, c.rule, got, err, c.want)
		}
	}
}
