package csv

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// LineColumn is the one column of a file of plain lines.
const LineColumn = "line"

// MostWidth bounds the characters of a column of fixed width.
const MostWidth = 1 << 20

// Layout is the options that reading and writing share. The zero value is plain CSV.
type Layout struct {
	Quoting
	// Separator, unless it is empty, is a delimiter of several bytes. NoDelimiter puts the cells side by side.
	Separator   string
	NoDelimiter bool
	// Null, unless it is empty, is the text of a null cell.
	Null string
	// Lines says that each line is one cell. Widths, unless it is empty, cuts each line into columns.
	// Neither kind of file has a header.
	Lines  bool
	Widths []Width
}

// Delimit takes a delimiter as users give it. It returns one of a single byte, and keeps any other in the layout.
func (l *Layout) Delimit(s string) (byte, error) {
	const mostBytes = 100
	delimiter, err := ParseDelimiter(s)
	isWord := strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz") == ""
	switch {
	case strings.EqualFold(s, "none"):
		l.NoDelimiter = true
	case err == nil || isWord || len(s) > mostBytes || strings.ContainsAny(s, "\"\r\n\x00") || !utf8.ValidString(s):
		return delimiter, err
	default:
		l.Separator = s
	}
	return 0, nil
}

// Width is a column of a file of fixed width.
type Width struct {
	Name       string
	Characters int
}

// Quoting is how a cell holds a special character. The zero value is double quotes, which double themselves.
type Quoting struct {
	// Quote is 0 for the double quote.
	Quote   byte
	NoQuote bool
	// Escape, unless it is 0, makes data of a quote, a delimiter, a line break or itself.
	Escape byte
}

func (q Quoting) quote() (_ byte, quoting bool) { return cmp.Or(q.Quote, '"'), !q.NoQuote }

// ParseQuoting reads a quote and an escape as users give them. Either may be empty.
func ParseQuoting(quote, escape, delimiter string) (q Quoting, _ error) {
	if q.NoQuote = strings.EqualFold(quote, "none"); q.NoQuote {
		quote = ""
	}
	for _, s := range []string{quote, escape} {
		if len(s) > 1 || s != "" && (s[0] <= ' ' || s[0] > '~') {
			return q, fmt.Errorf("%s can't be a quote or an escape: it must be one visible ASCII character, or for the quote the word none", diag.Quote(s))
		}
		if s != "" && strings.Contains(delimiter, s) {
			return q, errors.New("the delimiter can't also be the quote or the escape")
		}
	}
	if quote != "" && quote != `"` {
		q.Quote = quote[0]
	}
	if mark, quoting := q.quote(); escape != "" && (escape[0] != mark || !quoting) {
		q.Escape = escape[0]
	}
	return q, nil
}

func (l *Layout) headerless() bool { return l.Lines || len(l.Widths) > 0 }
