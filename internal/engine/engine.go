// Package engine runs a graph of sources, steps and targets. It knows no format and no language.
//
// Build a [Graph] and call [Graph.Run]. A worker claims a chunk of a source and carries it through every
// step to the encoders of the targets, so that its bytes stay in one core's cache. What the chunk gave
// (encoded rows, rejects, logs, counts, a failure) then takes effect in input order, so no result depends
// on the number of workers. Nothing is committed until every step has succeeded.
//
// A bad row is never a returned error: whatever meets one notes it in the batch's Rejects and leaves it
// out. With keepGoing false it also leaves out all later rows. A returned error always fails the run.
package engine

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Source is an open input, read once. Whoever opened it closes it.
type Source interface {
	Schema() record.Schema
	// Size returns the bytes that the input holds, or -1 if that isn't known.
	Size() int64
	// NewReader returns one worker's reader.
	NewReader() Reader
}

// Reader is one worker's share of a source.
type Reader interface {
	// Next claims the source's next chunk and returns how many bytes of Size it stands for, or io.EOF.
	// It ends the life of the previous chunk. Only one reader of a source is in Next at a time, so it
	// should leave all that it can to Decode. It returns soon after ctx is cancelled.
	Next(ctx context.Context) (int, error)
	// Decode fills an empty batch with the rows of the claimed chunk.
	Decode(b *record.Batch, keepGoing bool) error
}

// Step turns each row into zero or more rows. It may also be a [Starter] or an [Ender].
type Step interface {
	// Schema returns the columns of the rows that leave the step.
	Schema() record.Schema
	// Ordered reports whether the step carries anything from row to row. If so it has one worker, which
	// gets the batches in input order, though not always on the same goroutine.
	Ordered() bool
	// NewWorker may be called by several goroutines at once. ctx is cancelled when the run ends.
	NewWorker(ctx context.Context) (Worker, error)
}

// Worker is a step's row hook.
type Worker interface {
	// Run changes b in place into the rows that leave the step. If those are too many for one batch, it
	// hands the earlier ones to emit, in batches of its own, and leaves the last (or none) in b.
	Run(b *record.Batch, keepGoing bool, emit Emit) error
}

// Emit hands a batch to the later steps, which change it. Afterwards the caller may reset and reuse it.
// If it returns an error, the caller must return that error.
type Emit func(*record.Batch) error

// Starter is a step with a start hook, which runs before any row is read and before NewWorker.
type Starter interface {
	// Start may put logs and rows into the empty batch b.
	Start(ctx context.Context, b *record.Batch) error
}

// Ender is a step with an end hook, which runs after the step's last row unless the run has failed.
type Ender interface {
	// End may put logs and rows into the empty batch b, and may use emit as [Worker.Run] does.
	End(ctx context.Context, b *record.Batch, emit Emit) error
}

// Target is an output. It touches nothing until Open, so a graph can be built only to be checked.
type Target interface {
	// Open starts the output, for rows of that schema. ctx is cancelled when the run ends.
	Open(ctx context.Context, schema record.Schema) error
	// NewEncoder returns one worker's encoder. It may be called by several goroutines at once.
	NewEncoder() Encoder
	// Write takes what the encoders gave, in input order.
	Write(encoded []byte) error
	// Prepare does all of committing that can still be undone. Every target is prepared before any commits.
	Prepare() error
	Commit() error
	// Close follows every Open that succeeded, and discards whatever wasn't committed.
	Close()
}

// OrderedTarget is a target whose encoders may take turns, in input order. It can then store rows in Encode, and so
// reject one that its store refuses.
type OrderedTarget interface {
	Target
	// Ordered is asked after Open.
	Ordered() bool
}

// Encoder is the part of writing that workers do side by side.
type Encoder interface {
	// Encode appends the rows of b to dst. A row that the target can't hold is a bad row.
	Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error)
}
