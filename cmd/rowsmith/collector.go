package main

import (
	"os"
	"runtime"
	"runtime/debug"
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
	// Making the ballast would start the first collection, which a short run can do without. Until that one has run,
	// GOGC scales Go's least goal of 4 MB to what it will be afterwards.
	usual := debug.SetGCPercent(100 + 100*2*headroom/(4<<20))
	ballast = make([]byte, headroom)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
