//go:build linux && !race

package safety

import (
	"fmt"
	"testing"
)

// Each trial on a server is costly to set up, so it meets the signals here too.
func TestALostConnectionOrASignalLeavesATableOldOrWhole(t *testing.T) {
	forEach(t, tableTargets(servers...), func(r *trial) {
		dice := dice(r.t)
		for range *rounds {
			left, fate := dice.IntN(r.sent), []verdict{cutBefore, cutAfter}[dice.IntN(2)]
			r.cut(fmt.Sprint("a cut at message ", left), fate, func([]byte) bool { left--; return left == -1 })
			for _, fate := range []verdict{cutBefore, cutAfter} {
				r.cut("a cut at COMMIT", fate, isCommit).want(r.t, 1, "look whether the database has the new rows or the old")
			}
		}
		signalAtRandom(r)
	})
}

func (r *trial) cut(mishap string, fate verdict, now func(sent []byte) bool) *child {
	r.t.Helper()
	r.proxy.watch(func(sent []byte) verdict {
		if now(sent) {
			return fate
		}
		return pass
	})
	c := r.run()
	r.judgeFailure(mishap, c, "the connection to the database was lost", "can't reach")
	return c
}
