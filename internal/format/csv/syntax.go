package csv

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// syntax is how one file is laid out.
type syntax struct {
	delimiter byte
	// loneCR says that a CR ends a line even with no LF after it.
	loneCR bool
	// width is the cells of a row, or 0 while that isn't known.
	width    int
	noHeader bool
	// fixed says that the cells were cut by their widths.
	fixed bool
	// named says that the width is that of a list of columns, and separator is the file's own delimiter, if it was replaced.
	named             bool
	separator         string
	padShort, cutLong bool
	keepBlank         bool
}

// tolerates reports whether a row that is ragged may have that many cells.
func (s *syntax) tolerates(cells int) bool {
	return s.padShort && cells < s.width || s.cutLong && cells > s.width
}

// horizon says what lies past the bytes in hand.
type horizon uint8

const (
	moreToCome horizon = iota
	endOfInput
	// endMidLine is the end of an input whose last line had no break until the cutter gave it one.
	endMidLine
	// recordLimit is as far as a record may reach.
	recordLimit
)

// verdict is what judge says of a record.
type verdict struct {
	// size counts the line break. It is 0 if the bytes in hand don't settle the record.
	size  int
	cells int
	fault error
}

// judge reads the record that starts data, and gives each raw cell to visit unless that is nil.
//
// When a record of several lines is at fault, the likeliest cause is a stray quote on its first line. The
// verdict then covers only that line, so that the rows below it are still read.
func (s *syntax) judge(data []byte, beyond horizon, visit func(raw []byte)) verdict {
	var (
		cells    int
		spanning int // the first cell that holds a line break, counted from 1
		opened   int // where that cell starts
	)
	for at := 0; ; at++ {
		start := at
		cells++
		if at < len(data) && data[at] == '"' {
			if at = closingQuote(data, at) + 1; at == 0 || at == len(data) {
				return s.unclosed(data, beyond, cmp.Or(spanning, cells))
			}
			if s.holdsBreak(data[start:at]) {
				if spanning == 0 {
					spanning, opened = cells, start
				} else if s.width > 0 && cells > s.width {
					return s.firstLine(data, unclosedError(spanning))
				}
			}
		} else {
			for at < len(data) && data[at] != s.delimiter && (data[at] > '\r' || s.breakAt(data, at) == 0) {
				at++
			}
		}
		if at == len(data) || data[at] == '\r' && at+1 == len(data) {
			if spanning > 0 && beyond == recordLimit {
				return s.unclosed(data, beyond, spanning)
			}
			return verdict{}
		}
		lineBreak := s.breakAt(data, at)
		if lineBreak == 0 && data[at] != s.delimiter {
			return s.firstLine(data, s.afterQuoteError(data[:at], cells, spanning))
		}
		if visit != nil {
			visit(data[start:at])
		}
		if lineBreak == 0 {
			continue
		}
		v := verdict{size: at + lineBreak, cells: cells}
		if s.width > 0 && cells != s.width {
			if spanning > 0 && s.hidesRows(data[:v.size], opened, spanning) {
				return s.firstLine(data, unclosedError(spanning))
			}
			if !s.tolerates(cells) {
				v.fault = s.raggedError(cells)
			}
		}
		return v
	}
}

// closingQuote returns where the quote at open is closed, or -1.
func closingQuote(data []byte, open int) int {
	for at := open + 1; ; at += 2 {
		next := bytes.IndexByte(data[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; at+1 == len(data) || data[at+1] != '"' {
			return at
		}
	}
}

// breakAt returns the length of the line break at a position, or 0 if there is none.
func (s *syntax) breakAt(data []byte, at int) int {
	switch {
	case data[at] == '\n':
		return 1
	case data[at] != '\r':
		return 0
	case at+1 < len(data) && data[at+1] == '\n':
		return 2
	case s.loneCR:
		return 1
	}
	return 0
}

func (s *syntax) holdsBreak(data []byte) bool {
	return bytes.IndexByte(data, '\n') >= 0 || s.loneCR && bytes.IndexByte(data, '\r') >= 0
}

// lineSize returns the length of the first line with its break, or 0 if data doesn't hold it all.
func (s *syntax) lineSize(data []byte) int {
	if !s.loneCR {
		return bytes.IndexByte(data, '\n') + 1
	}
	at := bytes.IndexAny(data, "\r\n")
	if at < 0 || data[at] == '\r' && at+1 == len(data) {
		return 0
	}
	return at + s.breakAt(data, at)
}

func (s *syntax) countLines(data []byte) (lines int) {
	lines = bytes.Count(data, []byte("\n"))
	if s.loneCR {
		lines += bytes.Count(data, []byte("\r")) - bytes.Count(data, []byte("\r\n"))
	}
	return lines
}

func (s *syntax) firstLine(data []byte, fault error) verdict {
	return verdict{size: s.lineSize(data), fault: fault}
}

func (s *syntax) unclosed(data []byte, beyond horizon, cell int) verdict {
	v := s.firstLine(data, unclosedError(cell))
	switch {
	case beyond == moreToCome:
		return verdict{}
	case beyond == recordLimit:
		v.fault = fmt.Errorf("the quote that opens cell %d isn't closed within %d MB, the most that a row may hold; %s", cell, MostRecordBytes>>20, quoteCure)
	case beyond == endMidLine && v.size == len(data):
		v.fault = &record.Fatal{Err: fmt.Errorf("the input ends inside the quote that opens cell %d, so it seems to be cut short; get the whole file, or close the quote", cell)}
	}
	return v
}

// hidesRows reports whether a ragged record of several lines is better explained by a stray quote at
// opened: that is, if its first line, or a line that the quote takes in whole, would be a row.
func (s *syntax) hidesRows(data []byte, opened, cell int) bool {
	quoted := data[opened:closingQuote(data, opened)]
	for before := cell - 1; ; before = 0 {
		size := s.lineSize(data[opened:])
		if size == 0 || size > len(quoted) {
			return false
		}
		if before+bytes.Count(quoted[:size], []byte{s.delimiter})+1 == s.width {
			return true
		}
		opened, quoted = opened+size, quoted[size:]
	}
}

// isBlank reports whether a line holds nothing but blanks and delimiters.
func isBlank(line []byte, delimiter byte) bool {
	for _, c := range line {
		if c != delimiter && c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return false
		}
	}
	return true
}

const quoteCure = `close it, or if it is data, put the cell in quotes and write each quote in it as ""`

func unclosedError(cell int) error {
	return fmt.Errorf("the quote that opens cell %d is never closed; %s", cell, quoteCure)
}

func (s *syntax) afterQuoteError(before []byte, cell, spanning int) error {
	if spanning > 0 {
		return fmt.Errorf("the quote that opens cell %d isn't closed on this line, and %s further down there is text after a closing quote; %s",
			spanning, diag.Count(s.countLines(before), "line"), quoteCure)
	}
	return fmt.Errorf(`cell %d has text after its closing quote; put the whole cell in quotes and write each quote in it as ""`, cell)
}

func (s *syntax) raggedError(cells int) error {
	if s.fixed {
		return errPastWidths
	}
	model, cure := "the header", "add the missing cells, which may be empty, and put quotes around any cell that holds a line break"
	if s.named {
		model = "the list of columns"
	} else if s.noHeader {
		model = "the first row"
	}
	if cells > s.width {
		cure = "put quotes around any cell that holds " + strconv.Quote(cmp.Or(s.separator, string(rune(s.delimiter)))) + ", or name the right delimiter with --delimiter"
	}
	return fmt.Errorf("the row has %s but %s has %d; %s", diag.Count(cells, "cell"), model, s.width, cure)
}

// encodingError explains the first bytes of a record that aren't UTF-8. decoded names the encoding that the
// input was converted from, if it was.
func encodingError(data []byte, decoded string) error {
	if decoded != "" {
		return fmt.Errorf("the row has bytes that aren't %s; name the file's true encoding with --encoding", decoded)
	}
	bad := data[utf8check.FirstFault(value.Borrow(data))]
	return fmt.Errorf("the byte 0x%02X isn't UTF-8; name the file's encoding with --encoding, such as --encoding windows-1252", bad)
}

var errTooLong = fmt.Errorf("the row is longer than %d MB, the most that one may hold; check that this is a text file with line breaks", MostRecordBytes>>20)

var errFooterTooLong = fmt.Errorf("the lines that may be the footer are longer than %d MB, the most that it may hold", MostRecordBytes>>20)
