package rowset_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A pass step after the sort keeps its rows from being thinned.
func TestASortBeforeNeighboursGivesWhatItWouldWithAllItsRows(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("name,code,x,odd\n")
	for row := range 12_000 {
		name := []string{"", "a", "A", "é", "É", fmt.Sprint("n", random.IntN(row+1))}[random.IntN(6)]
		fmt.Fprintf(&text, "%s,%d%s,%g,%s\n", name, random.IntN(9)-4, []string{"", ".0"}[row%2], random.NormFloat64(), []string{"1", "2", "x"}[random.IntN(3)])
	}
	must(t, os.WriteFile(filepath.Join(dir, "in.csv"), []byte(text.String()), 0o644))
	const fields = "fields: {n: count, sum: {sum: x}, first: {first: x}, last: {last: x}, most: {max: x}, middle: {median: x}, all: {concat: code}}"
	const anyCase = "{field: name, ignore_case: true}"
	for _, c := range []struct{ types, sort, next string }{
		{"integer", "[name, {field: code, descending: true}]", "group: {by: [code, name], neighbours: true, " + fields + "}"},
		{"decimal", "{by: [code, name], memory_mb: 1}", "group: {by: [code, name], neighbours: true, keep: first, " + fields + "}"},
		{"string", "{by: [" + anyCase + "], memory_mb: 1}", "group: {by: [" + anyCase + "], neighbours: true, " + fields + "}"},
		{"string", anyCase, "group: {by: name, neighbours: true, " + fields + "}"},
		{"string", "{field: code, as: number}", "group: {by: code, neighbours: true, " + fields + "}"},
		{"integer", "[code, name]", "group: {by: code, neighbours: true, " + fields + "}"},
		{"integer", "code", "group: {by: code, neighbours: true, fields: {n: group_number}}"},
		{"integer", "code", "group: {by: code, neighbours: true, keep: last}"},
		{"integer", "code", "group: {by: code, neighbours: true, fields: {sum: {sum: odd}}}"},
		{"integer", "code", "group: {by: code, neighbours: true, fields: {sum: {sum: odd}}}\n  name: g\n  errors: {}\n- {from: [g, g.errors], pass: {}}"},
		{"integer", "[name, code]", "unique: {by: [name, code], neighbours: true}"},
		{"integer", "name", "unique: {by: name, neighbours: true, count: n}"},
	} {
		start := fmt.Sprintf("- read: {path: in.csv, types: {code: %s, x: number}}\n- sort: %s\n", c.types, c.sort)
		got, want := run(t, dir, start+"- "+c.next+"\n", 3), run(t, dir, start+"- pass: {}\n- "+c.next+"\n", 1)
		if got != want || strings.HasPrefix(got, "error") && !strings.Contains(got, `"odd" is "x"`) {
			t.Errorf("%v gives\n%.300s\nand not\n%.300s", c, got, want)
		}
	}
}
