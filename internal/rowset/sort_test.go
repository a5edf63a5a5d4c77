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
		{"integer", "{by: [name, code], memory_mb: 1}", "group: {by: [name, code], neighbours: true, keep: last, " + fields + "}"},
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

func TestNeighboursAfterASortHoldOneGroupAtATime(t *testing.T) {
	dir := t.TempDir()
	var text strings.Builder
	text.WriteString("k,v,w\n")
	for row := range 150_000 {
		fmt.Fprintf(&text, "k%d,%d,%030d\n", row*row%397, row%70_001, row*7919%1009)
	}
	must(t, os.WriteFile(filepath.Join(dir, "in.csv"), []byte(text.String()), 0o644))
	const start = "- read: {path: in.csv}\n- sort: k\n"
	const group = "- group: {by: k, neighbours: true, limit_mb: 1, fields: " +
		"{middle: {median: v}, all: {concat: v}, kinds: {count: w, distinct: true}, least: {min: w, as: text}}}\n"
	if got, want := run(t, dir, start+group, 3), run(t, dir, start+"- pass: {}\n"+group, 1); got != want || strings.HasPrefix(got, "error") {
		t.Errorf("got\n%.300s\nand not\n%.300s", got, want)
	}
}

func TestSortsBeforeAJoinGiveWhatTheyWouldApart(t *testing.T) {
	const rows = `- name: left
  rows: {types: {k: integer, t: string}, values: [{k: 10, t: b}, {k: 9, t: A}, {k: null, t: a}, {k: 10, t: B}, {k: -1, t: ""}]}
- name: right
  rows: {types: {j: number, u: string}, values: [{j: 9, u: B}, {j: 10, u: a}, {j: 9.5, u: null}, {j: 10, u: A}]}
`
	for _, c := range []struct{ left, right, key string }{
		{"k", "j", "{k: j}"},
		{"{field: k, descending: true}", "{field: j, descending: true}", "{left: k, right: j, descending: true}"},
		{"{field: t, ignore_case: true}", "{field: u, ignore_case: true}", "{left: t, right: u, ignore_case: true}"},
		{"t", "{field: u, ignore_case: true}", "{left: t, right: u, ignore_case: true}"},
		{"{field: k, nulls: last}", "{field: j, descending: true}", "{k: j}"},
		{"[k, t]", "[j, u]", "{k: j}"},
		{"[t, k]", "[j, u]", "[{k: j}, {t: u}]"},
	} {
		flow := func(after string) string {
			return fmt.Sprintf("%s- {from: right, sort: %s}\n%s- {from: left, sort: %s}\n%s", rows, c.right, after, c.left, after) +
				"- join: {with: " + map[bool]string{true: "sort", false: "pass"}[after == ""] + ", type: full, sorted: true, disorder: warn, key: " + c.key + "}\n"
		}
		if got, want := run(t, t.TempDir(), flow(""), 2), run(t, t.TempDir(), flow("- pass: {}\n"), 1); got != want || strings.HasPrefix(got, "error") {
			t.Errorf("%v gives\n%s\nand not\n%s", c, got, want)
		}
	}
}
