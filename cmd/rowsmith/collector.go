package main

import (
	"os"
	"runtime/debug"
	"time"
)

// headroom is how much more garbage than Go's default may gather between collections.
const headroom = 16 << 20

// ballast is never touched, so it takes no real memory, but the collector counts it as alive.
var ballast []byte

// tuneCollector spaces collections out. A run keeps only a few MB alive, so by default a script that allocates
// would start one every few MB. A higher GOGC would multiply the heap of a script that keeps much, and a memory
// limit would make it thrash; ballast adds the same room whatever is alive.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// Making the ballast would start the first collection, which a short run can do without. So for a moment, GOGC
	// scales Go's least goal of 4 MB to what the goal will be afterwards.
	usual := debug.SetGCPercent(100 + 100*2*headroom/(4<<20))
	ballast = make([]byte, headroom)
	time.AfterFunc(20*time.Millisecond, func() { debug.SetGCPercent(usual) })
}
