package value

import (
	"math"
	"strconv"
	"testing"
)

func TestNestedBuffersKeepTheirTextAndAllocateNothing(t *testing.T) {
	var a Arena
	texts := make([]string, 0, 4000)
	allocs := testing.AllocsPerRun(3, func() {
		a.Reset()
		for texts = texts[:0]; len(texts) < cap(texts); {
			outer := append(a.Buffer(), "outer "...)
			inner := a.String(strconv.AppendInt(a.Buffer(), int64(len(texts)), 10))
			texts = append(texts, inner, a.String(append(outer, inner...)))
		}
	})
	for i := 0; i < len(texts); i += 2 {
		if texts[i] != strconv.Itoa(i) || texts[i+1] != "outer "+strconv.Itoa(i) {
			t.Fatalf("text %d is %q", i, texts[i:i+2])
		}
	}
	if allocs > 0 {
		t.Errorf("a batch allocates %v times", allocs)
	}
}

func TestListsOfAnArenaStayApartAsItGrows(t *testing.T) {
	var a Arena
	var lists []Value
	for i := range slabSize {
		list, items := a.List(2)
		items[0], items[1], lists = OfLong(int64(i)), Nil, append(lists, list)
	}
	for i, list := range lists {
		if items := list.Items(); len(items) != 2 || items[0].Long() != int64(i) {
			t.Fatalf("list %d is %v", i, items)
		}
	}
}

func TestWholeDoublesAreSpelledAsOthersAre(t *testing.T) {
	for _, f := range []float64{0, 1, 1.5, 1200, 1e15, 1<<53 - 1, 1 << 53, 1 << 62} {
		for _, f := range []float64{f, math.Copysign(f, -1)} {
			if got, want := string(appendDouble(nil, f)), strconv.FormatFloat(f, 'f', -1, 64); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}
