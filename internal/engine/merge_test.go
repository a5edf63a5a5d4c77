package engine

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func lines(format string, rows int) string {
	var text strings.Builder
	for n := 1; n <= rows; n++ {
		fmt.Fprintf(&text, format+"\n", n)
	}
	return text.String()
}

func TestBranchesRejoinInTheOrderOfFrom(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	eachWay(t, func(t *testing.T, chunk int, options Options) {
		var (
			g         Graph
			out, side memory
		)
		read := g.AddSource("read", count(300, chunk))
		a, b := addFailing(&g, "a", read, never), addFailing(&g, "b", read, never)
		g.AddTarget("side", &side, a)
		g.AddTarget("write", &out, g.Merge(g.Merge(b, a), read, b))
		mustRun(t, &g, options)
		same(t, side.text.String(), "n,a\n"+lines("%d,a", 300))
		same(t, out.text.String(), "n,b,a\n"+lines("%d,b,", 300)+lines("%d,,a", 300)+lines("%d,,", 300)+lines("%d,b,", 300))
	})
	left, _ := os.ReadDir(folder)
	same(t, len(left), 0)
}

func TestSpooledRowsKeepTheirPlaceInTheInput(t *testing.T) {
	var g Graph
	early, late := count(9, 2), count(2, 2)
	late.field.Name = " N"
	first, second := g.AddSource("early", early), g.AddSource("late", late)
	addFailing(&g, "check", g.Merge(second, first), every(7, errBad))
	_, err := g.Run(t.Context(), Options{})
	same(t, fmt.Sprint(err), `step "check": n.txt line 7: bad`)
}

func TestASpoolThatCannotBeWrittenFailsTheRun(t *testing.T) {
	missing := t.TempDir() + "/missing"
	t.Setenv("TMPDIR", missing)
	t.Setenv("TMP", missing)
	var g Graph
	read := g.AddSource("read", count(3, 1))
	g.Merge(read, read)
	if _, err := g.Run(t.Context(), Options{}); err == nil || !strings.Contains(diag.Render(err), "set TMPDIR") {
		t.Errorf("got %v", err)
	}
}

func TestMergedColumnsMatchByName(t *testing.T) {
	united, places := unite([]record.Schema{
		{{Name: "id", Spelled: true, Sample: record.Sample{Number: "1"}}, {Name: "x", Type: record.Integer}, {Name: "X"}, {Name: "d"}, {Name: "d"}},
		{{Name: "d"}, {Name: "X"}, {Name: "x ", Type: record.String}, {Name: "ID", Spelled: true, Sample: record.Sample{Text: "a"}}, {Name: "new", Spelled: true}},
	})
	want := record.Schema{
		{Name: "id", Spelled: true, Sample: record.Sample{Number: "1", Text: "a"}}, {Name: "x", Type: record.Any}, {Name: "X"}, {Name: "d"}, {Name: "d"}, {Name: "new"},
	}
	if !reflect.DeepEqual(united, want) || !reflect.DeepEqual(places, [][]int{{0, 1, 2, 3, 4, -1}, {3, 2, 1, 0, -1, 4}}) {
		t.Errorf("got %+v, %v", united, places)
	}
}

func TestDeclaredTextStaysTextInAMergedColumn(t *testing.T) {
	var (
		g     Graph
		kinds []value.Kind
	)
	declared := count(1, 1)
	declared.field.Type = record.String
	merged := g.Merge(g.AddSource("a", declared), g.AddSource("b", count(1, 1)))
	g.AddStep("look", &script{ordered: true, run: func(b *record.Batch, _ bool, _ Emit) error {
		kinds = append(kinds, b.Value(0, 0).Kind())
		return nil
	}}, merged)
	mustRun(t, &g, Options{})
	same(t, [2]value.Kind(kinds), [2]value.Kind{value.String, value.Cell})
}

func TestAFrameKeepsEveryKindOfValue(t *testing.T) {
	wide := decimal.FromBig(new(big.Int).Lsh(big.NewInt(-3), 100), 7)
	values := []value.Value{
		value.Nil, value.OfBool(true), value.OfLong(math.MinInt64), value.OfDouble(math.Copysign(0, -1)), value.OfDouble(1.5),
		value.OfDecimal(wide), value.OfExact(decimal.FromParts(nil, -110, 2)), value.OfString(""), value.OfCell("007", 0),
		value.OfBytes("\x00\xff"), value.OfDate(-400), value.OfTime(12345), value.OfDateTime(date.DateTime{Seconds: -9, Nanos: 5}),
		value.OfMoment(date.Moment{Seconds: 9, Nanos: 5, Offset: -3600}),
	}
	values = append(values, value.OfRecord([]value.Member{{Name: "all", Value: value.OfList(values)}}))
	in := record.Batch{Len: len(values), Origin: "in", Columns: []record.Column{{Values: values}}}
	for i := range values {
		in.Lines = append(in.Lines, int64(i*i%7))
	}
	frame, err := appendFrame(nil, &in, nil)
	same(t, err, nil)
	var out record.Batch
	decodeFrame(frame[frameHeader:], &out, nil)
	same(t, fmt.Sprint(out.Origin, out.Lines), fmt.Sprint(in.Origin, in.Lines))
	for row, v := range values {
		got, _ := value.AppendText(nil, out.Value(row, 0))
		want, _ := value.AppendText(nil, v)
		same(t, out.Value(row, 0).Kind(), v.Kind())
		same(t, string(got), string(want))
	}
}
