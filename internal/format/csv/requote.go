package csv

import (
	"bytes"
	"fmt"
)

// quoteRecoder reads another quote, or none, an escape, and a delimiter of any length.
type quoteRecoder struct {
	Quoting
	// separator is the file's delimiter, which becomes delimiter. held is what may be the start of one.
	delimiter       byte
	separator, held []byte
	name            string
	// opened is the line of the last opening quote.
	line, opened int64

	state   cellState
	escaped bool
	// blanks holds those that start a cell, so that a blank line stays one.
	blanks []byte
	// special holds the bytes that may be more than data.
	special [256]bool
}

type cellState uint8

const (
	atStart cellState = iota
	inBare
	inQuotes
	pastQuote
)

func (r *quoteRecoder) finish(dst []byte) ([]byte, error) {
	if r.state != atStart {
		return dst, fmt.Errorf("%s line %d: the input ends inside a quote or after an escape; get the whole file, or close the quote", r.name, r.opened)
	}
	return dst, nil
}

func (r *quoteRecoder) recode(dst, src []byte) ([]byte, error) {
	quote, quoting := r.quote()
	if len(r.held) > 0 {
		src, r.held = append(r.held, src...), nil
	}
	for at := 0; at < len(src); at++ {
		if dst, at = r.appendOrdinary(dst, src, at); at == len(src) {
			break
		}
		c, escaped := src[at], r.escaped
		isQuote, ends := quoting && c == quote, c == '\n' || c == '\r'
		switch rest := src[at:]; {
		case c != r.separator[0]:
		case escaped:
			ends = true
		case r.state == inQuotes:
		case bytes.HasPrefix(rest, r.separator):
			c, ends, at = r.delimiter, true, at+len(r.separator)-1
		case bytes.HasPrefix(r.separator, rest):
			r.held = bytes.Clone(rest)
			return dst, nil
		}
		if r.escaped = false; escaped && !isQuote && !ends && c != r.Escape {
			dst = appendByte(dst, r.Escape)
		}
		switch {
		case escaped:
			dst = appendByte(dst, c)
		case r.state == pastQuote && isQuote:
			dst, r.state = appendByte(dst, c), inQuotes
		case r.state == pastQuote && !ends:
			return dst, fmt.Errorf("%s line %d: there is text after the close of the quote that opens on line %d", r.name, r.line, r.opened)
		case r.state == inQuotes && isQuote:
			r.state = pastQuote
		case r.state != inQuotes && ends:
			if r.state != atStart {
				dst = append(dst, '"')
			}
			dst, r.blanks, r.state = append(append(dst, r.blanks...), c), r.blanks[:0], atStart
		case r.state == atStart && isQuote && len(r.blanks) == 0:
			dst, r.state, r.opened = append(dst, '"'), inQuotes, r.line
		case r.state == atStart && c == ' ' && len(r.blanks) < smallestChunk:
			r.blanks = append(r.blanks, c)
		default:
			if r.state == atStart {
				dst, r.blanks, r.state, r.opened = append(append(dst, '"'), r.blanks...), r.blanks[:0], inBare, r.line
			}
			if r.escaped = r.Escape != 0 && c == r.Escape; !r.escaped {
				dst = appendByte(dst, c)
			}
		}
		if c == '\n' {
			r.line++
		}
	}
	return dst, nil
}

// appendOrdinary takes the bytes from one on that leave the state as it is: the text of an open cell, or whole cells
// that need no quotes. It returns where they end.
func (r *quoteRecoder) appendOrdinary(dst, src []byte, at int) ([]byte, int) {
	for !r.escaped && r.state != pastQuote && len(r.blanks) == 0 {
		end := at
		for end < len(src) && !r.special[src[end]] {
			end++
		}
		switch rest := src[end:]; {
		case r.state != atStart:
			return append(dst, src[at:end]...), end
		case len(rest) == 0 || src[at] == ' ':
			return dst, at
		case rest[0] == '\n' || rest[0] == '\r':
			return append(dst, src[at:end]...), end
		case !bytes.HasPrefix(rest, r.separator):
			return dst, at
		}
		dst, at = append(append(dst, src[at:end]...), r.delimiter), end+len(r.separator)
	}
	return dst, at
}
