package json

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// entry is a record that has been parsed.
type entry struct {
	// text is all of it, less a line break. It starts at start in the chunk.
	text  string
	start uint32
	// number counts the input's records from 1.
	line, number int64
	// err says why it is no row.
	err error
}

// walk parses each record of a chunk and shows it to visit, until that says to stop. It returns the blank lines.
func (p *parser) walk(c *chunk, layout Layout, visit func(*entry) bool) (blank int) {
	data, line, start := value.Borrow(c.data), c.line, 0
	isText := utf8check.Valid(c.data)
	var e entry
	for i, end := range c.ends {
		if i%groupRows == 0 {
			p.parseUsual(data, start, c.ends[i:min(i+groupRows, len(c.ends))])
		}
		g, at := &p.group, i%groupRows
		first := g.first[at]
		e.text, e.start, e.line, e.number, e.err = data[first:end], uint32(first), line, c.before+int64(i)+1, nil
		if layout == Array {
			e.line += countLines(c.data[start:first])
			line = e.line + countLines(c.data[first:end])
		} else if line++; e.text == "" {
			blank, start = blank+1, int(end)+1
			continue
		}
		text := strings.TrimSuffix(e.text, "\r")
		if g.at[at] >= 0 {
			p.members = g.members[at*g.width:][:g.width]
		} else if e.err = p.parse(text); e.err == nil {
			p.learnUsual(text)
		}
		if e.err == nil && !isText {
			e.err = p.checkText(text)
		}
		if e.err != nil {
			if e.err = explain(e.err, layout, e.number, c.unended); layout == Lines {
				e.text = strings.TrimSuffix(data[start:end], "\r")
			}
		}
		if start = int(end) + 1; !visit(&e) {
			break
		}
	}
	return blank
}

// explain adds to a record's error what its place in the file says, and makes it fatal if the file is damaged.
func explain(err error, layout Layout, number int64, last bool) error {
	syntax, malformed := errors.AsType[*syntaxError](err)
	if layout == Array {
		err = fmt.Errorf("item %d: %w", number, err)
	}
	switch {
	case malformed && layout == Array:
		// Where the next item starts can't be trusted.
		return &record.Fatal{Err: err}
	case malformed && last && syntax.found == theEnd:
		return &record.Fatal{Err: errors.New("the file ends in the middle of an object, so it may have been cut short")}
	}
	return err
}
