package postgres

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/value"
)

// parseArray reads an array as the server prints it. One whose first index isn't 1 is not a list.
func parseArray(text string, items *dbms.Column) (value.Value, bool) {
	p := arrayParser{text: text, items: items}
	list, ok := p.list(0)
	return list, ok && p.at == len(text)
}

type arrayParser struct {
	text  string
	at    int
	items *dbms.Column
}

func (p *arrayParser) takes(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *arrayParser) list(depth int) (value.Value, bool) {
	const mostDimensions = 6
	items := []value.Value{}
	if !p.takes('{') || depth == mostDimensions {
		return value.Nil, false
	}
	for !p.takes('}') {
		if len(items) > 0 && !p.takes(',') {
			return value.Nil, false
		}
		item, ok := p.item(depth)
		if !ok {
			return value.Nil, false
		}
		items = append(items, item)
	}
	return value.OfList(items), true
}

func (p *arrayParser) item(depth int) (value.Value, bool) {
	if strings.HasPrefix(p.text[p.at:], "{") {
		return p.list(depth + 1)
	}
	var text []byte
	if p.takes('"') {
		for !p.takes('"') {
			if p.takes('\\'); p.at == len(p.text) {
				return value.Nil, false
			}
			text, p.at = append(text, p.text[p.at]), p.at+1
		}
	} else {
		length := strings.IndexAny(p.text[p.at:], ",}")
		if length <= 0 {
			return value.Nil, false
		}
		if text, p.at = []byte(p.text[p.at:][:length]), p.at+length; string(text) == "NULL" {
			return value.Nil, true
		}
	}
	item := p.items.Read(value.OfString(value.Borrow(text)), &value.Arena{Copying: true})
	return item, item.Kind() != value.Cell
}

func appendArray(dst []byte, list value.Value) []byte {
	dst = append(dst, '{')
	for i, item := range list.Items() {
		if i > 0 {
			dst = append(dst, ',')
		}
		switch item.Kind() {
		case value.Null:
			dst = append(dst, "NULL"...)
		case value.List:
			dst = appendArray(dst, item)
		default:
			dst = append(dst, '"')
			for _, c := range appendText(nil, item) {
				if c == '"' || c == '\\' {
					dst = append(dst, '\\')
				}
				dst = append(dst, c)
			}
			dst = append(dst, '"')
		}
	}
	return append(dst, '}')
}
