package flow

import (
	"reflect"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// File is a file and how it is laid out.
type File struct {
	// The file, relative to the flow file. "-" is standard input or standard output.
	Path Text `json:"path,omitempty"`
	// csv, tsv, lines, fixed, json, jsonl, xlsx, parquet, arrow or arrows. Text may end in .gz or .zst, to compress. The default comes from the file's extension.
	Format Text `json:"format,omitempty"`
	// The text between cells, or for writing none. The default is a comma, or a tab for tsv.
	Delimiter Text `json:"delimiter,omitempty"`
	// The character encoding, such as windows-1252. The default is UTF-8.
	Encoding Text `json:"encoding,omitempty"`
	// Whether the first line holds the names of the columns. The default is true.
	Header Switch `json:"header,omitempty"`
	// The character around a cell that holds special ones, or none. The default is the double quote.
	Quote Text `json:"quote,omitempty"`
	// The character that makes data of a quote, a delimiter, a line break or itself. By default a quote is doubled.
	Escape Text `json:"escape,omitempty"`
	// The text of a null cell, such as NA. The default is nothing.
	Null Text `json:"null_text,omitempty"`
	// For the format fixed: the characters of each column, by name and in order.
	Widths Pairs `json:"widths,omitempty"`

	// The decimal mark of numbers: point or comma. The default comes from each column's opening rows, or for a pattern from the locale.
	Decimal Text `json:"decimal,omitempty"`
	// Java's date or number patterns, by column. For writing xlsx, Excel's number formats.
	Patterns Pairs `json:"patterns,omitempty"`
	// The pattern of dates in any other column, such as dd/MM/yyyy.
	DatePattern Text `json:"date_pattern,omitempty"`
	// The pattern of times in any other column, such as h:mm a.
	TimePattern Text `json:"time_pattern,omitempty"`
	// The pattern of timestamps in any other column, such as dd/MM/yyyy HH:mm.
	TimestampPattern Text `json:"timestamp_pattern,omitempty"`
	// The pattern of numbers in any other column, such as #,##0.00.
	NumberPattern Text `json:"number_pattern,omitempty"`

	// For xlsx: a sheet's name. For reading, also its position from 1, a list of sheets, or * for all.
	Sheet List `json:"sheet,omitempty"`
	// For xlsx: the table's first cell, such as B3. For reading, also its last, as in B3:F100, B3:F or B:F.
	Range Text `json:"range,omitempty"`

	// For writing Parquet: snappy (the default), zstd, gzip, lz4, brotli or none. For Arrow: lz4, zstd or none (the default).
	Compression Text `json:"compression,omitempty"`
	// For writing: lf, crlf or cr. The default is lf.
	LineEnding Text `json:"line_ending,omitempty"`
	// For writing: which cells get quotes. needed, always, text or never. The default is needed.
	Quoting Text `json:"quoting,omitempty"`
	// For writing: columns whose cells always get quotes, as do their names.
	Quoted List `json:"quoted,omitempty"`
	// For writing: never put quotes around an empty cell, even if its row is then a blank line.
	BareNulls Switch `json:"bare_nulls,omitempty"`
	// For writing: the header's text for each column, by position, in place of its name.
	Titles List `json:"titles,omitempty"`
	// For writing: a line to put after the rows.
	LastLine Text `json:"last_line,omitempty"`
	// For writing: add the rows to those that the file has.
	Append Switch `json:"append,omitempty"`
	// For writing: leave the file as it is, or unmade, if there are no rows.
	SkipEmpty Switch `json:"skip_empty,omitempty"`
	// For writing xlsx: keep the other sheets of the workbook that is there.
	KeepSheets Switch `json:"keep_sheets,omitempty"`
	// For writing xlsx: a workbook whose sheets a new file starts with.
	Template Text `json:"template,omitempty"`
	// For writing xlsx: lock the sheet with this password, which may be empty.
	Protect *FreeText `json:"protect,omitempty"`
	// For writing: make the file's folder if there is none.
	CreateFolder Switch `json:"create_folder,omitempty"`
}

// Read is a step that reads a file.
type Read struct {
	File
	ReadDatabase
	// More paths or patterns, whose files are read after those of path.
	Also List `json:"also,omitempty"`
	// Read the files in the folder path whose whole names match this regular expression.
	Match Text `json:"match,omitempty"`
	// Leave out the files in the folder path whose whole names match this regular expression.
	Exclude Text `json:"exclude,omitempty"`
	// Read the files in the folder path, and in all folders below it.
	Recurse Switch `json:"recurse,omitempty"`
	// Take a missing file for one with no rows.
	Optional Switch `json:"optional,omitempty"`
	// How many lines to skip before the header. The default is to skip a title, and say so.
	Skip Count `json:"skip,omitempty"`
	// How many lines to leave out at the end, not counting blank ones.
	SkipFooter Count `json:"skip_footer,omitempty"`
	// Whether blank lines are skipped, or are rows of empty cells. The default is true.
	SkipBlank Switch `json:"skip_blank,omitempty"`
	// For xlsx: end the table at its first blank row.
	StopAtBlank Switch `json:"stop_at_blank,omitempty"`
	// The names of the columns, by position, in place of the header's.
	Columns List `json:"columns,omitempty"`
	// Give a row that has too few cells empty ones. The default is that it is a bad row.
	PadShort Switch `json:"pad_short,omitempty"`
	// Drop the cells past the last column. The default is that their row is a bad one.
	CutLong Switch `json:"cut_long,omitempty"`
	// The order in dates such as 03/04/2024: dmy, mdy or ymd. The default comes from each column's opening rows.
	DateOrder Text `json:"date_order,omitempty"`
	// The first of the hundred years that a year of two digits falls in, such as 1950.
	FirstYear Count `json:"first_year,omitempty"`
	// For xlsx: the name of a new column that holds the name of each row's sheet.
	SheetField Text `json:"sheet_field,omitempty"`
	// The name of a new column that holds the path of each row's file.
	FileField Text `json:"file_field,omitempty"`
	// The name of a new column that numbers the rows from 1.
	RowField Text `json:"row_field,omitempty"`
	// The types of columns, by name. Any other column is read as the scripts use it.
	Types Pairs `json:"types,omitempty"`
	// A FOCUS Master File that gives the columns' formats, relative to the flow file.
	Master Text `json:"master,omitempty"`
}

// Write is a step that writes a file.
type Write struct {
	File
	WriteDatabase
}

func (*Read) starts() {}
func (*Write) ends()  {}

// GivenOptions returns the keys of a file that are given, each at the place of its value, or else of the path.
func (f File) GivenOptions() List { return givenOptions(reflect.ValueOf(f), f.Path.At) }

// GivenOptions returns the given keys that describe a file, and not those of a database.
func (r *Read) GivenOptions() List {
	return append(r.File.GivenOptions(), givenOptions(reflect.ValueOf(*r), r.Path.At)...)
}

func givenOptions(options reflect.Value, elsewhere diag.Span) (given List) {
	for i := range options.NumField() {
		name, _, _ := strings.Cut(options.Type().Field(i).Tag.Get("json"), ",")
		if name == "" || options.Field(i).IsZero() {
			continue
		}
		at := elsewhere
		switch v := options.Field(i).Interface().(type) {
		case Text:
			at = v.At
		case List:
			at = v[0].At
		case Pairs:
			at = v[0].Key.At
		}
		given = append(given, Text{name, at})
	}
	return given
}
