//go:build !purego

package csv

import (
	"slices"

	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// setBits lists, in eight bytes for each value of a byte, which of its bits are set. It ends with room for
// a 16-byte load.
//
//nolint:unused // the assembly reads it
var setBits = func() (table [257 * 8]byte) {
	for b := range 256 {
		list := table[b*8:][:0]
		for bit := range byte(8) {
			if b>>bit&1 != 0 {
				list = append(list, bit)
			}
		}
	}
	return table
}()

func classify(data []byte, delimiter byte, m *marks) bool {
	if !hasAVX2 || len(data) == 0 {
		return classifyPortable(data, delimiter, m)
	}
	words := len(data) / 64
	return classifyAVX2(data, delimiter, &m.quotes[:words][0], &m.delimiters[:words][0], &m.newlines[:words][0], &m.returns[:words][0])
}

func positions(dst []uint32, m bitmap, count int) []uint32 {
	if !hasAVX2 || count == 0 {
		return positionsPortable(dst, m, count)
	}
	dst = slices.Grow(dst, count+8) // it writes eight at a time
	positionsAVX2(&dst[:len(dst)+1][len(dst)], m)
	return dst[:len(dst)+count]
}

func squeeze(dst []byte, data string, drop bitmap, from, to int) []byte {
	if !hasAVX2 || from == to || to+8 > len(data) || to>>6 >= len(drop) {
		return squeezePortable(dst, data, drop, from, to)
	}
	dst = slices.Grow(dst, to-from+8) // it reads and writes eight bytes at a time
	return dst[:len(dst)+squeezeAVX2(&dst[:len(dst)+1][len(dst)], data, &drop[0], from, to)]
}

//go:noescape
func classifyAVX2(data []byte, delimiter byte, quotes, delimiters, newlines, returns *uint64) bool

//go:noescape
func positionsAVX2(dst *uint32, words []uint64)

//go:noescape
func squeezeAVX2(dst *byte, data string, drop *uint64, from, to int) int
