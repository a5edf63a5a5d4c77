package diag

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Error is a problem with a place, hints, or both. Wrap it with %w to put context before its message.
type Error struct {
	Span    Span
	Message string
	Hints   []string
	Cause   error
}

// Errorf returns an error at a place.
func Errorf(at Span, format string, args ...any) *Error {
	return &Error{Span: at, Message: fmt.Sprintf(format, args...)}
}

// At gives err a place.
func At(at Span, err error) *Error { return &Error{Span: at, Message: err.Error(), Cause: err} }

// Hint adds a line that says what to do, and returns e.
func (e *Error) Hint(format string, args ...any) *Error {
	e.Hints = append(e.Hints, fmt.Sprintf(format, args...))
	return e
}

// WithHint adds a hint to any error.
func WithHint(err error, format string, args ...any) error {
	return At(Span{}, err).Hint(format, args...)
}

func (e *Error) Error() string { return e.Message }
func (e *Error) Unwrap() error { return e.Cause }

// Describe returns the innermost place that err names, and all its hints, the innermost first.
func Describe(err error) (at Span, hints []string) {
	for e := (*Error)(nil); errors.As(err, &e); err = e.Cause {
		if e.Span.Source != nil {
			at = e.Span
		}
		hints = append(e.Hints[:len(e.Hints):len(e.Hints)], hints...)
	}
	return at, hints
}

// Render returns err as users see it: the message, the source line with a caret, and the hints.
func Render(err error) string {
	at, hints := Describe(err)
	var out strings.Builder
	fmt.Fprintf(&out, "error: %s\n", Printable(err.Error()))
	gutter := "  "
	if at.Source != nil {
		line, _ := at.Position()
		gutter = strings.Repeat(" ", len(strconv.Itoa(line))+1)
		before, marked, after := excerpt(at)
		fmt.Fprintf(&out, "%s--> %s\n%s |\n %d | %s%s%s\n", gutter, at, gutter, line, before, marked, after)
		fmt.Fprintf(&out, "%s | %s%s\n", gutter, strings.Repeat(" ", columns(before)), strings.Repeat("^", max(1, columns(marked))))
	}
	for _, hint := range hints {
		fmt.Fprintf(&out, "%s = %s\n", gutter, Printable(hint))
	}
	return out.String()
}

// excerpt returns the span's first line in three parts, each cut so that a very long line stays readable.
func excerpt(at Span) (before, marked, after string) {
	const most = 100
	start, end := at.line()
	text, stop := at.Source.Text, min(max(at.End, at.Start), end)
	before, marked, after = text[start:at.Start], text[at.Start:stop], text[stop:end]
	if runes := []rune(before); len(runes) > most {
		before = "..." + string(runes[len(runes)-most:])
	}
	show := func(s string) string { return Printable(strings.ReplaceAll(s, "\t", "    ")) }
	return show(before), show(shorten(marked, most)), show(shorten(after, most))
}

// columns returns how many terminal cells s takes.
func columns(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			n++
		}
	}
	return n
}
