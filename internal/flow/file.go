package flow

// File is a file and how it is laid out.
type File struct {
	// The file, relative to the flow file. "-" is standard input or standard output.
	Path Text `json:"path,omitempty"`
	// csv, tsv, lines, fixed, json or jsonl, and then .gz or .zst to compress. The default comes from the file's extension.
	Format Text `json:"format,omitempty"`
	// The character between cells. The default is a comma, or a tab for tsv.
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
	// For writing: lf or crlf. The default is lf.
	LineEnding Text `json:"line_ending,omitempty"`
}

// Read is a step that reads a file.
type Read struct {
	File
	ReadDatabase
	// How many lines to skip before the header. The default is to skip a title, and say so.
	Skip Count `json:"skip,omitempty"`
	// The decimal mark of numbers: point or comma. The default comes from each column's opening rows.
	Decimal Text `json:"decimal,omitempty"`
	// The order in dates such as 03/04/2024: dmy, mdy or ymd. The default comes from each column's opening rows.
	DateOrder Text `json:"date_order,omitempty"`
	// The first of the hundred years that a year of two digits falls in, such as 1950.
	FirstYear Count `json:"first_year,omitempty"`
	// The name of a new column that holds the path of each row's file.
	FileField Text `json:"file_field,omitempty"`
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
