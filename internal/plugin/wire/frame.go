// Package wire is the protocol between rowsmith and a plug-in, for both ends. docs/plugin-protocol.md describes it.
package wire

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// Version is the version of the protocol.
const Version = 1

// These variables of a plug-in's environment hold the paths of its two pipes.
const (
	RequestsVariable = "ROWSMITH_REQUESTS"
	RepliesVariable  = "ROWSMITH_REPLIES"
)

// The kinds of frame. rowsmith sends the first two.
const (
	Open     = 'O'
	Batch    = 'B'
	Ready    = 'Y'
	Results  = 'R'
	Progress = 'P'
	Failure  = 'F'
)

// The flags of a Batch. Ready has WithRecord, to ask for it.
const (
	KeepGoing  = 1
	WithRecord = 2
)

const (
	headerSize = 5
	// LargestFrame bounds the body of a frame.
	LargestFrame = 1 << 30
)

// ErrMalformed says that some bytes don't follow the protocol.
var ErrMalformed = errors.New("it sent something that is not rowsmith's plug-in protocol")

// Begin starts a frame in the room of buffer. Append its body, then call Finish.
func Begin(buffer []byte, kind byte) []byte { return append(buffer[:0], kind, 0, 0, 0, 0) }

// Finish fills in the size of a frame, and returns it.
func Finish(frame []byte) []byte {
	binary.LittleEndian.PutUint32(frame[1:], uint32(len(frame)-headerSize))
	return frame
}

// Read reads a frame into the room of buffer.
func Read(from io.Reader, buffer []byte) (kind byte, body []byte, err error) {
	header := slices.Grow(buffer[:0], headerSize)[:headerSize]
	if _, err := io.ReadFull(from, header); err != nil {
		return 0, nil, err
	}
	kind, size := header[0], binary.LittleEndian.Uint32(header[1:])
	if size > LargestFrame || !slices.Contains([]byte{Open, Batch, Ready, Results, Progress, Failure}, kind) {
		return 0, nil, ErrMalformed
	}
	body = slices.Grow(header[:0], int(size))[:size]
	_, err = io.ReadFull(from, body)
	return kind, body, err
}

// AppendCount appends a number that is not negative.
func AppendCount(dst []byte, n int) []byte {
	for ; n >= 0x80; n >>= 7 {
		dst = append(dst, byte(n)|0x80)
	}
	return append(dst, byte(n))
}

// AppendText appends text or bytes.
func AppendText(dst []byte, s string) []byte { return append(AppendCount(dst, len(s)), s...) }

// Decoder reads the body of a frame. Once it has met anything malformed, it gives zero values.
type Decoder struct {
	rest      string
	malformed bool
}

// NewDecoder returns a decoder whose text borrows body.
func NewDecoder(body string) Decoder { return Decoder{rest: body} }

// More reports whether anything is left.
func (d *Decoder) More() bool { return d.rest != "" }

// Err returns ErrMalformed if anything so far was.
func (d *Decoder) Err() error {
	if d.malformed {
		return ErrMalformed
	}
	return nil
}

func (d *Decoder) fail() { d.rest, d.malformed = "", true }

// Count reads a number that is at most LargestFrame.
func (d *Decoder) Count() int {
	var n uint64
	for i := 0; i < len(d.rest) && i < 5; i++ {
		c := d.rest[i]
		if n |= uint64(c&0x7F) << (7 * i); c < 0x80 && n <= LargestFrame {
			d.rest = d.rest[i+1:]
			return int(n)
		}
	}
	d.fail()
	return 0
}

// Text reads text or bytes.
func (d *Decoder) Text() string { return d.take(d.Count()) }

func (d *Decoder) take(size int) (s string) {
	if size > len(d.rest) {
		d.fail()
		return ""
	}
	s, d.rest = d.rest[:size], d.rest[size:]
	return s
}

// Fixed reads a signed number of so many bytes.
func (d *Decoder) Fixed(size int) (n int64) {
	s := d.take(size)
	for i := len(s) - 1; i >= 0; i-- {
		n = n<<8 | int64(s[i])
	}
	return n << (64 - 8*size) >> (64 - 8*size)
}

// AppendFixed appends the low bytes of n.
func AppendFixed(dst []byte, n int64, size int) []byte {
	return binary.LittleEndian.AppendUint64(dst, uint64(n))[:len(dst)+size]
}
