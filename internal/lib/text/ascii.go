package text

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// load8 compiles to one load.
func load8[T string | []byte](s T) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func load4(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// loadShort is load8 for fewer than eight bytes, with zeros after them.
func loadShort(s string) uint64 {
	switch n := uint(len(s)); {
	case n >= 4:
		return uint64(load4(s)) | uint64(load4(s[n-4:]))<<(8*(n-4)&63)
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)) | uint64(s[n-1])<<(8*(n-1))
	}
	return 0
}

// SkipDigits returns the offset of the first byte, from at on, that is not from 0 to 9.
func SkipDigits(s string, at int) int {
	for uint(at) < uint(len(s)) && s[at]-'0' <= 9 {
		at++
	}
	return at
}

// Visible returns the size of a start of s, in whole words of eight bytes, that is ASCII and has nothing up to CR.
func Visible(s string) (size int) {
	for ; len(s)-size >= 8; size += 8 {
		if w := load8(s[size:]); (w|(w-lowBits*('\r'+1)))&highBits != 0 {
			break
		}
	}
	return size
}

// IsASCII reports whether every byte of s is below 0x80, so that units and offsets agree.
func IsASCII(s string) bool {
	n := len(s)
	switch {
	case n >= 8:
		seen := load8(s) | load8(s[n-8:])
		for i := 8; i < n-8 && seen&highBits == 0; i += 8 {
			seen |= load8(s[i : i+8])
		}
		return seen&highBits == 0
	case n >= 4:
		return (load4(s)|load4(s[n-4:]))&0x80808080 == 0
	case n > 0:
		return s[0]|s[n/2]|s[n-1] < 0x80
	}
	return true
}
