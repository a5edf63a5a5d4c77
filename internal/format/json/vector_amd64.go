//go:build !purego

package json

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// takeQuickly does take's work for plain strings, words and the usual numbers, and returns a bit for each record that it has left.
func (g *group) takeQuickly(data string, st *step, members []member) uint32 {
	if !hasAVX2 || len(st.lead) > len(st.bytes) {
		return allRows
	}
	return takeAVX2(g, data, st, &members[0])
}

//go:noescape
func takeAVX2(rows *group, data string, st *step, members *member) uint32
