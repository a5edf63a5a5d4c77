// Package xls turns a workbook of Excel 97 to 2003 into an .xlsx one, so that one reader settles what cells mean.
// Such a workbook has at most 65,536 rows a sheet, and is converted in memory.
package xls

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
)

// MostBytes is the size of the largest workbook.
const MostBytes = 512 << 20

// Is reports whether a file starts as such a workbook does.
func Is(start []byte) bool { return bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0")) }

var errPassword = errors.New("it has a password")

// Convert returns the values and the number formats of a workbook, as the bytes of an .xlsx file.
func Convert(file []byte) ([]byte, error) {
	stream, err := workbookStream(file)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	b := &book{archive: zip.NewWriter(&out), budget: len(stream)}
	if err := b.convert(stream); err != nil {
		return nil, err
	}
	err = b.archive.Close()
	return out.Bytes(), err
}

func workbookStream(file []byte) (stream []byte, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	container, err := mscfb.New(bytes.NewReader(file))
	if err != nil {
		return nil, errors.New("it is damaged or cut short")
	}
	err = errors.New("it is an Office file, but not a workbook")
	for _, entry := range container.File {
		switch {
		case len(entry.Path) > 0:
		case strings.EqualFold(entry.Name, "Workbook") && entry.Size <= int64(len(file)):
			stream = make([]byte, entry.Size)
			if _, err := io.ReadFull(entry, stream); err != nil {
				return nil, errors.New("it is damaged or cut short")
			}
			return stream, nil
		case strings.EqualFold(entry.Name, "Book"):
			err = errors.New("it is from Excel 95 or earlier")
		case entry.Name == "EncryptedPackage":
			err = errPassword
		}
	}
	return nil, err
}

type book struct {
	archive *zip.Writer
	// budget is the bytes of records that are left to read, so that sheets which overlap can't multiply the work.
	budget                           int
	tabs, links, codes, styles, text strings.Builder
	starts                           []int
	from1904                         int
}

// each calls take for the records of one part of the stream, but for those of any chart within it.
func (b *book) each(stream []byte, take func(*record) error) error {
	for depth := 0; ; {
		r, rest, err := next(stream)
		if b.budget -= len(stream) - len(rest); err != nil || b.budget < 0 {
			return errShort
		}
		switch stream = rest; {
		case r.kind == bof:
			depth++
		case depth == 0:
			return errors.New("a sheet doesn't start where it should")
		case r.kind == eof:
			if depth--; depth == 0 {
				return nil
			}
		case depth == 1:
			if err := take(r); err != nil {
				return err
			} else if r.short {
				return errShort
			}
		}
	}
}

func (b *book) global(r *record) error {
	switch r.kind {
	case filePass:
		return errPassword
	case date1904:
		b.from1904 = r.word()
	case format:
		fmt.Fprintf(&b.codes, `<numFmt numFmtId="%d" formatCode="%s"/>`, r.word(), escape(r.text(r.word())))
	case xf:
		r.word()
		fmt.Fprintf(&b.styles, `<xf numFmtId="%d"/>`, r.word())
	case boundSheet:
		start, hidden, kind := r.take(4), r.take(1)&3 != 0, r.take(1)
		if name := r.text(int(r.take(1))); kind == 0 {
			b.starts = append(b.starts, int(start))
			state := map[bool]string{false: "visible", true: "hidden"}[hidden]
			fmt.Fprintf(&b.tabs, `<sheet name="%s" sheetId="%d" state="%s" r:id="s%[2]d"/>`, escape(name), len(b.starts), state)
			b.links.WriteString(link(fmt.Sprint("s", len(b.starts)), "worksheet", fmt.Sprintf("sheet%d.xml", len(b.starts))))
		}
	case sst:
		r.take(4)
		// Some programs count more strings than they write.
		for count := r.take(4); count > 0 && len(r.data)+len(r.more) > 0 && !r.short; count-- {
			b.text.WriteString(`<si><t xml:space="preserve">` + escape(r.text(r.word())) + "</t></si>")
		}
	}
	return nil
}

const (
	relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
)

func link(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, relations, kind, target)
}

func (b *book) convert(stream []byte) error {
	if err := b.each(stream, b.global); err != nil {
		return err
	}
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
	for i, start := range b.starts {
		var s sheet
		err := b.each(stream[min(start, len(stream)):], s.take)
		if err != nil {
			return fmt.Errorf("sheet %d: %w", i+1, err)
		}
		if err := b.write(fmt.Sprintf("xl/sheet%d.xml", i+1), s.xml()); err != nil {
			return err
		}
	}
	return nil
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
