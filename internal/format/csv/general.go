package csv

// This file writes the layouts other than plain CSV, a cell at a time.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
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
	at := func(column int) (string, Policy, error) { return e.textOf(b, row, column) }
	for ; row < b.Len; row++ {
		start := len(dst)
		if dst, err = e.appendGeneralRow(dst, at); err == nil {
			dst, err = e.transcode(dst, start)
		}
		if err != nil {
			return dst[:start], row, err
		}
	}
	return dst, row, nil
}

// appendGeneralRow appends the row whose cells at gives, as textOf does.
func (e *encoder) appendGeneralRow(dst []byte, at func(column int) (string, Policy, error)) ([]byte, error) {
	options, start := &e.target.options, len(dst)
	blank, firstEnd := !options.BareNulls, start
	for i, column := range e.target.order {
		s, quotedUpTo, err := at(column)
		policy := QuoteNeeded
		if column >= 0 {
			policy = e.target.policies[column]
		}
		if i > 0 && !options.headerless() {
			dst = append(dst, e.separator...)
		}
		switch cell := len(dst); {
		case err != nil:
		case options.headerless():
			dst, err = options.appendUndelimited(dst, s, i)
		case policy == QuoteNever || options.BareNulls && s == "":
			dst, blank = append(dst, s...), false
		default:
			dst, err = options.appendCell(dst, s, e.separator, policy != QuoteNeeded && policy <= quotedUpTo)
			blank = blank && isBlank(dst[cell:], ' ')
		}
		if err != nil {
			return dst, fmt.Errorf("field %s can't be written: %w", diag.Quote(e.target.schema[column].Name), err)
		}
		if i == 0 {
			firstEnd = len(dst)
		}
	}
	if quote, quoting := options.quote(); blank && quoting && !options.headerless() && !options.NoDelimiter {
		dst = slices.Insert(slices.Insert(dst, firstEnd, quote), start, quote)
	}
	return options.endLine(dst), nil
}

// textOf returns the text of a value, and the last policy that gives it quotes in any case. The column -1 is null.
func (e *encoder) textOf(b *record.Batch, row, column int) (string, Policy, error) {
	var v value.Value
	if column >= 0 {
		v = b.Value(row, column)
	}
	kind := v.Kind()
	if kind == value.Null || kind == value.Cell && v.Str() == "" {
		return e.target.options.Null, QuoteNeeded, nil
	}
	policy := QuoteAlways
	if respelled, err := e.respell(v, column); respelled || err != nil {
		return value.Borrow(e.scratch), policy, err
	}
	if t := e.target.schema[column].Type; kind == value.String || kind == value.Cell && (t <= record.String || t == record.Any) {
		policy = QuoteText
	}
	if kind == value.Cell {
		return v.Str(), policy, nil
	}
	if err := e.format(v); err != nil {
		return "", policy, err
	}
	if text.HasLoneSurrogate(value.Borrow(e.scratch)) {
		return "", policy, errLoneSurrogate
	}
	return value.Borrow(e.scratch), policy, nil
}

func (l *Layout) appendUndelimited(dst []byte, s string, cell int) ([]byte, error) {
	if strings.Contains(s, "\n") {
		return dst, errors.New("it holds a line break")
	}
	if dst = append(dst, s...); l.Lines {
		return dst, nil
	}
	width, size := l.Widths[cell].Characters, utf8.RuneCountInString(s)
	if size > width {
		return dst, fmt.Errorf("%s is longer than its width, %d", diag.Quote(s), width)
	}
	for range width - size {
		dst = append(dst, ' ')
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
