// Package csv reads and writes text in rows: CSV, TSV, which is the same with tabs, plain lines and fixed width.
//
// A quote opens a cell only at its start, and anywhere else in an unquoted cell is data. Lines end with LF
// or CRLF, and also with CR if the first one does. A line of nothing but blanks and delimiters is skipped.
//
// The part of reading that must go in order is kept to a bit per byte: the cutter marks the special bytes
// of a chunk with vector instructions, settles which are inside quotes, and cuts at the last record end.
// Workers then turn the bits into positions and check the rows. A record that looks wrong goes to judge,
// which reads it byte by byte and has the last word.
package csv

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// The stated limits.
const (
	// MostRecordBytes bounds one record, line breaks inside quotes included.
	MostRecordBytes = 64 << 20
	MostColumns     = 100_000
)

// ReadOptions say how to read a file. The zero value reads most files.
type ReadOptions struct {
	Layout
	// Delimiter, if it is 0, comes from a sep= line or from the header.
	Delimiter byte
	// NoHeader says that the first line is a row. The columns are then column1, column2 and so on.
	NoHeader bool
	// Encoding is UTF-8 if it is empty. A byte-order mark overrules it.
	Encoding string
	// Skip is how many lines to pass before the header. Unless it is given, a title is looked for.
	Skip *int64
	// Footer is how many lines to leave out at the end, not counting blank ones.
	Footer int
	// Columns, unless it is empty, names the columns by position, whatever the header says.
	Columns []string
	// PadShort gives a short row empty cells, and CutLong drops those past the last column.
	PadShort, CutLong bool
	// KeepBlank makes a row of each blank line below the header.
	KeepBlank bool
	// Style is what the options say of numbers and dates. The opening rows settle the rest.
	Style record.Style
	// Types holds the declared types, by column name.
	Types map[string]record.Type
	// Patterns holds those of the columns that have their own.
	Patterns []record.ColumnPattern
	// Describe, if not nil, may rename the columns and give them types, before Types does.
	Describe func(record.Schema) error
}

// WriteOptions say how to write a file. The zero value gives commas, a header and UTF-8.
type WriteOptions struct {
	Layout
	// Ending ends each line, and is LF if it is empty.
	Ending string
	// SkipEmpty commits nothing unless there are rows.
	SkipEmpty bool
	Delimiter byte
	NoHeader  bool
	Encoding  string
	Policy    Policy
	// Quoted names the columns whose policy is QuoteAlways.
	Quoted []string
	// BareNulls writes an empty cell as nothing, even if its row is then a blank line.
	BareNulls bool
	// Titles, unless it is empty, is the header's text for each column.
	Titles []string
	// LastLine, unless it is empty, follows the rows.
	LastLine string
	// Patterns, unless it is nil, spells the values of the columns that Columns gives no pattern.
	Patterns *record.Patterns
	Columns  []record.ColumnPattern
}

// Policy says which cells are written in quotes.
type Policy uint8

// The policies.
const (
	QuoteNeeded Policy = iota
	QuoteAlways        // but for null
	QuoteText          // and any other cell that needs them
	QuoteNever         // even if the file then can't be read back
)

func (o *WriteOptions) endLine(dst []byte) []byte { return append(dst, cmp.Or(o.Ending, "\n")...) }

// isCSV reports whether one byte delimits the cells, and double quotes hold any that need it.
func (l *Layout) isCSV() bool {
	return !l.headerless() && l.Quoting == (Quoting{}) && l.Separator == "" && !l.NoDelimiter
}

func (o *WriteOptions) isPlain() bool {
	return o.isCSV() && o.Null == "" &&
		o.Ending == "" && o.Policy == QuoteNeeded && len(o.Quoted) == 0 && !o.BareNulls && o.Patterns == nil && len(o.Columns) == 0
}

// ParseDelimiter reads a delimiter as users give it: the character itself, or for a tab also \t or "tab".
func ParseDelimiter(s string) (byte, error) {
	if s == `\t` || strings.EqualFold(s, "tab") {
		return '\t', nil
	}
	if len(s) != 1 || !canDelimit(s[0]) {
		return 0, delimiterError(s)
	}
	return s[0], nil
}

func canDelimit(c byte) bool {
	return c != 0 && c != '"' && c != '\r' && c != '\n' && c < utf8.RuneSelf
}

func checkDelimiter(c byte) error {
	if c != 0 && !canDelimit(c) {
		return delimiterError(string([]byte{c}))
	}
	return nil
}

func delimiterError(s string) error {
	return fmt.Errorf("%s can't be the delimiter: give the characters themselves, with no double quote or line break, or the word tab", diag.Quote(s))
}
