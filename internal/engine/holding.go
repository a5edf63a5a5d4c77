package engine

import (
	"context"
	"errors"
	"io"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Holding keeps on disk the rows that one input row gives, until it is known that the row doesn't fail.
// The zero Holding is empty.
type Holding struct {
	spool spool
	frame []byte
	batch record.Batch
}

// Hold adds the rows of b.
func (h *Holding) Hold(b *record.Batch) (err error) {
	if h.frame, err = appendFrame(h.frame[:0], b, nil); err != nil {
		return err
	}
	return h.spool.write(h.frame)
}

// Release hands on all the rows, and empties h.
func (h *Holding) Release(ctx context.Context, emit Emit) error {
	defer h.Discard()
	for reader := h.spool.newReader(); ; {
		_, err := reader.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if h.batch.Reset(); err == nil {
			err = reader.Decode(&h.batch, false)
		}
		if err == nil {
			err = emit(&h.batch)
		}
		if err != nil {
			return err
		}
	}
}

// Discard empties h.
func (h *Holding) Discard() {
	h.spool.close()
	h.spool = spool{}
}
