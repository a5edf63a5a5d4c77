package lookup

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/transform"
	"github.com/rowsmith/rowsmith/internal/value"
)

type worker struct {
	*Step
	// bySpelling says that a part of the key has a type on neither side.
	bySpelling bool

	probes probes
	seen   []clocks
	// kept holds the rows that leave, and values what they get.
	kept    []int32
	values  [][]value.Value
	reading []byte
}

func (w *worker) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	w.kept = w.kept[:0]
	for i := range w.values {
		w.values[i] = b.NewValues(b.Len)
	}
	w.match(b, keepGoing)
	if len(w.kept) < b.Len {
		b.Select(w.kept)
	}
	b.Columns = append(b.Columns, make([]record.Column, len(w.schema)-len(b.Columns))...)
	for i, column := range w.places {
		b.Columns[column] = record.Column{Values: w.values[i][:b.Len]}
	}
	return nil
}

// match goes through the rows until one ends the run.
func (w *worker) match(b *record.Batch, keepGoing bool) {
	goesOn := func(row int, err error) bool {
		b.Reject(row, err)
		return keepGoing && !b.Doomed()
	}
	for row, p := 0, &w.probes; row < b.Len; {
		unread := p.gather(&w.key, b, row, w.seen, &w.table.index)
		for i, key := range p.keys {
			var packed []byte
			if p.usable[i] {
				packed = w.table.index.Get(p.hashes[i], key)
			}
			if packed != nil && packed[0] == 0 {
				w.add(b, row, valuesOf(packed))
			} else if err := w.unmatched(b, row, key, p.usable[i], packed != nil); err != nil && !goesOn(row, err) {
				return
			}
			row++
		}
		if unread != nil {
			if !goesOn(row, unread) {
				return
			}
			row++
		}
	}
}

func (w *worker) add(b *record.Batch, row int, packed []byte) {
	at, d := len(w.kept), engine.NewDecoder(packed)
	d.Arena = &b.Arena
	for _, values := range w.values {
		values[at] = d.Value(0)
	}
	w.kept = append(w.kept, int32(row))
}

// unmatched deals with a row that has no match, or several.
func (w *worker) unmatched(b *record.Batch, row int, key string, usable, several bool) error {
	table := &w.table
	if several {
		return diag.WithHint(fmt.Errorf("%s has more than one row with %s", diag.Quote(table.name), table.key.describe(key)),
			"to take one of them, give the lookup duplicates: first or last")
	}
	if usable {
		if err := w.doubt(b, row, key); err != nil {
			return err
		}
	}
	switch {
	case w.missing == "skip":
		b.Skipped++
	case w.missing == "keep":
		for i, values := range w.values {
			values[len(w.kept)] = w.defaults[i]
		}
		w.kept = append(w.kept, int32(row))
	case usable:
		return diag.WithHint(fmt.Errorf("%s has no row with %s", diag.Quote(table.name), table.key.describe(key)), missingHint)
	default:
		return diag.WithHint(fmt.Errorf("the key %s is null, which matches no row of %s", w.nullParts(b, row), diag.Quote(table.name)), missingHint)
	}
	return nil
}

const missingHint = "for such rows, give the lookup missing: keep or skip, or defaults"

func (w *worker) nullParts(b *record.Batch, row int) string {
	var names []string
	for i := range w.key.parts {
		p := &w.key.parts[i]
		if text, _ := p.text(b.Value(row, p.column), &b.Arena, &w.seen[i]); text == nullText {
			names = append(names, diag.Quote(p.field.Name))
		}
	}
	return strings.Join(names, ", ")
}

// doubt returns an error if a key that the table lacks might be meant to match one that it has.
func (w *worker) doubt(b *record.Batch, row int, key string) error {
	table := &w.table
	for i, theirs := range table.clocks {
		if theirs == 0 {
			continue
		}
		var own clocks
		p := &w.key.parts[i]
		v := b.Value(row, p.column)
		if _, err := p.text(v, &b.Arena, &own); err == nil && own != 0 && theirs&^own != 0 {
			return diag.WithHint(fmt.Errorf("field %s is %s, and can't be compared with the keys of %s, as only one side has an offset",
				diag.Quote(p.field.Name), transform.Show(v), diag.Quote(table.name)), "cast the other to a timestamp with a timezone")
		}
	}
	if !w.bySpelling {
		return nil
	}
	w.reading = w.key.appendReading(w.reading[:0], key)
	if other, found := table.otherSpelling(key, value.Borrow(w.reading)); found {
		return diag.WithHint(fmt.Errorf("%s has no row with %s, but has one with %s, and nothing says whether those are the same",
			diag.Quote(table.name), table.key.describe(key), table.key.describe(other)), compareHint)
	}
	return nil
}
