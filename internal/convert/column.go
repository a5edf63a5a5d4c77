package convert

import (
	"encoding/binary"
	"strings"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Column returns a column of a batch, converted. It tells fail of each row whose value doesn't fit. A cell is first
// read by declared, unless that is nil.
//
// Its results are those of Convert. It is quicker for plain cells, and for values that are written as they were read.
func (c *Converter) Column(b *record.Batch, column int, declared func(row int, cell string) value.Value, fail func(row int, err error)) record.Column {
	from, values := b.Columns[column], b.NewValues(b.Len)
	convert := func(row int, v value.Value) (_ value.Value, ok bool) {
		v, err := c.convertAny(v, &b.Arena)
		if err != nil {
			fail(row, err)
		}
		return v, err == nil
	}
	if from.Values == nil && declared == nil {
		return c.readCells(b, column, values, convert)
	}
	reader, _ := from.ReadBy.(*Converter)
	verbatim := c.writesLike(reader)
	for row, reuses := 0, verbatim; row < len(values); row++ {
		if reuses {
			if cell := unquoted(b.Text.Raw(row, from.Cell)); c.wouldWrite(reader, cell) {
				values[row] = textOrNull(cell)
				continue
			}
			verbatim = false
		}
		v := b.Value(row, column)
		if declared != nil && v.Kind() == value.Cell {
			v = declared(row, v.Str())
		}
		var ok bool
		if values[row], ok = c.convertPlain(v, &b.Arena); !ok {
			values[row], _ = convert(row, v)
		}
	}
	return record.Column{Values: values, Cell: from.Cell, Verbatim: verbatim}
}

// readCells is Column for the cells of the batch's Text.
func (c *Converter) readCells(b *record.Batch, column int, values []value.Value, convert func(int, value.Value) (value.Value, bool)) record.Column {
	at, isText, allPlain := b.Columns[column].Cell, c.rule.To == String, true
	data, bounds, starts := b.Text.Data, b.Text.Bounds[at:], b.Text.Rows[:len(values)]
	isNumber := c.usual && c.rule.To >= Integer && c.rule.To <= BigNumber && c.numbers.point != 0 && !strings.ContainsAny(c.rule.NullIf, "0123456789")
	for row, i := range starts {
		start, end := bounds[i], bounds[i+1]-1
		if size := end - start; isNumber && size-1 < 8 && end >= 8 {
			if v, ok := c.numbers.readShort(binary.LittleEndian.Uint64([]byte(data[end-8:end])), int(size), c.rule.To); ok {
				values[row] = v
				continue
			}
		}
		cell := data[start:end]
		if cell == "" && c.keepsNull {
			values[row] = value.Nil
			continue
		} else if cell != "" && cell[0] == '"' {
			cell = record.Unquote(cell, &b.Arena)
		}
		v, ok := c.readPlain(cell)
		if !ok {
			v, ok = convert(row, value.OfCell(cell, column))
			allPlain = allPlain && ok && (cell == "" && v.IsNull() || isText && v.Str() == cell)
		}
		values[row] = v
	}
	read := record.Column{Values: values, Cell: at, Verbatim: allPlain && isText}
	if allPlain && !isText {
		read.ReadBy = c
	}
	return read
}

// unquoted is for a cell that holds no quote.
func unquoted(raw string) string {
	if raw != "" && raw[0] == '"' {
		return raw[1 : len(raw)-1]
	}
	return raw
}

func textOrNull(s string) value.Value {
	if s == "" {
		return value.Nil
	}
	return value.OfString(s)
}

// readPlain converts a text that needs no trimming and has only one reading.
func (c *Converter) readPlain(s string) (_ value.Value, ok bool) {
	if !c.usual || !isBare(s) || c.rule.NullIf != "" && strings.EqualFold(s, c.rule.NullIf) {
		return value.Nil, false
	}
	switch to := c.rule.To; to {
	case String:
		return value.OfString(s), c.rule.Width == 0
	case Integer, Number, BigNumber:
		return c.numbers.readPlain(s, to)
	case Date, Timestamp:
		return c.dates.readPlain(s, to)
	}
	return value.Nil, false
}

// isBare reports whether text surely starts and ends with something other than white space.
func isBare(s string) bool { return s != "" && s[0]-'!' <= '~'-'!' && s[len(s)-1]-'!' <= '~'-'!' }

// convertPlain is a shortcut for such a text, and for writing a number or a date.
func (c *Converter) convertPlain(v value.Value, arena *value.Arena) (_ value.Value, ok bool) {
	if v.Kind().IsText() {
		return c.readPlain(v.Str())
	} else if !c.usual || c.rule.To != String {
		return value.Nil, false
	}
	var spelled []byte
	var err error
	switch kind := v.Kind(); {
	case kind.IsNumber():
		spelled, err = c.numbers.spell(arena.Buffer(), v)
	case kind.IsTemporal():
		spelled, err = c.dates.spell(arena.Buffer(), v, c.rule.Was)
	default:
		return value.Nil, v.IsNull() && c.keepsNull
	}
	return value.OfString(arena.String(spelled)), err == nil
}

// writesLike reports whether c may write what reader, which may be nil, has read from plain cells just as those were.
func (c *Converter) writesLike(reader *Converter) bool {
	switch {
	case reader == nil || !c.usual || !c.keepsNull || c.rule.To != String:
		return false
	case reader.rule.To == Date || reader.rule.To == Timestamp:
		return c.dates.plain != nil && reader.dates.plain != nil && c.dates.plain.Pattern == reader.dates.plain.Pattern && !strings.Contains(c.rule.Mask, `"`)
	}
	return c.numbers.point != 0 && c.numbers.point == reader.numbers.point
}

// wouldWrite settles that for one of those cells.
func (c *Converter) wouldWrite(reader *Converter, cell string) bool {
	return cell == "" || reader.rule.To > BigNumber || c.numbers.wouldWrite(cell, reader.rule.To)
}
