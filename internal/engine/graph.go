package engine

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Graph is the steps of one run. The zero Graph is empty. Sources are read in the order they were added,
// but for [Graph.After].
type Graph struct {
	// Tentative, which is set before any node is added, has the first rows settle the types of a [Guessing] target. The
	// run fails with [ErrWrongGuess] if they don't fit the rest, or if a step ends the input before the rest is seen.
	Tentative bool

	nodes []*Node
}

// Node is a place in a graph that rows leave. Several later nodes may take them, and each gets them all.
type Node struct {
	id     int
	name   string
	schema record.Schema
	from   []*Node
	to     []edge

	// A node with none of these three is a merge or a diversion. A source that has inputs is a gatherer.
	source Source
	step   Step
	target Target
	// places holds, for each input of a merge or a diversion, where that input has each column, or -1.
	places [][]int

	// early marks what leads to rows that After waits for, and hidden a step that the report leaves out.
	early, hidden bool

	// Bad rows go to rejects or to diversion, which is in no other node's to.
	rejects   Target
	diversion *Node
	limit     int64
}

// edge leads to one of a node's inputs.
type edge struct {
	node  *Node
	input int
}

// AddSource adds a node that reads rows.
func (g *Graph) AddSource(name string, source Source) *Node {
	return g.add(&Node{name: name, schema: source.Schema(), source: source})
}

// AddStep adds a step that was built for from's schema.
func (g *Graph) AddStep(name string, step Step, from *Node) *Node {
	return g.add(&Node{name: name, schema: step.Schema(), step: step, from: []*Node{from}})
}

// AddTarget adds a node that writes rows, and hands on those that it wrote.
func (g *Graph) AddTarget(name string, target Target, from *Node) *Node {
	tellRequired(target, from)
	if typed, ok := target.(TypedTarget); ok {
		from = g.settled(name, typed, from)
	}
	return g.add(&Node{name: name, schema: from.schema, target: target, from: []*Node{from}})
}

// Merge returns a node that gives all the rows of first, then all those of each of the rest. Columns are
// matched by name, and are null in the rows of an input that lacks them. A merge of one node is that node.
func (g *Graph) Merge(first *Node, rest ...*Node) *Node {
	if len(rest) == 0 {
		return first
	}
	n := &Node{from: append([]*Node{first}, rest...)}
	schemas := make([]record.Schema, len(n.from))
	for i, from := range n.from {
		schemas[i] = from.schema
	}
	n.schema, n.places = unite(schemas)
	return g.add(n)
}

// MergeByPosition is Merge for inputs that have equally many columns, whatever those are called. They take the names
// of the first.
func (g *Graph) MergeByPosition(first *Node, rest ...*Node) *Node {
	if len(rest) == 0 {
		return first
	}
	n := &Node{from: append([]*Node{first}, rest...), schema: slices.Clone(first.schema)}
	places := make([]int, len(n.schema))
	for c := range places {
		places[c] = c
		for _, from := range rest {
			n.schema[c] = Unite(n.schema[c], from.schema[c])
		}
	}
	n.places = slices.Repeat([][]int{places}, len(n.from))
	return g.add(n)
}

func (g *Graph) add(n *Node) *Node {
	n.id = len(g.nodes)
	g.nodes = append(g.nodes, n)
	for i, from := range n.from {
		from.to = append(from.to, edge{n, i})
	}
	return n
}

// Schema returns the columns of the rows that leave n.
func (n *Node) Schema() record.Schema { return n.schema }

// NoLimit lets a node reject any number of rows.
const NoLimit = -1

// RejectTo sends the node's bad rows to a target, and fails the run only if there are more than limit.
// Nodes share a file by being given the same target.
//
// The file has the columns that enter its nodes, then error_step, error_line and error_message. A target
// adds no columns to a file that it shares with a source or a step. A line that couldn't be parsed is in
// the first column.
func (n *Node) RejectTo(target Target, limit int64) {
	n = n.rejecter()
	n.rejects, n.limit = target, limit
}

func (n *Node) keepsGoing() bool { return n.rejects != nil || n.diversion != nil }

func (n *Node) isMerge() bool { return len(n.places) > 1 }

// entering returns the columns of the rows that the node can reject.
func (n *Node) entering() record.Schema {
	if n.source != nil {
		return n.schema
	}
	return n.from[0].schema
}
