package js

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// manyItems is the size from which an array's memory is a spare's.
	manyItems = 1 << 12
	// mostSpareItems bounds what a worker keeps from row to row, at 48 MB.
	mostSpareItems = 2 << 20
)

// spares is the memory of large arrays, which the next row uses again. A row's first request gets the first, and so on.
type spares struct {
	row         uint64
	used, items int
	all         [][]value.Value
}

var allSpares = rt.NewMemo(func(*rt.Env, string, int) *spares { return &spares{} })

// room is Env.Values, and also recycles the arrays that a cell of a megabyte gives.
func room(e *rt.Env, n int) []value.Value {
	if n < manyItems || !e.Recycles() {
		return e.Values(n)
	}
	s := allSpares.Get(e, "", 0)
	if s.row != e.Row() {
		s.row, s.used = e.Row(), 0
	}
	if s.used < len(s.all) && cap(s.all[s.used]) >= n {
		s.used++
		return s.all[s.used-1]
	}
	for _, dropped := range s.all[s.used:] {
		s.items -= cap(dropped)
	}
	clear(s.all[s.used:])
	if s.all = s.all[:s.used]; s.items+n+n/8 > mostSpareItems {
		return make([]value.Value, 0, n)
	}
	s.all, s.used, s.items = append(s.all, make([]value.Value, 0, n+n/8)), s.used+1, s.items+n+n/8
	return s.all[s.used-1]
}
