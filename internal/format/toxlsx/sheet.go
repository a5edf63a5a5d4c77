package toxlsx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/format/xlsx"
)

// cell has its type and its value as a sheet's XML spells them.
type cell struct {
	row, column, style int
	kind, value        string
}

// sheet gathers cells, which may come in any order.
type sheet struct{ cells []cell }

func (s *sheet) take(r *record) error {
	if last := len(s.cells) - 1; r.kind == textResult && last >= 0 {
		s.cells[last].value = escape(r.text(r.word()))
	}
	if !slices.Contains([]int{labelSST, number, rk, mulRK, label, rString, boolErr, formula}, r.kind) {
		return nil
	}
	c := cell{row: r.word(), column: r.word(), style: r.word(), kind: "n"}
	switch r.kind {
	case labelSST:
		c.kind, c.value = "s", strconv.FormatUint(r.take(4), 10)
	case number:
		c.value = spell(math.Float64frombits(r.take(8)))
	case rk:
		c.value = spell(r.packed())
	case mulRK:
		// A style and a number for each cell, and then the last column.
		for c.value = spell(r.packed()); len(r.data) > 2; c.value = spell(r.packed()) {
			s.cells = append(s.cells, c)
			c.column, c.style = c.column+1, r.word()
		}
	case label, rString:
		c.kind, c.value = "str", escape(r.text(r.word()))
	case boolErr:
		c.setCode(r.take(1), r.take(1) != 0)
	case formula:
		c.setResult(r.take(8))
	}
	s.cells = append(s.cells, c)
	return nil
}

func spell(n float64) string { return strconv.FormatFloat(n, 'G', -1, 64) }

func (c *cell) setCode(code uint64, isError bool) {
	if c.kind, c.value = "b", strconv.FormatUint(min(code, 1), 10); isError {
		names := map[uint64]string{0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
		c.kind, c.value = "e", cmp.Or(names[code], "#N/A")
	}
}

// setResult takes what a formula last gave. If that is text, the next record has it.
func (c *cell) setResult(bits uint64) {
	const boolean, failed = 1, 2
	switch kind := bits & 0xFF; {
	case bits>>48 != 0xFFFF:
		c.value = spell(math.Float64frombits(bits))
	case kind == boolean || kind == failed:
		c.setCode(bits>>16&0xFF, kind == failed)
	default:
		c.kind = "str"
	}
}

func (s *sheet) xml() string {
	place := func(a, b cell) int { return cmp.Or(a.row-b.row, a.column-b.column) }
	slices.SortStableFunc(s.cells, place)
	var out strings.Builder
	out.WriteString("<worksheet" + main + "><sheetData>")
	open := -1
	for i, c := range s.cells {
		if i+1 < len(s.cells) && place(c, s.cells[i+1]) == 0 {
			continue
		}
		if c.row != open && open >= 0 {
			out.WriteString("</row>")
		}
		if c.row != open {
			open = c.row
			fmt.Fprintf(&out, `<row r="%d">`, c.row+1)
		}
		fmt.Fprintf(&out, `<c r="%s" s="%d" t="%s"><v>%s</v></c>`, xlsx.Place{Column: c.column + 1, Row: c.row + 1}, c.style, c.kind, c.value)
	}
	if open >= 0 {
		out.WriteString("</row>")
	}
	return out.String() + "</sheetData></worksheet>"
}
