package wire

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/value"
)

func anyValue() *rapid.Generator[value.Value] {
	moment := rapid.Custom(func(t *rapid.T) date.Moment {
		return date.Moment{
			Seconds: rapid.Int64Range(-1e12, 1e12).Draw(t, "seconds"), Nanos: rapid.Int32Range(0, 1e9-1).Draw(t, "nanos"),
			Offset: rapid.Int32Range(-widestOffset, widestOffset).Draw(t, "offset"),
		}
	})
	return rapid.OneOf(
		rapid.Just(value.Nil), rapid.Map(rapid.Bool(), value.OfBool),
		rapid.Map(rapid.StringN(0, 300, -1), value.OfString), rapid.Map(rapid.String(), value.OfBytes),
		rapid.Map(rapid.Int8(), value.OfByte), rapid.Map(rapid.Int16(), value.OfShort), rapid.Map(rapid.Int32(), value.OfInt),
		rapid.Map(rapid.Int64(), value.OfLong), rapid.Map(rapid.Float32(), value.OfFloat), rapid.Map(rapid.Float64(), value.OfDouble),
		rapid.Map(rapid.Int64(), func(n int64) value.Value { return value.OfDecimal(decimal.New(n, int32(n%40))) }),
		rapid.Map(moment, value.OfMoment),
		rapid.Map(moment, func(m date.Moment) value.Value { return value.OfDateTime(m.Local()) }),
		rapid.Map(moment, func(m date.Moment) value.Value { return value.OfDate(m.Local().Date()) }),
		rapid.Map(moment, func(m date.Moment) value.Value { return value.OfTime(m.Local().Time()) }),
	)
}

func TestValuesComeBackAsTheyWereSent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(anyValue()).Draw(t, "values")
		frame := Begin(nil, Batch)
		for _, v := range values {
			frame = AppendValue(frame, v)
		}
		kind, body, err := Read(bytes.NewReader(Finish(frame)), nil)
		d := NewDecoder(string(body))
		for _, want := range values {
			got := d.Value()
			gotText, _ := value.AppendText(nil, Widen(got))
			wantText, _ := value.AppendText(nil, Widen(want))
			if got.Kind() != want.Kind() || !bytes.Equal(gotText, wantText) {
				t.Fatalf("the %s %s came back as the %s %s", TypeOf(want), wantText, TypeOf(got), gotText)
			}
		}
		if kind != Batch || err != nil || d.Err() != nil || d.More() {
			t.Fatalf("kind %c, %v, %v, more: %t", kind, err, d.Err(), d.More())
		}
	})
}

func TestAStepIsSpelledAsDocumented(t *testing.T) {
	step := Step{"p", []Field{{"A", 0, String}}, []Field{{"A", 0, Int}}, []Field{{"B", 200, Bytes}}}
	const body = "\x01p" + "\x01\x01A\x00\x01" + "\x01\x01A\x00\x04" + "\x01\x01B\xC8\x01\x0E"
	if got := Finish(AppendStep(Begin(nil, Open), step)); string(got) != "O\x12\x00\x00\x00"+body {
		t.Errorf("got %q", got)
	}
	if d := NewDecoder(body); !reflect.DeepEqual(d.Step(), step) {
		t.Error("it is read back as another")
	}
}

func TestMalformedValuesAreNoticed(t *testing.T) {
	for _, body := range []string{"", "\x10", "\x01\x05abc", "\x05\x01", "\x01\xFF\xFF\xFF\xFF\x7F", "\x01\x80"} {
		d := NewDecoder(body)
		if d.Value(); !errors.Is(d.Err(), ErrMalformed) {
			t.Errorf("%q is accepted", body)
		}
	}
}

// Whatever a plug-in sends, a value is one that a row can hold and a file can spell in little room.
func FuzzValue(f *testing.F) {
	for _, seed := range []string{"\x0B\x0C1E+999999999", "\x0B\x0C+9999E199999", "\x08\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F", "\x0D\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", "\x01\x01a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		d := NewDecoder(body)
		if v := d.Value(); TypeOf(v) != Object {
			if text, err := value.AppendText(nil, Widen(v)); err != nil || len(text) > 2*len(body)+2<<20 {
				t.Errorf("%d bytes, %v", len(text), err)
			}
		}
	})
}
