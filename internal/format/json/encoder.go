package json

import (
	"errors"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/verbatim"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

type encoder struct {
	*Target
	written []int32
	// joins says, of each column, that the batch's input has been seen to spell its key as the target does.
	joins []bool
	// runs holds, for a column that starts a run for appendCells, how many it has.
	runs []int
}

// longestRun bounds the cells that one suspect keeps from the quick way.
const longestRun = 32

func (e *encoder) findRuns(b *record.Batch) {
	e.runs = append(e.runs[:0], make([]int, len(b.Columns))...)
	first := 0
	for column, c := range b.Columns {
		if l := &e.labels[column]; c.JSON || c.Values != nil || l.cells == respelled || len(l.text) >= shortBytes {
			continue
		}
		if n := e.runs[first]; n == longestRun || first+n != column || b.Columns[first].Cell+n != c.Cell {
			first = column
		}
		e.runs[first]++
	}
}

// appendCells appends the neighbouring cells that have those bounds, unless there is a suspect among them. One look
// does for them all, and leaves a loop with no call in it.
func (e *encoder) appendCells(dst []byte, data string, bounds []uint32, labels []label) ([]byte, bool) {
	const null = "null"
	first, past := int(bounds[0]), int(bounds[len(labels)])
	if past+shortBytes > len(data) || past-first+(len(labels)+1)*(shortBytes+len(null)) > cap(dst)-len(dst) ||
		!verbatim.Copy(dst[len(dst):], data[first:past-1], &e.suspects) {
		return dst, false
	}
	room, at, cells := dst[:cap(dst)], len(dst), value.View(data)
	for i := range labels {
		l, size := &labels[i], int(bounds[i+1])-first-1
		copyShort(room[at:at+shortBytes], l.short[:])
		if at += len(l.text); size == 0 {
			at, first = at+copy(room[at:at+len(null)], null), first+1
			continue
		}
		at += int(l.cells)
		for done := 0; done < size; done += shortBytes {
			copyShort(room[at+done:at+done+shortBytes], cells[first+done:first+done+shortBytes])
		}
		room[at+size] = '"'
		at, first = at+size+int(l.cells), first+size+1
	}
	return room[:at], true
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
	if e.findRuns(b); cap(dst) == 0 {
		dst = make([]byte, 0, min(3*len(b.Text.Data), 1<<20))
	}
	return record.EncodeRows(dst, b, keepGoing, &e.written, e.appendRow), nil
}

func (e *encoder) appendRow(dst []byte, b *record.Batch, row int) (_ []byte, err error) {
	if e.layout == Array {
		dst = append(dst, ",\n"...)
	}
	start, columns := len(dst), b.Columns
	var bounds []uint32
	if row < len(b.Text.Rows) {
		bounds = b.Text.Bounds[b.Text.Rows[row]:]
	}
	for column := 0; column < len(columns); column++ {
		c, l := &columns[column], &e.labels[column]
		text, form := "", l.cells
		switch {
		case c.JSON:
			dst, column = e.appendMembers(dst, b, bounds, column)
			continue
		case c.Values == nil:
			if n := e.runs[column]; n > 1 {
				if longer, ok := e.appendCells(dst, b.Text.Data, bounds[c.Cell:], e.labels[column:column+n]); ok {
					dst, column = longer, column+n-1
					continue
				}
			}
			// Any quote that is left is a suspect.
			if text = b.Text.Data[bounds[c.Cell] : bounds[c.Cell+1]-1]; text != "" && text[0] == '"' {
				text = text[1 : len(text)-1]
			}
		case c.Values[row].Kind() == value.String:
			text, form = c.Values[row].Str(), quoted
		case c.Values[row].Kind() == value.Cell:
			text = c.Values[row].Str()
		case c.Values[row] == value.Absent:
			continue
		default:
			if dst, err = appendValue(l.append(dst), c.Values[row]); err != nil {
				return nil, e.unwritable(column, err)
			}
			continue
		}
		dst = l.append(dst)
		if at := len(dst) + int(form); text != "" && form != respelled && at+len(text)+verbatim.Room <= cap(dst) {
			if room := append(dst, '"'); verbatim.Copy(room[at:at], text, &e.suspects) {
				dst = append(room[:at+len(text)], '"')[:at+len(text)+int(form)]
				continue
			}
		}
		if dst, err = e.appendText(dst, b.Value(row, column), column); err != nil {
			return nil, e.unwritable(column, err)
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

func (e *encoder) unwritable(column int, err error) error {
	return fmt.Errorf("field %s can't be written: %w", diag.Quote(e.schema[column].Name), err)
}

// appendText appends any string or cell.
func (e *encoder) appendText(dst []byte, v value.Value, column int) (_ []byte, err error) {
	if v.Kind() == value.Cell {
		if v.Str() != "" && e.labels[column].cells == bare {
			return append(dst, v.Str()...), nil
		} else if v, err = e.schema[column].Typed(v.Str()); err != nil {
			return dst, err
		}
	}
	if v.Kind() == value.String && e.suspects.Clears(v.Str()) {
		return append(append(append(dst, '"'), v.Str()...), '"'), nil
	}
	return appendValue(dst, v)
}

// appendMembers copies a member as its input spelled it, and in the same piece those after it that stand there as
// they must here. It returns the last column that it took.
func (e *encoder) appendMembers(dst []byte, b *record.Batch, bounds []uint32, column int) ([]byte, int) {
	data, columns := b.Text.Data, b.Columns
	start, end := bounds[columns[column].Cell], bounds[columns[column].Cell+1]-1
	if start == 0 {
		return dst, column
	}
	loose := !b.Text.Compact
	if dst = e.labels[column].append(dst); loose && isNested(data[start]) {
		return appendCompact(dst, data[start:end]), column
	}
	for column++; column < len(columns) && columns[column].JSON; column++ {
		// A gap as long as the key has room for nothing else.
		cell, key := columns[column].Cell, e.labels[column].text
		next := bounds[cell]
		if next != end+uint32(len(key)) || loose && isNested(data[next]) || !e.joins[column] && data[end:next] != key {
			break
		}
		e.joins[column], end = true, bounds[cell+1]-1
	}
	return appendStart(dst, data[start:], int(end-start)), column - 1
}

// appendStart appends the first bytes of s. A few go faster with some that follow, whatever their number.
func appendStart(dst []byte, s string, size int) []byte {
	if size > shortBytes || len(s) < shortBytes || cap(dst)-len(dst) < shortBytes {
		return append(dst, s[:size]...)
	}
	copyShort(dst[len(dst):len(dst)+shortBytes], value.View(s[:shortBytes]))
	return dst[:len(dst)+size]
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
	switch v.Kind() {
	case value.Null:
		return append(dst, "null"...), nil
	case value.Long, value.Decimal, value.Exact:
		return v.Decimal().AppendPlain(dst), nil
	case value.String, value.List, value.Record:
		start := len(dst)
		dst, err := value.AppendJSON(dst, v)
		if err == nil && text.HasLoneSurrogate(value.Borrow(dst[start:])) {
			err = errors.New("it holds half a surrogate pair, which is no character")
		}
		return dst, err
	}
	return value.AppendJSON(dst, v)
}
