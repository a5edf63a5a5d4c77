package spark

// This file has what passes between the process that the user started and the workers.

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/query"
	"github.com/rowsmith/rowsmith/internal/record"
)

// duty is what the tasks of a job do.
type duty uint8

const (
	runStage duty = iota
	// measureText finds where a portion of a text file ends, surveyJSON what keys one has, and countRows its good rows.
	measureText
	surveyJSON
	countRows
	// unpackKeyed turns the blobs of keyed rows into rows of Spark's, for it to sort.
	unpackKeyed
	// joinShares writes the one file of a write step, and sendRows the parcels of one to a server.
	joinShares
	sendRows
)

// job is what all the tasks of a Spark job are told. It travels in the tasks' closure, which Spark doesn't show.
type job struct {
	Version  string
	Duty     duty
	Flow     shippedFlow
	Stage    stage
	Staging  string
	BlobSize int
	// Spelling is for sendRows.
	Spelling *database.Spelling
	// Bounds holds, for unpackKeyed, the first key of each bucket but the first.
	Bounds [][]byte
}

// task starts the stream that a worker is given.
type task struct {
	Number int
	// Feed is which of the stage's feeds the rest of the stream is rows of.
	Feed    int
	Portion portion
	// Shares holds the size of each that is to be joined.
	Shares []int64

	pieces []piece
}

// report is a task's result.
type report struct {
	Counts  []engine.Counts
	Outputs map[string]*output
	Failure *fault

	// Size and Lines are what measureText finds, unless it is Short of bytes to tell. Rows is countRows' answer.
	Size, Lines, Rows int64
	Short             bool
	// Keys and Bad are what surveyJSON finds.
	Keys json.Findings
	Bad  *fault
}

// output is some bytes that a task has stored, and what it knows of them.
type output struct {
	Blobs []blob
	Rows  int64
	// Fits has one for each column that was to be surveyed, and Spellings for each that was to be watched.
	Fits      []record.Quantities
	Spellings []query.Spellings
	// Samples holds some of the keys of keyed rows, and Origins the inputs that those refer to by number.
	Samples [][]byte
	Origins []string
}

// blob is a file in the staging folder or beside an output, or a parcel. Only those of a server's rows count them.
type blob struct {
	Name       string
	Size, Rows int64
}

// fault is an error as users see it.
type fault struct {
	Message    string
	At         diag.Span
	Hints      []string
	Rejectable bool
}

func faultOf(err error) *fault {
	if err == nil {
		return nil
	}
	f := &fault{Message: err.Error()}
	f.At, f.Hints = diag.Describe(err)
	if row, ok := errors.AsType[*engine.RowError](err); ok {
		f.Rejectable = row.Rejectable
	}
	return f
}

// columns is a schema that can be sent. A merge keeps the patterns of two columns only if they are the very same, so
// each has a name.
type columns struct {
	Schema   record.Schema
	Patterns []string
}

func columnsOf(schema record.Schema) columns {
	c := columns{Schema: schema}
	for _, field := range schema {
		c.Patterns = append(c.Patterns, fmt.Sprintf("%p", field.Sample.Style.Patterns))
	}
	return c
}

// patterns holds those that have arrived, by name.
type patterns map[string]*record.Patterns

func (known patterns) schema(c columns) record.Schema {
	schema := slices.Clone(c.Schema)
	for i, name := range c.Patterns {
		if known[name] == nil {
			known[name] = schema[i].Sample.Style.Patterns
		}
		schema[i].Sample.Style.Patterns = known[name]
	}
	return schema
}

// encode returns a message, after its length. Those of this file can't fail to encode.
func encode(message any) []byte {
	encoded := bytes.NewBuffer(make([]byte, 8))
	if err := gob.NewEncoder(encoded).Encode(message); err != nil {
		panic(err)
	}
	binary.LittleEndian.PutUint64(encoded.Bytes(), uint64(encoded.Len()-8))
	return encoded.Bytes()
}

// decode reads a message, and no more.
func decode(from io.Reader, message any) error {
	var size int64
	if err := binary.Read(from, binary.LittleEndian, &size); err != nil {
		return err
	}
	return gob.NewDecoder(io.LimitReader(from, size)).Decode(message)
}

// version tells apart two programs that may not understand each other's messages.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}
