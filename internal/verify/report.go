package verify

// This file words results for a person.

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/grid"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	cellWidth = 40
	// mostListed is how many cells describe a whole row.
	mostListed = 6
)

func counted(n int64) string { return strconv.FormatInt(n, 10) }

func rows(n int64) string { return diag.Count(n, "row") }

func shown(v value.Value, field *record.Field) string {
	text, null := plan.CellText(v, field)
	if null {
		return grid.Null
	}
	return grid.Show(text, cellWidth)
}

func describeRow(number int64, row []value.Value, schema record.Schema) string {
	var parts []string
	for i := range min(len(row), mostListed) {
		parts = append(parts, grid.Show(schema[i].Name, cellWidth)+"="+shown(row[i], &schema[i]))
	}
	if len(row) > mostListed {
		parts = append(parts, "…")
	}
	return "row " + counted(number) + ": " + strings.Join(parts, ", ")
}

// describeCell shows long values from a little before where they part, and says what two that look alike are.
func describeCell(col *column, got, want value.Value) CellDifference {
	d := CellDifference{Column: grid.Show(col.got.Name, cellWidth), Want: shown(want, col.want), Got: shown(got, col.got)}
	a, _ := plan.CellText(want, col.want)
	b, _ := plan.CellText(got, col.got)
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	if from := same - cellWidth/4; a != b && same > cellWidth/2 && max(len(a), len(b)) > cellWidth {
		for from > 0 && !utf8.RuneStart(a[from]) {
			from--
		}
		d.Want, d.Got = "…"+grid.Show(a[from:], cellWidth), "…"+grid.Show(b[from:], cellWidth)
	}
	// A letter and its accent look the same as one character or as two.
	if a != b && norm.NFC.String(a) == norm.NFC.String(b) {
		d.Want, d.Got = escapeBeyondASCII(d.Want), escapeBeyondASCII(d.Got)
	}
	if a == b && d.Want == d.Got {
		d.Want, d.Got = d.Want+" ("+col.want.Type.String()+")", d.Got+" ("+col.got.Type.String()+")"
	}
	return d
}

func escapeBeyondASCII(text string) string { return strings.Trim(strconv.QuoteToASCII(text), `"`) }

// Summary says in one line what differs.
func (c *Comparison) Summary() string {
	var parts []string
	for _, columns := range []struct {
		what  string
		names []string
	}{{"missing column ", c.MissingColumns}, {"extra column ", c.ExtraColumns}} {
		for _, name := range columns.names {
			parts = append(parts, columns.what+diag.Quote(name))
		}
	}
	if c.Differing > 0 {
		parts = append(parts, rows(c.Differing)+" with different cells")
	}
	for _, group := range c.groups() {
		parts = append(parts, rows(group.Count)+" "+group.what)
	}
	return fmt.Sprintf("got %s, want %d: %s", rows(c.Got), c.Wanted, strings.Join(parts, "; "))
}

type group struct {
	Rows
	what string
}

func (c *Comparison) groups() (found []group) {
	for _, g := range []group{
		{c.Missing, "missing"}, {c.Extra, "extra"}, {c.RepeatedGot, "with a duplicate key"}, {c.RepeatedWanted, "wanted with a duplicate key"},
	} {
		if g.Count > 0 {
			found = append(found, g)
		}
	}
	return found
}

func (c *Comparison) detail(out *strings.Builder, colour bool) {
	heading := func(names ...string) (cells []grid.Cell) {
		for _, name := range names {
			cells = append(cells, grid.Cell{Text: name, Style: grid.Faint})
		}
		return cells
	}
	if len(c.Cells) > 0 {
		table := [][]grid.Cell{heading("row", "column", "want", "got")}
		for _, d := range c.Cells {
			table = append(table, []grid.Cell{{Text: d.Row}, {Text: d.Column}, {Text: d.Want, Style: grid.Green}, {Text: d.Got, Style: grid.Red}})
		}
		counts := [][]grid.Cell{heading("column", "differences")}
		for _, count := range c.Columns {
			counts = append(counts, []grid.Cell{{Text: grid.Show(count.Name, cellWidth)}, {Text: counted(count.Cells)}})
		}
		out.WriteString(grid.Format(table, colour) + "\n" + grid.Format(counts, colour))
	}
	for _, g := range c.groups() {
		for _, row := range g.First {
			fmt.Fprintf(out, " %s: %s\n", g.what, row)
		}
		if left := g.Count - int64(len(g.First)); left > 0 {
			fmt.Fprintf(out, " %s: and %d more\n", g.what, left)
		}
	}
	if !c.Keyed && c.Differing > 1 && c.Got != c.Wanted {
		out.WriteString(" = rows are paired in order; `key: COLUMN` pairs them by a column\n")
	}
}

// Explain returns the lines that say why a case didn't pass.
func (r *Result) Explain(colour bool) string {
	var out strings.Builder
	switch {
	case r.Status < Failed:
		return ""
	case r.Err != nil:
		out.WriteString(diag.Render(r.Err))
	default:
		out.WriteString(r.Comparison.Summary() + "\n")
		r.Comparison.detail(&out, colour)
	}
	for _, line := range r.Logs {
		out.WriteString("log: " + diag.Printable(line) + "\n")
	}
	return out.String()
}

// Describe returns a line for the case, and below it why it didn't pass.
func (r *Result) Describe(colour bool) string {
	label := [...]grid.Cell{
		Passed: {Text: "ok     ", Style: grid.Green}, Updated: {Text: "updated", Style: grid.Yellow},
		Failed: {Text: "FAILED ", Style: grid.Red}, Refused: {Text: "REFUSED", Style: grid.Red},
	}[r.Status]
	title := r.File
	if r.Name != "" {
		title += ": " + r.Name
	}
	if r.Status < Failed && r.Comparison != nil {
		title += " (" + rows(r.Comparison.Got) + ")"
	}
	text := label.Style.Paint(label.Text, colour) + " " + diag.Printable(title) + "\n"
	for line := range strings.Lines(r.Explain(colour)) {
		if line != "\n" {
			text += "    "
		}
		text += line
	}
	return text
}
