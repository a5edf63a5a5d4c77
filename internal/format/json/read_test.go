package json

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

func TestBadInputIsNamedWithItsPlace(t *testing.T) {
	var manyKeys strings.Builder
	for i := range MostKeys + 1 {
		fmt.Fprintf(&manyKeys, "{\"k%d\":1}\n", i)
	}
	const good = "{\"a\":1}\n"
	for _, c := range []struct {
		layout   Layout
		in, want string
	}{
		{Lines, good + `{"a":1,"\u0061":2}`, `in line 2: an object has the key "a" twice`},
		{Lines, good + `{"a":{"b":1,"c":1,"b":2}}`, `in line 2: key "a": an object has the key "b" twice`},
		{Lines, good + "\n[1]\n", `in line 3: a row must be an object, and this is "[1]"`},
		{Lines, good + "{\"a\":\"caf\xe9 noir\"}\n", `in line 2: key "a": the byte 0xE9 is not UTF-8`},
		{Lines, good + `{"a":"\ud83d` + "\x00" + `ude00"}`, `in line 2: key "a": \ud83d is half a surrogate pair`},
		{Lines, good + `{"a":"\ud83d!"}`, `in line 2: key "a": \ud83d is half a surrogate pair`},
		{Lines, good + "{\"\xe9\":1}\n", `in line 2: the byte 0xE9 is not UTF-8`},
		{Lines, good + `{"b":1{"a":1}`, `in line 2: this is not valid JSON: expected a comma or }`},
		{Lines, good + "{\"a\":NaN}\n", `in line 2: key "a": this is not valid JSON: expected a value, but found "NaN}"`},
		{Lines, good + `{"a":1}{"a":2}`, "in line 2: this is not valid JSON: expected the end of the record"},
		{Lines, good + `{"a":1e1001}`, `in line 2: key "a": a number may have at most 1000 digits`},
		{Lines, good + `{"a":` + strings.Repeat("[", 100_000), "at most 500 deep"},
		{Lines, manyKeys.String(), "at most 10000 different keys"},
		{Lines, "a,b\n1,2\n", `in line 1: this is not valid JSON: expected an object, but found "a,b"`},
		{Lines, "[\n" + good + "]", "in line 1: this is a JSON array, and not JSON Lines"},
		{Lines, "\xFF\xFE{\x00}\x00", "in line 1: this is UTF-16"},
		{Array, good, "in line 1: this starts with an object"},
		{Array, "\na,b\n", "in line 2: this is not a JSON array"},
		{Array, "[{},\n\n 7]", `in line 3: item 2: a row must be an object, and this is "7"`},
		{Array, "[8E8888]", `in line 1: item 1: a row must be an object, and this is "8E8888"`},
		{Array, "[{},\n]", "in line 2: item 2: this is not valid JSON: expected an object"},
		{Array, "[{}]\n[{}]", "in line 2: the array has ended, and is followed by"},
	} {
		for _, size := range []int{64, chunkBytes} {
			if _, err := (copying{from: c.layout, to: Lines, size: size}).run(c.in); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.40q: got %v, want %s", c.in, err, c.want)
			}
		}
	}
}

func TestAFileCutAnywhereIsSaidToBeCutShort(t *testing.T) {
	const row = `{"a": -1.5e+3, "b": [true, {"c": null}], "é": "\ud83d\ude00\n山"}`
	for layout, parts := range map[Layout][2]string{Lines: {row + "\n", row}, Array: {"", "[" + row + "," + row + "]"}} {
		for end := 1; end < len(parts[1]); end++ {
			in := parts[0] + parts[1][:end]
			if _, err := (copying{from: layout, to: Lines, size: 16}).run(in); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%q: %v", in, err)
			}
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessRecordIsRefused(t *testing.T) {
	in := input.FromReader("in", endless{})
	if _, err := NewSource(t.Context(), in, reading(""), ReadOptions{Layout: Lines}); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Error(err)
	}
}

func reading(text string) Reopen {
	return func(context.Context) (*input.File, error) {
		return input.FromReader("in", strings.NewReader(text)), nil
	}
}

func TestAColumnHasTheTypeOfAllItsValues(t *testing.T) {
	in, _ := reading(`{"i":1,"d":1.0,"x":1,"s":"","n":null,"m":1}
		{"l":[],"i":null,"x":12345678901234567890,"m":"1","r":{},"b":true}`)(t.Context())
	source, err := NewSource(t.Context(), in, nil, ReadOptions{Layout: Lines})
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	want := []record.Type{
		record.Integer, record.Decimal, record.Exact, record.String, record.Any, record.Any, record.List, record.Record, record.Boolean,
	}
	if names := strings.Join(source.Schema().Names(), ""); names != "idxsnmlrb" {
		t.Fatalf("the columns are %s", names)
	}
	for i, field := range source.Schema() {
		if field.Type != want[i] {
			t.Errorf("%s is %s, not %s", field.Name, field.Type, want[i])
		}
	}
}

func TestAFileThatChangesBetweenTheReadingsFailsTheRun(t *testing.T) {
	for _, changed := range []string{`{"a":"x"}`, `{"a":1,"b":2}`} {
		in, _ := reading(`{"a":1}`)(t.Context())
		source, err := NewSource(t.Context(), in, reading(changed), ReadOptions{Layout: Lines})
		if err != nil {
			t.Fatal(err)
		}
		var g engine.Graph
		g.AddTarget("write", NewTarget(output.ToWriter("out", io.Discard), Lines), g.AddSource("read", source))
		if _, err := g.Run(t.Context(), engine.Options{}); err == nil || !strings.Contains(err.Error(), "changed") {
			t.Errorf("%s: %v", changed, err)
		}
	}
}

func TestAValueWithTooManyPartsIsRefusedBeforeItIsBuilt(t *testing.T) {
	if _, err := ParseValue("[" + strings.Repeat("0,", limit.Items) + "0]"); !errors.Is(err, errTooManyParts) {
		t.Error(err)
	}
}

func TestAnEscapeHasFourHexadecimalDigits(t *testing.T) {
	for c := range 256 {
		digits := "1" + string([]byte{byte(c)}) + "fA"
		want, wantErr := strconv.ParseUint(digits, 16, 16)
		if got, err := readUnit(`\u`+digits, 0); (err == nil) != (wantErr == nil) || err == nil && got != rune(want) {
			t.Errorf("%q gives %X, %v", digits, got, err)
		}
	}
}
