package json

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	chunkBytes = 128 << 10
	// chunkValues bounds a chunk's rows times its columns, as a short row still has a value in each.
	chunkValues = 64 << 10
)

// chunk is a run of whole records, each followed by one byte: a line break, a comma or the array's bracket.
type chunk struct {
	data []byte
	// ends holds the position of that byte for each record.
	ends []uint32
	// line is where the chunk starts, and before is how many records precede it.
	line, before int64
	// unended says that the input ends with the last record, which had no line break.
	unended bool
}

// cutter cuts an input into chunks.
type cutter struct {
	in     *input.File
	layout Layout
	// tape, unless it is nil, gets all that is read.
	tape           *scratch.Tape
	size, mostRows int

	pending         []byte
	line, records   int64
	started, closed bool // the array's brackets have been passed
	ended           bool
}

func (c *cutter) errorAt(line int64, err error) error {
	return fmt.Errorf("%s line %d: %w", c.in.Name(), line, err)
}

func countLines(data []byte) int64 { return int64(bytes.Count(data, []byte{'\n'})) }

// extend reads more of the input onto data.
func (c *cutter) extend(ctx context.Context, data []byte) ([]byte, error) {
	if len(data) > MostRecordBytes {
		return nil, c.errorAt(c.line, errTooLong)
	}
	if cap(data)-len(data) < c.size {
		data = slices.Grow(data, max(c.size+c.size/8, len(data)))
	}
	n, err := c.in.Fill(ctx, data[len(data):][:c.size])
	if c.ended = input.IsEnd(err); c.ended {
		err = nil
	}
	if err == nil && c.tape != nil {
		err = c.tape.Record(data[len(data):][:n])
	}
	if err != nil {
		return nil, err
	}
	return data[:len(data)+n], nil
}

var errTooLong = fmt.Errorf("a record may have at most %d MiB, and this one is longer", MostRecordBytes>>20)

// start passes over what comes before the first record, and refuses a file of another kind. It reads into a chunk's memory.
func (c *cutter) start(ctx context.Context, into *chunk) (err error) {
	const byteOrderMark = "\xEF\xBB\xBF"
	data, at := into.data[:0], 0
	for !c.ended && len(data)-at < 2*len(byteOrderMark) {
		if data, err = c.extend(ctx, data); err != nil {
			return err
		}
		if at == 0 && bytes.HasPrefix(data, []byte(byteOrderMark)) {
			at = len(byteOrderMark)
		}
		at = skipBlanks(value.Borrow(data), at)
	}
	c.started, c.line, into.data = true, 1+countLines(data[:at]), data
	if c.layout == Lines {
		// The blank lines are left, to be counted as skipped.
		c.pending, c.line = bytes.TrimPrefix(data, []byte(byteOrderMark)), 1
	}
	switch rest := value.Borrow(data[at:]); {
	case rest == "":
		c.closed = true
	case input.Binary(data) != "":
		err = fmt.Errorf("this is %s, and not JSON", input.Binary(data))
	case len(rest) > 1 && (rest[:2] == "\xFF\xFE" || rest[:2] == "\xFE\xFF"):
		err = errors.New("this is UTF-16, and JSON must be UTF-8")
	case c.layout == Lines && rest[0] == '[' && byteAt(rest, skipBlanks(rest, 1)) == '{':
		err = diag.WithHint(errors.New("this is a JSON array, and not JSON Lines"), "to read it, add --from json")
	case c.layout == Lines:
	case rest[0] == '[':
		c.pending = data[at+1:]
	case rest[0] == '{':
		err = diag.WithHint(errors.New("this starts with an object, and not with an array of objects"), "if it has one object on each line, add --from jsonl")
	default:
		err = fmt.Errorf("this is not a JSON array: it starts with %s", found(rest))
	}
	if err != nil {
		return c.errorAt(1+countLines(data[:at]), err)
	}
	return nil
}

// cut makes into the next chunk, or returns io.EOF.
func (c *cutter) cut(ctx context.Context, into *chunk) (err error) {
	starts := !c.started
	if starts {
		if err := c.start(ctx, into); err != nil {
			return err
		}
	}
	if c.closed && c.layout == Array {
		return c.finish(ctx)
	}
	data := append(into.data[:0], c.pending...)
	if starts {
		c.pending = nil // it may be the chunk's memory
	}
	*into = chunk{data: data[:0], ends: into.ends[:0], line: c.line, before: c.records}
	var within nesting
	for at := 0; len(into.ends) == 0; at = len(data) {
		if !c.ended && (at > 0 || len(data) < c.size) {
			if data, err = c.extend(ctx, data); err != nil {
				return err
			}
		}
		if c.layout == Lines {
			into.ends = c.findLines(into.ends, data, at)
		} else {
			into.ends = c.findItems(into.ends, data, at, &within)
		}
		switch {
		case len(into.ends) > 0 || !c.ended:
		case c.layout == Array:
			return c.errorAt(c.line+countLines(data), errors.New("the file ends before its array does, so it may have been cut short"))
		case len(data) == 0:
			return io.EOF
		default:
			into.ends, into.unended, data = append(into.ends, uint32(len(data))), true, append(data, '\n')
		}
	}
	if into.ends[0] > MostRecordBytes {
		return c.errorAt(c.line, errTooLong)
	}
	end := into.ends[len(into.ends)-1] + 1
	into.data, c.pending = data[:end], append(c.pending[:0], data[end:]...)
	if c.records += int64(len(into.ends)); c.layout == Lines {
		c.line += int64(len(into.ends))
	} else if c.line += countLines(into.data); c.closed && c.records == 1 && skipBlanks(value.Borrow(data), 0) == int(end-1) {
		into.ends = into.ends[:0] // the array is empty
	}
	return nil
}

func (c *cutter) findLines(ends []uint32, data []byte, at int) []uint32 {
	for len(ends) < c.mostRows {
		i := bytes.IndexByte(data[at:], '\n')
		if i < 0 {
			break
		}
		ends, at = append(ends, uint32(at+i)), at+i+1
	}
	return ends
}

// nesting is where a search for the ends of items has got to.
type nesting struct {
	depth           int
	quoted, escaped bool
}

// findItems follows only quotes and brackets. Whatever else is wrong with an item is for the parser to find.
func (c *cutter) findItems(ends []uint32, data []byte, at int, n *nesting) []uint32 {
	for s := value.Borrow(data); at < len(s) && len(ends) < c.mostRows && !c.closed; at++ {
		if n.escaped {
			n.escaped = false
			continue
		}
		if n.depth > 0 {
			if at, n.quoted = skipInside(s, at, n.quoted); at == len(s) {
				break
			}
		}
		switch b := s[at]; {
		case n.quoted:
			// No string holds a line break, so one ends it, and a quote left open doesn't swallow the file.
			n.quoted, n.escaped = b != '"' && b != '\n', b == '\\'
		case b == '"':
			n.quoted = true
		case b == '{' || b == '[':
			n.depth++
		case n.depth > 0 && (b == '}' || b == ']'):
			n.depth--
		case n.depth == 0 && (b == ',' || b == ']'):
			ends, c.closed = append(ends, uint32(at)), b == ']'
		}
	}
	return ends
}

// finish checks that nothing follows the array.
func (c *cutter) finish(ctx context.Context) (err error) {
	for {
		at := skipBlanks(value.Borrow(c.pending), 0)
		if c.line += countLines(c.pending[:at]); at < len(c.pending) {
			return c.errorAt(c.line, fmt.Errorf("the array has ended, and is followed by %s", found(value.Borrow(c.pending[at:]))))
		}
		if c.pending = c.pending[:0]; c.ended {
			return io.EOF
		}
		if c.pending, err = c.extend(ctx, c.pending); err != nil {
			return err
		}
	}
}
