// Package parquet reads and writes Parquet.
//
// A source decodes only the columns that steps ask for. While a row group's rows reach a target one to one, the
// target copies the column chunks that no step has changed, and encodes only the others.
//
// Value encodings, levels, bounds, Thrift and compression are parquet-go's. What is done here instead:
//
//   - Pages are found and decompressed here: for 1.5M rows of 13 columns that takes 155 ms, against 447 ms with
//     arrow-go's reader, and 216 ms with parquet-go's, which one changed byte of LZ4 drives out of memory.
//   - Plain strings are left where their page has them, and dictionaries take values as bytes: both save a copy.
//   - Snappy is compressed by s2 directly, as the level that parquet-go uses makes a whole run 25 to 29% slower.
//   - Pages and the footer are put together here, as chunks are copied whole and workers encode rows of one group
//     side by side; parquet-go's own footer would also state a null count of 0 where the input had none.
//   - Nested values are assembled and taken apart here, as they are rowsmith's own values.
package parquet

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

const magic, encryptedMagic = "PAR1", "PARE"

var le = binary.LittleEndian

// Source is an open Parquet input, and an [engine.Source].
type Source struct {
	column.Columns
	tree
	file   *column.File
	footer footer

	// wanted marks the leaves that have been decoded, and so are likely to be in each row group.
	wanted  []atomic.Bool
	readers atomic.Int64

	// group is the latest row group, of which claimed rows have been handed out.
	group   *group
	claimed int64

	// id tells the source from all others. recent holds, by their numbers, row groups that are being read again.
	id       int64
	recentMu sync.Mutex
	recent   [2]*group

	// spares has an item for each leaf.
	spares []spares
}

var opened atomic.Int64

// NewSource reads the footer of in, and closes it. Unless it is a regular file, it is copied to a temporary one.
func NewSource(ctx context.Context, in *input.File, options column.ReadOptions) (_ *Source, err error) {
	s := &Source{group: &group{}, id: opened.Add(1)}
	if s.file, err = open(ctx, in, options.Path); err != nil {
		return nil, err
	}
	if err = column.Locate(s.readFooter(), in.Name(), "in its footer, which ends at byte %d", s.file.Size); err == nil {
		s.Columns, err = column.Declare(in.Name(), membersOf(s.columns), options)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.wanted, s.spares = make([]atomic.Bool, len(s.leaves)), make([]spares, len(s.leaves))
	return s, nil
}

func open(ctx context.Context, in *input.File, path string) (*column.File, error) {
	defer in.Close()
	head := make([]byte, 8)
	n, err := in.Fill(ctx, head)
	switch head = head[:n]; {
	case err != nil && !input.IsEnd(err):
		return nil, err
	case !bytes.HasPrefix(head, []byte(magic)) && !bytes.HasPrefix(head, []byte(encryptedMagic)):
		return nil, column.Mismatch(in.Name(), "Parquet", head)
	case path != "":
		return column.OpenFile(path)
	}
	return column.CopyFile(ctx, in, head)
}

// IsAt reports whether the regular file at a path starts as Parquet does.
func IsAt(path string) bool {
	file, err := column.OpenFile(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, err := file.Read(0, int64(len(magic)))
	return err == nil && string(head) == magic
}

var errEncrypted = column.Refusef("it is encrypted, which is not supported")

func (s *Source) readFooter() error {
	const tail = int64(4 + len(magic))
	f := s.file
	end, err := f.Read(f.Size-tail, tail)
	if err != nil {
		return err
	}
	size := int64(le.Uint32(end))
	switch {
	case string(end[4:]) == encryptedMagic:
		return errEncrypted
	case string(end[4:]) != magic:
		return column.CutShort(f.Name, f.Size)
	case size > f.Size-tail-int64(len(magic)):
		return fmt.Errorf("it states a size of %d bytes, which is more than the file has", size)
	case size > column.MostMetadata:
		return column.Refusef("its footer has %d bytes, and the limit is 256 MB", size)
	}
	data, err := f.Read(f.Size-tail-size, size)
	if err == nil {
		_, err = readThrift(data, &s.footer)
	}
	if err == nil && s.footer.Encryption.Valid {
		err = errEncrypted
	}
	if err == nil {
		s.tree, err = readSchema(s.footer.Schema)
	}
	if err == nil {
		err = s.checkGroups()
	}
	if err != nil {
		return err
	}
	return s.refine(s.footer.Pairs)
}

func (s *Source) checkGroups() error {
	var rows int64
	for g, meta := range s.footer.Groups {
		if rows += meta.Rows; meta.Rows < 0 || len(meta.Chunks) != len(s.leaves) || len(s.leaves) == 0 && meta.Rows > 0 {
			return fmt.Errorf("row group %d doesn't match the schema", g+1)
		}
		for i, leaf := range s.leaves {
			switch c := &meta.Chunks[i].Meta; {
			case meta.Rows == 0:
			case meta.Chunks[i].Path != "":
				return column.Refusef("its columns are in other files, such as %q; read those", meta.Chunks[i].Path)
			case c.Codec == format.LZO || c.Codec < 0 || c.Codec > format.Lz4Raw:
				return column.Refusef("column %q is compressed with %s (codec %d), which is not supported", leaf.path[0], c.Codec, int(c.Codec))
			case c.Type != leaf.physical || !slices.Equal(c.Path, leaf.path) || !s.file.Holds(c.start(), c.PackedSize) ||
				c.Values < meta.Rows || leaf.repeats == 0 && c.Values != meta.Rows:
				return fmt.Errorf("column %q of row group %d doesn't match the file", leaf.path[0], g+1)
			}
		}
	}
	// Some writers have left the total at 0.
	if rows != s.footer.Rows && s.footer.Rows != 0 {
		return errors.New("its row groups don't add up to its rows")
	}
	return nil
}

// Size returns the bytes of the input.
func (s *Source) Size() int64 { return s.file.Size }

// Close closes the input.
func (s *Source) Close() error { return s.file.Close() }

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader {
	s.readers.Add(1)
	return &reader{source: s}
}

type reader struct {
	source *Source
	claim  claim
}

func (r *reader) Next(context.Context) (int, error) {
	s := r.source
	if r.claim.release(); r.claim.group != nil {
		if g := r.claim.group; g.done+int64(r.claim.rows) == g.rows {
			g.drop()
		} else {
			g.done += int64(r.claim.rows)
		}
		r.claim.group = nil
	}
	for s.claimed == s.group.rows {
		if s.group.number == len(s.footer.Groups) {
			s.file.Release()
			return 0, io.EOF
		}
		s.group, s.claimed = s.newGroup(s.group.number+1, s.group.before+s.group.rows), 0
	}
	r.claim.run = s.group.runAt(s.claimed)
	s.claimed += int64(r.claim.rows)
	return column.Share(s.group.bytes, r.claim.rows, s.group.rows), nil
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	return r.source.Fill(b, &r.claim, r.claim.group.before+r.claim.first, keepGoing)
}
