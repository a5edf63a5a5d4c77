package csv

// This file writes the layouts other than plain CSV, a cell at a time.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/verbatim"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// arrange settles which column each cell of a row comes from, and checks that the layout holds them all.
func (t *Target) arrange() error {
	if t.options.Lines && len(t.schema) > 1 {
		return fmt.Errorf("a file of lines has one column, but there are %d", len(t.schema))
	}
	t.order = nil
	for _, w := range t.options.Widths {
		column, err := t.schema.Need(w.Name)
		if err != nil {
			return err
		}
		t.order = append(t.order, column)
	}
	for column, field := range t.schema {
		if len(t.options.Widths) == 0 {
			t.order = append(t.order, column)
		} else if !slices.Contains(t.order, column) {
			return fmt.Errorf("field %s has no width", diag.Quote(field.Name))
		}
	}
	return nil
}

func (t *Target) choosePolicies() error {
	t.policies = slices.Repeat([]Policy{t.options.Policy}, len(t.schema))
	for _, name := range t.options.Quoted {
		column, err := t.schema.Need(name)
		if err != nil {
			return fmt.Errorf("a column to be quoted is missing: %w", err)
		}
		t.policies[column] = QuoteAlways
	}
	return nil
}

// appendGeneralRows is appendRows for any layout.
func (e *encoder) appendGeneralRows(dst []byte, b *record.Batch, row int) (_ []byte, _ int, err error) {
	cell := func(dst []byte, column int) ([]byte, error) { return e.appendCellOf(dst, b, row, column) }
	for ; row < b.Len; row++ {
		start := len(dst)
		if dst, err = e.appendGeneralRow(dst, cell); err == nil {
			dst, err = e.transcode(dst, start)
		}
		if err != nil {
			return dst[:start], row, err
		}
	}
	return dst, row, nil
}

// appendGeneralRow appends a row, each of whose cells appendCell appends.
func (e *encoder) appendGeneralRow(dst []byte, appendCell func(dst []byte, column int) ([]byte, error)) (_ []byte, err error) {
	options, start := &e.target.options, len(dst)
	blank, firstEnd := e.quotesBlank, start
	for i, column := range e.target.order {
		if i > 0 && !options.headerless() {
			dst = append(dst, e.separator...)
		}
		cell := len(dst)
		if dst, err = appendCell(dst, column); err == nil && options.headerless() {
			dst, err = options.fitUndelimited(dst, cell, i)
		}
		if err != nil && column < 0 {
			return dst, fmt.Errorf("the text for null can't be written: %w", err)
		} else if err != nil {
			return dst, e.unwritable(column, err)
		}
		if blank = blank && isBlank(dst[cell:], ' '); i == 0 {
			firstEnd = len(dst)
		}
	}
	if quote, quoting := options.quote(); blank && quoting && !options.headerless() && !options.NoDelimiter {
		dst = slices.Insert(slices.Insert(dst, firstEnd, quote), start, quote)
	}
	return options.endLine(dst), nil
}

// appendCellOf appends one cell as the options say. The column -1 is null.
func (e *encoder) appendCellOf(dst []byte, b *record.Batch, row, column int) ([]byte, error) {
	if column < 0 {
		return e.appendText(dst, e.target.options.Null, column, QuoteNeeded)
	}
	s, quotedUpTo, err := e.textOf(b.Value(row, column), column)
	if err != nil {
		return dst, err
	}
	return e.appendText(dst, s, column, quotedUpTo)
}

// appendText appends a cell that gets quotes in any case from the policies up to one.
func (e *encoder) appendText(dst []byte, s string, column int, quotedUpTo Policy) ([]byte, error) {
	options, policy := &e.target.options, QuoteNeeded
	if column >= 0 {
		policy = e.target.policies[column]
	}
	if policy == QuoteNever || options.BareNulls && s == "" || options.headerless() {
		return append(dst, s...), nil
	}
	quoted, start := policy != QuoteNeeded && policy <= quotedUpTo, len(dst)
	if dst = slices.Grow(dst, len(s)+verbatim.Room+2); quoted {
		dst = append(dst, '"')
	}
	if options.Quoting != (Quoting{}) || !verbatim.Copy(dst[len(dst):], s, &e.suspects) {
		return options.appendCell(dst[:start], s, e.separator, quoted)
	}
	if dst = dst[:len(dst)+len(s)]; quoted {
		dst = append(dst, '"')
	}
	return dst, nil
}

// textOf returns the text of a value, and the last policy that gives it quotes in any case.
func (e *encoder) textOf(v value.Value, column int) (string, Policy, error) {
	kind, policy := v.Kind(), QuoteAlways
	if kind == value.Null || kind == value.Cell && v.Str() == "" {
		return e.target.options.Null, QuoteNeeded, nil
	}
	if patterns := e.target.patterns[column]; patterns != nil {
		if respelled, err := e.respell(v, &e.target.schema[column], patterns); respelled || err != nil {
			return value.Borrow(e.scratch), policy, err
		}
	}
	if t := e.target.schema[column].Type; kind == value.String || kind == value.Cell && (t <= record.String || t == record.Any) {
		policy = QuoteText
	}
	var s string
	if kind == value.Cell || kind == value.String {
		s = v.Str()
	} else if err := e.format(v); err != nil {
		return "", policy, err
	} else {
		s = value.Borrow(e.scratch)
	}
	if kind != value.Cell && text.HasLoneSurrogate(s) {
		return "", policy, errLoneSurrogate
	}
	return s, policy, nil
}

// fitUndelimited pads the cell that starts at start and ends dst, and checks that it fits.
func (l *Layout) fitUndelimited(dst []byte, start, cell int) ([]byte, error) {
	s := value.Borrow(dst[start:])
	if strings.IndexByte(s, '\n') >= 0 {
		return dst, errors.New("it holds a line break")
	} else if l.Lines {
		return dst, nil
	}
	width, size := l.Widths[cell].Characters, len(s)
	if !text.IsASCII(s) {
		size = utf8.RuneCountInString(s)
	}
	if size > width {
		return dst, fmt.Errorf("%s is longer than its width, %d", diag.Quote(s), width)
	}
	const blanks = "                                "
	for ; size < width; size += len(blanks) {
		dst = append(dst, blanks[:min(width-size, len(blanks))]...)
	}
	return dst, nil
}

// splits reports whether a reader would end a bare cell too soon, as where its end and the delimiter overlap.
func splits(s, delimiter string) bool {
	for size := 1; size < len(delimiter); size++ {
		if strings.HasSuffix(s, delimiter[:size]) && strings.HasPrefix(delimiter, delimiter[size:]) {
			return true
		}
	}
	return delimiter != "" && strings.Contains(s, delimiter) || strings.IndexByte(s, '\n') >= 0 || strings.IndexByte(s, '\r') >= 0
}

func (q Quoting) appendCell(dst []byte, s, delimiter string, quoted bool) ([]byte, error) {
	quote, quoting := q.quote()
	split := splits(s, delimiter)
	if split && !quoting && q.Escape == 0 {
		return dst, errors.New("it holds the delimiter or a line break, and there is neither a quote nor an escape")
	}
	if quoted = quoting && (quoted || split || strings.IndexByte(s, quote) >= 0); !quoted && q.Escape == 0 {
		return append(dst, s...), nil
	}
	if quoted {
		dst = append(dst, quote)
	}
	for i := range len(s) {
		switch c := s[i]; {
		case quoted && c == quote && q.Escape == 0:
			dst = append(dst, quote)
		case q.Escape == 0:
		case c == q.Escape, quoted && c == quote, !quoting && (delimiter != "" && c == delimiter[0] || c == '\r' || c == '\n'):
			dst = append(dst, q.Escape)
		}
		dst = append(dst, s[i])
	}
	if quoted {
		dst = append(dst, quote)
	}
	return dst, nil
}
