package toxlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// The styles of the cells that come from OpenDocument.
const (
	plainStyle = iota
	dateStyle
	timestampStyle
	durationStyle
)

// FromODS returns the values of an OpenDocument spreadsheet as the bytes of an .xlsx file.
func FromODS(file []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	var content io.ReadCloser
	if err == nil {
		content, err = archive.Open("content.xml")
	}
	if err != nil {
		return nil, errors.New("it is not an OpenDocument spreadsheet")
	}
	defer content.Close()
	var out bytes.Buffer
	d := &document{book: book{archive: zip.NewWriter(&out), budget: MostBytes}, Decoder: xml.NewDecoder(io.LimitReader(content, 2*MostBytes))}
	d.styles.WriteString(`<xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="46"/>`)
	if err := d.convert(); errors.Is(err, errTooLarge) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("it is damaged or has a password: %w", err)
	}
	err = d.finish()
	return out.Bytes(), err
}

var errTooLarge = fmt.Errorf("its cells would take more than %d MB of memory, the most that they may; save it as .xlsx", MostBytes>>20)

type document struct {
	book
	*xml.Decoder
	sheet sheet
	// The row that is being read starts at the cell first of the sheet, and stands for rows of them.
	row, column, first, rows int
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// mostText bounds the bytes of a cell.
const mostText = 4 << 20

// times reads a count. One that is cut down is still past the limit on what it counts.
func times(e xml.StartElement, name string) int {
	n, _ := strconv.Atoi(attribute(e, name))
	return min(max(n, 1), mostText+1)
}

func (d *document) convert() error {
	part := ""
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch e := token.(type) {
		case xml.StartElement:
			switch e.Name.Local {
			case "table":
				part, d.sheet, d.row = d.addTab(attribute(e, "name"), false), sheet{}, 0
			case "table-row":
				d.column, d.first, d.rows = 0, len(d.sheet.cells), times(e, "number-rows-repeated")
			case "table-cell", "covered-table-cell":
				err = d.takeCell(e)
			case "shapes", "dde-links":
				err = d.Skip()
			}
		case xml.EndElement:
			switch e.Name.Local {
			case "table-row":
				err = d.endRow()
			case "table":
				err = d.write(part, d.sheet.xml())
			}
		}
		if err != nil {
			return err
		}
	}
}

// add counts what a cell takes, since a few bytes can say that one is repeated a billion times.
func (d *document) add(c cell) error {
	const perCell = 200
	if d.budget -= perCell + len(c.value); d.budget < 0 {
		return errTooLarge
	}
	d.sheet.cells = append(d.sheet.cells, c)
	return nil
}

func (d *document) endRow() error {
	row := d.sheet.cells[min(d.first, len(d.sheet.cells)):]
	for i := 1; i < d.rows && len(row) > 0; i++ {
		for _, c := range row {
			c.row += i
			if err := d.add(c); err != nil {
				return err
			}
		}
	}
	d.row += d.rows
	return nil
}

func (d *document) takeCell(e xml.StartElement) error {
	text, err := d.paragraphs()
	c := cell{row: d.row, kind: "str", value: text}
	switch attribute(e, "value-type") {
	case "float", "percentage", "currency":
		c.kind, c.value = "n", attribute(e, "value")
	case "boolean":
		c.kind, c.value = "b", map[bool]string{false: "0", true: "1"}[attribute(e, "boolean-value") == "true"]
	case "date":
		if c.kind, c.value, c.style = "d", attribute(e, "date-value"), timestampStyle; !strings.Contains(c.value, "T") {
			c.value, c.style = c.value+"T00:00:00", dateStyle
		}
	case "time":
		// A duration that is negative, or that counts days, is left as it shows.
		spelled, isTime := strings.CutPrefix(attribute(e, "time-value"), "PT")
		if d, err := time.ParseDuration(strings.ToLower(spelled)); isTime && err == nil {
			c.kind, c.value, c.style = "n", spell(d.Hours()/24), durationStyle
		}
	}
	count := times(e, "number-columns-repeated")
	c.value = escape(c.value)
	for i := 0; i < count && c.value != "" && err == nil; i++ {
		c.column = d.column + i
		err = d.add(c)
	}
	d.column += count
	return err
}

// paragraphs reads the text of a cell, but for its comments and drawings.
func (d *document) paragraphs() (string, error) {
	var text []byte
	for depth, started := 1, false; depth > 0; {
		token, err := d.Token()
		switch e := token.(type) {
		case xml.StartElement:
			switch depth++; {
			case depth == 2 && e.Name.Local != "p":
				depth, err = depth-1, d.Skip()
			case depth == 2 && started, e.Name.Local == "line-break":
				text = append(text, '\n')
			case e.Name.Local == "s":
				text = append(text, strings.Repeat(" ", times(e, "c"))...)
			case e.Name.Local == "tab":
				text = append(text, '\t')
			}
			started = started || depth == 2
		case xml.EndElement:
			depth--
		case xml.CharData:
			if depth > 1 {
				text = append(text, e...)
			}
		}
		if len(text) > mostText {
			err = fmt.Errorf("a cell has more than %d MB of text, the most that one may", mostText>>20)
		}
		if err != nil {
			return "", err
		}
	}
	return string(text), nil
}
