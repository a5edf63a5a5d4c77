package flow

import (
	"regexp"
	"strings"
)

// OwnTable is what a query calls the rows that enter its step.
const OwnTable = "input"

// SQL is a step that runs a query over the rows of earlier steps.
type SQL struct {
	// One query, in DuckDB's SQL. The step's own rows are the table input, and any step above is a table by its name.
	Query Query `json:"query"`
	// The megabytes beyond which joins, groups and sorts spill to disk. The default is 256 for each core, and at least 1024.
	Memory Count `json:"memory_mb,omitempty"`
}

// mentions reports whether a name stands where that of a table could. DuckDB then says which of those the query scans.
func (s *SQL) mentions(name string) bool {
	text, quoted := s.Query.Join(func(int) string { return "?" }), strings.ReplaceAll(name, `"`, `""`)
	// The pattern is slow to compile, and a long flow has many names.
	if lower := strings.ToLower(text); !strings.Contains(lower, strings.ToLower(name)) && !strings.Contains(lower, strings.ToLower(quoted)) {
		return false
	}
	spellings := `"` + regexp.QuoteMeta(quoted) + `"|` + regexp.QuoteMeta(name) + `(?:[^\pL\pN_]|$)`
	gap := `(?:\s|--[^\n]*|/\*.*?\*/)*`
	table := regexp.MustCompile(`(?is)(?:\b(?:from|join|table|pivot|unpivot|summarize|describe)\b|[,(])` + gap + `(?:` + spellings + `)`)
	return table.MatchString(text)
}
