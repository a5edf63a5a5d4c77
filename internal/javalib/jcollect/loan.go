package jcollect

import "github.com/rowsmith/rowsmith/internal/script/rt"

// A script may build a large literal table on every row, and then only look things up in it. Such a map borrows the
// table of an original, and takes a copy before it is changed or hands out an entry.

// loan is what a map needs to copy the table that it borrows.
type loan struct {
	env *rt.Env
	own *table
}

// Lend returns a copy of m, a LinkedHashMap that is never changed afterwards, in constant time.
func (m *Map) Lend(e *rt.Env) *Map {
	copied := NewLinkedMap(e)
	copied.loan, copied.t = loan{e, copied.t}, m.t
	return copied
}

// own gives m a table of its own, if it has none.
func (m *Map) own() {
	if m.loan.env != nil {
		m.repay()
	}
}

func (m *Map) repay() {
	e, borrowed := m.loan.env, m.t
	m.t, m.loan = m.loan.own, loan{}
	for entry := borrowed.first; entry != nil; entry = entry.next {
		m.t.add(e, entry.Key, nil).Value = entry.Value
	}
	m.t.mods = borrowed.mods
}
