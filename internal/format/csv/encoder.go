package csv

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/verbatim"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

type encoder struct {
	target    *Target
	delimiter byte
	// separator is the delimiter in a general layout, where it may have any length.
	separator string
	// plainScalars says that no number, date or boolean can hold the delimiter.
	plainScalars bool
	// special holds the bytes that make a cell need quotes.
	special  [256]bool
	suspects verbatim.Suspects
	charset  *encoding.Encoder
	// ending, unless it is empty, ends each line in place of LF. quotesBlank says that no row may look like a blank line.
	ending      string
	quotesBlank bool

	// A row is written by pieces, or by careful if it has a stray. strays is those of the rows still to come.
	pieces, careful []piece
	strays          []uint32

	written []int32
	scratch []byte
}

// piece is one or more neighbouring columns that are written in one way.
type piece struct {
	how    method
	column int
	values []value.Value
	// first and past are positions among the cells of the batch's Text.
	first, past int
}

type method uint8

const (
	formatValue    method = iota
	respellCell           // one cell of Text, with quotes only if it needs them
	copyCells             // a run of cells as they are
	squeezeCells          // a run less its spare quotes
	redelimitCells        // a run that needs no quotes, with other delimiters
	followOptions         // one cell that has a pattern, a policy or a text for null
)

func (t *Target) newEncoder() *encoder {
	d := t.options.Delimiter
	e := &encoder{target: t, delimiter: d, ending: t.options.Ending}
	e.quotesBlank = !t.options.BareNulls && !slices.Contains(t.policies, QuoteNever)
	e.plainScalars = !strings.ContainsRune("+-.:", rune(d)) && !unicode.IsLetter(rune(d)) && !unicode.IsDigit(rune(d))
	e.special['"'], e.special['\r'], e.special['\n'], e.special[d] = true, true, true, true
	if !t.options.NoDelimiter {
		e.separator = cmp.Or(t.options.Separator, string(rune(d)))
	}
	e.suspects = verbatim.NewSuspects(cmp.Or(e.separator, string(rune(d)))[0], '\r')
	if t.charset != nil {
		e.charset = t.charset.NewEncoder()
	}
	return e
}

// plan chooses the quickest way to write the batch's cells.
func (e *encoder) plan(b *record.Batch) {
	t, how := &b.Text, respellCell
	switch {
	case t.Delimiter == e.delimiter && len(t.Spare) == 0:
		how = copyCells
	case t.Delimiter == e.delimiter:
		how = squeezeCells
	case t.Delimiter != 0 && t.NoQuotes && strings.IndexByte(t.Data, e.delimiter) < 0:
		how = redelimitCells
	}
	e.pieces, e.strays = e.divide(e.pieces[:0], b, how), t.Strays
	if len(e.strays) > 0 {
		e.careful = e.divide(e.careful[:0], b, respellCell)
	}
}

// divide appends the pieces of the batch's columns, with the cells of Text written in one way.
func (e *encoder) divide(pieces []piece, b *record.Batch, how method) []piece {
	for i, c := range b.Columns {
		bare := c.Values == nil && how != respellCell && b.Text.NoQuotes
		switch last, policy := len(pieces)-1, e.target.policies[i]; {
		case e.target.options.Null != "" || e.target.patterns[i] != nil || policy != QuoteNeeded && (policy != QuoteNever || !bare):
			pieces = append(pieces, piece{how: followOptions, column: i})
		case c.Values != nil && !c.Verbatim:
			pieces = append(pieces, piece{how: formatValue, column: i, values: c.Values})
		case how != respellCell && last >= 0 && pieces[last].how == how && pieces[last].past == c.Cell:
			pieces[last].past++
		default:
			pieces = append(pieces, piece{how: how, column: i, first: c.Cell, past: c.Cell + 1})
		}
	}
	return pieces
}

// piecesFor returns how to write a row while there are strays left.
func (e *encoder) piecesFor(bounds []uint32) []piece {
	for len(e.strays) > 0 && e.strays[0] <= bounds[0] {
		e.strays = e.strays[1:]
	}
	for i := range e.pieces {
		if p := &e.pieces[i]; len(e.strays) > 0 && e.strays[0] < bounds[p.past] {
			return e.careful
		}
	}
	return e.pieces
}

func (e *encoder) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	e.plan(b)
	if cap(dst) == 0 {
		dst = make([]byte, 0, min(2*len(b.Text.Data), largestChunk*3/2))
	}
	rejected := false
	for row := 0; ; row++ {
		from := row
		var err error
		if e.target.general {
			dst, row, err = e.appendGeneralRows(dst, b, from)
		} else {
			dst, row, err = e.appendRows(dst, b, from)
		}
		if err == nil && !rejected {
			return dst, nil
		}
		if !rejected {
			rejected, e.written = true, e.written[:0]
		}
		for ; from < row; from++ {
			e.written = append(e.written, int32(from))
		}
		if err != nil {
			b.Reject(row, err)
		}
		if err == nil || !keepGoing {
			b.Select(e.written)
			return dst, nil
		}
	}
}

// appendRows appends the rows from one on. It stops at a row that can't be written, and returns which.
func (e *encoder) appendRows(dst []byte, b *record.Batch, row int) (_ []byte, _ int, err error) {
	t, delimiter := &b.Text, e.delimiter
	for ; row < b.Len; row++ {
		start, pieces := len(dst), e.pieces
		var bounds []uint32
		if row < len(t.Rows) {
			if bounds = t.Bounds[t.Rows[row]:]; len(e.strays) > 0 {
				pieces = e.piecesFor(bounds)
			}
		}
		for i := range pieces {
			switch p := &pieces[i]; p.how {
			case copyCells:
				dst = append(dst, t.Data[bounds[p.first]:bounds[p.past]-1]...)
			case formatValue:
				// The usual text is worth sparing a call.
				if v := &p.values[row]; v.Kind() == value.String || v.Kind() == value.Cell {
					if s := v.Str(); len(s)+verbatim.Room <= cap(dst)-len(dst) && verbatim.Copy(dst[len(dst):], s, &e.suspects) {
						dst = dst[:len(dst)+len(s)]
						break
					}
				}
				if dst, err = e.appendValue(dst, p.values[row]); err != nil {
					return dst[:start], row, e.unwritable(p.column, err)
				}
			case followOptions:
				if dst, err = e.appendCellOf(dst, b, row, p.column); err != nil {
					return dst[:start], row, e.unwritable(p.column, err)
				}
			case squeezeCells:
				dst = squeeze(dst, t.Data, t.Spare, int(bounds[p.first]), int(bounds[p.past]-1))
			case respellCell:
				dst = e.appendRaw(dst, t.Data[bounds[p.first]:bounds[p.past]-1])
			case redelimitCells:
				shift := len(dst) - int(bounds[p.first]) - 1
				dst = append(dst, t.Data[bounds[p.first]:bounds[p.past]-1]...)
				for _, bound := range bounds[p.first+1 : p.past] {
					dst[shift+int(bound)] = delimiter
				}
			}
			dst = append(dst, delimiter)
		}
		if len(dst) > start && dst[start] > ' ' && dst[start] != delimiter {
			dst[len(dst)-1] = '\n'
		} else {
			dst = e.endRow(dst, start)
		}
		if e.ending != "" {
			dst = append(dst[:len(dst)-1], e.ending...)
		}
		if e.charset != nil {
			if dst, err = e.transcode(dst, start); err != nil {
				return dst, row, err
			}
		}
	}
	return dst, row, nil
}

func (e *encoder) unwritable(column int, err error) error {
	return fmt.Errorf("field %s can't be written: %w", diag.Quote(e.target.schema[column].Name), err)
}

// endRow ends the row at start, each of whose cells has a delimiter after it. If the row would be taken
// for a blank line, its first cell gets quotes.
func (e *encoder) endRow(dst []byte, start int) []byte {
	if len(dst) == start {
		dst = append(dst, e.delimiter)
	}
	if row := dst[start:]; e.quotesBlank && isBlank(row, e.delimiter) {
		dst = slices.Insert(dst, start+bytes.IndexByte(row, e.delimiter), '"')
		dst = slices.Insert(dst, start, '"')
	}
	dst[len(dst)-1] = '\n'
	return dst
}

// transcode converts dst from start on to the target's encoding, or else drops it.
func (e *encoder) transcode(dst []byte, start int) ([]byte, error) {
	if e.charset == nil || e.target.keepsASCII && text.IsASCII(value.Borrow(dst[start:])) {
		return dst, nil
	}
	e.scratch = append(e.scratch[:0], dst[start:]...)
	dst, read, err := transform.Append(e.charset, dst[:start], e.scratch)
	if err != nil {
		r, _ := utf8.DecodeRune(e.scratch[read:])
		return dst[:start], fmt.Errorf("%s has no %s (%U); write the file in another encoding, such as utf-8", e.target.options.Encoding, diag.Quote(string(r)), r)
	}
	return dst, nil
}
