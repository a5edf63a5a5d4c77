package csv

// This file spells one cell for the encoder.

import (
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/format/verbatim"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/quotes"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

var errLoneSurrogate = errors.New("its text holds half of a surrogate pair, as when a string is cut in the middle of an emoji")

// everydayScale is the most decimal places that are written without a thought for limits.
const everydayScale = 32

func (e *encoder) appendValue(dst []byte, v value.Value) (_ []byte, err error) {
	switch kind := v.Kind(); kind {
	case value.Null, value.String, value.Cell:
		s := v.Str()
		if dst = slices.Grow(dst, len(s)+verbatim.Room); verbatim.Copy(dst[len(dst):], s, &e.suspects) {
			return dst[:len(dst)+len(s)], nil
		}
		// A cell is as its file had it, even in the rejects of a file that isn't UTF-8.
		if kind == value.String && text.HasLoneSurrogate(s) {
			return dst, errLoneSurrogate
		}
		return e.appendCell(dst, s), nil
	case value.Long, value.Decimal, value.Exact:
		if d := v.Decimal(); e.plainScalars && uint32(d.Scale()) <= everydayScale {
			return d.AppendPlain(dst), nil
		}
	default:
		if e.plainScalars && kind < value.Bytes {
			return value.AppendText(dst, v)
		}
	}
	if err = e.format(v); err != nil {
		return dst, err
	}
	return e.appendValue(dst, value.OfString(value.Borrow(e.scratch)))
}

// format puts the text of any value in scratch. A number with too many digits to spell is an error.
func (e *encoder) format(v value.Value) (err error) {
	defer func() {
		if caught := recover(); caught != nil {
			exceeded, ok := caught.(*limit.Exceeded)
			if !ok {
				panic(caught)
			}
			err = exceeded
		}
	}()
	e.scratch, err = value.AppendText(e.scratch[:0], v)
	return err
}

// appendRaw appends a cell as another file spelled it.
func (e *encoder) appendRaw(dst []byte, raw string) []byte {
	content, quoted := raw, raw != "" && raw[0] == '"'
	if quoted {
		content = raw[1 : len(raw)-1]
	}
	if dst = slices.Grow(dst, len(content)+verbatim.Room); verbatim.Copy(dst[len(dst):], content, &e.suspects) {
		return dst[:len(dst)+len(content)]
	}
	if quoted && e.needsQuotes(content) {
		return append(dst, raw...)
	}
	return e.appendCell(dst, content)
}

func (e *encoder) appendCell(dst []byte, s string) []byte {
	if e.needsQuotes(s) {
		return appendQuoted(dst, s)
	}
	return append(dst, s...)
}

func (e *encoder) needsQuotes(s string) bool {
	for i := range len(s) {
		if e.special[s[i]] {
			return true
		}
	}
	return false
}

func appendQuoted(dst []byte, s string) []byte {
	return append(quotes.Double(append(dst, '"'), s), '"')
}
