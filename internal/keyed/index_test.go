package keyed

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/rowsmith/rowsmith/internal/seeded"
)

func TestAnIndexHoldsWhatAMapWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Few hashes make keys collide, and those near the top make searches wrap round.
		mask := rapid.SampledFrom([]uint32{0, 0xffff_fff0, 0xfff0_0000}).Draw(t, "mask")
		hash := func(key string) uint32 { return Hash(key) | mask }
		var x Index
		want := map[string]string{}
		for i, n := range rapid.SliceOfN(rapid.IntRange(0, 60), 0, 100).Draw(t, "keys") {
			key := strings.Repeat("k", n*n%200)
			want[key] = strings.Repeat(strconv.Itoa(i), rapid.SampledFrom([]int{0, 1, 3, 3, 3, 3000}).Draw(t, "size"))
			x.Put(hash(key), key, AppendText(nil, want[key]))
		}
		for key, text := range want {
			if got, _ := CutText(x.Get(hash(key), key)); got != text {
				t.Fatalf("the key of %d bytes has %q, not %q", len(key), got, text)
			}
		}
		if x.Get(hash("other"), "other") != nil {
			t.Fatal("a key that was never put is found")
		}
		if got := slices.Sorted(x.Keys); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("the keys are %q", got)
		}
	})
}

func TestAnIndexGrowsPastItsBlocksAndTakesEntriesLargerThanOne(t *testing.T) {
	var x Index
	textOf := func(i int) string {
		if i%100_000 == 7 {
			return strings.Repeat("x", 3<<20)
		}
		return strconv.Itoa(-i)
	}
	const count = 250_000
	for i := range count {
		key := strconv.Itoa(i)
		x.Put(Hash(key), key, AppendText(nil, textOf(i)))
	}
	for i := range count {
		key := strconv.Itoa(i)
		if got, _ := CutText(x.Get(Hash(key), key)); got != textOf(i) {
			t.Fatalf("key %d has %.20q", i, got)
		}
	}
	if most := 3*3<<20 + 48*count; x.Bytes() > most {
		t.Errorf("the index takes %d bytes, more than %d", x.Bytes(), most)
	}
}

func TestKeysAreNumberedAsTheyComeAndAfreshAfterAReset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var x Index
		for range 3 {
			var came []string
			for _, n := range rapid.SliceOfN(rapid.IntRange(0, 60), 0, 100).Draw(t, "keys") {
				key := strings.Repeat("k", n*n%200)
				want := slices.Index(came, key)
				found, isNew := x.Find(Hash(key), key) == want, want < 0
				if isNew {
					want, came = len(came), append(came, key)
				}
				if got, added := x.Number(Hash(key), key); !found || got != want || added != isNew || x.Len() != len(came) {
					t.Fatalf("key %d has the number %d (found %v, added %v)", want, got, found, added)
				}
			}
			x.Reset()
		}
	})
}
