package record

import (
	"errors"
	"fmt"
	"testing"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/value"
)

// fill gives b three rows, of a column of text and a column of values.
func fill(b *Batch, bounds []uint32) {
	b.Reset()
	b.Len, b.Lines = 3, append(b.Lines, 2, 3, 4)
	b.Text = Text{Data: "a\n\"b\"\"\"\nc\n", Rows: append(b.Text.Rows, 0, 1, 2), Bounds: bounds}
	values := b.NewValues(3)
	for i := range values {
		values[i] = value.OfCell("xyz"[i:i+1], 7)
	}
	b.Columns = append(b.Columns, Column{}, Column{Values: values})
}

var bounds = []uint32{0, 2, 8, 10}

func rowsOf(b *Batch) (s string) {
	for row := range b.Len {
		s += fmt.Sprint(b.Lines[row], b.Value(row, 0).Str(), b.Value(row, 1).Str(), b.Value(row, 1).Column(), " ")
	}
	return s
}

func TestAForkChangesApartFromItsOrigin(t *testing.T) {
	var b, fork Batch
	fill(&b, bounds)
	fork.Fork(&b)
	fork.Columns[1].Values[1] = value.OfCell("new", 0)
	fork.Select([]int32{1, 1, 1, 2})
	fork.Select([]int32{0, 1, 3})
	b.Truncate(2)
	if got := rowsOf(&b) + "/ " + rowsOf(&fork); got != `2ax1 3b"y1 / 3b"new1 3b"new1 4cz1 ` {
		t.Errorf("got %s", got)
	}
}

func TestSelectAllocatesNothing(t *testing.T) {
	var b Batch
	rows := []int32{0, 2, 2}
	if n := testing.AllocsPerRun(100, func() { fill(&b, bounds); b.Select(rows) }); n > 0 {
		t.Errorf("%v allocations for each batch", n)
	}
}

func TestABatchIsDoomedByAFatalRowOrManyRunaways(t *testing.T) {
	var b Batch
	fill(&b, bounds)
	for i := 1; i <= MostRunaways; i++ {
		b.Reject(0, errors.New("ordinary"))
		if b.Reject(0, limit.Exceededf("endless")); b.Doomed() != (i == MostRunaways) {
			t.Errorf("wrong after %d runaways", i)
		}
	}
	fill(&b, bounds)
	if b.Reject(0, &Fatal{Err: errors.New("stop")}); !b.Doomed() {
		t.Error("a fatal row doesn't doom the batch")
	}
}

func TestAShorterColumnKeepsNothingOfALongerOneAlive(t *testing.T) {
	var b Batch
	b.NewValues(3)[2] = value.OfString("a page")
	b.lent = 0
	if left := b.NewValues(2)[:3][2]; !left.IsNull() {
		t.Errorf("%q is still held", left.Str())
	}
}
