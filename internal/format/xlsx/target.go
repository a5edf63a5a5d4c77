package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Target writes a workbook of one sheet to its File, and is an [engine.TypedTarget].
type Target struct {
	*output.File
	options WriteOptions
	schema  record.Schema
	styles  *styles
	// openings holds how each column's cells start, and own the style that a column was given, or 0.
	openings []string
	own      []int
	titles   []string
	header   []byte

	packer *packer
	// sheet is nil until the first rows come. row is the last that has been written.
	sheet    io.Writer
	row      int
	numbered []byte
}

// CheckSheetName refuses a name that Excel doesn't allow.
func CheckSheetName(name string) error {
	const mostCharacters = 31
	if text.Len(name) > mostCharacters || strings.ContainsAny(name, `:\/?*[]`) || strings.Trim(name, "'") != name ||
		strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name) {
		return fmt.Errorf(`%s can't be a sheet's name, which has at most %d characters, none of : \ / ? * [ ], and no ' at either end`, diag.Quote(name), mostCharacters)
	}
	return nil
}

// NewTarget touches nothing.
func NewTarget(out *output.File, options WriteOptions) *Target {
	options.Start = Place{max(options.Start.Column, 1), max(options.Start.Row, 1)}
	return &Target{File: out, options: options, styles: newStyles(&options)}
}

// Open starts the file.
func (t *Target) Open(ctx context.Context, schema record.Schema) error {
	if err := t.arrange(schema); err != nil {
		return fmt.Errorf("can't write %s: %w", t.Name(), err)
	}
	if err := t.File.Open(ctx); err != nil {
		return err
	}
	t.packer, t.sheet, t.row = newPacker(t.File), nil, t.options.Start.Row-1
	return nil
}

func (t *Target) arrange(schema record.Schema) (err error) {
	if t.options.Start.Column-1+len(schema) > MostColumns {
		return fmt.Errorf("there are %d columns, and an Excel sheet has at most %d", t.options.Start.Column-1+len(schema), MostColumns)
	}
	t.schema, t.openings, t.own, t.header = schema, nil, make([]int, len(schema)), []byte(rowOpening)
	if t.titles, err = schema.Titled(t.options.Titles); err != nil {
		return err
	}
	for i, title := range t.titles {
		t.openings = append(t.openings, `<c r="`+letters(t.options.Start.Column+i)+rowMark+`"`)
		if t.header, err = appendString(append(t.header, t.openings[i]...), title, headerStyle); err != nil {
			return fmt.Errorf("the name of column %d: %w", i+1, err)
		}
	}
	if t.header = append(t.header, rowClosing...); t.options.NoHeader || len(schema) == 0 {
		t.header = nil
	}
	for i, own := range t.options.Formats {
		column, err := schema.Need(own.Name)
		if err != nil {
			return fmt.Errorf("a pattern has no column: %w", err)
		}
		t.own[column] = ownStyles + i
	}
	return nil
}

// Unsettled reports whether a column may hold undeclared cells. Any other value speaks for itself.
func (t *Target) Unsettled(field *record.Field, cells bool) bool {
	return field.Type == record.Undeclared || field.Type == record.Any && cells
}

// Settle takes the types of the undeclared columns.
func (t *Target) Settle(schema record.Schema) { t.schema = schema }

// start writes all that comes before the rows.
func (t *Target) start() (err error) {
	name, _ := appendEscaped(nil, cmp.Or(t.options.Sheet, "Sheet1"))
	for _, part := range [][2]string{
		{"[Content_Types].xml", typesXML}, {"_rels/.rels", rootLinksXML},
		{"xl/workbook.xml", fmt.Sprintf(bookXML, name)}, {"xl/_rels/workbook.xml.rels", bookLinksXML},
	} {
		if err := t.packer.add(part[0], part[1]); err != nil {
			return err
		}
	}
	if t.sheet, err = t.packer.start(sheetPart); err != nil {
		return err
	}
	start := []byte(sheetStart)
	if len(t.schema) > 0 {
		start = append(start, "<cols>"...)
		for i := range t.schema {
			start = fmt.Appendf(start, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, t.options.Start.Column+i, t.width(i))
		}
		start = append(start, "</cols>"...)
	}
	return t.Write(append(append(start, "<sheetData>"...), t.header...))
}

// width returns a column's, in characters. Excel shows a date or a number that doesn't fit as ####.
func (t *Target) width(column int) int {
	const margin, usual, most = 2, 16, 50
	field, width := &t.schema[column], usual
	switch field.Type {
	case record.Date:
		width = len(t.styles.formats[dateStyle])
	case record.Timestamp, record.Any:
		width = len(t.styles.formats[timestampStyle]) + len("+01:00")
	case record.Boolean:
		width = len("FALSE")
	}
	if own := t.own[column]; own != 0 {
		width = max(usual, len(t.styles.formats[own])+len("ember"))
	}
	return min(max(width, utf8.RuneCountInString(t.titles[column])), most) + margin
}

// Write numbers the rows, and writes them.
func (t *Target) Write(encoded []byte) error {
	if t.sheet == nil {
		if err := t.start(); err != nil {
			return err
		}
	}
	var room [8]byte
	out, number := t.numbered[:0], room[:0]
	for at := bytes.IndexByte(encoded, rowMark[0]); at >= 0; at = bytes.IndexByte(encoded, rowMark[0]) {
		// A cell's mark follows the letters of its column.
		if encoded[at-1] == '"' {
			t.row++
			number = strconv.AppendInt(room[:0], int64(t.row), 10)
		}
		out, encoded = append(append(out, encoded[:at]...), number...), encoded[at+1:]
	}
	if t.numbered = append(out, encoded...); t.row > MostRows {
		err := fmt.Errorf("can't write %s: there are more rows than the 1,048,576 that an Excel sheet holds, its header included", t.Name())
		return diag.WithHint(err, "write another format, such as CSV or Parquet, or send the rows to several files")
	}
	_, err := t.sheet.Write(t.numbered)
	return err
}

// Prepare ends the file, and puts it safely on the disk.
func (t *Target) Prepare() error {
	if err := t.Write([]byte(sheetEnd)); err != nil {
		return err
	}
	if err := t.packer.add(stylesPart, t.styles.xml()); err != nil {
		return err
	}
	if err := t.packer.archive.Close(); err != nil {
		return err
	}
	return t.File.Prepare()
}

// Commit puts the new file in the old one's place.
func (t *Target) Commit() error {
	if t.skipped() {
		return nil
	}
	return t.File.Commit()
}

func (t *Target) skipped() bool {
	return t.options.SkipEmpty && t.row == t.options.Start.Row-1+min(len(t.header), 1)
}

// Close discards whatever wasn't committed.
func (t *Target) Close() {
	t.packer.abandon()
	t.File.Close()
}
