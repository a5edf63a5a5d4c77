package key

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestACellHasOneKeyWhetherOrNotItIsStillInTheText(t *testing.T) {
	comparisons := []flow.Comparison{{}, {IgnoreCase: flow.Switch{Value: true}}, {Descending: flow.Switch{Value: true}}}
	for as := range readings {
		comparisons = append(comparisons, flow.Comparison{As: flow.Text{Value: as}})
	}
	for _, cell := range []string{"", "Ab", "1.0", "007", "2024-01-05"} {
		inText := &record.Batch{
			Len: 1, Columns: []record.Column{{}},
			Text: record.Text{Data: cell + "\n", Rows: []uint32{0}, Bounds: []uint32{0, uint32(len(cell) + 1)}},
		}
		apart := &record.Batch{Len: 1, Columns: []record.Column{{Values: []value.Value{value.OfCell(cell, 0)}}}}
		for _, declared := range []record.Type{record.Undeclared, record.String, record.Decimal, record.Date, record.Any} {
			for _, how := range comparisons {
				for _, use := range []Use{Equality, Order} {
					keyOf := func(b *record.Batch) []byte {
						key, hasNull, err := Columns{At(record.Schema{{Type: declared}}, 0, how, use)}.Append(nil, b, 0)
						return fmt.Append(key, hasNull, err)
					}
					if got, want := keyOf(inText), keyOf(apart); !bytes.Equal(got, want) {
						t.Errorf("%q of type %s, as %q: got %q, want %q", cell, declared, how.As.Value, got, want)
					}
				}
			}
		}
	}
}
