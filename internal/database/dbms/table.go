package dbms

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Name is the name of a table, as a flow gives it.
type Name struct {
	// Schema is empty for the connection's own. Whole is all that was written, in case a dot is part of the name.
	Schema, Table, Whole string
}

// ParseName reads table or schema.table. A part in double quotes or backticks may hold dots.
func ParseName(text string) Name {
	first, rest := cutNamePart(text)
	if rest == "" {
		return Name{Table: first, Whole: first}
	}
	second, more := cutNamePart(rest[1:])
	if more != "" || first == "" || second == "" {
		return Name{Table: text, Whole: text}
	}
	return Name{Schema: first, Table: second, Whole: text}
}

// cutNamePart returns the first part of a name, and the rest from its dot on.
func cutNamePart(text string) (part, rest string) {
	if text != "" && (text[0] == '"' || text[0] == '`') {
		quote := text[:1]
		if end := quotedEnd(text, 0, false); end > 2 && text[end-1] == text[0] && (end == len(text) || text[end] == '.') {
			return strings.ReplaceAll(text[1:end-1], quote+quote, quote), text[end:]
		}
	}
	if dot := strings.IndexByte(text, '.'); dot >= 0 {
		return text[:dot], text[dot:]
	}
	return text, ""
}

// Choose returns which of some rows of a catalogue, each starting with a schema and a table, the name stands for: the
// one that is spelled the same, or else the only one that differs just in case. It is -1 if there is none.
func (n Name) Choose(rows [][]string) (int, error) {
	exact := func(a, b string) bool { return a == b }
	for _, same := range []func(a, b string) bool{exact, strings.EqualFold} {
		matches := func(row []string) bool { return same(row[1], n.Table) && (n.Schema == "" || same(row[0], n.Schema)) }
		if i := slices.IndexFunc(rows, matches); i >= 0 {
			if other := slices.IndexFunc(rows[i+1:], matches); other >= 0 {
				return -1, fmt.Errorf("%s could be the table %s or %s", diag.Quote(n.Whole), diag.Quote(rows[i][1]), diag.Quote(rows[i+1+other][1]))
			}
			return i, nil
		}
	}
	return -1, nil
}

// Table is a table or a view.
type Table struct {
	// SQL is its whole name, quoted.
	SQL     string
	Columns []Column
	// Constraints holds the columns of each constraint and unique index, by its name.
	Constraints map[string][]string
	// Unwritable says why it can't be loaded, or is nil.
	Unwritable error
	// Indirect says that the bulk path can't reach it, but INSERT can.
	Indirect bool
}

// ErrView is why a view is not loaded.
var ErrView = errors.New("it is a view")

// Reference is a foreign key.
type Reference struct {
	// Table, which is quoted, has the Columns that point at the Keys.
	Table         string
	Columns, Keys []string
	// Acts says that deleting a row changes those that point at it, or is refused at once.
	Acts bool
}

// AddReference adds a pair of columns to the last of some references, or if first is set to a new one.
func AddReference(to []Reference, first bool, table, column, key string, acts bool) []Reference {
	if first || len(to) == 0 {
		to = append(to, Reference{Table: table, Acts: acts})
	}
	r := &to[len(to)-1]
	r.Columns, r.Keys = append(r.Columns, column), append(r.Keys, key)
	return to
}

// Mentioned returns the columns whose names are words of an expression.
func (t *Table) Mentioned(expression string) (names []string) {
	for _, column := range t.Columns {
		if Mentions(expression, column.Name) {
			names = append(names, column.Name)
		}
	}
	return names
}

// Mentions reports whether SQL has a name in it, in any case, that isn't part of a longer word.
func Mentions(sql, name string) bool {
	sql, name = strings.ToLower(sql), strings.ToLower(name)
	for from := 0; name != ""; {
		i := strings.Index(sql[from:], name)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(name)
		if (start == 0 || !isWordByte(sql[start-1])) && (end == len(sql) || !isWordByte(sql[end])) {
			return true
		}
		from = start + 1
	}
	return false
}
