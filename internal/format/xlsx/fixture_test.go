package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	_ "github.com/rowsmith/rowsmith/internal/seeded"
	"github.com/rowsmith/rowsmith/internal/value"
)

func TestMain(m *testing.M) {
	value.Poison = true
	os.Exit(m.Run())
}

// testFormats are the number formats of the styles from 1 on, in the workbooks that sketch makes.
var testFormats = []string{
	"14", "22", "21", "46", `00000`, `00000\-0000`, `0.00`, `[$-409]d\-mmm\-yy;@`, `#,##0 &quot;days&quot;;[Red]0`, `mm:ss.0`, `0.0E+00`,
}

// sketch is a workbook of one sheet, of which only what matters is spelled.
type sketch struct{ rows, after, strings, book string }

func (s sketch) parts() map[string]string {
	var formats, styles string
	for i, format := range testFormats {
		id, builtIn := smallNumber(format)
		if !builtIn || format[0] == '0' {
			id = firstCustomID + i
			formats += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, id, format)
		}
		styles += fmt.Sprintf(`<xf numFmtId="%d"><alignment/></xf>`, id)
	}
	return map[string]string{
		"_rels/.rels":                rootLinksXML,
		"xl/workbook.xml":            strings.Replace(fmt.Sprintf(bookXML, "S"), "<sheets>", s.book+"<sheets>", 1),
		"xl/_rels/workbook.xml.rels": strings.Replace(bookLinksXML, "<Relationship ", `<Relationship Id="s" Type="x/sharedStrings" Target="/xl/s.xml"/><Relationship `, 1),
		"xl/s.xml":                   "<sst>" + s.strings + "</sst>",
		stylesPart: `<styleSheet><numFmts>` + formats + `</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/>` + styles +
			`</cellXfs><dxfs><dxf><numFmt numFmtId="168" formatCode="yy"/></dxf></dxfs></styleSheet>`,
		sheetPart: sheetStart + "<sheetData>" + s.rows + "</sheetData>" + s.after + "</worksheet>",
	}
}

func zipped(parts map[string]string) []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		w, _ := archive.Create(name)
		io.WriteString(w, parts[name]) //nolint:errcheck // it is all in memory
	}
	archive.Close()
	return b.Bytes()
}

// grid spells rows, with / between them and | between their cells. A cell of digits is a number.
func grid(rows string) (xml string) {
	for r, cells := range strings.Split(rows, "/") {
		xml += fmt.Sprintf(`<row r="%d">`, r+1)
		for c, cell := range strings.Split(cells, "|") {
			if _, isNumber := smallNumber(cell); isNumber {
				xml += fmt.Sprintf(`<c r="%s"><v>%s</v></c>`, Place{c + 1, r + 1}, cell)
			} else if cell != "" {
				xml += fmt.Sprintf(`<c r="%s" t="inlineStr"><is><t>%s</t></is></c>`, Place{c + 1, r + 1}, cell)
			}
		}
		xml += "</row>"
	}
	return xml
}

// table is all that a source gave.
type table struct {
	schema  record.Schema
	rows    [][]value.Value
	faults  []string
	notice  string
	skipped int
}

func readTable(workbook []byte, options ReadOptions) (t table, _ error) {
	ctx := context.Background()
	source, err := NewSource(ctx, input.FromReader("in", bytes.NewReader(workbook)), options)
	if err != nil {
		return t, err
	}
	defer source.Close()
	t.schema, t.notice = source.Schema(), source.Notice()
	var b record.Batch
	for reader := source.NewReader(); ; b.Reset() {
		if _, err := reader.Next(ctx); input.IsEnd(err) {
			return t, nil
		} else if err = cmp.Or(err, reader.Decode(&b, true)); err != nil {
			return t, err
		}
		for row := range b.Len {
			values := make([]value.Value, len(b.Columns))
			for column := range values {
				values[column] = b.Value(row, column).Clone()
			}
			t.rows = append(t.rows, values)
		}
		for _, bad := range b.Rejects {
			t.faults = append(t.faults, bad.Err.Error())
		}
		t.skipped += b.Skipped
	}
}

func textOf(v value.Value) string {
	text, _ := value.AppendText(nil, v)
	return string(text)
}

// String spells the table as grid takes one.
func (t table) String() string {
	lines := []string{strings.Join(t.schema.Names(), "|")}
	for _, row := range t.rows {
		var cells []string
		for _, v := range row {
			cells = append(cells, textOf(v))
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(append(lines, t.faults...), "/")
}

// writeTable returns the workbook, and the errors of the rows that it can't hold.
func writeTable(t table, options WriteOptions) (_ []byte, faults []string, _ error) {
	var out bytes.Buffer
	target := NewTarget(output.ToWriter("out", &out), options)
	if err := target.Open(context.Background(), t.schema); err != nil {
		return nil, nil, err
	}
	defer target.Close()
	b := record.Batch{Len: len(t.rows), Lines: make([]int64, len(t.rows))}
	for column := range t.schema {
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = t.rows[row][column]
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	encoded, err := target.NewEncoder().Encode(nil, &b, true)
	for _, bad := range b.Rejects {
		faults = append(faults, bad.Err.Error())
	}
	if err == nil {
		err = target.Write(encoded)
	}
	if err == nil {
		err = target.Prepare()
	}
	return out.Bytes(), faults, err
}
