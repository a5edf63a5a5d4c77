package utf8check

import (
	"testing"
	"unicode/utf8"
)

func TestUTF8IsCheckedAsTheStandardLibraryDoes(t *testing.T) {
	edges := []byte{'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5, 0xFF}
	n := len(edges)
	data := make([]byte, 194)
	for i := range n * n * n * n {
		sequence := []byte{edges[i%n], edges[i/n%n], edges[i/n/n%n], edges[i/n/n/n]}
		for _, at := range []int{0, 14, 29, 30, 31, 60, 62, 125, 127, 158, 188, 189, 190} {
			clear(data)
			copy(data[at:], sequence)
			for _, text := range [][]byte{data, data[:192]} {
				if Valid(text) != utf8.Valid(text) {
					t.Fatalf("% x at %d of %d", sequence, at, len(text))
				}
			}
		}
	}
}
