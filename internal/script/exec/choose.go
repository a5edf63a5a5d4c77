package exec

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Chooser tries conditions on each row, in turn, until one is true.
type Chooser struct {
	// Tests holds a worker for each condition: a program that emits nothing, and whose only write is a Boolean.
	Tests []*Worker

	rows, choices []int32
	row           int
	running       *Worker
	marks         []rt.Mark
}

// Choose returns the rows that no condition failed on, and for each the place of the first that is true for it, or
// len(Tests). The others are rejected; unless keepGoing is set, the rows after the first are left out too. It changes
// no column of b, and its results are good until the next call.
func (c *Chooser) Choose(b *record.Batch, keepGoing bool) (rows, choices []int32) {
	c.marks = c.marks[:0]
	for _, w := range c.Tests {
		w.see(b)
		c.marks = append(c.marks, w.env.Mark())
	}
	c.rows, c.choices = c.rows[:0], c.choices[:0]
	for c.row = 0; c.row < b.Len; c.row++ {
		err := c.chooseRest(b.Len)
		if err == nil {
			break
		}
		if b.Reject(c.row, err); !keepGoing || b.Doomed() {
			b.Rejects[len(b.Rejects)-1].Err = c.running.withRow(err)
			break
		}
	}
	for _, w := range c.Tests {
		earlier := b.Tallies
		if w.end(b); b.Tallies == nil {
			b.Tallies = earlier
			continue
		}
		for what, n := range earlier {
			b.Tallies[what] += n
		}
	}
	return c.rows, c.choices
}

// chooseRest runs from the current row until the end of the batch, or until a row fails.
func (c *Chooser) chooseRest(end int) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = c.running.failure(r, c.marks[slices.Index(c.Tests, c.running)])
		}
	}()
	for ; c.row < end; c.row++ {
		choice := 0
		for ; choice < len(c.Tests); choice++ {
			w := c.Tests[choice]
			c.running, w.row = w, c.row
			w.startRow()
			if w.body() == failing {
				thrown := w.thrown
				w.thrown = nil
				panic(thrown)
			}
			if out := &w.outputs[0]; *out.set && out.get.Get().Bool() {
				break
			}
		}
		c.rows, c.choices = append(c.rows, int32(c.row)), append(c.choices, int32(choice))
	}
	return nil
}
