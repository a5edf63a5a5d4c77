package phixscript

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/value"
)

func source(text string) *diag.Source { return &diag.Source{Text: text} }

// fill makes a batch of rows of undeclared cells.
func fill(b *record.Batch, rows ...[]string) {
	b.Reset()
	for column := range rows[0] {
		values := b.NewValues(len(rows))
		for row := range values {
			values[row] = value.OfCell(rows[row][column], column)
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	for b.Len < len(rows) {
		b.Len, b.Lines = b.Len+1, append(b.Lines, int64(b.Len))
	}
}

func newWorker(t *testing.T, s Step, unoptimised bool) *exec.Worker {
	host := sandbox.New()
	s.Input = record.Schema{{Name: "CustomerName"}, {Name: "Product"}}
	program, err := Compile(s, Options{Host: host, Unoptimised: unoptimised})
	if err != nil {
		t.Fatal(s.Multiplier.Text, err)
	}
	worker, err := exec.NewWorker(t.Context(), program, host)
	if err != nil {
		t.Fatal(err)
	}
	return worker
}

func TestSplittingARowAllocatesNothing(t *testing.T) {
	script, err := os.ReadFile("../../../examples/phixflow/split.phix")
	if err != nil {
		t.Fatal(err)
	}
	for name, attributes := range map[string][]Expression{
		"by position": {{Name: "Customer"}, {Name: "Product"}},
		"by scripts":  {{Name: "Customer", Source: source("_outputMultiplier[1]")}, {Name: "Product", Source: source("_outputMultiplier.2")}},
	} {
		for _, unoptimised := range []bool{false, true} {
			worker := newWorker(t, Step{Multiplier: source(string(script)), Attributes: attributes}, unoptimised)
			rows := slices.Repeat([][]string{{"Orla", "Kite, Rope, Anvil, Seeds, Loom"}}, 500)
			var b record.Batch
			allocations := testing.AllocsPerRun(5, func() {
				fill(&b, rows...)
				err = worker.Run(&b, false, nil)
			})
			if err != nil || b.Len != 5*len(rows) || b.Value(7, 1).Str() != "Anvil" {
				t.Fatalf("%s: %v, and %d rows", name, err, b.Len)
			}
			if allocations > 2 {
				t.Errorf("%s: %v allocations for a batch of %d rows", name, allocations, len(rows))
			}
		}
	}
}

// A multiplier is put together from statements that an element's being output early might or might not upset.
func TestYieldingElementsChangesNoResult(t *testing.T) {
	statements := []string{
		`$e = []`, `$e = [$p]`, `addElement($e, $p)`, `addElement($e, in.CustomerName)`, `addElement($e, countElements($e))`,
		`addElement($e, if($p == "b", continue(), 1))`, `addElement($e, 1..2)`, `addElement($all, $e)`, `addElement($all, [$p, $n])`,
		`$e = [in.CustomerName, $p], addElement($all, $e)`, `addElement($all, [in.Product, toUpper($p)])`,
		`addElement($all, [countElements($e), $p])`, `addElement($all, [1, $e]), setElement(addElement($e, 0), 1, $p)`,
		`$i = 0, while(($i = $i + 1) < 3, addElement($all, [$i, $p]))`, `switch([$p == "a", addElement($all, 1)], [$p == "d", do($e = [$p], addElement($all, $e))])`, `$l = split($p, "b"), forEach($q, $l, addElement($all, $q))`,
		`addElement($all, $p)`, `addElement($all, in)`, `if($p != "a", addElement($all, [$n = $n + 1, $n > 1]))`, `$all = []`,
		`if($p == "c", break())`, `if($p == "x", error("x"))`, `$n = countElements($all)`, `info($p)`, `$n = cache(1, _cacheValue + 1)`,
		`$e = [], addElement($e, $p), addElement($e, 2), addElement($all, $e)`, `[in.Product, $p]`,
	}
	attributes := []string{
		`_outputMultiplier`, `_outputMultiplier.1`, `_type[2]`, `_type.3`, `$n`, `$own = $own + 1`, `cache(1, _cacheValue + 1)`,
		`if(_type.1 == "b", error("b"))`, `info("attribute")`, `addElement(_outputMultiplier, 0)`, `_prevOut.A`, `in.Product`,
		`toUpper(_type[1])`, `in.CustomerName`, `forEach($i, 1..2, "<" + _type.1)`,
	}
	frames := []string{
		`do($all = [], %s, $all)`, `%s, $all`, `%s`, `%s, $all = [], $all`, `$all = [1], %s, $all`, `%s, [[in.Product, $p], [in.CustomerName], $n]`,
		`$all = [], addElement($all, [in.CustomerName, 0]), %s, addElement($all, $p), $all`, `if(in.CustomerName == "Pia", [[1, 2]], %s)`,
		`switch([in.CustomerName == "Orla", [3]], [in.Product, %s])`,
	}
	streamed := 0
	rapid.Check(t, func(r *rapid.T) {
		for range 8 {
			body := strings.Join(rapid.SliceOfN(rapid.SampledFrom(statements), 1, 3).Draw(r, "body"), ", ")
			code := fmt.Sprintf(rapid.SampledFrom(frames).Draw(r, "frame"), `forEach($p, split(in.Product, ","), `+body+`)`)
			s := Step{Multiplier: source(code), Attributes: []Expression{{Name: "1"}, {Name: "2"}}[:rapid.IntRange(0, 2).Draw(r, "fields")]}
			for _, name := range []string{"A", "B"} {
				s.Attributes = append(s.Attributes, Expression{Name: name, Source: source(rapid.SampledFrom(attributes).Draw(r, name))})
			}
			if got, want := outcome(t, s, false), outcome(t, s, true); got != want {
				r.Fatalf("%s gives\n%s\nbut without rewriting\n%s", code, got, want)
			}
			if script, _ := syntax.Parse(s.Multiplier); newUnit(Options{}).stream(script, nil) != nil {
				streamed++
			}
		}
	})
	if streamed < 40 {
		t.Errorf("only %d multipliers were rewritten", streamed)
	}
}

// The loop over a split may become one statement, and its variable then never be set.
func TestSplittingStraightToRowsChangesNoResult(t *testing.T) {
	for _, code := range []string{
		`split(in.Product, ",")`, `forEach($p, split(in.Product, ","), $p)`, `$l = split(in.Product, ","), forEach($p, $l, [in.CustomerName, $p])`,
		`forEach($p, split(in.Product, ","), addElement($all, [$p, in.CustomerName])), addElement($all, [$p, in.CustomerName]), $all`,
		`forEach($p, split(in.Product, ","), [$p, $p])`, `forEach($p, split(in.Product, ","), [in.Product, in.CustomerName])`,
	} {
		for _, attributes := range [][]Expression{{{Name: "A"}, {Name: "B"}}, {{Name: "A", Source: source("in.Product")}, {Name: "B", Source: source("_type")}}} {
			s := Step{Multiplier: source(code), Attributes: attributes}
			if got, want := outcome(t, s, false), outcome(t, s, true); got != want {
				t.Errorf("%s gives\n%s\nbut without rewriting\n%s", code, got, want)
			}
		}
	}
}

func TestAMalformedMultiplierIsRefusedWhereItWouldYield(t *testing.T) {
	for _, code := range []string{`if(1, [1], [2], [3])`, `forEach(1, [1], 2)`, `switch([1], [1, [2]])`} {
		if _, err := Compile(Step{Multiplier: source(code), Attributes: []Expression{{Name: "A"}}}, Options{Host: sandbox.New()}); err == nil {
			t.Errorf("%s is accepted", code)
		}
	}
}

func outcome(t *testing.T, s Step, unoptimised bool) string {
	var b record.Batch
	fill(&b, []string{"Orla", "a,c,d"}, []string{"", "a,x"}, []string{"Pia", ""}, []string{"Quin", "d,b,a"}, []string{"007", "d"})
	if err := newWorker(t, s, unoptimised).Run(&b, true, nil); err != nil {
		t.Fatal(err)
	}
	return describe(&b)
}

// describe spells the rows, logs and rejected lines that a step gave.
func describe(b *record.Batch) string {
	text := fmt.Appendln(nil, b.Logs)
	for row := range b.Len {
		for column := range b.Columns {
			text, _ = value.AppendText(append(text, '|'), b.Value(row, column))
		}
		text = append(text, '\n')
	}
	for _, bad := range b.Rejects {
		text = fmt.Appendln(text, "rejected", bad.Line, bad.IsFatal())
	}
	return string(text)
}
