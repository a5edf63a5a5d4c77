package engine

import (
	"maps"
	"time"
)

// Options are the settings of one run. Its functions are called one at a time, and may be nil.
type Options struct {
	// Workers is how many chunks are worked on at once. Zero means one for each core.
	Workers int
	// Log takes each line that a step logs, in input order.
	Log func(step, line string)
	// Progress takes the bytes of the sources that are done with, and their total, or -1 if it isn't known.
	Progress func(done, total int64)
	// Counts takes what each step has done so far, a few times a second.
	Counts func([]Counts)
}

// Report is what a run did. After a failure its counts are only rough.
type Report struct {
	// Started is false if the run was refused before any row, because a target couldn't be opened.
	Started bool
	// Committing says that the run got as far as committing, so that even after a failure an output may be new.
	Committing bool
	// Steps has an entry for each source, step and target, in the order they were added.
	Steps   []Counts
	Elapsed time.Duration
}

// Counts is what one source, step or target did.
type Counts struct {
	Name string
	// In is the rows that entered; for a source, the sum of the next three.
	In int64
	// Out is the rows that left, or were written.
	Out int64
	// Skipped is the blank lines of a source, or the rows that a step chose to drop.
	Skipped  int64
	Rejected int64
	// Diverted is those of the rejected rows that went on to other steps, and Untaken those that left and went to none.
	Diverted, Untaken int64
	// Outlets holds how many of the rows that left took each outlet, if the step has any.
	Outlets map[string]int64
	// Tallies is whatever else the step counted, by the words that follow each number.
	Tallies map[string]int64
	// Busy is the time spent in the step, summed over the workers.
	Busy time.Duration

	// cut says that the step left out rows, which is no failure if another step ended the input before them.
	cut bool
}

func (c *Counts) add(more Counts) {
	c.In += more.In
	c.Out += more.Out
	c.Skipped += more.Skipped
	c.Rejected += more.Rejected
	c.Busy += more.Busy
	c.cut = c.cut || more.cut
	for what, n := range more.Tallies {
		if c.Tallies == nil {
			c.Tallies = map[string]int64{}
		}
		c.Tallies[what] += n
	}
}

// countsEvery is the least time between two calls of Options.Counts.
const countsEvery = 100 * time.Millisecond

// stepCounts returns a copy of the counts of each source, step and target.
func (r *run) stepCounts() (steps []Counts) {
	for _, n := range r.nodes {
		if n.isMerge() || n.hidden {
			continue
		}
		counts := r.counts[n.id]
		if n.gathers() {
			counts = r.gathered(n)
		}
		counts.balance(n.isInput())
		if n.rejecter().diversion != nil {
			counts.Diverted = counts.Rejected
		}
		if n.to == nil {
			counts.Untaken = counts.Out
		}
		counts.Name, counts.Tallies = n.name, maps.Clone(counts.Tallies)
		for _, e := range n.to {
			if o, ok := e.node.step.(outlet); ok {
				if counts.Outlets == nil {
					counts.Outlets = map[string]int64{}
				}
				counts.Outlets[o.name] = r.counts[e.node.id].Out
			}
		}
		steps = append(steps, counts)
	}
	return steps
}
