package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/rowsmith/rowsmith/internal/diag"
)

const (
	maxSize  = 64 << 20
	maxDepth = 200
)

// Read returns the root element of a file.
func Read(path string) (*Element, error) {
	data, err := readFile(path)
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("can't read %s: %w", path, err)
	}
	return Parse(path, data)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(data) > maxSize {
		return nil, fmt.Errorf("it is larger than %d MB", maxSize>>20)
	}
	return data, err
}

// Parse returns the root element of a document. Entities other than XML's own are refused, so nothing expands.
func Parse(name string, data []byte) (*Element, error) {
	src, start, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(strings.NewReader(src.Text[start:]))
	damaged := func(offset int, format string, args ...any) error {
		at := diag.Span{Source: src, Start: offset, End: offset}
		line, _ := at.Position()
		return diag.Errorf(at, "%s line %d: the XML is damaged: %s", name, line, fmt.Sprintf(format, args...))
	}
	document := &Element{}
	open, texts := []*Element{document}, [][]byte{nil}
	for {
		offset := start + int(decoder.InputOffset())
		token, err := decoder.RawToken()
		end := start + int(decoder.InputOffset())
		top := len(open) - 1
		syntax, _ := errors.AsType[*xml.SyntaxError](err)
		switch {
		case top > 0 && (errors.Is(err, io.EOF) || syntax != nil && strings.HasPrefix(syntax.Msg, "unexpected EOF")):
			return nil, damaged(len(strings.TrimRight(src.Text, " \t\r\n")), "the file ends inside %s", open[top].opened())
		case errors.Is(err, io.EOF) && len(document.Children) == 0:
			return nil, damaged(offset, "it has no element")
		case errors.Is(err, io.EOF):
			return document.Children[0], nil
		case syntax != nil:
			return nil, damaged(max(offset, end-1), "%s", syntax.Msg)
		case err != nil:
			return nil, damaged(offset, "%v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if top == 0 && len(document.Children) > 0 {
				return nil, damaged(offset, "<%s> comes after the end of the document", token.Name.Local)
			} else if top >= maxDepth {
				return nil, damaged(offset, "elements are nested more than %d deep", maxDepth)
			}
			e := &Element{Tag: token.Name.Local, At: diag.Span{Source: src, Start: offset, End: end}}
			open[top].Children = append(open[top].Children, e)
			open, texts = append(open, e), append(texts, nil)
		case xml.EndElement:
			if top == 0 {
				return nil, damaged(offset, "</%s> closes nothing", token.Name.Local)
			} else if token.Name.Local != open[top].Tag {
				return nil, damaged(offset, "</%s> doesn't close %s", token.Name.Local, open[top].opened())
			}
			if len(open[top].Children) == 0 {
				open[top].text = string(texts[top])
			}
			open, texts = open[:top], texts[:top]
		case xml.CharData:
			if rest := bytes.TrimLeft(token, " \t\r\n"); top == 0 && len(rest) > 0 {
				return nil, damaged(max(offset, end-len(rest)), "there is text outside the root element")
			}
			texts[top] = append(texts[top], token...)
		}
	}
}

func (e *Element) opened() string {
	line, _ := e.At.Position()
	return fmt.Sprintf("<%s>, which starts on line %d", e.Tag, line)
}

// decode returns the text in UTF-8, and where it goes on after the XML declaration.
func decode(name string, data []byte) (src *diag.Source, start int, err error) {
	declaration := regexp.MustCompile(`^\s*<\?xml\s(?:[^>]*?encoding\s*=\s*["']([^"']*)["'])?[^>]*\?>`)
	var charset encoding.Encoding
	switch head := string(data[:min(len(data), 3)]); {
	case head == "\xef\xbb\xbf":
		data = data[3:]
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "<\x00"):
		charset = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(head, "\xfe\xff"), strings.HasPrefix(head, "\x00<"):
		charset = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	default:
		if found := declaration.FindSubmatch(data); found != nil && len(found[1]) > 0 && !bytes.HasPrefix(bytes.ToLower(found[1]), []byte("utf")) {
			if charset, err = htmlindex.Get(string(found[1])); err != nil {
				return nil, 0, fmt.Errorf("%s line 1: the encoding %s is not supported", name, diag.Quote(string(found[1])))
			}
		}
	}
	if charset != nil {
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return nil, 0, fmt.Errorf("can't read %s: %w", name, err)
		}
	}
	src = &diag.Source{Name: name, Text: string(data)}
	for i, r := range src.Text {
		if r == utf8.RuneError && !strings.HasPrefix(src.Text[i:], "\uFFFD") {
			at := diag.Span{Source: src, Start: i, End: i + 1}
			line, _ := at.Position()
			return nil, 0, diag.Errorf(at, "%s line %d: the XML is damaged: a byte is not UTF-8", name, line).
				Hint(`name the file's encoding in its first line, as in <?xml version="1.0" encoding="windows-1252"?>`)
		}
	}
	return src, len(declaration.Find(data)), nil
}
