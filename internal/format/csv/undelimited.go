package csv

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/quotes"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// This file has the recoders of the layouts that have no delimiter: plain lines and fixed width.

// lineRecoder makes each line one cell.
type lineRecoder struct{ open, heldCR bool }

func (*lineRecoder) finish(dst []byte) ([]byte, error) { return dst, nil }

func (r *lineRecoder) recode(dst, src []byte) ([]byte, error) {
	for line := range bytes.Lines(src) {
		line, whole := bytes.CutSuffix(line, []byte("\n"))
		if !r.open {
			dst = append(dst, '"')
		} else if r.heldCR && len(line) > 0 {
			dst = append(dst, '\r')
		}
		line, r.heldCR = bytes.CutSuffix(line, []byte("\r"))
		if dst, r.open = quotes.Double(dst, value.Borrow(line)), !whole; whole {
			dst = append(dst, '"', '\n')
		}
	}
	return dst, nil
}

// fixedRecoder cuts each line into cells. Text past the last column becomes one more, so the row is ragged.
type fixedRecoder struct {
	widths []Width
	// cell holds that many characters of the column.
	column, characters int
	cell               []byte
	surplus            bool
}

func (*fixedRecoder) finish(dst []byte) ([]byte, error) { return dst, nil }

func (r *fixedRecoder) recode(dst, src []byte) ([]byte, error) {
	for line := range bytes.Lines(src) {
		line, whole := bytes.CutSuffix(line, []byte("\n"))
		for ascii := text.IsASCII(value.Borrow(line)); r.column < len(r.widths); dst = r.endCell(dst) {
			size := r.take(line, ascii)
			if r.cell, line = append(r.cell, line[:size]...), line[size:]; len(r.cell) > MostRecordBytes {
				return dst, errTooLong
			} else if len(line) == 0 {
				break
			}
		}
		for _, c := range line {
			if !r.surplus && c != ' ' && c != '\r' {
				dst, r.surplus = append(dst, ',', '"'), true
			}
			if r.surplus && c != '\r' {
				dst = appendByte(dst, c)
			}
		}
		if whole {
			dst = r.endLine(dst)
		}
	}
	return dst, nil
}

// take counts the characters of a line that the open cell has room for, and returns their size.
func (r *fixedRecoder) take(line []byte, ascii bool) int {
	width := r.widths[r.column].Characters
	if ascii {
		size := min(width-r.characters, len(line))
		r.characters += size
		return size
	}
	for size, c := range line {
		if utf8.RuneStart(c) {
			if r.characters == width {
				return size
			}
			r.characters++
		}
	}
	return len(line)
}

func (r *fixedRecoder) endCell(dst []byte) []byte {
	if r.column > 0 {
		dst = append(dst, ',')
	}
	cell, needsQuotes := r.cell, false
	for len(cell) > 0 && (cell[len(cell)-1] == ' ' || cell[len(cell)-1] == '\r') {
		cell = cell[:len(cell)-1]
	}
	for len(cell) > 0 && (cell[0] == ' ' || cell[0] == '\r') {
		cell = cell[1:]
	}
	for _, c := range cell {
		needsQuotes = needsQuotes || c == ',' || c == '"' || c == '\r'
	}
	if needsQuotes {
		dst = appendQuoted(dst, value.Borrow(cell))
	} else {
		dst = append(dst, cell...)
	}
	r.column, r.characters, r.cell = r.column+1, 0, r.cell[:0]
	return dst
}

func (r *fixedRecoder) endLine(dst []byte) []byte {
	for r.column < len(r.widths) {
		dst = r.endCell(dst)
	}
	if r.surplus {
		dst = append(dst, '"')
	}
	r.column, r.characters, r.surplus = 0, 0, false
	return append(dst, '\n')
}

var errPastWidths = errors.New("the line has text past its last column; check the widths")
