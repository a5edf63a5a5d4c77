package regex

import (
	"slices"
	"unicode/utf8"
)

// sieveWidth is how many of a match's first bytes a sieve looks at.
const sieveWidth = 3

// A sieve rules out most of the positions at which no match starts. Each bit stands for some of the ways in which
// a match can open, and is set for the bytes that those allow at that offset.
type sieve [sieveWidth][256]uint8

// An opening is the sets that a match's first characters belong to. While it is open, the rest of the pattern follows.
type opening struct {
	sets []set
	open bool
}

// mostOpenings bounds the ways that are told apart.
const mostOpenings = 512

// makeSieve returns nil if a sieve would say no more than the first byte does.
func makeSieve(tree *node) *sieve {
	openings := extend([]opening{{open: true}}, tree)
	if !slices.ContainsFunc(openings, func(o opening) bool { return len(o.sets) > 1 }) {
		return nil
	}
	s := new(sieve)
	for i, o := range openings {
		for offset := range s {
			allow := func(lo, hi rune) {
				for b := lo; b <= hi; b++ {
					s[offset][b] |= 1 << (i % 8)
				}
			}
			if offset >= len(o.sets) {
				allow(0, 0xFF)
				continue
			}
			for _, sp := range o.sets[offset] {
				allow(sp.lo, min(sp.hi, utf8.RuneSelf-1))
			}
			if o.sets[offset].beyondASCII() {
				allow(0xC0, 0xFF)
			}
		}
	}
	return s
}

// extend returns the ways in which a match can open, when n follows each of the given ones.
func extend(openings []opening, n *node) (extended []opening) {
	var open []opening
	for _, o := range openings {
		if o.open {
			open = append(open, o)
		} else {
			extended = append(extended, o)
		}
	}
	switch {
	case len(open) == 0:
	case n.op == opSet:
		for i, o := range open {
			// After a character of several bytes, the offsets are unknown.
			open[i] = opening{append(slices.Clip(o.sets), n.set), len(o.sets)+1 < sieveWidth && !n.set.beyondASCII()}
		}
	case n.op == opAnchor || n.op == opAhead || n.op == opBehind:
	case n.op == opSequence || n.op == opGroup || n.op == opAtomic:
		for _, sub := range n.subs {
			open = extend(open, sub)
		}
	case n.op == opChoice && len(open)*len(n.subs) <= mostOpenings:
		for _, sub := range n.subs {
			extended = append(extended, extend(open, sub)...)
		}
		if open = nil; len(extended) > mostOpenings {
			return closed(slices.Clone(openings))
		}
	case n.op == opRepeat && n.sub().op == opSet:
		for count := 0; count <= min(n.max, sieveWidth); count++ {
			if count >= min(n.min, sieveWidth) {
				extended = append(extended, open...)
			}
			open = extend(open, n.sub())
		}
		if open = nil; len(extended) > mostOpenings {
			return closed(slices.Clone(openings))
		}
	default:
		open = closed(open)
	}
	return append(extended, open...)
}

func closed(openings []opening) []opening {
	for i := range openings {
		openings[i].open = false
	}
	return openings
}

// admits reports whether a match may start at a position.
func (v *sieve) admits(s string, at int) bool {
	return v == nil || at+2 >= len(s) || v[0][s[at]]&v[1][s[at+1]]&v[2][s[at+2]] != 0
}

// skip returns the first position from at on that passes, or else one too near the end to be tested.
func (v *sieve) skip(s string, at int) int {
	for ; at+2 < len(s); at++ {
		if v[0][s[at]]&v[1][s[at+1]]&v[2][s[at+2]] != 0 {
			break
		}
	}
	return at
}
