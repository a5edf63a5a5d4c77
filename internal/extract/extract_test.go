package extract

import (
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/value"
)

func table(rows [][]value.Value, err error) string {
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, v := range row {
			cells = append(cells, v.Str())
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "/")
}

func TestJSONPathsGiveColumns(t *testing.T) {
	const document = `{"z": {"n": 1.10}, "a": [{"n": 2, "s": "x"}, {"n": null}, {"n": 12345678901234567890, "s": true}], "b c": []}`
	for paths, want := range map[string]string{
		"$.z.n":              "1.1",
		"z":                  `{"n":1.10}`,
		"$.a[*].n;$.a[*].s":  "2|x/12345678901234567890|true",
		"$..n":               "1.1/2/12345678901234567890",
		"$.a[-1].s;$['b c']": "true|[]",
		"$.*[0].s":           "x",
		"$.none.n":           "",
		"$.a[*].n;$.z.n":     `it has 1 values at "$.z.n", but 3 at the paths before`,
	} {
		rowsOf, err := JSON(strings.Split(paths, ";"), false)
		if err != nil {
			t.Fatal(err)
		}
		if got := table(rowsOf(document)); got != want {
			t.Errorf("%s gives %q, not %q", paths, got, want)
		}
	}
	for _, path := range []string{"$.a[?(@.n > 1)]", "$.a[0:2]", "$.a.length()", "$['a','z']"} {
		if _, err := JSON([]string{path}, false); err == nil {
			t.Errorf("%s wasn't refused", path)
		}
	}
}

func TestXPathsStartAtEachNode(t *testing.T) {
	rowsOf, err := XML("/r/*[name()='i']", []string{"@k", "v", "count(v)", "../t", "/r/t", "none"})
	if err != nil {
		t.Fatal(err)
	}
	got := table(rowsOf(`<?xml version="1.0" encoding="ISO-8859-1"?><r><t>é</t><i k="1"><v>a<![CDATA[<]]></v><v>b</v></i><i/></r>`))
	if want := "1|a<|2|é|é|/||0|é|é|"; got != want {
		t.Errorf("got %q, not %q", got, want)
	}
}

func FuzzJSONPath(f *testing.F) {
	f.Add("$..a[*]['b'][-1]")
	f.Fuzz(func(t *testing.T, path string) {
		if rowsOf, err := JSON([]string{path}, false); err == nil {
			if _, err := rowsOf(`{"a": [{"b": [1, 2]}, null]}`); err != nil {
				t.Error(err)
			}
		}
	})
}
