package rowset

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
)

// HashJoin is a join that holds the right rows in memory, and takes the left ones on all cores.
type HashJoin struct {
	join
	columns []int
	origins origins
	keys    keyed.Index
	// chains has the first and the last row of each key, and whether a left row has matched it.
	chains []chain
	rows   []rightRow
	// blocks holds the rows' values, which take size bytes. encoded is those of the latest.
	blocks  [][]byte
	size    int
	encoded []byte
	taken   key.Batch
}

type chain struct {
	first, last int32
	matched     uint32
}

type rightRow struct {
	block, at uint32
	// next is the next row with the same key, or -1. key is -1 for a null that matches nothing.
	next, key int32
}

// NewHashJoin returns a join of rows with those schemas. Take must be given all the right rows first.
func NewHashJoin(spec *flow.Join, left, right record.Schema) (*HashJoin, error) {
	j, err := newJoin(spec, left, right)
	return &HashJoin{join: j, columns: j.rightColumns()}, err
}

// Take adds right rows.
func (j *HashJoin) Take(b *record.Batch) error {
	origin := j.origins.number(b.Origin)
	j.keys.Reserve(b.Len)
	j.taken.Read(j.rightKeys, b, &j.keys)
	j.rows, j.chains = doubled(j.rows, b.Len), doubled(j.chains, b.Len)
	for row := range b.Len {
		hasNull, err := j.taken.Check(row)
		if err == nil {
			j.encoded, err = appendRow(j.encoded[:0], origin, b, row, j.columns)
		}
		if err != nil {
			return fmt.Errorf("%s line %d: %w", b.Origin, b.Lines[row], err)
		}
		at, number := int32(len(j.rows)), -1
		if first := false; !hasNull || j.matchNulls {
			if number, first = j.keys.Number(j.taken.Row(row)); first {
				j.chains = append(j.chains, chain{first: at, last: at})
			} else {
				j.rows[j.chains[number].last].next, j.chains[number].last = at, at
			}
		}
		j.keep(number)
	}
	return j.limit.check(j.keys.Bytes()+12*len(j.chains)+16*len(j.rows)+j.size,
		"the rows to join with", "swap the inputs, or sort both and add sorted: true")
}

// doubled makes room for more. Were it left to append, a long slice would be copied some five times over.
func doubled[T any](s []T, more int) []T {
	if cap(s)-len(s) >= more {
		return s
	}
	return slices.Grow(s, len(s)+more)
}

// keep adds the latest row, whose key has that number.
func (j *HashJoin) keep(number int) {
	last := len(j.blocks) - 1
	if last < 0 || cap(j.blocks[last])-len(j.blocks[last]) < len(j.encoded) {
		last, j.blocks = last+1, append(j.blocks, make([]byte, 0, max(len(j.encoded), min(j.size, megabyte))))
	}
	j.rows = append(j.rows, rightRow{uint32(last), uint32(len(j.blocks[last])), -1, int32(number)})
	j.blocks[last], j.size = append(j.blocks[last], j.encoded...), j.size+len(j.encoded)
}

// row returns a row, which others follow.
func (j *HashJoin) row(at int32) []byte { return j.blocks[j.rows[at].block][j.rows[at].at:] }

func (j *HashJoin) Ordered() bool      { return false }
func (j *HashJoin) WhyOrdered() string { return "" }

func (j *HashJoin) NewWorker(context.Context) (engine.Worker, error) {
	return &prober{join: j, expansion: expansion{width: len(j.added)}}, nil
}

// End gives the right rows that matched nothing, if the join keeps them.
func (j *HashJoin) End(_ context.Context, _ *record.Batch, emit engine.Emit) error {
	out := emitter{builder: builder{origins: &j.origins}, width: len(j.schema)}
	for at := 0; j.keepsRight && at < len(j.rows); at++ {
		if number := j.rows[at].key; number >= 0 && j.chains[number].matched != 0 {
			continue
		}
		row := j.row(int32(at))
		if next := at + 1; next < len(j.rows) && j.rows[next].block == j.rows[at].block {
			row = row[:j.rows[next].at-j.rows[at].at]
		}
		d, err := out.next(emit, row)
		if err == nil {
			err = j.fillRightOnly(&out.builder, &d)
		}
		if err != nil {
			return err
		}
	}
	return out.flush(emit)
}

type prober struct {
	expansion
	join *HashJoin
	keys key.Batch
}

func (p *prober) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	j := p.join
	p.keys.Read(j.leftKeys, b, &j.keys)
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		if _, bad := p.keys.Check(row); bad != nil {
			return bad, nil
		}
		if number := j.keys.Find(p.keys.Row(row)); number >= 0 {
			return nil, p.pair(b, row, &j.chains[number], emit)
		}
		if j.keepsLeft {
			added, err := p.add(b, row, emit)
			clear(added)
			return nil, err
		}
		return nil, nil
	})
	p.finish(b)
	return err
}

func (p *prober) pair(b *record.Batch, row int, matches *chain, emit engine.Emit) error {
	j := p.join
	if j.keepsRight && atomic.LoadUint32(&matches.matched) == 0 {
		atomic.StoreUint32(&matches.matched, 1)
	}
	for at := matches.first; at >= 0; at = j.rows[at].next {
		added, err := p.add(b, row, emit)
		if err != nil {
			return err
		}
		d := engine.NewDecoder(j.row(at))
		skipPlace(&d)
		for i := range added {
			added[i] = d.Value(len(j.left) + i)
		}
	}
	return nil
}

// skipPlace passes over what appendRow writes before the values.
func skipPlace(d *engine.Decoder) {
	d.Int()
	d.Int()
}
