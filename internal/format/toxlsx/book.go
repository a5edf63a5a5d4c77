// Package toxlsx turns workbooks of Excel 97 to 2003 and of OpenDocument into .xlsx ones, in memory, so that one reader
// settles what cells mean.
package toxlsx

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
)

// MostBytes is the size of the largest workbook.
const MostBytes = 512 << 20

type book struct {
	archive *zip.Writer
	// budget is the bytes of records that are left to read, so that sheets which overlap can't multiply the work.
	budget                           int
	tabs, links, codes, styles, text strings.Builder
	sheets                           int
	starts                           []int
	from1904                         int
}

const (
	relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
)

func link(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, relations, kind, target)
}

// addTab lists a sheet, and returns the name of its part.
func (b *book) addTab(name string, hidden bool) string {
	b.sheets++
	state := map[bool]string{false: "visible", true: "hidden"}[hidden]
	fmt.Fprintf(&b.tabs, `<sheet name="%s" sheetId="%d" state="%s" r:id="s%[2]d"/>`, escape(name), b.sheets, state)
	b.links.WriteString(link(fmt.Sprint("s", b.sheets), "worksheet", fmt.Sprintf("sheet%d.xml", b.sheets)))
	return fmt.Sprintf("xl/sheet%d.xml", b.sheets)
}

// finish writes the parts that aren't sheets.
func (b *book) finish() error {
	parts := [][2]string{
		{"_rels/.rels", "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>"},
		{"xl/_rels/workbook.xml.rels", "<Relationships>" + b.links.String() + link("t", "sharedStrings", "strings.xml") + link("f", "styles", "styles.xml") + "</Relationships>"},
		{"xl/workbook.xml", fmt.Sprintf(`<workbook%s xmlns:r="%s"><workbookPr date1904="%d"/><sheets>%s</sheets></workbook>`, main, relations, b.from1904, &b.tabs)},
		{"xl/styles.xml", fmt.Sprintf("<styleSheet%s><numFmts>%s</numFmts><cellXfs>%s</cellXfs></styleSheet>", main, &b.codes, &b.styles)},
		{"xl/strings.xml", fmt.Sprintf("<sst%s>%s</sst>", main, &b.text)},
	}
	for _, part := range parts {
		if err := b.write(part[0], part[1]); err != nil {
			return err
		}
	}
	return b.archive.Close()
}

func (b *book) write(name, content string) error {
	part, err := b.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = io.WriteString(part, content)
	}
	return err
}

// escape spells text for XML. What XML can't hold, and what looks like an escape, is spelled as Excel does: _x000D_.
func escape(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '<' || r == '&' || r == '"' || r == '>':
			fmt.Fprintf(&out, "&#%d;", r)
		case r < ' ' || r == 0xFFFE || r == 0xFFFF || strings.HasPrefix(text[i:], "_x"):
			fmt.Fprintf(&out, "_x%04X_", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
