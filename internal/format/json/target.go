package json

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Target writes JSON to its File, and is an [engine.TypedTarget].
type Target struct {
	*output.File
	layout Layout
	schema record.Schema
	// keys holds what stands before each column's value: a comma, the key and a colon.
	keys []string
	// bare says which columns' cells have been found to be spelled as JSON spells their values.
	bare    []bool
	started bool
}

// NewTarget touches nothing.
func NewTarget(out *output.File, layout Layout) *Target { return &Target{File: out, layout: layout} }

// Open starts the file.
func (t *Target) Open(ctx context.Context, schema record.Schema) error {
	t.schema, t.keys, t.bare, t.started = schema, nil, make([]bool, len(schema)), false
	seen := map[string]bool{}
	for _, field := range schema {
		name, err := appendValue([]byte{','}, value.OfString(field.Name))
		if seen[field.Name] {
			err = errors.New("two columns have that name; rename one of them")
		}
		if err != nil {
			return fmt.Errorf("can't write %s as a key of %s: %w", diag.Quote(field.Name), t.Name(), err)
		}
		seen[field.Name], t.keys = true, append(t.keys, string(name)+":")
	}
	err := t.File.Open(ctx)
	if tail := t.Tail(); err == nil && len(tail) > 0 && tail[len(tail)-1] != '\n' {
		if err = t.File.Write([]byte{'\n'}); err != nil {
			t.Close()
		}
	}
	return err
}

// Unsettled reports whether a column may hold undeclared cells. Any other value speaks for itself.
func (t *Target) Unsettled(field *record.Field, cells bool) bool {
	return field.Type == record.Undeclared || field.Type == record.Any && cells
}

// Settle takes the types of the undeclared columns. JSON has no dates, so those keep their spelling.
func (t *Target) Settle(schema record.Schema) {
	for i := range schema {
		own, settled := &schema[i], schema[i].Type != t.schema[i].Type
		if settled && own.Type > record.Boolean {
			own.Type = record.String
		}
		style := own.Sample.Style
		t.bare[i] = settled && own.Type != record.String && own.Type != record.Number && style.PlainNumbers() && style.Patterns == nil
	}
	t.schema = schema
}

// Write writes rows. Each item of an array comes with a comma before it, which for the first becomes the bracket.
func (t *Target) Write(encoded []byte) error {
	if t.layout == Array && !t.started {
		encoded[0], t.started = '[', true
	}
	return t.File.Write(encoded)
}

// Prepare ends the file, and puts it safely on the disk.
func (t *Target) Prepare() error {
	if t.layout == Array {
		end := "[]\n"
		if t.started {
			end = "\n]\n"
		}
		if err := t.File.Write([]byte(end)); err != nil {
			return err
		}
	}
	return t.File.Prepare()
}

// TakesDeferred says that a member which is only copied needn't be decoded.
func (*Target) TakesDeferred() {}

// NewEncoder returns one worker's encoder.
func (t *Target) NewEncoder() engine.Encoder { return &encoder{Target: t} }

type encoder struct {
	*Target
	written []int32
	// joins says, of each column, that the batch's input has been seen to spell its key as the target does.
	joins []bool
}

func (e *encoder) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	e.joins = append(e.joins[:0], make([]bool, len(b.Columns))...)
	for column := range b.Columns {
		if !b.Columns[column].JSON {
			b.Load(column)
		}
	}
	if err := b.Damage(); err != nil {
		return dst, err
	}
	return record.EncodeRows(dst, b, keepGoing, &e.written, e.appendRow), nil
}

func (e *encoder) appendRow(dst []byte, b *record.Batch, row int) (_ []byte, err error) {
	if e.layout == Array {
		dst = append(dst, ",\n"...)
	}
	start := len(dst)
	for column := 0; column < len(b.Columns); column++ {
		c := &b.Columns[column]
		if c.JSON {
			dst, column = e.appendMembers(dst, b, row, column)
			continue
		}
		var v value.Value
		if c.Values == nil && b.Text.NoQuotes {
			v = value.OfCell(b.Text.Raw(row, c.Cell), column)
		} else if c.Values == nil {
			v = b.Value(row, column)
		} else if v = c.Values[row]; v == value.Absent {
			continue
		}
		dst = append(dst, e.keys[column]...)
		switch kind, s := v.Kind(), v.Str(); {
		case (kind == value.String || kind == value.Cell && s != "" && e.schema[column].Type == record.String) && isPlain(s):
			dst = append(append(append(dst, '"'), s...), '"')
		case kind == value.Cell && s != "" && e.bare[column]:
			dst = append(dst, s...)
		case kind == value.Cell:
			if v, err = e.schema[column].Typed(s); err == nil {
				dst, err = appendValue(dst, v)
			}
		default:
			dst, err = appendValue(dst, v)
		}
		if err != nil {
			return nil, fmt.Errorf("field %s can't be written: %w", diag.Quote(e.schema[column].Name), err)
		}
	}
	if len(dst) == start {
		dst = append(dst, ',')
	}
	dst[start] = '{'
	if e.layout == Array {
		return append(dst, '}'), nil
	}
	return append(dst, '}', '\n'), nil
}

// appendMembers copies a member as its input spelled it, and in the same piece those after it that stand there as
// they must here. It returns the last column that it took.
func (e *encoder) appendMembers(dst []byte, b *record.Batch, row, column int) ([]byte, int) {
	data, bounds, columns := b.Text.Data, b.Text.Bounds[b.Text.Rows[row]:], b.Columns
	start, end := bounds[columns[column].Cell], bounds[columns[column].Cell+1]-1
	if start == end {
		return dst, column
	}
	loose := !b.Text.Compact
	if dst = append(dst, e.keys[column]...); loose && isNested(data[start]) {
		return appendCompact(dst, data[start:end]), column
	}
	for column++; column < len(columns) && columns[column].JSON; column++ {
		// A gap as long as the key has room for nothing else.
		cell, key := columns[column].Cell, e.keys[column]
		next := bounds[cell]
		if next != end+uint32(len(key)) || loose && isNested(data[next]) || !e.joins[column] && data[end:next] != key {
			break
		}
		e.joins[column], end = true, bounds[cell+1]-1
	}
	return append(dst, data[start:end]...), column - 1
}

func isNested(first byte) bool { return first == '[' || first == '{' }

// appendCompact copies a list or an object less the blanks between its parts, which may hold line breaks.
func appendCompact(dst []byte, s string) []byte {
	from := 0
	for at := 0; at < len(s); {
		switch {
		case s[at] == '"':
			for at = skipPlain(s, at+1); s[at] != '"'; {
				at = skipPlain(s, at+2)
			}
			at++
		case s[at] <= ' ':
			dst, at = append(dst, s[from:at]...), skipBlanks(s, at)
			from = at
		default:
			at++
		}
	}
	return append(dst, s[from:]...)
}

func appendValue(dst []byte, v value.Value) ([]byte, error) {
	if v.Kind() == value.String && isPlain(v.Str()) {
		return append(append(append(dst, '"'), v.Str()...), '"'), nil
	}
	if v.IsNull() {
		return append(dst, "null"...), nil
	}
	start := len(dst)
	dst, err := value.AppendJSON(dst, v)
	if err == nil && text.HasLoneSurrogate(value.Borrow(dst[start:])) {
		err = errors.New("it holds half a surrogate pair, which is no character")
	}
	return dst, err
}
