package value

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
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

func TestLongStringsAreRecycledUnlessTheyAreCopies(t *testing.T) {
	var a Arena
	long := strings.Repeat("x", 4*arenaBlock)
	batch := func() {
		a.Reset()
		for range 3 {
			a.String(append(a.Buffer(), long...))
		}
	}
	batch()
	if allocs := testing.AllocsPerRun(3, batch); allocs > 0 {
		t.Errorf("a batch allocates %v times", allocs)
	}
	a.Reset()
	_, a.Copying = a.String(a.Buffer()), true
	kept := a.String(append(a.Buffer(), long...))
	for _, block := range a.blocks {
		Spoil(block)
	}
	if kept != long {
		t.Error("a copy was in the arena's memory")
	}
}

func TestEachByteOfAStringIsEscapedWhereverItStands(t *testing.T) {
	for c := range byte(utf8.RuneSelf) {
		alone := string(appendQuoted(nil, string(c)))
		var back string
		if err := json.Unmarshal([]byte(alone), &back); err != nil || back != string(c) {
			t.Fatalf("%q is spelled %s", c, alone)
		}
		for at := range 18 {
			before, after := strings.Repeat("x", at), "ÿ#]~ !abc"
			if got := string(appendQuoted(nil, before+string(c)+after)); got != `"`+before+alone[1:len(alone)-1]+after+`"` {
				t.Fatalf("%q after %d bytes gives %s", c, at, got)
			}
		}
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

func TestShortDoublesAreSpelledAsOthersAre(t *testing.T) {
	for _, f := range []float64{0, 1, 1.5, 0.0001, 0.00005, 19.99, math.Nextafter(0.3, 1), 99999999999.9999, 1200, 1e15, 1<<53 - 1, 1 << 53, 1 << 62} {
		for _, f := range []float64{f, math.Copysign(f, -1)} {
			if got, want := string(appendDouble(nil, f)), strconv.FormatFloat(f, 'f', -1, 64); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}
