package xlsx

// This file finds a table's header below a title.

import "slices"

// A header is looked for in the first mostTitleRows that aren't blank, and judged by as many below it.
const mostTitleRows = 20

// outline is what a row looks like.
type outline struct {
	number int
	// at and end are its place in the store.
	at, end int64
	// filled counts its cells that aren't blank, and texts those of them that are text. first is the first of them.
	filled, texts int
	first         cell
}

func outlineOf(r row, at int64) outline {
	o := outline{number: r.number(), at: at, end: at + int64(len(r))}
	var c cell
	for cells := r.cells(); len(cells) > 0; {
		if cells = c.take(cells); c.kind == blank {
			continue
		}
		if o.filled++; o.filled == 1 {
			o.first = cell{column: c.column, kind: c.kind}
		}
		if c.kind.isText() {
			o.texts++
		}
	}
	return o
}

// isLabelled reports whether the first row is a labelled value, such as a report's date, above a wider table.
func isLabelled(rows []outline) bool {
	const mostLabelled = 8
	at := slices.IndexFunc(rows, func(o outline) bool { return o.filled > 2 })
	return at > 0 && at <= mostLabelled && at+1 < len(rows) && rows[at].texts == rows[at].filled && rows[at+1].filled > 1 &&
		(rows[at].number > rows[at-1].number+1 || at == 1 && rows[0].texts == 1)
}

// findHeader returns which of the opening rows is the header: the first, unless a wider one plainly heads a table
// and has only a title, or a few labelled values, above it.
func findHeader(rows []outline) int {
	widest := rows[0].filled
	for i := 1; i < min(len(rows), mostTitleRows); i++ {
		r, below := rows[i], rows[i+1:]
		if r.filled <= widest {
			continue
		}
		apart, named := r.number > rows[i-1].number+1, r.texts == r.filled
		wide := len(slices.DeleteFunc(slices.Clone(below), func(o outline) bool { return o.filled < 2 }))
		figures := slices.ContainsFunc(below, func(o outline) bool { return o.texts < o.filled })
		switch {
		case isLabelled(rows[i:]):
		case 2*wide < len(below) || len(below) == 0 && !apart && i > 1:
			return 0
		case widest == 1 && (named || r.first.kind.isText() && (apart || rows[0].first.column <= r.first.column && r.filled > 2)):
			return i
		case named && apart && len(below) > 0 && (widest == 2 && (figures || r.filled > 3) || i == 1 || 2*widest <= r.filled):
			return i
		case r.filled > 2:
			return 0
		}
		widest = r.filled
	}
	return 0
}
