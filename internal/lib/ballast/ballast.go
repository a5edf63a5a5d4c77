// Package ballast spaces garbage collections out.
//
// A run keeps only a few MB alive, so by default a script that allocates would start one every few MB. A higher GOGC
// would multiply the heap of a script that keeps much, and a memory limit would make it thrash; ballast adds the same
// room whatever is alive. It is never written, so it takes next to no real memory, but the collector counts it as alive.
package ballast

import "sync"

// Size is how much more garbage than Go's default may gather between collections.
const Size = 16 << 20

var spare = sync.Pool{New: func() any { return new([Size]byte) }}

// Hold keeps ballast alive for as long as release may be called.
func Hold() (release func()) {
	held := spare.Get()
	return func() { spare.Put(held) }
}
