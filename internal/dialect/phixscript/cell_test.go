package phixscript

import (
	"fmt"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/rowsmith/rowsmith/internal/record"
)

func drawOperation(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"in.CustomerName", "in.Product", "in.Product", `"a"`, `""`, "2", "_NULL", "_outputMultiplier"}).Draw(t, "value")
	}
	form := rapid.SampledFrom([]string{
		"A", "(A + B)", "(A * B)", "(A % B)", "(A == B)", "(A != B)", "(A < 3)", "toUpper(A)", "substring(A, B)", "pad(A, 3, B)", "contains(A, B)",
		`("<" + A + B)`, "if(A, B)", "ifNull(A, B)", "round(A / 3, 1)", "dateAdd(A, _DAY, B)", "trim(toLower(A))", "split(A, B)",
		"split(A, B)[2]", "split(A, B)[1]", "countElements(split(A, B))", "max(A, B)", "(A < B)", "substring(A, 1, stringLength(B))",
	}).Draw(t, "form")
	return regexp.MustCompile(`\b[AB]\b`).ReplaceAllStringFunc(form, func(string) string { return drawOperation(t, depth-1) })
}

// A cell that has been through an array is read only in the general way.
func TestCellsGiveWhatAnyValuesDo(t *testing.T) {
	var rows [][]string
	cells := []string{"", " ", "a", "Ab", "2", "1.50", "20240531", "2024-05-31"}
	for _, first := range cells {
		for _, second := range cells {
			rows = append(rows, []string{first, second})
		}
	}
	run := func(code string, unoptimised bool) string {
		var b record.Batch
		fill(&b, rows...)
		s := Step{Multiplier: source("[1, 2]"), Attributes: []Expression{{Name: "A", Source: source(code)}}}
		if err := newWorker(t, s, unoptimised).Run(&b, true, nil); err != nil {
			t.Fatal(err)
		}
		return describe(&b)
	}
	field := regexp.MustCompile(`in\.\w+`)
	rapid.Check(t, func(r *rapid.T) {
		for range 5 {
			code := fmt.Sprintf("[%s, %s]", drawOperation(r, rapid.IntRange(1, 2).Draw(r, "depth")), drawOperation(r, 1))
			if got, want := run(code, false), run(field.ReplaceAllString(code, "getElement([$0], 1)"), true); got != want {
				r.Fatalf("%s gives\n%s\nbut on any values\n%s", code, got, want)
			}
		}
	})
}

func TestACellEqualsTheTruthThatItSpells(t *testing.T) {
	var b record.Batch
	fill(&b, []string{"true", "FALSE"}, []string{"tree", "1"})
	const code = `[[in.CustomerName == true, false == in.Product, in.Product != 1, countElements(included([in.CustomerName, in.Product], [-20..0]))]]`
	s := Step{Multiplier: source(code), Attributes: []Expression{{Name: "A"}, {Name: "B"}, {Name: "C"}, {Name: "D"}}}
	if err := newWorker(t, s, false).Run(&b, false, nil); err != nil {
		t.Fatal(err)
	}
	if got, want := describe(&b), "[]\n|1|1|1|1\n|0|0|0|0\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
