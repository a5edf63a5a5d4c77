package xlsx

// This file turns a sheet's XML into rows of the compact form.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// mostRowNumber leaves room for programs that pass Excel's limit.
	mostRowNumber = 16 * MostRows
	mostMerges    = 10_000
)

// parser reads one sheet.
type parser struct {
	*scanner
	book   *book
	sheet  *Sheet
	lookup lookup
	arena  value.Arena

	// place is the cell that is being read, and stored the last row that wasn't blank.
	place  Place
	stored int
	row    row
	filled bool
	// content and formula hold those of a cell, and scratch what is made of the content.
	content, formula, scratch []byte
}

// rawCell is a cell as the XML has it.
type rawCell struct {
	// kind is the first letter of its type, or f for a formula's string.
	kind  byte
	style int
	// text has been unescaped. given says that there is one.
	text              string
	given, hasFormula bool
}

func (p *parser) read() {
	p.row = make(row, rowHeader)
	for p.next() {
		switch {
		case p.at("row"):
			p.readRow()
		case p.at("mergeCell") && len(p.sheet.merges) < mostMerges:
			if merge, err := ParseRange(p.raw("ref")); err == nil {
				p.sheet.merges = append(p.sheet.merges, merge)
			}
		}
	}
}

func (p *parser) readRow() {
	number, ok := p.place.Row+1, true
	if given := p.raw("r"); given != "" {
		number, ok = smallNumber(given)
	}
	if !ok || number <= p.place.Row || number > mostRowNumber {
		p.fail(fmt.Errorf("the next row has the number %s", diag.Quote(cmp.Or(p.raw("r"), "past the last"))))
		return
	}
	p.place, p.row, p.filled = Place{Row: number}, p.row[:rowHeader], false
	for depth := p.inside(); p.err == nil; {
		if p.depth == depth && p.readUsualCell() {
			continue
		}
		if !p.within(depth) {
			break
		}
		if p.at("c") {
			p.readCell()
		}
	}
	if p.filled && p.err == nil {
		p.keepRow()
	}
}

func (p *parser) keepRow() {
	rows := &p.book.rows
	for p.stored++; p.book.options.KeepBlank && p.stored < p.place.Row && rows.size > p.sheet.rows.at; p.stored++ {
		empty := make(row, rowHeader)
		empty.seal(p.stored)
		p.fail(rows.add(empty))
	}
	p.stored = p.place.Row
	p.row.seal(p.stored)
	// A long string that many cells share can grow as a packed part does.
	if p.fail(rows.add(p.row)); uint64(rows.size) > 4*p.book.most {
		p.fail(errBomb)
	}
}

// readUsualCell takes the next cell if it is spelled as most programs spell one with no formula.
func (p *parser) readUsualCell() bool {
	const opening = `<c r="`
	s := p.rest
	if len(s) < len(opening) || s[:len(opening)] != opening {
		return false
	}
	at, column := len(opening), 0
	for ; at < len(s) && s[at]-'A' < 26 && column <= MostColumns; at++ {
		column = column*26 + int(s[at]-'A') + 1
	}
	for at < len(s) && s[at]-'0' <= 9 {
		at++
	}
	var c rawCell
	for at+len(`" s="0`) < len(s) && s[at] == '"' && s[at+1] == ' ' && s[at+3] == '=' && s[at+4] == '"' {
		key, start := s[at+2], at+5
		for at = start; at < len(s) && s[at] != '"'; {
			at++
		}
		ok := key == 't'
		if ok {
			c.kind = kindLetter(s[start:at])
		} else if key == 's' {
			c.style, ok = smallNumber(s[start:at])
		}
		if !ok {
			return false
		}
	}
	switch s = s[at:]; {
	case strings.HasPrefix(s, `"><v>`):
		c.text, s, c.given = upTo(s[len(`"><v>`):], "</v></c>")
	case strings.HasPrefix(s, `"><is><t>`) && c.kind == 'i':
		c.text, s, c.given = upTo(s[len(`"><is><t>`):], "</t></is></c>")
	case strings.HasPrefix(s, `"/>`):
		p.rest = s[len(`"/>`):]
		p.moveTo(column)
		return true
	}
	if !c.given {
		return false
	}
	if p.rest = s; !isPlain(c.text) {
		var err error
		p.content, err = appendText(p.content[:0], c.text)
		c.text = value.Borrow(p.content)
		p.fail(err)
	}
	if p.moveTo(column) {
		p.keep(&c)
	}
	return true
}

func kindLetter(name string) byte {
	switch name {
	case "", "n":
		return 0
	case "str":
		return 'f'
	case "s", "inlineStr", "b", "e", "d":
		return name[0]
	}
	return '?'
}

// readCell reads the cell that the tag opens.
func (p *parser) readCell() {
	c, column := rawCell{kind: kindLetter(p.raw("t"))}, p.place.Column+1
	c.style, _ = smallNumber(p.raw("s"))
	if given := p.raw("r"); given != "" {
		place, _ := parsePlace(given)
		column = place.Column
	}
	wanted := p.moveTo(column)
	p.content, p.formula = p.content[:0], append(p.formula[:0], '=')
	for depth := p.inside(); p.within(depth); {
		switch {
		case p.at("v") && !c.given:
			p.content, c.given = p.appendContent(p.content), true
		case p.at("is"):
			p.content, c.given, c.kind = p.appendRich(p.content[:0]), true, 'i'
		case p.at("f"):
			p.formula, c.hasFormula = p.appendContent(p.formula), true
		case p.opens:
			p.skip()
		}
	}
	if c.text = value.Borrow(p.content); wanted {
		p.keep(&c)
	}
}

var errDisorder = errors.New("the cell after it is out of order, or in no column")

// moveTo goes on to the cell in a column, and reports whether that is in the range.
func (p *parser) moveTo(column int) bool {
	if column <= p.place.Column || column > MostColumns {
		p.fail(errDisorder)
		return false
	}
	p.place.Column = column
	return p.book.area.holds(p.place)
}

// keep adds a cell to the row, unless it is null.
func (p *parser) keep(raw *rawCell) {
	c := cell{column: p.place.Column}
	switch empty := !raw.given || raw.text == "" && raw.kind != 'f' && raw.kind != 'i'; {
	case empty && raw.hasFormula:
		c.kind, c.text = uncached, value.Borrow(p.formula)
	case empty, raw.text == "" && raw.hasFormula:
		return
	case raw.hasFormula && raw.text == "0" && raw.kind == 0 && p.book.uncalculated:
		c.kind = unsure
	default:
		if err := p.convert(&c, raw); err != nil {
			p.fail(err)
			return
		}
		p.book.calculated = p.book.calculated || raw.hasFormula
	}
	if c.kind <= spelled {
		if null := p.book.options.Null; null != "" && c.text == null {
			p.filled = true
			return
		}
		if isBlank(c.text) {
			c.kind = blank
		}
	}
	if p.row, p.filled = c.appendTo(p.row), p.filled || c.kind != blank; len(p.row) > mostRowBytes {
		p.fail(fmt.Errorf("the row has more than %d MB, the most that one may hold", mostRowBytes>>20))
	}
}

func (p *parser) convert(c *cell, raw *rawCell) (err error) {
	l := &p.book.plain
	if raw.style < len(p.book.looks) {
		l = &p.book.looks[raw.style]
	} else if raw.style > 0 {
		return fmt.Errorf("the cell has the style %d, which the workbook lacks", raw.style)
	}
	switch raw.kind {
	case 0:
		return c.setNumber(raw.text, l, p.book.from1904, &p.scratch)
	case 's':
		number, ok := smallNumber(value.Trim(raw.text))
		if !ok || number >= p.book.strings.count {
			return fmt.Errorf("the cell has the string %s, which the workbook lacks", diag.Quote(raw.text))
		}
		if c.kind, c.n = shared, int64(number); p.book.strings.isUnusual(number) {
			p.arena.Reset()
			c.kind = inline
			c.text, err = p.lookup.text(c.n, &p.arena)
		}
	case 'i', 'f':
		c.kind, c.text = inline, raw.text
	case 'e':
		c.kind, c.text = spelled, raw.text
	case 'd':
		c.setISO(raw.text, l)
	case 'b':
		if c.kind = boolean; raw.text == "1" || strings.EqualFold(raw.text, "true") {
			c.n = 1
		} else if raw.text != "0" && !strings.EqualFold(raw.text, "false") {
			err = fmt.Errorf("%s is neither true nor false", diag.Quote(raw.text))
		}
	default:
		err = errors.New("the cell is of an unknown type")
	}
	return err
}

// holds reports whether a place is in a range that has no open end.
func (r *Range) holds(p Place) bool {
	return p.Column >= r.First.Column && p.Column <= r.Last.Column && p.Row >= r.First.Row && p.Row <= r.Last.Row
}
