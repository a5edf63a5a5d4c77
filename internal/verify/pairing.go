package verify

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/grid"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

type side uint8

const (
	gotSide side = iota
	wantSide
)

// digest stands for a key. Two that collide can only make a repeated key or a differing cell, never a match.
type digest [2]uint64

// pairing finds the partner of each row by its key. It holds a row only until its partner comes, so two sides in much
// the same order take no more memory than a digest of each key.
type pairing struct {
	*comparer
	key   []*column
	seeds [2]maphash.Seed
	// seen has a bit for each side that has had the key.
	seen    map[digest]uint8
	waiting [2]map[digest]heldRow
	text    []byte
}

type heldRow struct {
	number int64
	values []value.Value
}

func newPairing(c *comparer, key []*column) *pairing {
	return &pairing{
		comparer: c, key: key, seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
		seen: map[digest]uint8{}, waiting: [2]map[digest]heldRow{{}, {}},
	}
}

func (c *column) of(row []value.Value, s side) (value.Value, *record.Field) {
	if s == gotSide {
		return row[c.gotAt], c.got
	}
	return row[c.wantAt], c.want
}

func (p *pairing) digest(row []value.Value, s side) digest {
	p.text = p.text[:0]
	for _, col := range p.key {
		v, field := col.of(row, s)
		p.text = col.appendKey(p.text, v, field)
		p.text = binary.LittleEndian.AppendUint32(p.text, uint32(len(p.text)))
	}
	return digest{maphash.Bytes(p.seeds[0], p.text), maphash.Bytes(p.seeds[1], p.text)}
}

// add takes the next row of each side. That of a side which has ended is nil.
func (p *pairing) add(got, want []value.Value) {
	var keys [2]digest
	rows := [2][]value.Value{got, want}
	for s, row := range rows {
		if row != nil {
			keys[s] = p.digest(row, side(s))
		}
	}
	if got != nil && want != nil && keys[0] == keys[1] && p.seen[keys[0]] == 0 {
		p.seen[keys[0]] = 1<<gotSide | 1<<wantSide
		p.compare(got, want, p.Got)
		return
	}
	for s, row := range rows {
		if row != nil {
			p.place(row, side(s), keys[s])
		}
	}
}

func (p *pairing) place(row []value.Value, s side, key digest) {
	number, repeated := p.Got, &p.RepeatedGot
	if s == wantSide {
		number, repeated = p.Wanted, &p.RepeatedWanted
	}
	if p.seen[key]&(1<<s) != 0 {
		repeated.add(func() string { return "row " + counted(number) + ": " + p.describe(row, s) })
		return
	}
	p.seen[key] |= 1 << s
	partner, found := p.waiting[1-s][key]
	switch delete(p.waiting[1-s], key); {
	case !found:
		held := heldRow{number, make([]value.Value, len(row))}
		for i, v := range row {
			held.values[i] = v.Clone()
		}
		p.waiting[s][key] = held
	case s == gotSide:
		p.compare(row, partner.values, number)
	default:
		p.compare(partner.values, row, partner.number)
	}
}

func (p *pairing) finish() {
	for s, alone := range [2]*Rows{&p.Extra, &p.Missing} {
		for _, held := range slices.SortedFunc(maps.Values(p.waiting[s]), func(a, b heldRow) int { return cmp.Compare(a.number, b.number) }) {
			alone.add(func() string { return "row " + counted(held.number) + ": " + p.describe(held.values, side(s)) })
		}
	}
}

func (p *pairing) describe(row []value.Value, s side) string {
	parts := make([]string, len(p.key))
	for i, col := range p.key {
		parts[i] = grid.Show(col.got.Name, cellWidth) + "=" + shown(col.of(row, s))
	}
	return strings.Join(parts, ", ")
}
