package rowset

import (
	"context"
	"io"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
)

// AsGatherer returns the same step in a form that gives its rows on all cores, or nil if it has none.
func (g *group) AsGatherer() engine.Gatherer {
	if g.neighbours || g.keepsAll {
		return nil
	}
	return &groupSource{group: g}
}

// groupSource is a group that has all its rows in memory when its input ends.
type groupSource struct {
	*group
	next int
}

func (s *groupSource) Size() int64              { return -1 }
func (s *groupSource) Intake(int) engine.Intake { return s }
func (s *groupSource) Write([]byte) error       { return nil }
func (s *groupSource) NewReader() engine.Reader { return &groupRange{groupSource: s} }
func (s *groupSource) NewEncoder() engine.Encoder {
	return &groupReader{grouper: &s.grouper, take: s.take}
}

// Encode takes rows in turn, and leaves nothing to write.
func (r *groupReader) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	return dst, r.Run(b, keepGoing, nil)
}

// groupRange gives the groups from first up to end.
type groupRange struct {
	*groupSource
	first, end int
}

func (r *groupRange) Next(context.Context) (int, error) {
	if r.openEmpty(); r.next == r.heads.Len() {
		return 0, io.EOF
	}
	r.first = r.next
	for size := 0; r.next < min(r.first+batchRows(len(r.schema)), r.heads.Len()) && size < batchBytes; r.next++ {
		size += len(r.heads.At(r.next))
	}
	r.end = r.next
	return 0, nil
}

func (r *groupRange) Decode(b *record.Batch, _ bool) error {
	w := builder{origins: r.out.origins}
	w.start(b, len(r.schema), r.end-r.first)
	for at := r.first; at < r.end; at++ {
		d := engine.NewDecoder(r.heads.At(at))
		w.addRow(&d)
		w.fill(&d, 0, len(r.columns))
		for i, a := range r.aggregates {
			v, err := a.Result(at, &b.Arena)
			if err != nil {
				return err
			}
			w.set(len(r.columns)+i, v)
		}
	}
	return nil
}
