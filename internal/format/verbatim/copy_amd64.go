//go:build !purego

package verbatim

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

// Copy copies text into the capacity of room, which must be Room bytes more than that, and reports true, unless the
// text holds a suspect. It may also report false of a text that has none.
func Copy(room []byte, text string, s *Suspects) bool {
	return hasAVX2 && copyAVX2(&room[:len(text)+Room][0], text, s)
}

//go:noescape
func copyAVX2(dst *byte, text string, s *Suspects) bool
