package parquet

import (
	"encoding/base64"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/arrow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

const (
	// A row group that isn't carried ends once it has groupRows rows or groupBytes bytes.
	groupRows, groupBytes = 128 << 10, 128 << 20
	// mostHeld is the bytes of a row group's pages that wait in memory. The rest wait in a temporary file.
	mostHeld = 8 << 20
	// copySize is the most that is copied at a time.
	copySize = 256 << 10
)

// Target writes Parquet to its File, and is an [engine.TypedTarget].
type Target struct {
	column.Output
	compression Compression

	// surveyed lists the columns whose shapes come from their values.
	surveyed []int

	once sync.Once
	tree
	footer footer
	err    error

	// parts holds each *part that is on its way to Write, by ticket.
	parts     sync.Map
	idleParts sync.Pool
	tickets   atomic.Uint64
	carrier

	// The open row group has rows, and a draft for each leaf. Those hold bytes in all, of which held are in memory.
	chunks            []draft
	rows, bytes, held int64
	spill             scratch.Tape
	drafter           drafter
	buffer            []byte
}

// NewTarget touches nothing.
func NewTarget(out *output.File, compression Compression) *Target {
	return &Target{Output: column.Output{File: out}, compression: compression}
}

// NewScratch returns a target for a file that is read once and thrown away, so is best left uncompressed.
func NewScratch(out *output.File) *Target {
	return NewTarget(out, Compression{codec: format.Uncompressed, given: true})
}

// TakesDeferred implements [engine.Deferring].
func (t *Target) TakesDeferred() {}

// roomy gives a surveyed shape's decimals all the digits that their pages hold. Only the footer says how many they need.
func roomy(s record.Shape) record.Shape {
	return column.Reshape(s, func(s *record.Shape) {
		for _, most := range []int{int32Digits, int64Digits} {
			if s.Type == record.Decimal && s.Scale <= s.Digits && s.Digits <= most {
				s.Digits = most
				return
			}
		}
	})
}

// Alike implements [engine.Guessing].
func (*Target) Alike(_ *record.Field, a, b *record.Shape) bool {
	return a.Equal(b) || new(roomy(*a)).Equal(new(roomy(*b)))
}

// Settle takes the shapes that fit the columns.
func (t *Target) Settle(schema record.Schema) {
	for at := range schema {
		if t.Unsettled(&t.Schema[at], true) {
			t.surveyed = append(t.surveyed, at)
		}
	}
	t.Output.Settle(schema)
}

// settle is called once the columns have the shapes of their pages.
func (t *Target) settle() error {
	t.once.Do(func() {
		members, err := t.Members()
		if err == nil {
			for _, at := range t.surveyed {
				members[at].Shape = roomy(members[at].Shape)
			}
			_, t.tree, err = layOut(members)
		}
		if err != nil {
			t.err = fmt.Errorf("can't write %s: %w", t.Name(), err)
			return
		}
		t.footer.Version, t.footer.CreatedBy, t.footer.Groups = 1, "rowsmith version 1", []groupMeta{}
		t.chunks, t.drafter.codec = make([]draft, len(t.leaves)), t.compression.written()
		for i, leaf := range t.leaves {
			t.footer.ColumnOrders = append(t.footer.ColumnOrders, format.ColumnOrder{Value: &format.TypeDefinedOrder{}})
			t.chunks[i].leaf = leaf
			t.chunks[i].plain.Store(leaf.physical == format.Boolean)
			t.chunks[i].reset()
		}
	})
	return t.err
}

// NewEncoder returns one worker's encoder.
func (t *Target) NewEncoder() engine.Encoder {
	_ = t.settle() // Encode returns the error
	return t.newEncoder()
}

// Write adds parts to the open row group.
func (t *Target) Write(encoded []byte) (err error) {
	for len(encoded) > 0 && err == nil {
		found, _ := t.parts.LoadAndDelete(le.Uint64(encoded))
		p := found.(*part)
		if err = t.follow(p); err != nil {
			return err
		}
		encoded, t.rows = t.add(0, p.pieces, encoded[8:]), t.rows+int64(p.rows)
		p.from = run{} // it would keep a row group's pages
		t.idleParts.Put(p)
		if from := t.carrying.group; from != nil && t.rows == from.rows || from == nil && (t.rows >= groupRows || t.bytes >= groupBytes) {
			err = t.endGroup()
		} else {
			err = t.relieve()
		}
	}
	return err
}

// add gives the leaves from one on their pieces, and returns the bytes that are left.
func (t *Target) add(first int, pieces []piece, data []byte) []byte {
	for i, p := range pieces {
		if d := &t.chunks[first+i]; p.levels > 0 {
			had := len(d.pages)
			if cap(d.pages)-had < p.size {
				d.pages = slices.Grow(d.pages, had+p.size) // append would leave five times as much garbage
			}
			t.drafter.add(d, p, data[:p.size])
			data, t.bytes, t.held = data[p.size:], t.bytes+int64(len(d.pages)-had), t.held+int64(len(d.pages)-had)
		}
	}
	return data
}

// relieve moves the pages to the temporary file if there are too many in memory.
func (t *Target) relieve() error {
	for i := 0; i < len(t.chunks) && t.held > mostHeld; i++ {
		d := &t.chunks[i]
		d.spilled = append(d.spilled, extent{t.spill.Size(), int64(len(d.pages))})
		if err := t.spill.Record(d.pages); err != nil {
			return err
		}
		if d.pages = d.pages[:0]; i == len(t.chunks)-1 {
			t.held = 0
		}
	}
	return nil
}

func (t *Target) start() error {
	if err := t.settle(); err != nil || t.Offset > 0 {
		return err
	}
	return t.Put([]byte(magic))
}

// endGroup writes the open row group.
func (t *Target) endGroup() error {
	err := t.start()
	if err != nil || t.rows == 0 {
		return err
	}
	group := groupMeta{Rows: t.rows, Offset: t.Offset, Chunks: make([]chunkPlace, len(t.leaves))}
	for at, n := range t.columns {
		for i := n.first; i < n.past && err == nil; i++ {
			start, meta := t.Offset, &group.Chunks[i].Meta
			if t.carrying.carries(at) {
				*meta, err = t.copyChunk(t.carrying.chunk(at, i-n.first), t.leaves[i])
			} else {
				*meta, err = t.putChunk(&t.chunks[i])
			}
			meta.PackedSize, group.Size = t.Offset-start, group.Size+meta.Size
		}
	}
	group.PackedSize = t.Offset - group.Offset
	t.footer.Groups, t.footer.Rows = append(t.footer.Groups, group), t.footer.Rows+t.rows
	t.spill.Close()
	t.rows, t.bytes, t.held, t.carrying = 0, 0, 0, carrying{}
	return err
}

func (t *Target) putChunk(d *draft) (chunkMeta, error) {
	defer d.reset()
	dictionary, meta := t.drafter.finish(d)
	if meta.DataOffset = t.Offset + int64(len(dictionary)); dictionary != nil {
		meta.DictionaryOffset = t.Offset
	}
	err := t.Put(dictionary)
	for i := 0; i < len(d.spilled) && err == nil; i++ {
		err = t.copy(d.spilled[i], func(p []byte, at int64) error {
			_, err := t.spill.ReadAt(p, at)
			return err
		})
	}
	if err == nil {
		err = t.Put(d.pages)
	}
	return meta, err
}

// copy writes bytes that read gives.
func (t *Target) copy(e extent, read func(p []byte, at int64) error) (err error) {
	for done := int64(0); done < e.size && err == nil; done += copySize {
		n := int(min(copySize, e.size-done))
		t.buffer = slices.Grow(t.buffer[:0], n)[:n]
		if err = read(t.buffer, e.at+done); err == nil {
			err = t.Put(t.buffer)
		}
	}
	return err
}

// describe puts the columns' last shapes in the footer.
func (t *Target) describe() error {
	members, err := t.Members()
	var described tree
	if err == nil {
		t.footer.Schema, described, err = layOut(members)
	}
	if stored := membersOf(described.columns); (&record.Shape{Members: stored}).Contains(needsArrow) {
		t.footer.Pairs = []pair{{arrowKey, base64.StdEncoding.EncodeToString(arrow.AppendSchema(nil, stored))}}
	}
	return err
}

// Prepare ends the file, and puts it safely on the disk.
func (t *Target) Prepare() error {
	err := t.stopCarrying()
	if err == nil {
		err = t.endGroup()
	}
	if err != nil {
		return err
	}
	if err := t.describe(); err != nil {
		return err
	}
	end := appendThrift(nil, &t.footer)
	if err := t.Put(append(le.AppendUint32(end, uint32(len(end))), magic...)); err != nil {
		return err
	}
	return t.File.Prepare()
}

// Close discards whatever wasn't committed.
func (t *Target) Close() {
	t.spill.Close()
	t.File.Close()
}
