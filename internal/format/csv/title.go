package csv

// This file finds what people put around a table: a title above it, and empty columns beside it.

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
)

// mostTitleLines is how far down a header is looked for.
const mostTitleLines = 20

// skipLines passes a number of lines, whatever they hold.
func (c *cutter) skipLines(ctx context.Context, lines int64) error {
	for ; lines > 0; lines-- {
		line, err := c.peekLine(ctx)
		if err != nil || len(line) == 0 {
			return err
		}
		c.line, c.next = c.line+1, c.next+len(line)
	}
	return nil
}

// skipTitle passes the lines above the header, if the first line plainly isn't one, and says so in notice.
func (c *cutter) skipTitle(ctx context.Context) error {
	data, beyond, err := c.peek(ctx, min(opening, c.mostBytes))
	if err != nil {
		return err
	}
	delimiters := []byte(usualDelimiters)
	if c.delimiter != 0 {
		delimiters = []byte{c.delimiter}
	}
	if size := c.titleSize(data, beyond, delimiters); size > 0 {
		lines := c.countLines(data[:size])
		first := strings.Trim(string(data[:c.lineSize(data)]), usualDelimiters+"\" \r\n")
		c.line, c.next = c.line+int64(lines), c.next+size
		c.notice = fmt.Sprintf("%s: skipped %s above the header on line %d, starting %s (--skip 0 keeps every line)",
			c.name, diag.Count(lines, "line"), c.line, diag.Quote(strings.ToValidUTF8(first, replacement)))
	}
	return nil
}

// candidate is a line as it would be if it were the header, under the delimiter that suits it best.
type candidate struct {
	// filled counts the cells that aren't empty, and leads says that the first is one.
	filled int
	leads  bool
	// heads says that it has several names and that the rows below it fit. figures says that those have a
	// cell that starts with a digit, and numeric that the line itself has a number.
	heads, figures, numeric bool
	// prose says that each delimiter is a comma with a blank after it, and commas that none has one.
	prose, commas bool
}

func (s *syntax) titleSize(data []byte, beyond horizon, delimiters []byte) int {
	var (
		widest, titles int
		apart, offside bool
	)
	for at, lines := 0, 0; lines < mostTitleLines; lines++ {
		size := s.lineSize(data[at:])
		if size == 0 {
			break
		}
		line := data[at : at+size]
		if len(bytes.Trim(line, string(delimiters)+" \t\r\n")) == 0 {
			at, apart = at+size, titles > 0
			continue
		}
		c, ok := bestCandidate(data[at:], beyond, delimiters)
		if !ok {
			break
		}
		if next := data[at+size:]; c.prose && s.lineSize(next) > 0 && isBlank(next[:s.lineSize(next)], ',') {
			c.filled, c.heads = 1, false
		}
		if c.heads {
			plain := widest == 1 && (apart || !offside && (c.figures || c.commas && titles == 1))
			if !c.numeric && !c.prose && (plain || widest < c.filled && apart && c.figures) {
				return at
			}
			// Labelled values, such as a report's date and author, may come before a wider table.
			if c.filled > 2 || titles == 0 && c.figures && !c.numeric {
				break
			}
		}
		widest, titles, offside = max(widest, c.filled), titles+1, offside || !c.leads
		at, apart = at+size, false
	}
	return 0
}

// bestCandidate describes the line that starts data. It fails for a record of several lines.
func bestCandidate(data []byte, beyond horizon, delimiters []byte) (best candidate, ok bool) {
	for _, delimiter := range delimiters {
		s := syntax{delimiter: delimiter, loneCR: true}
		cells, size := s.cells(data, beyond)
		if size > s.lineSize(data) {
			return best, false
		}
		if size == 0 {
			continue
		}
		c, line := candidate{leads: cells[0] != ""}, data[:size]
		for _, cell := range cells {
			if cell != "" {
				c.filled, c.numeric = c.filled+1, c.numeric || spelling.MarksOf(cell) != 0
			}
		}
		s.width = len(cells)
		fit, misfit := s.try(data[size:], beyond)
		below, _ := s.cells(bytes.TrimLeft(data[size:], "\r\n"), beyond)
		c.heads = c.filled > 1 && fit > misfit
		c.figures = slices.ContainsFunc(below, func(cell string) bool { return cell != "" && cell[0]-'0' <= 9 })
		if spaced := bytes.Count(line, []byte(", ")); delimiter == ',' {
			c.prose, c.commas = spaced > 0 && spaced >= c.filled-1, spaced == 0
		}
		if !ok || c.heads && !best.heads || c.heads == best.heads && (c.filled > best.filled || len(cells) > 1 && c.filled == 1 && best.filled == 1) {
			best, ok = c, true
		}
	}
	return best, ok
}

// cells returns the cells of the record that starts data, less outer blanks and quotes, and its size. That is
// 0 if the record is at fault.
func (s *syntax) cells(data []byte, beyond horizon) (cells []string, size int) {
	free := syntax{delimiter: s.delimiter, loneCR: s.loneCR}
	v := free.judge(data, beyond, func(raw []byte) {
		if len(cells) <= MostColumns {
			cells = append(cells, string(bytes.Trim(raw, "\" \t")))
		}
	})
	if v.fault != nil || v.size == 0 {
		return nil, 0
	}
	return cells, v.size
}

// matchRows makes the width that of the opening rows, if they and the header differ only by empty cells at
// the end. One row alone shows nothing, as a stray delimiter in it would look the same.
func (c *cutter) matchRows(ctx context.Context, names []string) error {
	data, beyond, err := c.peek(ctx, min(opening, c.mostBytes))
	if err != nil {
		return err
	}
	width, rows := 0, 0
	for rows < trialRows {
		cells, size := c.cells(data, beyond)
		if size == 0 && beyond != moreToCome && len(data) > 0 {
			return nil
		} else if size == 0 {
			break
		}
		if !isBlank(data[:size], c.delimiter) {
			if len(cells) == len(names) || rows > 0 && len(cells) != width || named(cells) > len(names) || len(cells) < named(names) {
				return nil
			}
			width, rows = len(cells), rows+1
		}
		data = data[size:]
	}
	if rows > 1 && width <= MostColumns {
		c.width = width
	}
	return nil
}

// named returns how many cells there are, less the empty ones at the end.
func named(cells []string) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(cells[n-1]) == "" {
		n--
	}
	return n
}
