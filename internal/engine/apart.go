package engine

// This file has what lets the nodes of one graph run in several processes.

import (
	"context"
	"encoding/binary"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Hide leaves a node out of the report, and returns it.
func (n *Node) Hide() *Node {
	n.hidden = true
	return n
}

// Unsettled returns the columns of n's rows for which a target, or an intake, must be told the type that fits them all.
func (n *Node) Unsettled(taker any) (columns []int) {
	if typed, ok := taker.(settler); ok {
		cells := n.mayHoldCells(map[*Node]bool{})
		for column := range n.schema {
			if typed.Unsettled(&n.schema[column], cells) {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// RejectColumns returns the columns that a run would give a file of rejects.
func (g *Graph) RejectColumns(target Target) record.Schema {
	f := rejectFile{nodes: slices.DeleteFunc(slices.Clone(g.nodes), func(n *Node) bool { return n.rejects != target })}
	return f.layOut()
}

// LayOutRejects gives a file of rejects the RejectColumns that it has in a larger graph. It comes before any other node.
func (g *Graph) LayOutRejects(target Target, columns record.Schema) {
	g.AddSource("", NewFrames(columns, nil)).Hide().RejectTo(target, NoLimit)
}

// AppendFrame appends a batch, with all its values exactly as they are, for [Frames] of this same program to read.
func AppendFrame(dst []byte, b *record.Batch) ([]byte, error) { return appendFrame(dst, b, nil) }

// Frames is a source of what AppendFrame wrote.
type Frames struct {
	schema record.Schema
	from   io.Reader
}

// NewFrames returns the rows of a stream. With a nil stream there are none.
func NewFrames(schema record.Schema, from io.Reader) *Frames { return &Frames{schema, from} }

func (f *Frames) Schema() record.Schema { return f.schema }
func (f *Frames) Size() int64           { return -1 }
func (f *Frames) NewReader() Reader     { return &framesReader{from: f.from} }

type framesReader struct {
	from  io.Reader
	frame []byte
}

func (r *framesReader) Next(context.Context) (int, error) {
	if r.from == nil {
		return 0, io.EOF
	}
	var header [frameHeader]byte
	if _, err := io.ReadFull(r.from, header[:]); err != nil {
		return 0, err
	}
	size := int(binary.LittleEndian.Uint64(header[:]))
	r.frame = slices.Grow(r.frame[:0], size)[:size]
	_, err := io.ReadFull(r.from, r.frame)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return size, err
}

func (r *framesReader) Decode(b *record.Batch, _ bool) error {
	decodeFrame(r.frame, b, nil)
	return nil
}

// Places returns where one of the inputs has each column of the series, or -1.
func (s *Series) Places(input int) []int { return s.places[input] }

// OneOfSeries returns a series that reads only one of another's inputs, given that one's Schema and Places.
func OneOfSeries(source OpenSource, name string, schema record.Schema, places []int) *Series {
	return &Series{
		names: []string{name}, schemas: []record.Schema{source.Schema()}, places: [][]int{places},
		schema: schema, named: len(schema) > len(places), size: -1, current: source,
	}
}

// IsTaken reports whether any node takes the rows that leave n.
func (n *Node) IsTaken() bool { return n.to != nil }

// Join adds what the same step did in another process, but for Untaken, which only the whole graph can tell.
func (c *Counts) Join(more Counts) {
	c.add(more)
	c.Diverted += more.Diverted
	for name, n := range more.Outlets {
		if c.Outlets == nil {
			c.Outlets = map[string]int64{}
		}
		c.Outlets[name] += n
	}
}
