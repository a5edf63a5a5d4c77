package json

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/verbatim"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Target writes JSON to its File, and is an [engine.TypedTarget].
type Target struct {
	*output.File
	layout   Layout
	schema   record.Schema
	labels   []label
	suspects verbatim.Suspects
	started  bool
}

// shortBytes is how many are copied at a stroke.
const shortBytes = 32

// label is what stands before a column's value: a comma, the key and a colon.
type label struct {
	text string
	// short has as much as it holds of the text and a quote.
	short [shortBytes]byte
	cells form
}

func (l *label) append(dst []byte) []byte {
	if len(l.text) > shortBytes || cap(dst)-len(dst) < shortBytes {
		return append(dst, l.text...)
	}
	copyShort(dst[len(dst):len(dst)+shortBytes], l.short[:])
	return dst[:len(dst)+len(l.text)]
}

// copyShort copies shortBytes. The compiler makes one move of each half.
func copyShort(dst, src []byte) {
	type half = [shortBytes / 2]byte
	*(*half)(dst), *(*half)(dst[shortBytes/2:]) = half(src), half(src[shortBytes/2:])
}

// form is how the cells of a column are written. The first two are also how many quotes a cell has on each side.
type form uint8

const (
	bare      form = iota // they have been found to be spelled as JSON spells their values
	quoted                // as strings
	respelled             // as the values of the column's type
)

// formOf returns that of an unsettled column whose values are found to be of a type. JSON has no dates, so those keep
// their spelling.
func formOf(field *record.Field, t record.Type) form {
	switch style := &field.Sample.Style; {
	case t == record.String || t > record.Boolean:
		return quoted
	case t != record.Number && style.PlainNumbers() && style.Patterns == nil:
		return bare
	}
	return respelled
}

// NewTarget touches nothing.
func NewTarget(out *output.File, layout Layout) *Target {
	return &Target{File: out, layout: layout, suspects: verbatim.NewSuspects('\\', ' '-1)}
}

// Open starts the file.
func (t *Target) Open(ctx context.Context, schema record.Schema) error {
	t.schema, t.labels, t.started = schema, nil, false
	seen := map[string]bool{}
	for _, field := range schema {
		name, err := appendValue([]byte{','}, value.OfString(field.Name))
		if seen[field.Name] {
			err = errors.New("two columns have that name; rename one of them")
		}
		if err != nil {
			return fmt.Errorf("can't write %s as a key of %s: %w", diag.Quote(field.Name), t.Name(), err)
		}
		l := label{text: string(name) + ":", cells: respelled}
		if copy(l.short[:], l.text+`"`); field.Type == record.String {
			l.cells = quoted
		}
		seen[field.Name], t.labels = true, append(t.labels, l)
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

// Settle takes the types of the undeclared columns.
func (t *Target) Settle(schema record.Schema) {
	for i := range schema {
		if own := &schema[i]; own.Type != t.schema[i].Type {
			if t.labels[i].cells = formOf(own, own.Type); t.labels[i].cells == quoted {
				own.Type = record.String
			}
		}
	}
	t.schema = schema
}

// Alike implements [engine.Guessing].
func (*Target) Alike(field *record.Field, a, b *record.Shape) bool {
	form := formOf(field, a.Type)
	return form == formOf(field, b.Type) && (form != respelled || a.Type == b.Type)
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
