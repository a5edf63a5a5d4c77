package rowset_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type sale struct {
	id, customer, amount int
	note                 string
}

func (s sale) String() string { return fmt.Sprintf("%d,%d,%d,%s", s.id, s.customer, s.amount, s.note) }

const salesHeader = "id,customer,amount,note"

func lines[T any](header string, rows []T, line func(T) string) string {
	var all strings.Builder
	all.WriteString(header + "\n")
	for _, row := range rows {
		all.WriteString(line(row) + "\n")
	}
	return all.String()
}

// Many batches, and more than the memory that the steps are given, against the same work done plainly.
func TestLargeInputsMatchAPlainModel(t *testing.T) {
	r, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	sales := make([]sale, 40_000)
	totals := map[int]int{}
	for i := range sales {
		sales[i] = sale{i, r.IntN(5000), r.IntN(2000) - 1000, strings.Repeat("n", r.IntN(500))}
		totals[sales[i].customer] += sales[i].amount
	}
	var even []int
	for customer := 0; customer < 6000; customer += 2 {
		even = append(even, customer)
	}
	must(t, os.WriteFile(filepath.Join(dir, "sales.csv"), []byte(lines(salesHeader, sales, sale.String)), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "even.csv"), []byte(lines("customer,half", even, func(c int) string { return fmt.Sprint(c, ",", c/2) })), 0o644))

	sorted := slices.SortedStableFunc(slices.Values(sales), func(a, b sale) int { return cmp.Compare(a.customer, b.customer) })
	withTotal := func(s sale) string { return fmt.Sprint(s, ",", totals[s.customer]) }
	withHalf := func(s sale) string {
		if s.customer%2 == 1 {
			return s.String() + ","
		}
		return fmt.Sprint(s, ",", s.customer/2)
	}
	seen := map[int]bool{}
	firsts := slices.DeleteFunc(slices.Clone(sales), func(s sale) bool { defer func() { seen[s.customer] = true }(); return seen[s.customer] })
	const sort, total = "- sort: {by: customer, memory_mb: 1}\n", "fields: {total: {sum: amount}}"
	for steps, want := range map[string]string{
		sort:                         lines(salesHeader, sorted, sale.String),
		"- sort: customer\n":         lines(salesHeader, sorted, sale.String),
		"- unique: {by: customer}\n": lines(salesHeader, firsts, sale.String),
		"- group: {by: customer, keep: first, " + total + "}\n":                        lines(salesHeader+",total", firsts, withTotal),
		"- group: {by: customer, keep: all, " + total + "}\n":                          lines(salesHeader+",total", sales, withTotal),
		sort + "- group: {by: customer, neighbours: true, keep: all, " + total + "}\n": lines(salesHeader+",total", sorted, withTotal),
		"- join: {with: even, key: customer, type: left}\n":                            lines(salesHeader+",half", sales, withHalf),
		sort + "- join: {with: even, key: customer, type: left, sorted: true}\n":       lines(salesHeader+",half", sorted, withHalf),
		"- unique: {limit_mb: 1}\n": "error: step \"unique\": the groups take more than 1 MB of memory\n" +
			"raise limit_mb, or sort the rows first and add neighbours: true\n",
	} {
		steps = "- read: {path: sales.csv}\n" + steps
		if strings.Contains(steps, "even") {
			steps = "- {name: even, read: {path: even.csv}}\n" + steps
		}
		if got := run(t, dir, steps, 3); got != want {
			t.Errorf("%sgave %d bytes, want %d:\n%.300s", steps, len(got), len(want), got)
		}
	}
}
