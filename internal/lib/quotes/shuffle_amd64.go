//go:build !purego

package quotes

import (
	"sync"

	"golang.org/x/sys/cpu"
)

func canShuffle(s string) bool { return len(s) >= 8 && cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT }

// shuffles holds, for each set of marks on eight bytes, the places of the bytes that they become.
type shuffles [256][16]byte

// newShuffles returns those that give each marked byte so many times.
func newShuffles(times int) *shuffles {
	all := new(shuffles)
	for marks := range all {
		places := all[marks][:0]
		for at := range byte(8) {
			places = append(places, at, at)[:len(places)+1+(times-1)*(marks>>at&1)]
		}
	}
	return all
}

var (
	doubling = sync.OnceValue(func() *shuffles { return newShuffles(2) })
	dropping = sync.OnceValue(func() *shuffles { return newShuffles(0) })
)

// These write to the capacity of room, and return the size of the result.
func shuffleDoubled(room []byte, s string) int { return doubleAVX2(&room[:1][0], s, doubling()) }
func shuffleHalved(room []byte, s string) int  { return halveAVX2(&room[:1][0], s, dropping()) }

//go:noescape
func doubleAVX2(dst *byte, s string, table *shuffles) int

//go:noescape
func halveAVX2(dst *byte, s string, table *shuffles) int
