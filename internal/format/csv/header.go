package csv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	usualDelimiters = ",;\t|"
	// Where a first line holds several of them, trialRows rows within opening bytes may settle it.
	trialRows = 20
	opening   = 32 << 10
)

// readHeader settles the cutter's syntax and returns the names of the columns, none if the input is empty.
// It also returns how many blank lines it passed.
func (c *cutter) readHeader(ctx context.Context, skip *int64, given []string) (names []string, blank int, err error) {
	c.loneCR = true // until the header shows how lines end
	if skip != nil {
		if err := c.skipLines(ctx, *skip); err != nil {
			return nil, 0, err
		}
	}
	for hinted := false; ; c.line++ {
		line, err := c.peekLine(ctx)
		if err != nil || len(line) == 0 {
			c.delimiter, c.width = cmp.Or(c.delimiter, ','), len(given)
			return given, blank, err
		}
		if hint := delimiterHint(line); hint != 0 && !hinted {
			if hinted = true; c.delimiter == 0 {
				c.delimiter = hint
			}
		} else if isBlank(line, ' ') && (!c.keepBlank || !c.noHeader || len(given) == 0) {
			blank++
		} else {
			break
		}
		c.next += len(line)
	}
	if err := c.refuseOtherFormats(ctx); err != nil {
		return nil, blank, err
	}
	if skip == nil && !c.noHeader {
		if err := c.skipTitle(ctx); err != nil {
			return nil, blank, err
		}
	}
	if c.delimiter == 0 {
		if err := c.findDelimiter(ctx); err != nil {
			return nil, blank, err
		}
	}
	if names, err = c.readNames(ctx); len(given) > 0 {
		names, c.width, c.named = given, len(given), true
	} else if err == nil && !c.noHeader {
		err = c.matchRows(ctx, names)
	}
	return names[:min(len(names), c.width)], blank, err
}

// peekLine returns the next line with its break, or nothing at the end of the input.
func (c *cutter) peekLine(ctx context.Context) (line []byte, err error) {
	err = c.peekUntil(ctx, 256, func(data []byte, _ horizon) bool {
		line = data[:c.lineSize(data)]
		return len(line) > 0 || len(data) == 0
	})
	return line, err
}

// delimiterHint returns the delimiter that a line such as Excel's "sep=;" names, or 0.
func delimiterHint(line []byte) byte {
	line = bytes.TrimRight(line, "\r\n")
	if len(line) == len(`"sep=;"`) && line[0] == '"' && line[len(line)-1] == '"' {
		line = line[1 : len(line)-1]
	}
	if len(line) != len("sep=;") || !bytes.EqualFold(line[:4], []byte("sep=")) || !canDelimit(line[4]) {
		return 0
	}
	return line[4]
}

func (c *cutter) findDelimiter(ctx context.Context) error {
	var best []byte
	err := c.peekUntil(ctx, opening, func(data []byte, beyond horizon) (settled bool) {
		most := 0
		for _, delimiter := range []byte(usualDelimiters) {
			trial := syntax{delimiter: delimiter, loneCR: true}
			first := trial.judge(data, beyond, nil)
			settled = settled || first.size > 0
			if first.size == 0 || first.fault != nil || first.cells == 1 {
				continue
			}
			trial.width = first.cells
			switch fit, misfit := trial.try(data[first.size:], beyond); {
			case c.noHeader && delimiter != ',' && misfit > fit:
				// With no header, the first line may be one cell that happens to hold the character.
			case best == nil || fit > most:
				best, most = []byte{delimiter}, fit
			case fit == most:
				best = append(best, delimiter)
			}
		}
		return settled
	})
	if len(best) > 1 {
		return c.errorHere(fmt.Errorf("the delimiter could be %q or %q; say which with --delimiter", string(best[:1]), string(best[1:2])))
	}
	c.delimiter = append(best, ',')[0]
	return err
}

// try counts the opening rows that fit the syntax and those that don't.
func (s *syntax) try(data []byte, beyond horizon) (fit, misfit int) {
	for fit+misfit < trialRows && len(data) > 0 {
		switch v := s.judge(data, beyond, nil); {
		case v.size == 0:
			return fit, misfit
		case isBlank(data[:v.size], s.delimiter):
			data = data[v.size:]
		case v.fault == nil:
			fit, data = fit+1, data[v.size:]
		default:
			misfit, data = misfit+1, data[v.size:]
		}
	}
	return fit, misfit
}

// refuseOtherFormats looks at how the text starts. A header is never JSON, but a row may well start with some.
func (c *cutter) refuseOtherFormats(ctx context.Context) error {
	start, _, err := c.peek(ctx, min(opening, c.mostBytes))
	if err != nil {
		return err
	}
	text, kind := bytes.TrimLeft(start, " \t\r\n"), input.Binary(start)
	rest, isArray := bytes.CutPrefix(text, []byte("["))
	rest, isObject := bytes.CutPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte("{"))
	rest, isKey := bytes.CutPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte(`"`))
	_, rest, _ = bytes.Cut(rest, []byte(`"`))
	switch isJSON := isObject && isKey && bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte(":")); {
	case kind != "":
		return c.errorHere(fmt.Errorf("this is %s, and not delimited text", kind))
	case !isJSON || c.noHeader:
		return nil
	case isArray:
		return diag.WithHint(c.errorHere(errJSON), "to read it, add --from json")
	}
	return diag.WithHint(c.errorHere(errJSON), "if it has one object on each line, add --from jsonl")
}

var errJSON = errors.New("this is JSON, and not delimited text")

func (c *cutter) readNames(ctx context.Context) (names []string, _ error) {
	var (
		v     verdict
		arena value.Arena
	)
	err := c.peekUntil(ctx, opening, func(data []byte, beyond horizon) bool {
		names = names[:0]
		v = c.judge(data, beyond, func(raw []byte) {
			if len(names) == MostColumns {
				return
			}
			name := value.Borrow(raw)
			if c.noHeader {
				name = "column" + strconv.Itoa(len(names)+1)
			} else if strings.HasPrefix(name, `"`) {
				name = record.Unquote(name, &arena)
			}
			names = append(names, strings.Clone(name))
		})
		return v.size > 0
	})
	if err != nil {
		return nil, err
	}
	first := c.pending[c.next:][:v.size]
	switch {
	case !c.noHeader && !utf8.Valid(first):
		err = encodingError(first, c.stream.encoding)
	case !c.noHeader && bytes.IndexByte(first, 0) >= 0:
		err = errors.New("the header holds NUL bytes; if this is a text file, name its encoding with --encoding, such as --encoding utf-16le")
	case v.cells > MostColumns:
		err = fmt.Errorf("there are %d columns, and a file may have at most %d", v.cells, MostColumns)
	default:
		err = v.fault
	}
	if err != nil {
		return nil, c.errorHere(err)
	}
	c.width, c.loneCR = v.cells, first[len(first)-1] == '\r'
	if !c.noHeader {
		c.line, c.next = c.line+int64(c.countLines(first)), c.next+len(first)
	}
	return names, nil
}
