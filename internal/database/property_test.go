package database_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/userinfo"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func spelled(v value.Value) string {
	text, _ := value.AppendText(nil, v)
	return string(text)
}

var anyRow = rapid.Custom(func(t *rapid.T) []string {
	day := date.Date(rapid.Int64Range(int64(date.Of(1000, 1, 1)), int64(date.Of(9999, 12, 31))).Draw(t, "day"))
	at := day.At(date.Time(rapid.Int64Range(0, 86_399_999_999).Draw(t, "micros") * 1000))
	wide := decimal.New(rapid.Int64().Draw(t, "high"), 0).Mul(decimal.New(rapid.Int64().Draw(t, "low"), 11))
	text := rapid.StringOf(rapid.OneOf(rapid.RuneFrom([]rune("\\\t\n\"'N., ")), rapid.Rune())).Draw(t, "text")
	return []string{
		spelled(value.OfLong(rapid.Int64().Draw(t, "whole"))), spelled(value.OfDouble(rapid.Float64Range(-1e300, 1e300).Draw(t, "real") + 0)),
		spelled(value.OfDecimal(decimal.New(rapid.Int64Range(-1e14, 1e14).Draw(t, "narrow"), 5))), spelled(value.OfDecimal(wide)),
		day.String(), at.String(), spelled(value.OfBytes(string(rapid.SliceOf(rapid.Byte()).Draw(t, "raw")))),
		strings.NewReplacer("\x00", "", "\r", "").Replace(text),
	}
})

func TestAnyValueComesBackAsItWent(t *testing.T) {
	rows := [][]string{{"id", "whole", "real", "narrow", "wide", "day", "at", "raw", "text"}}
	for id := range 2000 {
		row := anyRow.Example(id)
		if row[1] == "-0" {
			row[1] = "0"
		}
		rows = append(rows, append([]string{strconv.Itoa(id)}, row...))
	}
	var text strings.Builder
	must(t, csv.NewWriter(&text).WriteAll(rows))
	const types = "{whole: integer, real: number, narrow: decimal, wide: decimal, raw: bytes}"
	forEach(t, kinds, func(t *testing.T, db scratch) {
		_, err := run(t.Context(), parse(t, db, `read: {path: "-", types: `+types+"}", "write: {@db, table: t}"), strings.NewReader(text.String()))
		must(t, err)
		out, err := run(t.Context(), parse(t, db, "read: {@db, query: SELECT * FROM t ORDER BY id}", `write: {path: "-"}`), nil)
		must(t, err)
		got, err := csv.NewReader(strings.NewReader(out)).ReadAll()
		must(t, err)
		for i := range rows {
			if !slices.Equal(got[i], rows[i]) {
				t.Fatalf("got %q, want %q", got[i], rows[i])
			}
		}
	})
}

func TestAnUpsertWithRejectsIsThatOfOneRowAfterAnother(t *testing.T) {
	forEach(t, kinds, func(t *testing.T, db scratch) {
		must(t, db.exec("CREATE TABLE t (id integer, n integer CHECK (n >= 0), seen integer)"))
		model := map[int][2]int{}
		for round := range 4 {
			input, want := "id,n,seen\n", []string{}
			for line, n := range rapid.SliceOfN(rapid.IntRange(-20, 999), 40, 40).Example(round) {
				id := (n + 20) % (8 << round)
				input += fmt.Sprintf("%d,%d,%d\n", id, n, line)
				if old, exists := model[id]; n >= 0 && exists {
					model[id] = [2]int{n, old[1]}
				} else if n >= 0 {
					model[id] = [2]int{n, line}
				}
			}
			f := parse(t, db, `read: {path: "-"}`, "write: {@db, table: t, mode: upsert, key: id, insert_only: seen}, errors: {}", "from: write.errors, discard: {}")
			_, err := run(t.Context(), f, strings.NewReader(input))
			must(t, err)
			for _, id := range slices.Sorted(maps.Keys(model)) {
				want = append(want, fmt.Sprintf("%d|%d|%d", id, model[id][0], model[id][1]))
			}
			db.want(t, "SELECT * FROM t ORDER BY id", strings.Join(want, " "))
		}
	})
}

func TestAPasswordIsFoundWhateverItHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		password := rapid.StringOfN(rapid.RuneFrom([]rune(`@:/#?& "é[]a1`)), 1, 9, -1).Draw(t, "password")
		written := rapid.SampledFrom([]string{password, userinfo.Escape(password)}).Draw(t, "written")
		options := rapid.SampledFrom([]string{"", "?application_name=a@b"}).Draw(t, "options")
		if options != "" {
			written = userinfo.Escape(password)
		}
		address, err := database.ParseURL("postgres://ann@corp:" + written + "@[::1]:99/db" + options)
		if err != nil {
			t.Fatal(err)
		}
		if s := address.Server(); s.User != "ann@corp" || s.Password != password || s.Host != "::1" || s.Port != "99" || s.Database != "db" {
			t.Fatalf("got %+v", s)
		}
	})
}

func FuzzParseURL(f *testing.F) {
	for _, seed := range []string{"mysql://a:b@c:1/d?e=f", "postgres:///d?host=/x&password=y", "sqlite://a", "postgres://h:5432/d?user=a@b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := database.ParseURL(text); (address == nil) == (err == nil) {
			t.Errorf("got %v and %v", address, err)
		}
	})
}
