package engine

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// addOrdered adds a step that takes turns, and changes nothing.
func addOrdered(g *Graph, from *Node) *Node {
	return g.AddStep("ordered", &script{from.schema, true, func(*record.Batch, bool, Emit) error { return nil }}, from)
}

func linesWhere(format string, rows int, keep func(n int) bool) string {
	var text strings.Builder
	for n := 1; n <= rows; n++ {
		if keep(n) {
			fmt.Fprintf(&text, format+"\n", n)
		}
	}
	return text.String()
}

func TestDivertedRowsKeepTheirOrderThroughOrderedStepsAndMerges(t *testing.T) {
	eachWay(t, func(t *testing.T, chunk int, options Options) {
		var (
			g   Graph
			out memory
		)
		good := addFailing(&g, "a", g.AddSource("read", count(300, chunk)), every(50, errBad))
		bad := addOrdered(&g, g.Divert(good, NoLimit))
		g.AddTarget("write", &out, g.Merge(bad, addOrdered(&g, good)))
		report := mustRun(t, &g, options)
		same(t, out.text.String(), "n,error_step,error_line,error_message,a\n"+
			linesWhere("%d,a,%[1]d,bad,", 300, func(n int) bool { return n%50 == 0 })+
			linesWhere("%d,,,,a", 300, func(n int) bool { return n%50 != 0 }))
		same(t, report.Steps[1].Rejected, 6)
	})
}

func TestEachRowTakesItsOutlet(t *testing.T) {
	eachWay(t, func(t *testing.T, chunk int, options Options) {
		var (
			g   Graph
			out memory
		)
		read := g.AddSource("read", count(300, chunk))
		route := g.AddStep("route", adding(read, record.Field{Name: "to", Type: record.String}, func(_ *record.Batch, line int64) (value.Value, error) {
			return value.OfString([]string{"rare", "usual"}[min(line%100, 1)]), nil
		}), read)
		g.AddTarget("write", &out, g.Merge(addOrdered(&g, g.Outlet(route, "rare")), g.Outlet(route, "usual")))
		report := mustRun(t, &g, options)
		same(t, out.text.String(), "n\n100\n200\n300\n"+linesWhere("%d", 300, func(n int) bool { return n%100 != 0 }))
		same(t, fmt.Sprint(report.Steps[1].Outlets), "map[rare:3 usual:297]")
	})
}

// sizes is a gatherer that gives one row: how many bytes each of its inputs gave.
type sizes struct {
	inputs [2]memory
	given  bool
}

func (s *sizes) Schema() record.Schema   { return record.Schema{{Name: "a"}, {Name: "b"}} }
func (s *sizes) Size() int64             { return -1 }
func (s *sizes) NewReader() Reader       { return s }
func (s *sizes) Intake(input int) Intake { return &s.inputs[input] }

func (s *sizes) Next(context.Context) (int, error) {
	if s.given {
		return 0, io.EOF
	}
	s.given = true
	return 1, nil
}

func (s *sizes) Decode(b *record.Batch, _ bool) error {
	b.Len, b.Lines = 1, append(b.Lines, 1)
	for i := range s.inputs {
		b.Columns = append(b.Columns, record.Column{Values: []value.Value{value.OfLong(int64(s.inputs[i].text.Len()))}})
	}
	return nil
}

func TestAGathererGivesRowsOnlyOnceAllItsInputsHaveEnded(t *testing.T) {
	eachWay(t, func(t *testing.T, chunk int, options Options) {
		var (
			g   Graph
			out memory
		)
		first, second := g.AddSource("first", count(300, chunk)), g.AddSource("second", count(9, chunk))
		g.AddTarget("write", &out, g.AddGatherer("sizes", &sizes{}, g.Merge(second, first), first))
		report := mustRun(t, &g, options)
		same(t, out.text.String(), fmt.Sprintf("a,b\n%d,%d\n", len(lines("%d", 9)+lines("%d", 300)), len(lines("%d", 300))))
		same(t, report.Steps[2].In, 609)
		same(t, report.Steps[2].Out, 1)
	})
}

// turns is a target that notes the lines in the order in which they reach its encoder.
type turns struct {
	memory
	seen strings.Builder
}

func (*turns) Ordered() bool         { return true }
func (o *turns) NewEncoder() Encoder { return o }

func (o *turns) Encode(dst []byte, b *record.Batch, _ bool) ([]byte, error) {
	for _, line := range b.Lines[:b.Len] {
		fmt.Fprintln(&o.seen, line)
	}
	return dst, nil
}

func TestAnOrderedTargetEncodesInInputOrder(t *testing.T) {
	eachWay(t, func(t *testing.T, chunk int, options Options) {
		var (
			g   Graph
			out turns
		)
		g.AddTarget("write", &out, g.AddSource("read", count(300, chunk)))
		mustRun(t, &g, options)
		same(t, out.seen.String(), lines("%d", 300))
	})
}
