package dbms

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestJustTheBadRowsAreLeftOutWhateverTheServerHints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const bad = 0
		rows := Rows{Data: rapid.SliceOfN(rapid.ByteRange(0, 40), 1, 300).Draw(t, "rows")}
		for i := range len(rows.Data) + 1 {
			rows.Bounds = append(rows.Bounds, i)
		}
		var stored []byte
		try := func(some Rows) error {
			if at := slices.Index(some.Bytes(), bad); at >= 0 {
				return &Refusal{Err: errors.New("bad"), Row: rapid.SampledFrom([]int{0, at + 1, 1, some.Len(), 999}).Draw(t, "hint")}
			}
			stored = append(stored, some.Bytes()...)
			return nil
		}
		var b Bisector
		for done := 0; done < rows.Len(); done++ {
			n, err := b.Store(rows.Slice(done, rows.Len()), try)
			if done += n; (err != nil) != (done < rows.Len() && rows.Data[done] == bad) {
				t.Fatalf("row %d: %v", done, err)
			}
		}
		if want := slices.DeleteFunc(slices.Clone(rows.Data), func(c byte) bool { return c == bad }); !slices.Equal(stored, want) {
			t.Fatalf("stored %v, want %v", stored, want)
		}
	})
}
