package rowset

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/paged"
)

// HashJoin is a join that holds the right rows in memory, and takes the left ones on all cores.
type HashJoin struct {
	join
	columns []int
	origins origins
	keys    keyed.Index
	// chains has the first and the last row of each key, and whether a left row has matched it.
	chains paged.List[chain]
	rows   paged.List[rightRow]
	// values holds those of each row, and encoded those of the latest.
	values  paged.Shelf
	encoded []byte
	taken   key.Batch
}

type chain struct {
	first, last int32
	matched     uint32
}

type rightRow struct {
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
	j.taken.Read(j.rightKeys, b)
	j.taken.Warm(&j.keys)

	for row := range b.Len {
		hasNull, err := j.taken.Check(row)
		if err == nil {
			j.encoded, err = appendRow(j.encoded[:0], origin, b, row, j.columns)
		}
		if err != nil {
			return fmt.Errorf("%s line %d: %w", b.Origin, b.Lines[row], err)
		}
		at, number := int32(j.rows.Len()), -1
		if first := false; !hasNull || j.matchNulls {
			if number, first = j.keys.Number(j.taken.Row(row)); first {
				j.chains.Add(chain{first: at, last: at})
			} else {
				same := j.chains.At(number)
				j.rows.At(int(same.last)).next, same.last = at, at
			}
		}
		j.rows.Add(rightRow{-1, int32(number)})
		j.values.Add(j.encoded)
	}
	return j.limit.check(j.keys.Bytes()+12*j.chains.Len()+8*j.rows.Len()+j.values.Size(),
		"the rows to join with", "swap the inputs, or sort both and add sorted: true")
}

func (j *HashJoin) Ordered() bool      { return false }
func (j *HashJoin) WhyOrdered() string { return "" }

func (j *HashJoin) NewWorker(context.Context) (engine.Worker, error) {
	return &prober{join: j, expansion: expansion{width: len(j.added)}}, nil
}

// End gives the right rows that matched nothing, if the join keeps them.
func (j *HashJoin) End(_ context.Context, _ *record.Batch, emit engine.Emit) error {
	out := emitter{builder: builder{origins: &j.origins}, width: len(j.schema)}
	for at := 0; j.keepsRight && at < j.rows.Len(); at++ {
		if number := j.rows.At(at).key; number >= 0 && j.chains.At(int(number)).matched != 0 {
			continue
		}
		d, err := out.next(emit, j.values.At(at))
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
	p.keys.Read(j.leftKeys, b)
	p.keys.Warm(&j.keys)
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		if _, bad := p.keys.Check(row); bad != nil {
			return bad, nil
		}
		if number := j.keys.Find(p.keys.Row(row)); number >= 0 {
			return nil, p.pair(b, row, j.chains.At(number), emit)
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
	for at := matches.first; at >= 0; at = j.rows.At(int(at)).next {
		added, err := p.add(b, row, emit)
		if err != nil {
			return err
		}
		d := engine.NewDecoder(j.values.At(int(at)))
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
