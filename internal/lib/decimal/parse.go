package decimal

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Parse reads Java's BigDecimal grammar: a sign, digits with at most one point, and an exponent, with no blanks. It
// also reports false for more than MaxDigits digits. The result never refers to s.
func Parse(s string) (Decimal, bool) {
	if n := uint(len(s)); n-1 < 8 {
		// The last character goes in the top byte of a word, so that the length, which is hard to guess, needs no loop.
		var word uint64
		if n >= 4 {
			word = uint64(binary.LittleEndian.Uint32([]byte(s[:4])))<<((64-8*n)&63) | uint64(binary.LittleEndian.Uint32([]byte(s[n-4:])))<<32
		} else {
			word = uint64(s[0])<<((64-8*n)&63) | uint64(s[n/2])<<((64-8*(n-n/2))&63) | uint64(s[n-1])<<56
		}
		word ^= asciiZeros << ((64 - 8*n) & 63)
		others := (word + 0x7676_7676_7676_7676 | word) & 0x8080_8080_8080_8080
		if others == 0 {
			return Decimal{coef: fromEightDigits(word)}, true
		}
		if point := uint(bits.TrailingZeros64(others)-7) & 63; others&(others-1) == 0 && byte(word>>point) == '.'^'0' && n > 1 {
			before := word & (1<<point - 1)
			return Decimal{coef: fromEightDigits(word>>point>>8<<8<<point | before<<8), scale: int32(7 - point/8)}, true
		}
	}
	return parsePlain(s)
}

// fromEightDigits is the reverse of eightDigits, for bytes from 0 to 9.
func fromEightDigits(word uint64) int64 {
	pairs := word * (10<<8 + 1) >> 8 & 0x00FF_00FF_00FF_00FF
	fours := pairs * (100<<16 + 1) >> 16 & 0x0000_FFFF_0000_FFFF
	return int64(fours * (1e4<<32 + 1) >> 32)
}

func parsePlain(s string) (Decimal, bool) {
	if len(s) == 0 || len(s) > 18 {
		return parseAny(s)
	}
	start := 0
	if s[0] == '-' {
		start = 1
	}
	var coef int64
	i := start
	for ; i < len(s) && s[i]-'0' <= 9; i++ {
		coef = coef*10 + int64(s[i]-'0')
	}
	scale := 0
	if i == start {
		return parseAny(s)
	}
	if i < len(s) && s[i] == '.' {
		i++
		scale = len(s) - i
		for ; i < len(s) && s[i]-'0' <= 9; i++ {
			coef = coef*10 + int64(s[i]-'0')
		}
	}
	if i < len(s) {
		return parseAny(s)
	}
	if start == 1 {
		coef = -coef
	}
	return Decimal{coef: coef, scale: int32(scale)}, true
}

func parseAny(s string) (Decimal, bool) {
	negative := false
	if s != "" && (s[0] == '-' || s[0] == '+') {
		negative, s = s[0] == '-', s[1:]
	}
	var (
		m                  uint64
		count, significant int
		scale              int64
		point              bool
		end                int
	)
	for ; end < len(s); end++ {
		c := s[end]
		if c == '.' && !point {
			point = true
			continue
		}
		if c-'0' > 9 {
			break
		}
		m = m*10 + uint64(c-'0')
		count++
		if significant > 0 || c != '0' {
			significant++
		}
		if point {
			scale++
		}
	}
	if end < len(s) {
		exponent, ok := parseExponent(s[end:])
		if !ok {
			return parseOtherScripts(s, negative)
		}
		scale -= exponent
	}
	if count == 0 || significant > MaxDigits || scale != int64(int32(scale)) {
		return Decimal{}, false
	}
	if significant < len(pow10) {
		return fromMagnitude(m, negative, int32(scale)), true
	}
	wide, _ := new(big.Int).SetString(strings.Clone(strings.Replace(s[:end], ".", "", 1)), 10)
	if negative {
		wide.Neg(wide)
	}
	return FromBig(wide, int32(scale)), true
}

func parseExponent(s string) (int64, bool) {
	if s[0]|0x20 != 'e' {
		return 0, false
	}
	if unsigned := strings.TrimLeft(s[1:], "+-"); unsigned == "" || strings.Trim(unsigned, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.ParseInt(s[1:], 10, 40)
	return n, err == nil
}

// parseOtherScripts retries an unsigned number whose digits may be, say, Arabic or full-width. Java accepts any digit
// that is one UTF-16 unit.
func parseOtherScripts(s string, negative bool) (Decimal, bool) {
	foreign := func(r rune) bool { return r > unicode.MaxASCII && r <= 0xFFFF && text.IsDigit(r) }
	if !strings.ContainsFunc(s, foreign) {
		return Decimal{}, false
	}
	ascii := []byte{'+'}
	if negative {
		ascii[0] = '-'
	}
	for _, r := range s {
		if foreign(r) {
			r = '0' + rune(text.Digit(r, 10))
		}
		ascii = utf8.AppendRune(ascii, r)
	}
	return parseAny(string(ascii))
}
