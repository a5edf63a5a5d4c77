package record

import "github.com/rowsmith/rowsmith/internal/value"

// Undecoded is some rows of a columnar file, whose columns are decoded one at a time, and only if they are needed.
type Undecoded interface {
	Len() int
	// Decode fills dst with a column's value for each row.
	Decode(column int, dst []value.Value, arena *value.Arena) error
}

// Lasting is Undecoded rows that can be found again once their batch is gone.
type Lasting interface {
	Keep() func() Undecoded
}

// deferral is what a batch keeps for its Deferred columns.
type deferral struct {
	allowed bool
	from    Undecoded
	// picked says that the batch's rows are those of from at picks, and not simply its first ones.
	picked            bool
	picks, otherPicks []int32
	damage            error
}

// AllowDeferred lets the source that fills an empty batch leave columns Deferred.
func (b *Batch) AllowDeferred() { b.deferred.allowed = true }

// AllowsDeferred reports whether a source may leave columns Deferred, or must call LoadAll.
func (b *Batch) AllowsDeferred() bool { return b.deferred.allowed }

// Defer fills an empty batch with rows whose columns are all Deferred. The first is on that line.
func (b *Batch) Defer(rows Undecoded, columns int, line int64) {
	b.deferred.from, b.Len = rows, rows.Len()
	for column := range columns {
		b.Columns = append(b.Columns, Column{Cell: column, Deferred: true})
	}
	for row := range b.Len {
		b.Lines = append(b.Lines, line+int64(row))
	}
}

// Picks returns which of the Undecoded rows the batch has, or nothing if they are simply the first ones.
func (b *Batch) Picks() []int32 {
	if !b.deferred.picked {
		return nil
	}
	return b.deferred.picks[:b.Len]
}

// Redefer gives a batch the Undecoded rows and the Picks that its Deferred columns once had.
func (b *Batch) Redefer(rows Undecoded, picks []int32) {
	if b.deferred.from = rows; len(picks) > 0 {
		b.deferred.choose(picks)
	}
}

// Undecoded returns what the Deferred columns come from, or nil, and whether the batch has each of its rows once.
func (b *Batch) Undecoded() (rows Undecoded, whole bool) {
	d := &b.deferred
	if d.from == nil || d.from.Len() != b.Len {
		return d.from, false
	}
	for row := 0; d.picked && row < b.Len; row++ {
		if int(d.picks[row]) != row {
			return d.from, false
		}
	}
	return d.from, true
}

// Load gives a Deferred column its Values. If the file turns out to be damaged they are null, and Damage says why.
func (b *Batch) Load(column int) {
	c, d := &b.Columns[column], &b.deferred
	if !c.Deferred || c.Values != nil {
		return
	}
	values := b.NewValues(d.from.Len())
	if d.damage == nil {
		d.damage = d.from.Decode(c.Cell, values, &b.Arena)
	}
	if d.damage != nil {
		clear(values)
	}
	if d.picked {
		values = gather(b.NewValues(b.Len), values, d.picks[:b.Len])
	}
	c.Values = values[:b.Len]
}

// LoadAll leaves no column Deferred, and returns Damage.
func (b *Batch) LoadAll() error {
	if b.deferred.from == nil {
		return nil
	}
	for column := range b.Columns {
		b.Load(column)
		b.Columns[column].Deferred = false
	}
	b.deferred.from = nil
	return b.deferred.damage
}

// Damage returns what kept a column from loading. Whatever takes Deferred columns must fail the run with it.
func (b *Batch) Damage() error { return b.deferred.damage }

func (d *deferral) choose(rows []int32) {
	if d.picked {
		d.picks, d.otherPicks = gather(d.otherPicks, d.picks, rows), d.picks
	} else if d.from != nil {
		d.picks, d.picked = append(d.picks[:0], rows...), true
	}
}

func (d *deferral) copy(o *deferral) {
	d.from, d.picked, d.picks, d.damage = o.from, o.picked, append(d.picks[:0], o.picks...), o.damage
}

func (d *deferral) reset() { *d = deferral{picks: d.picks[:0], otherPicks: d.otherPicks} }
