package csv

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func randomBits(random *rand.Rand, words int) bitmap {
	m := make(bitmap, words)
	for w := range m {
		m[w] = ^uint64(0)
		for range random.IntN(8) {
			m[w] &= random.Uint64()
		}
	}
	m[words-1] = 0
	return m
}

func TestVectorsAgreeWithTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		words := 1 + random.IntN(6)
		data := make([]byte, words*64)
		alphabet := "ab\",;\r\n\x00\x0b#\xa2\x8a\xff"[:2+random.IntN(12)]
		for i := range data {
			data[i] = alphabet[random.IntN(len(alphabet))]
		}
		newMarks := func() *marks {
			return &marks{make(bitmap, words), make(bitmap, words), make(bitmap, words), make(bitmap, words)}
		}
		got, want := newMarks(), newMarks()
		if classify(data, ';', got) != classifyPortable(data, ';', want) || !reflect.DeepEqual(got, want) {
			t.Fatalf("classify %q: got %x, want %x", data, got, want)
		}

		m := randomBits(random, words+1)
		count := m.count(0, len(data))
		if got, want := positions([]uint32{0}, m, count), positionsPortable([]uint32{0}, m, count); !slices.Equal(got, want) {
			t.Fatalf("positions %x: got %v, want %v", m, got, want)
		}

		from := random.IntN(len(data))
		to := from + random.IntN(len(data)-from+1)
		if got, want := squeeze([]byte("x"), string(data), m, from, to), squeezePortable([]byte("x"), string(data), m, from, to); !bytes.Equal(got, want) {
			t.Fatalf("squeeze %d:%d: got %q, want %q", from, to, got, want)
		}
	}
}
