package step

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/csv"
)

// textLayoutOf returns a file's delimiter, which is 0 for the usual one, and the rest of its layout.
func textLayoutOf(file flow.File, f format) (delimiter byte, layout csv.Layout, err error) {
	fixed := f.name == "fixed"
	delimiter, layout.Lines, layout.Null = f.delimiter, f.name == "lines", file.Null.Value
	if given := file.Delimiter; given.Value != "" {
		if delimiter, err = layout.Delimit(given.Value); err != nil {
			return 0, layout, diag.At(given.At, err)
		}
	}
	if layout.Quoting, err = csv.ParseQuoting(file.Quote.Value, file.Escape.Value, cmp.Or(layout.Separator, string(rune(cmp.Or(delimiter, ','))))); err != nil {
		return 0, layout, diag.At(cmp.Or(file.Quote.At, file.Escape.At), err)
	}
	if fixed && len(file.Widths) == 0 {
		return 0, layout, diag.Errorf(file.Format.At, "the format fixed needs the widths of the columns").
			Hint("give an input's with --widths Name=10,Qty=4, or in a flow, widths: {Name: 10, Qty: 4}")
	}
	if file.Header.Value && (fixed || layout.Lines) {
		return 0, layout, diag.Errorf(file.Path.At, "the format %s has no header", f.name).Hint("to pass over an input's first line, give skip 1")
	}
	for _, pair := range file.Widths {
		n, err := strconv.Atoi(pair.Value.Value)
		if err != nil || n < 1 || n > csv.MostWidth {
			return 0, layout, diag.Errorf(pair.Value.At, "a width is from 1 to %d, not %s", csv.MostWidth, diag.Quote(pair.Value.Value))
		}
		layout.Widths = append(layout.Widths, csv.Width{Name: pair.Key.Value, Characters: n})
	}
	return delimiter, layout, nil
}

var lineEndings = map[string]string{"": "", "lf": "", "crlf": "\r\n", "cr": "\r"}

// endingOf reads a file's line_ending, and gives nothing for LF.
func endingOf(name flow.Text) (string, error) {
	ending, known := lineEndings[strings.ToLower(name.Value)]
	if !known {
		return "", diag.Errorf(name.At, "the line ending is lf, crlf or cr, not %s", diag.Quote(name.Value))
	}
	return ending, nil
}

var quotePolicies = map[string]csv.Policy{"": csv.QuoteNeeded, "needed": csv.QuoteNeeded, "always": csv.QuoteAlways, "text": csv.QuoteText, "never": csv.QuoteNever}

// policyOf reads a file's quoting.
func policyOf(quoting flow.Text, layout csv.Layout) (csv.Policy, error) {
	policy, known := quotePolicies[strings.ToLower(quoting.Value)]
	switch {
	case !known:
		return 0, diag.Errorf(quoting.At, "quoting is needed, always, text or never, not %s", diag.Quote(quoting.Value))
	case layout.NoQuote && (policy == csv.QuoteAlways || policy == csv.QuoteText):
		return 0, diag.Errorf(quoting.At, "quoting is %s, but the quote is none", quoting.Value)
	}
	return policy, nil
}
