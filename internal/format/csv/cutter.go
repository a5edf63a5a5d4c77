package csv

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/rowsmith/rowsmith/internal/input"
)

// A chunk aims at chunkRows rows, so that it stays in a core's cache along with all that is made from it.
const (
	chunkRows     = 2048
	smallestChunk = 32 << 10
	largestChunk  = 256 << 10
	// Long records get a chunk that holds about two of them, up to hugeChunk.
	hugeChunk = 4 << 20
	// slack is the room past a chunk's end: for a last line break, and for reading whole vectors.
	slack = 128
)

// endOfFileMark is the Ctrl-Z with which DOS ends a text file.
const endOfFileMark = 0x1A

// cutter cuts a stream into chunks of whole records. Where it cuts depends only on the bytes.
type cutter struct {
	syntax
	stream *stream
	name   string
	line   int64

	// pending[next:] has been read and isn't yet in a chunk.
	pending []byte
	next    int
	beyond  horizon
	// passed counts the bytes that peek has dropped from before pending.
	passed int64
	// last is the last byte that was read.
	last byte
	// notice says what was skipped above the header, if that wasn't asked for.
	notice string
	// blank counts the blank lines above the header, until the first chunk takes them.
	blank int

	size int
	// fixedSize and mostBytes are for tests, which try every size of chunk and a limit that is quick to reach.
	fixedSize int
	mostBytes int
	reported  int64
}

// extend reads until buffer has size bytes or the input ends. An unfinished last line is given a break.
func (c *cutter) extend(ctx context.Context, buffer []byte, size int) ([]byte, error) {
	if cap(buffer) < size+slack {
		room := size + size/8
		if size > hugeChunk {
			// Room costs nothing until it is filled, whereas each doubling would leave its garbage behind.
			room = max(size, c.mostBytes)
		}
		buffer = append(make([]byte, 0, room+slack), buffer...)
	}
	if c.beyond != moreToCome || len(buffer) >= size {
		return buffer, nil
	}
	n, err := c.stream.fill(ctx, buffer[len(buffer):size])
	if err != nil && !input.IsEnd(err) {
		return nil, err
	}
	if buffer = buffer[:len(buffer)+n]; n > 0 {
		c.last = buffer[len(buffer)-1]
	}
	if input.IsEnd(err) {
		if c.last == endOfFileMark && len(buffer) > 0 {
			if buffer, c.last = buffer[:len(buffer)-1], '\n'; len(buffer) > 0 {
				c.last = buffer[len(buffer)-1]
			}
		}
		if c.beyond = endOfInput; c.last != '\n' {
			buffer = append(buffer, '\n')
			if c.last != '\r' {
				c.beyond = endMidLine
			}
		}
	}
	return buffer, nil
}

// peek returns the next size bytes, or all that are left, and leaves them pending.
func (c *cutter) peek(ctx context.Context, size int) (_ []byte, _ horizon, err error) {
	if len(c.pending)-c.next < size && c.beyond == moreToCome {
		c.pending, c.next, c.passed = c.pending[:copy(c.pending, c.pending[c.next:])], 0, c.passed+int64(c.next)
		if c.pending, err = c.extend(ctx, c.pending, size); err != nil {
			return nil, 0, err
		}
	}
	data := c.pending[c.next:]
	if len(data) > size {
		return data[:size], moreToCome, nil
	}
	return data, c.beyond, nil
}

// peekUntil looks ever further ahead, up to the limit on a record, until settled says that it has seen enough.
func (c *cutter) peekUntil(ctx context.Context, size int, settled func(data []byte, beyond horizon) bool) error {
	for ; ; size *= 2 {
		data, beyond, err := c.peek(ctx, min(size, c.mostBytes))
		if err != nil {
			return err
		}
		if size >= c.mostBytes && beyond == moreToCome {
			beyond = recordLimit
		}
		if settled(data, beyond) {
			return nil
		}
		if beyond != moreToCome {
			return c.errorHere(errTooLong)
		}
	}
}

func (c *cutter) errorHere(err error) error { return fmt.Errorf("%s line %d: %w", c.name, c.line, err) }

// cut makes into the next chunk, or returns io.EOF.
func (c *cutter) cut(ctx context.Context, into *chunk) error {
	if cap(into.data) > 2*hugeChunk {
		*into = chunk{}
	}
	size := min(cmp.Or(c.fixedSize, c.size), c.mostBytes)
	if err := c.cutSize(ctx, into, size); err != nil {
		return err
	}
	if into.records == 0 {
		if err := c.cutLongRecord(ctx, into, size); err != nil {
			return err
		}
	}
	into.line, into.skipped, into.taken, c.blank = c.line, c.blank, int(c.stream.taken-c.reported), 0
	c.line, c.reported = c.line+int64(into.lines()), c.stream.taken
	usual := len(into.data) / into.records
	c.size = max(min(max(usual*chunkRows, smallestChunk), largestChunk), min(2*usual+usual/4, hugeChunk))
	return nil
}

// cutSize cuts the records that end within the next size bytes. New bytes go straight into the chunk.
func (c *cutter) cutSize(ctx context.Context, into *chunk, size int) error {
	if rest := c.pending[c.next:]; len(rest) > size {
		into.scan(&c.syntax, into.hold(rest[:size], size), moreToCome)
		c.next += len(into.data)
		return nil
	}
	data, err := c.extend(ctx, into.hold(c.pending[c.next:], size), size)
	if err != nil {
		into.data = nil // a read that was cut short may still write to it
		return err
	}
	if len(data) == 0 {
		return io.EOF
	}
	into.scan(&c.syntax, data, c.beyond)
	c.pending, c.next = append(c.pending[:0], data[len(into.data):]...), 0
	return nil
}

// cutLongRecord cuts one record that doesn't end, or can't be judged, within size bytes.
func (c *cutter) cutLongRecord(ctx context.Context, into *chunk, size int) error {
	var v verdict
	err := c.peekUntil(ctx, 2*size, func(data []byte, beyond horizon) bool {
		v = c.judge(data, beyond, nil)
		return v.size > 0
	})
	if err != nil {
		return err
	}
	data := into.hold(c.pending[c.next:][:v.size], v.size)
	c.next += v.size
	// A blank line may seem ragged, and is for the reader to skip.
	if v.fault != nil && !isBlank(data, c.delimiter) {
		into.scanFault(&c.syntax, data, v)
	} else {
		into.scan(&c.syntax, data, endOfInput)
	}
	return nil
}

// hold copies bytes to the chunk's own memory, which gets room for size of them.
func (c *chunk) hold(bytes []byte, size int) []byte {
	if cap(c.data) < size+slack {
		c.data = make([]byte, 0, size+size/8+slack)
	}
	return append(c.data[:0], bytes...)
}
