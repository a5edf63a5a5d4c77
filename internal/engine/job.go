package engine

import (
	"math"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// A job that holds more encoded bytes, or more rejects and logs, waits for its turn and gives them up.
	mostEncoded = 1 << 20
	mostNotes   = 4096
	// largestKept is the largest buffer that is kept for the next job.
	largestKept = 16 << 20
)

// job is all that one chunk has given and that must take effect in input order.
type job struct {
	number   int64
	weight   int64
	progress int64

	encoded [][]byte // for each sink
	counts  []Counts // for each node
	rejects []reject
	logs    []logLine

	// failure is the earliest error that fails the run. Rows from failedAt on go no further.
	failure  error
	failedAt int64
	// abandoned says that an error of no row has stopped all work on the job.
	abandoned bool
}

type logLine struct {
	node *Node
	text string
}

func (j *job) fail(line int64, err error) {
	if j.failure == nil || line < j.failedAt {
		j.failure, j.failedAt = err, line
	}
}

func (j *job) abandon(err error) {
	j.fail(math.MaxInt64, err)
	j.abandoned = true
}

// precedesFailure reports whether rows of that line still count.
func (j *job) precedesFailure(line int64) bool { return j.failure == nil || line < j.failedAt }

func (j *job) isFull() bool {
	size := 0
	for _, encoded := range j.encoded {
		size += len(encoded)
	}
	return size > mostEncoded || len(j.rejects)+len(j.logs) > mostNotes
}

// settle lets what the head job holds take effect, and reports whether the run goes on. Until the job is
// whole its failure is held back, as an earlier row may yet fail.
func (r *run) settle(j *job, whole bool) bool {
	if r.ctx.Err() != nil {
		return false
	}
	err := guard(func() error {
		r.settleNotes(j)
		if err := r.settleRejects(j); err != nil {
			return err
		}
		err := r.settleEncoded(j)
		if j.failure != nil && (whole || err != nil) {
			return j.failure
		}
		if r.options.Progress != nil && j.progress > 0 && whole {
			r.done += j.progress
			r.options.Progress(r.done, r.total)
		}
		if r.options.Counts != nil && time.Since(r.counted) >= countsEvery {
			r.counted = time.Now()
			r.options.Counts(r.stepCounts())
		}
		return err
	})
	if err != nil {
		r.cancel(err)
	}
	return err == nil
}

func (r *run) settleNotes(j *job) {
	for id := range j.counts {
		r.counts[id].add(j.counts[id])
	}
	clear(j.counts)
	for _, line := range j.logs {
		r.options.Log(line.node.name, line.text)
	}
	j.logs = j.logs[:0]
}

func (r *run) settleRejects(j *job) error {
	for _, reject := range j.rejects {
		n := reject.node
		if !j.precedesFailure(reject.Line) {
			break
		}
		if r.counts[n.id].Rejected++; n.limit != NoLimit && r.counts[n.id].Rejected > n.limit {
			return diag.WithHint(reject.rowError(), "that is more bad rows than the step's limit of %d", n.limit)
		}
		if reject.IsRunaway() {
			if r.runaways++; r.runaways == record.MostRunaways {
				return diag.WithHint(reject.rowError(), "%d rows have passed a limit, so the run was stopped", r.runaways)
			}
		}
	}
	clear(j.rejects)
	j.rejects = j.rejects[:0]
	return nil
}

func (r *run) settleEncoded(j *job) error {
	for i, encoded := range j.encoded {
		if len(encoded) == 0 {
			continue
		}
		s, began := &r.sinks[i], time.Now()
		if err := s.write(encoded); err != nil {
			return s.node.blame(err)
		}
		r.counts[s.node.id].Busy += time.Since(began)
		if value.Poison {
			value.Spoil(encoded)
		}
		if j.encoded[i] = encoded[:0]; cap(encoded) > largestKept {
			j.encoded[i] = nil
		}
	}
	return nil
}
