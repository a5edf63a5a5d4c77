package csv

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Target writes delimited text to its File, and is an [engine.TypedTarget].
type Target struct {
	*output.File
	options WriteOptions
	schema  record.Schema
	titles  []string
	// charset is nil for UTF-8. marked says that the file starts with a byte-order mark.
	charset encoding.Encoding
	marked  bool
	// keepsASCII says that the charset spells ASCII as UTF-8 does.
	keepsASCII bool
	// general says that the cells aren't CSV's, or are in another order. order then has the column of each cell of a row.
	general bool
	order   []int
	// patterns, which may be nil, and policies are by column.
	policies []Policy
	patterns []*record.Patterns
	hasRows  bool
}

// NewTarget checks the options, and touches nothing.
func NewTarget(out *output.File, options WriteOptions) (*Target, error) {
	if err := checkDelimiter(options.Delimiter); err != nil {
		return nil, err
	}
	options.Delimiter = cmp.Or(options.Delimiter, ',')
	charset, marked, err := findEncoding(options.Encoding)
	if err != nil {
		return nil, err
	}
	return &Target{File: out, options: options, charset: charset, marked: marked, keepsASCII: keepsASCII(charset), general: !options.isCSV()}, nil
}

// Open starts the file and writes the header. With no columns there is none.
func (t *Target) Open(ctx context.Context, schema record.Schema) error {
	t.schema = schema
	if err := cmp.Or(t.arrange(), t.choosePatterns(), t.choosePolicies()); err != nil {
		return fmt.Errorf("can't write %s: %w", t.Name(), err)
	}
	header, err := t.header()
	if err != nil {
		return fmt.Errorf("can't write the header of %s: %w", t.Name(), err)
	}
	if err := t.File.Open(ctx); err != nil {
		return err
	}
	if len(t.Tail()) > 0 {
		header, err = t.sequel(ctx)
	}
	if err == nil && len(header) > 0 {
		err = t.File.Write(header)
	}
	if err != nil {
		t.Close()
	}
	return err
}

// Prepare ends the file, and puts it safely on the disk.
func (t *Target) Prepare() error {
	if t.options.LastLine != "" {
		line, err := t.newEncoder().transcode(t.options.endLine([]byte(t.options.LastLine)), 0)
		if err != nil {
			return fmt.Errorf("can't write the last line of %s: %w", t.Name(), err)
		}
		if err := t.File.Write(line); err != nil {
			return err
		}
	}
	return t.File.Prepare()
}

// Write writes rows.
func (t *Target) Write(encoded []byte) error {
	t.hasRows = t.hasRows || len(encoded) > 0
	return t.File.Write(encoded)
}

// Commit puts the new file in the old one's place.
func (t *Target) Commit() error {
	if t.options.SkipEmpty && !t.hasRows {
		return nil
	}
	return t.File.Commit()
}

func (t *Target) header() (header []byte, err error) {
	if t.titles, err = t.schema.Titled(t.options.Titles); err != nil {
		return nil, err
	}
	e := t.newEncoder()
	if t.marked {
		header = append(header, byteOrderMark...)
	}
	switch {
	case t.options.NoHeader || t.options.headerless() || len(t.schema) == 0:
	case !t.options.isPlain():
		name := func(dst []byte, column int) ([]byte, error) {
			return e.appendText(dst, t.titles[column], column, QuoteText)
		}
		if header, err = e.appendGeneralRow(header, name); err != nil {
			return nil, err
		}
	default:
		start := len(header)
		for _, title := range t.titles {
			if header, err = e.appendValue(header, value.OfString(title)); err != nil {
				return nil, err
			}
			// Bare, the only name in a header would be read back as several.
			if len(t.schema) == 1 && strings.ContainsAny(title, usualDelimiters) && header[start] != '"' {
				header = appendQuoted(header[:start], title)
			}
			header = append(header, e.delimiter)
		}
		header = e.endRow(header, start)
	}
	return e.transcode(header, 0)
}

// NewEncoder returns one worker's encoder.
func (t *Target) NewEncoder() engine.Encoder { return t.newEncoder() }
