// Package xlsx reads and writes the sheets of Excel workbooks, in flat memory.
//
// A column's type depends on all its cells, so a source unpacks and parses each sheet once, before the run, into rows
// of a compact form that go to a temporary file when they are many. Workers then decode those side by side. A target's
// workers spell rows as XML with a mark for each row number, which is filled in as they are written in order.
//
// The XML is read and written here, and not by excelize, which took 0.75 s to read 30,000 rows: more than this package
// needs for ten times as many.
package xlsx

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Excel's limits.
const (
	MostRows    = 1 << 20
	MostColumns = 1 << 14
	// MostCharacters bounds a cell's text, in UTF-16 units.
	MostCharacters = 32767
	// safeDigits is how many digits Excel keeps of a number.
	safeDigits = 15
)

// The stated limits of reading.
const (
	// mostTokenBytes bounds a text or a tag, and mostRowBytes the text of a row.
	mostTokenBytes = 4 << 20
	mostRowBytes   = 64 << 20
	// Past freeBytes, a workbook may unpack to at most mostGrowth times its size.
	freeBytes  = 64 << 20
	mostGrowth = 200
	// mostListed bounds a workbook's sheets, and each of its other lists but that of strings.
	mostListed = 1 << 20
)

// AllSheets stands for every sheet. No sheet can have it as a name.
const AllSheets = "*"

// ReadOptions say how to read a workbook. The zero value reads the first sheet that has data.
type ReadOptions struct {
	// Sheets holds names, positions from 1, or AllSheets.
	Sheets []string
	// SheetField, unless it is empty, is a new column for the sheet's name.
	SheetField string
	Range      Range
	// Skip is how many rows of the range to pass before the header. Unless it or a first row is given, a title is looked for.
	Skip *int64
	// Footer is how many rows to leave out at the end, not counting blank ones.
	Footer   int
	NoHeader bool
	// Columns, unless it is empty, names the columns by position. CutLong drops the cells past them.
	Columns []string
	CutLong bool
	// KeepBlank makes a row of nulls of each blank row, and StopAtBlank ends the table at the first.
	KeepBlank, StopAtBlank bool
	// Null, unless it is empty, is the text of a null cell.
	Null string

	// Types holds the declared types, by column name. Style and Patterns say how text spells their values.
	Types    map[string]record.Type
	Style    record.Style
	Patterns []record.ColumnPattern
}

// WriteOptions say how to write a workbook.
type WriteOptions struct {
	// Sheet is Sheet1 if it is empty.
	Sheet    string
	Start    Place
	NoHeader bool
	// Titles, unless it is empty, is the header's text for each column.
	Titles []string
	// SkipEmpty commits nothing unless there are rows.
	SkipEmpty bool
	// Formats holds Excel's number formats, by column. The others are those of any other column's values.
	Formats                       []ColumnFormat
	Number, Date, Time, Timestamp string
}

// ColumnFormat is the number format of the column of a name.
type ColumnFormat struct{ Name, Format string }

// Place is a cell's column and row, which count from 1. Either is 0 if it is left open.
type Place struct{ Column, Row int }

// Range is a block of cells. The zero Range is a whole sheet.
type Range struct{ First, Last Place }

// ParseRange reads B3, B3:F100, B3:F, B:F or 3:100.
func ParseRange(s string) (r Range, _ error) {
	first, last, closed := strings.Cut(strings.ToUpper(strings.ReplaceAll(s, "$", "")), ":")
	var firstOK, lastOK bool
	r.First, firstOK = parsePlace(first)
	r.Last, lastOK = parsePlace(last)
	if !firstOK || closed && !lastOK || max(r.First.Row, r.Last.Row) > MostRows ||
		r.Last.Column > 0 && r.Last.Column < r.First.Column || r.Last.Row > 0 && r.Last.Row < r.First.Row {
		return r, fmt.Errorf("%s is not a range of cells such as B3, B3:F100 or B:F", diag.Quote(s))
	}
	return r, nil
}

func parsePlace(s string) (p Place, ok bool) {
	at := 0
	for ; at < len(s) && s[at]-'A' < 26 && p.Column <= MostColumns; at++ {
		p.Column = p.Column*26 + int(s[at]-'A') + 1
	}
	if at < len(s) {
		if p.Row, ok = smallNumber(s[at:]); !ok || p.Row == 0 {
			return p, false
		}
	}
	return p, s != "" && p.Column <= MostColumns
}

// smallNumber reads up to nine digits.
func smallNumber(s string) (n int, ok bool) {
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return 0, false
		}
		n = n*10 + int(s[i]-'0')
	}
	return n, s != "" && len(s) <= 9
}

func (p Place) String() string { return letters(p.Column) + strconv.Itoa(p.Row) }

// letters returns the name of a column.
func letters(column int) (name string) {
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}
