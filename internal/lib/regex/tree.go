package regex

import (
	"math"
	"slices"
)

// unbounded is the largest repeat count, and what *, + and {n,} stand for.
const unbounded = math.MaxInt32

type op uint8

const (
	opSet      op = iota // one code point of set
	opSequence           // subs, one after another
	opChoice             // the first of subs that leads to a match
	opRepeat             // sub, from min to max times
	opGroup              // sub, captured as group
	opAtomic             // sub, with no way back into it
	opAhead              // look-ahead for sub
	opBehind             // look-behind for sub
	opAnchor             // a test of the position
	opBackref            // the text of group
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

type anchor uint8

const (
	textStart    anchor = iota // \A, and ^ by default
	textEnd                    // \z
	lastLineEnd                // \Z, and $ by default
	lineStart                  // ^ with Multiline
	lineEnd                    // $ with Multiline
	wordBoundary               // \b, or \B when negated
	previousEnd                // \G
)

// A node is one part of a parsed pattern.
type node struct {
	op       op
	greed    greed
	anchor   anchor
	negated  bool  // for look-around and wordBoundary
	flags    Flags // in force here; for anchors and back references
	set      set
	subs     []*node
	min, max int
	group    int
	// lineBreak marks the choice that \R stands for, which Java treats as one unit.
	lineBreak bool
	// byCodePoint marks a look-behind that Java measures in code points and not in UTF-16 units.
	byCodePoint bool
}

func setNode(s set) *node { return &node{op: opSet, set: s} }

func wrap(op op, subs ...*node) *node { return &node{op: op, subs: subs} }

// joined makes a sequence or a choice, unless there is just one part.
func joined(op op, subs []*node) *node {
	if len(subs) == 1 {
		return subs[0]
	}
	return wrap(op, subs...)
}

func (n *node) sub() *node { return n.subs[0] }

// contains reports whether n or anything in it passes the test.
func (n *node) contains(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.contains(test) })
}

func (n *node) containsOp(ops ...op) bool {
	return n.contains(func(n *node) bool { return slices.Contains(ops, n.op) })
}

// withoutGroups returns a tree that matches what n does, and captures nothing.
func (n *node) withoutGroups() *node {
	if n.op == opGroup {
		return n.sub().withoutGroups()
	}
	plain := *n
	plain.subs = make([]*node, len(n.subs))
	for i, sub := range n.subs {
		plain.subs[i] = sub.withoutGroups()
	}
	return &plain
}

// groups returns the numbers of the groups in n, which are consecutive, as a half-open range.
func (n *node) groups() (from, to int) {
	n.contains(func(n *node) bool {
		if n.op == opGroup {
			if from == 0 {
				from = n.group
			}
			to = n.group + 1
		}
		return false
	})
	return from, to
}

// width returns the fewest and the most code points that n can match. Both stop growing far above unbounded.
func (n *node) width() (least, most int64) {
	const ceiling = 2 * unbounded
	switch n.op {
	case opSet:
		return 1, 1
	case opAhead, opBehind, opAnchor:
		return 0, 0
	case opBackref:
		return 0, unbounded
	case opChoice:
		least = ceiling
		for _, sub := range n.subs {
			lo, hi := sub.width()
			least, most = min(least, lo), max(most, hi)
		}
		return least, most
	}
	for _, sub := range n.subs {
		lo, hi := sub.width()
		least, most = min(least+lo, ceiling), min(most+hi, ceiling)
	}
	if n.op == opRepeat {
		return min(least*int64(n.min), ceiling), min(most*int64(n.max), ceiling)
	}
	return least, most
}

func (n *node) canBeEmpty() bool {
	least, _ := n.width()
	return least == 0
}

// rigid reports whether Java takes n to match in one way only. It never backtracks into a repeat of such a node.
func (n *node) rigid() bool {
	switch {
	case n.lineBreak || n.op == opAhead || n.op == opBehind:
		return true
	case n.op == opChoice || n.op == opRepeat && n.min != n.max:
		return false
	}
	return !slices.ContainsFunc(n.subs, func(sub *node) bool { return !sub.rigid() })
}

func (n *node) isAtomic() bool { return n.op == opAtomic || n.op == opRepeat && n.greed == possessive }
