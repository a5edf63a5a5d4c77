// Package checked is arithmetic on 64-bit integers that says whether the result fits.
package checked

import "math/bits"

// Add returns a + b.
func Add(a, b int64) (sum int64, fits bool) { return a + b, (a^(a+b))&(b^(a+b)) >= 0 }

// Sub returns a - b.
func Sub(a, b int64) (difference int64, fits bool) { return a - b, (a^b)&(a^(a-b)) >= 0 }

// Mul returns a × b.
func Mul(a, b int64) (product int64, fits bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(low), int64(high)-(a>>63&b)-(b>>63&a) == int64(low)>>63
}
