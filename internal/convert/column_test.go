package convert

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/record"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	numberMasks = []string{"", "#", "0", "0.00", "#.##", "0.0#", "000", "#,##0.00", "#,###", ".00", "0.", "#;-#", "0.0;(0.0)", "0%", "0.0E0", " 000;-000"}
	numberCells = rapid.StringMatching(`-?[0159]{0,4}([.,][05]{0,3})?|-?[19]{14,19}(\.5)?|[-01.Yé" \x{2003}]{0,4}`)
	dateMasks   = []string{"", "yyyy-MM-dd", "yyyy-dd-MM", "yyyy-M-d", "yyyy-MM-dd HH:mm:ss", "yyyy-dd-MM HH:mm:ss", "yyyy-MM-dd HH:mm:ss.SSS"}
	dateCells   = rapid.StringMatching(`((1582|2024|0024)-(02|10|13)-(03|10|30)( (02|24):30:00(\.(050|5))?)?)?`)
)

func drawRule(t *rapid.T, to Type, masks []string) Rule {
	pick := func(label string, texts ...string) string { return rapid.SampledFrom(texts).Draw(t, label) }
	rule := Rule{To: to, Mask: pick("mask", masks...), Trim: pick("trim", "", "both"), Lenient: rapid.Bool().Draw(t, "lenient")}
	switch pick("oddity", "", "", "", "", "null if", "if null", "bad", "width", "comma", "zone", "java", "up", "date") {
	case "null if":
		rule.NullIf = "1"
	case "if null":
		rule.IfNull = "7"
	case "bad":
		rule.NullIfBad, rule.BlankIsNull = true, true
	case "width":
		rule.Width = 2
	case "comma":
		rule.Decimal, rule.Group = ",", "."
	case "zone":
		rule.Zone = "Europe/Paris"
	case "java":
		rule.Java = true
	case "up":
		rule.Round = "up"
	case "date":
		rule.Was = Date
	}
	return rule
}

// batchOf returns a batch whose one column has those cells.
func batchOf(cells []string, quoted bool) *record.Batch {
	b := &record.Batch{Len: len(cells), Columns: make([]record.Column, 1), Text: record.Text{Data: "1.5é-20,", Bounds: []uint32{9}}}
	for row, cell := range cells {
		if quoted || strings.Contains(cell, `"`) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		b.Text.Data += cell + "\n"
		b.Text.Rows, b.Text.Bounds = append(b.Text.Rows, uint32(row)), append(b.Text.Bounds, uint32(len(b.Text.Data)))
	}
	return b
}

func TestCellsAreReadAndWrittenByColumnAsTheyAreOneByOne(t *testing.T) {
	spell := func(v value.Value, err error) string {
		text, _ := value.AppendText(nil, v)
		return fmt.Sprint(v.Kind(), " ", string(text), " ", err)
	}
	property := func(t *rapid.T) {
		to, masks, texts := Type(rapid.IntRange(0, int(Binary)).Draw(t, "to")), numberMasks, numberCells
		if to == Date || to == Timestamp {
			masks, texts = dateMasks, dateCells
		}
		cells := rapid.SliceOfN(texts, 1, 2).Draw(t, "cells")
		b := batchOf(cells, rapid.Bool().Draw(t, "quoted"))
		for _, rule := range []Rule{drawRule(t, to, masks), drawRule(t, String, masks)} {
			c, err := New(rule, World{})
			if err != nil {
				return
			}
			slow, failures := *c, make([]error, b.Len)
			slow.dates.plain = nil
			column := c.Column(b, 0, nil, func(row int, err error) { failures[row] = err })
			for row, v := range column.Values {
				want, err := slow.convertAny(b.Value(row, 0), new(value.Arena))
				if spell(v, failures[row]) != spell(want, err) || column.Verbatim && v.Str() != cells[row] {
					t.Fatalf("%+v makes %s of %q, not %s", rule, spell(v, failures[row]), cells[row], spell(want, err))
				}
			}
			b.Columns[0] = column
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			property(t)
		}
	})
}
