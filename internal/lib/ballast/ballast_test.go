package ballast

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func TestGarbageHasRoomEvenWhenLittleIsAlive(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	defer Hold()()
	runtime.GC()
	samples := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	if room := samples[0].Value.Uint64() - samples[1].Value.Uint64(); room < Size {
		t.Errorf("there is room for %d bytes", room)
	}
}
