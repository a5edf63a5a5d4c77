package csv

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

// linesAndCells returns each row and each reject with its line, in the order of the lines, and counts the blank ones.
func linesAndCells(t *rapid.T, source engine.Source) (found []string, blank int) {
	var b record.Batch
	for reader := source.NewReader(); ; {
		if _, err := reader.Next(context.Background()); input.IsEnd(err) {
			slices.Sort(found)
			return found, blank
		} else if b.Reset(); err != nil || reader.Decode(&b, true) != nil {
			t.Fatal(err)
		}
		for row := range b.Len {
			found = append(found, fmt.Sprintf("%06d %q %q", b.Lines[row], b.Value(row, 0).Str(), b.Value(row, 1).Str()))
		}
		for _, bad := range b.Rejects {
			found = append(found, fmt.Sprintf("%06d %q %v", bad.Line, bad.Verbatim, bad.Err))
		}
		blank += b.Skipped
	}
}

func TestPortionsGiveTheRowsOfTheWholeFileWhereverTheyAreCut(t *testing.T) {
	opening := "\uFEFF\nA,B\n" + strings.Repeat(strings.Repeat("a", 48)+",b\n", 1400)
	fragments := rapid.SampledFrom([]string{"a", ",", `"`, `""`, "\n", "\r\n", "x,y\n", "\"p\nq\",r\n", "\xff", " "})
	rapid.Check(t, func(t *rapid.T) {
		text := opening + strings.Join(rapid.SliceOfN(fragments, 1, 60).Draw(t, "rest"), "")
		open := func(text string) *Source {
			source, err := NewSource(context.Background(), input.FromReader("in", strings.NewReader(text)), ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			return source
		}
		at, ok := open(text).Opening()
		if !ok {
			t.Fatal("the file can't be divided")
		}
		var got []string
		blank := 0
		for size := int64(len(opening)) - at.Start; at.Start < int64(len(text)); size = rapid.Int64Range(1, 30).Draw(t, "size") {
			portion := func() *Portion {
				return open(text[:at.Head]).Portion(input.FromReader("in", strings.NewReader(text[at.Start:])), at.Line, size)
			}
			rows, skipped := linesAndCells(t, portion())
			taken, lines, err := portion().Measure(context.Background())
			if err != nil {
				t.Fatal(err)
			}
			got, blank, at.Start, at.Line = append(got, rows...), blank+skipped, at.Start+taken, at.Line+lines
		}
		if want, wantBlank := linesAndCells(t, open(text)); !slices.Equal(got, want) || blank != wantBlank {
			t.Fatalf("got %q and %d blank lines, want %q and %d", got[1400:], blank, want[1400:], wantBlank)
		}
	})
}
