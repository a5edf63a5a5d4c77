// Package store keeps records, each a key and a body, and gives them back in the order of their keys or as they came.
// What doesn't fit its budget of memory goes to a temporary file.
package store

import "encoding/binary"

// Record is the lengths of a key and a body, and then those. It may be followed by other bytes.
type Record []byte

const header = 8

// Open starts a record at the end of dst. The caller appends the key, then the body, and calls Seal.
func Open(dst []byte) []byte { return binary.LittleEndian.AppendUint64(dst, 0) }

// Seal ends the record that starts at start, and whose body starts at body.
func Seal(dst []byte, start, body int) {
	binary.LittleEndian.PutUint32(dst[start:], uint32(body-start-header))
	binary.LittleEndian.PutUint32(dst[start+4:], uint32(len(dst)-body))
}

func (r Record) bodyStart() int { return header + int(binary.LittleEndian.Uint32(r)) }

// Size returns the length of the record itself.
func (r Record) Size() int { return r.bodyStart() + int(binary.LittleEndian.Uint32(r[4:])) }

// Key returns the key.
func (r Record) Key() []byte { return r[header:r.bodyStart()] }

// Body returns the body.
func (r Record) Body() []byte { return r[r.bodyStart():r.Size()] }

// Rest returns what follows the record.
func (r Record) Rest() Record { return r[r.Size():] }
