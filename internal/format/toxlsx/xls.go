package toxlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
)

// IsXLS reports whether a file starts as an old Excel workbook does.
func IsXLS(start []byte) bool { return bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0")) }

var errPassword = errors.New("it has a password")

// FromXLS returns the values and the number formats of a workbook, as the bytes of an .xlsx file.
func FromXLS(file []byte) ([]byte, error) {
	stream, err := workbookStream(file)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	b := &book{archive: zip.NewWriter(&out), budget: len(stream)}
	if err := b.convert(stream); err != nil {
		return nil, err
	}
	err = b.finish()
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
			b.addTab(name, hidden)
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

func (b *book) convert(stream []byte) error {
	if err := b.each(stream, b.global); err != nil {
		return err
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
