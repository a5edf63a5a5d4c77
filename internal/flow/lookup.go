package flow

import (
	"cmp"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Lookup is a step that adds fields from the rows of another step, by key.
type Lookup struct {
	// The step whose rows are the table.
	From Text `json:"from"`
	// The fields that must be equal. Where their names differ, write {this row's: the table's}.
	Key Aliases `json:"key"`
	// The table's fields to add; {old: new} renames one. The default is all but the key's.
	Fields Aliases `json:"fields,omitempty"`
	// Let an added field take the place of the row's own of that name.
	Replace Switch `json:"replace,omitempty"`
	// What becomes of a row whose key the table lacks: error, keep (or null) or skip. The default is error, or keep if there are defaults.
	Missing Fallback `json:"missing,omitempty"`
	// The values that a row which is kept gets in the place of null, by the added fields' names.
	Defaults Constants `json:"defaults,omitempty"`
	// What a row gets if the table has its key more than once: error, first or last. The default is error.
	Duplicates Text `json:"duplicates,omitempty"`
	// Let a null in a key equal another. By default such a key matches nothing.
	MatchNulls Switch `json:"match_nulls,omitempty"`
	// Compare keys as text, number or date, whatever their types.
	Compare Text `json:"compare,omitempty"`
	// How many megabytes of memory the table may take. The default is 4096.
	LimitMB Count `json:"limit_mb,omitempty"`
}

// Fallback says what becomes of a row with no match. null stands for keep, which gives it nulls.
type Fallback Text

func (f *Fallback) decode(p *params, n *node, what string) error {
	if n.shape == nothing || n.text == "null" {
		*f = Fallback{"keep", n.at}
		return nil
	}
	return p.decode(n, what, (*Text)(f))
}

func (l *Lookup) pipes() List { return List{l.From} }

func (l *Lookup) check(diag.Span) error {
	if l.Defaults != nil && l.Missing.Value != "" && l.Missing.Value != "keep" {
		return diag.Errorf(l.Missing.At, "defaults are only for missing: keep")
	}
	return cmp.Or(Text(l.Missing).among("missing", "error", "keep", "skip"), l.Duplicates.among("duplicates", "error", "first", "last"),
		l.Compare.among("compare", "text", "number", "date"))
}
