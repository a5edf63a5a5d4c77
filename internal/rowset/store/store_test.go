package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestRecordsComeBackInStableOrderWhateverTheBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Store{Sorts: rapid.Bool().Draw(t, "sorts"), Budget: rapid.IntRange(2000, 1<<18).Draw(t, "budget")}
		defer s.Close()
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		stem, choices := strings.Repeat("k", rapid.IntRange(0, 20).Draw(t, "stem")), rapid.IntRange(1, 3000).Draw(t, "choices")
		want := make([]Record, rapid.IntRange(0, 2000).Draw(t, "count"))
		for i := range want {
			record := fmt.Appendf(Open(nil), "%s%d%s%d.", stem, r.IntN(choices), stem, r.IntN(2))
			body := len(record)
			if record = fmt.Append(record, i); r.IntN(500) == 0 {
				record = append(record, make([]byte, 40_000)...)
			}
			Seal(record, 0, body)
			if want[i] = record; s.Add(record) != nil {
				t.Fatal("can't add")
			}
		}
		if s.Sorts {
			slices.SortStableFunc(want, func(a, b Record) int { return bytes.Compare(a.Key(), b.Key()) })
		}
		c := Cursor{Store: &s}
		for i, record := range want {
			if err := c.Advance(); err != nil || c.Record == nil || !bytes.Equal(c.Record[:c.Record.Size()], record) {
				t.Fatalf("record %d is not %.60q: %v", i, record, err)
			}
		}
		if err := c.Advance(); err != nil || c.Record != nil {
			t.Fatal("too many records", err)
		}
	})
}
